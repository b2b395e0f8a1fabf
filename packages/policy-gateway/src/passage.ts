import {
  type Denial,
  type Execution,
  isErr,
  type LeaseTerms,
  type PolicyDecision,
  type Rank,
  type Reading,
  type Result,
  TIERS,
} from "@sint/core";
import type { HeldToken } from "./authority/held-token.js";
import type { Lease } from "./authority/leases.js";
import { refusedAnswer } from "./authority/replay-window.js";
import type { AssetLink, Permit } from "./bridge.js";
import { checkState } from "./decision/checks.js";
import { denial } from "./decision/facts.js";
import type { Gathered } from "./decision/gather.js";
import { slowsForHumans } from "./decision/slowing.js";
import type { Kernel } from "./kernel.js";
import type { Action } from "./machine/actions.js";
import type { Asset, Queued } from "./machine/asset.js";
import type { Released } from "./machine/motion.js";
import type { Target } from "./policy/target.js";
import { COMMAND_PERMIT_MS, MOTION_PERMIT_MS } from "./timing.js";

/** The facts of a request that was allowed. */
export interface Allowed extends Gathered {
  readonly held: HeldToken;
  readonly asset: Asset;
  readonly target: Target;
  readonly reading: Reading;
}

/** Whether a command is an action of its own, with an outcome. A read has none, and a stream's action is its lease. */
export function isDiscrete({ target, reading }: Allowed): boolean {
  return target.rank > 0 && !reading.streamed;
}

const SUPERSEDED = { status: "failed", detail: "a newer command replaced it" } as const;

/** An allowed command on its way: from its decision, through the ledger, to the link or the caller. */
export class Passage {
  /** All that the asset keeps of it, so that the request and its facts can go once it has left. */
  readonly #command: Released & Queued;
  readonly #permit: Permit;
  readonly #terms: LeaseTerms | undefined;

  constructor(
    private readonly kernel: Kernel,
    private readonly facts: Allowed,
    private readonly decision: PolicyDecision,
    private readonly rank: Rank,
    lease: Lease | undefined,
    leased: boolean,
    delivered: boolean,
    durable: Promise<Result<void>>,
    /** That of its record, if it follows the first of a stream. */
    seq: number | undefined,
  ) {
    const { asset, target, reading, held, monotonicMs } = facts;
    const { requestId } = decision;
    const lifeMs = reading.kind === "motion" ? MOTION_PERMIT_MS : COMMAND_PERMIT_MS;
    // What joins the queue of a stalled disk must not restart a machine that the watchdog has stopped meanwhile.
    const deadlineMs = kernel.ledger.lagMs(monotonicMs) > lifeMs ? -Infinity : monotonicMs + lifeMs;
    const consentEndsMs = (leased ? lease : facts.use)?.endsAtMs ?? Infinity;
    const lastsMs = target.moves ? lifeMs : Math.min(held.leftMs(facts.wallMs), consentEndsMs - monotonicMs);
    this.#permit = { asset: asset.name, epoch: asset.epoch, deadlineMs, lastsMs } as Permit;
    this.#terms = lease?.terms;
    const action: Action | undefined = isDiscrete(facts)
      ? kernel.actions.open({ requestId, held, asset, target, rank, delivered, seq }, reading, monotonicMs)
      : undefined;
    const ratio = decision.transformations?.ratio ?? 1;
    const nearHumans = (leased ? lease : facts.use)?.terms.nearHumans ?? false;
    this.#command = {
      target,
      reading,
      ratio,
      lease,
      leased,
      nearHumans,
      delivered,
      action,
      durable,
      superseded: false,
    };

