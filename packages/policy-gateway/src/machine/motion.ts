import type { Fence, Path, Position, Reading } from "@sint/core";
import type { Lease } from "../authority/leases.js";
import { silentForMotion } from "../decision/checks.js";
import { checkFrames } from "../decision/geofence.js";
import { MEASURED_MARGIN, ROUNDING } from "../decision/limits.js";
import { slowsForHumans } from "../decision/slowing.js";
import { stoppingDistanceM, Track } from "../decision/stopping.js";
import type { Target } from "../policy/target.js";
import type { Action } from "./actions.js";
import { REST_MPS, REST_RADPS, type Snapshot } from "./state-inputs.js";

const OVERSPEED_MS = 200;
/** From one state report to the next, and on until a safe command has arrived. */
const LOOK_AHEAD_MS = 100;
/** How far a noisy position may seem to slip outward. */
const SLIP_M = 0.05;

/** A command as it was released. */
export interface Released {
  readonly target: Target;
  readonly reading: Reading;
  readonly ratio: number;
  readonly lease: Lease | undefined;
  /** Whether the lease's terms allowed it, rather than an approval of one use. */
  readonly leased: boolean;
  readonly nearHumans: boolean;
  /** Whether the gateway sends it, rather than the caller. */
  readonly delivered: boolean;
  readonly action: Action | undefined;
}

/** Under this key an asset has one motion at most. */
export function slotOf({ reading, target }: Released): string {
  return reading.slot ?? target.resource;
}

function turnsFaster(measuredRadps: number | undefined, limitRadps: number): boolean {
  return (measuredRadps ?? 0) > Math.max(REST_RADPS, limitRadps * MEASURED_MARGIN);
}

export type Finding =
  /** With `breach`, the machine did what it should not, and gets no motion until it is at rest. */
  { readonly stop: string; readonly breach?: true } | { readonly slowToMps: number };

/** What one resource of an asset is doing, judged again on each state update, since a goal has no next command. */
export class Motion {
  command: Released;
  /** When the watchdog fires. */
  renewByMs = Infinity;
  #capMps = Infinity;
  #slowedToMps = Infinity;
  /** A machine needs until then to brake to a cap that has dropped. */
  #brakedByMs = -Infinity;
  #overSinceMs: number | undefined;
  #deepestM = -Infinity;

  constructor(
    command: Released,
    readonly lease: Lease,
  ) {
    this.command = command;
  }

  renew(command: Released, nowMs: number): void {
    this.command = command;
    this.#slowedToMps = Infinity;
    const { streamed, watchdogMs = Infinity } = command.reading;
    this.renewByMs = streamed ? nowMs + Math.min(watchdogMs, command.target.asset.watchdogMs) : Infinity;
  }

  /** A token that limits no force allows none to be commanded, and says nothing of what is measured. */
  get forceLimitNewtons(): number {
    return this.lease.held.verified.limits.forceNewtons > 0 ? this.lease.limits.forceNewtons : Infinity;
  }

  review(state: Snapshot, nowMs: number): Finding | undefined {
    const { target, reading, leased } = this.command;
    // A lease that one operator has put in place of a quorum's must not prolong what only the quorum could allow.
    const nearHumans = this.command.nearHumans && (!leased || this.lease.terms.nearHumans);
    if (nowMs >= this.renewByMs) return { stop: "WATCHDOG" };
    if (silentForMotion(state.silent)) return { stop: "STATE_STALE" };
    if (state.interlock) return { stop: "INTERLOCK" };
    if (state.human && !nearHumans && !slowsForHumans(target, reading)) return { stop: "HUMAN" };
    return this.#reviewEffort(state, nowMs) ?? this.#reviewRoom(state, nowMs) ?? this.#reviewCommand();
  }

  /** Why the route that the machine has planned for this goal will not do. It may lead out of the margin, and never into it. */
  reviewRoute({ frame, points }: Path): string | undefined {
    const { reading, target } = this.command;
    const { fence } = this.lease.held.verified;
    if (!reading.path?.isPlanned || typeof fence !== "object") return undefined;
    if (frame !== fence.frame) return "FRAME_MISMATCH";
    const { plane, region } = fence;
    let [floorM, last] = [-Infinity, undefined as readonly [number, number] | undefined];
    for (const point of points) {
      const [x, y] = [plane.x(point[0]), plane.y(point[1])];
      const depthM = region.depth(x, y);
      if (!(depthM >= floorM) || (last && floorM > 0 && !region.clears([...last, x, y], floorM))) return "GEOFENCE";
      floorM = Math.max(floorM, Math.min(target.asset.radiusM, depthM) - SLIP_M);
      last = [x, y];
    }
    return undefined;
  }

