export type Doing = "sticks" | "guided" | "hold" | "mission" | "return" | "land" | "takeoff";

export interface Firmware {
  readonly autopilot: number;
  readonly type: number;
  /** The first is the one that it starts in. Any other number is flown by sticks. */
  readonly modes: readonly (readonly [mode: number, doing: Doing])[];
  /** With the firmware's own defaults. */
  readonly parameters: Readonly<Record<string, number>>;
  /** Those of them that are integers. */
  readonly integers: readonly string[];
  /** Its cruise, climb and descent, and its height for returning. */
  pace(
    parameters: Readonly<Record<string, number>>,
  ): readonly [levelMps: number, upMps: number, downMps: number, returnM: number];
}

const px4 = (main: number, sub = 0) => main * 2 ** 16 + sub * 2 ** 24;

/** The rover and the plane have their firmware's heartbeat, modes and parameters, and move as the copter does. */
export const FIRMWARES = {
  copter: {
    autopilot: 3,
    type: 2,
    modes: [
      [0, "sticks"],
      [3, "mission"],
      [4, "guided"],
      [6, "return"],
      [9, "land"],
      [17, "hold"],
    ],
    parameters: {
      WPNAV_SPEED: 1000,
      WPNAV_SPEED_UP: 250,
      WPNAV_SPEED_DN: 150,
      RTL_SPEED: 0,
      RTL_ALT: 1500,
      MIS_RESTART: 0,
      FS_GCS_ENABLE: 0,
      FENCE_ENABLE: 0,
    },
    integers: ["MIS_RESTART", "FS_GCS_ENABLE", "FENCE_ENABLE"],
    pace: ({ WPNAV_SPEED = 0, WPNAV_SPEED_UP = 0, WPNAV_SPEED_DN = 0, RTL_ALT = 0 }) => [
      WPNAV_SPEED / 100,
      WPNAV_SPEED_UP / 100,
      WPNAV_SPEED_DN / 100,
      RTL_ALT / 100,
    ],
  },
  px4: {
    autopilot: 12,
    type: 2,
    modes: [
      [px4(3), "sticks"],
      [px4(4, 2), "takeoff"],
      [px4(4, 3), "hold"],
      [px4(4, 4), "mission"],
      [px4(4, 5), "return"],
      [px4(4, 6), "land"],
      [px4(6), "guided"],
    ],
    parameters: {
      MPC_XY_CRUISE: 5,
      MPC_XY_VEL_MAX: 12,
      MPC_Z_VEL_MAX_UP: 3,
      MPC_Z_VEL_MAX_DN: 1.5,
      RTL_RETURN_ALT: 30,
      MIS_TAKEOFF_ALT: 2.5,
      COM_OF_LOSS_T: 1,
      NAV_DLL_ACT: 0,
      COM_FLTMODE1: -1,
    },
    integers: ["NAV_DLL_ACT", "COM_FLTMODE1"],
    pace: ({ MPC_XY_CRUISE = 0, MPC_Z_VEL_MAX_UP = 0, MPC_Z_VEL_MAX_DN = 0, RTL_RETURN_ALT = 0 }) => [
      MPC_XY_CRUISE,
      MPC_Z_VEL_MAX_UP,
      MPC_Z_VEL_MAX_DN,
      RTL_RETURN_ALT,
    ],
  },
  rover: {
    autopilot: 3,
    type: 10,
    modes: [
      [0, "sticks"],
      [4, "hold"],
      [10, "mission"],
      [11, "return"],
      [15, "guided"],
    ],
    parameters: { WP_SPEED: 2, RTL_SPEED: 0, MIS_RESTART: 0, FS_GCS_ENABLE: 0 },
    integers: ["MIS_RESTART", "FS_GCS_ENABLE"],
    pace: ({ WP_SPEED = 0 }) => [WP_SPEED, 0, 0, 0],
  },
  plane: {
    autopilot: 3,
    type: 1,
    modes: [
      [0, "sticks"],
      [10, "mission"],
      [11, "return"],
      [12, "hold"],
      [15, "guided"],
    ],
    parameters: { AIRSPEED_CRUISE: 12, RTL_ALTITUDE: 100, WP_LOITER_RAD: 60, MIS_RESTART: 0, FS_GCS_ENABL: 0 },
    integers: ["MIS_RESTART", "FS_GCS_ENABL"],
    pace: ({ AIRSPEED_CRUISE = 0, RTL_ALTITUDE = 0 }) => [AIRSPEED_CRUISE, 2, 2, RTL_ALTITUDE],
  },
} satisfies Record<string, Firmware>;
