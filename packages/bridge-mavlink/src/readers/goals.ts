import { type Reading, type Waypoint, WGS84 } from "@sint/core";
import type { Fields } from "@sint/mavlink-wire";
import type { Setting } from "../autopilots.js";
import type { Fix } from "../vehicle/telemetry.js";
import { type Craft, type Flight, type Read, STEERING, speedsOf } from "./order.js";
import { metresBetween, type Place, pathOf } from "./places.js";

/** A change of height or of place below this is flown too briefly to reach any speed. */
const SLIGHT_M = 0.5;

/** All that a goal is resolved against. */
export interface Situation extends Craft {
  readonly fix: Fix;
  readonly settings: Readonly<Record<Setting, number>>;
}

export interface Way {
  /** One with no height is at the height before it, and is where the vehicle lands. */
  readonly points: readonly Waypoint[];
  readonly strayM?: number | readonly number[];
  /** A level speed that the command itself names. */
  readonly askedMps?: number | undefined;
  /** One that the autopilot uses here in place of its cruise. */
  readonly ownMps?: number | undefined;
  /** Set where the autopilot takes no other speed. */
  readonly isFixed?: boolean;
  /** The most that the mission itself sets on the way. */
  readonly embeddedMps?: number;
}

export function situationOf(craft: Craft): Situation | string {
  const { fix, settings } = craft.vehicle.telemetry;
  if (typeof fix === "string") return fix;
  if (typeof settings === "string") return settings;
  if (!(settings.cruiseMps > 0))
    return `The vehicle's ${Object.keys(craft.autopilot.parameters.cruiseMps ?? {}).join(" or ")} must be more than 0`;
  // A plane's hold is a circle, which it enters from its middle.
  const neededM = 2 * Math.abs(settings.loiterM);
  if ((craft.vehicle.settings.radiusM ?? 0) < neededM)
    return `The asset's radiusM must be at least ${neededM}, twice WP_LOITER_RAD, for its hold to stay inside a fence`;
  return { ...craft, fix, settings };
}

export function situated(read: (situation: Situation, fields: Fields) => Reading | string): Read {
  return (craft, fields) => {
    const situation = situationOf(craft);
    return typeof situation === "string" ? situation : read(situation, fields);
  };
}

/** A way that the autopilot flies at its own pace. */
export function flying({ vehicle, autopilot, fix, settings }: Situation, way: Way): Flight {
  const { points, askedMps, ownMps, isFixed = false, embeddedMps = 0 } = way;
  const { asked } = vehicle.courier;
  let [z, verticalMps, travels] = [fix.z, 0, autopilot.body === "plane"];
  for (const point of points) {
    const riseM = point[2] === undefined ? -Infinity : point[2] - z;
    if (Math.abs(riseM) > SLIGHT_M)
      verticalMps = Math.max(verticalMps, riseM > 0 ? settings.climbMps : settings.descentMps, asked.verticalMps ?? 0);
    travels ||= metresBetween([fix.lon, fix.lat], point) > SLIGHT_M;
    z = point[2] ?? z;
  }
  const setMps = isFixed ? undefined : (askedMps ?? asked.levelMps);
  const levelMps = travels ? (setMps ?? (ownMps || settings.cruiseMps)) : 0;
  const pace = { levelMps, verticalMps, mustSet: travels && setMps !== undefined };
  const path = pathOf(points, way.strayM ?? 0, autopilot.body !== "rover");
  return {
    ...speedsOf(pace, !isFixed, Math.max(askedMps ?? 0, embeddedMps)),
    path,
    slot: STEERING,
    effect: { pace, goal: path.points.at(-1) },
  };
}

/** Straight down, wherever it is. */
export function landing({ vehicle, settings }: Situation): Flight {
  const speedMps = Math.max(settings.descentMps, vehicle.courier.asked.verticalMps ?? 0);
  return {
    speedMps,
    slowestMps: speedMps,
    velocity: { frame: WGS84, x: 0, y: 0, z: -speedMps, yawRadps: 0 },
    slot: STEERING,
  };
}

/** From `from`: up to the height for returning, home, and for a copter down. */
export function wayHome({ vehicle, autopilot, fix, settings }: Situation, [lon, lat, z]: Place): Waypoint[] | string {
  const home = vehicle.telemetry.latest("HOME_POSITION");
  if (typeof home === "string") return home;
  const [homeLon, homeLat] = [(home.longitude ?? 0) / 1e7, (home.latitude ?? 0) / 1e7];
  const returnZ = fix.homeZ + settings.returnM;
  if (autopilot.body !== "copter") return [[homeLon, homeLat, settings.returnM > 0 ? returnZ : z]];
  const highZ = Math.max(z, returnZ);
  return [
    [lon, lat, highZ],
    [homeLon, homeLat, highZ],
    [homeLon, homeLat],
  ];
}
