import {
  covers,
  type Denial,
  type LeaseTerms,
  type Rank,
  type Reading,
  type Segments,
  type SetpointValue,
  type SintRequest,
} from "@sint/core";
import { inRange } from "@sint/gate-capability-tokens";
import type { Target } from "../policy/target.js";
import { AUTHORITY, type Check, COMMAND, STANDING } from "./checks.js";
import { type Approved, type Case, denial, type Facts, type LeaseFacts, type Standing } from "./facts.js";
import { findSlowing, type Slowing, slowsForHumans } from "./slowing.js";

export type Verdict =
  | { readonly action: "deny"; readonly rank: Rank; readonly check: string; readonly denial: Denial }
  | { readonly action: "stop"; readonly rank: Rank }
  | { readonly action: "replay"; readonly rank: Rank }
  | { readonly action: "escalate"; readonly rank: Rank; readonly reason: string; readonly nearHumans: boolean }
  | {
      readonly action: "allow";
      readonly rank: Rank;
      /** What stands for the operators' consent. */
      readonly consent: "not needed" | "lease" | "use";
      readonly slowing: Slowing | undefined;
    };

/** In the order in which `decide` makes them. */
export const CHECK_NAMES = [
  ...[...STANDING, ...AUTHORITY, ...COMMAND].map(([name]) => name),
  "fence and limits of the moment",
  "uses",
  "approval",
];

/** The whole decision. Pure and total: no I/O, no clock, no throw. */
export function decide(request: SintRequest, facts: Facts): Verdict {
  const base = typeof facts.target === "string" ? 3 : facts.target.rank;
  const unfit = firstRefusal(STANDING, facts, request, base);
  if (unfit) return unfit;
  if (typeof facts.reading !== "string" && facts.reading.kind === "stop") return { action: "stop", rank: base };
  const ended = firstRefusal(AUTHORITY, facts as Standing, request, base);
  if (ended) return ended;
  if (facts.requestId === "repeated") return { action: "replay", rank: base };
  return firstRefusal(COMMAND, facts as Case, request, base) ?? decideLawful(request, facts as Case);
}

/** For a command that is within its token: how fast it may go now, and whose consent it needs. */
function decideLawful(request: SintRequest, facts: Case): Verdict {
  const { target, reading, plugin, sequence } = facts;
  const human = facts.state.human || request.physicalContext?.humanDetected === true;
  const nearHumans = human && target.rank >= 2 && !slowsForHumans(target, reading);
  let rank = nearHumans ? 3 : target.rank;
  if (plugin && rank > 0) rank = raise(rank);
  if (sequence) rank = raise(rank === 0 ? 1 : rank);

  const lease = facts.lease && leaseCovers(facts.lease, target, reading) ? facts.lease : undefined;
  const found = reading.kind === "motion" || reading.kind === "plan" ? findSlowing(facts, lease, human) : undefined;
  if (found && "policyViolated" in found) return refusal(rank, "fence and limits of the moment", found);
  const slowing = reading.kind === "plan" ? undefined : found;

  const leased = suffices(lease, rank, nearHumans);
  if (facts.usesSpent && !(leased && reading.streamed && lease?.charged)) {
    return refusal(rank, "uses", denial("USES_SPENT", "The token, or one that it descends from, has no uses left"));
  }
  if (rank < 2) return { action: "allow", rank, consent: "not needed", slowing };
  if (leased) return { action: "allow", rank, consent: "lease", slowing };
  if (suffices(facts.use, rank, nearHumans)) return { action: "allow", rank, consent: "use", slowing };
  if (facts.refusedLately) {
    return refusal(
      rank,
      "approval",
      denial("APPROVAL_REFUSED", "An operator refused this resource within the last 30 s"),
    );
  }
  const reasons = [
    nearHumans && "a human is nearby",
    plugin?.reason,
    sequence && `it completes the forbidden sequence "${sequence}"`,
  ];
  const reason = reasons.filter(Boolean).join("; ") || `the rules make it T${rank}`;
  return { action: "escalate", rank, reason, nearHumans };
}

export function leaseCovers({ terms, patterns }: LeaseFacts, target: Target, reading: Reading): boolean {
  if (target.rank !== 2 || (terms.covers === "motion" && reading.kind !== "motion" && reading.kind !== "plan"))
    return false;
  if (reading.setpoints && !inRanges(terms.ranges, reading.setpoints)) return false;
  for (const resource of target.leased) if (!anyCovers(patterns, resource)) return false;
  return true;
}

function anyCovers(patterns: readonly Segments[], resource: Segments): boolean {
  for (const pattern of patterns) if (covers(pattern, resource)) return true;
  return false;
}

function inRanges(ranges: LeaseTerms["ranges"], setpoints: ReadonlyMap<string, SetpointValue>): boolean {
  return Object.entries(ranges).every(([name, range]) => {
    const value = setpoints.get(name);
    return value === undefined || inRange(range, value);
  });
}

function suffices(approved: Approved | undefined, rank: Rank, nearHumans: boolean): boolean {
  return approved !== undefined && approved.rank >= rank && (approved.terms.nearHumans || !nearHumans);
}

function raise(rank: Rank): Rank {
  return Math.min(3, rank + 1) as Rank;
}

function firstRefusal<F>(checks: readonly Check<F>[], facts: F, request: SintRequest, rank: Rank): Verdict | undefined {
  for (const check of checks) {
    const found = check[1](facts, request);
    if (found) return refusal(rank, check[0], found);
  }
  return undefined;
}

function refusal(rank: Rank, check: string, found: Denial): Verdict {
  return { action: "deny", rank, check, denial: found };
}
