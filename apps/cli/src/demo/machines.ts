import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AssetView } from "@sint/client";
import type { TokenDraft } from "@sint/gate-capability-tokens";
import {
  type Received,
  SimulatedArm,
  SimulatedDrone,
  SimulatedMixer,
  SimulatedRover,
  SimulatedValve,
} from "@sint/simulators";

/** A value to put into the scope's configuration, and where. */
export type Setting = readonly [path: readonly string[], value: unknown];

export interface Simulator {
  close(): Promise<void>;
}

/** One machine of the demo site. */
export interface Machine<S extends Simulator> {
  /** Its part of the scope's configuration. */
  readonly section: string;
  readonly token: TokenDraft;
  /** What to point at its endpoint. */
  readonly client: string;
  /** Where the configuration has its own port for agents, and that port's usual number. */
  readonly port?: readonly [path: readonly string[], usual: number];
  /** Its clients sign with a key, and have no login. */
  readonly signs?: true;
  start(dir: string, onCommand: (received: Received) => void): Promise<S>;
  address(simulator: S): Setting;
  isReady(view: AssetView): boolean;
}

export const MIXER_SPEED = "opcua://mixer/urn%3Asint%3Ademo/s=Mixer.Speed";

const rover: Machine<SimulatedRover> = {
  section: `assets:
  rover:
    bridge: ros2
    default: true # the asset of ros2:///cmd_vel
    device: ws://127.0.0.1:9090
    topics:
      /cmd_vel: geometry_msgs/msg/Twist
    actions:
      /navigate_to_pose: { type: nav2_msgs/action/NavigateToPose, speedMps: ${SimulatedRover.TOP_SPEED_MPS} }
    radiusM: 0.3
    brakingMps2: 1
    failsafe: none # the simulator obeys its last command for ever
`,
  token: {
    expiresIn: "8h",
    grants: [
      { resource: "ros2:///cmd_vel", actions: ["publish"] },
      { resource: "ros2:///odom", actions: ["subscribe"] },
      { resource: "ros2:///navigate_to_pose", actions: ["send_goal"] },
    ],
    constraints: {
      maxVelocityMps: 0.5,
      maxAngularVelocityRadps: 1,
      // biome-ignore format: one line shows the L better than a column does
      geofence: { frame: "map", include: [{ polygon: [[0, 0], [10, 0], [10, 4], [4, 4], [4, 10], [0, 10]] }] },
    },
  },
  client: "a rosbridge client",
  start: (_dir, onCommand) => SimulatedRover.start({ onCommand }),
  address: ({ url }) => [["assets", "rover", "device"], url],
  isReady: ({ state }) => state?.position !== undefined,
};

const ARM_JOINTS = `[${SimulatedArm.JOINTS.join(", ")}]`;

const arm: Machine<SimulatedArm> = {
  section: `assets:
  arm:
    bridge: ros2
    device: ws://127.0.0.1:9091
    odometry: none
    wrench: /wrench
    topics:
      /arm_controller/joint_trajectory:
        type: trajectory_msgs/msg/JointTrajectory
        joints: ${ARM_JOINTS}
    actions:
      /arm_controller/follow_joint_trajectory:
        type: control_msgs/action/FollowJointTrajectory
        joints: ${ARM_JOINTS}
      /gripper_controller/gripper_cmd: control_msgs/action/GripperCommand
    failsafe: none # the simulator follows its last trajectory to the end
`,
  token: {
    expiresIn: "8h",
    grants: [
      { resource: "ros2://arm/arm_controller/joint_trajectory", actions: ["publish"] },
      { resource: "ros2://arm/arm_controller/follow_joint_trajectory", actions: ["send_goal"] },
      { resource: "ros2://arm/gripper_controller/gripper_cmd", actions: ["send_goal"] },
      { resource: "ros2://arm/joint_states", actions: ["subscribe"] },
      { resource: "ros2://arm/wrench", actions: ["subscribe"] },
    ],
    constraints: { maxJointVelocityRadps: 1, maxForceNewtons: 40 },
  },
  client: "a rosbridge client",
  start: (_dir, onCommand) => SimulatedArm.start({ onCommand }),
  address: ({ url }) => [["assets", "arm", "device"], url],
  isReady: ({ state }) => state?.speed !== undefined && state.force !== undefined,
};

