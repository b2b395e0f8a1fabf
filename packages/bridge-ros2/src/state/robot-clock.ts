import type { Timing } from "@sint/gate-policy-gateway";

/** How fast two clocks may drift apart without that counting as delay. */
const DRIFT_MS_PER_MS = 0.001;

/**
 * The robot's clock, as its stamps show it. The two clocks need not agree: the report that came soonest after its stamp
 * sets the offset, and by how much a later one falls behind that is how long it was held up on the way.
 */
export class RobotClock {
  #stampMs: number | undefined;
  #offsetMs = 0;
  #atMs = 0;

  /** Simulated time runs at any pace, so no delay can be read from it. */
  constructor(private readonly simulated: boolean) {}

  /** Undefined for a stamp that repeats the last: a stuck driver or a paused simulation says nothing new. A stamp of 0 tells no time. */
  observe(stampMs: number, nowMs: number): Timing | undefined {
    if (!stampMs) return { ageMs: 0 };
    if (stampMs === this.#stampMs) return undefined;
    const continues = !this.simulated && this.#stampMs !== undefined && stampMs > this.#stampMs;
    const expectedMs = continues ? this.#offsetMs - (nowMs - this.#atMs) * DRIFT_MS_PER_MS : -Infinity;
    this.#offsetMs = Math.max(expectedMs, stampMs - nowMs);
    this.#stampMs = stampMs;
    this.#atMs = nowMs;
    return { deviceTimeMs: stampMs, ageMs: nowMs + this.#offsetMs - stampMs };
  }

  /** Undefined until the robot has told its time. */
  timeAt(nowMs: number): number | undefined {
    return this.#stampMs === undefined ? undefined : nowMs + this.#offsetMs;
  }

  /** The robot may have restarted, with another time. */
  forget(): void {
    this.#stampMs = undefined;
  }
}
