import { z } from "zod";
import { ACTION_STATES } from "../action-states.js";
import { leaseSchema, limitsSchema } from "./approval.js";
import { assetName, keyId, signature, tier, uuidV7 } from "./names.js";
import { failsafeSchema } from "./policy.js";
import { outcomeSchema } from "./request.js";
import { STATE_INPUTS, stateReportSchema } from "./state.js";
import { grantsSchema, tokenSchema } from "./token.js";

export const ROLES = ["issuer", "operator", "verifier", "sensor", "agent"] as const;
export type Role = (typeof ROLES)[number];

export const identitySchema = z.strictObject({
  id: keyId,
  scope: z.string(),
  roles: z.array(z.enum(ROLES)),
  defaultAssets: z.record(z.string(), assetName),
  gatewayKey: keyId,
});
export type Identity = z.infer<typeof identitySchema>;

export const loginSchema = z.strictObject({
  bearer: z.string(),
  scope: z.string(),
  expiresAt: z.number(),
  now: z.number(),
});
export type Login = z.infer<typeof loginSchema>;

export const tokenSummarySchema = z.strictObject({
  id: uuidV7,
  parent: uuidV7.nullable(),
  issuer: keyId,
  subject: keyId,
  expiresAt: z.string(),
  status: z.enum(["live", "not yet valid", "outside its time window", "expired", "revoked"]),
  usesLeft: z.int().optional(),
  grants: grantsSchema,
});
export type TokenSummary = z.infer<typeof tokenSummarySchema>;

export const tokenDetailSchema = tokenSummarySchema.extend({
  token: tokenSchema,
  effective: tokenSchema.shape.constraints.describe("The constraints in force, with those that it inherits"),
});
export type TokenDetail = z.infer<typeof tokenDetailSchema>;

export const credentialSchema = z.strictObject({
  username: z.string(),
  tokenId: uuidV7,
  password: z.string().optional().describe("Shown once, when the credential is made"),
  signingKey: z.string().optional().describe("For MAVLink, in hex. Shown once too, where the token reaches a vehicle."),
  endpoints: z.record(assetName, z.string()).optional().describe("Where an ordinary client connects, by asset"),
});
export type CredentialView = z.infer<typeof credentialSchema>;

export const latchSchema = z.strictObject({
  id: uuidV7,
  scope: z.string(),
  asset: assetName.nullable().describe("Null for the whole scope"),
  by: z.string(),
  reason: z.string(),
  at: z.number(),
});
export type Latch = z.infer<typeof latchSchema>;

export const stopStatus = z.enum(["unconfirmed", "confirmed", "unconfirmable"]);
export type StopStatus = z.infer<typeof stopStatus>;

export const estopReceiptSchema = z.strictObject({
  latch: latchSchema,
  durable: z.boolean().describe("Whether the latch reached the disk"),
  stops: z.record(assetName, stopStatus),
});
export type EstopReceipt = z.infer<typeof estopReceiptSchema>;

/** What gets an aircraft down, since a hold drains its battery. */
export const retreatKind = z.enum(["land", "return"]);
export type RetreatKind = z.infer<typeof retreatKind>;

export const retreatSchema = z.strictObject({
  id: uuidV7.describe("Good once, for 30 s around its own time"),
  kind: retreatKind,
  signature,
});
export type Retreat = z.infer<typeof retreatSchema>;

export const assetViewSchema = z.strictObject({
  name: assetName,
  bridge: z.string().nullable(),
  devices: z.int().optional().describe("How many a fleet has. Each is an asset too."),
  link: z.enum(["up", "down", "none"]),
  moving: z.boolean(),
  latched: z.boolean(),
  failsafe: failsafeSchema.optional(),
  radiusM: z.number().optional().describe("Of an asset that travels"),
  retreats: z.array(retreatKind).optional(),
  leases: z.array(
    leaseSchema.pick({ id: true, agentId: true, tokenId: true, expiresAt: true }).extend({ limits: limitsSchema }),
  ),
  stop: z.strictObject({ cause: z.string(), status: stopStatus }).optional(),
  state: stateReportSchema.optional(),
  silent: z.array(z.enum(STATE_INPUTS)).describe("Inputs that are configured and have no fresh report"),
});
export type AssetView = z.infer<typeof assetViewSchema>;

export const actionViewSchema = z.strictObject({
  requestId: uuidV7,
  agentId: keyId,
  asset: assetName,
  tier,
  state: z.enum(ACTION_STATES),
  outcome: outcomeSchema.optional(),
});
export type ActionView = z.infer<typeof actionViewSchema>;

export const agentViewSchema = z.strictObject({
  id: keyId,
  breaker: z.enum(["closed", "open", "half-open"]),
  barred: z.boolean(),
});
export type AgentView = z.infer<typeof agentViewSchema>;

export const eventSchema = z.looseObject({
  cursor: z.string(),
  at: z.number(),
  type: z.string(),
  asset: assetName.nullable().optional(),
  agentId: keyId.optional(),
});
export type SintEvent = z.infer<typeof eventSchema>;
