import { z } from "zod";
import { ACTION_STATES } from "../action-states.js";
import {
  actionName,
  assetName,
  keyId,
  reasonText,
  resourceUri,
  setpointValue,
  signature,
  tier,
  uuidV7,
} from "./names.js";
import { failsafeSchema } from "./policy.js";
import { rangesSchema } from "./token.js";

const amount = z.number().nonnegative().optional();

export const limitsSchema = z.strictObject({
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
  limits: limitsSchema,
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

const narrowing = leaseTerms.pick({ resources: true, durationMs: true, limits: true, ranges: true }).partial();

/** What an operator may narrow in a lease. */
export const tighteningSchema = narrowing.extend({
  once: z.literal(true).optional().describe("In place of the lease, one use of the command that asked"),
});
export type Tightening = z.infer<typeof tighteningSchema>;

export const proposalSchema = narrowing.extend({
  tokenId: uuidV7,
  assets: z.array(assetName).min(1).max(10_000).optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const voteSchema = z.strictObject({ approve: z.boolean(), signature, reason: reasonText.optional() });
export type Vote = z.infer<typeof voteSchema>;

const readingSchema = z.strictObject({
  kind: z.enum(["motion", "plan", "setpoint", "stop", "opaque"]),
  streamed: z.boolean(),
  needs: limitsSchema.describe("The amounts that it asks for, under the names of their limits"),
  velocity: z
    .strictObject({ frame: z.string(), x: z.number(), y: z.number(), z: z.number(), yawRadps: z.number() })
    .optional(),
  path: z
    .strictObject({
      frame: z.string(),
      points: z.array(z.array(z.number())),
      isPlanned: z.boolean().describe("The machine finds its own way from point to point"),
    })
    .optional(),
  setpoints: z.record(z.string(), setpointValue).optional(),
});
export type ReadingView = z.infer<typeof readingSchema>;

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
  request: z
    .strictObject({ resource: resourceUri, action: actionName, params: z.unknown() })
    .optional()
    .describe("The command that asked. Of several for one lease, the newest that is no stream."),
  reading: readingSchema.optional().describe("What the request would make the machine do, in SI units"),
  quorum: z.int(),
  votes: z.array(keyId),
  expiresAt: z.number(),
  revision: z.int().describe("It rises when the terms or the request change"),
});
export type Approval = z.infer<typeof approvalSchema>;

const someOf = <T extends z.ZodType>(item: T) => z.strictObject({ first: z.array(item), count: z.int() });

const briefSchema = approvalSchema
  .pick({ id: true, agentId: true, tier: true, quorum: true, votes: true, expiresAt: true, revision: true })
  .extend({
    assets: someOf(assetName),
    nearHumans: z.boolean(),
    lease: leaseTerms.pick({ covers: true, durationMs: true }).optional().describe("Absent for one use"),
    command: z
      .strictObject({ resource: resourceUri, action: actionName, kind: readingSchema.shape.kind.optional() })
      .optional()
      .describe("Absent for a lease ahead of time. That of a renewal has no kind."),
    setpoints: someOf(z.tuple([z.string(), setpointValue])),
  });
export type ApprovalBrief = z.infer<typeof briefSchema>;

export const queueSchema = z.strictObject({ waiting: z.int(), briefs: z.array(briefSchema) });
export type Queue = z.infer<typeof queueSchema>;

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
