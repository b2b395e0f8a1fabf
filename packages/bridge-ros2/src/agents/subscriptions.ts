import type { TopicFeed } from "../link/topic-feed.js";
import type { Client } from "./client.js";
import type { Op, OperationId } from "./operations.js";

const MAX_SUBSCRIPTIONS = 256;

/** One topic, as the client spelt it. rosbridge sends each message once, however many ids ask for it. */
interface Subscription {
  readonly throttlesMs: Map<OperationId, number>;
  end: () => void;
}

/** What one agent reads of a robot. */
export class Subscriptions<S extends { readonly topic: string }> {
  readonly #bySpelling = new Map<string, Subscription>();

  constructor(
    private readonly client: Client,
    private readonly feed: Pick<TopicFeed<S>, "subscribe">,
    private readonly relay: (sample: S, spelling: string) => void,
  ) {}

  has(spelling: string): boolean {
    return this.#bySpelling.has(spelling);
  }

  add(operation: Op<"subscribe">, spelling: string): void {
    const known = this.#bySpelling.get(spelling);
    if (Math.max(this.#bySpelling.size, known?.throttlesMs.size ?? 0) >= MAX_SUBSCRIPTIONS) {
      this.client.status(
        "error",
        operation.id,
        "OVERLOADED",
        `A connection may have ${MAX_SUBSCRIPTIONS} subscriptions`,
      );
      return;
    }
    const subscription = known ?? { throttlesMs: new Map(), end: () => undefined };
    subscription.throttlesMs.set(operation.id, operation.throttle_rate ?? 0);
    this.#bySpelling.set(spelling, subscription);
    if (!known) void this.#follow(operation, spelling, subscription);
  }

  /** One decision, which holds while its token does. Once that ends, the credential's present token is asked. */
  async #follow(operation: Op<"subscribe">, spelling: string, subscription: Subscription): Promise<void> {
    const { gateway, caller } = this.client.login;
    const { id, topic, type } = operation;
    const tokenId = caller()?.tokenId ?? "";
    const refusal = this.client.tell(id, await this.client.ask({ name: topic, action: "subscribe" }));
    if (this.#bySpelling.get(spelling) !== subscription) return;
    if (refusal) return void this.#bySpelling.delete(spelling);
    let sentAtMs = -Infinity;
    subscription.end = this.feed.subscribe(topic, type || undefined, (sample) => {
      if (caller()?.tokenId !== tokenId || !gateway.tokens.isLive(tokenId)) {
        subscription.end();
        void this.#follow(operation, spelling, subscription);
      } else if (performance.now() - sentAtMs >= Math.min(...subscription.throttlesMs.values())) {
        sentAtMs = performance.now();
        this.relay(sample, spelling);
      }
    });
  }

  remove(id: OperationId, spelling: string): void {
    const subscription = this.#bySpelling.get(spelling);
    subscription?.throttlesMs.delete(id);
    if (!subscription || (id != null && subscription.throttlesMs.size > 0)) return;
    subscription.end();
    this.#bySpelling.delete(spelling);
  }

  end(): void {
    for (const { end } of this.#bySpelling.values()) end();
    this.#bySpelling.clear();
  }
}
