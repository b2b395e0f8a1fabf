import { randomBytes } from "node:crypto";
import { Pulse, Redial, Turns } from "@sint/bridging";
import type { IConnectPacket, IPublishPacket, Packet } from "mqtt-packet";
import { type Access, Uplink } from "../wire/uplink.js";
import { type Letter, LINK_DOWN, Outbox } from "./outbox.js";

const REPORTS_A_TURN = 256;
const FILTERS_AT_ONCE = 8;

export interface LinkEvents {
  changed(up: boolean): void;
  heard(packet: IPublishPacket): void;
}

/**
 * A clean session, so that the broker keeps nothing of it for later. 23 characters are what every broker takes. Without a
 * Receive Maximum, Mosquitto sends 20 reports at a time, queues 1,000, and drops the rest of a fleet's.
 */
export function ownHello(): Pick<IConnectPacket, "clientId" | "clean" | "properties"> {
  const clientId = `sint-link-${randomBytes(6).toString("hex")}`;
  return { clientId, clean: true, properties: { receiveMaximum: 65_535 } };
}

export function subscribeAll(uplink: Uplink, filters: readonly string[]): void {
  for (let from = 0; from < filters.length; from += FILTERS_AT_ONCE) {
    const subscriptions = filters.slice(from, from + FILTERS_AT_ONCE).map((topic) => ({ topic, qos: 1 as const }));
    uplink.stream.send({ cmd: "subscribe", messageId: ((from / FILTERS_AT_ONCE) % 65_535) + 1, subscriptions });
  }
}

/**
 * The gateway's own link to a broker. Commands and safe commands share its main connection, so none can overtake a stop.
 * QoS 2 and notes have a side connection, which can be dropped without harm to any device's link.
 */
export class BrokerLink {
  readonly #turns = new Turns(REPORTS_A_TURN);
  readonly #redial = new Redial(() => this.#dialMain());
  readonly #outboxes = new Set<Outbox>();
  #main: Outbox | undefined;
  #side: Outbox | undefined;
  #closed: Promise<unknown> | undefined;

  constructor(
    private readonly access: Access,
    private readonly filters: readonly string[],
    private readonly events: LinkEvents,
  ) {
    this.#dialMain();
  }

  get isUp(): boolean {
    return this.#main?.uplink.connack !== undefined;
  }

  post(letter: Letter, bySide: boolean): void {
    if (!this.#main || !this.isUp || this.#closed) letter.settle(LINK_DOWN);
    else if (bySide) (this.#side ?? this.#dialSide()).post(letter);
    else this.#main.post(letter);
  }

  /** Whether a message at QoS 1 would leave by the main connection at once. */
  get isClear(): boolean {
    return this.#main?.isClear ?? false;
  }

  /** At QoS 0, ahead of whatever waits. */
  sendAtOnce(topic: string, payload: Buffer | string): void {
    if (this.isUp)
      this.#main?.uplink.stream.send({ cmd: "publish", topic, payload, qos: 0, retain: false, dup: false });
  }

  flush(): void {
    this.#main?.uplink.stream.flush();
  }

  #dial(opened: (uplink: Uplink) => void, closed: (outbox: Outbox) => void): Outbox {
    let pulse: Pulse | undefined;
    let isSpoilt = false;
    const retireIfDue = () => isSpoilt && outbox.isIdle && uplink.connack && void uplink.close();
    const uplink: Uplink = new Uplink(this.access, ownHello(), this.#turns, {
      opened: () => {
        // Only a ping's answer counts. It queues behind the reports, so a backlog of them counts as a dead link.
        const answered = () => {
          pulse?.hear();
          retireIfDue();
        };
        pulse = new Pulse(
          () => uplink.confirm(answered),
          () => uplink.drop("it has stopped answering"),
        );
        opened(uplink);
        outbox.pump();
      },
      received: (packet) => this.#receive(outbox, packet),
      closed: () => {
        pulse?.end();
        this.#outboxes.delete(outbox);
        closed(outbox);
        outbox.closed();
      },
    });
    const outbox: Outbox = new Outbox(uplink, () => {
      if (isSpoilt || this.#closed) return;
      isSpoilt = true;
      const fresh = this.#dialSide();
      for (const letter of outbox.takeWaiting()) fresh.post(letter);
    });
    this.#outboxes.add(outbox);
    return outbox;
  }

  #dialMain(): void {
    let wasUp = false;
    this.#main = this.#dial(
      (uplink) => {
        wasUp = true;
        this.#redial.connected();
        subscribeAll(uplink, this.filters);
        this.events.changed(true);
        this.#side ??= this.#dialSide();
      },
      () => {
        if (this.#closed) return;
        for (const { uplink } of this.#outboxes) uplink.drop("the main connection dropped");
        this.#side = undefined;
        if (wasUp) this.events.changed(false);
        this.#redial.dropped();
      },
    );
  }

  #dialSide(): Outbox {
    this.#side = this.#dial(
      () => undefined,
      (outbox) => {
        if (this.#side === outbox) this.#side = undefined;
      },
    );
    return this.#side;
  }

  #receive(outbox: Outbox, packet: Packet): void {
    if (packet.cmd !== "publish") {
      outbox.receive(packet);
      return;
    }
    if (packet.qos > 0) outbox.uplink.stream.send({ cmd: "puback", messageId: packet.messageId, reasonCode: 0 });
    this.events.heard(packet);
  }

  async close(): Promise<void> {
    this.#redial.end();
    this.#closed ??= Promise.all([...this.#outboxes].map(({ uplink }) => uplink.close()));
    await this.#closed;
  }
}
