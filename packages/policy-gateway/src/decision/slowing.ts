import { type Denial, isWithin, type LimitName, QUANTITIES, type Reading } from "@sint/core";
import type { Target } from "../policy/target.js";
import { type Case, denial, type LeaseFacts } from "./facts.js";
import { speedInsideFence } from "./geofence.js";
import { ROUNDING } from "./limits.js";
import { speedToStopWithin } from "./stopping.js";

export const RATIO_STEPS = 10_000;

/** One ratio for every axis of a command, and the limit of the moment that asks for it. */
export interface Slowing {
  readonly ratio: number;
  readonly limit: LimitName;
  readonly amount: number;
  readonly reason: string;
}

/** Whether a reduced speed is an answer to a human nearby. It is none for a force or a joint. */
export function slowsForHumans(target: Target, reading: Reading): boolean {
  return target.humanSpeedMps !== undefined && reading.jointRadps + reading.forceNewtons + reading.torqueNm === 0;
}

/** The tightest of the token (for a speed that nobody asked for), the lease, a human, an obstacle and the fence. Undefined when the motion is within them all. */
export function findSlowing(facts: Case, lease: LeaseFacts | undefined, human: boolean): Slowing | Denial | undefined {
  const { reading, target, state } = facts;
  let tightest: Slowing | undefined;
  if (lease && !isWithin(reading, lease.limits)) {
    for (const { name, limit } of QUANTITIES) {
      tightest = tighter(tightest, reading[name], lease.limits[name], limit, "the lease");
    }
    // Scaling a command's speeds leaves its forces as they are.
    const forceful = reading.forceNewtons > lease.limits.forceNewtons || reading.torqueNm > lease.limits.torqueNm;
    if (forceful && (reading.streamed || reading.path)) return cannotSlow("the lease's force or torque");
  }

  const { speedMps } = reading;
  const { asset } = target;
  const { slowestMps } = reading;
  if (slowestMps !== undefined)
    tightest = tighter(tightest, speedMps, facts.token.limits.speedMps, "maxVelocityMps", "the token");
  if (human && target.humanSpeedMps) {
    // The rim of an asset that turns in place moves too.
    const fastestMps = Math.max(speedMps, reading.angularRadps * asset.radiusM);
    tightest = tighter(tightest, fastestMps, target.humanSpeedMps, "maxVelocityMps", "a human nearby");
  }
  if (speedMps > 0) {
    const reactionS = (asset.runOnMs + (state.position ? facts.monotonicMs - state.positionAtMs : 0)) / 1000;
    if (state.obstacleM < Infinity) {
      const allowedMps = speedToStopWithin(state.obstacleM, reactionS, asset.brakingMps2);
      tightest = tighter(tightest, speedMps, allowedMps, "maxVelocityMps", "an obstacle");
    }
    const { fence } = facts.token;
    if (asset.travels && typeof fence === "object") {
      if (!state.position) return denial("STATE_STALE", `The token has a fence, and ${asset.name} has no position`);
      const allowed = speedInsideFence(reading, { fence, position: state.position, asset, reactionS });
      if (typeof allowed !== "number") return allowed;
      tightest = tighter(tightest, speedMps, allowed, "maxVelocityMps", "the fence");
    }
  }
  // Scaled to nothing, only a stream is sure to mean rest: elsewhere a zero often means no limit.
  if (tightest && (!target.reader.scale || (tightest.ratio === 0 && !reading.streamed)))
    return cannotSlow(tightest.reason);
  return tightest && tightest.amount * ROUNDING < (slowestMps ?? 0) ? cannotSlow(tightest.reason) : tightest;
}

function tighter(
  known: Slowing | undefined,
  value: number,
  amount: number,
  limit: LimitName,
  reason: string,
): Slowing | undefined {
  if (value <= amount * ROUNDING) return known;
  // A limit that is not a number leaves nothing.
  const ratio = Math.floor((amount / value) * RATIO_STEPS) / RATIO_STEPS || 0;
  return known && known.ratio <= ratio ? known : { ratio, limit, amount, reason };
}

function cannotSlow(reason: string): Denial {
  return denial("CANNOT_SLOW", `The command is too much for ${reason}, and cannot be scaled down to fit`);
}
