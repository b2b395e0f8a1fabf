import type { Knot } from "../readers/spline.js";
import { stampToMs } from "../stamps.js";
import { RobotClock } from "./robot-clock.js";

/** Over less than this, an encoder's noise would pass for speed. */
const SLOPE_MS = 50;

interface Joint {
  readonly clock: RobotClock;
  position: number | undefined;
  radps: number;
  /** By its positions, since some drivers report no velocity, or zeros. */
  slopeRadps: number | undefined;
  slopeFrom: { readonly position: number; readonly timeMs: number } | undefined;
  madeAtMs: number;
}

/** The joints that agents can move. Several nodes may each report some of them, and others. */
export class Joints {
  readonly #byName: ReadonlyMap<string, Joint>;

  constructor(
    names: readonly string[],
    private readonly maxAgeMs: number,
    simulated: boolean,
  ) {
    const unseen = { position: undefined, radps: 0, slopeRadps: undefined, slopeFrom: undefined, madeAtMs: -Infinity };
    this.#byName = new Map(names.map((name) => [name, { ...unseen, clock: new RobotClock(simulated) }]));
  }

  get clock(): RobotClock | undefined {
    return this.#byName.values().next().value?.clock;
  }

  /** False if the message tells nothing new of these joints. */
  hear(message: unknown, nowMs: number): boolean {
    const { header, name: names, position: positions, velocity: velocities } = Object(message);
    const stampMs = stampToMs(header?.stamp) || 0;
    let isNews = false;
    for (const [index, name] of (Array.isArray(names) ? names : []).entries()) {
      const [joint, position, velocity] = [this.#byName.get(name), positions?.[index], velocities?.[index]];
      const timing = Number.isFinite(position) && joint?.clock.observe(stampMs, nowMs);
      if (!joint || !timing) continue;
      const timeMs = stampMs || nowMs;
      const spanMs = timeMs - (joint.slopeFrom?.timeMs ?? Infinity);
      if (joint.slopeFrom && spanMs >= SLOPE_MS)
        joint.slopeRadps = ((position - joint.slopeFrom.position) / spanMs) * 1000;
      if (spanMs >= SLOPE_MS || spanMs < 0) joint.slopeFrom = { position, timeMs };
      if (!Number.isFinite(velocity) && joint.slopeRadps === undefined) continue;
      joint.position = position;
      joint.radps = Number.isFinite(velocity) ? velocity : joint.slopeRadps;
      joint.madeAtMs = nowMs - timing.ageMs;
      isNews = true;
    }
    return isNews;
  }

  /** The speed of the fastest joint, and when the oldest was reported. */
  fastest(): { radps: number; madeAtMs: number } {
    let [radps, madeAtMs] = [0, Infinity];
    for (const joint of this.#byName.values()) {
      radps = Math.max(radps, Math.abs(joint.radps || (joint.slopeRadps ?? 0)));
      madeAtMs = Math.min(madeAtMs, joint.madeAtMs);
    }
    return { radps, madeAtMs };
  }

  /** Where a joint is by now, if its last report is fresh. */
  now(name: string): Knot | undefined {
    const { position, radps = 0, madeAtMs = -Infinity } = this.#byName.get(name) ?? {};
    const ageMs = performance.now() - madeAtMs;
    if (position === undefined || ageMs > this.maxAgeMs) return undefined;
    return { position: position + (radps * ageMs) / 1000, velocity: radps, acceleration: 0 };
  }

  last(name: string): number | undefined {
    return this.#byName.get(name)?.position;
  }

  forget(): void {
    for (const joint of this.#byName.values()) {
      joint.clock.forget();
      [joint.slopeFrom, joint.slopeRadps] = [undefined, undefined];
    }
  }
}
