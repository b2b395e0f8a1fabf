import type { Bridge, Finding, Surroundings } from "@sint/bridging";
import { allOk, err, fail, invalidAt, isErr, ok, type Result, validate, within } from "@sint/core";
import type { WebSocket } from "ws";
import { serveWebSocket } from "./agents/websocket.js";
import { Rosbridge } from "./link/rosbridge.js";
import type { Transport } from "./link/transport.js";
import { Door } from "./native/door.js";
import { whyNoRos } from "./native/installation.js";
import { Native } from "./native/native.js";
import { probeRobot } from "./probe.js";
import { compileRobot, type Entry } from "./robot.js";
import { Ros2Asset } from "./ros2-asset.js";
import { type Domain, rosbridgeUrl } from "./settings.js";
import { sros2Policy } from "./sros2.js";

interface Site {
  readonly asset: Ros2Asset;
  /** The robot's, where SINT joins it. */
  readonly domain: Domain | undefined;
  readonly agents: Entry["agents"];
  /** What answers for the robot, in a few words. */
  readonly place: string;
}

export function configureRos2(
  entries: Readonly<Record<string, Entry>>,
  surroundings: Surroundings,
): Result<Bridge<WebSocket>> {
  const configured = allOk(
    Object.entries(entries).map(([name, entry]) => {
      const site = configureSite(name, entry, surroundings);
      return isErr(site) ? within(["assets", name], site.failure) : site;
    }),
  );
  if (isErr(configured)) return err(configured.failure);
  const sites = configured.success;
  const assets = Object.fromEntries(sites.map(({ asset }) => [asset.robot.asset, asset]));
  return ok({
    assets,
    probe: async () => (await Promise.all(sites.map(probe))).flat(),
    accessPolicy: (asset) => sros2Policy((assets[asset] as Ros2Asset).robot),
    endpoint: (asset, { url, ...login }) =>
      `${url.origin.replace("http", "ws")}/ros2/${asset}?${new URLSearchParams(login)}`,
    accept: (socket, asset, login) => serveWebSocket(socket, login, assets[asset] as Ros2Asset),
    async listen(gateway) {
      const fault = sites.map(lackOf).find(Boolean);
      if (fault) return fail("UNAVAILABLE", fault);
      const doors = sites.flatMap(({ asset, agents, domain }) =>
        agents ? new Door(gateway, asset, agents, domain) : [],
      );
      return ok(() => Promise.all(doors.map((door) => door.close())));
    },
  });
}

function configureSite(name: string, entry: Entry, surroundings: Surroundings): Result<Site> {
  const robot = compileRobot(name, entry);
  if (isErr(robot)) return err(robot.failure);
  const located = <D extends Domain>(given: D): D => ({
    ...given,
    keystore: given.keystore && surroundings.locate(given.keystore),
  });
  const { device } = entry;
  const made = (transport: Transport, place: string, domain?: Domain) =>
    ok({
      asset: new Ros2Asset(robot.success, transport),
      domain,
      place,
      agents: entry.agents && located(entry.agents),
    });
  if (typeof device === "object" && "domain" in device)
    return made(new Native(located(device), robot.success.interfaces), `ROS domain ${device.domain}`, located(device));
  const address = typeof device === "string" ? ok(device) : surroundings.secret(device);
  if (isErr(address)) return invalidAt(["device"], address.failure.message);
  const url = validate(rosbridgeUrl, address.success);
  if (isErr(url)) return within(["device"], url.failure);
  const hasErrands = robot.success.interfaces.some(({ kind }) => kind !== "topics");
  return made(new Rosbridge(url.success, hasErrands), `rosbridge at ${new URL(url.success).host}`);
}

function lackOf({ asset: { robot }, domain, agents }: Site): string | undefined {
  if (!domain && !agents) return undefined;
  const commanded = robot.interfaces.map(({ type }) => type);
  const read = domain ? [...robot.published.values(), ...robot.state.watches.map(({ type }) => type)] : [];
  const why = whyNoRos([...commanded, ...read], [domain?.keystore, agents?.keystore]);
  return why && `${robot.asset} needs native ROS 2, and ${why}`;
}

async function probe(site: Site): Promise<Finding[]> {
  const { robot, link } = site.asset;
  const lack = lackOf(site);
  const findings = lack
    ? [{ status: "failed", message: lack } as const]
    : await probeRobot(robot, link.transport, site.place);
  return findings.map((finding) => ({ subject: robot.asset, ...finding }));
}
