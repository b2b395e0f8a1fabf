import { type RosbridgeMessage, RosbridgeSocket } from "./rosbridge-socket.js";

export type Listener = (message: RosbridgeMessage, text: string) => void;

interface Subscription {
  readonly request: { readonly id: string; readonly topic: string; readonly type: string | undefined };
  readonly listener: Listener;
}

/** Agents' subscriptions, on a connection of their own, so that a camera never stands before a stop or a position. */
export class TopicFeed {
  readonly #byTopic = new Map<string, Set<Subscription>>();
  #socket: RosbridgeSocket | undefined;
  #count = 0;

  constructor(private readonly url: string) {}

  /** Returns the function that ends it. */
  subscribe(topic: string, type: string | undefined, listener: Listener): () => void {
    this.#socket ??= new RosbridgeSocket(this.url, {
      opened: () => {
        for (const each of this.#byTopic.values())
          for (const { request } of each) this.#socket?.send({ op: "subscribe", ...request });
      },
      closed: () => undefined,
      received: (message, text) => {
        if (message.op !== "publish") return;
        for (const each of this.#byTopic.get(message.topic as string) ?? []) each.listener(message, text);
      },
    });
    const subscription = { request: { id: `sint-${++this.#count}`, topic, type }, listener };
    const others = this.#byTopic.get(topic) ?? new Set();
    this.#byTopic.set(topic, others.add(subscription));
    this.#socket.send({ op: "subscribe", ...subscription.request });
    return () => {
      if (!others.delete(subscription)) return;
      if (others.size === 0) this.#byTopic.delete(topic);
      this.#socket?.send({ op: "unsubscribe", id: subscription.request.id, topic });
    };
  }

  /** The next message on a topic, or undefined if none comes in time. */
  next(topic: string, type: string | undefined, timeoutMs: number): Promise<unknown> {
    return new Promise((resolve) => {
      const settle = (message: unknown) => {
        clearTimeout(timer);
        end();
        resolve(message);
      };
      const timer = setTimeout(settle, timeoutMs);
      const end = this.subscribe(topic, type, ({ msg }) => settle(msg));
    });
  }

  async close(): Promise<void> {
    await this.#socket?.close();
  }
}
