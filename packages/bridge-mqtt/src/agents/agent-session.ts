import { randomBytes } from "node:crypto";
import type { Duplex } from "node:stream";
import { isErr, messageOf } from "@sint/core";
import type { BoundCaller } from "@sint/gate-policy-gateway";
import type { IConnackPacket, IConnectPacket, Packet } from "mqtt-packet";
import { PacketStream } from "../wire/packet-stream.js";
import { REASON, RETURN_CODES } from "../wire/reasons.js";
import { KEEP_ALIVE_S, Uplink } from "../wire/uplink.js";
import type { Client } from "./client.js";
import type { Door } from "./door.js";
import { Filters } from "./filters.js";
import { faultOf } from "./packet-faults.js";
import { MAX_TOPIC_ALIASES, Publishing } from "./publishing.js";
import { RECEIVE_MAXIMUM } from "./resends.js";
import type { SessionMemory } from "./session-memory.js";
import { Subscriptions } from "./subscriptions.js";
import { Will } from "./will.js";

export const MAX_PACKET_BYTES = 256 << 10;
export const CONNECT_MS = 10_000;
/** A stranger is given little room. */
const MAX_CONNECT_BYTES = 16 << 10;
const MAX_CLIENT_ID_CHARS = 256;
/** A client that leaves this much unread is itself read no further. */
const MAX_BACKLOG_BYTES = 1 << 20;
const CHECK_EVERY_MS = 1000;
const FAULTS: readonly number[] = [REASON.malformed, REASON.protocolError, REASON.tooLarge, REASON.badTopicAlias];

/** The broker that one agent's connection sees. Behind it is a session of its own at the real one. */
export class AgentSession implements Client {
  readonly stream: PacketStream;
  memory!: SessionMemory;
  agentId = "";
  maxBytes = Infinity;
  #connect: IConnectPacket | undefined;
  #state: "new" | "connecting" | "open" | "ended" = "new";
  #uplink: Uplink | undefined;
  #subscriptions: Subscriptions | undefined;
  readonly #publishing = new Publishing(this);
  #will: Will | undefined;
  #leave: (() => void) | undefined;
  #heardAtMs = performance.now();
  #pingedAtMs = performance.now();
  readonly #timer = setInterval(() => this.#check(), CHECK_EVERY_MS);

  constructor(
    socket: Duplex,
    readonly door: Door,
  ) {
    this.stream = new PacketStream(socket, 4, MAX_CONNECT_BYTES, door.turns, {
      received: (packet, frame) => this.#receive(packet, frame.length),
      malformed: (reasonCode, why) => this.end(reasonCode, why),
      closed: () => this.end(REASON.unspecified, "The connection has closed"),
    });
  }

  get username(): string {
    return this.#connect?.username ?? "";
  }

  get isEnded(): boolean {
    return this.#state === "ended";
  }

  caller(): BoundCaller | undefined {
    const caller = this.door.gateway.credentials.callerOf(this.username);
    if (!caller) this.end(REASON.notAuthorized, "The credential is no longer valid");
    return caller;
  }

  /** 3.1.2.11.7: a client can ask to be spared reasons, and none may make a packet too large for it. */
  encode(packet: Packet, reason?: string): Buffer {
    const isFinal = packet.cmd === "connack" || packet.cmd === "disconnect";
    if (
      reason &&
      this.stream.version === 5 &&
      (isFinal || this.#connect?.properties?.requestProblemInformation !== false)
    ) {
      const reasonString = reason.slice(0, 500).replace(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, " ");
      const frame = this.stream.encode({ ...packet, properties: { reasonString } } as Packet);
      if (frame.length <= this.maxBytes) return frame;
    }
    return this.stream.encode(packet);
  }

  #receive(packet: Packet, size: number): void {
    if (this.#state === "ended") return;
    this.#heardAtMs = performance.now();
    const isFirst = this.#state === "new";
    if (isFirst && packet.cmd === "connect") {
      this.#state = "connecting";
      this.stream.version = packet.protocolVersion === 5 ? 5 : 4;
    }
    const fault =
      isFirst === (packet.cmd === "connect") ? faultOf(packet) : "A connection has one CONNECT, and starts with it";
    if (fault) {
      this.end(REASON.protocolError, fault);
      return;
    }
    try {
      this.#dispatch(packet, size);
    } catch (thrown) {
      this.#failed(thrown);
    }
    if (this.stream.backlog > MAX_BACKLOG_BYTES) this.stream.pushBack(this.stream);
  }

  /** mqtt-packet throws at writing some of what it reads. That must cost one connection, and not the gateway. */
  readonly #failed = (thrown: unknown): void => this.end(REASON.malformed, messageOf(thrown));

  #dispatch(packet: Packet, size: number): void {
    const { messageId = 0 } = packet;
    switch (packet.cmd) {
      case "publish":
        this.#publishing.publish(packet, size);
        break;
      case "pubrel":
        this.#publishing.release(messageId);
        break;
      case "puback":
      case "pubrec":
      case "pubcomp":
        this.#uplink?.stream.send({ cmd: packet.cmd, messageId, reasonCode: packet.reasonCode ?? 0 });
        break;
      case "pingreq":
        this.stream.send({ cmd: "pingresp" });
        break;
      case "subscribe":
        this.#subscriptions?.subscribe(packet).catch(this.#failed);
        break;
      case "unsubscribe":
        this.#subscriptions?.unsubscribe(packet);
        break;
      case "connect":
        this.#admit(packet).catch(this.#failed);
        break;
      case "disconnect":
        if (!packet.reasonCode) this.#will = undefined;
        this.#finish(true, "stream", packet.properties?.sessionExpiryInterval);
        break;
      default:
        this.end(REASON.protocolError, `A client does not send ${packet.cmd.toUpperCase()}`);
        break;
    }
  }

