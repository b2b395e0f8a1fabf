import {
  BODY_FRAME,
  type Denial,
  type Fence,
  formatPoint,
  norm,
  type Path,
  type Position,
  type Reading,
} from "@sint/core";
import type { AssetPolicy } from "../policy/asset-policy.js";
import { denial } from "./facts.js";
import { speedToStopWithin, stoppingDistanceM, Track } from "./stopping.js";

/** Commands aim this far short of the asset's radius, so that a lawful approach does not trip the supervisor. */
const STAND_OFF_M = 0.05;
const CREEP_MPS = 0.1;
/** Slower than this toward the fence is rest. */
const SLOWEST_MPS = 0.005;

export interface Approach {
  readonly fence: Fence;
  readonly position: Position;
  readonly asset: AssetPolicy;
  /** From the moment of the position until the brakes are surely on. */
  readonly reactionS: number;
}

/** Whether a position can be compared with a fence at all. */
export function checkFrames(fence: Fence, position: Position): Denial | undefined {
  if (position.frame !== fence.frame) return mismatch("position", position.frame, fence);
  if (!fence.altitude) return undefined;
  if (position.z === undefined)
    return denial("STATE_STALE", "The fence has an altitude band, and the position has no z");
  const reference = position.altitudeReference ?? "frame";
  return reference === fence.altitude.reference ? undefined : wrongReference("position", reference, fence);
}

/** The highest speed at which this motion stays inside the fence, or why no speed will do. */
export function speedInsideFence(reading: Reading, approach: Approach): number | Denial {
  const { fence, position, asset, reactionS } = approach;
  const unfit = checkFrames(fence, position);
  if (unfit) return unfit;
  if (reading.path) return speedAlongPath(reading.path, approach);
  const { velocity, speedMps } = reading;
  if (!velocity) {
    // A speed with no direction may be in any.
    const depthM = fence.region.depth(fence.plane.x(position.x), fence.plane.y(position.y));
    return depthM < 0 ? outside(position) : within(depthM - asset.radiusM - STAND_OFF_M, approach);
  }
  const turnRad = velocity.frame === BODY_FRAME ? position.headingRad : 0;
  if (turnRad === undefined)
    return denial("STATE_STALE", "A velocity in the body frame needs a position with a heading");
  if (velocity.frame !== BODY_FRAME && velocity.frame !== fence.frame)
    return mismatch("velocity", velocity.frame, fence);

  const levelMps = norm(velocity.x, velocity.y);
  const climb = fence.altitude ? climbRatio(velocity.z, levelMps, approach) : 1;
  if (typeof climb !== "number") return climb;
  const marginM = asset.radiusM + STAND_OFF_M;
  const neededM = stoppingDistanceM(levelMps, reactionS, asset.brakingMps2);
  const [x, y] = [fence.plane.x(position.x), fence.plane.y(position.y)];
  if (levelMps === 0 || fence.region.depthAtLeast(x, y) - marginM >= neededM) return speedMps * climb;
  const depthM = fence.region.depth(x, y);
  if (depthM - marginM >= neededM) return speedMps * climb;

  // Scaling every axis keeps the arc. A machine may lag in turning, so the straight line must be free too.
  const courseRad = turnRad + Math.atan2(velocity.y, velocity.x);
  const tracks = [new Track(fence, position, courseRad, 0)];
  const radiansPerM = velocity.frame === BODY_FRAME ? velocity.yawRadps / levelMps : 0;
  if (radiansPerM !== 0) tracks.push(new Track(fence, position, courseRad, radiansPerM));
  let runM = neededM;
  for (const track of tracks) runM = track.freeRunM(depthM, marginM, runM);
  let allowedMps = runM >= neededM ? levelMps : within(runM, approach);
  if (allowedMps < Math.min(levelMps, CREEP_MPS)) {
    const creepM = stoppingDistanceM(CREEP_MPS, reactionS, asset.brakingMps2);
    if (tracks.every((track) => track.recedes(depthM, creepM))) allowedMps = CREEP_MPS;
    else if (depthM < 0) return outside(position);
  }
  return speedMps * Math.min(climb, allowedMps / levelMps);
}

