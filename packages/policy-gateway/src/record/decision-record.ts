import { type Denial, type SintRequest, TIERS } from "@sint/core";
import type { Gathered } from "../decision/gather.js";

export interface Ruling {
  readonly decision: "allow" | "deny" | "escalate" | "transform";
  readonly rank: number;
  readonly denial?: Denial | undefined;
  readonly approvalId?: string | undefined;
  readonly leaseId?: string | undefined;
  readonly ratio?: number | undefined;
  /** An outcome record is to follow. */
  readonly discrete?: true | undefined;
  readonly stop?: true | undefined;
  readonly replayed?: true | undefined;
}

/** The members of a record that holds all of a decision. */
export function decisionMembers(request: SintRequest, facts: Gathered, policy: string, ruling: Ruling): string {
  const { rank, ...outcome } = ruling;
  const target = typeof facts.target === "string" ? undefined : facts.target;
  const head = JSON.stringify({
    type: "decision",
    requestId: request.requestId,
    agentId: facts.caller.id,
    claimedAgentId: request.agentId === facts.caller.id ? undefined : request.agentId,
    tokenId: request.tokenId,
    asset: target?.asset.name,
    resource: target?.resource ?? request.resource,
    action: request.action,
    policy,
    frame: facts.ranges && facts.state.position?.frame,
    tier: TIERS[rank],
    ...outcome,
  });
  return head.slice(1, -1) + payloadMembers(facts);
}

/** A streamed command repeats nothing of the record `of`, which is the first of its stream under the same lease. */
export function commandMembers(
  request: SintRequest,
  facts: Gathered,
  of: number,
  ratio: number | undefined,
  discrete: boolean,
): string {
  const decision = ratio === undefined ? '"allow"' : `"transform","ratio":${ratio}`;
  return `"type":"command","of":${of},"requestId":"${request.requestId}","decision":${decision}${discrete ? ',"discrete":true' : ""}${payloadMembers(facts)}`;
}

/** An agent reads its own records, so they hold the state only of an asset that its token reaches. */
function payloadMembers({ payload, ranges, state, monotonicMs }: Gathered): string {
  if (!ranges) return payload;
  const age = state.position ? `,"ageMs":${Math.round(monotonicMs - state.positionAtMs)}` : "";
  return `${payload},"state":${state.json}${age}`;
}

/** What the agent sent beside names, as members of a record. Its text also tells a repeat from other content. */
export function payloadOf(
  paramsJson: string,
  { physicalContext, recentActions }: Partial<SintRequest>,
  envelope: unknown,
): string {
  const carried = envelope
    ? `,"params":${paramsJson},"envelope":${JSON.stringify(envelope)}`
    : `,"params":${paramsJson}`;
  if (!physicalContext && !recentActions) return carried;
  return `${carried},${JSON.stringify({ physicalContext, recentActions }).slice(1, -1)}`;
}
