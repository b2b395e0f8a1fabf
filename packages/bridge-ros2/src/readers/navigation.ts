import { err, isErr, makeReading, ok, type Reading, type Result, UNKNOWN_STATE } from "@sint/core";
import { z } from "zod";
import { stampOf } from "../stamps.js";
import { compose, type Pose, unit } from "../state/poses.js";
import type { RobotState } from "../state/robot-state.js";
import { amount, headerSchema, parse } from "./messages.js";
import { stampAfterHold, type Translator } from "./translator.js";

const MAX_POSES = 1000;
/** Nav2 takes a speed limit of 0 to mean none, and makes no headway at much less than this. */
const SLOWEST_MPS = 0.02;

/** Nav2 turns as fast as it likes. Any turn at all needs a limit in the token, which what is measured is then held to. */
const SOME_RADPS = 1e-6;

const xyz = { x: amount, y: amount, z: amount };
const poseSchema = z.strictObject({
  header: headerSchema,
  pose: z
    .strictObject({
      position: z.strictObject(xyz).prefault({}),
      orientation: z.strictObject({ ...xyz, w: z.number().default(1) }).prefault({}),
    })
    .prefault({}),
});
type PoseStamped = z.infer<typeof poseSchema>;

const poses = z.array(poseSchema).min(1).max(MAX_POSES);
const behavior_tree = z.literal("", "must be empty, as a behaviour tree can make the robot do anything").optional();
const unused = z.literal(0, "must be 0").optional();

export const NAVIGATION_GOALS: Readonly<Record<string, z.ZodType<{ pose: PoseStamped } | { poses: PoseStamped[] }>>> = {
  "nav2_msgs/action/NavigateToPose": z.strictObject({ pose: poseSchema, behavior_tree }),
  "nav2_msgs/action/NavigateThroughPoses": z.strictObject({ poses, behavior_tree }),
  "nav2_msgs/action/FollowWaypoints": z.strictObject({ poses, number_of_loops: unused, goal_index: unused }),
};

/** What a reading keeps: the poses in the fence's frame, and the speed limit to set first. */
interface Plan {
  readonly poses: readonly Pose[];
  readonly speedMps: number;
}

/** `speedMps` is the robot's own top speed, which can be lowered only where there is a `speedLimit` topic. */
export function navigation(
  type: string,
  speedMps: number,
  speedLimit: string | undefined,
  robot: RobotState,
): Translator {
  const { frame } = robot.settings;
  const schema = NAVIGATION_GOALS[type] as (typeof NAVIGATION_GOALS)[string];
  const header = () => ({ stamp: stampOf(robot.timeMs()), frame_id: frame });

  function place({ header: { frame_id: from }, pose }: PoseStamped): Pose | string {
    if (from === "") return `header.frame_id must name the goal's frame, such as ${frame}`;
    const orientation = unit(pose.orientation);
    if (!orientation) return "orientation must be a quaternion other than zero";
    const transform = robot.frames.between(from, frame);
    if (!transform) return `${UNKNOWN_STATE}the transform from ${from} to ${frame}`;
    return compose(transform, { position: pose.position, orientation });
  }

  function read(params: unknown, _resource: string, envelope?: object): Result<Reading, string> {
    const goal = parse(schema, params);
    if (isErr(goal)) return err(goal.failure);
    const given = "pose" in goal.success ? [goal.success.pose] : goal.success.poses;
    const placed = given.map(place);
    const fault = placed.find((pose) => typeof pose === "string");
    if (fault) return err(fault);
    const plan: Plan = { poses: placed as Pose[], speedMps };
    const points = plan.poses.map(({ position: { x, y } }) => [x, y] as const);
    if (!points.flat().every((value) => Math.abs(value) <= 1e8)) return err("A goal must be within 100,000 km");
    const nowMs = robot.timeMs();
    const [stampMs] = given
      .flatMap(({ header }) => stampAfterHold(header.stamp, envelope) ?? [])
      .sort((a, b) => Math.abs(b - nowMs) - Math.abs(a - nowMs));
    const slowestMps = speedLimit ? Math.min(SLOWEST_MPS, speedMps) : undefined;
    const path = { frame, points, isPlanned: true };
    return ok(makeReading("motion", plan, { speedMps, angularRadps: SOME_RADPS, slowestMps, stampMs, path }));
  }

  function encode(params: unknown): unknown {
    const all = (params as Plan).poses.map((pose) => ({ header: header(), pose }));
    return type.endsWith("/NavigateToPose") ? { pose: all[0] } : { poses: all };
  }

  if (!speedLimit) return { reader: { moves: true, linear: "directed", read }, encode };
  const scale = (params: unknown, ratio: number): Plan => ({ ...(params as Plan), speedMps: speedMps * ratio });
  return {
    reader: { moves: true, linear: "directed", read, scale },
    encode,
    prepare: (params) => ({
      topic: speedLimit,
      msg: { header: header(), percentage: false, speed_limit: (params as Plan).speedMps },
    }),
  };
}
