import type { RosNode } from "./rclnodejs.js";
import { BEST_EFFORT, guarded, qos, RELIABLE, type Say, TRANSIENT_LOCAL, typeNamed, VOLATILE } from "./ros.js";

const REVIEW_MS = 100;
const DEPTH = 10;
const TF_DEPTH = 100;
/** Of one topic. Past this the kernel is not reading, and newer messages are lost. */
const MAX_UNSENT = 16;

interface Listener {
  readonly ids: Set<unknown>;
  /** The type and the QoS that it has subscribed with. */
  terms: string;
  subscription: object | undefined;
  unsent: number;
}

/** Subscriptions that take the type and the QoS of a topic's publishers, and so match whichever those are. */
export class Listeners {
  readonly #byTopic = new Map<string, Listener>();

  constructor(
    private readonly node: RosNode,
    private readonly say: Say,
    /** The members that a message has in the `publish` that tells the kernel of it. */
    private readonly pack: (topic: string, message: unknown) => object,
    private readonly isRaw = false,
  ) {
    const review = guarded(say, (topic: string, listener: Listener) => this.#review(topic, listener));
    setInterval(() => {
      for (const [topic, listener] of this.#byTopic) review(topic, listener);
    }, REVIEW_MS);
  }

  add(topic: string, id: unknown): void {
    const listener = this.#byTopic.get(topic) ?? { ids: new Set(), terms: "", subscription: undefined, unsent: 0 };
    // A latched message is sent only to a subscription that is new.
    if (listener.terms.endsWith(` ${TRANSIENT_LOCAL}`)) listener.terms = "";
    this.#byTopic.set(topic, listener);
    listener.ids.add(id);
    this.#review(topic, listener);
  }

  remove(topic: string, id: unknown): void {
    const listener = this.#byTopic.get(topic);
    if (!listener?.ids.delete(id) || listener.ids.size > 0) return;
    this.#byTopic.delete(topic);
    if (listener.subscription) this.node.destroySubscription(listener.subscription);
  }

  #review(topic: string, listener: Listener): void {
    const publishers = this.node.getPublishersInfoByTopic(topic);
    const type = publishers[0]?.topic_type;
    if (!type) return;
    const isReliable = publishers.every(({ qos_profile }) => qos_profile.reliability === RELIABLE);
    const isLatched = isReliable && publishers.every(({ qos_profile }) => qos_profile.durability === TRANSIENT_LOCAL);
    const [reliability, durability] = [isReliable ? RELIABLE : BEST_EFFORT, isLatched ? TRANSIENT_LOCAL : VOLATILE];
    const terms = `${type} ${reliability} ${durability}`;
    if (terms === listener.terms) return;
    listener.terms = terms;
    if (listener.subscription) this.node.destroySubscription(listener.subscription);
    listener.subscription = undefined;
    const hear = guarded(this.say, (message: unknown) => {
      if (listener.unsent >= MAX_UNSENT) return;
      const operation = { op: "publish", topic, ...this.pack(topic, message) };
      listener.unsent++;
      this.say(operation, () => listener.unsent--);
    });
    const options = { qos: qos(depthOf(type), reliability, durability), isRaw: this.isRaw };
    listener.subscription = this.node.createSubscription(typeNamed(type), topic, options, (message) => hear(message));
  }
}

/** Each of tf's many publishers has its own part to tell. */
export function depthOf(type: string): number {
  return type === "tf2_msgs/msg/TFMessage" ? TF_DEPTH : DEPTH;
}
