import { type Login, refusalOf } from "@sint/bridging";
import { type Execution, isErr, parseStrictJson, validate } from "@sint/core";
import type { BoundCaller } from "@sint/gate-policy-gateway";
import type { WebSocket } from "ws";
import { z } from "zod";
import { fullType, MESSAGE_TYPE, type Ros2Settings, resourceOf, TOPIC } from "./settings.js";
import type { TopicFeed } from "./topic-feed.js";

const MAX_SUBSCRIPTIONS = 64;
const MAX_UNANSWERED = 64;
/** A client that reads slower than this loses messages, as a best-effort subscriber would. */
const MAX_BUFFERED_BYTES = 4 << 20;
const LEVELS = ["none", "error", "warning", "info"] as const;

const topic = z
  .string()
  .transform((name) => (name.startsWith("/") ? name : `/${name}`))
  .pipe(z.string().regex(TOPIC, "expected a ROS topic name"));
const id = z.union([z.string().max(256), z.number()]).nullish();
const type = z.string().regex(MESSAGE_TYPE, "expected a ROS message type").or(z.literal("")).nullish();

const operationSchema = z.compile(
  z.discriminatedUnion(
    "op",
    [
      z.object({ op: z.literal("publish"), id, topic, msg: z.unknown().optional() }),
      z.object({ op: z.literal("advertise"), id, topic, type }),
      z.object({ op: z.literal("subscribe"), id, topic, type, throttle_rate: z.number().nullish() }),
      z.object({ op: z.literal(["unadvertise", "unsubscribe"]), id, topic }),
      z.object({ op: z.literal("set_level"), id, level: z.enum(LEVELS) }),
      z.object({ op: z.literal("call_service"), id, service: z.string().max(256) }),
    ],
    { error: "SINT carries topics, and takes advertise, publish, subscribe, their opposites and set_level" },
  ),
);
type Operation = z.infer<typeof operationSchema>;
type OperationId = Operation["id"];

/** One topic, as the client spelt it. rosbridge sends each message once, however many ids ask for it. */
interface Subscription {
  readonly throttlesMs: Map<OperationId, number>;
  end: () => void;
}

export interface SessionOptions extends Login {
  readonly asset: string;
  readonly settings: Ros2Settings;
  readonly feed: TopicFeed;
}

/** The rosbridge server that one agent's connection sees. */
export class AgentSession {
  readonly #subscriptions = new Map<string, Subscription>();
  #level = LEVELS.indexOf("error");
  #unanswered = 0;
  #closed = false;
  /** Set once a command of this connection has reached the robot. */
  #driver: BoundCaller | undefined;
  #lastNotice = { key: "", atMs: 0 };

  constructor(
    private readonly socket: WebSocket,
    private readonly options: SessionOptions,
  ) {
    socket.on("message", (data) => this.#receive(data.toString()));
    socket.on("error", () => undefined);
    socket.on("close", () => {
      this.#closed = true;
      for (const { end } of this.#subscriptions.values()) end();
      this.#subscriptions.clear();
      if (this.#unanswered === 0) this.#abandon();
    });
  }

  #abandon(): void {
    if (this.#driver) this.options.gateway.assets.abandon(this.#driver, this.options.asset);
  }

  #receive(text: string): void {
    const json = parseStrictJson(text);
    if (isErr(json)) {
      // It may have been meant as the next command, so the last one must not run on.
      this.#abandon();
      this.#status("error", undefined, "MALFORMED_REQUEST", json.failure.message);
      return;
    }
    const parsed = validate(operationSchema, json.success);
    if (isErr(parsed)) {
      this.#status("error", undefined, "MALFORMED_REQUEST", parsed.failure.message);
      return;
    }
    const operation = parsed.success;
    const spelling = (json.success as { topic: string }).topic;
    if (operation.op === "publish") void this.#publish(operation.id, operation.topic, operation.msg ?? {});
    else if (operation.op === "subscribe") void this.#subscribe(operation, spelling);
    else if (operation.op === "unsubscribe") this.#unsubscribe(operation.id, spelling);
    else if (operation.op === "advertise") this.#advertise(operation);
    else if (operation.op === "set_level") this.#level = LEVELS.indexOf(operation.level);
    else if (operation.op === "call_service") {
      const { id, service } = operation;
      this.#send(
        JSON.stringify({ op: "service_response", id, service, result: false, values: "SINT carries topics only" }),
      );
    }
  }

  /** The robot's topics are advertised by SINT, with the configured type and never latched. */
  #advertise({ id, topic, type }: Extract<Operation, { op: "advertise" }>): void {
    const expected = this.options.settings.topics[topic];
    if (expected && type && fullType(type) !== fullType(expected)) {
      this.#status("error", id, "WRONG_TYPE", `${topic} takes ${expected}, not ${type}`);
    }
  }

