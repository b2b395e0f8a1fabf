import { fail } from "@sint/core";
import { MemoryStore } from "@sint/persistence";
import { Transit } from "./chance.fixture.js";

const FULL = fail("UNAVAILABLE", "database or disk is full");

/** A store that is slow, stalls, fills, and fails after a write has landed. A crash cuts what it has not finished. */
export class Disk extends MemoryStore {
  /** `sound`, `slow`, `stalled`, `full` or `lying`. */
  mode = "sound";
  /** Those of the requests that are durable as allowed. */
  allowed = new Set();
  #run = 0;

  constructor(clock, chance) {
    super();
    this.chance = chance;
    this.writes = { ledger: new Transit(clock), latches: new Transit(clock) };
  }

  /** The store as one run of the gateway has it. After a crash, that run's calls never return. */
  open() {
    const run = this.#run;
    const call =
      (name) =>
      (...args) =>
        run === this.#run ? this[name](...args) : new Promise(() => undefined);
    return Object.fromEntries(
      ["commit", "size", "readBlocks", "readNode", "readDocuments", "readLatches", "writeLatches"].map((name) => [
        name,
        call(name),
      ]),
    );
  }

  #later(queue, write) {
    const [run, delayMs] = [this.#run, this.mode === "slow" ? this.chance.between(0, 160) : 0];
    return new Promise((resolve) =>
      queue.send(delayMs, () => write().then((result) => run === this.#run && resolve(result))),
    );
  }

  commit(scope, commit) {
    return this.#later(this.writes.ledger, async () => {
      const { mode } = this;
      if (mode === "full") return FULL;
      const result = await super.commit(scope, commit);
      if (result._tag === "Success")
        for (const [, id] of commit.text.matchAll(/"requestId":"([^"]+)"[^\n{]*"decision":"(?:allow|transform)"/g))
          this.allowed.add(id);
      return mode === "lying" ? fail("UNAVAILABLE", "disk I/O error") : result;
    });
  }

  /** Their space is set aside, so a full disk takes them. */
  writeLatches(scope, text) {
    return this.#later(this.writes.latches, () => super.writeLatches(scope, text));
  }

  step() {
    if (this.mode !== "stalled") for (const queue of Object.values(this.writes)) queue.step();
  }

  crash() {
    this.#run++;
    for (const queue of Object.values(this.writes)) {
      const unfinished = queue.cut();
      for (const land of unfinished.slice(0, this.chance.between(0, unfinished.length + 1))) land();
    }
  }
}