  #reviewEffort({ speed, forceNewtons, human }: Snapshot, nowMs: number): Finding | undefined {
    const { limits } = this.lease;
    const { asset, humanSpeedMps = Infinity } = this.command.target;
    if (forceNewtons > this.forceLimitNewtons) return { stop: "FORCE_LIMIT", breach: true };

    const capMps = Math.min(limits.speedMps, human ? humanSpeedMps : Infinity);
    if (capMps < this.#capMps && this.#capMps < Infinity) {
      this.#brakedByMs = nowMs + asset.watchdogMs + (1000 * (this.#capMps - capMps)) / asset.brakingMps2;
    }
    this.#capMps = capMps;
    const {
      speedMps: tokenMps,
      angularRadps: tokenRadps,
      jointRadps: tokenJointRadps,
    } = this.lease.held.verified.limits;
    const allowedMps = nowMs < this.#brakedByMs ? tokenMps : capMps;
    const fast = tokenMps > 0 && (speed?.linearMps ?? 0) > Math.max(REST_MPS, allowedMps * MEASURED_MARGIN);
    const spinning = tokenRadps > 0 && turnsFaster(speed?.angularRadps, limits.angularRadps);
    const swinging = tokenJointRadps > 0 && turnsFaster(speed?.jointRadps, limits.jointRadps);
    this.#overSinceMs = fast || spinning || swinging ? (this.#overSinceMs ?? nowMs) : undefined;
    if (this.#overSinceMs === undefined || nowMs - this.#overSinceMs < OVERSPEED_MS) return undefined;
    return {
      stop: fast ? "VELOCITY_LIMIT" : spinning ? "ANGULAR_VELOCITY_LIMIT" : "JOINT_VELOCITY_LIMIT",
      breach: true,
    };
  }

  #reviewRoom(state: Snapshot, nowMs: number): Finding | undefined {
    const { target, reading, ratio } = this.command;
    const { asset } = target;
    const { position, speed } = state;
    const reactionS = (LOOK_AHEAD_MS + (position ? nowMs - state.positionAtMs : 0)) / 1000;
    const speedMps = speed?.linearMps ?? reading.speedMps * ratio;
    const neededM = speedMps > REST_MPS ? stoppingDistanceM(speedMps, reactionS, asset.brakingMps2) : 0;
    if (neededM > state.obstacleM) return { stop: "OBSTACLE" };
    const { fence } = this.lease.held.verified;
    if (!asset.travels || typeof fence !== "object" || !position) return undefined;
    if (checkFrames(fence, position)) return { stop: "FRAME_MISMATCH" };
    return this.#nearsFence(fence, position, speed?.courseRad, neededM)
      ? { stop: "GEOFENCE", breach: true }
      : undefined;
  }

  /** An asset that began inside its margin, or outside, is held to the best depth that it has reached since. */
  #nearsFence(fence: Fence, position: Position, courseRad: number | undefined, neededM: number): boolean {
    const { radiusM, verticalMarginM } = this.command.target.asset;
    const track = new Track(fence, position, courseRad ?? 0, 0);
    const levelM = track.depthAfter(0, radiusM + neededM);
    const { minM = -Infinity, maxM = Infinity } = fence.altitude ?? {};
    const heightM = fence.altitude ? Math.min(maxM - (position.z as number), (position.z as number) - minM) : Infinity;
    const depthM = Math.min(levelM, heightM + radiusM - verticalMarginM);
    this.#deepestM = Math.max(this.#deepestM, depthM);
    if (depthM < Math.min(radiusM, this.#deepestM) - SLIP_M) return true;
    if (courseRad === undefined || neededM === 0 || levelM >= radiusM + neededM) return false;
    const floorM = Math.min(radiusM, this.#deepestM - SLIP_M, levelM);
    return [0.5, 1].some((part) => track.depthAfter(neededM * part) < floorM - SLIP_M / 2);
  }

  /** A stream's next command is slowed as it comes. A goal has none, so its caller is told, or else it is stopped. */
  #reviewCommand(): Finding | undefined {
    const { target, reading, ratio, delivered } = this.command;
    if (reading.streamed) return undefined;
    const { forceNewtons, torqueNm, jointRadps } = this.lease.limits;
    if (reading.jointRadps * ratio > jointRadps * ROUNDING) return { stop: "LEASE_NARROWED" };
    const scaled = reading.path ? 1 : ratio;
    if (reading.forceNewtons * scaled > forceNewtons * ROUNDING || reading.torqueNm * scaled > torqueNm * ROUNDING) {
      return { stop: "LEASE_NARROWED" };
    }
    if (Math.min(reading.speedMps * ratio, this.#slowedToMps) <= this.#capMps * ROUNDING) return undefined;
    if (delivered || !target.reader.scale || this.#capMps === 0) return { stop: "CANNOT_SLOW" };
    this.#slowedToMps = this.#capMps;
    return { slowToMps: this.#capMps };
  }
}
