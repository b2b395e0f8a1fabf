import { err, isErr, makeReading, ok } from "@sint/core";
import { z } from "zod";
import { amount, parse } from "./messages.js";
import type { Translator } from "./translator.js";

const commandSchema = z.strictObject({
  position: amount,
  max_effort: amount.pipe(z.number().positive("must be above 0, which many drivers take to mean no limit")),
});
type Grip = z.infer<typeof commandSchema>;

const goalSchema = z.strictObject({ command: commandSchema.prefault({}) }).transform(({ command }) => command);

/** An action's goal holds the message under `command`. The gap is the setpoint `position`. */
export function gripper(isGoal: boolean): Translator {
  return {
    reader: {
      moves: true,
      linear: "none",
      read(params) {
        const grip = parse<Grip>(isGoal ? goalSchema : commandSchema, params);
        if (isErr(grip)) return err(grip.failure);
        const { position, max_effort: forceNewtons } = grip.success;
        const setpoints = new Map([["position", position]]);
        return ok(
          makeReading("motion", isGoal ? { command: grip.success } : grip.success, { forceNewtons, setpoints }),
        );
      },
    },
  };
}
