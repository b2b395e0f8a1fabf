import { hash } from "node:crypto";

/** Every choice of one run. The same seed makes the same ones. */
export class Chance {
  #pool = Buffer.alloc(0);
  #draws = 0;

  constructor(seed) {
    this.seed = seed;
  }

  /** From 0 up to 1. */
  next() {
    const at = 4 * (this.#draws++ % 16);
    if (at === 0) this.#pool = hash("sha512", `${this.seed} ${this.#draws}`, "buffer");
    return this.#pool.readUInt32LE(at) / 2 ** 32;
  }

  is = (probability) => this.next() < probability;
  between = (least, most) => least + this.next() * (most - least);
  pick = (items) => items[Math.floor(this.next() * items.length)];
}

/** What is on its way, on a simulated clock. */
export class Transit {
  #items = [];

  constructor(clock) {
    this.clock = clock;
  }

  get isEmpty() {
    return this.#items.length === 0;
  }

  /** With `inOrder`, it overtakes nothing. */
  send(delayMs, arrive, inOrder = true) {
    const dueMs = Math.max(this.clock.mono + delayMs, inOrder ? (this.#items.at(-1)?.dueMs ?? 0) : 0);
    this.#items.splice(this.#items.findLastIndex((item) => item.dueMs <= dueMs) + 1, 0, { dueMs, arrive });
  }

  step() {
    while (this.#items[0]?.dueMs <= this.clock.mono) this.#items.shift().arrive();
  }

  /** Takes away what has yet to arrive, in order. */
  cut() {
    return this.#items.splice(0).map(({ arrive }) => arrive);
  }
}
