import { makeReading } from "@sint/core";
import type { Fields } from "@sint/mavlink-wire";
import { notAmong, numberOf } from "./fields.js";
import { flying, type Situation, situated } from "./goals.js";
import { flyingMission } from "./mission.js";
import { entering, flightIn } from "./modes.js";
import { motion, plain, type Read } from "./order.js";
import {
  altitudeOf,
  arduPilotPlace,
  baseOf,
  coordinatesOf,
  GLOBAL,
  isAboveHome,
  type Place,
  placeOf,
} from "./places.js";

export const ARM = "MAV_CMD_COMPONENT_ARM_DISARM";
const CHANGE_MODE_FLAG = 1;

export const readArm: Read = (craft, fields) => {
  const { telemetry, control } = craft.vehicle;
  const fault = notAmong(fields, "param1", [0, 1]);
  if (fault) return fault;
  // Firmware has several numbers for force, and compares them after rounding.
  const forced = numberOf(fields, "param2") ? [craft.part(`${ARM}/forced`)] : [];
  if (fields.param1 === 0) {
    const parts = telemetry.isLanded && !control.mayHaveLeft ? forced : [...forced, craft.part(`${ARM}/airborne`)];
    return parts.length > 0 ? plain(fields, parts) : motion(fields, {});
  }
  // It starts on whatever its mode holds in store.
  const purpose = control.nextPurpose;
  if (!purpose && !telemetry.isArmed && !craft.autopilot.stickModes.includes(telemetry.mode ?? -1))
    return `Arming would start mode ${telemetry.mode}, whose way cannot be judged; enter another first`;
  const flight = purpose && purpose !== "land" && !telemetry.isArmed ? flightIn(craft, purpose) : {};
  if (typeof flight === "string") return `Arming would start the mode that it is in. ${flight}`;
  const inMode = purpose && craft.autopilot.modes[purpose];
  return motion(fields, { ...flight, parts: [...forced, ...(flight.parts ?? [])] }, { arms: true, inMode });
};

/** PX4 reads every command's altitude as above sea level. The frame is sent as that, for a version that might not. */
function px4Place({ fix }: Situation, fields: Fields, defaultZ: number): readonly [Place, Fields] | string {
  const [coordinates = [fix.lon, fix.lat], given] = [coordinatesOf(fields, true), altitudeOf(fields)];
  if (typeof coordinates === "string") return coordinates;
  const base = "frame" in fields ? baseOf(fields.frame, fix) : 0;
  if (typeof base === "string") return base;
  if (isAboveHome(fields.frame) && given < fix.homeZ)
    return `PX4 reads this altitude as ${given} m above sea level, whatever the frame, and home is at ${fix.homeZ} m`;
  return [
    [coordinates[0], coordinates[1], Number.isNaN(given) ? defaultZ : given],
    "frame" in fields ? { ...fields, frame: GLOBAL } : fields,
  ];
}

export const readTakeoff = situated((situation, fields) => {
  const { autopilot, fix, settings } = situation;
  if (autopilot.body !== "copter") return `${autopilot.name} takes off along a way that cannot be judged`;
  if (autopilot.isPx4) {
    const resolved = px4Place(situation, fields, fix.z + settings.takeoffM);
    if (typeof resolved === "string") return resolved;
    const [place, sent] = resolved;
    const flight = flying(situation, { points: [[fix.lon, fix.lat, place[2]], place] });
    return motion(sent, flight, { mode: autopilot.modes.takeoff, sets: { takeoffZ: place[2] } });
  }
  // ArduCopter climbs where it is, to a height above home. With param3 it would do so in a mode that sticks fly.
  const heightM = altitudeOf(fields);
  if (!(heightM > 0) || ("frame" in fields && !isAboveHome(fields.frame)) || numberOf(fields, "param3"))
    return "ArduCopter takes off to an altitude above home that is more than 0, with param3 at 0";
  const flight = flying(situation, { points: [[fix.lon, fix.lat, fix.homeZ + heightM]] });
  return motion({ ...fields, param3: 0 }, flight, { inMode: autopilot.modes.guided });
});

/** What the autopilot would have filled in is spelled out, so that it goes where it was judged to. */
function spelled(fields: Fields, [lon, lat, z]: Place): Fields {
  const isWhole = typeof coordinatesOf(fields, false) === "object" && altitudeOf(fields);
  return isWhole ? fields : { ...fields, frame: GLOBAL, x: Math.round(lat * 1e7), y: Math.round(lon * 1e7), z };
}

