import type { Fields } from "@sint/mavlink-wire";
import { notAmong, numberOf } from "./fields.js";
import { type Situation, situated } from "./goals.js";
import { motion, type Read } from "./order.js";
import { pathOf } from "./places.js";

// SPEED_TYPE. To ArduPlane a ground speed is the least that it will fly.
const [AIRSPEED, CLIMB, DESCENT] = [0, 2, 3];

/** The speed that a DO_CHANGE_SPEED sets, and of what. */
export function speedChangeOf(
  { autopilot, settings, vehicle }: Situation,
  fields: Fields,
): readonly ["levelMps" | "verticalMps", number] | string {
  const [type, given] = [numberOf(fields, "param1"), numberOf(fields, "param2")];
  const fault = notAmong(
    fields,
    "param1",
    autopilot.name === "ArduCopter" ? [0, 1, CLIMB, DESCENT] : autopilot.body === "plane" ? [AIRSPEED] : [0, 1],
  );
  if (fault) return fault;
  if (numberOf(fields, "param3") > 0) return "A throttle has no limit in a token; set param3 to -1";
  if (type === CLIMB || type === DESCENT)
    return given > 0 ? ["verticalMps", given] : "A vertical speed must be more than 0";
  // -2 is the default. -1 is no change to ArduPilot, and the default to PX4.
  const keptMps = given === -2 || autopilot.isPx4 ? undefined : vehicle.courier.asked.levelMps;
  return ["levelMps", given > 0 ? given : (keptMps ?? settings.cruiseMps)];
}

export const readChangeSpeed = situated((situation, fields) => {
  const change = speedChangeOf(situation, fields);
  if (typeof change === "string") return change;
  const [which, speedMps] = change;
  return motion(
    { ...fields, param2: speedMps },
    { speedMps, path: pathOf([], 0, true) },
    { sets: { [which]: speedMps } },
  );
});

/** The rate of a CONDITION_YAW. At 0 it is the autopilot's own, as for any heading that is asked for. */
export function yawRateOf(fields: Fields): number {
  return (Math.abs(numberOf(fields, "param2") || 0) * Math.PI) / 180;
}

export const readYaw: Read = (_craft, fields) => motion(fields, { angularRadps: yawRateOf(fields) });
