import { type StateInput, type StateReport, WGS84 } from "@sint/core";
import type { Timing } from "../bridge.js";
import type { StateFacts } from "../decision/facts.js";
import type { StateSource } from "../policy/asset-policy.js";

export const REST_MPS = 0.02;
export const REST_RADPS = 0.05;

/** Of the whole machine, or of any joint. */
export function turningRadps({ angularRadps = 0, jointRadps = 0 }: NonNullable<StateReport["speed"]>): number {
  return Math.max(angularRadps, jointRadps);
}

export class Snapshot implements StateFacts {
  readonly position: StateFacts["position"];
  readonly speed: StateFacts["speed"];
  readonly forceNewtons: number;
  readonly human: boolean;
  readonly obstacleM: number;
  readonly interlock: boolean;
  #json: string | undefined;

  constructor(
    /** The reports that are still fresh. */
    readonly fresh: StateReport,
    readonly silent: readonly StateInput[],
    readonly positionAtMs: number,
    readonly deviceOffsetMs: number | undefined,
  ) {
    this.position = fresh.position;
    this.speed = fresh.speed;
    this.forceNewtons = fresh.force ?? 0;
    this.human = fresh.human ?? silent.includes("human");
    this.obstacleM = fresh.obstacle ?? (silent.includes("obstacle") ? 0 : Infinity);
    this.interlock = (fresh.interlock ?? silent.includes("interlock")) || silent.includes("estop");
  }

  get atRest(): boolean {
    return this.speed !== undefined && this.speed.linearMps <= REST_MPS && turningRadps(this.speed) <= REST_RADPS;
  }

  /** For the ledger: to a tenth of a millimetre, and without what is absent or at its safe value. */
  get json(): string {
    const { position, fresh, silent } = this;
    const flat = position?.frame === WGS84 ? 1e9 : 1e4;
    this.#json ??= JSON.stringify({
      x: round(position?.x, flat),
      y: round(position?.y, flat),
      z: round(position?.z, 1e4),
      heading: round(position?.headingRad, 1e4),
      speed: round(fresh.speed?.linearMps, 1e4),
      joint: round(fresh.speed?.jointRadps, 1e4),
      force: round(fresh.force, 1e4),
      obstacle: round(fresh.obstacle, 1e4),
      human: this.human || undefined,
      interlock: this.interlock || undefined,
      silent: silent.length > 0 ? silent : undefined,
    });
    return this.#json;
  }
}

function round(value: number | undefined, steps: number): number | undefined {
  return value === undefined ? undefined : Math.round(value * steps) / steps;
}

interface Slot {
  readonly input: StateInput;
  readonly source: StateSource;
  value: unknown;
  madeAtMs: number;
}

/** The latest report of each input of one asset, and its age. */
export class StateInputs {
  readonly #slots: readonly Slot[];
  #deviceOffsetMs: number | undefined;
  #snapshot: Snapshot | undefined;
  #snapshotUntilMs = -Infinity;

  constructor(sources: ReadonlyMap<StateInput, StateSource>) {
    this.#slots = [...sources].map(([input, source]) => ({ input, source, value: undefined, madeAtMs: -Infinity }));
  }

  /** Takes the inputs that `sensor` is the source of, and returns them. */
  take(report: StateReport, sensor: string | undefined, nowMs: number, timing?: Timing): StateReport {
    const madeAtMs = nowMs - Math.max(0, timing?.ageMs ?? 0);
    const taken: Record<string, unknown> = {};
    for (const slot of this.#slots) {
      const value = report[slot.input];
      if (slot.source.sensor !== sensor || value === undefined) continue;
      taken[slot.input] = slot.value = value;
      slot.madeAtMs = madeAtMs;
    }
    if (timing?.deviceTimeMs !== undefined) this.#deviceOffsetMs = timing.deviceTimeMs - madeAtMs;
    this.#snapshot = undefined;
    return taken;
  }

  reportedAtMs(input: StateInput): number {
    return this.#slots.find((slot) => slot.input === input)?.madeAtMs ?? -Infinity;
  }

  at(nowMs: number): Snapshot {
    if (this.#snapshot && nowMs <= this.#snapshotUntilMs) return this.#snapshot;
    const fresh: Record<string, unknown> = {};
    const silent: StateInput[] = [];
    this.#snapshotUntilMs = Infinity;
    for (const { input, source, value, madeAtMs } of this.#slots) {
      if (nowMs > madeAtMs + source.maxAgeMs) silent.push(input);
      else {
        fresh[input] = value;
        this.#snapshotUntilMs = Math.min(this.#snapshotUntilMs, madeAtMs + source.maxAgeMs);
      }
    }
    this.#snapshot = new Snapshot(fresh, silent, this.reportedAtMs("position"), this.#deviceOffsetMs);
    return this.#snapshot;
  }
}
