import { z } from "zod";
import { altitudeReference, coordinate } from "./fence.js";
import { label, setpointValue } from "./names.js";

export const STATE_INPUTS = [
  "position",
  "speed",
  "force",
  "human",
  "obstacle",
  "interlock",
  "estop",
  "setpoints",
] as const;
export type StateInput = (typeof STATE_INPUTS)[number];

const magnitude = z.number().min(0).max(1e8);

/** One field for each input. A report holds any of those that its source is configured for. */
export const stateReportSchema = z.compile(
  z.strictObject({
    position: z
      .strictObject({
        frame: label,
        x: coordinate.describe("Metres, or degrees of longitude in wgs84"),
        y: coordinate.describe("Metres, or degrees of latitude in wgs84"),
        z: coordinate.optional(),
        altitudeReference: altitudeReference.optional(),
        headingRad: coordinate.optional().describe("Counter-clockwise from +x, which is east in wgs84"),
      })
      .optional(),
    speed: z
      .strictObject({
        linearMps: magnitude,
        angularRadps: magnitude.optional(),
        jointRadps: magnitude.optional().describe("Of the fastest joint"),
        courseRad: coordinate.optional().describe("The direction of travel, measured like headingRad"),
      })
      .optional(),
    force: magnitude.optional().describe("Newtons"),
    human: z.boolean().optional(),
    obstacle: magnitude.optional().describe("Metres of free space around the asset"),
    interlock: z.boolean().optional().describe("True while the interlock forbids action"),
    estop: z.boolean().optional().describe("True while the button is pressed"),
    setpoints: z.record(label, setpointValue).optional(),
  }),
);
export type StateReport = z.infer<typeof stateReportSchema>;
export type Position = NonNullable<StateReport["position"]>;
