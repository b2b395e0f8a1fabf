/** What a mode is for. No other mode can be entered through SINT. */
export type Purpose = "guided" | "hold" | "mission" | "return" | "land" | "takeoff";

/** The parameters that decide how a vehicle flies a goal, in SI units. One that an autopilot lacks is 0. */
export const SETTINGS = [
  "cruiseMps",
  "climbMps",
  "descentMps",
  "offboardMps",
  "offboardLossS",
  "returnMps",
  "returnM",
  "takeoffM",
  "loiterM",
  "restarts",
] as const;
export type Setting = (typeof SETTINGS)[number];

export interface Autopilot {
  readonly name: "ArduCopter" | "ArduPlane" | "ArduRover" | "PX4";
  readonly body: "copter" | "plane" | "rover";
  readonly isPx4: boolean;
  /** As the heartbeat's `custom_mode`. */
  readonly modes: Readonly<Partial<Record<Purpose, number>>> & { readonly hold: number };
  /** The modes in which it does nothing unless a pilot moves the sticks. */
  readonly stickModes: readonly number[];
  /** For each setting, its names in the versions of the firmware, and what one unit of each is. */
  readonly parameters: Readonly<Partial<Record<Setting, Readonly<Record<string, number>>>>>;
  /** The parameter that is 0 where the loss of the ground station has no effect. */
  readonly failsafe: string;
}

export const px4Mode = (main: number, sub = 0): number => main * 2 ** 16 + sub * 2 ** 24;

const ARDUCOPTER: Autopilot = {
  name: "ArduCopter",
  body: "copter",
  isPx4: false,
  // The hold is BRAKE, since LOITER follows the throttle stick.
  modes: { mission: 3, guided: 4, return: 6, land: 9, hold: 17 },
  stickModes: [0, 1, 2, 5, 11, 13, 16],
  parameters: {
    cruiseMps: { WPNAV_SPEED: 0.01, WP_SPD: 1 },
    climbMps: { WPNAV_SPEED_UP: 0.01, WP_SPD_UP: 1 },
    descentMps: { WPNAV_SPEED_DN: 0.01, WP_SPD_DN: 1 },
    returnMps: { RTL_SPEED: 0.01, RTL_SPEED_MS: 1 },
    returnM: { RTL_ALT: 0.01, RTL_ALT_M: 1 },
    restarts: { MIS_RESTART: 1 },
  },
  failsafe: "FS_GCS_ENABLE",
};

const ARDUPLANE: Autopilot = {
  name: "ArduPlane",
  body: "plane",
  isPx4: false,
  modes: { mission: 10, return: 11, hold: 12, guided: 15 },
  stickModes: [0, 2, 3, 4, 5, 17, 18, 19],
  parameters: {
    cruiseMps: { TRIM_ARSPD_CM: 0.01, AIRSPEED_CRUISE: 1 },
    returnM: { ALT_HOLD_RTL: 0.01, RTL_ALTITUDE: 1 },
    loiterM: { WP_LOITER_RAD: 1 },
    restarts: { MIS_RESTART: 1 },
  },
  failsafe: "FS_GCS_ENABL",
};

const ARDUROVER: Autopilot = {
  name: "ArduRover",
  body: "rover",
  isPx4: false,
  modes: { hold: 4, mission: 10, return: 11, guided: 15 },
  stickModes: [0, 1, 3],
  parameters: { cruiseMps: { WP_SPEED: 1 }, returnMps: { RTL_SPEED: 1 }, restarts: { MIS_RESTART: 1 } },
  failsafe: "FS_GCS_ENABLE",
};

const PX4: Autopilot = {
  name: "PX4",
  body: "copter",
  isPx4: true,
  modes: {
    takeoff: px4Mode(4, 2),
    hold: px4Mode(4, 3),
    mission: px4Mode(4, 4),
    return: px4Mode(4, 5),
    land: px4Mode(4, 6),
    guided: px4Mode(6),
  },
  stickModes: [1, 2, 3, 5, 7].map((main) => px4Mode(main)),
  parameters: {
    cruiseMps: { MPC_XY_CRUISE: 1 },
    climbMps: { MPC_Z_VEL_MAX_UP: 1 },
    descentMps: { MPC_Z_VEL_MAX_DN: 1 },
    offboardMps: { MPC_XY_VEL_MAX: 1 },
    offboardLossS: { COM_OF_LOSS_T: 1 },
    returnM: { RTL_RETURN_ALT: 1 },
    takeoffM: { MIS_TAKEOFF_ALT: 1 },
  },
  failsafe: "NAV_DLL_ACT",
};

// MAV_AUTOPILOT and MAV_TYPE
const [ARDUPILOT_ID, PX4_ID] = [3, 12];
const ROTORCRAFT = [2, 3, 4, 13, 14, 15, 29, 35, 43];
const WINGED = [1, 19, 20, 21, 22, 23, 24];
const WHEELED_OR_AFLOAT = [10, 11];

/** Undefined for one whose modes and conventions are not known. That one is read-only. */
export function autopilotOf(autopilot: number, type: number): Autopilot | undefined {
  if (autopilot === PX4_ID) return ROTORCRAFT.includes(type) ? PX4 : undefined;
  if (autopilot !== ARDUPILOT_ID) return undefined;
  if (ROTORCRAFT.includes(type)) return ARDUCOPTER;
  if (WINGED.includes(type)) return ARDUPLANE;
  return WHEELED_OR_AFLOAT.includes(type) ? ARDUROVER : undefined;
}

export function purposeOf({ modes }: Autopilot, mode: number | undefined): Purpose | undefined {
  return (Object.keys(modes) as Purpose[]).find((purpose) => modes[purpose] === mode);
}
