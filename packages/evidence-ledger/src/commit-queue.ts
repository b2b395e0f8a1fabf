import { type Clock, fail, isErr, ok, type Result, type Scope } from "@sint/core";
import type { Commit, DocumentChange, Store, TreeNode } from "@sint/persistence";

export const STALL_LIMIT_MS = 2000;
const RETRY_MS = 250;
/** Small enough that the store writes one batch while the event loop decides the next. */
const BATCH_RECORDS = 128;
const BATCH_CHARS = 1 << 18;
const MAX_WRITING = 2;

/** Records and documents that become durable together. */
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

  toCommit(): Commit {
    const { firstSeq, lines, nodes } = this;
    return {
      firstSeq,
      count: lines.length,
      text: `${lines.join("\n")}\n`,
      nodes,
      documents: [...this.documents.values()],
    };
  }
}

/** Group commit, in order. A batch that fails stays at the head and is tried again, so the chain never forks. */
export class CommitQueue {
  /** Why the ledger cannot be written at present. */
  fault: string | undefined;
  chars = 0;
  /** Not yet durable, oldest first. */
  readonly #batches: Batch[] = [];
  #open: Batch | undefined;
  #sent = 0;
  #writing = 0;
  #scheduled = false;
  #retryAtMs: number | undefined;

  constructor(
    private readonly store: Store,
    private readonly scope: Scope,
    private readonly clock: Clock,
    private readonly onFault: (fault: string | undefined) => void,
  ) {}

  add(seq: number, line: string): Batch {
    let batch = this.#open;
    if (!batch || batch.lines.length >= BATCH_RECORDS || batch.chars >= BATCH_CHARS) {
      batch = new Batch(seq, this.clock.monotonicMs());
      this.#open = batch;
      this.#batches.push(batch);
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
    return this.#batches.at(-1)?.durable ?? Promise.resolve(ok(undefined));
  }

  /** Notices a stalled write, and retries a failed one. */
  tick(nowMs: number): void {
    const oldest = this.#batches[0];
    if (oldest && !this.fault && nowMs - oldest.openedAtMs >= STALL_LIMIT_MS) {
      this.#fail(`a write has waited ${STALL_LIMIT_MS} ms`);
    }
    if (this.#retryAtMs !== undefined && nowMs >= this.#retryAtMs && this.#writing === 0) {
      this.#retryAtMs = undefined;
      this.#sent = 0;
      this.#schedule();
    }
  }

  /** Sending from `setImmediate` gathers a whole turn's records, and lets sockets be read between commits. */
  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.#send();
    });
  }

  #send(): void {
    while (this.#writing < MAX_WRITING && this.#retryAtMs === undefined) {
      const batch = this.#batches[this.#sent];
      if (!batch) return;
      if (batch === this.#open) {
        if (this.#writing > 0 && batch.lines.length < BATCH_RECORDS) return;
        this.#open = undefined;
      }
      this.#sent++;
      this.#writing++;
      void this.store.commit(this.scope, batch.toCommit()).then((result) => this.#finish(batch, result));
    }
  }

  #finish(batch: Batch, result: Result<void>): void {
    this.#writing--;
    if (isErr(result)) {
      this.#retryAtMs = this.clock.monotonicMs() + RETRY_MS;
      if (!this.fault) this.#fail(result.failure.message);
      return;
    }
    if (batch !== this.#batches[0]) return;
    this.#batches.shift();
    this.#sent--;
    this.chars -= batch.chars;
    batch.settle(result);
    if (this.#batches.length > this.#sent) this.#schedule();
    if (this.fault && this.#batches.length === 0) {
      this.fault = undefined;
      this.onFault(undefined);
    }
  }

  #fail(fault: string): void {
    this.fault = fault;
    for (const batch of this.#batches) batch.settle(this.#failure());
    this.onFault(fault);
  }

  #failure(): Result<never> {
    return fail("UNAVAILABLE", `The ledger cannot be written: ${this.fault}`);
  }
}