export const readReposition: Read = (craft, fields) => {
  const isPause =
    craft.autopilot.isPx4 &&
    coordinatesOf(fields, true) === undefined &&
    [altitudeOf(fields), numberOf(fields, "param4")].every(Number.isNaN);
  return isPause ? entering(craft, fields, "hold") : repositioning(craft, fields);
};

const repositioning = situated((situation, fields) => {
  const { autopilot, fix } = situation;
  const [speedMps, flags] = [numberOf(fields, "param1"), numberOf(fields, "param2") || 0];
  if (flags !== 0 && flags !== CHANGE_MODE_FLAG) return "param2 must be exactly 0 or 1";
  if (!autopilot.isPx4 && !("frame" in fields))
    return "ArduPilot takes a reposition only as a COMMAND_INT, which names its frame";
  const resolved = autopilot.isPx4 ? px4Place(situation, fields, fix.z) : arduPilotPlace(fields, fix, placeOf(fix));
  if (typeof resolved === "string") return resolved;
  const place = (autopilot.isPx4 ? resolved[0] : resolved) as Place;
  const { param5: _lat, param6: _lon, param7: _alt, ...rest } = (autopilot.isPx4 ? resolved[1] : fields) as Fields;
  const sent = "frame" in fields ? spelled(rest, place) : spelled({ ...rest, frame: GLOBAL }, place);
  const strayM = autopilot.body === "plane" ? Math.abs(numberOf(fields, "param3") || 0) : 0;
  const flight = flying(situation, { points: [place], strayM, askedMps: speedMps > 0 ? speedMps : undefined });
  const mode = autopilot.isPx4 ? autopilot.modes.hold : autopilot.modes.guided;
  // Its speed follows as a command of its own, which every autopilot heeds.
  return motion({ ...sent, param1: -1 }, flight, flags || autopilot.isPx4 ? { mode } : { inMode: mode });
});

/** Outside an upload, ArduPilot takes an item whose `current` is 2 as a place to go now, and 3 as a new altitude. */
export const readLoneItem: Read = (craft, fields) => {
  if (craft.autopilot.isPx4 || (fields.current !== 2 && fields.current !== 3) || fields.mission_type)
    return "A mission's items follow its MISSION_COUNT, as SINT asks for them";
  if (fields.command !== 16) return "An item that is flown at once must be a MAV_CMD_NAV_WAYPOINT";
  return situated((situation) => {
    const { fix, autopilot } = situation;
    const place = arduPilotPlace(fields, fix, placeOf(fix));
    if (typeof place === "string") return place;
    if (fields.current === 2)
      return motion(spelled(fields, place), flying(situation, { points: [place] }), { inMode: autopilot.modes.guided });
    // The way stays that of the last goal.
    const flight = { ...flying(situation, { points: [[fix.lon, fix.lat, place[2]]] }), slot: "altitude" };
    return motion(spelled(fields, place), flight, { inMode: situation.vehicle.telemetry.mode });
  })(craft, fields);
};

export const readMissionStart = situated((situation, fields) => {
  const { autopilot, vehicle, part } = situation;
  const first = numberOf(fields, "param1") || 0;
  const flight = flyingMission(situation, autopilot.isPx4 && first >= 0 ? first : "either");
  if (typeof flight === "string") return flight;
  const arms = autopilot.isPx4 && !vehicle.telemetry.isArmed;
  return motion(
    fields,
    { ...flight, parts: [...(arms ? [part(ARM)] : []), ...(flight.parts ?? [])] },
    { mode: autopilot.modes.mission, arms },
  );
});

/** For MISSION_SET_CURRENT and its command, which name the item in the field `name`. */
export function readSetCurrent(name: string): Read {
  return situated((situation, fields) => {
    const flight = flyingMission(situation, numberOf(fields, name));
    if (typeof flight === "string") return flight;
    const starts = numberOf(fields, name);
    if (situation.vehicle.control.nextPurpose === "mission")
      return motion(fields, flight, { inMode: situation.autopilot.modes.mission, starts });
    return makeReading("plan", { ...fields, effect: { starts, mission: flight.effect?.mission } }, flight);
  });
}

export const readPauseContinue: Read = (craft, fields) => {
  if (fields.param1 !== 0) return "SINT resumes nothing; ask for the mode again, which is then judged";
  return craft.vehicle.control.mayHold
    ? makeReading("stop", fields)
    : "The vehicle is not in a mode that was entered through SINT";
};

export const readLand: Read = (craft, fields) => entering(craft, fields, "land");
export const readReturn: Read = (craft, fields) => entering(craft, fields, "return");
