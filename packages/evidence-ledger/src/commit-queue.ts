import { type Clock, fail, isErr, ok, type Result, type Scope } from "@sint/core";
import type { Commit, DocumentChange, Store, TreeNode } from "@sint/persistence";

export const STALL_LIMIT_MS = 2000;
const RETRY_MS = 250;
/** Small enough that answering one batch's callers holds up nothing. */
const BATCH_RECORDS = 128;
/** A slow disk gets many batches in each commit, up to about this much. */
const COMMIT_CHARS = 1 << 20;
const MAX_WRITING = 2;

/** Records and documents whose callers hear together that they are durable. */
export class Batch {
  readonly lines: string[] = [];
  readonly nodes: TreeNode[] = [];
  readonly documents = new Map<string, DocumentChange>();
  chars = 0;
  settle!: (result: Result<void>) => void;
  /** Fails as soon as the ledger does. The batch is still written later, but nothing may be released on it. */
  readonly durable = new Promise<Result<void>>((resolve) => {
    this.settle = resolve;
  });

  constructor(
    readonly firstSeq: number,
    readonly openedAtMs: number,
  ) {}

  get full(): boolean {
    return this.lines.length >= BATCH_RECORDS || this.chars >= COMMIT_CHARS;
  }
}

interface Write {
  readonly batches: readonly Batch[];
  readonly commit: Commit;
}

/** Group commit, in order. A commit that fails stays at the head and is tried again, so the chain never forks. */
export class CommitQueue {
  /** Why the ledger cannot be written at present. */
  fault: string | undefined;
  chars = 0;
  // A batch passes through these three in turn.
  readonly #gathering: Batch[] = [];
  readonly #writes: Write[] = [];
  readonly #written: Batch[] = [];
  /** How many of the writes the store has been given, since the last failure. */
  #sent = 0;
  #writing = 0;
  #scheduled = false;
  #retryAtMs: number | undefined;
  #latest: Batch["durable"] = Promise.resolve(ok(undefined));

  constructor(
    private readonly store: Store,
    private readonly scope: Scope,
    private readonly clock: Clock,
    private readonly onFault: (fault: string | undefined) => void,
  ) {}

  add(seq: number, line: string): Batch {
    let batch = this.#gathering.at(-1);
    if (!batch || batch.full) {
      batch = new Batch(seq, this.clock.monotonicMs());
      this.#gathering.push(batch);
      this.#latest = batch.durable;
      if (this.fault) batch.settle(this.#failure());
      this.#schedule();
    }
    batch.lines.push(line);
    batch.chars += line.length;
    this.chars += line.length;
    return batch;
  }

  /** Resolves once all that was added so far is durable, or cannot be made so. */
  drained(): Promise<Result<void>> {
    return this.#latest;
  }

  /** How long the oldest record that the store has been given has waited. */
  lagMs(nowMs: number): number {
    return nowMs - (this.#writes[0]?.batches[0]?.openedAtMs ?? nowMs);
  }

  /** Notices a stalled write, and retries a failed one. */
  tick(nowMs: number): void {
    if (!this.fault && this.lagMs(nowMs) >= STALL_LIMIT_MS) {
      this.#fail(`a write has waited ${STALL_LIMIT_MS} ms`);
    }
    if (this.#retryAtMs !== undefined && nowMs >= this.#retryAtMs && this.#writing === 0) {
      this.#retryAtMs = undefined;
      this.#sent = 0;
      this.#schedule();
    }
  }

  /**
   * Each turn of the event loop sends what the last turn gathered, and announces one batch. So the store writes while
   * callers are answered, and a stop that arrives on a socket waits for one batch at most.
   */
  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.#send();
      this.#written.shift()?.settle(ok(undefined));
      if (this.#written.length > 0) this.#schedule();
    });
  }

  #send(): void {
    while (this.#writing < MAX_WRITING && this.#retryAtMs === undefined) {
      // Behind a write that is under way, a small batch may as well go on growing.
      const worthIt = this.#writing === 0 ? this.#gathering.length > 0 : this.#gathering[0]?.full;
      if (this.#sent === this.#writes.length && worthIt) this.#writes.push(this.#gather());
      const write = this.#writes[this.#sent];
      if (!write) return;
      this.#sent++;
      this.#writing++;
      void this.store.commit(this.scope, write.commit).then((result) => this.#finish(write, result));
    }
  }

  #gather(): Write {
    const batches: Batch[] = [];
    for (let chars = 0; chars < COMMIT_CHARS && this.#gathering.length > 0; chars += batches.at(-1)?.chars ?? 0) {
      batches.push(this.#gathering.shift() as Batch);
    }
    const lines = ([] as string[]).concat(...batches.map((batch) => batch.lines), "");
    const commit = {
      firstSeq: (batches[0] as Batch).firstSeq,
      count: lines.length - 1,
      text: lines.join("\n"),
      nodes: batches.flatMap((batch) => batch.nodes),
      documents: batches.flatMap((batch) => [...batch.documents.values()]),
    };
    return { batches, commit };
  }

  #finish(write: Write, result: Result<void>): void {
    this.#writing--;
    if (isErr(result)) {
      this.#retryAtMs = this.clock.monotonicMs() + RETRY_MS;
      if (!this.fault) this.#fail(result.failure.message);
      return;
    }
    if (write !== this.#writes[0]) return;
    this.#writes.shift();
    this.#sent--;
    for (const batch of write.batches) this.chars -= batch.chars;
    this.#written.push(...write.batches);
    // With nothing to send or announce before it, a lone batch need not wait for the next turn.
    if (this.#written.length === 1 && this.#writes.length + this.#gathering.length === 0)
      this.#written.shift()?.settle(ok(undefined));
    else this.#schedule();
    if (this.fault && this.chars === 0) {
      this.fault = undefined;
      this.#latest = Promise.resolve(ok(undefined));
      this.onFault(undefined);
    }
  }

  #fail(fault: string): void {
    this.fault = fault;
    for (const batch of [...this.#writes.flatMap(({ batches }) => batches), ...this.#gathering])
      batch.settle(this.#failure());
    this.onFault(fault);
  }

  #failure(): Result<never> {
    return fail("UNAVAILABLE", `The ledger cannot be written: ${this.fault}`);
  }
}
