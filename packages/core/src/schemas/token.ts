import { z } from "zod";
import { fenceSchema } from "./fence.js";
import {
  actionNames,
  instant,
  keyId,
  label,
  resourceUri,
  scopeName,
  setpointValue,
  signature,
  uuidV7,
} from "./names.js";

const range = z
  .strictObject({
    min: z.number().optional(),
    max: z.number().optional(),
    maxStep: z.number().positive().optional(),
    values: z.array(setpointValue).min(1).max(256).optional(),
  })
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, "min is above max");
export type Range = z.infer<typeof range>;

export const rangesSchema = z
  .record(label, range)
  .refine((ranges) => Object.keys(ranges).length <= 64, "may name 64 setpoints at most");

export const grantsSchema = z
  .array(z.strictObject({ resource: resourceUri, actions: actionNames, ranges: rangesSchema.optional() }))
  .min(1)
  .max(1024);
export type Grant = z.infer<typeof grantsSchema>[number];

const limit = z.union([z.number().nonnegative(), z.literal("unlimited")], {
  error: 'expected a number that is not negative, or "unlimited"',
});

const timeOfDay = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "expected a time of day such as 08:00");

const timeWindow = z.union([
  z.strictObject({ start: instant, end: instant }),
  z.strictObject({ from: timeOfDay, to: timeOfDay, timeZone: label }),
]);
export type TimeWindow = z.infer<typeof timeWindow>;

export const constraintsSchema = z.strictObject({
  maxVelocityMps: limit.optional(),
  maxAngularVelocityRadps: limit.optional(),
  maxJointVelocityRadps: limit.optional(),
  maxForceNewtons: limit.optional(),
  maxTorqueNm: limit.optional(),
  geofence: z.union([fenceSchema, z.literal("unlimited")], { error: 'expected a fence, or "unlimited"' }).optional(),
  rateLimit: z
    .strictObject({
      maxCalls: z.int().min(1).max(1_000_000),
      windowMs: z
        .int()
        .min(1)
        .max(31 * 86_400_000),
    })
    .optional(),
  maxUses: z.int().min(1).optional(),
  timeWindow: timeWindow.optional(),
  quorum: z.int().min(1).max(64).optional(),
});
export type Constraints = z.infer<typeof constraintsSchema>;

/** No defaults and no transforms: what is parsed must be exactly what was signed. */
export const tokenSchema = z.strictObject({
  version: z.literal(1),
  id: uuidV7,
  scope: scopeName,
  issuer: keyId,
  subject: keyId,
  parent: uuidV7.nullable(),
  notBefore: instant.optional(),
  expiresAt: instant,
  grants: grantsSchema,
  constraints: constraintsSchema,
  signature,
});
export type Token = z.infer<typeof tokenSchema>;
