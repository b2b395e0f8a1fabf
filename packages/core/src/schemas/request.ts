import { z } from "zod";
import { actionName, keyId, resourceUri, tier, uuidV7 } from "./names.js";

export const requestSchema = z.compile(
  z.strictObject({
    requestId: uuidV7,
    agentId: keyId,
    tokenId: uuidV7,
    resource: resourceUri,
    action: actionName,
    params: z.unknown().optional(),
    physicalContext: z
      .strictObject({
        humanDetected: z.boolean().optional(),
        currentVelocityMps: z.number().optional(),
        currentForceNewtons: z.number().optional(),
      })
      .optional(),
    recentActions: z
      .array(z.union([resourceUri, z.strictObject({ resource: resourceUri, action: actionName })]))
      .max(64)
      .optional(),
  }),
);
export type SintRequest = z.infer<typeof requestSchema>;

/** The codes that count toward an agent's circuit breaker. */
export const BREACH_CODES = [
  "VELOCITY_LIMIT",
  "ANGULAR_VELOCITY_LIMIT",
  "JOINT_VELOCITY_LIMIT",
  "FORCE_LIMIT",
  "TORQUE_LIMIT",
  "SETPOINT_RANGE",
  "SETPOINT_STEP",
  "GEOFENCE",
] as const;

export const DENIAL_CODES = [
  ...BREACH_CODES,
  "MALFORMED_REQUEST",
  "IDENTITY_MISMATCH",
  "KEY_BARRED",
  "TOKEN_UNKNOWN",
  "TOKEN_REVOKED",
  "TOKEN_EXPIRED",
  "TOKEN_NOT_YET_VALID",
  "TIME_WINDOW",
  "NOT_GRANTED",
  "NO_RULE",
  "UNREADABLE_COMMAND",
  "LIMIT_MISSING",
  "REQUEST_ID_STALE",
  "REQUEST_ID_REUSED",
  "COMMAND_STALE",
  "ESTOP",
  "CIRCUIT_OPEN",
  "RATE_LIMIT",
  "USES_SPENT",
  "PLUGIN",
  "LINK_DOWN",
  "STATE_STALE",
  "FRAME_MISMATCH",
  "INTERLOCK",
  "STOP_UNCONFIRMED",
  "ASSET_LEASED",
  "CANNOT_SLOW",
  "APPROVAL_REFUSED",
  "AUTHORITY_ENDED",
  "PERMIT_EXPIRED",
  "LEDGER_UNAVAILABLE",
  "OVERLOADED",
] as const;
export type DenialCode = (typeof DENIAL_CODES)[number];

const denialSchema = z.strictObject({
  policyViolated: z.enum(DENIAL_CODES),
  reason: z.string(),
  limit: z.number().optional(),
  value: z.number().optional(),
  unit: z.string().optional(),
});
export type Denial = z.infer<typeof denialSchema>;

export const decisionSchema = z.strictObject({
  requestId: z.string(),
  action: z.enum(["allow", "deny", "escalate", "transform"]),
  assignedTier: tier,
  denial: denialSchema.optional(),
  escalation: z
    .strictObject({ requiredTier: tier, timeoutMs: z.number(), approvalId: uuidV7, reason: z.string() })
    .optional(),
  transformations: z
    .strictObject({
      constraintOverrides: z.record(z.string(), z.number()),
      reason: z.string(),
      ratio: z.number(),
      params: z.unknown().describe("The command to send in place of the request's"),
    })
    .optional(),
  replayed: z.literal(true).optional().describe("This request was answered before: do not act on it again"),
});
export type PolicyDecision = z.infer<typeof decisionSchema>;

export const outcomeSchema = z.strictObject({
  status: z.enum(["done", "failed", "unknown"]),
  detail: z.string().max(1024).optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const executionSchema = decisionSchema.extend({
  outcome: outcomeSchema.optional().describe("Present when the command was allowed"),
  result: z.unknown().optional().describe("What a read returned"),
});
export type Execution = z.infer<typeof executionSchema>;

export const explanationSchema = z.strictObject({
  action: decisionSchema.shape.action,
  assignedTier: tier,
  reason: z.string().optional(),
  checks: z.array(z.strictObject({ name: z.string(), result: z.enum(["passed", "failed", "not reached"]) })),
  denial: denialSchema.optional(),
  transformations: decisionSchema.shape.transformations,
});
export type Explanation = z.infer<typeof explanationSchema>;
