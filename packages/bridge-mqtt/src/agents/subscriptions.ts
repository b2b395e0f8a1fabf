import { crc32 } from "node:zlib";
import { refusalOf } from "@sint/bridging";
import { BoundedMap } from "@sint/core";
import type {
  IPublishPacket,
  ISubackPacket,
  ISubscribePacket,
  ISubscription,
  IUnsubackPacket,
  IUnsubscribePacket,
  Packet,
} from "mqtt-packet";
import { isTopic } from "../topics.js";
import type { PacketStream } from "../wire/packet-stream.js";
import { REASON } from "../wire/reasons.js";
import type { Client } from "./client.js";
import { Entitlements, MAX_FILTERS } from "./entitlements.js";
import { isForDecisions, reachesDecisions } from "./notices.js";
import { splitShare } from "./packet-faults.js";

const DECIDED_AT_ONCE = 64;
const MAX_DECISION_FILTERS = 16;
const MAX_ECHOES = 4096;

/** What SINT answers for a filter by itself. Undefined for one that goes on to the broker. */
type Own = { readonly code: number; readonly reason?: string } | undefined;

/** One connection's subscriptions, on its own session at the broker. */
export class Subscriptions {
  readonly #entitlements: Entitlements;
  /** Takes the broker's answer to the SUBSCRIBE or UNSUBSCRIBE that is out. The client is not read meanwhile. */
  #awaited: ((codes: readonly number[]) => void) | undefined;
  #resume: (() => void) | undefined;
  /** The packet ids of messages at QoS 2 that SINT has answered in the client's place. */
  readonly #dropped = new Set<number>();
  /** How many of the client's own messages are yet to come back, by topic and checksum. */
  readonly #echoes = new BoundedMap<string, number>(MAX_ECHOES);
  /** The token under which it has joined a group. */
  #sharesAs: string | undefined;

  constructor(
    private readonly client: Client,
    private readonly upstream: PacketStream,
  ) {
    this.#entitlements = new Entitlements(client);
    if (client.memory.decisionFilters.size > 0) client.door.notices.join(client);
  }

