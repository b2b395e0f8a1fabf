import { err, isErr, ok, type Reader, type Reading, type Tier, UNKNOWN_STATE } from "@sint/core";
import type { BridgedAsset } from "@sint/gate-policy-gateway";
import type { Fields } from "@sint/mavlink-wire";
import type { Vehicle } from "../vehicle/vehicle.js";
import { COMMAND_TIERS } from "./commands.js";
import { parseFields } from "./fields.js";
import {
  ARM,
  readArm,
  readLand,
  readLoneItem,
  readMissionStart,
  readPauseContinue,
  readReposition,
  readReturn,
  readSetCurrent,
  readTakeoff,
} from "./flight-commands.js";
import { MISSION, readUpload } from "./mission.js";
import { readDoSetMode, readSetMode } from "./modes.js";
import { motion, plain, type Read, scale } from "./order.js";
import { readChangeSpeed, readYaw } from "./rates.js";
import { ftpFault, readDataStream, readMessageInterval, readParamSet } from "./requests.js";
import { readGlobalSetpoint, readLocalSetpoint } from "./setpoints.js";

export { MISSION };
/** The safe command, whichever mode that is for the vehicle. */
export const HOLD = "HOLD";

const each = <T>(value: T, names: string) =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => [name, value] as const);

/** These have a rule only so that refusing one holds the vehicle, as for any setpoint. */
const BY_HAND = "RC_CHANNELS_OVERRIDE MANUAL_CONTROL SET_ATTITUDE_TARGET SET_ACTUATOR_CONTROL_TARGET";

/** With the commands, this is the allow-list. What it lacks has no rule, and no bridge to carry it. */
const TIERS: ReadonlyMap<string, Tier> = new Map([
  ...COMMAND_TIERS,
  ...each<Tier>(
    "T0_OBSERVE",
    `HEARTBEAT TIMESYNC PING AUTOPILOT_VERSION_REQUEST PARAM_REQUEST_READ PARAM_REQUEST_LIST PARAM_EXT_REQUEST_READ
    PARAM_EXT_REQUEST_LIST MISSION_REQUEST_LIST MISSION_REQUEST MISSION_REQUEST_INT MISSION_ACK LOG_REQUEST_LIST
    LOG_REQUEST_DATA LOG_REQUEST_END FILE_TRANSFER_PROTOCOL`,
  ),
  ...each<Tier>("T1_PREPARE", `${MISSION} REQUEST_DATA_STREAM GIMBAL_MANAGER_SET_ATTITUDE GIMBAL_MANAGER_SET_PITCHYAW`),
  ...each<Tier>(
    "T2_ACT",
    `SET_MODE SET_POSITION_TARGET_LOCAL_NED SET_POSITION_TARGET_GLOBAL_INT MISSION_ITEM_INT MISSION_SET_CURRENT ${BY_HAND}`,
  ),
  ...each<Tier>("T3_COMMIT", "PARAM_SET PARAM_EXT_SET SET_GPS_GLOBAL_ORIGIN SET_HOME_POSITION"),
]);

/** What a command needs beside its own resource, by what it holds or by the state that it finds. */
const PARTS: readonly (readonly [string, Tier])[] = [
  [`${MISSION}/armed`, "T2_ACT"],
  ...each<Tier>("T3_COMMIT", `${ARM}/forced ${ARM}/airborne ${MISSION}/fence ${MISSION}/rally PARAM_SET/*`),
];

