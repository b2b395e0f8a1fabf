import {
  type Clock,
  type ConsistencyProof,
  err,
  fail,
  type InclusionProof,
  isErr,
  ok,
  type Result,
  type Scope,
} from "@sint/core";
import type { SigningKey } from "@sint/gate-capability-tokens";
import type { Store } from "@sint/persistence";
import { originOf, signCheckpoint } from "./checkpoint.js";
import { type Batch, CommitQueue } from "./commit-queue.js";
import {
  consistencySpans,
  Frontier,
  type Hash,
  inclusionSpans,
  LEAF_PREFIX,
  leafHash,
  type Span,
  sha256,
} from "./merkle.js";
import {
  LEDGER_VERSION,
  linkOf,
  NO_PREVIOUS,
  recordLine,
  SEAL_LINE,
  sealMembers,
  sealStatement,
} from "./record-line.js";
import { LOWEST_STORED_LEVEL, StoredTree } from "./stored-tree.js";

export interface LedgerOptions {
  readonly store: Store;
  readonly scope: Scope;
  readonly key: SigningKey;
  readonly clock: Clock;
}

export type Durable = Promise<Result<void>>;

export interface Sealed {
  readonly size: number;
  readonly checkpoint: string;
}

/** One scope's chain of records, which is also a Merkle tree. It only ever appends. */
export class EvidenceLedger {
  readonly origin: string;
  /** Hears when writing fails or stalls, and, with undefined, when it works again. */
  onFault: (fault: string | undefined) => void = () => undefined;
  readonly #options: LedgerOptions;
  readonly #queue: CommitQueue;
  readonly #stored: StoredTree;
  #tree = new Frontier();
  #prev: Hash = NO_PREVIOUS;
  #sealedSize = 0;
  #batch: Batch | undefined;

  private constructor(options: LedgerOptions) {
    const { store, scope, key, clock } = options;
    this.#options = options;
    this.origin = originOf(key.id, scope);
    this.#queue = new CommitQueue(store, scope, clock, (fault) => this.onFault(fault));
    this.#stored = new StoredTree(store, scope);
  }

  static async open(options: LedgerOptions): Promise<Result<EvidenceLedger>> {
    const ledger = new EvidenceLedger(options);
    const size = await options.store.size(options.scope);
    if (isErr(size)) return err(size.failure);
    if (size.success === 0) {
      ledger.append(options.clock.wallMs(), { type: "genesis", version: LEDGER_VERSION, origin: ledger.origin });
      return ok(ledger);
    }
    const resumed = await ledger.#resume(size.success);
    return isErr(resumed) ? err(resumed.failure) : ok(ledger);
  }

