import type { Client } from "../agents/client.js";
import type { Premises } from "../agents/session.js";
import { Subscriptions } from "../agents/subscriptions.js";
import { TopicFeed } from "../link/topic-feed.js";
import type { LineEvents, Operation } from "../link/transport.js";
import type { Domain } from "../settings.js";
import { ChildLine } from "./child-line.js";

const OFFER_MS = 1000;
const MAX_OFFERED = 1024;
/** A child that is this far behind loses messages, as a best-effort subscriber would. */
const MAX_UNSENT = 16;
/** Each domain has its own. */
const UNMIRRORED = /^\/(rosout|parameter_events|sint\/.*)$|\/_/;

/** A native robot's message stays in the child, which passes it on undecoded once its number comes back. */
interface Passing {
  readonly topic: string;
  readonly json?: Buffer | string;
  readonly ref?: number;
}

/** Offers in the agent's domain the topics that its token may read, and subscribes to those that it then matches. */
export class Mirror {
  readonly #line: ChildLine;
  readonly #subscriptions: Subscriptions<Passing>;
  readonly #wanted = new Set<string>();
  readonly #timer = setInterval(() => void this.#offer(), OFFER_MS);
  #offered = new Map<string, string>();
  #ownFeed: LineEvents<Passing> | undefined;

  constructor(
    private readonly client: Client,
    private readonly premises: Premises,
    agents: Domain,
    robot: Domain | undefined,
  ) {
    this.#line = new ChildLine(
      { role: "mirror", agents, robot },
      {
        opened: () => void this.#offer(),
        heard: (operation) => this.#hear(operation),
        closed: () => {
          this.#wanted.clear();
          this.#subscriptions.end();
        },
      },
    );
    const own = new TopicFeed<Passing>((events) => {
      this.#ownFeed = events;
      return this.#line;
    });
    const feed = robot ? own : premises.link.feedOfTopics;
    this.#subscriptions = new Subscriptions<Passing>(client, feed, ({ topic, json, ref }) => {
      if (this.#line.unsent < MAX_UNSENT) this.#line.send({ op: "sample", topic, ref, json: json?.toString() });
    });
  }

  /** A command topic is left out, or the door would take SINT's own commands for the agent's. */
  async #offer(): Promise<void> {
    const { rosapi, robot } = this.premises;
    const readable = [...(await rosapi.readable(this.client.login))];
    const mirrored = readable.filter(([topic]) => !robot.published.has(topic) && !UNMIRRORED.test(topic));
    this.#offered = new Map(mirrored.slice(0, MAX_OFFERED));
    this.#line.send({ op: "offer", topics: [...this.#offered] });
    for (const topic of this.#wanted) this.#subscribe(topic);
  }

  #subscribe(topic: string): void {
    const type = this.#offered.get(topic);
    if (type && !this.#subscriptions.has(topic)) this.#subscriptions.add({ op: "subscribe", topic, type }, topic);
  }

  #hear(operation: Operation): void {
    const topic = operation.topic as string;
    if (operation.op === "publish") this.#ownFeed?.heard(operation as Passing);
    else if (operation.op === "wanted") {
      this.#wanted.add(topic);
      this.#subscribe(topic);
    } else if (operation.op === "unwanted") {
      this.#wanted.delete(topic);
      this.#subscriptions.remove(undefined, topic);
    }
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    this.#subscriptions.end();
    return this.#line.close();
  }
}
