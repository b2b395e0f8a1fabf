import { fail } from "@sint/core";
import { MemoryStore } from "./memory-store.js";

/** A store whose disk can stall, fill, or fail after the write has landed. */
export class FaultyStore extends MemoryStore {
  full = false;
  failsAfterWriting = false;
  commits = 0;
  #stall = Promise.resolve();

  /** Returns the function that ends the stall. */
  stall() {
    let resume = () => {};
    this.#stall = new Promise((resolve) => {
      resume = resolve;
    });
    return resume;
  }

  async commit(scope, commit) {
    await this.#stall;
    this.commits++;
    if (this.full) return fail("UNAVAILABLE", "database or disk is full");
    const written = await super.commit(scope, commit);
    return this.failsAfterWriting ? fail("UNAVAILABLE", "disk I/O error") : written;
  }
}
