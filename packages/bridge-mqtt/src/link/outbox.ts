import type { Delivery } from "@sint/gate-policy-gateway";
import type { IPublishPacket, Packet, QoS } from "mqtt-packet";
import { describeReason, REASON } from "../wire/reasons.js";
import type { Uplink } from "../wire/uplink.js";

/** 3.1.1 has no way to tell it, and this is the default of Mosquitto. */
const WINDOW_OF_311 = 20;
const MAX_UNCONFIRMED = 8192;
const MAX_BACKLOG_BYTES = 64 << 10;
const MAX_WAITING = 65_536;

const DONE: Delivery = { status: "done" };
const ENDED: Delivery = { status: "failed", detail: "its permit has ended" };
export const LINK_DOWN: Delivery = { status: "failed", detail: "the link to the broker is down" };
const UNKNOWN: Delivery = { status: "unknown", detail: "the link dropped before the broker answered" };

export interface Letter {
  readonly packet: IPublishPacket;
  /** Asked in the same tick as the send. */
  admits(): boolean;
  /** It has been written. */
  left?(): void;
  /** A `result` is the broker's reason code. */
  settle(delivery: Delivery): void;
}

/** What is published on one connection: in order, within the broker's limits, and each once at most. */
export class Outbox {
  #waiting: Letter[] = [];
  #next = 0;
  /** By packet id. */
  readonly #unanswered = new Map<number, Letter>();
  /** Those at QoS 0, oldest first. */
  #unconfirmed: Letter[] = [];
  #confirming = 0;
  #lastId = 0;
  #closed = false;

  /** `spoilt` says that the broker holds a message which must never be released, and which only a disconnect discards. */
  constructor(
    readonly uplink: Uplink,
    private readonly spoilt: () => void,
  ) {}

  get isIdle(): boolean {
    return this.#next === this.#waiting.length && this.#unanswered.size + this.#unconfirmed.length === 0;
  }

  /** Whether a message at QoS 1 would leave at once. */
  get isClear(): boolean {
    return this.#next === this.#waiting.length && this.#hasRoom(1);
  }

  post(letter: Letter): void {
    if (this.#closed) letter.settle(LINK_DOWN);
    else if (this.#waiting.length - this.#next >= MAX_WAITING)
      letter.settle({ status: "failed", detail: "the link is congested" });
    else {
      this.#waiting.push(letter);
      this.pump();
    }
  }

  /** Takes away those that have not left. */
  takeWaiting(): Letter[] {
    const waiting = this.#waiting.slice(this.#next);
    this.#waiting = [];
    this.#next = 0;
    return waiting;
  }

  pump(): void {
    while (this.uplink.connack && this.#next < this.#waiting.length) {
      const letter = this.#waiting[this.#next] as Letter;
      const admitted = letter.admits();
      if (admitted && !this.#hasRoom(letter.packet.qos)) break;
      this.#next++;
      if (admitted) this.#send(letter);
      else letter.settle(ENDED);
    }
    if (this.#next * 2 >= this.#waiting.length) this.#waiting = this.takeWaiting();
  }

  #hasRoom(qos: QoS): boolean {
    const { connack, stream } = this.uplink;
    const window = stream.version === 5 ? (connack?.properties?.receiveMaximum ?? 65_535) : WINDOW_OF_311;
    const busy = this.#unanswered.size + this.#unconfirmed.length > 0;
    if (busy && stream.backlog >= MAX_BACKLOG_BYTES) return false;
    return (
      this.#unconfirmed.length < MAX_UNCONFIRMED &&
      (qos === 0 || this.#unanswered.size < Math.min(window, MAX_UNCONFIRMED))
    );
  }

  #send(letter: Letter): void {
    const { access, connack, stream } = this.uplink;
    const { maximumQoS = 2, maximumPacketSize = Infinity, retainAvailable = true } = connack?.properties ?? {};
    const { packet } = letter;
    packet.qos = Math.min(packet.qos, maximumQoS) as QoS;
    if (packet.qos > 0) packet.messageId = this.#freeId();
    const frame = stream.encode(packet);
    // The broker would close the connection, which is every device's.
    if (
      frame.length > Math.min(maximumPacketSize, access.maxPacketBytes ?? Infinity) ||
      (packet.retain && !retainAvailable)
    ) {
      letter.settle({ status: "failed", detail: "the broker takes no message that large, or none retained" });
      return;
    }
    stream.write(frame);
    letter.left?.();
    if (packet.messageId) this.#unanswered.set(packet.messageId, letter);
    else if (this.#unconfirmed.push(letter) === 1) this.#confirm();
  }

  #confirm(): void {
    // The ping is written when this tick's messages have been.
    queueMicrotask(() => {
      this.#confirming = this.#unconfirmed.length;
      this.uplink.confirm(() => {
        for (const letter of this.#unconfirmed.splice(0, this.#confirming)) letter.settle(DONE);
        if (this.#unconfirmed.length > 0) this.#confirm();
        this.pump();
      });
    });
  }

  #freeId(): number {
    do this.#lastId = (this.#lastId % 65_535) + 1;
    while (this.#unanswered.has(this.#lastId));
    return this.#lastId;
  }

  receive(packet: Packet): void {
    if (packet.cmd !== "puback" && packet.cmd !== "pubrec" && packet.cmd !== "pubcomp") return;
    const { messageId = 0, reasonCode = 0 } = packet;
    const letter = this.#unanswered.get(messageId);
    if (!letter) return;
    const awaitsRelease = packet.cmd === "pubrec" && reasonCode < REASON.unspecified;
    if (awaitsRelease && letter.admits()) {
      this.uplink.stream.send({ cmd: "pubrel", messageId, reasonCode: 0 });
      return;
    }
    this.#unanswered.delete(messageId);
    if (awaitsRelease) {
      // Some brokers pass a message on before it is released.
      letter.settle({ status: "unknown", detail: "its permit ended before it was released" });
      this.spoilt();
    } else letter.settle(outcomeOf(reasonCode));
    this.pump();
  }

  closed(): void {
    this.#closed = true;
    for (const letter of [...this.#unanswered.values(), ...this.#unconfirmed.splice(0)]) letter.settle(UNKNOWN);
    this.#unanswered.clear();
    for (const letter of this.takeWaiting()) letter.settle(LINK_DOWN);
  }
}

function outcomeOf(reasonCode: number): Delivery {
  if (reasonCode === REASON.success) return DONE;
  const detail =
    reasonCode === REASON.noSubscribers
      ? "nothing is subscribed to the topic"
      : `the broker refused it (${describeReason(reasonCode)})`;
  return { status: "failed", detail, result: reasonCode };
}
