import { type Bridge, type Host, isLoopback, type Surroundings } from "@sint/bridging";
import { type AssetSpec, err, invalidAt, isErr, ok, type Result, within } from "@sint/core";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { Door } from "./agents/door.js";
import { Keyring } from "./agents/keyring.js";
import { parseAddress } from "./link/address.js";
import { DeviceLink, OWN } from "./link/device-link.js";
import { probeVehicle } from "./probe.js";
import { Vehicle, type VehicleSettings } from "./vehicle/vehicle.js";

type Entry = VehicleSettings & Pick<AssetSpec, "failsafe">;

/** The vehicles that agents reach at one port. */
interface Gate {
  readonly port: number;
  readonly username: string | undefined;
  /** By system id. */
  readonly vehicles: Map<number, Vehicle>;
}

export function configureMavlink(entries: Readonly<Record<string, Entry>>, surroundings: Surroundings): Result<Bridge> {
  const links = new Map<string, DeviceLink>();
  const gates = new Map<number, Gate>();
  const assets: Record<string, Vehicle> = {};
  for (const [name, entry] of Object.entries(entries)) {
    const made = makeVehicle(name, entry, links, surroundings);
    const placed = isErr(made) ? made : place(made.success, gates, Object.values(assets));
    if (isErr(placed)) return within(["assets", name], placed.failure);
    assets[name] = placed.success;
  }
  const bound = new Map<number, number>();

  async function listen(gateway: PolicyGateway, { address, connections }: Host): Promise<Result<() => void>> {
    const reserved = new Set([OWN.system, ...Object.values(entries).map(({ systemId }) => systemId)]);
    const lobby = { gateway, connections, reserved, keyring: new Keyring(gateway) };
    const doors: Door[] = [];
    const close = () => {
      for (const door of doors) door.close();
    };
    for (const { port, username, vehicles } of gates.values()) {
      const door = new Door(lobby, vehicles, username);
      doors.push(door);
      const listening = await door.listen(username || address === "localhost" ? "127.0.0.1" : address, port);
      if (isErr(listening)) {
        close();
        return err(listening.failure);
      }
      bound.set(port, listening.success);
    }
    return ok(close);
  }

  return ok({
    assets,
    listen,
    probe: async () =>
      (await Promise.all(Object.values(assets).map((each) => probeVehicle(each, entries[each.name]?.failsafe)))).flat(),
    endpoint: (asset, { url }) => `udp://${url.hostname}:${bound.get(entries[asset]?.port ?? 0)}`,
  });
}

function makeVehicle(
  name: string,
  entry: Entry,
  links: Map<string, DeviceLink>,
  surroundings: Surroundings,
): Result<Vehicle> {
  const address = parseAddress(entry.device);
  if (isErr(address)) return invalidAt(["device"], address.failure.message);
  const secret = entry.signingKey && surroundings.secret(entry.signingKey);
  if (secret && isErr(secret)) return invalidAt(["signingKey"], secret.failure.message);
  const hex = secret?.success.trim();
  if (hex !== undefined && !/^[\da-f]{64}$/i.test(hex))
    return invalidAt(["signingKey"], "must hold 64 hex digits; for a passphrase, give its SHA-256");
  if (address.success.kind === "udpin" && !isLoopback(address.success.host) && !hex)
    return invalidAt(
      ["device"],
      "listens beyond loopback, where anyone could speak as the vehicle, so it needs a signingKey",
    );
  const shared = JSON.stringify(address.success);
  const link = links.get(shared) ?? new DeviceLink(address.success);
  links.set(shared, link);
  return ok(new Vehicle(name, entry, link, hex ? Buffer.from(hex, "hex") : undefined));
}

/** A frame names its vehicle by nothing but the system id. */
function place(vehicle: Vehicle, gates: Map<number, Gate>, others: readonly Vehicle[]): Result<Vehicle> {
  const { systemId, port, unsigned } = vehicle.settings;
  const twin = others.find(({ wire, settings }) => wire === vehicle.wire && settings.systemId === systemId);
  if (twin) return invalidAt(["systemId"], `${twin.name} has this id on the same device`);
  for (const [index, wanted] of [{ port, credential: undefined }, ...unsigned].entries()) {
    const path = index === 0 ? ["port"] : ["unsigned", index - 1, "port"];
    const gate = gates.get(wanted.port) ?? { port: wanted.port, username: wanted.credential, vehicles: new Map() };
    const other = gate.vehicles.get(systemId);
    if (gate.username !== wanted.credential)
      return invalidAt(path, "is also the port of another credential, or of the clients that sign");
    if (other)
      return invalidAt(
        path,
        `${other.name} has the systemId ${systemId} at this port too; give one another id or another port`,
      );
    gates.set(wanted.port, gate);
    gate.vehicles.set(systemId, vehicle);
  }
  return ok(vehicle);
}
