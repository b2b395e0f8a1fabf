import { z } from "zod";
import { ACTION_STATES } from "../action-states.js";
import { actionName, assetName, keyId, reasonText, resourceUri, signature, tier, uuidV7 } from "./names.js";
import { failsafeSchema } from "./policy.js";
import { rangesSchema } from "./token.js";

const amount = z.number().nonnegative().optional();

const limits = z.strictObject({
  maxVelocityMps: amount,
  maxAngularVelocityRadps: amount,
  maxJointVelocityRadps: amount,
  maxForceNewtons: amount,
  maxTorqueNm: amount,
});

const leaseTerms = z.strictObject({
  kind: z.literal("lease"),
  resources: z.array(resourceUri).max(1024),
  covers: z.enum(["motion", "all"]).describe("Motions alone, or every T2 command"),
  nearHumans: z.boolean(),
  durationMs: z.int().positive(),
  limits,
  ranges: rangesSchema,
});
export type LeaseTerms = z.infer<typeof leaseTerms>;

const useTerms = z.strictObject({
  kind: z.literal("use"),
  resource: resourceUri,
  action: actionName,
  params: z.unknown(),
  nearHumans: z.boolean(),
});
export type UseTerms = z.infer<typeof useTerms>;

/** What an operator may narrow in a lease. */
export const tighteningSchema = leaseTerms
  .pick({ resources: true, durationMs: true, limits: true, ranges: true })
  .partial();
export type Tightening = z.infer<typeof tighteningSchema>;

export const proposalSchema = tighteningSchema.extend({
  tokenId: uuidV7,
  assets: z.array(assetName).min(1).max(10_000).optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const voteSchema = z.strictObject({ approve: z.boolean(), signature, reason: reasonText.optional() });
export type Vote = z.infer<typeof voteSchema>;

export const approvalSchema = z.strictObject({
  id: uuidV7,
  scope: z.string(),
  status: z.enum(["waiting", "approved", "refused", "expired", "withdrawn"]),
  state: z.enum(ACTION_STATES),
  agentId: keyId,
  tokenId: uuidV7,
  assets: z.array(assetName),
  tier,
  reason: z.string(),
  terms: z.discriminatedUnion("kind", [leaseTerms, useTerms]),
  failsafes: z.record(assetName, failsafeSchema).describe("What each asset that moves does if SINT cannot reach it"),
  request: z.strictObject({ resource: resourceUri, action: actionName, params: z.unknown() }).optional(),
  quorum: z.int(),
  votes: z.array(keyId),
  expiresAt: z.number(),
});
export type Approval = z.infer<typeof approvalSchema>;

export const leaseSchema = z.strictObject({
  id: uuidV7,
  approvalId: uuidV7,
  state: z.enum(ACTION_STATES),
  agentId: keyId,
  tokenId: uuidV7,
  asset: assetName,
  tier,
  terms: leaseTerms,
  expiresAt: z.number(),
});
export type LeaseView = z.infer<typeof leaseSchema>;
