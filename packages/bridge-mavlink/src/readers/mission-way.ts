import { UNKNOWN_STATE, type Waypoint } from "@sint/core";
import { type Situation, type Way, wayHome } from "./goals.js";
import { type Item, type Step, stepOf } from "./mission-items.js";
import { type Place, placeOf } from "./places.js";

/** Of arrivals at an item from a place. A mission with no jump has one for each item. */
const MAX_VISITS = 5000;

export type MissionWay = Way & { readonly angularRadps: number; readonly returnsFrom: readonly Place[] };

type Leg = readonly [to: Waypoint, strayM: number];
/** An item to come to from a place, or the legs that lead back from one. */
type Task = { readonly index: number; readonly from: Place } | { readonly back: readonly Leg[] };

/**
 * One path that holds every leg which the mission can fly from its starts. A jump may be taken or not, so the path
 * follows one branch, comes back the way it went, and follows the other.
 */
export function wayThrough(
  situation: Situation,
  items: readonly Item[],
  starts: readonly number[],
): MissionWay | string {
  const firstFlown = situation.autopilot.isPx4 ? 0 : 1;
  const legs: Leg[] = [];
  const returnsFrom: Place[] = [];
  const seen = new Set<string>();
  const tasks: Task[] = starts.map((index) => ({ index, from: placeOf(situation.fix) }));
  let [needed, embeddedMps, angularRadps] = [0, 0, 0];
  for (let task = tasks.pop(); task; task = tasks.pop()) {
    if ("back" in task) {
      legs.push(...task.back);
      continue;
    }
    const { index, from } = task;
    if (seen.has(`${index} ${from}`)) continue;
    if (seen.add(`${index} ${from}`).size > MAX_VISITS)
      return `The mission has more than ${MAX_VISITS} ways through its items`;
    const item = items[index];
    const step = item ? stepOf(situation, item, from) : afterLast(situation, from);
    if (typeof step === "string") return item ? withItem(index, step) : step;
    const { points = [], strayM = 0, jumpsTo, isLast } = step;
    if (jumpsTo !== undefined && !(jumpsTo >= firstFlown && items[jumpsTo]))
      return `Item ${index} jumps to ${jumpsTo}, which is no item`;
    embeddedMps = Math.max(embeddedMps, step.speedMps ?? 0);
    angularRadps = Math.max(angularRadps, step.angularRadps ?? 0);
    if (isLast && points.length > 0) returnsFrom.push(from);
    if (points.length > 0) {
      needed = legs.push(...points.map((point): Leg => [point, strayM]));
      tasks.push({ back: [from, ...points.slice(0, -1)].reverse().map((point): Leg => [point, 0]) });
    }
    const [lon, lat, z = situation.fix.homeZ] = points.at(-1) ?? from;
    if (!isLast) tasks.push({ index: index + 1, from: [lon, lat, z] });
    if (jumpsTo !== undefined) tasks.push({ index: jumpsTo, from });
  }
  const kept = legs.slice(0, needed);
  return {
    points: kept.map(([to]) => to),
    strayM: kept.map(([, strayM]) => strayM),
    embeddedMps,
    angularRadps,
    returnsFrom,
  };
}

/** A plane that has no item left returns. The others stay. */
function afterLast(situation: Situation, from: Place): Step | string {
  const points = situation.autopilot.body === "plane" ? wayHome(situation, from) : [];
  return typeof points === "string" ? points : { points, isLast: true };
}

function withItem(index: number, reason: string): string {
  return reason.startsWith(UNKNOWN_STATE) ? reason : `Item ${index}: ${reason}`;
}