  async #publish(id: OperationId, topic: string, params: unknown): Promise<void> {
    const { outcome, transformations } = (await this.#ask(id, topic, "publish", params)) ?? {};
    if (outcome && outcome.status !== "done") this.#status("warning", id, "NOT_SENT", outcome.detail ?? outcome.status);
    else if (transformations)
      this.#status("warning", id, "SLOWED", `${transformations.reason}, by ${transformations.ratio}`);
  }

  async #subscribe(operation: Extract<Operation, { op: "subscribe" }>, spelling: string): Promise<void> {
    const known = this.#subscriptions.get(spelling);
    if (Math.max(this.#subscriptions.size, known?.throttlesMs.size ?? 0) >= MAX_SUBSCRIPTIONS) {
      return this.#status(
        "error",
        operation.id,
        "OVERLOADED",
        `A connection may have ${MAX_SUBSCRIPTIONS} subscriptions`,
      );
    }
    const subscription = known ?? { throttlesMs: new Map(), end: () => undefined };
    subscription.throttlesMs.set(operation.id, operation.throttle_rate ?? 0);
    this.#subscriptions.set(spelling, subscription);
    if (!known) await this.#follow(operation, spelling, subscription);
  }

  /** One decision, which holds while its token does. Once that ends, the credential's present token is asked. */
  async #follow(
    operation: Extract<Operation, { op: "subscribe" }>,
    spelling: string,
    subscription: Subscription,
  ): Promise<void> {
    const { gateway, feed, caller } = this.options;
    const { id, topic, type } = operation;
    const tokenId = caller()?.tokenId ?? "";
    const allowed = await this.#ask(id, topic, "subscribe", undefined);
    if (this.#subscriptions.get(spelling) !== subscription) return;
    if (!allowed) return void this.#subscriptions.delete(spelling);
    let sentAtMs = -Infinity;
    subscription.end = feed.subscribe(topic, type || undefined, (message, text) => {
      if (caller()?.tokenId !== tokenId || !gateway.tokens.isLive(tokenId)) {
        subscription.end();
        void this.#follow(operation, spelling, subscription);
      } else if (performance.now() - sentAtMs >= Math.min(...subscription.throttlesMs.values())) {
        sentAtMs = performance.now();
        this.#send(spelling === topic ? text : JSON.stringify({ ...message, topic: spelling }));
      }
    });
  }

  #unsubscribe(id: OperationId, spelling: string): void {
    const subscription = this.#subscriptions.get(spelling);
    subscription?.throttlesMs.delete(id);
    if (!subscription || (id != null && subscription.throttlesMs.size > 0)) return;
    subscription.end();
    this.#subscriptions.delete(spelling);
  }

  /** Puts a request to the gateway, and tells the client of a refusal. Resolves to the answer if it was allowed. */
  async #ask(
    id: OperationId,
    topic: string,
    action: "publish" | "subscribe",
    params: unknown,
  ): Promise<Execution | undefined> {
    const { gateway, asset } = this.options;
    const caller = this.options.caller();
    if (!caller) return void this.socket.close(1008, "The credential is no longer valid");
    if (++this.#unanswered === MAX_UNANSWERED) this.socket.pause();
    const answer = await gateway.forward(
      caller,
      { resource: resourceOf(asset, topic), action, params },
      { deliver: action === "publish" },
    );
    if (this.#unanswered-- === MAX_UNANSWERED) this.socket.resume();
    if (answer.outcome) this.#driver = caller;
    // A client may publish once and leave. Its command goes out, and then the stop.
    if (this.#closed && this.#unanswered === 0) this.#abandon();

    const refusal = refusalOf(answer);
    return refusal ? void this.#status("error", id, refusal.code, refusal.reason) : answer;
  }

  #status(level: "error" | "warning", id: OperationId, code: string, reason: string): void {
    if (LEVELS.indexOf(level) > this.#level) return;
    const status = { op: "status", level, msg: `${code}: ${reason}` };
    if (id != null) this.#send(JSON.stringify({ ...status, id }));
    // roslib hands a status with an id only to listeners of that id, which it makes up anew for each publish.
    const nowMs = performance.now();
    if (id != null && this.#lastNotice.key === code && nowMs - this.#lastNotice.atMs < 1000) return;
    this.#lastNotice = { key: code, atMs: nowMs };
    this.#send(JSON.stringify(status));
  }

  #send(text: string): void {
    if (this.socket.bufferedAmount < MAX_BUFFERED_BYTES) this.socket.send(text);
  }
}
