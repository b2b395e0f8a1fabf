import { err, invalidAt, isErr, makeReading, ok, type Reader, type Result } from "@sint/core";
import { fieldMapReader } from "@sint/gate-policy-gateway";
import type { CommandSettings } from "../settings.js";
import type { RobotState } from "../state/robot-state.js";
import { ackermann } from "./ackermann.js";
import { gripper } from "./gripper.js";
import { NAVIGATION_GOALS, navigation } from "./navigation.js";
import { stamped } from "./stamped.js";
import { trajectory } from "./trajectory.js";
import type { Translator } from "./translator.js";
import { twist } from "./twist.js";
import { wrench } from "./wrench.js";

type Setting = keyof CommandSettings;

interface Machine {
  readonly robot: RobotState;
  readonly brakingMps2: number;
}

interface KnownType {
  readonly needs?: readonly [setting: Setting, advice: string];
  readonly takes?: readonly Setting[];
  make(settings: Required<CommandSettings>, machine: Machine): Translator;
}

const JOINTS = ["joints", "name all of the controller's joints"] as const;
const WHEELBASE = ["wheelbaseM", "the turn that a steering angle makes depends on it"] as const;
const NAVIGATION: KnownType = {
  needs: ["speedMps", "give the top speed of Nav2's controller"],
  takes: ["speedLimit", "plan"],
  make: (settings, { robot }) => navigation(settings.type, settings.speedMps, speedLimitOf(settings), robot),
};

const KNOWN: Readonly<Record<string, KnownType>> = {
  "geometry_msgs/msg/Twist": { make: () => twist },
  "geometry_msgs/msg/TwistStamped": { make: (_, { robot }) => stamped(twist, "twist", robot) },
  "geometry_msgs/msg/Wrench": { make: () => wrench },
  "geometry_msgs/msg/WrenchStamped": { make: (_, { robot }) => stamped(wrench, "wrench", robot) },
  "ackermann_msgs/msg/AckermannDrive": {
    needs: WHEELBASE,
    make: ({ wheelbaseM }, { brakingMps2 }) => ackermann(wheelbaseM, brakingMps2),
  },
  "ackermann_msgs/msg/AckermannDriveStamped": {
    needs: WHEELBASE,
    make: ({ wheelbaseM }, { robot, brakingMps2 }) => stamped(ackermann(wheelbaseM, brakingMps2), "drive", robot),
  },
  "trajectory_msgs/msg/JointTrajectory": {
    needs: JOINTS,
    make: ({ joints }, { robot }) => trajectory(joints, robot.joints, false),
  },
  "control_msgs/action/FollowJointTrajectory": {
    needs: JOINTS,
    make: ({ joints }, { robot }) => trajectory(joints, robot.joints, true),
  },
  "control_msgs/msg/GripperCommand": { make: () => gripper(false) },
  "control_msgs/action/GripperCommand": { make: () => gripper(true) },
  ...Object.fromEntries(Object.keys(NAVIGATION_GOALS).map((type) => [type, NAVIGATION])),
};

const OF_KNOWN_TYPES: readonly Setting[] = ["joints", "wheelbaseM", "speedLimit", "plan"];
const OF_FIELD_MAPS: readonly Setting[] = ["fields", "frame", "speedMps", "stop"];

export function speedLimitOf({ type, speedLimit = "/speed_limit" }: CommandSettings): string | undefined {
  return type in NAVIGATION_GOALS && speedLimit !== "none" ? speedLimit : undefined;
}

export function planOf({ type, plan = "/plan" }: CommandSettings): string | undefined {
  return type in NAVIGATION_GOALS ? plan : undefined;
}

/** Nothing in a message of an unknown type can be judged, so with no field map it must say nothing. */
export function emptyReader(kind: "opaque" | "stop"): Reader {
  const isEmpty = (params: unknown) => params === undefined || JSON.stringify(params) === "{}";
  return {
    moves: false,
    linear: "none",
    read: (params) =>
      isEmpty(params) ? ok(makeReading(kind, {})) : err("It must be empty, as its configuration maps no fields"),
  };
}

/** `settings.type` is spelt in full. */
export function translatorOf(settings: CommandSettings, machine: Machine): Result<Translator> {
  const known = KNOWN[settings.type];
  const [needed, advice] = known?.needs ?? [];
  if (needed && settings[needed] === undefined) return invalidAt([needed], `is missing; ${advice}`);
  const idle = [...OF_KNOWN_TYPES, ...(known ? OF_FIELD_MAPS : [])].find(
    (key) => settings[key] !== undefined && key !== needed && !known?.takes?.includes(key),
  );
  if (idle) return invalidAt([idle], `has no effect on a ${settings.type}`);
  if (known) return ok(known.make(settings as Required<CommandSettings>, machine));
  if (!settings.fields) return ok({ reader: emptyReader(settings.stop === "always" ? "stop" : "opaque") });
  if (settings.stop === "always") return invalidAt(["stop"], "cannot be always, as its fields carry quantities");
  const mapped = fieldMapReader({ ...settings, tier: "T2_ACT", resource: "", actions: [] });
  return isErr(mapped) ? err(mapped.failure) : ok({ reader: mapped.success });
}
