import { crc32 } from "node:zlib";
import { refusalOf } from "@sint/bridging";
import { type Execution, generateUUIDv7, MAX_RESOURCE_LENGTH } from "@sint/core";
import type { BoundCaller, Forwarding } from "@sint/gate-policy-gateway";
import type { IPublishPacket } from "mqtt-packet";
import { REASON } from "../wire/reasons.js";
import type { Client } from "./client.js";
import { type Message, translate } from "./message.js";
import { RECEIVE_MAXIMUM } from "./resends.js";

export const MAX_TOPIC_ALIASES = 1024;
/** A large packet counts as one for each of these. */
const BYTES_A_PACKET = 4096;
/** What an alias keeps of a topic that is too long to be allowed. It is refused in the same way. */
const TOO_LONG = "?".repeat(MAX_RESOURCE_LENGTH);

interface Answer {
  readonly reasonCode: number;
  readonly reason?: string | undefined;
}

function answerTo(execution: Execution): Answer {
  const refusal = refusalOf(execution);
  if (refusal) return { reasonCode: REASON.notAuthorized, reason: `${refusal.code}: ${refusal.reason}` };
  const { outcome, result } = execution;
  const reasonCode =
    typeof result === "number" ? result : (outcome?.status ?? "done") === "done" ? REASON.success : REASON.unspecified;
  return { reasonCode, reason: outcome?.detail };
}

/** One connection's publishes. Each is answered only once it is decided, and the broker has answered for it. */
export class Publishing {
  /** Set by whoever wants the bytes of what is sent, for a topic. */
  echoOf: ((topic: string) => ((payload: Buffer | string) => void) | undefined) | undefined;
  readonly #aliases = new Map<number, string>();
  /** 4.6: answers go in the order of the packets that they answer. */
  readonly #answers: { frame: Buffer | undefined }[] = [];
  /** By asset: as whom this connection has reached it. */
  readonly #driven = new Map<string, BoundCaller>();
  /** By resource: the command that the next one to a sequential channel waits for. */
  readonly #ahead = new Map<string, Promise<unknown>>();
  #load = 0;
  #resume: (() => void) | undefined;
  #whenIdle: (() => void) | undefined;

  constructor(private readonly client: Client) {}

  get isBusy(): boolean {
    return this.#load > 0;
  }

