const COUNT_EVERY_MS = 1000;
const WINDOW_MS = 60_000;
const DENIALS_TO_OPEN = 10;
const HALF_OPEN_AFTER_MS = 30_000;

export type BreakerState = "closed" | "open" | "half-open";

/** One agent's breaker. Times are monotonic. */
export class CircuitBreaker {
  #countedAtMs: number[] = [];
  /** Infinite when tripped by hand, and undefined while closed. */
  #halfOpenAtMs: number | undefined;

  state(nowMs: number): BreakerState {
    if (this.#halfOpenAtMs === undefined) return "closed";
    return nowMs < this.#halfOpenAtMs ? "open" : "half-open";
  }

  get tripped(): boolean {
    return this.#halfOpenAtMs === Infinity;
  }

  /** Counts a breached limit or a forbidden sequence. True if that opened the breaker. */
  recordDenial(nowMs: number): boolean {
    const state = this.state(nowMs);
    if (state === "open") return false;
    if (state === "closed") {
      // One mistake in a stream is refused fifty times a second, and is still one mistake.
      if (nowMs - (this.#countedAtMs.at(-1) ?? -Infinity) < COUNT_EVERY_MS) return false;
      this.#countedAtMs = [...this.#countedAtMs.filter((atMs) => nowMs - atMs < WINDOW_MS), nowMs];
      if (this.#countedAtMs.length < DENIALS_TO_OPEN) return false;
    }
    this.#countedAtMs = [];
    this.#halfOpenAtMs = nowMs + HALF_OPEN_AFTER_MS;
    return true;
  }

  /** A lawful command closes a half-open breaker. True if it did. */
  recordSuccess(nowMs: number): boolean {
    if (this.state(nowMs) !== "half-open") return false;
    this.reset();
    return true;
  }

  /** Opens it until `reset`. */
  trip(): void {
    this.#halfOpenAtMs = Infinity;
  }

  reset(): void {
    this.#countedAtMs = [];
    this.#halfOpenAtMs = undefined;
  }
}
