import { z } from "zod";
import { altitudeReference } from "./fence.js";
import { actionName, actionNames, entryName, keyId, label, resourceUri, scopeName, tier } from "./names.js";
import { STATE_INPUTS } from "./state.js";

const periodMs = z.int().min(20).max(86_400_000);

export const FIELD_QUANTITIES = [
  "velocityX",
  "velocityY",
  "velocityZ",
  "speed",
  "yawRate",
  "angularVelocity",
  "jointVelocity",
  "force",
  "torque",
  "goalX",
  "goalY",
  "goalZ",
  "path",
  "setpoint",
  "ignore",
] as const;

const fieldMap = z.record(
  z.string().regex(/^(\/([^~/]|~[01])*)*$/, "expected a JSON Pointer, such as /speed"),
  z.strictObject({ quantity: z.enum(FIELD_QUANTITIES), unit: label.optional(), name: label.optional() }),
);

const matcher = z.strictObject({ resource: resourceUri, actions: actionNames });

export const ruleSchema = matcher.extend({
  tier,
  fields: fieldMap.optional().describe("What each field of a JSON payload is; a field that it leaves out is refused"),
  frame: label.optional().describe("The frame of a goal, or of a velocity that is not in the body frame"),
  altitudeReference: altitudeReference.optional(),
  speedMps: z.number().positive().optional().describe("The speed at which the device runs a goal that names none"),
  humanSpeedMps: z.number().positive().optional().describe("Near a human, slow to this instead of raising the tier"),
  stop: z.enum(["always", "safeValue"]).optional().describe("Which of this resource's commands are stops"),
  reverts: z.boolean().optional().describe("Send the safe command when the authority for a setpoint ends"),
});
export type Rule = z.infer<typeof ruleSchema>;

export const failsafeSchema = z.union(
  [
    z.literal("none"),
    z.strictObject({ kind: z.literal("commandTimeout"), timeoutMs: periodMs }),
    z.strictObject({ kind: z.literal("groundStation"), timeoutMs: periodMs }),
    z.strictObject({ kind: z.literal("lockTopic"), topic: label, timeoutMs: periodMs }),
    z.strictObject({ kind: z.literal("heartbeatNode"), node: resourceUri, timeoutMs: periodMs }),
  ],
  {
    error:
      "expected none, { kind: commandTimeout or groundStation, timeoutMs }, { kind: lockTopic, topic, timeoutMs } or { kind: heartbeatNode, node, timeoutMs }",
  },
);
export type Failsafe = z.infer<typeof failsafeSchema>;

/** The kinds that the gateway has to keep from tripping. */
export const FED_FAILSAFES: readonly string[] = ["lockTopic", "heartbeatNode"];

export const commandSchema = z.strictObject({ resource: resourceUri, action: actionName, params: z.unknown() });

export interface Command extends z.infer<typeof commandSchema> {
  /** How its protocol carried it, as JSON data. It is recorded, and reaches the reader and the link. No approval binds it. */
  readonly envelope?: object | undefined;
}

export const assetSchema = z.strictObject({
  default: z.boolean().optional().describe("The asset that a resource with no host, such as ros2:///cmd_vel, means"),
  travels: z.boolean().optional().describe("False for a machine that moves but stays in place, such as a conveyor"),
  radiusM: z.number().positive().max(1000).optional(),
  verticalMarginM: z
    .number()
    .positive()
    .max(1000)
    .optional()
    .describe("Kept from a ceiling or floor, in place of radiusM"),
  brakingMps2: z.number().min(0.01).max(100).optional(),
  watchdogMs: periodMs.max(10_000).default(300),
  failsafe: failsafeSchema.optional().describe("What the machine does by itself when SINT cannot reach it"),
  state: z
    .array(
      z.strictObject({ sensor: label, reports: z.array(z.enum(STATE_INPUTS)).min(1), maxAgeMs: periodMs.default(500) }),
    )
    .max(STATE_INPUTS.length)
    .default([]),
  safeCommands: z
    .array(
      commandSchema.extend({
        stops: z.array(resourceUri).max(64).optional().describe("Other resources that it makes safe"),
        tolerance: z.number().nonnegative().optional().describe("How far off a read-back of its setpoints may be"),
      }),
    )
    .max(64)
    .default([]),
});
export type AssetSpec = z.infer<typeof assetSchema>;

const keys = z.array(keyId).max(1024);

/** One scope's configuration, as the kernel takes it. It holds no physical limit of an agent's. */
export const policySchema = z.strictObject({
  scope: scopeName,
  issuers: keys.min(1),
  operators: keys.default([]),
  verifiers: keys.default([]),
  sensors: z.record(label, keyId).default({}),
  quorum: z.int().min(1).max(64).default(2),
  leaseMs: periodMs.default(60_000),
  maxLeaseMs: periodMs.default(3_600_000),
  assets: z.record(entryName, assetSchema).default({}),
  rules: z.array(ruleSchema).max(10_000).default([]),
  sequences: z
    .array(z.strictObject({ name: label, steps: z.array(matcher).min(2).max(16), withinMs: periodMs.default(60_000) }))
    .max(256)
    .default([]),
});
export type PolicySpec = z.infer<typeof policySchema>;
export type PolicyInput = z.input<typeof policySchema>;
