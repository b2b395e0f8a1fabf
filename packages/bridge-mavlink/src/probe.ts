import { setTimeout as delay } from "node:timers/promises";
import type { Finding } from "@sint/bridging";
import type { Failsafe } from "@sint/core";
import { decode, type Frame } from "@sint/mavlink-wire";
import { readParameter } from "./parameters.js";
import { Sender } from "./vehicle/sender.js";
import { type Numbers, Telemetry } from "./vehicle/telemetry.js";
import type { Vehicle } from "./vehicle/vehicle.js";

const LISTEN_MS = 3000;
const ASK_MS = 100;
const NO_AUTOPILOT = 8;

/** Listens for the vehicle, and reads the parameter of its failsafe. */
export async function probeVehicle(
  { name: subject, settings, wire, key }: Vehicle,
  failsafe: Failsafe | undefined,
): Promise<Finding[]> {
  const telemetry = new Telemetry(settings.maxAgeMs);
  const sender = new Sender(wire, settings.systemId, telemetry);
  function hear(frame: Frame): void {
    const { definition, component } = frame;
    if (definition?.name === "PARAM_VALUE") {
      const { param_id, param_value } = readParameter(frame, telemetry.autopilot?.isPx4 ?? false);
      telemetry.parameters.set(param_id as string, param_value as number);
    }
    const fields = definition?.name === "HEARTBEAT" && (decode(definition, frame.payload) as Numbers);
    if (fields && fields.autopilot !== NO_AUTOPILOT) telemetry.heartbeat(component, fields);
  }
  wire.join(settings.systemId, { key, hear });
  for (let waitedMs = 0; waitedMs < LISTEN_MS; waitedMs += ASK_MS) {
    const { autopilot, isAlive, parameters } = telemetry;
    if (isAlive && (!autopilot || parameters.has(autopilot.failsafe))) break;
    if (autopilot) sender.readParameter(autopilot.failsafe);
    await delay(ASK_MS);
  }
  const { fault } = wire;
  wire.leave(settings.systemId);

  const { autopilot, isAlive, parameters } = telemetry;
  const finding = (status: Finding["status"], message: string) => ({ subject, status, message });
  if (!isAlive && /EADDRINUSE|lock/i.test(fault ?? ""))
    return [finding("warning", `${settings.device} is in use, perhaps by a running gateway, and was not checked`)];
  if (!isAlive)
    return [
      finding(
        "failed",
        `no heartbeat of system ${settings.systemId} came from ${settings.device}${fault ? `: ${fault}` : ""}`,
      ),
    ];
  if (!autopilot)
    return [finding("warning", "its autopilot or its type is not one that SINT knows, so it is read-only")];
  const isOff =
    typeof failsafe === "object" && failsafe.kind === "groundStation" && !parameters.get(autopilot.failsafe);
  return [
    finding("ok", `${autopilot.name} answers at ${settings.device}`),
    ...(key ? [] : [finding("warning", "its link has no signingKey, so whoever can reach the vehicle can fly it")]),
    ...(isOff
      ? [finding("failed", `its failsafe is groundStation, and ${autopilot.failsafe} is 0 or could not be read`)]
      : []),
  ];
}
