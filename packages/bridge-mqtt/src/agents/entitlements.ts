import { refusalOf } from "@sint/bridging";
import { BoundedMap, MAX_RESOURCE_LENGTH, PatternIndex, type PolicyDecision } from "@sint/core";
import type { BoundCaller } from "@sint/gate-policy-gateway";
import { shapeOf } from "../topics.js";
import type { Client } from "./client.js";
import { splitShare } from "./packet-faults.js";

export const MAX_FILTERS = 10_000;
const DECIDED_AT_ONCE = 64;
const MAX_KNOWN_TOPICS = 32_768;
const MAX_KNOWN_CHARS = 256;
/** A refusal that may pass, such as one for overload, is asked about again after this. */
const RETRY_MS = 5000;

/** The gateway's decisions on what one connection may read. Each holds while the token that it was made for does. */
export class Entitlements {
  #tokenId: string | undefined;
  #filters = new PatternIndex<true>();
  #filterCount = 0;
  /** True where it is allowed, and otherwise until when it is refused. */
  readonly #topics = new BoundedMap<string, true | number>(MAX_KNOWN_TOPICS);
  #toldOfEnd = false;

  constructor(private readonly client: Client) {}

  /** One decision for each asset that the filter reaches. Resolves to the first that refuses it. */
  async decide(caller: BoundCaller, filter: string): Promise<PolicyDecision | undefined> {
    const { broker, gateway, notices } = this.client.door;
    await this.client.door.turns.next();
    this.#adopt(caller);
    const resources = broker.resourcesOf(filter);
    // One is asked alone first, so that a filter which is far too wide costs one record.
    for (let from = 0, to = 1; from < resources.length; from = to, to += DECIDED_AT_ONCE) {
      const asked = resources
        .slice(from, to)
        .map((resource) =>
          gateway.forward(caller, { resource, action: "subscribe", params: undefined }, { deliver: false }),
        );
      const refused = (await Promise.all(asked)).find(refusalOf);
      if (!refused) continue;
      notices.tell(this.client, caller.tokenId, filter, refused);
      return refused;
    }
    if (caller.tokenId !== this.#tokenId) return undefined;
    if (++this.#filterCount > 2 * MAX_FILTERS) this.#forget();
    this.#filters.add(shapeOf(filter), true);
    return undefined;
  }

  /** True if the token is a new one. */
  #adopt({ tokenId }: BoundCaller): boolean {
    if (tokenId === this.#tokenId) return false;
    this.#tokenId = tokenId;
    this.#forget();
    return true;
  }

  #forget(): void {
    this.#filters = new PatternIndex();
    this.#filterCount = 0;
    this.#topics.clear();
  }

  /** For each message, since the broker also delivers for subscriptions that an earlier connection or token made. */
  allows(topic: string): boolean | Promise<boolean> {
    const { door } = this.client;
    const caller = this.client.caller();
    if (!caller) return false;
    if (!door.gateway.tokens.isLive(caller.tokenId)) {
      // Asked once, so that the ledger and the client have the reason.
      if (!this.#toldOfEnd) void this.decide(caller, topic);
      this.#toldOfEnd = true;
      return false;
    }
    this.#toldOfEnd = false;
    if (this.#adopt(caller)) return this.#decideSession(caller).then(() => this.allows(topic));
    const known = this.#topics.get(topic);
    if (known === true) return true;
    if (!door.broker.placeOf(topic).isOwned) return false;
    if (this.#filters.match(shapeOf(topic)).length > 0) return this.#remember(topic, true);
    if (performance.now() < (known ?? 0) || topic.length > MAX_RESOURCE_LENGTH) return false;
    return this.decide(caller, topic).then((refused) => {
      const isFinal =
        refused?.denial?.policyViolated === "NOT_GRANTED" || refused?.denial?.policyViolated === "NO_RULE";
      return refused ? this.#remember(topic, isFinal ? Infinity : performance.now() + RETRY_MS) : this.allows(topic);
    });
  }

  #remember(topic: string, verdict: true | number): boolean {
    if (topic.length <= MAX_KNOWN_CHARS || verdict !== true) this.#topics.set(topic, verdict);
    return verdict === true;
  }

  async #decideSession(caller: BoundCaller): Promise<void> {
    for (const subscribed of [...this.client.memory.filters.all])
      if (!this.client.isEnded) await this.decide(caller, splitShare(subscribed).filter);
  }
}
