import { type AssetView, type Latch, type OperatorView, type Signer, SintClient } from "@sint/client";
import type { Identity, Queue, TokenSummary } from "@sint/core";
import { Feed } from "./feed.js";
import { History } from "./history.js";
import { shareEvents } from "./shared-events.js";
import { Signal } from "./signal.js";
import { Stops } from "./stops.js";
import { TokenDetails } from "./token-details.js";

const TIMEOUT_MS = 5000;
/** The gateway writes an answer in one turn, so a small one keeps it free for a stop. */
const ASSETS_A_PAGE = 250;
const CLOCK_MS = 250;

export const GATEWAY_URL = new URL(".", location.href).href;

/** Browsers keep requests without credentials on connections of their own, so nothing else can hold up a stop's. */
export function clientFor(key: Signer, scope?: string, use: "stops" | "all else" = "all else"): SintClient {
  const manner: RequestInit = use === "stops" ? { priority: "high" } : { credentials: "omit" };
  // A browser's cache holds a request back while an equal one is under way.
  const send: typeof fetch = (url, init) => fetch(url, { ...init, ...manner, cache: "no-store" });
  return new SintClient({ url: GATEWAY_URL, key, scope, timeoutMs: TIMEOUT_MS, fetch: send });
}

/** All that the page knows of one scope, as one key. */
export class Session {
  readonly history = new History();
  readonly assets = new Feed<AssetView[]>(() => this.#readAssets(), 200);
  readonly latches = new Feed<Latch[]>(() => this.client.estop.list(), 1000);
  readonly approvals = new Feed<Queue>(() => this.client.approvals.queue(), 1000);
  readonly identity = new Feed<Identity>(() => this.client.me(), 5000);
  readonly operators = new Feed<OperatorView[]>(() => this.client.operators.list(), 30_000);
  readonly names = new Feed<Record<string, string>>(() => this.client.names(), 30_000);
  readonly tokens = new Feed<TokenSummary[]>(() => this.client.tokens.list({ ended: "omit" }), 30_000);
  readonly allTokens = new Feed<TokenSummary[]>(() => this.client.tokens.list(), 30_000);
  /** The gateway's time, for countdowns. */
  readonly clock = new Signal(Date.now());
  readonly client: SintClient;
  readonly tokenDetails: TokenDetails;
  readonly stops: Stops;
  readonly #ending = new AbortController();
  #skewMs = 0;

  constructor(
    key: Signer,
    readonly me: Identity,
  ) {
    const { signal } = this.#ending;
    // Named, or else a key that has lost this scope would be logged in to another that knows it.
    const client = clientFor(key, me.scope);
    this.client = client;
    this.tokenDetails = new TokenDetails(client);
    this.stops = new Stops(clientFor(key, me.scope, "stops"), () => this.#hear("estop"), signal);
    shareEvents(client, key.id, (type) => this.#hear(type), signal);
    document.addEventListener("visibilitychange", () => this.#hear("gap"), { signal });
    const timer = setInterval(() => this.clock.set(Date.now() + this.#skewMs), CLOCK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  get isOperator(): boolean {
    return this.me.roles.includes("operator");
  }

  end(): void {
    this.#ending.abort();
  }

  async #readAssets(): Promise<AssetView[]> {
    const all: AssetView[] = [];
    for (let from = 0; all.length === from; from += ASSETS_A_PAGE)
      all.push(...(await this.client.assets.list({ from, limit: ASSETS_A_PAGE })));
    const nowMs = await this.client.nowMs();
    this.#skewMs = nowMs - Date.now();
    this.history.add(all, nowMs);
    return all;
  }

  #hear(type: string): void {
    const everything = /^(ready|gap|disconnected)$/.test(type);
    const changes: [{ refresh(): void }, RegExp][] = [
      [this.approvals, /^(approval|vote|operator)/],
      [this.latches, /^estop/],
      [this.assets, /^estop/],
      [this.operators, /^operator/],
      [this.identity, /^operator/],
      [this.names, /^operator/],
      [this.tokens, /^(token|revocation|agent)/],
      [this.allTokens, /^(token|revocation|agent)/],
    ];
    for (const [feed, types] of changes) if (everything || types.test(type)) feed.refresh();
  }
}
