import type { Bridge, Surroundings } from "@sint/bridging";
import { type AssetSpec, invalidAt, isErr, ok, type Result, validate, within } from "@sint/core";
import type { WebSocket } from "ws";
import { Ros2Asset } from "./ros2-asset.js";
import { type Ros2Entry, rosbridgeUrl } from "./settings.js";

export function configureRos2(
  entries: Readonly<Record<string, Ros2Entry & Pick<AssetSpec, "failsafe">>>,
  surroundings: Surroundings,
): Result<Bridge<WebSocket>> {
  const assets: Record<string, Ros2Asset> = {};
  for (const [name, entry] of Object.entries(entries)) {
    const address = typeof entry.device === "string" ? ok(entry.device) : surroundings.secret(entry.device);
    if (isErr(address)) return invalidAt(["assets", name, "device"], address.failure.message);
    const device = validate(rosbridgeUrl, address.success);
    if (isErr(device)) return within(["assets", name, "device"], device.failure);
    assets[name] = new Ros2Asset(name, { ...entry, device: device.success }, entry.failsafe);
  }
  return ok({
    assets,
    probe: async () => (await Promise.all(Object.values(assets).map((asset) => asset.probe()))).flat(),
    endpoint: (asset, { url, ...login }) =>
      `${url.origin.replace("http", "ws")}/ros2/${asset}?${new URLSearchParams(login)}`,
    accept: (socket, asset, login) => assets[asset]?.accept(socket, login),
  });
}
