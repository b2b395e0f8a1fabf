import { pointerFollower, reportReader } from "@sint/bridging";
import { allOk, err, hasRates, invalidAt, isErr, ok, type Result, within } from "@sint/core";
import { fieldMapReader } from "@sint/gate-policy-gateway";
import type { Channel, Profile, SafePayload, Watch } from "../profile.js";
import type { CommandSettings, MqttEntry, ReportSettings } from "../settings.js";
import { fill, isTopic } from "../topics.js";
import { bytesReader, json, opaque, plain } from "./payloads.js";

const listOf = (given: string | readonly string[] | undefined) => [given ?? []].flat();

/** A device whose topics the configuration describes: JSON, plain values, or bytes. */
export function plainProfile({ topics, commands, notes, reports }: MqttEntry): Result<Profile> {
  const compiled = allOk({
    channels: allOk(Object.entries(commands).map(([topic, settings]) => commandChannel(topic, settings))),
    watches: allOk(Object.entries(reports).map(([topic, settings]) => reportWatch(topic, settings))),
  });
  if (isErr(compiled)) return err(compiled.failure);
  const noteChannels = listOf(notes).map(
    (topic): Channel => ({
      topic,
      path: ["notes"],
      rule: { tier: "T1_PREPARE" },
      reader: bytesReader("opaque"),
      isNote: true,
      ...opaque,
    }),
  );
  const safe = Object.entries(commands).flatMap(([topic, { safe: params, stops, tolerance }]): SafePayload[] =>
    params === undefined ? [] : [{ topic, params, stops: listOf(stops), tolerance }],
  );
  const { channels, watches } = compiled.success;
  for (const { topic, stops = [] } of safe) {
    const stray = stops.find((each) => !Object.hasOwn(commands, each));
    if (stray) return invalidAt(["commands", topic, "stops"], `${stray} is not among the commands`);
  }
  const unstopped = channels.find(({ topic, reader, rule }) => {
    const needsOne = reader.moves || rule.reverts || rule.stop === "safeValue";
    return needsOne && !safe.some((each) => each.topic === topic || each.stops?.includes(topic));
  });
  if (unstopped)
    return invalidAt(
      [...unstopped.path, "safe"],
      "is missing; give the payload that ends it, or name it in another command's stops",
    );
  return ok({ topics: listOf(topics), channels: [...channels, ...noteChannels], watches, safe });
}

function commandChannel(topic: string, settings: CommandSettings): Result<Channel> {
  const { safe, stops, tolerance, ...rule } = settings;
  const path = ["commands", topic];
  if (safe === undefined && (stops || tolerance !== undefined)) return invalidAt([...path, "safe"], "is missing");
  const mapped = rule.fields && fieldMapReader({ ...rule, resource: "", actions: [] });
  if (mapped && isErr(mapped)) return within(path, mapped.failure);
  const alwaysStops = !mapped && rule.stop === "always";
  const reader = mapped?.success ?? bytesReader(alwaysStops ? "stop" : "opaque");
  if (safe !== undefined) {
    if (!isTopic(fill(topic, "x"))) return invalidAt([...path, "safe"], "needs a topic with no wildcard");
    const reading = reader.read(safe, "");
    if (isErr(reading)) return invalidAt([...path, "safe"], reading.failure);
    if (hasRates(reading.success)) return invalidAt([...path, "safe"], "is itself a motion");
  }
  const codec = !rule.fields ? opaque : "" in rule.fields ? plain : json;
  return ok({ topic, path, rule: alwaysStops ? { ...rule, stop: undefined } : rule, reader, ...codec });
}

function reportWatch(topic: string, settings: ReportSettings): Result<Watch> {
  const path = ["reports", topic];
  if (!isTopic(fill(topic, "x")))
    return invalidAt(path, "must have no wildcard, or one sensor's all-clear would hide another's alarm");
  const compiled = reportReader(settings);
  if (isErr(compiled)) return within(path, compiled.failure);
  const { state, read } = compiled.success;
  const { online } = settings;

  const follow = pointerFollower();

  return ok({
    topic,
    path,
    state,
    tellsPresence: online !== undefined,
    setpoints: Object.keys(settings.setpoints ?? {}),
    hear({ value, atMs, retained }, machine) {
      const presence = online && follow(value, online.at);
      // On a topic that carries other inputs too, a report may leave it out. A Will of another shape is no such report.
      const isOtherReport =
        presence === undefined && typeof value === "object" && state.some(({ reports }) => reports.length > 0);
      if (online && !isOtherReport) machine.present(presence === online.is);
      read((pointer) => follow(value, pointer), machine, atMs, retained);
    },
  });
}
