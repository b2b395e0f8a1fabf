import {
  type Denial,
  type Execution,
  isErr,
  type PolicyDecision,
  type Rank,
  type Reading,
  type Result,
  TIERS,
} from "@sint/core";
import type { HeldToken } from "./authority/held-token.js";
import type { Lease } from "./authority/leases.js";
import type { Delivery, Permit } from "./bridge.js";
import { denial } from "./decision/facts.js";
import type { Gathered } from "./decision/gather.js";
import type { Kernel } from "./kernel.js";
import type { Action } from "./machine/actions.js";
import type { Asset, Queued } from "./machine/asset.js";
import type { Released } from "./machine/motion.js";
import type { Target } from "./policy/policy.js";
import { COMMAND_PERMIT_MS, MOTION_PERMIT_MS } from "./timing.js";

/** The facts of a request that was allowed. */
export interface Allowed extends Gathered {
  readonly held: HeldToken;
  readonly asset: Asset;
  readonly target: Target;
  readonly reading: Reading;
}

/** An allowed command on its way: from its decision, through the ledger, to the link or the caller. */
export class Passage implements Released, Queued {
  readonly target: Target;
  readonly reading: Reading;
  readonly resource: string;
  readonly ratio: number;
  readonly nearHumans: boolean;
  readonly action: Action | undefined;
  superseded = false;
  readonly #permit: Permit;

  constructor(
    private readonly kernel: Kernel,
    private readonly facts: Allowed,
    private readonly decision: PolicyDecision,
    private readonly rank: Rank,
    readonly lease: Lease | undefined,
    readonly leased: boolean,
    readonly delivered: boolean,
    readonly durable: Promise<Result<void>>,
  ) {
    const { asset, target, reading, held, monotonicMs } = facts;
    this.target = target;
    this.reading = reading;
    this.resource = target.resource;
    this.ratio = decision.transformations?.ratio ?? 1;
    this.nearHumans = (leased ? lease : facts.use)?.terms.nearHumans ?? false;
    const lifeMs = reading.kind === "motion" ? MOTION_PERMIT_MS : COMMAND_PERMIT_MS;
    // What joins the queue of a stalled disk must not restart a machine that the watchdog has stopped meanwhile.
    const deadlineMs = kernel.ledger.lagMs(monotonicMs) > lifeMs ? -Infinity : monotonicMs + lifeMs;
    this.#permit = { asset: asset.name, epoch: asset.epoch, deadlineMs } as Permit;

    if (target.holds) {
      asset.pendingMotions++;
      kernel.supervisor.markMoving(asset, true);
    }
    if (reading.streamed) {
      // Commands that become durable together are a backlog, of which only the newest is worth sending.
      const earlier = asset.lastQueued;
      if (earlier?.durable === durable && earlier.resource === this.resource) earlier.superseded = true;
      asset.lastQueued = this;
    } else if (target.rank > 0) {
      const { requestId } = decision;
      this.action = kernel.actions.open({ requestId, held, asset, target, reading, rank, delivered }, monotonicMs);
    }
  }

  /** Runs once the record is durable, or has failed. Authority is checked again in the same tick as the send. */
  release(written: Result<void>): Execution | Promise<Execution> {
    const { kernel, target, decision } = this;
    const { asset, agent } = this.facts;
    agent.waiting--;
    if (target.holds) asset.pendingMotions--;
    const nowMs = kernel.clock.monotonicMs();
    const lapse = isErr(written) ? denial("LEDGER_UNAVAILABLE", written.failure.message) : this.#lapse(nowMs);
    if (lapse) return this.#withhold(lapse);
    if (this.superseded) {
      return this.delivered
        ? { ...decision, outcome: { status: "failed", detail: "a newer command replaced it" } }
        : decision;
    }
    if (target.rank > 0) kernel.supervisor.released(asset, this, nowMs);
    return this.delivered ? this.#deliver() : decision;
  }

  #lapse(nowMs: number): Denial | undefined {
    const { asset, held } = this.facts;
    const ended = held.lapse(this.kernel.time.at(nowMs));
    if (ended || this.target.rank === 0) return ended;
    if (this.#permit.epoch !== asset.epoch) {
      const latched = this.kernel.estop.isLatched(asset);
      return denial(
        latched ? "ESTOP" : "AUTHORITY_ENDED",
        "The asset was stopped while the command was being recorded",
      );
    }
    if ((this.lease && (this.lease.state !== "ACTING" || nowMs >= this.lease.endsAtMs)) || held.breakerOpen(nowMs)) {
      return denial("AUTHORITY_ENDED", "Its lease or approval ended while the command was being recorded");
    }
    return nowMs > this.#permit.deadlineMs
      ? denial("PERMIT_EXPIRED", "The command was stale by the time it was recorded")
      : undefined;
  }

  /** The ledger says that it was allowed, so a second record says that it never left. */
  #withhold(lapse: Denial): Execution {
    const { kernel, facts, rank, action } = this;
    const { requestId } = this.decision;
    const { asset, held, digest } = facts;
    if (facts.id) kernel.replays.remember(facts.id, { digest, allowed: false, authority: 0, rank, scaled: 0 });
    const names = { requestId, agentId: held.agent.id, tokenId: held.id, asset: asset.name };
    void kernel.journal.record({ type: "withheld", ...names, cause: lapse.policyViolated });
    if (action) void kernel.actions.conclude(action, { status: "failed", detail: "it was never sent" });
    return { requestId, action: "deny", assignedTier: TIERS[rank], denial: lapse };
  }

  async #deliver(): Promise<Execution> {
    const { kernel, target, decision, action } = this;
    const { asset } = this.facts;
    const command = {
      resource: target.resource,
      action: target.action,
      params: decision.transformations ? decision.transformations.params : this.reading.params,
    };
    const counted = target.rank > 0 ? 1 : 0;
    asset.inFlight += counted;
    let delivery: Delivery;
    try {
      delivery = (await asset.link?.deliver(command, this.#permit)) ?? { status: "failed" };
    } catch {
      delivery = { status: "unknown", detail: "the link failed" };
    }
    asset.inFlight -= counted;
    const { result, ...outcome } = delivery;
    if (action) void kernel.actions.conclude(action, outcome);
    if (counted && asset.epoch !== this.#permit.epoch) {
      if (asset.inFlight === 0) kernel.supervisor.haltAgain(asset);
    } else if (target.holds && outcome.status !== "done") kernel.supervisor.stopMotion(asset, "COMMAND_FAILED");
    return { ...decision, outcome, result };
  }
}
