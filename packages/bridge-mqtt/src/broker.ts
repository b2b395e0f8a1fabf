import { BoundedMap, includesAsset, PatternIndex } from "@sint/core";
import type { Delivery } from "@sint/gate-policy-gateway";
import type { IPublishPacket } from "mqtt-packet";
import type { Device } from "./device.js";
import type { Entry } from "./entry.js";
import { Heard } from "./heard.js";
import { BrokerLink } from "./link/broker-link.js";
import { listenBriefly } from "./link/one-read.js";
import { bytesOf } from "./plain/payloads.js";
import type { Channel, Watch } from "./profile.js";
import type { BrokerSettings } from "./settings.js";
import { assetName, TopicMap } from "./topic-map.js";
import { fill, isTopic, resourceOf, shapeOf, within } from "./topics.js";
import type { Access } from "./wire/uplink.js";

const MAX_KNOWN_TOPICS = 65_536;
const MAX_KNOWN_CHARS = 256;
const READ_TIMEOUT_MS = 2000;
const MAX_READS = 256;

/** A topic, as the gateway is asked about it. */
export interface Place {
  /** The broker's own name stands in where the topic is no asset's. No rule allows anything there. */
  readonly asset: string;
  readonly resource: string;
  readonly isOwned: boolean;
  readonly channel: Channel | undefined;
}

type Hearer = (message: Heard) => void;

/** One broker, and the assets behind it. */
export class Broker {
  readonly map = new TopicMap();
  readonly entries: Entry[] = [];
  /** By the envelope of a message: who wants to know the bytes that were sent for it. */
  readonly echoes = new WeakMap<object, (payload: Buffer | string) => void>();
  /** Those that the kernel has opened, by name and by entry. */
  readonly #devices = new Map<string, Device>();
  readonly #ofEntry = new Map<Entry, Device[]>();
  /** The last message of each topic that a fleet shares, for the devices that are discovered after it. */
  readonly #lastShared = new Map<Watch, Heard>();
  readonly #places = new BoundedMap<string, Place>(MAX_KNOWN_TOPICS);
  readonly #hearers = new BoundedMap<string, Hearer[]>(MAX_KNOWN_TOPICS);
  #link: BrokerLink | undefined;
  #reads = 0;

  constructor(
    readonly name: string,
    readonly settings: BrokerSettings,
    readonly access: Access,
    readonly agentAccess: Access,
  ) {}

  /** None lies within another, for which a broker may send a message twice. */
  get filters(): string[] {
    const all = new Set(
      this.entries.flatMap(({ watches, taps = [] }) => [...watches, ...taps].map(({ topic }) => fill(topic))),
    );
    const index = new PatternIndex<string>();
    for (const filter of all) index.add(shapeOf(filter), filter);
    return [...all].filter(
      (filter) => !index.match(shapeOf(filter)).some((other) => other !== filter && within(filter, other)),
    );
  }

  /** It connects when it is first asked for. */
  get link(): BrokerLink {
    this.#link ??= new BrokerLink(this.access, this.filters, {
      changed: (up) => this.#changed(up),
      heard: (packet) => this.#hear(packet),
    });
    return this.#link;
  }

  attach(device: Device): void {
    const { entry } = device;
    this.#devices.set(device.name, device);
    const others = this.#ofEntry.get(entry) ?? [];
    others.push(device);
    this.#ofEntry.set(entry, others);
    if (!this.link.isUp) return;
    device.linked(true);
    for (const watch of entry.watches) {
      const last = this.#lastShared.get(watch);
      if (last) watch.hear(last, device);
    }
  }

  #changed(up: boolean): void {
    this.#lastShared.clear();
    for (const device of this.#devices.values()) device.linked(up);
    if (up) for (const [entry, devices] of this.#ofEntry) entry.linked?.(devices);
  }

  #hear({ topic, payload, retain }: IPublishPacket): void {
    const message = new Heard(payload as Buffer, retain);
    for (const hear of this.#hearers.get(topic) ?? this.#hearersOf(topic, message)) hear(message);
  }

  #hearersOf(topic: string, { payload }: Heard): Hearer[] {
    if (!isTopic(topic)) return [];
    const watches = this.map.watchesOf(topic);
    const taps = this.map.tapsOf(topic).map(
      ({ entry, tap }): Hearer =>
        (message) =>
          tap.hear(message, topic, this.#ofEntry.get(entry) ?? []),
    );
    const hearers = watches.flatMap(({ entry, watch, device: id }): Hearer[] => {
      if (id === undefined) {
        const hearAll: Hearer = (message) => {
          this.#lastShared.set(watch, message);
          for (const device of this.#ofEntry.get(entry) ?? []) watch.hear(message, device);
        };
        return [hearAll];
      }
      const name = assetName(entry, id);
      // An empty message is how a device that has gone is erased from the broker.
      if (!this.#devices.has(name) && !watch.isHearsay && payload.length > 0)
        this.#devices.get(entry.name)?.discovered(id);
      const device = this.#devices.get(name);
      return device ? [(message) => watch.hear(message, device)] : [];
    });
    const all = [...taps, ...hearers];
    if (hearers.length === watches.length && topic.length <= MAX_KNOWN_CHARS) this.#hearers.set(topic, all);
    return all;
  }

  placeOf(topic: string): Place {
    const known = this.#places.get(topic);
    if (known) return known;
    const owner = this.map.ownerOf(topic);
    const name = owner ? assetName(owner.entry, owner.device) : this.name;
    const isKnown = !owner || this.#devices.has(name);
    const asset = isKnown ? name : owner.entry.name;
    const place = {
      asset,
      resource: resourceOf(asset, topic),
      isOwned: !!owner,
      channel: isKnown ? owner?.channel : undefined,
    };
    if (isKnown && topic.length <= MAX_KNOWN_CHARS) this.#places.set(topic, place);
    return place;
  }

  /** What a subscription needs. */
  resourcesOf(filter: string): string[] {
    const resources = this.map.resourcesOf(filter, (asset) => this.#devices.has(asset));
    return resources.length > 0 ? resources : [resourceOf(this.name, filter)];
  }

  /** The retained or else the next message of an asset, for a read over HTTP. */
  async readOne(asset: string, filter: string): Promise<Delivery> {
    if (this.#reads >= MAX_READS) return { status: "failed", detail: `${MAX_READS} reads are waiting already` };
    let result: unknown;
    this.#reads++;
    const { fault } = await listenBriefly(this.agentAccess, [filter], READ_TIMEOUT_MS, ({ topic, payload, retain }) => {
      const place = isTopic(topic) ? this.placeOf(topic) : undefined;
      if (place?.isOwned && includesAsset(asset, place.asset))
        result = { topic, payload: bytesOf(payload as Buffer), retain };
      return result !== undefined;
    });
    this.#reads--;
    if (result) return { status: "done", result };
    return {
      status: "failed",
      detail: fault ? `the broker cannot be read: ${fault.why}` : `no message came in ${READ_TIMEOUT_MS} ms`,
    };
  }
}
