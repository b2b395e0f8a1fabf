import { norm, offsetOnEarth, type Path, type Waypoint, WGS84 } from "@sint/core";
import type { Fields } from "@sint/mavlink-wire";
import type { Fix } from "../vehicle/telemetry.js";
import { numberOf } from "./fields.js";

const INT32_MAX = 2 ** 31 - 1;
const METRES_A_DEGREE = 111_320;
// MAV_FRAME
export const GLOBAL = 0;
const ABOVE_SEA = [GLOBAL, 5];
const ABOVE_HOME = [3, 6];

/** Longitude, latitude, and the height above mean sea level. */
export type Place = readonly [lon: number, lat: number, z: number];

export const placeOf = ({ lon, lat, z }: Fix): Place => [lon, lat, z];
export const isAboveHome = (frame: unknown): boolean => ABOVE_HOME.includes(frame as number);

/** Only to tell near from far. */
export function metresBetween([lon, lat]: Waypoint, [toLon, toLat]: Waypoint): number {
  return METRES_A_DEGREE * norm((toLon - lon) * Math.cos((lat * Math.PI) / 180), toLat - lat);
}

export function offsetFrom({ lon, lat, z }: Fix, northM: number, eastM: number, downM: number): Place {
  return [...offsetOnEarth([lon, lat], Math.atan2(northM, eastM), norm(northM, eastM)), z - downM];
}

/** The height above sea level that a frame's altitudes count from. */
export function baseOf(frame: unknown, { homeZ }: Fix): number | string {
  if (isAboveHome(frame)) return homeZ;
  return ABOVE_SEA.includes(frame as number)
    ? 0
    : `The frame ${frame} is neither above sea level nor above home; an altitude above terrain cannot be judged`;
}

/** The longitude and latitude of a command or a mission's item. Undefined where it leaves them to the autopilot. */
export function coordinatesOf(fields: Fields, isPx4: boolean): readonly [number, number] | undefined | string {
  const degrees = (value: number) => (value === INT32_MAX ? Number.NaN : value / 1e7);
  const [lat, lon] =
    "frame" in fields
      ? [degrees(numberOf(fields, "x")), degrees(numberOf(fields, "y"))]
      : [numberOf(fields, "param5"), numberOf(fields, "param6")];
  if ((Number.isNaN(lat) && Number.isNaN(lon)) || (!isPx4 && lat === 0 && lon === 0)) return undefined;
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180
    ? [lon, lat]
    : "The latitude and the longitude must both be given and in range, or neither";
}

export function altitudeOf(fields: Fields): number {
  return numberOf(fields, "frame" in fields ? "z" : "param7");
}

/** A vehicle on the ground has no say in its altitude. */
export function pathOf(points: readonly Waypoint[], strayM: number | readonly number[], isAirborne: boolean): Path {
  return {
    frame: WGS84,
    altitudeReference: "amsl",
    points: isAirborne ? points : points.map(([lon, lat]) => [lon, lat]),
    straysM: typeof strayM === "number" ? points.map(() => strayM) : strayM,
  };
}

/** Where ArduPilot goes from a place, for a COMMAND_INT or a mission's item. It takes a 0 for no change. */
export function arduPilotPlace(fields: Fields, fix: Fix, [lon, lat, z]: Place): Place | string {
  const [coordinates = [lon, lat], given, base] = [
    coordinatesOf(fields, false),
    altitudeOf(fields),
    baseOf(fields.frame, fix),
  ];
  if (typeof coordinates === "string") return coordinates;
  if (typeof base === "string") return base;
  return [coordinates[0], coordinates[1], given ? base + given : z];
}
