import {
  BREACH_CODES,
  type Denial,
  type Execution,
  isErr,
  type LeaseTerms,
  type PolicyDecision,
  type Rank,
  type SintRequest,
  TIERS,
} from "@sint/core";
import { ByteBudget } from "./authority/byte-budget.js";
import type { Agent } from "./authority/keys.js";
import type { Lease } from "./authority/leases.js";
import { refusedAnswer, type Seen } from "./authority/replay-window.js";
import { leaseDurationMs, widestTerms } from "./authority/terms.js";
import type { Carriage } from "./carriage.js";
import type { Verdict } from "./decision/decide.js";
import { denial } from "./decision/facts.js";
import { authorityOf, type Gathered } from "./decision/gather.js";
import type { Slowing } from "./decision/slowing.js";
import type { Kernel } from "./kernel.js";
import { type Allowed, isDiscrete, Passage, withOutcome } from "./passage.js";
import { safeCommand } from "./policy/asset-policy.js";
import { commandMembers, decisionMembers, type Ruling } from "./record/decision-record.js";

const BREACHES: ReadonlySet<string> = new Set(BREACH_CODES);

type Of<A extends Verdict["action"]> = Extract<Verdict, { action: A }>;

/** The one exit: every verdict is carried out and recorded here. */
export class Dispatcher {
  /** For the refusals of all agents together, since an agent can delegate to any number of keys. */
  readonly #budget = new ByteBudget(64 << 20, 1024);

  constructor(private readonly kernel: Kernel) {}

