import type { LedgerRecord, SintClient } from "@sint/client";
import type { LedgerQuery } from "@sint/core";
import { Signal } from "../live/signal.js";
import { runsOf } from "./describe.js";

const FOLLOW_MS = 1000;
const ROWS_AT_ONCE = 50;
const PAGE = 250;
/** Of one go. Each is 50,000 records at most, and then a person decides whether to look further. */
const MAX_PAGES = 20;
const MAX_KEPT = 20_000;

export interface Found {
  /** Newest first, with none missing between them. */
  readonly records: readonly LedgerRecord[];
  /** Where looking further back would begin. Undefined at the ledger's start. */
  readonly older: number | undefined;
  readonly reachedAt: number | undefined;
  readonly isLooking: boolean;
  readonly isFollowing: boolean;
  readonly failure: string | undefined;
}

/** One search of the ledger, from its end or from a time, backward. It can follow the end. */
export class Search extends Signal<Found> {
  #size = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #work: Promise<void> = Promise.resolve();

  constructor(
    private readonly client: SintClient,
    private readonly query: LedgerQuery,
  ) {
    const isFollowing = query.at === undefined;
    super({ records: [], older: undefined, reachedAt: undefined, isLooking: true, isFollowing, failure: undefined });
  }

  protected override followed(): void {
    if (this.#timer === undefined) this.#timer = setTimeout(() => this.#tick(), 0);
  }

  follow(isFollowing: boolean): void {
    this.#update({ isFollowing });
  }

  lookFurther(): void {
    this.#update({ isFollowing: false, isLooking: true });
    void this.#queue(() => this.#lookBack(this.get().older));
  }

  async #tick(): Promise<void> {
    if (this.#size === 0) await this.#queue(() => this.#begin());
    else if (this.get().isFollowing) await this.#queue(() => this.#catchUp());
    this.#timer = this.hasFollowers ? setTimeout(() => this.#tick(), FOLLOW_MS) : undefined;
  }

  #queue(step: () => Promise<void>): Promise<void> {
    this.#work = this.#work.then(step).then(
      () => this.#update({ isLooking: false, failure: undefined }),
      (thrown: Error) => this.#update({ isLooking: false, failure: thrown.message }),
    );
    return this.#work;
  }

  async #end(): Promise<number> {
    return (await this.client.ledger.query({ last: 0 })).next;
  }

  async #begin(): Promise<void> {
    const size = await this.#end();
    this.#update({ records: [] });
    await this.#lookBack(this.query.at === undefined ? size - 1 : undefined);
    this.#size = size;
  }

  async #lookBack(start: number | undefined): Promise<void> {
    const wanted = runsOf(this.get().records).length + ROWS_AT_ONCE;
    for (let [from, pages] = [start, 0]; pages < MAX_PAGES && this.hasFollowers; pages++) {
      const { records, next, more, reachedAt } = await this.client.ledger.query({
        ...this.query,
        order: "newest",
        from,
        limit: PAGE,
      });
      this.#update({
        records: [...this.get().records, ...records].slice(-MAX_KEPT),
        older: more ? next : undefined,
        reachedAt,
      });
      if (!more || runsOf(this.get().records).length >= wanted) return;
      from = next;
    }
  }

  /** Only the newest are read. Where that leaves a gap, what lies behind it is let go. */
  async #catchUp(): Promise<void> {
    const size = await this.#end();
    if (size === this.#size) return;
    const page = await this.client.ledger.query({
      ...this.query,
      order: "newest",
      from: size - 1,
      to: this.#size,
      limit: PAGE,
    });
    if (!this.get().isFollowing) return;
    const all = page.more ? page.records : [...page.records, ...this.get().records];
    const records = all.slice(0, 4 * PAGE);
    const [last] = records.slice(-1);
    const behind = page.more ? { older: page.next, reachedAt: page.reachedAt } : {};
    this.#size = size;
    this.#update({
      records,
      ...(last && all.length > records.length ? { older: last.seq - 1, reachedAt: last.at } : behind),
    });
  }

  #update(change: Partial<Found>): void {
    this.set({ ...this.get(), ...change });
  }
}
