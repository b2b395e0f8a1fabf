import { setImmediate as nextTurn } from "node:timers/promises";

/** A clock that moves only when a test moves it. */
export class ManualClock {
  mono = 1000;
  wallOffsetMs = Date.UTC(2030, 0, 7, 12) - 1000;
  timers = new Set();

  monotonicMs = () => this.mono;
  wallMs = () => this.mono + this.wallOffsetMs;

  every(periodMs, tick) {
    const timer = { periodMs, tick, dueMs: this.mono + periodMs };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  async pass(durationMs) {
    for (let left = durationMs; left > 0; left -= 10) {
      this.mono += Math.min(10, left);
      for (const timer of [...this.timers]) {
        if (this.mono < timer.dueMs) continue;
        timer.dueMs = this.mono + timer.periodMs;
        timer.tick();
      }
      await settle();
    }
  }
}

/** Enough turns of the event loop for a commit to a store in memory to be sent and announced. */
export async function settle() {
  for (let turn = 0; turn < 3; turn++) await nextTurn();
}
