import { createSecureContext } from "node:tls";
import type { Bridge, Host, Secret, Surroundings } from "@sint/bridging";
import { allOk, err, invalidAt, isErr, messageOf, ok, type Result, within } from "@sint/core";
import type { BridgedAsset, PolicyGateway } from "@sint/gate-policy-gateway";
import { openDoor } from "./agents/listeners.js";
import { Broker } from "./broker.js";
import { Device } from "./device.js";
import { compileEntry, type Entry, type EntrySettings, rulesOf } from "./entry.js";
import { probeBroker } from "./probe.js";
import type { BrokerSettings } from "./settings.js";

export function configureMqtt(
  entries: Readonly<Record<string, EntrySettings>>,
  sections: Readonly<Record<string, BrokerSettings>>,
  surroundings: Surroundings,
): Result<Bridge> {
  const brokers = new Map<string, Broker>();
  for (const [name, settings] of Object.entries(sections)) {
    const broker = compileBroker(name, settings, surroundings);
    if (isErr(broker)) return within(["brokers", name], broker.failure);
    brokers.set(name, broker.success);
  }
  const assets: Record<string, BridgedAsset> = {};
  const brokerOf = new Map<string, Broker>();
  for (const [name, settings] of Object.entries(entries)) {
    const broker =
      settings.broker === undefined && brokers.size === 1
        ? [...brokers.values()][0]
        : brokers.get(settings.broker ?? "");
    if (!broker) {
      const advice =
        brokers.size > 0
          ? `expected one of ${[...brokers.keys()].join(", ")}`
          : "the scope needs brokers: { NAME: { url } }";
      return invalidAt(["assets", name, "broker"], advice);
    }
    const entry = compileEntry(name, settings, surroundings);
    if (isErr(entry)) return within(["assets", name], entry.failure);
    const added = broker.map.add(entry.success);
    if (isErr(added)) return within(["assets", name], added.failure);
    broker.entries.push(entry.success);
    brokerOf.set(name, broker);
    assets[name] = bridged(broker, entry.success, settings);
  }
  const used = [...new Set(brokerOf.values())];
  const ports = new Map<Broker, number>();

  async function listen(gateway: PolicyGateway, host: Host): Promise<Result<() => void>> {
    const closers: (() => void)[] = [];
    const close = () => {
      for (const closer of closers) closer();
    };
    for (const broker of used) {
      const door = await openDoor(broker, gateway, host, closers);
      if (isErr(door)) {
        close();
        return err(door.failure);
      }
      ports.set(broker, door.success);
    }
    return ok(close);
  }

  return ok({
    assets,
    listen,
    probe: async () => (await Promise.all(used.map(probeBroker))).flat(),
    endpoint: (asset, { url }) =>
      `${url.protocol === "https:" ? "mqtts" : "mqtt"}://${url.hostname}:${ports.get(brokerOf.get(asset) as Broker)}`,
  });
}

function bridged(broker: Broker, entry: Entry, given: EntrySettings): BridgedAsset {
  const fleet = entry.isFleet
    ? { devices: entry.devices, device: (id: string) => new Device(broker, entry, id) }
    : undefined;
  const { topics, commands, notes, reports, sparkplug, vda5050 } = given;
  const recorded = { topics, commands, notes, reports, sparkplug, vda5050, devices: entry.devices };
  return Object.assign(new Device(broker, entry, undefined), { rules: rulesOf(entry), fleet, recorded });
}

function compileBroker(name: string, settings: BrokerSettings, surroundings: Surroundings): Result<Broker> {
  const at = (read: Result<string> | undefined, ...path: string[]) =>
    read && isErr(read) ? invalidAt(path, read.failure.message) : ok(read?.success);
  const secret = (given: Secret | undefined, ...path: string[]) =>
    at(given && surroundings.secret(given), ...path, "password");
  const file = (key: "ca" | "cert" | "key") =>
    at(settings.tls?.[key] ? surroundings.file(settings.tls[key]) : undefined, "tls", key);
  const read = allOk({
    password: secret(settings.password),
    agents: secret(settings.agents?.password, "agents"),
    tls: allOk({ ca: file("ca"), cert: file("cert"), key: file("key") }),
  });
  if (isErr(read)) return err(read.failure);
  const { password, agents, tls } = read.success;
  const url = new URL(settings.url);
  if (settings.tls && url.protocol !== "mqtts:" && url.protocol !== "wss:")
    return invalidAt(["tls"], "has no effect unless url is mqtts:// or wss://");
  if (password && !settings.username) return invalidAt(["username"], "is missing");
  if (agents && !settings.agents?.username) return invalidAt(["agents", "username"], "is missing");
  try {
    createSecureContext(tls);
  } catch (thrown) {
    return invalidAt(["tls"], messageOf(thrown));
  }
  const access = {
    url,
    tls,
    version: settings.version === "3.1.1" ? 4 : 5,
    username: settings.username,
    password,
    maxPacketBytes: settings.maxPacketBytes,
  } as const;
  const agentAccess = settings.agents ? { ...access, username: settings.agents.username, password: agents } : access;
  return ok(new Broker(name, settings, access, agentAccess));
}
