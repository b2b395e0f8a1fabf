import { checkDomains } from "@sint/bridge-ros2/settings";
import type { Bridge, Surroundings } from "@sint/bridging";
import { allOk, type Result } from "@sint/core";
import type { WebSocket } from "ws";
import type { ScopeSection } from "./schema.js";

export type AnyBridge = Bridge<WebSocket>;
type Entry = ScopeSection["assets"][string];

/** The bridges that a scope's assets name. A protocol's code is loaded only for one that is used. */
export async function configureBridges(
  scope: string,
  section: ScopeSection,
  surroundings: Surroundings,
): Promise<Result<AnyBridge[]>> {
  function entriesOf<Name extends Entry["bridge"]>(
    bridge: Name,
  ): Record<string, Extract<Entry, { bridge: Name }>> | undefined {
    const entries = Object.entries(section.assets).filter(([, entry]) => entry.bridge === bridge);
    return entries.length > 0 ? (Object.fromEntries(entries) as never) : undefined;
  }
  const [ros2, mqtt, mavlink, opcua] = [entriesOf("ros2"), entriesOf("mqtt"), entriesOf("mavlink"), entriesOf("opcua")];
  const bridges: (Result<AnyBridge> | undefined)[] = [
    ros2 && (await import("@sint/bridge-ros2")).configureRos2(ros2, surroundings),
    mqtt && (await import("@sint/bridge-mqtt")).configureMqtt(mqtt, section.brokers, surroundings),
    mavlink && (await import("@sint/bridge-mavlink")).configureMavlink(mavlink, surroundings),
    opcua && (await import("@sint/bridge-opcua")).configureOpcua(opcua, scope, surroundings),
  ];
  return allOk(bridges.filter((bridge) => bridge !== undefined));
}

/** ROS domains are the machine's, so they are checked over all scopes. */
export function checkRosDomains(scopes: Readonly<Record<string, ScopeSection>>): Result<void> {
  return checkDomains(
    Object.entries(scopes).flatMap(([scope, { assets }]) =>
      Object.entries(assets).flatMap(([name, entry]) =>
        entry.bridge === "ros2" ? [[["scopes", scope, "assets", name], entry] as const] : [],
      ),
    ),
  );
}