  carryOut(request: SintRequest, facts: Gathered, verdict: Verdict, carriage: Carriage): Promise<Execution> {
    switch (verdict.action) {
      case "allow":
        return this.#allow(request, facts as Allowed, verdict, carriage);
      case "stop":
        return Promise.resolve(this.#stop(request, facts as Allowed, verdict.rank, carriage.deliver));
      case "replay":
        return this.#replay(request, facts as Allowed);
      case "escalate":
        return this.#escalate(request, facts as Allowed, verdict);
      case "deny":
        return this.#deny(request, facts, verdict.rank, verdict.denial);
    }
  }

  /** For what is not even a request. It may still have been meant as the next command of a motion. */
  async malformed(agent: Agent, input: unknown, reason: string): Promise<PolicyDecision> {
    const { requestId: id, resource, action } = Object(input);
    const target =
      typeof resource === "string" && typeof action === "string" && this.kernel.policy.targets.find(resource, action);
    if (target && !isErr(target)) this.kernel.supervisor.refused(agent.id, target.success, "MALFORMED_REQUEST");
    const [requestId, refusal] = [typeof id === "string" ? id.slice(0, 36) : "", denial("MALFORMED_REQUEST", reason)];
    const record = { type: "decision", requestId, agentId: agent.id, decision: "deny", denial: refusal };
    await this.#recordIdle(agent, () => JSON.stringify(record).slice(1, -1));
    return { requestId, action: "deny", assignedTier: "T3_COMMIT", denial: refusal };
  }

  #allow(
    request: SintRequest,
    facts: Allowed,
    { rank, consent, slowing }: Of<"allow">,
    { deliver, onWire }: Carriage,
  ): Promise<Execution> {
    const { kernel } = this;
    const { held, agent, asset, target, reading, monotonicMs, wallMs } = facts;
    const leased = consent === "lease";
    const lease = leased ? facts.lease : consent === "use" ? this.#spendUse(facts, rank) : undefined;
    const decision = allowance(request.requestId, rank, facts, slowing);

    const delivered = deliver && asset.link !== undefined;
    // A client may write a leased setpoint as often as a velocity, so that is recorded as a stream too.
    const streams = leased && (reading.streamed || (onWire && delivered && !target.holds)) ? lease?.streams : undefined;
    const [stream, seq] = [streams?.get(target), kernel.ledger.size];
    const follows = stream?.rank === rank;
    let members: string;
    if (follows) members = commandMembers(request, facts, stream.seq, slowing?.ratio, !reading.streamed);
    else {
      streams?.set(target, { seq, rank });
      const approvalId = consent === "use" ? facts.use?.id : undefined;
      const ruling = {
        decision: decision.action,
        rank,
        leaseId: lease?.id,
        approvalId,
        ratio: slowing?.ratio,
        discrete: isDiscrete(facts) || undefined,
      };
      members = decisionMembers(request, facts, kernel.policy.digest, ruling);
    }
    const durable = kernel.ledger.appendMembers(wallMs, members);

    held.charge(!(leased && reading.streamed && lease?.charged), monotonicMs, wallMs, kernel.journal);
    kernel.sequences.advance(held, target, wallMs);
    this.#remember(facts, {
      digest: facts.digest,
      allowed: true,
      authority: authorityOf(lease, asset),
      rank,
      ratio: slowing?.ratio,
    });
    if (leased && lease) {
      lease.charged ||= reading.streamed;
      lease.lastTarget = target;
      lease.lastUsedAtMs = monotonicMs;
    }
    const passage = new Passage(
      kernel,
      facts,
      decision,
      rank,
      lease,
      leased,
      delivered,
      durable,
      follows ? seq : undefined,
    );
    if (target.rank > 0 && agent.breaker.recordSuccess(monotonicMs)) {
      void kernel.journal.note({ type: "breaker", agentId: agent.id, state: "closed" });
    }
    return durable.then((written) => passage.release(written));
  }

  /** What one use sets going needs a lease to end with, even though that lease allows no further command. */
  #spendUse({ held, asset, target, reading, state, lease, use }: Allowed, rank: Rank): Lease | undefined {
    const { approvals, leases, policy } = this.kernel;
    approvals.spendUse(held, target, reading);
    if (!target.holds) return undefined;
    if (lease && lease.terms.resources.length > 0) return lease;
    const durationMs = leaseDurationMs(policy.spec, held.verified, reading, state.position);
    const terms: LeaseTerms = widestTerms(held.verified, [], { covers: "motion", nearHumans: false, durationMs });
    return leases.start(held, asset, { approvalId: use?.id ?? "", rank, terms, assets: [asset] });
  }

  /** A stop leaves first, and its answer does not wait for its record. */
  #stop(request: SintRequest, facts: Allowed, rank: Rank, deliver: boolean): Execution {
    const { supervisor, leases, policy } = this.kernel;
    const { asset, target, reading, agent, monotonicMs } = facts;
    // A resource that carries quantities has one way to be safe. Any other stop means what its params say.
    const configured = reading.streamed || target.safeValueStops;
    const also =
      (configured &&
        target.asset.safeCommands.find(
          (safe) => safe.command.resource === target.resource && safe.reading.streamed === reading.streamed,
        )) ||
      safeCommand(target, reading);
    const key = `${agent.id} ${also.key}`;
    // A repeat sends nothing, but still voids a command that its client has yet to release.
    if (asset.stop.repeats(key, monotonicMs)) asset.epoch++;
    else {
      const unrecorded = asset.motions.size === 0 && !this.#mayRecord(agent);
      supervisor.halt(asset, "AGENT_STOP", { also, unrecorded });
      asset.stop.noteAnswered(key);
      if (asset.holder && asset.holder.held.agent !== agent) void leases.end(asset.holder, "STOPPED_BY_ANOTHER");
      void this.#recordIdle(agent, () =>
        decisionMembers(request, facts, policy.digest, { decision: "allow", rank, stop: true }),
      );
    }
    const decision = allowance(request.requestId, rank, facts, undefined);
    if (!deliver || !asset.link) return decision;
    return withOutcome(
      decision,
      asset.linkUp ? { status: "done" } : { status: "unknown", detail: "it is sent when the link returns" },
    );
  }

  /** The first request may still be on its way, and this answer must not say more than that one will. */
  async #replay(request: SintRequest, facts: Allowed): Promise<PolicyDecision> {
    const { ledger, replays } = this.kernel;
    const { rank, ratio } = facts.seen as Seen;
    await ledger.drained();
    const since = facts.id && replays.find(facts.id, facts.wallMs);
    if (typeof since === "object" && !since.allowed) {
      return this.#deny(request, facts, rank, denial("AUTHORITY_ENDED", "This request was allowed, and then withheld"));
    }
    const decision = allowance(
      request.requestId,
      rank,
      facts,
      ratio === undefined ? undefined : { ratio, reason: "its first answer" },
    );
    await this.#record(request, facts, { decision: decision.action, rank, replayed: true });
    return { ...decision, replayed: true };
  }

  async #escalate(request: SintRequest, facts: Allowed, verdict: Of<"escalate">): Promise<PolicyDecision> {
    const { rank, reason } = verdict;
    this.#stopHolder(facts, "APPROVAL_NEEDED");
    // A bridge may hold the command, and has to hear of the next stop.
    facts.asset.stop.forgetAnswered();
    const asked = this.kernel.approvals.ask({ ...facts, ...verdict });
    if (!asked) return this.#deny(request, facts, rank, denial("OVERLOADED", "Too many approvals are waiting already"));
    const { id: approvalId, endsAtMs } = asked.ballot;
    const recorded = this.#refuse(request, facts, { decision: "escalate", rank, approvalId });
    if (asked.opened && facts.sequence) this.kernel.keys.countBreach(facts.agent);
    await recorded;
    const timeoutMs = Math.max(0, Math.round(endsAtMs - facts.monotonicMs));
    const escalation = { requiredTier: TIERS[rank], timeoutMs, approvalId, reason };
    return { requestId: request.requestId, action: "escalate", assignedTier: TIERS[rank], escalation };
  }

  async #deny(request: SintRequest, facts: Gathered, rank: Rank, refusal: Denial): Promise<PolicyDecision> {
    this.#stopHolder(facts, refusal.policyViolated);
    const recorded = this.#refuse(request, facts, { decision: "deny", rank, denial: refusal });
    if (BREACHES.has(refusal.policyViolated)) this.kernel.keys.countBreach(facts.agent);
    await recorded;
    return { requestId: request.requestId, action: "deny", assignedTier: TIERS[rank], denial: refusal };
  }

  #stopHolder({ target, agent }: Gathered, cause: string): void {
    if (typeof target !== "string") this.kernel.supervisor.refused(agent.id, target, cause);
  }

  #refuse(request: SintRequest, facts: Gathered, ruling: Ruling): Promise<unknown> {
    const recorded = this.#record(request, facts, ruling);
    if (facts.held && !facts.seen && !facts.unavailable && facts.requestId === "fresh") {
      this.#remember(facts, refusedAnswer(facts.digest));
    }
    return recorded;
  }

  #record(request: SintRequest, facts: Gathered, ruling: Ruling): Promise<unknown> {
    const members = () => decisionMembers(request, facts, this.kernel.policy.digest, ruling);
    return this.#recordIdle(facts.agent, facts.unavailable ? undefined : members);
  }

  /** Records a request that changed nothing, while there is budget for such. Past it they are only counted. */
  async #recordIdle(agent: Agent, members: (() => string) | undefined): Promise<void> {
    const { ledger, journal, clock, time } = this.kernel;
    const nowMs = clock.monotonicMs();
    if (!members || !this.#mayRecord(agent)) return journal.countTurnedAway(agent.id);
    const text = members();
    agent.budget.spend(text.length, nowMs);
    this.#budget.spend(text.length, nowMs);
    agent.waiting++;
    await ledger.appendMembers(time.nowMs(), text);
    agent.waiting--;
  }

  #mayRecord(agent: Agent): boolean {
    const nowMs = this.kernel.clock.monotonicMs();
    return !this.kernel.ledger.fault && !agent.budget.isSpent(nowMs) && !this.#budget.isSpent(nowMs);
  }

  #remember({ id, wallMs }: Gathered, seen: Seen): void {
    if (!id) return;
    const { replays, journal } = this.kernel;
    replays.remember(id, seen);
    const aheadMs = id.timeMs - wallMs;
    if (aheadMs <= replays.aheadMs) return;
    replays.aheadMs = Math.ceil(aheadMs / 1000) * 1000;
    journal.keep("gateway", "aheadMs", replays.aheadMs);
  }
}

export function allowance(
  requestId: string,
  rank: Rank,
  facts: Allowed,
  slowing: (Pick<Slowing, "ratio" | "reason"> & Partial<Slowing>) | undefined,
): PolicyDecision {
  const assignedTier = TIERS[rank];
  if (!slowing) return { requestId, action: "allow", assignedTier };
  const { ratio, limit, amount, reason } = slowing;
  const params = facts.target.reader.scale?.(facts.reading.params, ratio);
  const transformations = {
    constraintOverrides: limit ? { [limit]: amount as number } : {},
    reason: `Slowed for ${reason}`,
    ratio,
    params,
  };
  return { requestId, action: "transform", assignedTier, transformations };
}