    facts.agent.waiting++;
    if (target.rank > 0) asset.pendingCommands++;
    if (target.holds) asset.pendingMotions++;
    // A new setpoint is meant to stay, so a restart must not send an older e-stop over it.
    const mark = reading.setpoints && asset.mark === "emergency" ? undefined : asset.mark;
    kernel.supervisor.mark(asset, mark ?? (target.holds || (asset.mark && asset.policy.moves) ? "motion" : undefined));
    if (reading.streamed) {
      // Commands that become durable together are a backlog, of which only the newest is worth sending.
      const earlier = asset.lastQueued;
      if (earlier?.durable === durable && earlier.target === target && earlier.delivered === delivered)
        earlier.superseded = true;
      asset.lastQueued = this.#command;
    }
  }

  /** Runs once the record is durable, or has failed. Authority is checked again in the same tick as the send. */
  release(written: Result<void>): Execution | Promise<Execution> {
    const { kernel, decision } = this;
    const { asset, agent, target } = this.facts;
    const { delivered, superseded } = this.#command;
    agent.waiting--;
    if (target.rank > 0) asset.pendingCommands--;
    if (target.holds) asset.pendingMotions--;
    const [wallMs, nowMs] = [kernel.time.nowMs(), kernel.time.readAtMs];
    const lapse = isErr(written) ? denial("LEDGER_UNAVAILABLE", written.failure.message) : this.#lapse(nowMs, wallMs);
    if (lapse) return this.#withhold(lapse);
    if (superseded) return delivered ? withOutcome(decision, SUPERSEDED) : decision;
    if (target.rank > 0) kernel.supervisor.released(asset, this.#command, nowMs);
    return delivered ? this.#deliver(asset.link as AssetLink) : decision;
  }

  /** What has changed since the decision, if that forbids the command now. */
  #lapse(nowMs: number, wallMs: number): Denial | undefined {
    const { asset, held, target, reading, state: judgedOn } = this.facts;
    const { lease, leased, nearHumans } = this.#command;
    const ended = held.lapse(wallMs);
    if (ended || target.rank === 0) return ended;
    if (this.#permit.epoch !== asset.epoch) {
      const latched = this.kernel.estop.isLatched(asset);
      return denial(
        latched ? "ESTOP" : "AUTHORITY_ENDED",
        "The asset was stopped while the command was being recorded",
      );
    }
    const over = lease && (lease.state !== "ACTING" || nowMs >= lease.endsAtMs);
    // A plain renewal keeps its terms. Under any others, the command has not been judged.
    const changed = leased && lease?.terms !== this.#terms;
    if (over || changed || held.breakerOpen(nowMs)) {
      return denial("AUTHORITY_ENDED", "Its lease or approval ended or changed while the command was being recorded");
    }
    if (nowMs > this.#permit.deadlineMs)
      return denial("PERMIT_EXPIRED", "The command was stale by the time it was recorded");
    const state = asset.inputs.at(nowMs);
    if (state === judgedOn || target.rank < 2) return undefined;
    if (state.human && !nearHumans && !slowsForHumans(target, reading)) {
      return denial("AUTHORITY_ENDED", "A human came near while the command was being recorded");
    }
    return checkState({ state, target, restraining: asset.stop.restraining });
  }

  /** The ledger says that it was allowed, so a second record says that it never left. */
  #withhold(lapse: Denial): Execution {
    const { kernel, facts, rank } = this;
    const { requestId } = this.decision;
    const { asset, held, target } = facts;
    const { action } = this.#command;
    // A stream has its watchdog, and perhaps a fresher command behind this one.
    if (action && this.#permit.epoch === asset.epoch)
      kernel.supervisor.refused(held.agent.id, target, lapse.policyViolated);
    if (facts.id) kernel.replays.remember(facts.id, refusedAnswer(facts.digest));
    const names = { requestId, agentId: held.agent.id, tokenId: held.id, asset: asset.name };
    void kernel.journal.record({ type: "withheld", ...names, cause: lapse.policyViolated });
    if (action) void kernel.actions.conclude(action, { status: "failed", detail: "it was never sent" });
    return { requestId, action: "deny", assignedTier: TIERS[rank], denial: lapse };
  }

  async #deliver(link: AssetLink): Promise<Execution> {
    const { kernel, decision } = this;
    const { asset, target, reading } = this.facts;
    const { action } = this.#command;
    const params = decision.transformations ? decision.transformations.params : reading.params;
    const counted = target.rank > 0 ? 1 : 0;
    asset.inFlight += counted;
    const { status, detail, result, isSuperseded } = await link.deliver(
      { resource: target.resource, action: target.action, params, envelope: this.facts.envelope },
      this.#permit,
    );
    asset.inFlight -= counted;
    const outcome = detail === undefined ? { status } : { status, detail };
    if (action) void kernel.actions.conclude(action, outcome);
    if (counted && asset.epoch !== this.#permit.epoch) kernel.supervisor.landedLate(asset, target, reading.slot);
    else if (target.holds && status !== "done" && !isSuperseded) kernel.supervisor.stopMotion(asset, "COMMAND_FAILED");
    return withOutcome(decision, outcome, result);
  }
}

/** Each decision is made for one answer, so it is extended in place. */
export function withOutcome(decision: Execution, outcome: Execution["outcome"], result?: unknown): Execution {
  decision.outcome = outcome;
  if (result !== undefined) decision.result = result;
  return decision;
}
