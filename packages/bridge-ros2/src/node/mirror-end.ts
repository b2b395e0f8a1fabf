import { noteSpent } from "../link/spent-frames.js";
import { fromJson } from "./codec.js";
import { depthOf, Listeners } from "./listeners.js";
import type { End, Order } from "./orders.js";
import type { Publisher, RosNode } from "./rclnodejs.js";
import { guarded, qos, RELIABLE, type Say, TRANSIENT_LOCAL, typeNamed } from "./ros.js";

const REVIEW_MS = 100;
/** Of one topic's messages that wait for the kernel's word. */
const MAX_HELD = 32;

interface Mirrored {
  readonly type: string;
  readonly publisher: Publisher | undefined;
  readonly held: Map<number, unknown>;
  isWanted: boolean;
}

/** In an agent's domain: the robot's topics. Those of a native robot pass through as the bytes that they came as. */
export class MirrorEnd implements End {
  readonly #topics = new Map<string, Mirrored>();
  readonly #listeners: Listeners | undefined;
  #count = 0;

  constructor(
    private readonly node: RosNode,
    robot: RosNode | undefined,
    private readonly say: Say,
  ) {
    this.#listeners = robot && new Listeners(robot, say, (topic, bytes) => ({ ref: this.#hold(topic, bytes) }), true);
    setInterval(
      guarded(say, () => this.#review()),
      REVIEW_MS,
    );
  }

  take({ op, id, topic, topics, json, ref }: Order): void {
    if (op === "offer") this.#offer(new Map(topics));
    else if (op === "subscribe") this.#listeners?.add(topic, id);
    else if (op === "unsubscribe") this.#listeners?.remove(topic, id);
    else if (op === "sample") {
      const { publisher, held, type } = this.#topics.get(topic) ?? {};
      const message = json && type ? fromJson(JSON.parse(json).msg, typeNamed(type)) : held?.get(ref as number);
      held?.delete(ref as number);
      if (message) publisher?.publish(message);
    }
  }

  #hold(topic: string, bytes: unknown): number {
    noteSpent((bytes as Buffer).length);
    const held = this.#topics.get(topic)?.held;
    held?.set(++this.#count, bytes);
    if (held && held.size > MAX_HELD) held.delete(held.keys().next().value as number);
    return this.#count;
  }

  #offer(offered: ReadonlyMap<string, string>): void {
    for (const [topic, { type, publisher, isWanted }] of this.#topics) {
      if (offered.get(topic) === type) continue;
      this.#topics.delete(topic);
      if (publisher) this.node.destroyPublisher(publisher);
      if (isWanted) this.say({ op: "unwanted", topic });
    }
    for (const [topic, type] of offered) {
      if (!this.#topics.has(topic))
        this.#topics.set(topic, { type, publisher: this.#advertise(topic, type), held: new Map(), isWanted: false });
    }
  }

  /** Reliable and latched, which matches any subscriber. Undefined for a type that this machine lacks. */
  #advertise(topic: string, type: string): Publisher | undefined {
    try {
      return this.node.createPublisher(typeNamed(type), topic, { qos: qos(depthOf(type), RELIABLE, TRANSIENT_LOCAL) });
    } catch {
      return undefined;
    }
  }

  #review(): void {
    for (const [topic, mirrored] of this.#topics) {
      const isWanted = (mirrored.publisher?.subscriptionCount ?? 0) > 0;
      if (isWanted !== mirrored.isWanted) this.say({ op: isWanted ? "wanted" : "unwanted", topic });
      mirrored.isWanted = isWanted;
    }
  }
}