  /** What follows it waits for its SUBACK, so that a response to the next publish is not missed. */
  async subscribe({ messageId, subscriptions, properties }: ISubscribePacket): Promise<void> {
    const { memory, stream } = this.client;
    this.#resume = stream.hold();
    const own: Own[] = [];
    for (let from = 0; from < subscriptions.length; from += DECIDED_AT_ONCE) {
      const some = subscriptions.slice(from, from + DECIDED_AT_ONCE);
      own.push(...(await Promise.all(some.map((each) => this.#judge(each, from, properties?.subscriptionIdentifier)))));
      if (this.client.isEnded) return;
    }
    const passed = subscriptions.filter((_, index) => !own[index]);
    this.#ask(passed.length > 0 && { cmd: "subscribe", messageId, subscriptions: passed, properties }, (codes) => {
      for (const [index, { topic, nl = false }] of passed.entries()) {
        if ((codes[index] ?? REASON.unspecified) < REASON.unspecified) memory.filters.add(topic, nl);
      }
      let next = 0;
      const granted = own.map((each) => each?.code ?? codes[next++] ?? REASON.unspecified);
      const known = stream.version === 5 ? granted : granted.map((code) => Math.min(code, REASON.unspecified));
      stream.write(
        this.client.encode({ cmd: "suback", messageId, granted: known }, own.find((each) => each?.reason)?.reason),
      );
    });
  }

  async #judge({ topic }: ISubscription, before: number, identifier: number | undefined): Promise<Own> {
    const { door, memory } = this.client;
    const caller = this.client.caller();
    if (!caller) return { code: REASON.notAuthorized };
    const refuse = (reason: string): Own => {
      door.notices.tell(this.client, caller.tokenId, topic, {
        action: "deny",
        denial: { policyViolated: "NOT_GRANTED", reason },
      });
      return { code: REASON.notAuthorized, reason: `NOT_GRANTED: ${reason}` };
    };
    const full = { code: REASON.quotaExceeded, reason: "OVERLOADED: The session has too many subscriptions" };
    if (isForDecisions(topic)) {
      if (!reachesDecisions(topic, caller.tokenId)) return refuse("A token can read only its own decisions");
      if (memory.decisionFilters.size >= MAX_DECISION_FILTERS) return full;
      memory.decisionFilters.set(topic, identifier);
      door.notices.join(this.client);
      return { code: REASON.success };
    }
    if (memory.filters.all.size + before >= MAX_FILTERS && !memory.filters.all.has(topic)) return full;
    const { group, filter } = splitShare(topic);
    // A member of a group takes messages away from the others, who may be devices.
    if (group !== undefined && !door.broker.settings.sharedGroups.includes(group))
      return refuse("The group is not among the broker's sharedGroups");
    if (group !== undefined && this.client.isKept)
      return refuse("A kept session cannot join a group, since it would stay a member after its token has ended");
    const refused = await this.#entitlements.decide(caller, filter);
    const refusal = refused && refusalOf(refused);
    if (group !== undefined && !refusal) this.#sharesAs ??= caller.tokenId;
    return refusal && { code: REASON.notAuthorized, reason: `${refusal.code}: ${refusal.reason}` };
  }

  /** What is withheld from a member of a group is lost to the others too, so it leaves with its token. */
  checkGroups(): void {
    const tokenId = this.#sharesAs;
    if (!tokenId || (this.client.caller()?.tokenId === tokenId && this.client.door.gateway.tokens.isLive(tokenId)))
      return;
    this.client.end(REASON.notAuthorized, "The token under which it joined a group has ended, or been replaced");
  }

  unsubscribe({ messageId, unsubscriptions }: IUnsubscribePacket): void {
    const { memory, stream } = this.client;
    this.#resume = stream.hold();
    const passed = unsubscriptions.filter((topic) => !isForDecisions(topic));
    for (const topic of unsubscriptions) memory.decisionFilters.delete(topic) || memory.filters.delete(topic);
    this.#ask(passed.length > 0 && { cmd: "unsubscribe", messageId, unsubscriptions: passed }, (codes) => {
      let next = 0;
      const granted = unsubscriptions.map(
        (topic) => (isForDecisions(topic) ? undefined : codes[next++]) ?? REASON.success,
      );
      stream.send({ cmd: "unsuback", messageId, granted });
    });
  }

  #ask(packet: Packet | false, answered: (codes: readonly number[]) => void): void {
    this.#awaited = answered;
    if (packet) this.upstream.send(packet);
    else this.#answered([]);
  }

  #answered(codes: readonly number[] = []): void {
    const [awaited, resume] = [this.#awaited, this.#resume];
    this.#awaited = undefined;
    awaited?.(codes);
    if (awaited) resume?.();
  }

  /** Commands leave by the gateway's link, so the broker cannot tell that one is this client's own. */
  echoOf(topic: string): ((payload: Buffer | string) => void) | undefined {
    if (!this.client.memory.filters.shuns(topic)) return undefined;
    return (payload) => {
      const key = `${crc32(payload)} ${topic}`;
      this.#echoes.set(key, (this.#echoes.get(key) ?? 0) + 1);
    };
  }

  #isEcho({ topic, payload }: IPublishPacket): boolean {
    const key = this.#echoes.size > 0 ? `${crc32(payload)} ${topic}` : "";
    const count = this.#echoes.get(key) ?? 0;
    if (count > 1) this.#echoes.set(key, count - 1);
    else this.#echoes.delete(key);
    return count > 0;
  }

  fromBroker(packet: Packet, frame: Buffer): void {
    const { messageId = 0 } = packet;
    if (packet.cmd === "suback" || packet.cmd === "unsuback")
      this.#answered((packet as ISubackPacket | IUnsubackPacket).granted as number[]);
    else if (packet.cmd === "pubrel") {
      if (this.#dropped.delete(messageId)) this.upstream.send({ cmd: "pubcomp", messageId, reasonCode: 0 });
      else this.client.stream.send({ cmd: "pubrel", messageId, reasonCode: packet.reasonCode ?? 0 });
    } else if (packet.cmd === "publish") {
      this.checkGroups();
      const allowed = isTopic(packet.topic) && !this.#isEcho(packet) && this.#entitlements.allows(packet.topic);
      if (typeof allowed === "boolean") {
        this.#deliver(allowed, packet, frame);
        return;
      }
      const resume = this.upstream.hold();
      void allowed.then((isAllowed) => this.#deliver(isAllowed, packet, frame)).then(resume);
    }
  }

  /** What is withheld is still answered, or the broker would wait for ever and send it again. */
  #deliver(isAllowed: boolean, packet: IPublishPacket, frame: Buffer): void {
    const { stream, maxBytes } = this.client;
    const { qos, messageId = 0 } = packet;
    const sent = isAllowed && (stream.version === this.upstream.version ? frame : stream.encode(packet));
    if (sent && sent.length <= maxBytes) {
      stream.write(sent);
      if (stream.backlog > 64 << 10) stream.pushBack(this.upstream);
    } else if (qos > 0) {
      if (qos === 2) this.#dropped.add(messageId);
      this.upstream.send({ cmd: qos === 1 ? "puback" : "pubrec", messageId, reasonCode: 0 });
    }
  }
}
