import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RosbridgeServer, SimulatedArm, SimulatedRover } from "@sint/simulators";
import { onTestFinished, vi } from "vitest";
import { parse, stringify } from "yaml";
import {
  freshDomain,
  HAS_ROS,
  HAS_ROSBRIDGE,
  rclpyAgent,
  rclpyGraph,
  realRosbridge,
  rosbridgeAgent,
} from "./ros2-peers.fixture.js";
import { Scope, serveScope } from "./site.fixture.js";

/** Each way from an agent to a robot. */
export const WAYS = [
  { name: "rosbridge to rosbridge", agent: "rosbridge", robot: "simulated" },
  { name: "native to native (needs ROS)", agent: "native", robot: "native", skip: !HAS_ROS },
  { name: "native to rosbridge (needs ROS)", agent: "native", robot: "simulated", skip: !HAS_ROS },
  { name: "rosbridge to native (needs ROS)", agent: "rosbridge", robot: "native", skip: !HAS_ROS },
  {
    name: "rosbridge to rosbridge_suite (needs ROS with it)",
    agent: "rosbridge",
    robot: "suite",
    skip: !HAS_ROSBRIDGE,
  },
].filter(({ name }) => name.includes(process.env.SINT_ROS2_WAY ?? ""));

export const TWIST = "geometry_msgs/msg/Twist";
export const NAVIGATE = ["/navigate_to_pose", "nav2_msgs/action/NavigateToPose"];
export const TRAJECTORY = ["/arm_controller/joint_trajectory", "trajectory_msgs/msg/JointTrajectory"];
export const FOLLOW = ["/arm_controller/follow_joint_trajectory", "control_msgs/action/FollowJointTrajectory"];
export const GRIP = ["/gripper_controller/gripper_cmd", "control_msgs/action/GripperCommand"];
export const [SUCCEEDED, CANCELED, ABORTED] = [4, 5, 6];
const { JOINTS: joints } = SimulatedArm;

const MACHINES = {
  rover: {
    simulator: SimulatedRover,
    entry: {
      radiusM: 0.3,
      brakingMps2: 1,
      topics: { "/cmd_vel": TWIST },
      actions: { [NAVIGATE[0]]: { type: NAVIGATE[1], speedMps: 1 } },
    },
  },
  arm: {
    simulator: SimulatedArm,
    entry: {
      odometry: "none",
      wrench: "/wrench",
      topics: { [TRAJECTORY[0]]: { type: TRAJECTORY[1], joints } },
      actions: { [FOLLOW[0]]: { type: FOLLOW[1], joints }, [GRIP[0]]: GRIP[1] },
    },
    constraints: { maxJointVelocityRadps: 1, maxForceNewtons: 40, maxTorqueNm: 5 },
  },
};

export const stampOf = (ms) => ({ sec: Math.floor(ms / 1000), nanosec: Math.floor((ms % 1000) * 1e6) });
export const poseAt = (x, y, frame_id = "map", stampMs = 0) => ({
  header: { frame_id, stamp: stampOf(stampMs) },
  pose: { position: { x, y } },
});
/** Each point is a time in milliseconds, and then the positions. */
export const trajectoryOf = (joint_names, ...points) => ({
  joint_names,
  points: points.map(([ms, ...positions]) => ({ positions, time_from_start: stampOf(ms) })),
});

class RobotScope extends Scope {
  /** What the robot received on one topic, service or action. */
  got(name) {
    return this.received.filter((each) => each.name === name).map(({ value }) => value);
  }

  view(asset = this.asset) {
    return super.view(asset);
  }

  async ready() {
    const isReady = ({ link, silent, stop }) => link === "up" && silent.length === 0 && stop?.status !== "unconfirmed";
    if (this.isAwaited) await vi.waitUntil(async () => isReady(await this.view()), { timeout: 20_000, interval: 10 });
  }

  /** The cause of the stop that the robot has shown to have worked. */
  async stopped() {
    const { stop } = await this.view();
    return stop?.status === "confirmed" ? stop.cause : undefined;
  }

  async notices() {
    return (await this.records({ type: "notice" })).map(
      ({ code, resource, detail }) => `${code} ${resource} ${detail}`,
    );
  }

  async startRobot(port) {
    const { way, machine, simulator, equip, domain } = this;
    const graph =
      way.robot === "simulated" ? await RosbridgeServer.start(port) : await rclpyGraph({ domain, ...this.node });
    const robot = await machine.simulator.start({ ...simulator, graph, onCommand: (each) => this.received.push(each) });
    onTestFinished(() => void robot.close());
    this.robot = robot;
    equip?.(robot, this);
  }

  /** An ordinary client under the site's token. */
  async connect() {
    return this.way.agent === "native" ? rclpyAgent(this.agentDomain) : rosbridgeAgent(await this.endpoint());
  }

  async endpoint(token = this.token) {
    return (await this.as("root").credentials.create(token.id)).endpoints[this.asset];
  }

  /** A native agent's credential is named in the configuration, so the gateway has to start again. */
  async openDoor() {
    const { username } = await this.as("root").credentials.create(this.token.id);
    await this.server.stop();
    const path = join(this.dir, "sint.yaml");
    const config = parse(readFileSync(path, "utf8"));
    this.agentDomain = freshDomain();
    config.scopes.site.assets[this.asset].agents = { domain: this.agentDomain, credential: username };
    writeFileSync(path, stringify(config));
  }
}

/**
 * The shipped gateway in front of a simulated rover or arm, and an agent with a token for all of it. `equip` adds to the
 * robot, and `entry` to its configuration. Unless `leased` is false, the agent has a lease.
 */
export async function serveRobot(way, asset, { entry = {}, token, leased = true, isAwaited = true, ...options } = {}) {
  const machine = MACHINES[asset];
  const site = Object.assign(new RobotScope(), { way, asset, machine, domain: freshDomain(), ...options });
  await site.startRobot();
  const { domain, robot } = site;
  const device = way.robot === "native" ? { domain } : way.robot === "suite" ? await realRosbridge(domain) : robot.url;
  const merged = ["topics", "actions"].map((kind) => [kind, { ...machine.entry[kind], ...entry[kind] }]);
  const section = { bridge: "ros2", failsafe: "none", ...machine.entry, ...entry, ...Object.fromEntries(merged) };
  section.device = typeof device === "string" ? device : { ...device, ...entry.device };
  await serveScope(site, { ...site.roles, assets: { [asset]: section } });
  const grants = [{ resource: `ros2://${asset}/**`, actions: ["publish", "subscribe", "call", "send_goal"] }];
  site.token = await site.issue({ grants, ...token, constraints: { ...machine.constraints, ...token?.constraints } });
  if (way.agent === "native") {
    await site.openDoor();
    await site.serve();
  }
  site.isAwaited = isAwaited;
  site.agent = await site.connect();
  await site.ready();
  if (leased) await site.lease();
  return site;
}
