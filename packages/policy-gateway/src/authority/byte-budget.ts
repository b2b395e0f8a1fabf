/** How much ledger space may go to what achieves nothing: a burst, and then a steady rate. */
export class ByteBudget {
  /** When all that was spent will have been earned back. */
  #clearAtMs = -Infinity;

  constructor(
    private readonly burstBytes: number,
    private readonly bytesPerMs: number,
  ) {}

  spend(bytes: number, nowMs: number): void {
    this.#clearAtMs = Math.max(this.#clearAtMs, nowMs) + bytes / this.bytesPerMs;
  }

  isSpent(nowMs: number): boolean {
    return (this.#clearAtMs - nowMs) * this.bytesPerMs > this.burstBytes;
  }
}
