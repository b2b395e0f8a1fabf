import { Signal } from "./signal.js";

/** An answer counts as live for its feed's period and this much more. */
const GRACE_MS = 2000;
/** A slow answer is asked for less often: a fifth of the time, or half of it while events keep coming. */
const REST_FACTOR = 4;
const MAX_REST_MS = 1000;

export interface Answer<T> {
  /** The last that came. Undefined before the first. */
  readonly data: T | undefined;
  /** When that was asked for, by this machine's wall clock, which goes on while it sleeps. */
  readonly askedAtMs: number;
  readonly isLive: boolean;
  /** Why the last attempt failed. */
  readonly failure: string | undefined;
}

/**
 * Asks the gateway one question again and again, while anything follows it. All that the page shows comes from a feed, so
 * all of it has an age. Events only make a feed ask sooner.
 */
export class Feed<T> extends Signal<Answer<T>> {
  #isRunning = false;
  #isWanted = false;
  #wake: () => void = () => undefined;
  #expiry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly ask: () => Promise<T>,
    private readonly periodMs: number,
  ) {
    super({ data: undefined, askedAtMs: 0, isLive: false, failure: undefined });
  }

  /** What is on its way may be from before the change, so it is asked for again after that. */
  refresh(): void {
    this.#expire();
    this.#isWanted = true;
    this.#wake();
  }

  protected override followed(): void {
    this.#expire();
    if (!this.#isRunning) void this.#run();
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.hasFollowers) {
      this.#isWanted = false;
      const tookMs = await this.#askOnce();
      const restMs = Math.min(MAX_REST_MS, REST_FACTOR * tookMs);
      const periodMs = this.get().failure ? Math.min(this.periodMs, MAX_REST_MS) : this.periodMs;
      await this.#rest(Math.max(periodMs, restMs), Math.min(periodMs, tookMs));
    }
    this.#isRunning = false;
  }

  async #askOnce(): Promise<number> {
    const [askedAtMs, startMs] = [Date.now(), performance.now()];
    const answer = await this.ask().then(
      (data): Answer<T> => ({ data, askedAtMs, isLive: this.#leftMs(askedAtMs) > 0, failure: undefined }),
      (thrown: Error): Answer<T> => ({ ...this.get(), isLive: false, failure: thrown.message }),
    );
    const tookMs = performance.now() - startMs;
    this.set(answer);
    this.#expire();
    return tookMs;
  }

  /** A hidden tab's timers are slow, so a refresh after the shortest rest waits for none. */
  #rest(longestMs: number, shortestMs: number): Promise<void> {
    const startMs = performance.now();
    return new Promise((resolve) => {
      let timer = setTimeout(resolve, longestMs);
      this.#wake = () => {
        const leftMs = startMs + shortestMs - performance.now();
        clearTimeout(timer);
        if (leftMs > 0) timer = setTimeout(resolve, leftMs);
        else resolve();
      };
      if (this.#isWanted) this.#wake();
    });
  }

  #leftMs(askedAtMs: number): number {
    // A clock that was set back makes it old too.
    return this.periodMs + GRACE_MS - Math.abs(Date.now() - askedAtMs);
  }

  readonly #expire = (): void => {
    clearTimeout(this.#expiry);
    const answer = this.get();
    if (!answer.isLive) return;
    const leftMs = this.#leftMs(answer.askedAtMs);
    if (leftMs > 0) this.#expiry = setTimeout(this.#expire, leftMs);
    else this.set({ ...answer, isLive: false });
  };
}
