import { BODY_FRAME, norm, UNKNOWN_STATE, type Velocity, WGS84 } from "@sint/core";
import type { Fields } from "@sint/mavlink-wire";
import type { Purpose } from "../autopilots.js";
import { numberOf } from "./fields.js";
import { flying, type Situation, situationOf } from "./goals.js";
import { type Craft, type Flight, motion, type Read, STEERING, streamLifeMs } from "./order.js";
import { baseOf, offsetFrom, type Place } from "./places.js";

// MAV_FRAME
const [LOCAL, LOCAL_OFFSET, BODY, BODY_OFFSET] = [1, 7, 8, 9];
// POSITION_TARGET_TYPEMASK: a bit that is set says that its field is ignored.
const [POSITION, VELOCITY, ACCELERATION, FORCE, YAW, YAW_RATE] = [0x7, 0x38, 0x1c0, 0x200, 0x400, 0x800];
/** Autopilots take the earth for a sphere, which is off by less than this part of a distance. */
const PROJECTION_ERROR = 0.01;
/** The life of a permit, and the link. */
const TRANSIT_S = 0.2;
/** ArduPilot moves a target on by its velocity until the watchdog ends that. */
const RUN_ON_S = 0.2;

const AUTOMATIC: readonly (Purpose | undefined)[] = ["mission", "return", "land", "takeoff"];

type Vector = readonly [number, number, number];

const vectorOf = (fields: Fields, ...names: string[]) =>
  names.map((name) => numberOf(fields, name)) as unknown as Vector;

function faultOf({ autopilot }: Craft, fields: Fields, position: Vector): string | undefined {
  const mask = numberOf(fields, "type_mask");
  const uses = (group: number) => (mask & group) === 0;
  if (autopilot.body === "plane") return "ArduPlane follows no setpoints; send MAV_CMD_DO_REPOSITION";
  if ([POSITION, VELOCITY, ACCELERATION].some((group) => !uses(group) && (mask & group) !== group))
    return "The type_mask ignores some axes of a group and not others, which the autopilots read differently";
  if (!uses(POSITION) && !uses(VELOCITY)) return "A setpoint needs a position or a velocity";
  if (uses(ACCELERATION) && (mask & FORCE || vectorOf(fields, "afx", "afy", "afz").some((each) => each !== 0)))
    return "An acceleration or a force has no limit in a token; ignore it, or make it 0";
  // ArduPilot discards these, and its last goal would run on or its speed be reset.
  const isRover = autopilot.body === "rover";
  if (!autopilot.isPx4 && uses(ACCELERATION) && (isRover || !uses(VELOCITY)))
    return `${autopilot.name} takes this setpoint only with its acceleration ignored`;
  if (isRover && ((uses(YAW) && uses(YAW_RATE)) || (uses(POSITION) && uses(VELOCITY))))
    return "ArduRover takes a position, or a velocity with a yaw or a yaw rate";
  const used = [...(uses(POSITION) ? position : []), ...(uses(VELOCITY) ? vectorOf(fields, "vx", "vy", "vz") : [])];
  if (uses(YAW) && !autopilot.isPx4) used.push(numberOf(fields, "yaw"));
  if (uses(YAW_RATE) && !autopilot.isPx4) used.push(numberOf(fields, "yaw_rate"));
  return used.some(Number.isNaN) ? "A field that the type_mask does not ignore is NaN" : undefined;
}

/** A rover cannot go sideways. With a yaw or a rate of it, only the size of the velocity counts, and the sign of `vx`. */
function velocityOf({ autopilot }: Craft, fields: Fields, [vx, vy, vz]: Vector, yawRadps: number): Velocity {
  const mask = numberOf(fields, "type_mask");
  let isBody = fields.coordinate_frame === BODY || fields.coordinate_frame === BODY_OFFSET;
  let [ahead, right] = [vx, vy];
  if (autopilot.body === "rover" && (mask & (YAW | YAW_RATE)) !== (YAW | YAW_RATE)) {
    const [speedMps, yawRad] = [(vx < 0 ? -1 : 1) * norm(vx, vy), mask & YAW ? 0 : numberOf(fields, "yaw")];
    [ahead, right] = [speedMps * Math.cos(yawRad), speedMps * Math.sin(yawRad)];
    isBody ||= !(mask & YAW_RATE);
  }
  const z = autopilot.body === "rover" ? 0 : -vz;
  return isBody
    ? { frame: BODY_FRAME, x: ahead, y: -right, z, yawRadps }
    : { frame: WGS84, x: right, y: ahead, z, yawRadps };
}

