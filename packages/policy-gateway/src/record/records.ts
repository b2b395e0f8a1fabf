import {
  BoundedMap,
  type ConsistencyProof,
  err,
  fail,
  type InclusionProof,
  isErr,
  type LedgerPage,
  type LedgerQuery,
  type LedgerRecord,
  ok,
  type Result,
} from "@sint/core";
import type { Sealed } from "@sint/gate-evidence-ledger";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import { countBefore, lineFilter, linesFrom, timeOf } from "./line-search.js";

const MAX_SCANNED = 50_000;
const MAX_PAGE_CHARS = 4 << 20;
const INHERITED = ["agentId", "tokenId", "asset", "resource", "action", "policy", "frame", "tier", "leaseId"];

/** Reads the ledger on a caller's behalf. An agent sees only its own records. */
export class Records {
  readonly #streams = new BoundedMap<number, object>(4096);

  constructor(private readonly kernel: Kernel) {}

  /** A page may be short, or even empty, while `more` is true. */
  async query(caller: Caller, query: LedgerQuery): Promise<Result<LedgerPage>> {
    // Times would tell an agent when others were at work, and words of its choice could keep the gateway busy.
    const isStaff = this.kernel.keys.isStaff(caller);
    if ((query.at ?? query.text) !== undefined && !isStaff)
      return fail("FORBIDDEN", "Only an issuer, operator or verifier may seek a time or words");
    const size = await this.kernel.ledger.durableSize();
    if (isErr(size)) return err(size.failure);
    const step = query.order === "newest" ? -1 : 1;
    const from = await this.#startOf(query, size.success);
    if (isErr(from)) return err(from.failure);
    const to = step > 0 ? Math.min(query.to ?? Infinity, size.success - 1) : (query.to ?? 0);
    const available = step * (to - from.success) + 1;
    const filters = (["agentId", "asset", "decision"] as const).filter((key) => query[key] !== undefined);
    const [mayMatch, visible] = [lineFilter(query), this.#visibleTo(caller)];
    const records: LedgerRecord[] = [];
    let [scanned, chars, reached] = [0, 0, ""];
    const full = () => records.length >= (query.limit ?? 100) || chars >= MAX_PAGE_CHARS;
    for (const most = Math.min(available, MAX_SCANNED); scanned < most && !full(); ) {
      const lines = await linesFrom(this.kernel.ledger, from.success + step * scanned, step, most - scanned);
      if (isErr(lines)) return err(lines.failure);
      for (const line of lines.success) {
        [scanned, reached] = [scanned + 1, line];
        if (!mayMatch(line)) continue;
        const record = await this.parse(line);
        if (isErr(record)) return err(record.failure);
        if (!visible(record.success) || filters.some((key) => record.success[key] !== query[key])) continue;
        records.push(record.success);
        chars += line.length;
        if (full()) break;
      }
    }
    const reachedAt = reached && isStaff ? timeOf(reached) : undefined;
    return ok({ records, next: from.success + step * scanned, more: scanned < available, reachedAt });
  }

  async #startOf({ from, last, at, order }: LedgerQuery, size: number): Promise<Result<number>> {
    const back = order === "newest" ? 1 : 0;
    if (from !== undefined) return ok(back ? Math.min(from, size - 1) : from);
    if (at === undefined) return ok(Math.max(0, size - (last ?? (back ? 0 : size))) - back);
    const before = await countBefore(this.kernel.ledger, size, at + back);
    return isErr(before) ? before : ok(before.success - back);
  }

  /** A stored line as a record. A streamed command gets the fields that it shares with the first of its stream. */
  async parse(line: string): Promise<Result<LedgerRecord>> {
    const record: LedgerRecord = JSON.parse(line);
    if (record.type !== "command") return ok(record);
    const of = record.of as number;
    if (!this.#streams.has(of)) {
      const lines = await this.kernel.ledger.read([of, of + 1]);
      if (isErr(lines)) return err(lines.failure);
      const first = JSON.parse(lines.success[0] as string);
      this.#streams.set(of, Object.fromEntries(INHERITED.map((key) => [key, first[key]])));
    }
    return ok(Object.assign(record, this.#streams.get(of)));
  }

  checkpoint(): Promise<Result<Sealed>> {
    const writable = this.kernel.journal.writable();
    return isErr(writable) ? Promise.resolve(err(writable.failure)) : this.kernel.ledger.seal(this.kernel.time.nowMs());
  }

  /** The stored lines, ending with a seal. While the ledger cannot be written, they end where it does. */
  async export(caller: Caller): Promise<Result<AsyncIterable<Result<string>>>> {
    if (!this.kernel.keys.isStaff(caller)) return fail("FORBIDDEN", "Only an issuer, operator or verifier may export");
    const { ledger } = this.kernel;
    const sealed = await this.checkpoint();
    const size = isErr(sealed) ? await ledger.durableSize() : ok(sealed.success.size);
    if (isErr(size)) return err(size.failure);
    async function* text(end: number): AsyncGenerator<Result<string>> {
      for (let next = 0; next < end; ) {
        const lines = await ledger.readSome([next, end]);
        if (isErr(lines)) return yield err(lines.failure);
        next += lines.success.length;
        yield ok(`${lines.success.join("\n")}\n`);
      }
    }
    return ok(text(size.success));
  }

  async proveInclusion(caller: Caller, seq: number): Promise<Result<InclusionProof>> {
    const sealed = await this.checkpoint();
    if (isErr(sealed)) return err(sealed.failure);
    const proof = await this.kernel.ledger.proveInclusion(seq, sealed.success);
    if (isErr(proof)) return proof;
    const record = await this.parse(proof.success.record);
    if (isErr(record)) return err(record.failure);
    return this.#visibleTo(caller)(record.success) ? proof : fail("NOT_FOUND", "There is no such record");
  }

  async proveConsistency(from: number): Promise<Result<ConsistencyProof>> {
    const sealed = await this.checkpoint();
    return isErr(sealed) ? err(sealed.failure) : this.kernel.ledger.proveConsistency(from, sealed.success);
  }

  #visibleTo(caller: Caller): (record: LedgerRecord) => boolean {
    const staff = this.kernel.keys.isStaff(caller);
    return (record) => staff || this.kernel.keys.owns(caller, record);
  }
}
