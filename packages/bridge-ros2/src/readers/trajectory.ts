import { err, isErr, makeReading, ok, type Reading, type Result, UNKNOWN_STATE } from "@sint/core";
import { z } from "zod";
import { stampOf } from "../stamps.js";
import type { Joints } from "../state/joints.js";
import { amount, emptyList, headerSchema, milliseconds, parse } from "./messages.js";
import { type Knot, peakSpeed } from "./spline.js";
import { stampAfterHold, type Translator } from "./translator.js";

/** A planner starts its trajectory where it last saw the arm, to within this. It is also MoveIt's own tolerance. */
const START_RAD = 0.01;
/** For a trajectory that is only that point, as a planner makes for a goal that is reached. */
const ALREADY_THERE_MS = 500;
const REST_RADPS = 0.05;
const ARRIVED_RAD = 0.05;
const DAY_MS = 86_400_000;
/** A hold names where the arm was last seen. With this long to get there, it stays wherever it is by then. */
const HOLD_MS = 365 * DAY_MS;

const values = z.array(z.number()).default([]);
const trajectorySchema = z.strictObject({
  header: headerSchema,
  joint_names: z.array(z.string()).default([]),
  points: z
    .array(
      z.strictObject({
        positions: values,
        velocities: values,
        accelerations: values,
        effort: emptyList("SINT cannot tell what an effort would make the arm do"),
        time_from_start: milliseconds.pipe(z.number().min(0).max(DAY_MS, "must be within a day")),
      }),
    )
    .default([]),
});
type Message = z.infer<typeof trajectorySchema>;
type Point = Omit<Message["points"][number], "effort">;

const PATH_TOLERANCE = "it would override the controller's own guard against a collision";
const NO_MULTI_DOF = "SINT judges only single joints";
const goalSchema = z.strictObject({
  trajectory: trajectorySchema.prefault({}),
  multi_dof_trajectory: z
    .strictObject({ header: headerSchema, joint_names: emptyList(NO_MULTI_DOF), points: emptyList(NO_MULTI_DOF) })
    .optional(),
  path_tolerance: emptyList(PATH_TOLERANCE),
  component_path_tolerance: emptyList(PATH_TOLERANCE),
  component_goal_tolerance: emptyList(NO_MULTI_DOF),
  goal_tolerance: z
    .array(z.strictObject({ name: z.string().default(""), position: amount, velocity: amount, acceleration: amount }))
    .default([]),
  goal_time_tolerance: milliseconds.pipe(z.number().min(0).max(DAY_MS)),
});

/** What a reading keeps. Its times are in milliseconds, and no points is a stop. */
interface Plan {
  readonly joint_names: readonly string[];
  readonly points: readonly Point[];
  readonly goal_tolerance?: unknown;
  readonly goal_time_tolerance?: number;
}

/** A JointTrajectory, or the goal of a FollowJointTrajectory, for a controller with these joints. */
export function trajectory(names: readonly string[], joints: Joints, isGoal: boolean): Translator {
  function readMessage(message: Message, envelope: object | undefined, more?: object): Result<Reading, string> {
    const { joint_names, header } = message;
    if (message.points.length === 0) {
      return isGoal ? err("A goal needs points") : ok(makeReading("stop", { joint_names: names, points: [] }));
    }
    const fault = faultOf(message, names);
    if (fault) return err(fault);
    const start = joint_names.map((name) => joints.now(name));
    if (start.includes(undefined)) return err(`${UNKNOWN_STATE}the joint ${joint_names[start.indexOf(undefined)]}`);
    const points = withoutStart(message.points, start as Knot[]).map(({ effort, ...point }) => point);
    const stampMs = stampAfterHold(header.stamp, envelope);
    const jointRadps = peakOf(points, start as Knot[]);
    if (jointRadps === Infinity && points[0]?.time_from_start === 0)
      return err(`A point at time 0 must be within ${START_RAD} rad of where the arm is`);
    const durationMs = points.at(-1)?.time_from_start;
    return ok(makeReading("motion", { ...more, joint_names, points }, { jointRadps, durationMs, stampMs }));
  }

  function read(params: unknown, _resource: string, envelope?: object): Result<Reading, string> {
    if (!isGoal) {
      const message = parse(trajectorySchema, params);
      return isErr(message) ? err(message.failure) : readMessage(message.success, envelope);
    }
    const goal = parse(goalSchema, params);
    if (isErr(goal)) return err(goal.failure);
    const { goal_tolerance, goal_time_tolerance } = goal.success;
    return readMessage(goal.success.trajectory, envelope, { goal_tolerance, goal_time_tolerance });
  }

  /** Controllers differ on an empty trajectory, and some refuse it and carry on. */
  function hold(): Point[] {
    const positions = names.map((name) => joints.last(name));
    if (positions.includes(undefined)) return [];
    return [{ positions: positions as number[], velocities: [], accelerations: [], time_from_start: HOLD_MS }];
  }

  /** A stamp of 0 starts it as it arrives, so the controller skips no part of it. */
  function encode(params: unknown): unknown {
    const { joint_names, points, goal_tolerance, goal_time_tolerance = 0 } = params as Plan;
    const message = {
      header: { stamp: stampOf(0), frame_id: "" },
      joint_names,
      points: (points.length > 0 ? points : hold()).map((point) => ({
        ...point,
        time_from_start: stampOf(point.time_from_start),
      })),
    };
    return isGoal
      ? { trajectory: message, goal_tolerance, goal_time_tolerance: stampOf(goal_time_tolerance) }
      : message;
  }

  function arrival(params: unknown): () => boolean {
    const { joint_names, points } = params as Plan;
    const { positions, time_from_start } = points.at(-1) as Point;
    const dueMs = performance.now() + time_from_start;
    const way = [joint_names.map((name) => joints.last(name) as number), ...points.map((point) => point.positions)];
    if (passesItsEnd(way)) return () => false;
    return () =>
      performance.now() > dueMs &&
      joint_names.every((name, index) => {
        const { position = Infinity, velocity = Infinity } = joints.now(name) ?? {};
        return Math.abs(velocity) <= REST_RADPS && Math.abs(position - (positions[index] as number)) <= ARRIVED_RAD;
      });
  }

  return { reader: { moves: true, linear: "none", read, scale }, encode, ...(!isGoal && { safe: {}, arrival }) };
}