const READS: ReadonlyMap<string, Read> = new Map([
  ["SET_POSITION_TARGET_LOCAL_NED", readLocalSetpoint],
  ["SET_POSITION_TARGET_GLOBAL_INT", readGlobalSetpoint],
  ["SET_MODE", readSetMode],
  ["MISSION_ITEM_INT", readLoneItem],
  ["MISSION_SET_CURRENT", readSetCurrent("seq")],
  [MISSION, readUpload],
  ["REQUEST_DATA_STREAM", readDataStream],
  ["PARAM_SET", readParamSet],
  [ARM, readArm],
  ["MAV_CMD_DO_SET_MODE", readDoSetMode],
  ["MAV_CMD_NAV_TAKEOFF", readTakeoff],
  ["MAV_CMD_NAV_LAND", readLand],
  ["MAV_CMD_NAV_RETURN_TO_LAUNCH", readReturn],
  ["MAV_CMD_DO_REPOSITION", readReposition],
  ["MAV_CMD_DO_CHANGE_SPEED", readChangeSpeed],
  ["MAV_CMD_CONDITION_YAW", readYaw],
  // A copter turns to face it.
  ["MAV_CMD_DO_SET_ROI_LOCATION", (_craft, fields) => motion(fields, {})],
  // ArduCopter turns the whole vehicle for a mount that cannot pan.
  [
    "MAV_CMD_DO_MOUNT_CONTROL",
    ({ autopilot }, fields) => (autopilot.name === "ArduCopter" && fields.param3 ? motion(fields, {}) : plain(fields)),
  ],
  ["MAV_CMD_MISSION_START", readMissionStart],
  ["MAV_CMD_DO_SET_MISSION_CURRENT", readSetCurrent("param1")],
  ["MAV_CMD_DO_PAUSE_CONTINUE", readPauseContinue],
  ["MAV_CMD_SET_MESSAGE_INTERVAL", readMessageInterval],
  ...each<Read>(
    () => "Sticks, attitudes and actuators have no limit in a token; send a velocity or a position",
    BY_HAND,
  ),
]);

export const resourceOf = (asset: string, name: string): string => `mavlink://${asset}/${name}`;
export const nameOf = (resource: string): string => resource.slice(resource.indexOf("/", "mavlink://".length) + 1);
export const isCarried = (name: string): boolean => name === HOLD || TIERS.has(name);
export const isRead = (name: string): boolean => TIERS.get(name) === "T0_OBSERVE";

export const isSlight = (name: string): boolean => isRead(name) || TIERS.get(name) === "T1_PREPARE";

function read(
  vehicle: Vehicle,
  name: string,
  tier: Tier,
  params: unknown,
  envelope: object | undefined,
): Reading | string {
  const parsed = name === MISSION ? ok(Object(params) as Fields) : parseFields(name, params);
  if (isErr(parsed)) return parsed.failure;
  const { target_system: system, ...fields } = parsed.success;
  const { autopilot, component, isAlive } = vehicle.telemetry;
  if (system !== undefined && system !== vehicle.settings.systemId && (system !== 0 || tier !== "T0_OBSERVE"))
    return `Its target_system must be ${vehicle.settings.systemId}, since only a read may be broadcast`;
  if (tier === "T0_OBSERVE") {
    if (name === "HEARTBEAT" && !envelope)
      return "A heartbeat stands for a client on the link, and comes only from one";
    return (name === "FILE_TRANSFER_PROTOCOL" && ftpFault(fields)) || plain(fields);
  }
  if (!autopilot)
    return isAlive
      ? "SINT does not know this autopilot or this type of vehicle, so it is read-only"
      : `${UNKNOWN_STATE}its heartbeat`;
  const craft = {
    vehicle,
    autopilot,
    part: (part: string) => ({ resource: resourceOf(vehicle.name, part), action: "send" }),
  };
  const reader = READS.get(name);
  if (tier !== "T2_ACT") return reader ? reader(craft, fields) : plain(fields);
  if (![undefined, 0, component].includes(fields.target_component as number))
    return `Its target_component must be 0 or the autopilot's, ${component}`;
  return reader ? reader(craft, fields) : `${name} can only be an item of a mission`;
}

export function rulesOf(vehicle: Vehicle): BridgedAsset["rules"] {
  const rule = (name: string, tier: Tier) => ({ resource: resourceOf(vehicle.name, name), actions: ["send"], tier });
  const readerOf = (name: string, tier: Tier): Reader => ({
    moves: tier === "T2_ACT",
    linear: tier === "T2_ACT" ? "directed" : "none",
    compound: { setpoints: new Set() },
    scale,
    read(params, _resource, envelope) {
      const reading = read(vehicle, name, tier, params, envelope);
      return typeof reading === "string" ? err(reading) : ok(reading);
    },
  });
  return [
    { ...rule("**", "T0_OBSERVE"), actions: ["subscribe"] },
    { ...rule(HOLD, "T2_ACT"), stop: "always" },
    ...[...TIERS].map(([name, tier]) => ({ ...rule(name, tier), reader: readerOf(name, tier) })),
    ...PARTS.map(([name, tier]) => rule(name, tier)),
  ];
}
