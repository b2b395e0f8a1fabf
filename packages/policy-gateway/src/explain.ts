import { type Explanation, type SintRequest, TIERS } from "@sint/core";
import type { Caller } from "./caller.js";
import { DECIDE } from "./carriage.js";
import { CHECK_NAMES, decide } from "./decision/decide.js";
import { gather } from "./decision/gather.js";
import { allowance } from "./dispatcher.js";
import type { Kernel } from "./kernel.js";
import type { Allowed } from "./passage.js";

/** The same facts and the same `decide` as a real request gets, with nothing carried out. */
export function explain(kernel: Kernel, request: SintRequest, caller: Caller): Explanation {
  const onBehalf = kernel.keys.isStaff(caller) && kernel.tokens.find(request.tokenId)?.agent.id === request.agentId;
  const facts = gather(kernel, request, onBehalf ? { id: request.agentId } : caller, DECIDE);
  const verdict = decide(request, facts);
  const assignedTier = TIERS[verdict.rank];
  switch (verdict.action) {
    case "deny": {
      const { denial, check } = verdict;
      return { action: "deny", assignedTier, reason: denial.reason, checks: upTo(check, "failed"), denial };
    }
    case "escalate": {
      const reason = `It needs approval, as ${verdict.reason}`;
      return { action: "escalate", assignedTier, reason, checks: upTo("approval", "failed") };
    }
    case "stop":
      return { action: "allow", assignedTier, reason: "A stop always passes", checks: upTo("grant", "passed") };
    case "replay":
      return { action: "allow", assignedTier, reason: "It was answered before", checks: upTo("request id", "passed") };
    case "allow": {
      const { action, transformations } = allowance(request.requestId, verdict.rank, facts as Allowed, verdict.slowing);
      const reason = transformations?.reason;
      return { action, assignedTier, reason, checks: upTo("approval", "passed"), transformations };
    }
  }
}

function upTo(last: string, result: "passed" | "failed"): Explanation["checks"] {
  const reached = CHECK_NAMES.indexOf(last);
  return CHECK_NAMES.map((name, index) => ({
    name,
    result: index < reached ? "passed" : index === reached ? result : "not reached",
  }));
}