/** Whether the arm is at its end before it has been everywhere. A controller that has paused there would seem to be done. */
function passesItsEnd(way: readonly (readonly number[])[]): boolean {
  const end = way.at(-1) as readonly number[];
  const meets = (from: readonly number[], to: readonly number[]) =>
    end.every((position, joint) => {
      const [a, b] = [(from[joint] as number) - position, (to[joint] as number) - position];
      return Math.min(a, b) <= ARRIVED_RAD && Math.max(a, b) >= -ARRIVED_RAD;
    });
  const lastAway = way.findLastIndex((positions) => !meets(positions, positions));
  return way.some((to, index) => index > 0 && index <= lastAway && meets(way[index - 1] as readonly number[], to));
}

function faultOf({ joint_names: given, points }: Message, known: readonly string[]): string | undefined {
  const stray = given.find((name, index) => !known.includes(name) || given.indexOf(name) < index);
  if (stray !== undefined || given.length === 0) return `joint_names must be among ${known.join(", ")}, each once`;
  for (const [index, { positions, velocities, accelerations, time_from_start }] of points.entries()) {
    const fits = (list: readonly number[]) => list.length === 0 || list.length === given.length;
    if (positions.length !== given.length || !fits(velocities) || !fits(accelerations))
      return `points[${index}] needs a position for each joint, and a velocity or an acceleration for each or for none`;
    // joint_trajectory_controller draws nothing between two such points, and commands every joint to 0.
    if (accelerations.length > velocities.length)
      return `points[${index}] has accelerations, so it needs velocities too`;
    if (time_from_start <= (points[index - 1]?.time_from_start ?? -1))
      return `points[${index}] must come later than the point before it`;
  }
  const ends = points.at(-1)?.velocities.every((velocity) => Math.abs(velocity) < 1e-6);
  return ends ? undefined : "The last point's velocities must be 0, or some controllers run on";
}

/** A controller jumps to a point at time 0. Without it, it sets out from where the arm is. */
function withoutStart<P extends Point>(points: P[], start: readonly Knot[]): P[] {
  const [first, ...rest] = points as [P, ...P[]];
  const isThere = start.every(
    ({ position }, joint) => Math.abs(position - (first.positions[joint] as number)) <= START_RAD,
  );
  if (first.time_from_start !== 0 || !isThere) return points;
  return rest.length > 0 ? rest : [{ ...first, time_from_start: ALREADY_THERE_MS }];
}

function peakOf(points: readonly Point[], start: readonly Knot[]): number {
  if (points[0]?.time_from_start === 0) return Infinity;
  let peak = 0;
  for (const [joint, first] of start.entries()) {
    let [from, fromMs] = [first, 0];
    for (const { positions, velocities, accelerations, time_from_start: toMs } of points) {
      const to = {
        position: positions[joint] as number,
        velocity: velocities[joint],
        acceleration: accelerations[joint],
      };
      peak = peakSpeed(from, to, (toMs - fromMs) / 1000, Math.max(peak, Math.abs(to.velocity ?? 0)));
      [from, fromMs] = [to, toMs];
    }
  }
  return peak;
}

/** The same way, in more time. */
function scale(params: unknown, ratio: number): Plan {
  const points = (params as Plan).points.map(({ positions, velocities, accelerations, time_from_start }) => ({
    positions,
    velocities: velocities.map((velocity) => velocity * ratio),
    accelerations: accelerations.map((acceleration) => acceleration * ratio * ratio),
    time_from_start: time_from_start / ratio,
  }));
  return { ...(params as Plan), points };
}
