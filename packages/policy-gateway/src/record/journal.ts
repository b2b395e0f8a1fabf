import { err, fail, isErr, ok, type RecordType, type Result } from "@sint/core";
import type { Durable } from "@sint/gate-evidence-ledger";
import type { Kernel } from "../kernel.js";

/** Past this much unwritten text, commands are turned away. Past twice as much, even other records are only counted. */
export const MAX_BACKLOG_CHARS = 32 << 20;
const COUNT_PERIOD_MS = 1000;
const MAX_COUNTED_AGENTS = 16;

export type DocumentKind =
  "token" | "revocation" | "usage" | "credential" | "key" | "sequence" | "owed" | "gateway" | "device" | "operator";

export interface Entry {
  readonly type: RecordType;
  readonly asset?: string | null;
  /** The agent that may read it. Without one, only issuers, operators and verifiers may. */
  readonly agentId?: string | undefined;
  readonly [field: string]: unknown;
}

/** Writes what happens to the ledger, and tells the event stream. */
export class Journal {
  readonly #turnedAway = new Map<string, number>();
  #unrecorded = 0;
  #countedAtMs = -Infinity;

  constructor(private readonly kernel: Kernel) {}

  /** The event goes out first: a caller that must stop its machine cannot wait for the disk. */
  note(entry: Entry): Durable {
    this.kernel.events.emit(entry);
    return this.record(entry);
  }

  record(entry: Entry): Durable {
    const { ledger, time } = this.kernel;
    if (ledger.backlogChars < 2 * MAX_BACKLOG_CHARS) return ledger.append(time.nowMs(), entry);
    this.#unrecorded++;
    return Promise.resolve(fail("UNAVAILABLE", "The ledger cannot be written, and its queue is full"));
  }

  /** Stores a document with the record written just before, or removes it with null. */
  keep(kind: DocumentKind, id: string, value: unknown): void {
    this.kernel.ledger.attach(kind, id, value);
  }

  async load<T>(kind: DocumentKind): Promise<Result<Map<string, T>>> {
    const documents = await this.kernel.store.readDocuments(this.kernel.policy.spec.scope, kind);
    if (isErr(documents)) return err(documents.failure);
    return ok(new Map(documents.success.map(([id, json]) => [id, JSON.parse(json)])));
  }

  /** For whatever widens authority, and so may not happen unrecorded. */
  writable(): Result<void> {
    const { fault } = this.kernel.ledger;
    if (fault) return fail("UNAVAILABLE", `The ledger cannot be written: ${fault}`);
    return this.kernel.closing ? fail("UNAVAILABLE", "The gateway is shutting down") : ok(undefined);
  }

  countTurnedAway(agentId: string): void {
    const key = this.#turnedAway.has(agentId) || this.#turnedAway.size < MAX_COUNTED_AGENTS ? agentId : "others";
    this.#turnedAway.set(key, (this.#turnedAway.get(key) ?? 0) + 1);
  }

  tick(nowMs: number): void {
    if (nowMs - this.#countedAtMs < COUNT_PERIOD_MS || this.kernel.ledger.fault) return;
    if (this.#turnedAway.size === 0 && this.#unrecorded === 0) return;
    this.#countedAtMs = nowMs;
    const [requests, unrecorded] = [Object.fromEntries(this.#turnedAway), this.#unrecorded];
    this.#turnedAway.clear();
    this.#unrecorded = 0;
    void this.record({ type: "turned-away", requests, unrecorded });
  }
}

/** A result that counts only once its record is durable. */
export async function once<T>(durable: Durable, value: T): Promise<Result<T>> {
  const written = await durable;
  return isErr(written) ? err(written.failure) : ok(value);
}
