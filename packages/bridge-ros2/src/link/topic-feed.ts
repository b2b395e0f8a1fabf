import { parse } from "./rosbridge.js";
import type { Line, LineEvents, Sample } from "./transport.js";

export type Listener<S> = (sample: S) => void;

interface Subscription<S> {
  readonly request: { readonly id: string; readonly topic: string; readonly type: string | undefined };
  readonly listener: Listener<S>;
}

/** Agents' subscriptions to one robot. Its line is dialled when the first is made. */
export class TopicFeed<S extends { readonly topic: string } = Sample> {
  readonly #byTopic = new Map<string, Set<Subscription<S>>>();
  #line: Line | undefined;
  #count = 0;

  constructor(private readonly dial: (events: LineEvents<S>) => Line) {}

  /** Returns the function that ends it. */
  subscribe(topic: string, type: string | undefined, listener: Listener<S>): () => void {
    this.#line ??= this.dial({
      opened: () => {
        for (const each of this.#byTopic.values())
          for (const { request } of each) this.#line?.send({ op: "subscribe", ...request });
      },
      closed: () => undefined,
      heard: (sample) => {
        for (const each of this.#byTopic.get(sample.topic) ?? []) each.listener(sample);
      },
    });
    const subscription = { request: { id: `sint-${++this.#count}`, topic, type }, listener };
    const others = this.#byTopic.get(topic) ?? new Set();
    this.#byTopic.set(topic, others.add(subscription));
    this.#line.send({ op: "subscribe", ...subscription.request });
    return () => {
      if (!others.delete(subscription)) return;
      if (others.size === 0) this.#byTopic.delete(topic);
      this.#line?.send({ op: "unsubscribe", id: subscription.request.id, topic });
    };
  }

  async close(): Promise<void> {
    await this.#line?.close();
  }
}

/** The next message on a topic, or undefined if none comes in time. */
export function nextMessage(feed: TopicFeed, topic: string, timeoutMs: number): Promise<unknown> {
  return new Promise((resolve) => {
    const settle = (message: unknown) => {
      clearTimeout(timer);
      end();
      resolve(message);
    };
    const timer = setTimeout(settle, timeoutMs);
    const end = feed.subscribe(topic, undefined, ({ json }) => settle(parse(json)?.msg));
  });
}
