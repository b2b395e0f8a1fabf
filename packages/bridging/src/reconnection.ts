const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 1000;

/** Dials a link again after it has dropped, a little later each time. */
export class Redial {
  #waitMs = FIRST_RETRY_MS;
  #timer: NodeJS.Timeout | undefined;
  #ended = false;

  constructor(private readonly dial: () => void) {}

  get ended(): boolean {
    return this.#ended;
  }

  connected(): void {
    this.#waitMs = FIRST_RETRY_MS;
  }

  dropped(): void {
    if (this.#ended) return;
    this.#timer = setTimeout(this.dial, this.#waitMs);
    this.#waitMs = Math.min(LAST_RETRY_MS, this.#waitMs * 2);
  }

  end(): void {
    this.#ended = true;
    clearTimeout(this.#timer);
  }
}

/** Notices a link that has died without closing. */
export class Pulse {
  static readonly PERIOD_MS = 500;
  static readonly SILENCE_MS = 2000;
  #heardAtMs = performance.now();
  readonly #timer: NodeJS.Timeout;

  constructor(ping: () => void, died: () => void) {
    this.#timer = setInterval(
      () => (performance.now() - this.#heardAtMs < Pulse.SILENCE_MS ? ping() : died()),
      Pulse.PERIOD_MS,
    );
  }

  hear(): void {
    this.#heardAtMs = performance.now();
  }

  end(): void {
    clearInterval(this.#timer);
  }
}
