import { makeReading, type Reading } from "@sint/core";
import type { Fields } from "@sint/mavlink-wire";
import { type Purpose, purposeOf, px4Mode } from "../autopilots.js";
import { numberOf } from "./fields.js";
import { flying, landing, type Situation, situationOf, wayHome } from "./goals.js";
import { flyingMission } from "./mission.js";
import { type Craft, type Flight, motion, type Read, STEERING, streamLifeMs } from "./order.js";
import { placeOf } from "./places.js";

const CUSTOM_MODE_FLAG = 1;

/** A mode needs what the command that does the same needs. */
const COMMAND_OF: Partial<Record<Purpose, string>> = {
  mission: "MAV_CMD_MISSION_START",
  return: "MAV_CMD_NAV_RETURN_TO_LAUNCH",
  land: "MAV_CMD_NAV_LAND",
  takeoff: "MAV_CMD_NAV_TAKEOFF",
};

/** What the vehicle does in a mode, once it is armed. */
export function flightIn(craft: Craft, purpose: Purpose): Flight | string {
  // OFFBOARD takes up the last setpoint. GUIDED waits for one, and leaves the watch on a stream as it is.
  if (purpose === "guided" && craft.autopilot.isPx4 && craft.vehicle.control.nextPurpose !== "guided")
    return { slot: STEERING, streamed: true, watchdogMs: streamLifeMs(craft) };
  if (purpose === "guided" && craft.autopilot.body !== "plane") return { slot: "mode" };
  if (purpose === "hold") return { slot: STEERING };
  const situation = situationOf(craft);
  if (typeof situation === "string") return situation;
  const flight = purpose === "guided" ? { slot: STEERING } : automatic(situation, purpose);
  const command = COMMAND_OF[purpose];
  return typeof flight === "string" || !command
    ? flight
    : { ...flight, parts: [craft.part(command), ...(flight.parts ?? [])] };
}

function automatic(situation: Situation, purpose: Purpose): Flight | string {
  const { fix, settings, vehicle } = situation;
  if (purpose === "mission") return flyingMission(situation);
  if (purpose === "land") return landing(situation);
  if (purpose === "takeoff") {
    const z = Math.max(fix.z + settings.takeoffM, vehicle.courier.asked.takeoffZ ?? -Infinity);
    return flying(situation, { points: [[fix.lon, fix.lat, z]] });
  }
  const points = wayHome(situation, placeOf(fix));
  return typeof points === "string" ? points : flying(situation, { points, ownMps: settings.returnMps });
}

/** A hold is a stop only where SINT may make it. Taking the vehicle from its pilot is a command like any other. */
export function entering(craft: Craft, fields: Fields, purpose: Purpose): Reading | string {
  const { autopilot, vehicle } = craft;
  const mode = autopilot.modes[purpose];
  if (mode === undefined) return `${autopilot.name} has no mode to ${purpose} in`;
  if (purpose === "hold" && vehicle.control.mayHold) return makeReading("stop", fields);
  return motion(fields, flightIn(craft, purpose), { mode });
}

function changing(craft: Craft, fields: Fields, flags: number, mode: number): Reading | string {
  const { name, modes } = craft.autopilot;
  if (!Number.isInteger(flags) || !(flags & CUSTOM_MODE_FLAG))
    return "A mode is given by its own number, with MAV_MODE_FLAG_CUSTOM_MODE_ENABLED";
  const purpose = purposeOf(craft.autopilot, mode);
  const known = Object.entries(modes).map(([each, number]) => `${each} ${number}`);
  return purpose
    ? entering(craft, fields, purpose)
    : `Mode ${mode} of ${name} is flown by sticks, or not known. These can be entered: ${known.join(", ")}`;
}

export const readSetMode: Read = (craft, fields) =>
  changing(
    craft,
    { ...fields, base_mode: craft.vehicle.sender.baseMode },
    numberOf(fields, "base_mode"),
    numberOf(fields, "custom_mode"),
  );

export const readDoSetMode: Read = (craft, fields) => {
  const [main, sub] = [numberOf(fields, "param2"), numberOf(fields, "param3") || 0];
  const isExact = [main, sub].every((each) => Number.isInteger(each) && each >= 0 && each < 256);
  const mode = craft.autopilot.isPx4 ? (isExact ? px4Mode(main, sub) : Number.NaN) : main;
  return changing(
    craft,
    { ...fields, param1: craft.vehicle.sender.baseMode, param3: sub },
    numberOf(fields, "param1"),
    mode,
  );
};
