import { decimalOf } from "@sint/bridging";
import { BODY_FRAME, err, isErr, makeReading, ok } from "@sint/core";
import { z } from "zod";
import { amount, parse } from "./messages.js";
import type { Translator } from "./translator.js";

/** A native client's 0.1 arrives as the nearest 32-bit float. */
const float32 = amount.transform((value) => (Math.fround(value) === value ? decimalOf(value) : value));
const driveSchema = z.strictObject({
  steering_angle: float32,
  steering_angle_velocity: float32,
  speed: float32,
  acceleration: float32,
  jerk: float32,
});
const REST = { steering_angle: 0, steering_angle_velocity: 0, speed: 0, acceleration: 0, jerk: 0 };

/** In an AckermannDrive, an acceleration or a jerk of 0 means as fast as the vehicle can. */
export function ackermann(wheelbaseM: number, brakingMps2: number): Translator {
  return {
    safe: {},
    streams: true,
    reader: {
      moves: true,
      linear: "directed",
      read(params) {
        const parsed = parse(driveSchema, params);
        if (isErr(parsed)) return err(parsed.failure);
        const { speed, steering_angle: angleRad, acceleration, jerk } = parsed.success;
        // A stop needs no approval, so it can neither steer nor ask for gentle braking.
        if (speed === 0) return ok(makeReading("stop", REST, { streamed: true }));
        if (Math.abs(angleRad) >= Math.PI / 2) return err("steering_angle must be less than a right angle, in radians");
        if (jerk !== 0 || (acceleration !== 0 && acceleration < brakingMps2))
          return err(`jerk must be 0, and acceleration 0 or at least ${brakingMps2}, or the vehicle would brake late`);
        const yawRadps = (speed * Math.tan(angleRad)) / wheelbaseM;
        const velocity = { frame: BODY_FRAME, x: speed, y: 0, z: 0, yawRadps };
        const rates = { speedMps: speed, angularRadps: yawRadps };
        return ok(makeReading("motion", parsed.success, { streamed: true, ...rates, velocity }));
      },
      scale: (params, ratio) => ({ ...(params as typeof REST), speed: (params as typeof REST).speed * ratio }),
    },
  };
}
