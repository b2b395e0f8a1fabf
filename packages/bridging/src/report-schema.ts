import { names, type SetpointValue } from "@sint/core";
import { z } from "zod";

/** Where a flag is. It is safe at false or 0, or else at the one value given. */
export type Flag = string | { readonly at: string; readonly unless: SetpointValue };

/** Where each input of an asset's state is found, in a protocol whose places have the form `at`. */
export function reportSchema(at: z.ZodString) {
  const amount = z.strictObject({ at, unit: names.label });
  const flag = z.union([at, z.strictObject({ at, unless: names.setpointValue })]);
  const flags = z.union([...flag.options, z.array(flag).min(1).max(64)], {
    error: "expected where the value is, or { at, unless } with the one value that is safe, or a list of these",
  });
  return z.strictObject({
    maxAgeMs: z.int().min(20).max(86_400_000).default(500),
    estop: flags.optional(),
    interlock: flags.optional(),
    human: flags.optional(),
    speed: amount.optional(),
    force: amount.optional(),
    obstacle: amount.optional(),
    position: z
      .strictObject({
        frame: names.label,
        unit: names.label,
        x: at,
        y: at,
        heading: z.strictObject({ at, unit: z.enum(["rad", "deg"]) }).optional(),
      })
      .optional(),
  });
}

export type ReportSettings = z.infer<ReturnType<typeof reportSchema>> & {
  readonly setpoints?: Readonly<Record<string, string>> | undefined;
};