function within(roomM: number, { reactionS, asset }: Approach): number {
  const speedMps = speedToStopWithin(roomM, reactionS, asset.brakingMps2);
  return speedMps < SLOWEST_MPS ? 0 : speedMps;
}

/** The part of a velocity that the altitude band allows. */
function climbRatio(climbMps: number, levelMps: number, approach: Approach): number | Denial {
  const { minM, maxM } = approach.fence.altitude as NonNullable<Fence["altitude"]>;
  const z = approach.position.z as number;
  if (z > maxM || z < minM) {
    const returning = z > maxM ? climbMps < 0 : climbMps > 0;
    return returning ? Math.min(1, CREEP_MPS / norm(climbMps, levelMps)) : outside(approach.position);
  }
  if (climbMps === 0) return 1;
  const roomM = (climbMps > 0 ? maxM - z : z - minM) - approach.asset.verticalMarginM - STAND_OFF_M;
  return Math.min(1, within(roomM, approach) / Math.abs(climbMps));
}

function speedAlongPath(path: Path, { fence, position, asset }: Approach): number | Denial {
  if (path.frame !== fence.frame) return mismatch("goal", path.frame, fence);
  const { plane, region, altitude } = fence;
  let [x, y, z] = [plane.x(position.x), plane.y(position.y), position.z];
  const startDepthM = region.depth(x, y);
  const astray = startDepthM < 0 || (altitude && ((z as number) > altitude.maxM || (z as number) < altitude.minM));

  for (const [index, point] of path.points.entries()) {
    const marginM = asset.radiusM + STAND_OFF_M + (path.straysM?.[index] ?? 0);
    const [toX, toY] = [plane.x(point[0]), plane.y(point[1])];
    const refuse = (why: string) => denial("GEOFENCE", `The way to ${formatPoint(point)} ${why}`);
    if (path.isPlanned) [x, y] = [toX, toY];
    else if (index === 0 && startDepthM < marginM) {
      // From the margin or beyond, the first leg must lead in without a detour, and only its rest must be clear.
      const [lengthM, entryM] = [norm(toX - x, toY - y), 3 * (marginM - startDepthM)];
      const courseRad = Math.atan2(toY - y, (toX - x) / plane.stretchX(position.y));
      const track = new Track(fence, position, courseRad, 0);
      if (!track.recedes(startDepthM, Math.min(lengthM, marginM - startDepthM))) return refuse("does not lead inside");
      const part = Math.min(1, entryM / lengthM);
      const [entryX, entryY] = [x + part * (toX - x), y + part * (toY - y)];
      if (startDepthM > 0 && !region.clears([x, y, entryX, entryY], startDepthM * 0.99))
        return refuse("crosses the fence");
      [x, y] = [entryX, entryY];
    }
    if (!region.clears([x, y, toX, toY], marginM))
      return refuse(`leaves the fence, or comes within ${Number(marginM.toFixed(3))} m of it`);
    [x, y, z] = [toX, toY, point[2] ?? z];
    if (!altitude) continue;
    const reference = path.altitudeReference ?? "frame";
    if (point[2] !== undefined && reference !== altitude.reference) return wrongReference("goal", reference, fence);
    const clearM = point[2] === undefined ? 0 : asset.verticalMarginM + STAND_OFF_M;
    if (!((z as number) <= altitude.maxM - clearM && (z as number) >= altitude.minM + clearM)) {
      return refuse(`leaves the altitude band, or comes within ${clearM} m of its edge`);
    }
  }
  return astray ? CREEP_MPS : Infinity;
}

function outside({ x, y, z }: Position): Denial {
  return denial("GEOFENCE", `The asset is outside the fence at ${formatPoint([x, y, z])}, and may only creep back in`);
}

function mismatch(what: string, frame: string, fence: Fence): Denial {
  return denial("FRAME_MISMATCH", `The ${what} is in the frame "${frame}", and the fence in "${fence.frame}"`);
}

function wrongReference(what: string, reference: string, { altitude }: Fence): Denial {
  return denial(
    "FRAME_MISMATCH",
    `The ${what}'s altitude is from ${reference}, and the fence's from ${altitude?.reference}`,
  );
}
