import { ABORTED, type Goal, headerAt, type Message, type RosGraph, SUCCEEDED } from "./graph.js";
import { type RobotOptions, SimulatedRobot } from "./robot.js";
import { RosbridgeServer } from "./rosbridge-server.js";

const GRIPPER_MPS = 0.1;
const FEEDBACK_TICKS = 5;

interface Knot {
  readonly atMs: number;
  readonly positions: readonly number[];
}

/**
 * An arm of six joints with a gripper and a force sensor, named as ros2_control names them. It goes in straight lines from
 * point to point, however fast that is.
 */
export class SimulatedArm extends SimulatedRobot {
  static readonly JOINTS = ["joint1", "joint2", "joint3", "joint4", "joint5", "joint6"];
  positions: readonly number[] = SimulatedArm.JOINTS.map(() => 0);
  velocities: readonly number[] = this.positions;
  /** The highest speed that any joint has had. */
  peakRadps = 0;
  /** What its sensor measures. Set it to see what happens when the arm hits something. */
  forceNewtons = 0;
  readonly gripper = { gapM: 0.08, effortNewtons: 0 };
  readonly #publish: Record<"joints" | "wrench", (message: Message) => void>;
  #knots: Knot[] = [];
  #following: Goal | undefined;
  #gripping: Goal | undefined;
  #ticks = 0;
  #tickedAtMs = performance.now();

  private constructor(graph: RosGraph, options: RobotOptions) {
    super(graph, options);
    this.#publish = {
      joints: graph.advertise("/joint_states", "sensor_msgs/msg/JointState"),
      wrench: graph.advertise("/wrench", "geometry_msgs/msg/WrenchStamped", "bestEffort"),
    };
    this.listen("/arm_controller/joint_trajectory", "trajectory_msgs/msg/JointTrajectory", (message) => {
      this.#following?.end(ABORTED);
      this.#follow(message, undefined);
    });
    this.offer(
      "/arm_controller/follow_joint_trajectory",
      "control_msgs/action/FollowJointTrajectory",
      (goal) => this.#follow(goal.args.trajectory, goal),
      () => this.#follow({}, undefined),
    );
    const grip = (goal?: Goal) => {
      this.#gripping = goal;
      if (goal) this.gripper.effortNewtons = goal.args.command.max_effort;
    };
    this.offer("/gripper_controller/gripper_cmd", "control_msgs/action/GripperCommand", grip, grip);
  }

  static async start(options: RobotOptions = {}): Promise<SimulatedArm> {
    return new SimulatedArm(options.graph ?? (await RosbridgeServer.start(options.port)), options);
  }

  #follow({ joint_names: names = [], points = [] }: Message, goal: Goal | undefined): void {
    const nowMs = performance.now();
    this.#move(nowMs);
    const knots = (points as Message[]).map(({ positions, time_from_start: { sec = 0, nanosec = 0 } = {} }) => ({
      atMs: nowMs + sec * 1000 + nanosec / 1e6,
      positions: SimulatedArm.JOINTS.map((name, joint) => positions[names.indexOf(name)] ?? this.positions[joint]),
    }));
    this.#knots = [{ atMs: nowMs, positions: this.positions }, ...knots];
    this.#following = goal;
  }

  #move(nowMs: number): void {
    const knots = this.#knots;
    const speedsOf = (from: Knot, to: Knot) =>
      to.positions.map(
        (position, joint) => ((position - (from.positions[joint] as number)) / (to.atMs - from.atMs)) * 1000 || 0,
      );
    this.velocities = SimulatedArm.JOINTS.map(() => 0);
    for (let [from, to] = knots; from && to; [from, to] = knots) {
      const velocities = speedsOf(from, to);
      this.peakRadps = Math.max(this.peakRadps, ...velocities.map(Math.abs));
      if (nowMs < to.atMs) {
        const seconds = (nowMs - from.atMs) / 1000;
        this.positions = from.positions.map((position, joint) => position + (velocities[joint] as number) * seconds);
        this.velocities = velocities;
        return;
      }
      this.positions = to.positions;
      knots.shift();
    }
  }

  #grip(seconds: number): void {
    const { gripper } = this;
    const goal = this.#gripping;
    if (!goal) return;
    const leftM = goal.args.command.position - gripper.gapM;
    const isThere = Math.abs(leftM) <= GRIPPER_MPS * seconds;
    gripper.gapM = isThere ? goal.args.command.position : gripper.gapM + Math.sign(leftM) * GRIPPER_MPS * seconds;
    if (!isThere) return;
    this.#gripping = undefined;
    goal.end(SUCCEEDED, { position: gripper.gapM, effort: 0, stalled: false, reached_goal: true });
  }

  protected tick(): void {
    const nowMs = performance.now();
    this.#move(nowMs);
    this.#grip((nowMs - this.#tickedAtMs) / 1000);
    this.#tickedAtMs = nowMs;
    const [goal, { JOINTS: name }] = [this.#following, SimulatedArm];
    if (goal && this.#knots.length < 2) {
      this.#following = undefined;
      goal.end(SUCCEEDED, { error_code: 0 });
    } else if (++this.#ticks % FEEDBACK_TICKS === 0)
      goal?.feedback({ joint_names: name, actual: { positions: this.positions } });
    if (!this.reporting) return;
    const header = headerAt(this.nowMs, "tool0");
    this.#publish.joints({ header, name, position: this.positions, velocity: this.velocities, effort: [] });
    this.#publish.wrench({
      header,
      wrench: { force: { x: 0, y: 0, z: this.forceNewtons }, torque: { x: 0, y: 0, z: 0 } },
    });
  }
}