/** `locate` gives the target, and how far from it the vehicle may end up. */
function read(
  craft: Craft,
  fields: Fields,
  position: Vector,
  locate: (situation: Situation) => readonly [Place, number] | string,
): ReturnType<Read> {
  const fault = faultOf(craft, fields, position);
  if (fault) return fault;
  const { autopilot, vehicle } = craft;
  const mask = numberOf(fields, "type_mask");
  const [vx, vy, vz] = mask & VELOCITY ? [0, 0, 0] : vectorOf(fields, "vx", "vy", "vz");
  const yawRadps = mask & YAW_RATE ? 0 : -numberOf(fields, "yaw_rate") || 0;
  const speedMps = norm(vx, vy, vz);
  // ArduPilot keeps to a position, or to rest, with no further word. PX4 leaves OFFBOARD without one.
  const needsRenewal = autopilot.isPx4 || speedMps > 0 || yawRadps !== 0;
  // A stream trails on after its client has asked for a landing, and its end must not hold that.
  const isIdle = AUTOMATIC.includes(vehicle.control.nextPurpose) || undefined;
  const common = {
    streamed: needsRenewal && !isIdle,
    watchdogMs: streamLifeMs(craft),
    angularRadps: yawRadps,
    slot: STEERING,
  };
  const more = { inMode: autopilot.modes.guided, isIdle };
  if (mask & POSITION) {
    const velocity = velocityOf(craft, fields, [vx, vy, vz], yawRadps);
    return motion(fields, { ...common, speedMps, velocity }, more);
  }
  const situation = situationOf(craft);
  const located = typeof situation === "string" ? situation : locate(situation);
  if (typeof located === "string" || typeof situation === "string") return located as string;
  const [[lon, lat, z], errorM] = located;
  const runOnS = RUN_ON_S + vehicle.settings.watchdogMs / 1000;
  const points: Place[] = [[lon, lat, z], ...(vz === 0 ? [] : [[lon, lat, z - vz * runOnS] as const])];
  const isFixed = autopilot.isPx4 || !(mask & VELOCITY);
  const flight: Flight = flying(situation, {
    points,
    strayM: errorM + speedMps * runOnS,
    ownMps: situation.settings.offboardMps,
    isFixed,
    embeddedMps: speedMps,
  });
  return motion(fields, { ...flight, ...common }, more);
}

export const readLocalSetpoint: Read = (craft, fields) => {
  const [frame, position] = [numberOf(fields, "coordinate_frame"), vectorOf(fields, "x", "y", "z")];
  const hasPosition = !(numberOf(fields, "type_mask") & POSITION);
  const frames = !craft.autopilot.isPx4
    ? [LOCAL, LOCAL_OFFSET, BODY, BODY_OFFSET]
    : hasPosition
      ? [LOCAL]
      : [LOCAL, BODY];
  if (!frames.includes(frame))
    return `${craft.autopilot.name} takes this setpoint only in the frames ${frames.join(", ")}`;
  return read(craft, fields, position, ({ fix, vehicle }) => {
    const [x, y, z] = position;
    if (frame === LOCAL) {
      const local = vehicle.telemetry.latest("LOCAL_POSITION_NED");
      if (typeof local === "string") return local;
      // The origin is not home. It follows from where the vehicle was in both frames at one moment.
      const laterS = (fix.bootMs - numberOf(local, "time_boot_ms")) / 1000;
      const [atX, atY, atZ] = ["x", "y", "z"].map(
        (axis) => numberOf(local, axis) + laterS * numberOf(local, `v${axis}`),
      ) as unknown as Vector;
      if (!Number.isFinite(atX + atY + atZ)) return `${UNKNOWN_STATE}its local position`;
      return [offsetFrom(fix, x - atX, y - atY, z - atZ), PROJECTION_ERROR * norm(x - atX, y - atY)];
    }
    const yawRad = frame === LOCAL_OFFSET ? 0 : fix.yawRad;
    if (yawRad === undefined) return `${UNKNOWN_STATE}its heading`;
    // It counts from wherever the vehicle is, and however it has turned, when the command reaches it.
    const lagS = TRANSIT_S + (performance.now() - fix.atMs) / 1000;
    const turnError = frame === LOCAL_OFFSET ? 0 : 0.1;
    const [north, east] = [x * Math.cos(yawRad) - y * Math.sin(yawRad), x * Math.sin(yawRad) + y * Math.cos(yawRad)];
    const errorM = lagS * norm(fix.northMps, fix.eastMps) + (PROJECTION_ERROR + turnError) * norm(x, y);
    return [offsetFrom(fix, north, east, z + lagS * fix.downMps), errorM];
  });
};

export const readGlobalSetpoint: Read = (craft, fields) => {
  const position = vectorOf(fields, "lon_int", "lat_int", "alt");
  const frame = numberOf(fields, "coordinate_frame");
  if ([LOCAL, LOCAL_OFFSET, BODY, BODY_OFFSET].includes(frame)) return `The frame ${frame} is not a global one`;
  return read(craft, fields, position, ({ fix }) => {
    const [lon, lat, base] = [position[0] / 1e7, position[1] / 1e7, baseOf(frame, fix)];
    if (Math.abs(lat) > 90 || Math.abs(lon) > 180) return "The latitude or the longitude is out of range";
    return typeof base === "string" ? base : [[lon, lat, base + position[2]], 0];
  });
};
