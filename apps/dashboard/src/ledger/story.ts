import type { LedgerRecord, SintClient } from "@sint/client";
import type { LedgerQuery } from "@sint/core";

/** An approval waits this long, and so does the use that it grants. */
const WAIT_MS = 120_000;
/** For a stop to be settled, or an outcome to come. */
const AFTERMATH_MS = 65_000;
/** A goal that its caller works stays open as long as its lease is renewed. */
const MAX_OUTCOME_MS = 86_400_000;
/** Of each search. Beyond 100 million records, or a story of 20,000, it says that it is cut short. */
const MAX_PAGES = 2000;
const MAX_RECORDS = 20_000;
const OF_THE_MACHINE = ["stop", "stop.settled", "estop", "link", "notice", "takeover", "slow"];

/** All that belongs to one action, from its request to its outcome. Records refer to each other by their ids. */
export class Story {
  readonly #found = new Map<number, LedgerRecord>();
  isCutShort = false;

  constructor(
    private readonly ledger: SintClient["ledger"],
    private readonly signal: AbortSignal,
    private readonly grew: () => void = () => undefined,
  ) {}

  get records(): LedgerRecord[] {
    return [...this.#found.values()].sort((a, b) => a.seq - b.seq);
  }

  /** Starts from any of its records. */
  async gather(seq: number): Promise<void> {
    const [seed] = (await this.ledger.query({ from: seq, limit: 1 })).records;
    if (seed?.seq !== seq) throw new Error(`There is no record ${seq}`);
    this.#add(seed);
    const concluded = seed.type === "outcome" || seed.type === "withheld";
    const request = concluded
      ? await this.#last(seed, {}, "requestId", seed.requestId, MAX_OUTCOME_MS, "decision")
      : seed;
    if (request?.requestId) await this.#request(request);
    const known = request ?? seed;
    let lease = await this.#leaseOf(known);
    const approvalId = known.approvalId ?? lease?.approvalId;
    if (approvalId) {
      const granted = await this.#approval(lease ?? known, String(approvalId));
      lease ??= granted;
    }
    if (lease) await this.#lease(lease);
    else if (known.type === "stop" || known.type === "estop") await this.#settling(known);
  }

  #add(record: LedgerRecord): void {
    this.#found.set(record.seq, record);
  }

  /** Until the ledger ends, or is this far in time from where it began. */
  async *#scan(start: LedgerRecord, query: LedgerQuery, withinMs = Infinity): AsyncGenerator<LedgerRecord> {
    const isBeyond = (atMs = start.at) => Math.abs(atMs - start.at) > withinMs;
    for (let [from, pages] = [start.seq, 0]; !this.signal.aborted; pages++) {
      this.isCutShort ||= pages >= MAX_PAGES || this.#found.size >= MAX_RECORDS;
      if (this.isCutShort) return;
      const page = await this.ledger.query({ ...query, from, limit: 1000 });
      for (const record of page.records) if (!isBeyond(record.at)) yield record;
      this.grew();
      if (!page.more || isBeyond(page.reachedAt)) return;
      from = page.next;
    }
  }

  /** The text only narrows the search. An agent can write any id into its params, so the field decides. */
  async #last(
    before: LedgerRecord,
    query: LedgerQuery,
    field: string,
    value: unknown,
    withinMs?: number,
    alsoField = field,
  ): Promise<LedgerRecord | undefined> {
    for await (const record of this.#scan(before, { ...query, text: String(value), order: "newest" }, withinMs))
      if (record[field] === value && record[alsoField] && !record.replayed) return record;
    return undefined;
  }

  async #request(request: LedgerRecord): Promise<void> {
    this.#add(request);
    if (request.decision !== "allow" && request.decision !== "transform") return;
    const { requestId, seq, discrete, tokenId } = request;
    const text = String(request.type === "command" && discrete ? tokenId : requestId);
    // What is not discrete has no outcome, and can only be withheld, which happens at once.
    for await (const record of this.#scan(request, { text }, discrete ? AFTERMATH_MS : 3000)) {
      const isDone = record.type === "done" && (record.commands as number[]).includes(seq);
      if (isDone || (record.requestId === requestId && record.agentId === request.agentId)) this.#add(record);
      if (isDone || (record.type === "outcome" && record.requestId === requestId)) return;
    }
  }

  /** The lease that a record names, or that a stop's token held at the time. */
  async #leaseOf(record: LedgerRecord): Promise<LedgerRecord | undefined> {
    const { type, leaseId, tokenId, asset } = record;
    if (leaseId) return this.#last(record, { type: "lease" }, "leaseId", leaseId);
    const stop = type === "stop.settled" ? await this.#last(record, { type: "stop" }, "asset", asset) : record;
    if (stop?.type !== "stop") return undefined;
    this.#add(stop);
    const holder = stop.tokenId ?? tokenId;
    return holder ? this.#last(stop, { type: "lease", asset: String(asset) }, "tokenId", holder) : undefined;
  }

  /** Returns the lease that it granted, if it is for one asset. */
  async #approval(near: LedgerRecord, text: string): Promise<LedgerRecord | undefined> {
    const opened = await this.#last(near, { type: "approval" }, "approvalId", text, 2 * WAIT_MS + AFTERMATH_MS);
    let lease: LedgerRecord | undefined;
    let isUse = Object(opened?.terms).kind === "use";
    for await (const record of this.#scan(opened ?? near, { text }, 2 * WAIT_MS)) {
      if (record.approvalId !== text) continue;
      if (record.type === "lease" && near.type === "lease" && record.seq !== near.seq) continue;
      this.#add(record);
      if (record.type === "approval.terms") isUse = Object(record.terms).kind === "use";
      if (record.type === "lease" && opened?.asset) lease = record;
      if (record.type === "decision" && record.decision !== "escalate") {
        await this.#request(record);
        break;
      }
      if (
        (record.type === "approval.end" && record.status !== "approved") ||
        (!isUse && (lease || record.seq === near.seq) && record.type === "lease")
      )
        break;
    }
    return lease;
  }

  async #lease(lease: LedgerRecord): Promise<void> {
    const { leaseId, tokenId, asset, terms } = lease;
    let [stop, end] = [undefined, undefined] as (LedgerRecord | undefined)[];
    this.#add(lease);
    const lastsMs = Object(terms).durationMs + 1000;
    for await (const record of this.#scan(lease, { asset: String(asset), streams: "omit" }, lastsMs)) {
      const isOwn =
        record.tokenId === tokenId &&
        /^(decision|outcome|withheld)$/.test(record.type) &&
        record.decision !== "escalate";
      end =
        (record.type === "lease.end" && record.leaseId === leaseId) || record.renews === leaseId ? record : undefined;
      if (record.cause === "RESTART") end = record;
      if (end || isOwn || OF_THE_MACHINE.includes(record.type)) this.#add(record);
      if (record.type === "stop") stop = record;
      if (record.type === "stop.settled") stop = undefined;
      if (end) break;
    }
    if (stop && end) await this.#settling(stop);
  }

  async #settling(stop: LedgerRecord): Promise<void> {
    if (!stop.asset) return;
    for await (const record of this.#scan(stop, { asset: String(stop.asset), streams: "omit" }, AFTERMATH_MS)) {
      const isOwn = record.type === "outcome" && record.tokenId === stop.tokenId;
      if (isOwn || record.type === "estop" || record.type === "stop.settled") this.#add(record);
      if (record.type === "stop.settled") return;
    }
  }
}