  publish(packet: IPublishPacket, size: number): void {
    if (!this.#resolveAlias(packet)) return;
    const ahead = this.#ahead.size > 0 && this.#ahead.get(this.client.door.broker.placeOf(packet.topic).resource);
    if (!ahead) return void this.#publish(packet, size);
    const resume = this.client.stream.hold();
    this.#weigh(1);
    void ahead.then(() => {
      this.#publish(packet, size);
      this.#weigh(-1);
      resume();
    });
  }

  #publish(packet: IPublishPacket, size: number): void {
    const { door, memory } = this.client;
    const caller = this.client.caller();
    if (!caller) return;
    const message = translate(door.broker, packet, size);
    const { qos, messageId = 0, dup } = packet;
    if (qos === 0) return void this.#forward(caller, message, {});
    if (qos === 2) {
      this.#hold(caller, message, messageId, dup);
      return;
    }

    const checksum = crc32(packet.payload, crc32(packet.topic));
    const first = dup ? memory.resends.find(messageId, checksum) : undefined;
    if (first === "forgotten") {
      // Under an id that is too old, it is refused and recorded like any resend that comes too late.
      this.#answer(
        "puback",
        messageId,
        this.#forward(caller, message, { requestId: generateUUIDv7(0) }).then(answerTo),
      );
      return;
    }
    const requestId = first?.requestId ?? generateUUIDv7(door.gateway.nowMs());
    const answer = this.#forward(caller, message, { requestId }).then(async (execution) =>
      execution.replayed && first ? { reasonCode: await first.reasonCode } : answerTo(execution),
    );
    const reasonCode = answer.then((given) => given.reasonCode);
    memory.resends.note(messageId, { requestId, checksum, reasonCode }, this.client.stream.version);
    this.#answer("puback", messageId, answer);
  }

  /** 3.3.2.3.4: a packet sets its alias whatever becomes of it, and no alias outlasts the connection. */
  #resolveAlias(packet: IPublishPacket): boolean {
    const alias = packet.properties?.topicAlias;
    if (alias === undefined) return true;
    if (alias < 1 || alias > MAX_TOPIC_ALIASES) {
      this.client.end(REASON.badTopicAlias, `A topic alias is from 1 to ${MAX_TOPIC_ALIASES}`);
      return false;
    }
    packet.topic ||= this.#aliases.get(alias) ?? "";
    if (packet.topic) this.#aliases.set(alias, packet.topic.length > MAX_RESOURCE_LENGTH ? TOO_LONG : packet.topic);
    else this.client.end(REASON.protocolError, `The topic alias ${alias} was not set on this connection`);
    return packet.topic !== "";
  }

  /** Only a PUBREC can carry a refusal, so QoS 2 is judged twice: now for that, and at its PUBREL for good. */
  #hold(caller: BoundCaller, message: Message, messageId: number, dup: boolean): void {
    const { door, memory } = this.client;
    const answer = (given: Answer | Promise<Answer>) => this.#answer("pubrec", messageId, given);
    if (dup && door.unreleased.find(memory.id, messageId)?.message.topic === message.topic) {
      answer({ reasonCode: REASON.success });
      return;
    }
    door.unreleased.take(memory.id, messageId);
    const foreseen = door.gateway.foresee(caller, message.command);
    if (foreseen instanceof Promise) {
      answer(this.#track(caller, message, foreseen).then(answerTo));
      return;
    }
    const carriedOut = foreseen.isStop ? this.#forward(caller, message, {}) : undefined;
    if (door.unreleased.keep(memory.id, messageId, { caller, message, foreseen, carriedOut }))
      answer({ reasonCode: REASON.success });
    else this.client.end(REASON.quotaExceeded, "Too many publishes at QoS 2 are waiting for their PUBREL");
  }

  release(messageId: number): void {
    const { door, memory } = this.client;
    const held = door.unreleased.take(memory.id, messageId);
    const notFound = { reasonCode: REASON.packetIdNotFound };
    if (!held || !this.client.caller()) {
      this.#answer("pubcomp", messageId, notFound);
      return;
    }
    const { caller, message, foreseen, carriedOut } = held;
    const answer = (carriedOut ?? this.#forward(caller, message, { foreseen })).then(answerTo);
    // A PUBCOMP has no other way to say no.
    const completed = answer.then(({ reasonCode, reason }) => ({
      reason,
      ...(reasonCode < REASON.unspecified ? { reasonCode: REASON.success } : notFound),
    }));
    this.#answer("pubcomp", messageId, completed);
  }

  #forward(caller: BoundCaller, message: Message, how: Forwarding): Promise<Execution> {
    const { broker, gateway } = this.client.door;
    const echo = this.echoOf?.(message.topic);
    const command = echo ? { ...message.command, envelope: { ...message.command.envelope } } : message.command;
    if (echo) broker.echoes.set(command.envelope, echo);
    const answered = this.#track(caller, message, gateway.forward(caller, command, how));
    const { channel, resource } = message.place;
    if (channel?.isSequential)
      this.#ahead.set(
        resource,
        answered.then(() => this.#ahead.delete(resource)),
      );
    return answered;
  }

  async #track(caller: BoundCaller, { topic, place, size }: Message, answered: Promise<Execution>): Promise<Execution> {
    const weight = Math.ceil(size / BYTES_A_PACKET);
    this.#weigh(weight);
    const execution = await answered;
    if (execution.outcome && place.channel?.reader.moves) this.#driven.set(place.asset, caller);
    this.client.door.notices.tell(this.client, caller.tokenId, topic, execution);
    this.#weigh(-weight);
    return execution;
  }

  #answer(cmd: "puback" | "pubrec" | "pubcomp", messageId: number, answer: Answer | Promise<Answer>): void {
    const slot: { frame: Buffer | undefined } = { frame: undefined };
    this.#answers.push(slot);
    this.#weigh(0.5);
    void Promise.resolve(answer).then(({ reasonCode, reason }) => {
      slot.frame = this.client.encode({ cmd, messageId, reasonCode }, reason);
      while (this.#answers[0]?.frame) this.client.stream.write(this.#answers.shift()?.frame as Buffer);
      this.#weigh(-0.5);
    });
  }

  /** A client that sends faster than the ledger and the broker take is read no further, and TCP slows it down. */
  #weigh(change: number): void {
    this.#load += change;
    const limit = 2 * RECEIVE_MAXIMUM;
    if (this.#load >= limit) this.#resume ??= this.client.stream.hold();
    else if (this.#resume && this.#load < limit / 2) {
      queueMicrotask(this.#resume);
      this.#resume = undefined;
    }
    if (this.#load === 0) this.#whenIdle?.();
  }

  /** Once the last publish is answered, stops what the connection was driving. A goal outlasts one that ended in order. */
  async finish(what: "stream" | "motion"): Promise<void> {
    if (this.#load > 0) {
      await new Promise<void>((resolve) => {
        this.#whenIdle = resolve;
      });
    }
    for (const [asset, caller] of this.#driven) this.client.door.gateway.assets.abandon(caller, asset, what);
  }
}