const valve: Machine<SimulatedValve> = {
  section: `brokers:
  plant:
    url: mqtt://127.0.0.1:1883
    version: 3.1.1
    username: sint
    password: { file: keys/broker.password }
    port: 1884 # for agents
assets:
  valve:
    bridge: mqtt
    topics: plant/valve-1/#
    commands:
      plant/valve-1/set:
        fields: { /openPercent: { quantity: setpoint } }
        safe: { openPercent: 0 }
    reports:
      plant/valve-1/state:
        setpoints: { openPercent: /openPercent }
`,
  token: {
    expiresIn: "8h",
    grants: [
      {
        resource: "mqtt://valve/plant/valve-1/set",
        actions: ["publish"],
        ranges: { openPercent: { min: 0, max: 80 } },
      },
      { resource: "mqtt://valve/plant/valve-1/state", actions: ["subscribe"] },
    ],
  },
  client: "an MQTT client",
  port: [["brokers", "plant", "port"], 1884],
  start: (dir, onCommand) =>
    SimulatedValve.start({ username: "sint", password: secretAt(dir, "broker.password") }, onCommand),
  address: ({ url }) => [["brokers", "plant", "url"], url],
  isReady: ({ state }) => state?.setpoints !== undefined,
};

const { lon, lat, altM } = SimulatedDrone.HOME;

const drone: Machine<SimulatedDrone> = {
  section: `assets:
  drone:
    bridge: mavlink
    device: udpout://127.0.0.1:14550
    signingKey: { file: keys/drone.signing-key }
    port: 14560 # for agents
    radiusM: 1
    brakingMps2: 3
    failsafe: none # the simulator obeys its last command for ever
`,
  token: {
    expiresIn: "8h",
    grants: [{ resource: "mavlink://drone/**", actions: ["subscribe", "send"] }],
    constraints: {
      maxVelocityMps: 5,
      maxAngularVelocityRadps: 1.5,
      geofence: {
        frame: "wgs84",
        include: [{ circle: { center: [lon, lat], radiusM: 100 } }],
        altitude: { maxM: altM + 30, reference: "amsl" },
      },
    },
  },
  client: "a MAVLink client",
  port: [["assets", "drone", "port"], 14_560],
  signs: true,
  start: (dir, onCommand) =>
    SimulatedDrone.start({ key: Buffer.from(secretAt(dir, "drone.signing-key"), "hex"), onCommand }),
  address: ({ url }) => [["assets", "drone", "device"], url],
  isReady: ({ state }) => state?.position !== undefined,
};

const mixer: Machine<SimulatedMixer> = {
  section: `assets:
  mixer:
    bridge: opcua
    device: opc.tcp://127.0.0.1:4840
    username: sint
    password: { file: keys/mixer.password }
    port: 4841 # for agents
    namespace: urn:sint:demo
    writes:
      speed: { node: s=Mixer.Speed, type: Double, unit: rpm }
    safe:
      - { write: speed, value: 0 }
`,
  token: {
    expiresIn: "8h",
    grants: [
      { resource: MIXER_SPEED, actions: ["read", "write"], ranges: { value: { min: 0, max: 1200 } } },
      { resource: "opcua://mixer/urn%3Asint%3Ademo/s=Mixer.ActualSpeed", actions: ["read"] },
    ],
  },
  client: "an OPC UA client",
  port: [["assets", "mixer", "port"], 4841],
  start: (dir, onCommand) =>
    SimulatedMixer.start({
      pki: join(dir, "devices/mixer-pki"),
      login: { username: "sint", password: secretAt(dir, "mixer.password") },
      onCommand,
    }),
  address: ({ url }) => [["assets", "mixer", "device"], url],
  isReady: ({ state }) => state?.setpoints !== undefined,
};

/** Makes it on the first run. */
function secretAt(dir: string, name: string): string {
  const path = join(dir, "keys", name);
  if (!existsSync(path)) writeFileSync(path, randomBytes(32).toString("hex"), { mode: 0o600 });
  return readFileSync(path, "utf8").trimEnd();
}

export const MACHINES = { rover, arm, valve, drone, mixer };
export type MachineName = keyof typeof MACHINES;
export type Simulators = { [Name in MachineName]?: Awaited<ReturnType<(typeof MACHINES)[Name]["start"]>> };
