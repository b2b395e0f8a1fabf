const STEPS_PER_SLICE = 10_000;
const MAX_STEPS = 200_000_000;

/** Counts the steps of a long computation, so that it lets stops and watchdogs run in between, and ends. */
export class Pace {
  steps = 0;
  #restedAt = 0;

  get due(): boolean {
    return this.steps - this.#restedAt > STEPS_PER_SLICE;
  }

  /** Resolves to false once the work is past its limit. */
  rest(): Promise<boolean> {
    this.#restedAt = this.steps;
    return new Promise((resolve) => setImmediate(resolve, this.steps <= MAX_STEPS));
  }
}
