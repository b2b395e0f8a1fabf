import type { Surroundings } from "@sint/bridging";
import { type AssetSpec, allOk, encodeSegment, err, invalidAt, isErr, ok, type Result } from "@sint/core";
import type { BridgedAsset } from "@sint/gate-policy-gateway";
import { readDevices } from "./device-list.js";
import { withEnvelope } from "./envelope.js";
import { plainProfile } from "./plain/plain-profile.js";
import type { Channel, Profile } from "./profile.js";
import type { MqttEntry } from "./settings.js";
import { sparkplugProfile } from "./sparkplug/sparkplug-profile.js";
import { DEVICE, fill, isTopic, resourceOf, within } from "./topics.js";
import { vda5050Profile } from "./vda5050/vda5050-profile.js";

export type EntrySettings = MqttEntry & Pick<AssetSpec, "failsafe">;

/** One entry of the configuration: a device, or a fleet of them. */
export interface Entry extends Profile {
  readonly name: string;
  readonly isFleet: boolean;
  /** Undefined where a fleet's devices are discovered. */
  readonly devices: readonly string[] | undefined;
  readonly lockTopic: string | undefined;
}

export function compileEntry(name: string, settings: EntrySettings, surroundings: Surroundings): Result<Entry> {
  const { sparkplug, vda5050, failsafe } = settings;
  if (sparkplug && vda5050) return invalidAt(["vda5050"], "an asset speaks either Sparkplug or VDA 5050");
  const compiled = allOk([
    plainProfile(settings),
    sparkplug ? sparkplugProfile(sparkplug) : vda5050 ? vda5050Profile(vda5050) : ok(undefined),
  ]);
  if (isErr(compiled)) return err(compiled.failure);
  const [plain, standard] = compiled.success;
  const topics = [...plain.topics, ...(standard?.topics ?? [])];
  const devices = settings.devices && readDevices(settings.devices, surroundings);
  if (devices && isErr(devices)) return invalidAt(["devices"], devices.failure.message);
  return checked({
    ...standard,
    name,
    topics,
    channels: [...plain.channels, ...(standard?.channels ?? [])],
    watches: [...(standard?.watches ?? []), ...plain.watches],
    safe: [...plain.safe, ...(standard?.safe ?? [])],
    isFleet: topics.some((topic) => topic.includes(DEVICE)),
    devices: devices?.success,
    lockTopic: typeof failsafe === "object" && failsafe.kind === "lockTopic" ? failsafe.topic : undefined,
  });
}

function checked(entry: Entry): Result<Entry> {
  const { topics, channels, watches, isFleet, devices, lockTopic } = entry;
  if (topics.length === 0)
    return invalidAt(["topics"], "is missing; say which topics are this asset's, such as plant/valve-1/#");
  if (isFleet && topics.some((topic) => topic.split(DEVICE).length !== 2))
    return invalidAt(["topics"], `in a fleet each of them must hold ${DEVICE} once`);
  if (devices && !isFleet) return invalidAt(["devices"], `has no effect without ${DEVICE} in the asset's topics`);
  const stray = channels.find(({ topic }) => !topics.some((own) => within(topic, own)));
  if (stray) return invalidAt(stray.path, `${stray.topic} is not within the asset's topics`);
  const unfilled = !isFleet && [...channels, ...watches].find(({ topic }) => topic.includes(DEVICE));
  if (unfilled) return invalidAt(unfilled.path, `has ${DEVICE}, and the asset's topics do not`);
  if (isFleet && !devices && !watches.some(({ topic }) => topic.includes(DEVICE)))
    return invalidAt(["devices"], `is missing; with no reports that hold ${DEVICE}, no device could become known`);
  if (lockTopic && (!isTopic(fill(lockTopic, "x")) || lockTopic.includes(DEVICE) !== isFleet))
    return invalidAt(["failsafe", "topic"], `must have no wildcard, and hold ${DEVICE} in a fleet alone`);

  const sources = new Set<string>();
  for (const { state, tellsPresence, path } of watches) {
    for (const input of [...state.flatMap(({ reports }) => reports), ...(tellsPresence ? ["online"] : [])]) {
      // Two topics would overwrite each other, and one's all-clear would hide the other's alarm.
      if (sources.has(input) && input !== "setpoints") return invalidAt(path, `${input} already has a source`);
      sources.add(input);
    }
  }
  const unread = unreadSetpoint(entry);
  if (!unread) return ok(entry);
  return invalidAt(
    [...unread.path, "setpoints"],
    `lacks ${unread.name}, which a safe payload sets, so no stop could be confirmed`,
  );
}

function unreadSetpoint({
  safe,
  channels,
  watches,
}: Entry): { name: string; path: readonly PropertyKey[] } | undefined {
  const readBack = watches.flatMap(({ setpoints = [] }) => setpoints);
  const set = safe.flatMap(({ topic, params }) => {
    const reading = channels.find((channel) => channel.topic === topic)?.reader.read(params, "");
    return reading && !isErr(reading) ? [...(reading.success.setpoints?.keys() ?? [])] : [];
  });
  const [name, watch] = [
    set.find((each) => !readBack.includes(each)),
    watches.find(({ setpoints }) => setpoints?.length),
  ];
  return name !== undefined && watch ? { name, path: watch.path } : undefined;
}

export function rulesOf({ name, channels }: Entry): BridgedAsset["rules"] {
  const ofChannel = (channel: Channel): BridgedAsset["rules"] => {
    const [resource, actions] = [resourceOf(name, fill(channel.topic)), ["publish"]];
    const parts = Object.entries(channel.parts ?? {}).map(([part, tier]) => ({
      resource: `${resource}/${encodeSegment(part)}`,
      actions,
      tier,
    }));
    return [{ ...channel.rule, resource, actions, reader: withEnvelope(channel) }, ...parts];
  };
  return [
    { resource: `mqtt://${name}/**`, actions: ["subscribe"], tier: "T0_OBSERVE" },
    ...channels.flatMap(ofChannel),
  ];
}
