export interface Clock {
  /** Never steps. Leases, permits and watchdogs run on it. */
  monotonicMs(): number;
  /** Unix time, as the system has it. */
  wallMs(): number;
  /** Calls `tick` once a period until the returned function is called. */
  every(periodMs: number, tick: () => void): () => void;
}

export const systemClock: Clock = {
  monotonicMs: () => performance.now(),
  wallMs: () => Date.now(),
  every(periodMs, tick) {
    const timer = setInterval(tick, periodMs);
    return () => clearInterval(timer);
  },
};

/** Unix time that follows the wall clock forward, and keeps counting by itself when the wall clock steps back. */
export class SteadyTime {
  /** The monotonic time of the latest `nowMs`. */
  readAtMs = 0;
  readonly #clock: Clock;
  #offsetMs = Number.NEGATIVE_INFINITY;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  nowMs(): number {
    // The wall clock is read first, so a pause between the two readings cannot push the offset forward.
    const wallMs = this.#clock.wallMs();
    const monotonicMs = this.#clock.monotonicMs();
    this.readAtMs = monotonicMs;
    if (wallMs - monotonicMs > this.#offsetMs) this.#offsetMs = wallMs - monotonicMs;
    return Math.max(wallMs, this.at(monotonicMs));
  }

  /** The Unix time of a monotonic reading. */
  at(monotonicMs: number): number {
    return Math.floor(monotonicMs + this.#offsetMs);
  }
}

/** Resolves to undefined after a time, or to the value of `sooner` if that comes first. */
export function pause<T>(clock: Clock, durationMs: number, sooner?: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const settle = (value?: T) => {
      cancel();
      resolve(value);
    };
    const cancel = clock.every(durationMs, settle);
    void sooner?.then(settle);
  });
}
