import { z } from "zod";
import { assetName, keyId } from "./names.js";

// biome-ignore format: a line for each family
const RECORD_TYPES = [
  "genesis", "start", "shutdown", "seal", "turned-away", "ledger.fault", "ledger.recovered",
  "decision", "command", "withheld", "outcome", "done",
  "token", "revocation", "credential", "credential.removed", "operator", "operator.removed",
  "approval", "approval.terms", "vote", "approval.end", "lease", "lease.end",
  "stop", "stop.settled", "slow", "estop", "estop.reset",
  "device", "link", "notice", "takeover", "retreat", "retreat.end",
  "breaker", "agent.trip", "agent.reset", "agent.bar", "agent.unbar",
] as const;
export type RecordType = (typeof RECORD_TYPES)[number];

export const recordSchema = z.looseObject({ seq: z.int(), prev: z.string(), at: z.number(), type: z.string() });
export type LedgerRecord = z.infer<typeof recordSchema>;

const position = z.coerce.number().int().nonnegative();

export const ledgerQuerySchema = z.strictObject({
  from: position.optional().describe("The first sequence number to look at"),
  to: position.optional().describe("The last sequence number to look at"),
  last: position.optional().describe("Start this many records before the end, instead"),
  at: position.optional().describe("Start at this time, instead"),
  order: z
    .enum(["oldest", "newest"])
    .optional()
    .describe("Which come first. With newest, it looks back from its start."),
  limit: position.min(1).max(1000).optional(),
  type: z.enum(RECORD_TYPES).optional(),
  agentId: keyId.optional(),
  asset: assetName.optional(),
  decision: z.enum(["allow", "deny", "escalate", "transform"]).optional(),
  text: z
    .string()
    .max(256)
    .regex(/^\s*(\S+(\s+|$)){0,6}$/, "expected six words at most")
    .optional()
    .describe("Words that the stored line must all hold, in any case"),
  streams: z.literal("omit").optional().describe("Leave out the command and done records of leased streams"),
});
export type LedgerQuery = z.infer<typeof ledgerQuerySchema>;

export const ledgerPageSchema = z.strictObject({
  records: z.array(recordSchema),
  next: z.int().describe("The next page's from"),
  more: z.boolean(),
  reachedAt: z.number().optional().describe("The time of the last record that it looked at"),
});
export type LedgerPage = z.infer<typeof ledgerPageSchema>;

export const inclusionProofSchema = z.strictObject({
  version: z.literal(1),
  seq: z.int(),
  record: z.string().describe("The stored line, which is what is hashed"),
  proof: z.array(z.string()),
  checkpoint: z.string(),
});
export type InclusionProof = z.infer<typeof inclusionProofSchema>;

export const consistencyProofSchema = z.strictObject({
  version: z.literal(1),
  from: z.int(),
  proof: z.array(z.string()),
  checkpoint: z.string(),
});
export type ConsistencyProof = z.infer<typeof consistencyProofSchema>;