  async #resume(size: number): Promise<Result<void>> {
    const first = await this.read([0, 1]);
    if (isErr(first)) return err(first.failure);
    if (!first.success[0]?.endsWith(`"version":${LEDGER_VERSION},"origin":"${this.origin}"}`)) {
      return fail("UNAVAILABLE", `The ledger of ${this.#options.scope} was begun with another gateway key or format`);
    }
    const start = Math.max(0, size - 2 ** LOWEST_STORED_LEVEL);
    const tail = await this.read([start, size]);
    if (isErr(tail)) return err(tail.failure);
    for (const [i, line] of tail.success.entries()) {
      if (i > 0 && !line.startsWith(linkOf(start + i, this.#prev))) {
        return fail("UNAVAILABLE", `The ledger of ${this.#options.scope} is damaged before the record ${start + i}`);
      }
      this.#prev = leafHash(line);
    }
    const peaks = await this.#stored.peaks([0, size]);
    if (isErr(peaks)) return err(peaks.failure);
    this.#tree = new Frontier(size, peaks.success);
    if (SEAL_LINE.test(tail.success.at(-1) ?? "")) this.#sealedSize = size;
    return ok(undefined);
  }

  /** The number of records, with those that are not yet durable. It is also the next sequence number. */
  get size(): number {
    return this.#tree.size;
  }

  get fault(): string | undefined {
    return this.#queue.fault;
  }

  /** The size of what waits to be written. */
  get backlogChars(): number {
    return this.#queue.chars;
  }

  lagMs(monotonicMs: number): number {
    return this.#queue.lagMs(monotonicMs);
  }

  append(atMs: number, record: { readonly type: string; readonly [field: string]: unknown }): Durable {
    return this.appendMembers(atMs, JSON.stringify(record).slice(1, -1));
  }

  /** `members` is a JSON object on one line, without its braces. Records of one commit share one promise. */
  appendMembers(atMs: number, members: string): Durable {
    const seq = this.#tree.size;
    const leaf = LEAF_PREFIX + recordLine(seq, this.#prev, atMs, members);
    this.#prev = sha256(leaf);
    // Hashing has joined the pieces of the text. A slice of it saves the commit from joining them again.
    this.#batch = this.#queue.add(seq, leaf.slice(1));
    this.#tree.push(this.#prev, this.#keepNode);
    return this.#batch.durable;
  }

  readonly #keepNode = (level: number, index: number, hash: Hash): void => {
    if (level >= LOWEST_STORED_LEVEL) this.#batch?.nodes.push([level, index, hash]);
  };

  /** Stores a document, or removes it with null, atomically with the record appended just before, in the same tick. */
  attach(kind: string, id: string, value: unknown): void {
    this.#batch?.documents.set(`${kind}/${id}`, [kind, id, value === null ? null : JSON.stringify(value)]);
  }

  drained(): Durable {
    return this.#queue.drained();
  }

  /** Call it every few milliseconds. */
  tick(monotonicMs: number): void {
    this.#queue.tick(monotonicMs);
  }

  /** How many records can be read, once all that was appended so far has been written or has failed. */
  async durableSize(): Promise<Result<number>> {
    await this.drained();
    return this.#options.store.size(this.#options.scope);
  }

  read(span: Span): Promise<Result<string[]>> {
    return this.#stored.readAll(span);
  }

  /** The first lines of a span: at least one, and about a megabyte at most. */
  readSome(span: Span): Promise<Result<string[]>> {
    return this.#stored.readSome(span);
  }

  /** Ends the chain with a seal, unless it ends with one, and signs a checkpoint of it once that is durable. */
  async seal(atMs: number): Promise<Result<Sealed>> {
    const { key } = this.#options;
    if (this.#sealedSize !== this.size) {
      this.appendMembers(atMs, sealMembers(key.sign(sealStatement(this.origin, this.size, this.#prev, atMs))));
      this.#sealedSize = this.size;
    }
    const head = { origin: this.origin, size: this.size, root: this.#tree.root() };
    const written = await this.drained();
    return isErr(written) ? err(written.failure) : ok({ size: head.size, checkpoint: signCheckpoint(head, key) });
  }

  async proveInclusion(seq: number, { size, checkpoint }: Sealed): Promise<Result<InclusionProof>> {
    if (seq >= size) return fail("NOT_FOUND", "There is no such record");
    const lines = await this.read([seq, seq + 1]);
    if (isErr(lines)) return err(lines.failure);
    const proof = await this.#stored.hashes(inclusionSpans(seq, [0, size]));
    if (isErr(proof)) return err(proof.failure);
    return ok({ version: 1, seq, record: lines.success[0] as string, proof: proof.success, checkpoint });
  }

  async proveConsistency(from: number, { size, checkpoint }: Sealed): Promise<Result<ConsistencyProof>> {
    if (from < 1 || from > size) return fail("REFUSED", `The ledger has ${size} records, and never had ${from}`);
    const proof = await this.#stored.hashes(consistencySpans(from, [0, size]));
    return isErr(proof) ? err(proof.failure) : ok({ version: 1, from, proof: proof.success, checkpoint });
  }
}
