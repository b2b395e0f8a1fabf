import { type Goal, headerAt, type Message, type RosGraph, SUCCEEDED } from "./graph.js";
import { type RobotOptions, SimulatedRobot } from "./robot.js";
import { RosbridgeServer } from "./rosbridge-server.js";
import { RoverBody } from "./rover-body.js";

const LONGEST_STEP_MS = 5;
const REACHED_M = 0.05;
/** It slows for a waypoint as if it braked at this. */
const APPROACH_MPS2 = 0.8;
const FEEDBACK_TICKS = 5;
const COVARIANCE = new Array(36).fill(0);
const NAVIGATION = {
  "/navigate_to_pose": "nav2_msgs/action/NavigateToPose",
  "/navigate_through_poses": "nav2_msgs/action/NavigateThroughPoses",
  "/follow_waypoints": "nav2_msgs/action/FollowWaypoints",
};

type Point = readonly [x: number, y: number];

export interface RoverOptions extends RobotOptions {
  /** Whether /cmd_vel takes TwistStamped rather than Twist. */
  readonly stamped?: boolean;
  /** Where the frame `odom` lies in `map`. Without it, odometry is in `map` itself. */
  readonly odom?: { readonly x: number; readonly y: number; readonly yawRad: number };
}

const turn = (rad: number) => ({ x: 0, y: 0, z: Math.sin(rad / 2), w: Math.cos(rad / 2) });

/** A rover with `/cmd_vel` and Nav2's actions in, and `/odom`, `/tf` and `/plan` out. */
export class SimulatedRover extends SimulatedRobot {
  static readonly TOP_SPEED_MPS = 1;
  readonly body = new RoverBody();
  /** The way to a goal's poses. It knows no obstacle, and no fence. */
  planner = (poses: Point[]): Point[] => poses;
  /** Clear it to see what happens when `odom` is no longer placed in `map`. */
  localised = true;
  readonly #publish: Record<"odometry" | "tf" | "plan", (message: Message) => void>;
  #steppedAtMs = performance.now();
  #ticks = 0;
  #speedLimitMps = 0;
  #trip: { readonly goal: Goal; readonly route: Point[]; readonly isWaypoints: boolean } | undefined;

  private constructor(
    graph: RosGraph,
    private readonly settings: RoverOptions,
  ) {
    super(graph, settings);
    this.#publish = {
      odometry: graph.advertise("/odom", "nav_msgs/msg/Odometry", "bestEffort"),
      tf: graph.advertise("/tf", "tf2_msgs/msg/TFMessage"),
      plan: graph.advertise("/plan", "nav_msgs/msg/Path"),
    };
    this.listen("/cmd_vel", `geometry_msgs/msg/Twist${settings.stamped ? "Stamped" : ""}`, (message) => {
      const { linear, angular } = Object(settings.stamped ? message?.twist : message);
      this.#command(Number(linear?.x ?? 0), Number(linear?.y ?? 0), Number(angular?.z ?? 0));
    });
    this.listen("/speed_limit", "nav2_msgs/msg/SpeedLimit", ({ speed_limit }) => {
      this.#speedLimitMps = speed_limit;
    });
    for (const [action, type] of Object.entries(NAVIGATION)) {
      const start = (goal: Goal) => this.#setOut(goal, action === "/follow_waypoints");
      this.offer(action, type, start, () => this.#endTrip());
    }
  }

  static async start(options: RoverOptions = {}): Promise<SimulatedRover> {
    return new SimulatedRover(options.graph ?? (await RosbridgeServer.start(options.port)), options);
  }

  #command(x: number, y: number, yaw: number): void {
    this.#move();
    this.body.command = { x, y, yaw };
  }

  #move(): void {
    const nowMs = performance.now();
    const steps = Math.ceil((nowMs - this.#steppedAtMs) / LONGEST_STEP_MS);
    for (let i = 0; i < steps; i++) this.body.step((nowMs - this.#steppedAtMs) / steps / 1000);
    this.#steppedAtMs = nowMs;
  }

  #setOut(goal: Goal, isWaypoints: boolean): void {
    const poses: Message[] = goal.args.poses ?? [goal.args.pose];
    const route = this.planner(poses.map(({ pose: { position } }) => [position.x, position.y]));
    this.#trip = { goal, route, isWaypoints };
    const points = [[this.body.x, this.body.y], ...route].map(([x, y]) => ({ pose: { position: { x, y, z: 0 } } }));
    this.#publish.plan({ header: headerAt(this.nowMs, "map"), poses: points });
  }

  #endTrip(): void {
    this.#trip = undefined;
    this.#command(0, 0, 0);
  }

  #navigate(): void {
    if (!this.#trip) return;
    const { goal, route, isWaypoints } = this.#trip;
    const { x, y, headingRad } = this.body;
    const [toX, toY] = route[0] as Point;
    const leftM = Math.hypot(toX - x, toY - y);
    if (leftM < REACHED_M) route.shift();
    if (route.length === 0) {
      this.#endTrip();
      goal.end(SUCCEEDED);
      return;
    }
    const topMps = Math.min(this.#speedLimitMps || Infinity, SimulatedRover.TOP_SPEED_MPS);
    const speedMps = Math.min(topMps, Math.sqrt(2 * APPROACH_MPS2 * leftM));
    const bearingRad = Math.atan2(toY - y, toX - x) - headingRad;
    this.#command(speedMps * Math.cos(bearingRad), speedMps * Math.sin(bearingRad), 0);
    if (this.#ticks % FEEDBACK_TICKS === 0)
      goal.feedback(isWaypoints ? { current_waypoint: 0 } : { distance_remaining: leftM });
  }

  protected tick(): void {
    this.#ticks++;
    this.#move();
    this.#navigate();
    if (!this.reporting) return;
    const { x, y, headingRad, velocity } = this.body;
    const { odom } = this.settings;
    const { x: fromX, y: fromY, yawRad } = odom ?? { x: 0, y: 0, yawRad: 0 };
    const [cos, sin] = [Math.cos(yawRad), Math.sin(yawRad)];
    const position = { x: (x - fromX) * cos + (y - fromY) * sin, y: (y - fromY) * cos - (x - fromX) * sin, z: 0 };
    const [header, orientation] = [headerAt(this.nowMs, odom ? "odom" : "map"), turn(headingRad - yawRad)];
    const twist = { linear: { x: velocity.x, y: velocity.y, z: 0 }, angular: { x: 0, y: 0, z: velocity.yaw } };
    const transforms = [
      { header, child_frame_id: "base_link", transform: { translation: position, rotation: orientation } },
    ];
    if (odom && this.localised) {
      const transform = { translation: { x: fromX, y: fromY, z: 0 }, rotation: turn(yawRad) };
      transforms.push({ header: { ...header, frame_id: "map" }, child_frame_id: "odom", transform });
    }
    this.#publish.tf({ transforms });
    this.#publish.odometry({
      header,
      child_frame_id: "base_link",
      pose: { pose: { position, orientation }, covariance: COVARIANCE },
      twist: { twist, covariance: COVARIANCE },
    });
  }
}