  async #admit(connect: IConnectPacket): Promise<void> {
    const { door } = this;
    const { protocolVersion, clientId, clean, username = "", password = "", properties, will } = connect;
    this.#connect = connect;
    this.maxBytes = properties?.maximumPacketSize ?? Infinity;
    if (protocolVersion === 3 || "bridgeMode" in connect)
      return this.end(REASON.unsupportedVersion, "SINT speaks MQTT 3.1.1 and 5");
    if (properties?.authenticationMethod)
      return this.end(REASON.badAuthenticationMethod, "SINT takes a username and a password");
    const caller = door.gateway.credentials.authenticate(username, password.toString());
    if (!caller) return this.end(REASON.badLogin, "Give the username and password that sint credential create prints");
    if (clientId.length > MAX_CLIENT_ID_CHARS || (clientId === "" && !clean && protocolVersion === 4)) {
      return this.end(
        REASON.badClientId,
        `A client id has ${MAX_CLIENT_ID_CHARS} characters at most, and a kept session needs one`,
      );
    }
    const leave = door.connections.admit(door.gateway.scope, caller.id);
    if (isErr(leave)) return this.end(REASON.quotaExceeded, leave.failure.message);
    this.#leave = leave.success;
    this.agentId = caller.id;

    const resume = this.stream.hold();
    const wanted = will && new Will(this, will, properties?.sessionExpiryInterval ?? 0);
    const refusal = await wanted?.refusal();
    if (refusal) return this.end(REASON.notAuthorized, `The Will is refused. ${refusal}`);
    if (this.#state === "ended") return;
    const assigned = clientId === "" ? randomBytes(8).toString("hex") : undefined;
    // Under its credential's name, a client id can be neither a device's nor another agent's.
    this.memory = door.claim(`${username}.${assigned ?? clientId}`);
    door.enter(this);
    this.#dial(connect, (connack) => {
      this.#will = wanted;
      this.#open(connack, assigned);
      resume();
    });
  }

  get isKept(): boolean {
    const { protocolVersion, clean, properties } = this.#connect ?? {};
    return protocolVersion === 5 ? (properties?.sessionExpiryInterval ?? 0) > 0 : !clean;
  }

  #dial(
    { clean, properties = {} }: Pick<IConnectPacket, "clean" | "properties">,
    opened: (connack: IConnackPacket) => void,
  ): void {
    const { agentAccess } = this.door.broker;
    const version = this.stream.version === 5 ? agentAccess.version : 4;
    const { sessionExpiryInterval, receiveMaximum, maximumPacketSize } = properties;
    const given = Object.entries({ sessionExpiryInterval, receiveMaximum, maximumPacketSize }).filter(
      ([, value]) => value !== undefined,
    );
    // 3.1.1 has one flag for both, so a kept session that starts clean takes a first connection to clear the old one.
    const onlyClears = version === 4 && clean && this.isKept;
    const hello = {
      clientId: this.memory.id,
      clean: version === 5 ? clean : onlyClears || !this.isKept,
      properties: Object.fromEntries(given),
    };
    let hasCleared = false;
    const cleared = () => {
      hasCleared = true;
      void this.#uplink?.close();
    };
    this.#uplink = new Uplink({ ...agentAccess, version }, hello, this.door.deliveryTurns, {
      opened: onlyClears ? cleared : opened,
      received: (packet, frame) => this.#subscriptions?.fromBroker(packet, frame),
      closed: (why) =>
        hasCleared && !this.isEnded
          ? this.#dial({ clean: false, properties }, opened)
          : this.end(REASON.unavailable, `The broker cannot be used: ${why}`),
    });
  }

  #open({ sessionPresent, properties: offered = {} }: IConnackPacket, assigned: string | undefined): void {
    const { memory, stream } = this;
    const upstream = (this.#uplink as Uplink).stream;
    if (sessionPresent) memory.cancelWill();
    else {
      memory.sendWill();
      memory.filters = new Filters();
      memory.decisionFilters.clear();
    }
    this.#state = "open";
    stream.maxBytes = MAX_PACKET_BYTES;
    const subscriptions = new Subscriptions(this, upstream);
    this.#subscriptions = subscriptions;
    this.#publishing.echoOf = (topic) => subscriptions.echoOf(topic);
    const {
      sessionExpiryInterval,
      wildcardSubscriptionAvailable,
      sharedSubscriptionAvailable,
      subscriptionIdentifiersAvailable,
    } = offered;
    const properties = Object.entries({
      receiveMaximum: RECEIVE_MAXIMUM,
      maximumPacketSize: MAX_PACKET_BYTES,
      topicAliasMaximum: MAX_TOPIC_ALIASES,
      assignedClientIdentifier: assigned,
      sessionExpiryInterval,
      wildcardSubscriptionAvailable,
      sharedSubscriptionAvailable,
      subscriptionIdentifiersAvailable: upstream.version === 5 ? subscriptionIdentifiersAvailable : false,
    }).filter(([, value]) => value !== undefined);
    stream.send({
      cmd: "connack",
      sessionPresent: sessionPresent && !this.#connect?.clean,
      reasonCode: 0,
      returnCode: 0,
      properties: Object.fromEntries(properties),
    });
  }

  /** The broker sees none of the client's publishes or pings, so each side's keep-alive is SINT's to keep. */
  #check(): void {
    const nowMs = performance.now();
    if (this.#publishing.isBusy) this.#heardAtMs = nowMs;
    const patienceMs = this.#state === "open" ? (this.#connect?.keepalive || Infinity) * 1500 : CONNECT_MS;
    if (nowMs - this.#heardAtMs > patienceMs) {
      this.end(REASON.keepAliveTimeout, "Nothing came in time");
      return;
    }
    this.#subscriptions?.checkGroups();
    const connack = this.#uplink?.connack;
    if (!connack || nowMs - this.#pingedAtMs < 300 * (connack.properties?.serverKeepAlive || KEEP_ALIVE_S)) return;
    this.#pingedAtMs = nowMs;
    this.#uplink?.stream.send({ cmd: "pingreq" });
  }

  end(reasonCode: number, why: string): void {
    const [state, { version }] = [this.#state, this.stream];
    const returnCode = RETURN_CODES.indexOf(reasonCode === REASON.quotaExceeded ? REASON.unavailable : reasonCode);
    const farewell = () => {
      if (state === "open" && version === 5) {
        // A DISCONNECT has no code for a broker that is away.
        const code = reasonCode === REASON.unavailable ? REASON.unspecified : reasonCode;
        this.stream.write(this.encode({ cmd: "disconnect", reasonCode: code }, why));
      } else if (state === "connecting" && (version === 5 ? reasonCode !== REASON.keepAliveTimeout : returnCode > 0)) {
        this.stream.write(this.encode({ cmd: "connack", sessionPresent: false, reasonCode, returnCode }, why));
      }
    };
    // A packet that cannot be read may have been meant as the next command, or as a stop.
    this.#finish(false, FAULTS.includes(reasonCode) ? "motion" : "stream", undefined, farewell);
  }

  /** What has been put to the gateway is answered first, so that the client has no cause to send it again. */
  #finish(isOrderly: boolean, what: "stream" | "motion", sessionExpiryInterval?: number, farewell?: () => void): void {
    if (this.#state === "ended") return;
    this.#state = "ended";
    clearInterval(this.#timer);
    this.stream.hold();
    void this.#uplink?.close(sessionExpiryInterval === undefined ? undefined : { sessionExpiryInterval });
    this.#subscriptions = undefined;
    this.door.notices.leave(this);
    this.#will?.fallDue();
    if (this.memory) this.door.leave(this, !isOrderly || this.isKept);
    void this.#publishing.finish(what).then(() => {
      farewell?.();
      this.stream.end();
      this.#leave?.();
    });
  }
}
