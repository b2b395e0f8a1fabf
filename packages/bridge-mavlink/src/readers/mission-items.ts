import type { Waypoint } from "@sint/core";
import { commandName, type Fields } from "@sint/mavlink-wire";
import { COMMAND_TIERS } from "./commands.js";
import { numberOf } from "./fields.js";
import { type Situation, wayHome } from "./goals.js";
import { altitudeOf, arduPilotPlace, baseOf, coordinatesOf, type Place } from "./places.js";
import { speedChangeOf, yawRateOf } from "./rates.js";

/** The fields of a MISSION_ITEM_INT, without those that say whose it is and where it stands. */
export type Item = Fields;

/** An autopilot turns toward the next item before it has reached this one. */
const CORNER_M = 2;
const STAYING = ["NAV_DELAY", "CONDITION_DELAY", "DO_LAND_START", "DO_SET_ROI_LOCATION"];
/** The others of T3 would move what the mission is judged from, or make no sense in the air. */
const COMMITTING = ["DO_GRIPPER", "DO_WINCH", "PAYLOAD_CONTROL_DEPLOY", "DO_PARACHUTE", "DO_FENCE_ENABLE"];

/** What one item does to a vehicle that comes to it from a place. */
export interface Step {
  readonly points?: readonly Waypoint[];
  readonly strayM?: number;
  readonly jumpsTo?: number;
  readonly isLast?: boolean;
  readonly speedMps?: number;
  readonly angularRadps?: number;
}

function destinationOf({ autopilot, fix }: Situation, item: Item, from: Place): Place | string {
  if (!autopilot.isPx4) return Number.isNaN(altitudeOf(item)) ? "Its altitude is NaN" : arduPilotPlace(item, fix, from);
  // Unlike its commands, PX4's missions keep to their frame.
  const [coordinates = from, base, given] = [coordinatesOf(item, true), baseOf(item.frame, fix), altitudeOf(item)];
  if (typeof coordinates === "string") return coordinates;
  if (typeof base === "string") return base;
  return Number.isNaN(given) ? "Its altitude is NaN" : [coordinates[0], coordinates[1], base + given];
}

function going(situation: Situation, name: string, item: Item, from: Place): Step | string {
  const { autopilot } = situation;
  const to = destinationOf(situation, item, from);
  if (typeof to === "string") return to;
  const radiusOf = (...names: string[]) =>
    Math.max(CORNER_M, ...names.map((each) => Math.abs(numberOf(item, each) || 0)));
  if (name === "NAV_WAYPOINT") return { points: [to], strayM: radiusOf("param2", "param3") };
  if (name === "NAV_LAND")
    return {
      points: [
        [to[0], to[1], from[2]],
        [to[0], to[1]],
      ],
      strayM: CORNER_M,
    };
  if (name === "NAV_TAKEOFF") {
    if (autopilot.body === "plane") return "A plane takes off along a way that cannot be judged";
    // ArduPilot climbs where it is, whatever place the item names.
    return { points: [[from[0], from[1], to[2]], ...(autopilot.isPx4 ? [to] : [])] };
  }
  // ArduCopter's circle has a parameter for a radius of 0, which is not read.
  if (name === "NAV_LOITER_TURNS" && !numberOf(item, "param3")) return "A circle needs its radius in param3";
  const circles = name === "NAV_LOITER_TURNS" || autopilot.body === "plane";
  return { points: [to], strayM: circles ? CORNER_M + radiusOf("param3") : CORNER_M };
}

export function stepOf(situation: Situation, item: Item, from: Place): Step | string {
  const command = commandName(numberOf(item, "command"));
  const [name, tier] = [command.slice("MAV_CMD_".length), COMMAND_TIERS.get(command)];
  if (/^NAV_(WAYPOINT|LAND|TAKEOFF|LOITER_(UNLIM|TIME|TURNS))$/.test(name)) return going(situation, name, item, from);
  if (name === "NAV_RETURN_TO_LAUNCH") {
    const points = wayHome(situation, from);
    return typeof points === "string"
      ? points
      : { points, strayM: CORNER_M, isLast: true, speedMps: situation.settings.returnMps };
  }
  if (name === "DO_JUMP") return { jumpsTo: numberOf(item, "param1") };
  if (name === "CONDITION_YAW") return { angularRadps: yawRateOf(item) };
  if (name === "DO_CHANGE_SPEED") {
    const change = speedChangeOf(situation, item);
    if (typeof change === "string") return change;
    // The item is stored as it is, and goes back to the parameter unless it names a speed or asks ArduPilot for no change.
    const keeps = item.param2 === -1 && !situation.autopilot.isPx4;
    return { speedMps: numberOf(item, "param2") > 0 ? change[1] : keeps ? 0 : situation.settings.cruiseMps };
  }
  const stays =
    (tier === "T1_PREPARE" && name !== "SET_MESSAGE_INTERVAL") || STAYING.includes(name) || COMMITTING.includes(name);
  return stays ? {} : `${command} cannot be part of a mission`;
}
