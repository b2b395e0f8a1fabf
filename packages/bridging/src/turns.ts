/** While others wait, one job gets this many before it goes to the back. */
const SLICE = 8;
/** Work that is far dearer than usual ends its turn early. */
const MAX_TURN_MS = 5;

/**
 * Lets only so much work into each turn of the event loop, and shares that out among those who have more. Stops, device
 * links and watchdogs then wait for that little, however many connections are busy.
 */
export class Turns {
  readonly #queue = new Set<() => void>();
  #taken = 0;
  /** What is left to the job that is being served. */
  #slice = 0;
  #scheduled = false;
  #endsAtMs = 0;

  constructor(private readonly perTurn: number) {}

  get waiting(): number {
    return this.#queue.size;
  }

  /** Whether one more piece of work may be done now. If not, `wait`. */
  take(): boolean {
    if (this.#taken >= this.perTurn || (this.#queue.size > 0 && this.#slice-- <= 0)) return false;
    const nowMs = performance.now();
    if (this.#taken++ === 0) this.#endsAtMs = nowMs + MAX_TURN_MS;
    else if (nowMs > this.#endsAtMs) this.#taken = this.perTurn;
    this.#schedule();
    return true;
  }

  /** Resolves once one piece of work may be done. */
  async next(): Promise<void> {
    while (!this.take()) await new Promise<void>((resolve) => this.wait(resolve));
  }

  /** The job is called once, when `take` will succeed. */
  wait(job: () => void): void {
    this.#queue.add(job);
    this.#schedule();
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.#taken = 0;
      for (const job of this.#queue) {
        if (this.#taken >= this.perTurn) break;
        this.#queue.delete(job);
        this.#slice = SLICE;
        job();
      }
      this.#slice = 0;
    });
  }
}
