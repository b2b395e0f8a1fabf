import type { FIELD_QUANTITIES } from "@sint/core";

export type FieldQuantity = (typeof FIELD_QUANTITIES)[number];

const SPEED = { "m/s": 1, "cm/s": 0.01, "mm/s": 0.001, "m/min": 1 / 60, "km/h": 1 / 3.6, "ft/s": 0.3048 };
const TURN_RATE = { "rad/s": 1, "deg/s": Math.PI / 180, rpm: Math.PI / 30 };
const LENGTH = { m: 1, cm: 0.01, mm: 0.001, ft: 0.3048 };

/** For each physical quantity, its units and what one of each is in SI. */
export const UNITS: Partial<Record<FieldQuantity, Readonly<Record<string, number>>>> = {
  velocityX: SPEED,
  velocityY: SPEED,
  velocityZ: SPEED,
  speed: SPEED,
  yawRate: TURN_RATE,
  angularVelocity: TURN_RATE,
  jointVelocity: TURN_RATE,
  force: { N: 1, kN: 1000, lbf: 4.4482216152605 },
  torque: { Nm: 1, Nmm: 0.001 },
  goalX: LENGTH,
  goalY: LENGTH,
  goalZ: LENGTH,
  path: LENGTH,
};

/** Longitude and latitude stay in degrees. */
export const DEGREES = { deg: 1, degE7: 1e-7 };
