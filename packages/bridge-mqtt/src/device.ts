import { type Command, overlaps, type SetpointValue, type StateReport } from "@sint/core";
import type { AssetLink, AssetPort, BridgedDevice, Delivery, Permit } from "@sint/gate-policy-gateway";
import type { IPublishPacket } from "mqtt-packet";
import type { Broker } from "./broker.js";
import type { Entry } from "./entry.js";
import { type Envelope, sendable } from "./envelope.js";
import { OrderKeeper } from "./link/order-keeper.js";
import type { Channel, Machine } from "./profile.js";
import { assetName, channelOf } from "./topic-map.js";
import { DEVICE, fill, filterOf, isTopic, resourceOf, shapeOf } from "./topics.js";
import { REASON } from "./wire/reasons.js";

const FILTERED = ["subscribe"];
const MAX_KNOWN_TOPICS = 64;

/** One asset behind a broker. A fleet is one too, which takes subscriptions, and hears an e-stop that its devices share. */
export class Device implements BridgedDevice, AssetLink, Machine {
  readonly scheme = "mqtt";
  readonly fedFailsafe = "lockTopic";
  readonly filtered = FILTERED;
  readonly link = this;
  readonly name: string;
  readonly isFleet: boolean;
  readonly stopsRestrain: boolean;
  #port: AssetPort | undefined;
  #isLinked = false;
  readonly #channels = new Map<string, readonly [topic: string, channel: Channel]>();
  readonly #readBack = new Map<string, readonly [value: SetpointValue, atMs: number]>();
  readonly #order = new OrderKeeper();

  constructor(
    private readonly broker: Broker,
    readonly entry: Entry,
    private readonly id: string | undefined,
  ) {
    this.stopsRestrain = entry.stopsRestrain ?? false;
    this.name = assetName(entry, id);
    this.isFleet = entry.isFleet && id === undefined;
  }

  get safeCommands(): BridgedDevice["safeCommands"] {
    const resource = (template: string) => resourceOf(this.name, this.topic(template));
    return (this.isFleet ? [] : this.entry.safe).map(({ topic, params, stops, tolerance }) => ({
      resource: resource(topic),
      action: "publish",
      params,
      stops: stops?.map(resource),
      tolerance,
    }));
  }

  get state(): BridgedDevice["state"] {
    const { watches } = this.entry;
    if (!this.isFleet) return watches.flatMap(({ state }) => state).sort((a, b) => b.maxAgeMs - a.maxAgeMs);
    const shared = watches.filter(({ topic }) => !topic.includes(DEVICE)).flatMap(({ state }) => state);
    return shared
      .filter(({ reports }) => reports.includes("estop"))
      .map(({ maxAgeMs }) => ({ reports: ["estop"], maxAgeMs }));
  }

  carries(resource: string, action: string): boolean {
    if (action === "publish") return this.#channelAt(resource) !== undefined;
    const filter = action === "subscribe" && filterOf(resource);
    return !!filter && this.entry.topics.some((topic) => overlaps(shapeOf(this.topic(topic)), shapeOf(filter)));
  }

  #channelAt(resource: string): readonly [topic: string, channel: Channel] | undefined {
    const known = this.#channels.get(resource);
    if (known) return known;
    const topic = filterOf(resource);
    const channel = topic && isTopic(topic) && !this.isFleet ? channelOf(this.entry, this.id, topic) : undefined;
    if (!topic || !channel) return undefined;
    if (this.#channels.size < MAX_KNOWN_TOPICS) this.#channels.set(resource, [topic, channel]);
    return [topic, channel];
  }

  open(port: AssetPort): void {
    this.#port = port;
    this.broker.attach(this);
  }

  deliver(command: Command, permit: Permit): Promise<Delivery> {
    if (command.action === "subscribe") return this.broker.readOne(this.name, filterOf(command.resource) as string);
    const [topic, channel] = this.#channelAt(command.resource) as readonly [string, Channel];
    const envelope: Envelope | undefined = command.envelope;
    // Over HTTP nobody names a QoS, and an acknowledgement is what makes an outcome worth having.
    const { qos: asked = 1, retain = false, header, properties: given } = envelope ?? {};
    const qos = this.entry.atMostOnce && !channel.isNote ? 0 : asked;
    const properties = given ? sendable(given) : {};
    if (!channel.isNote) {
      const lastsS = Math.min(2 ** 31, Math.max(1, Math.floor(permit.lastsMs / 1000)));
      properties.messageExpiryInterval = Math.min(lastsS, properties.messageExpiryInterval || Infinity);
    }
    const payload = channel.encode(command.params, this, header);
    if (payload === undefined)
      return Promise.resolve({ status: "failed", detail: "it does not fit what was sent since it was judged" });
    if (envelope) this.broker.echoes.get(envelope)?.(payload);
    const packet: IPublishPacket = { cmd: "publish", topic, payload, qos, retain, dup: false, properties };
    const admits = () => this.#port?.admits(permit) ?? false;
    const { link } = this.broker;
    if (channel.isNote)
      return new Promise<Delivery>((settle) => link.post({ packet, admits, settle }, true)).then(unheardIsDone);
    return new Promise((settle) => this.#order.post(link, { packet, admits, settle }, qos === 2));
  }

  /** At QoS 1 and with no expiry, so that a device which comes back finds it behind whatever was queued for it. */
  makeSafe(commands: readonly Command[]): boolean {
    const { link } = this.broker;
    if (!link.isUp) return false;
    for (const { resource, params } of commands) {
      const [topic, channel] = this.#channelAt(resource) as readonly [string, Channel];
      const payload = channel.encode(params, this, undefined);
      if (payload === undefined) continue;
      if (this.entry.atMostOnce) link.sendAtOnce(topic, payload);
      else this.#order.sendSafe(link, topic, payload);
    }
    return true;
  }

  flush(): void {
    this.broker.link.flush();
  }

  feed(healthy: boolean): void {
    if (this.entry.lockTopic) this.ask(this.topic(this.entry.lockTopic), String(!healthy));
  }

  close(): Promise<void> {
    return this.broker.link.close();
  }

  topic(template: string): string {
    return fill(template, this.id);
  }

  report(state: StateReport, atMs: number): void {
    this.#port?.report(state, { ageMs: performance.now() - atMs });
  }

  /** Values may come in several messages. Together they are as old as the oldest. */
  readBack(setpoints: Iterable<readonly [string, SetpointValue]>, atMs: number): void {
    let heard = false;
    for (const [name, value] of setpoints) heard = !!this.#readBack.set(name, [value, atMs]);
    if (!heard) return;
    const values: Record<string, SetpointValue> = {};
    let oldestMs = atMs;
    for (const [name, [value, heardAtMs]] of this.#readBack) {
      values[name] = value;
      oldestMs = Math.min(oldestMs, heardAtMs);
    }
    this.report({ setpoints: values }, oldestMs);
  }

  linked(isLinked: boolean): void {
    this.#isLinked = isLinked;
    this.present(!this.entry.watches.some(({ tellsPresence }) => tellsPresence));
  }

  present(isPresent: boolean): void {
    this.#port?.linkChanged(this.#isLinked && (isPresent || this.isFleet));
  }

  arrived(): void {
    this.#port?.arrived();
  }

  ask(topic: string, payload: Buffer | string): void {
    this.broker.link.sendAtOnce(topic, payload);
  }

  /** For a fleet. */
  discovered(device: string): void {
    this.#port?.discovered(device);
  }
}

function unheardIsDone(delivery: Delivery): Delivery {
  return delivery.result === REASON.noSubscribers ? { status: "done", result: delivery.result } : delivery;
}
