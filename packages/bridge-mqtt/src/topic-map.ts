import { invalidAt, ok, PatternIndex, type Result } from "@sint/core";
import type { Entry } from "./entry.js";
import type { Channel, Tap, Watch } from "./profile.js";
import { DEVICE, deviceLevel, fill, resourceOf, shapeOf, within } from "./topics.js";

/** A template of an entry. In a fleet with a list there is one for each device. */
interface Claim<T> {
  readonly entry: Entry;
  readonly filter: string;
  /** The level that names the device, or -1. */
  readonly level: number;
  readonly item: T;
}

/** Whose a topic is. */
export interface Owner {
  readonly entry: Entry;
  /** Undefined outside a fleet. */
  readonly device: string | undefined;
  readonly channel: Channel | undefined;
}

export function assetName({ name }: Entry, device: string | undefined): string {
  return device === undefined ? name : `${name}.${device}`;
}

function claimsOf<T>(entry: Entry, template: string, item: T): Claim<T>[] {
  const devices = (template.includes(DEVICE) && entry.devices) || ["+"];
  return devices.map((device) => ({ entry, filter: fill(template, device), level: deviceLevel(template), item }));
}

/** What each topic of one broker is to whom. */
export class TopicMap {
  readonly #owned = new PatternIndex<Claim<undefined>>();
  readonly #channels = new PatternIndex<Claim<Channel>>();
  readonly #watches = new PatternIndex<Claim<Watch | undefined>>();
  readonly #taps = new PatternIndex<{ entry: Entry; tap: Tap }>();

  /** Refuses an entry under which one topic would be two devices', or under which an agent could speak as a device. */
  add(entry: Entry): Result<void> {
    for (const claim of entry.topics.flatMap((topic) => claimsOf(entry, topic, undefined))) {
      const shape = shapeOf(claim.filter);
      const other = this.#owned.meeting(shape).find((each) => each.entry !== entry || each.level !== claim.level);
      if (other)
        return invalidAt(
          ["topics"],
          `${claim.filter} overlaps ${other.filter} of ${other.entry.name}; a topic has one asset`,
        );
      this.#owned.add(shape, claim);
    }
    for (const claim of entry.channels.flatMap((channel) => claimsOf(entry, channel.topic, channel))) {
      const shape = shapeOf(claim.filter);
      const [twin] = this.#channels.meeting(shape);
      if (twin)
        return invalidAt(claim.item.path, `${claim.filter} overlaps ${twin.filter}, so it would be read in two ways`);
      const [watched] = this.#watches.meeting(shape);
      if (watched) return forgeable(claim.item.path, claim, watched);
      this.#channels.add(shape, claim);
    }
    const heard = entry.watches.flatMap((watch) => claimsOf<Watch | undefined>(entry, watch.topic, watch));
    for (const claim of [...heard, ...(entry.lockTopic ? claimsOf(entry, entry.lockTopic, undefined) : [])]) {
      const shape = shapeOf(claim.filter);
      const [channel] = this.#channels.meeting(shape);
      if (channel) return forgeable(claim.item?.path ?? ["failsafe"], channel, claim);
      this.#watches.add(shape, claim);
    }
    for (const tap of entry.taps ?? []) this.#taps.add(shapeOf(fill(tap.topic)), { entry, tap });
    return ok(undefined);
  }

  ownerOf(topic: string): Owner | undefined {
    const shape = shapeOf(topic);
    const [claim] = this.#owned.match(shape);
    const device = claim && topic.split("/")[claim.level];
    // `plant/{device}/#` matches no topic that lacks the device's level.
    if (!claim || (claim.entry.isFleet && device === undefined)) return undefined;
    return { entry: claim.entry, device, channel: this.#channels.match(shape)[0]?.item };
  }

  tapsOf(topic: string): { entry: Entry; tap: Tap }[] {
    return this.#taps.match(shapeOf(topic));
  }

  /** `device` is undefined for a topic that concerns all of an entry. */
  watchesOf(topic: string): { entry: Entry; watch: Watch; device: string | undefined }[] {
    const claims = this.#watches.match(shapeOf(topic));
    return claims.flatMap(({ entry, item, level }) =>
      item ? { entry, watch: item, device: topic.split("/")[level] } : [],
    );
  }

  /** One for each asset that a filter reaches. A fleet stands for its devices, unless the filter names one that `isKnown`. */
  resourcesOf(filter: string, isKnown: (asset: string) => boolean): string[] {
    const levels = filter.split("/");
    const assets = new Set<string>();
    let last: Claim<undefined> | undefined;
    for (const claim of this.#owned.meeting(shapeOf(filter))) {
      const { entry, level } = claim;
      if (entry === last?.entry && level === last.level) continue;
      last = claim;
      const device = assetName(entry, levels[level]);
      assets.add(isKnown(device) ? device : entry.name);
    }
    return [...assets].map((asset) => resourceOf(asset, filter));
  }
}

function forgeable(path: readonly PropertyKey[], channel: Claim<unknown>, watched: Claim<unknown>): Result<never> {
  return invalidAt(
    path,
    `agents may publish on ${channel.filter}, so they could forge ${watched.filter} of ${watched.entry.name}`,
  );
}

export function channelOf({ channels }: Entry, device: string | undefined, topic: string): Channel | undefined {
  return channels.find((channel) => within(topic, fill(channel.topic, device)));
}
