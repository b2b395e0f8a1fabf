import type { PolicyDecision } from "@sint/core";

/** What to tell a client whose protocol has room for one line. Undefined for what was allowed. */
export function refusalOf({ denial, escalation }: PolicyDecision): { code: string; reason: string } | undefined {
  if (denial) return { code: denial.policyViolated, reason: denial.reason };
  if (!escalation) return undefined;
  const { approvalId, requiredTier, reason } = escalation;
  return { code: "APPROVAL_NEEDED", reason: `${requiredTier} approval ${approvalId} is waiting, as ${reason}` };
}
