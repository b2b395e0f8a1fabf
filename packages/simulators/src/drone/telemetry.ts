import type { Fields } from "@sint/mavlink-wire";
import { type Autopilot, degreesOf, HOME, HOME_IN_LOCAL } from "./autopilot.js";

type Report = (autopilot: Autopilot, bootMs: number) => Fields;

const e7 = (degrees: number) => Math.round(degrees * 1e7);

/** Each message, how often it is sent unasked in ms, and what it says. */
export const REPORTS: Readonly<Record<string, readonly [periodMs: number, report: Report]>> = {
  HEARTBEAT: [
    1000,
    ({ firmware, mode, isArmed, isInFailsafe }) => ({
      type: firmware.type,
      autopilot: firmware.autopilot,
      base_mode: isArmed ? 129 : 1,
      custom_mode: mode,
      system_status: isInFailsafe ? 5 : isArmed ? 4 : 3,
      mavlink_version: 3,
    }),
  ],
  GLOBAL_POSITION_INT: [
    250,
    ({ body: { position, velocity, yawRad } }, bootMs) => ({
      time_boot_ms: bootMs,
      lat: e7(degreesOf(position).lat),
      lon: e7(degreesOf(position).lon),
      alt: Math.round(1000 * (HOME.altM + position[2])),
      relative_alt: Math.round(1000 * position[2]),
      vx: Math.round(100 * velocity[0]),
      vy: Math.round(100 * velocity[1]),
      vz: Math.round(-100 * velocity[2]),
      hdg: ((Math.round((18_000 * yawRad) / Math.PI) % 36_000) + 36_000) % 36_000,
    }),
  ],
  LOCAL_POSITION_NED: [
    Infinity,
    ({ body: { position, velocity } }, bootMs) => ({
      time_boot_ms: bootMs,
      x: HOME_IN_LOCAL.x + position[0],
      y: HOME_IN_LOCAL.y + position[1],
      z: HOME_IN_LOCAL.z - position[2],
      vx: velocity[0],
      vy: velocity[1],
      vz: -velocity[2],
    }),
  ],
  EXTENDED_SYS_STATE: [Infinity, ({ body }) => ({ landed_state: body.isOnGround ? 1 : 2 })],
  MISSION_CURRENT: [
    Infinity,
    ({ current, items }) => ({ seq: Math.min(current, Math.max(0, items.length - 1)), total: items.length }),
  ],
  HOME_POSITION: [
    Infinity,
    () => ({ latitude: e7(HOME.lat), longitude: e7(HOME.lon), altitude: 1000 * HOME.altM, ...HOME_IN_LOCAL }),
  ],
  ATTITUDE: [
    250,
    ({ body }, bootMs) => ({ time_boot_ms: bootMs, yaw: Math.atan2(Math.sin(body.yawRad), Math.cos(body.yawRad)) }),
  ],
  GPS_RAW_INT: [
    1000,
    ({ body }) => ({
      fix_type: 3,
      lat: e7(degreesOf(body.position).lat),
      lon: e7(degreesOf(body.position).lon),
      satellites_visible: 12,
    }),
  ],
  SYS_STATUS: [1000, () => ({ voltage_battery: 12_600, battery_remaining: 100 })],
  // It takes missions and commands with integer degrees, and MAVLink 2.
  AUTOPILOT_VERSION: [Infinity, () => ({ capabilities: 0x200c })],
};
