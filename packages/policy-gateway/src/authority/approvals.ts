import {
  type ActionEvent,
  type Approval,
  advance,
  BoundedMap,
  err,
  fail,
  generateUUIDv7,
  isErr,
  ok,
  type Problem,
  type Proposal,
  type Queue,
  type Rank,
  type Reading,
  type RecordType,
  type Result,
  reachesAsset,
  type Tightening,
  type Vote,
  voteStatement,
} from "@sint/core";
import { verifySignature } from "@sint/gate-capability-tokens";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import type { Asset } from "../machine/asset.js";
import type { Target } from "../policy/target.js";
import { once } from "../record/journal.js";
import { Ballot, type Question } from "./ballot.js";
import type { HeldToken } from "./held-token.js";
import type { Lease } from "./leases.js";
import { leaseDurationMs, patternsOf, tighten, useInstead, useKey, widestTerms } from "./terms.js";

const WAIT_MS = 120_000;
const COOL_OFF_MS = 30_000;
const KEPT_ENDED = 1000;
const MAX_WAITING = 10_000;
/** For one token on one asset, so that no agent can bury the others' questions. */
const MAX_WAITING_EACH = 16;
const MAX_BRIEFS = 400;
const MAX_BRIEFS_EACH = 80;

export interface Ask {
  readonly held: HeldToken;
  readonly asset: Asset;
  readonly target: Target;
  readonly reading: Reading;
  readonly rank: Rank;
  readonly reason: string;
  readonly nearHumans: boolean;
}

/** The questions put to operators, and the single uses that they have granted. */
export class Approvals {
  /** By the key of the question. */
  readonly #waiting = new Map<string, Ballot>();
  /** By the exact command. */
  readonly #uses = new Map<string, Ballot>();
  readonly #ended = new BoundedMap<string, Ballot>(KEPT_ENDED);
  readonly #refusedUntilMs = new BoundedMap<string, number>(MAX_WAITING);

  constructor(private readonly kernel: Kernel) {}

  /** The waiting approval for a command: the one that it joins, or a new one. Undefined if too many wait. */
  ask({
    held,
    asset,
    target,
    reading,
    rank,
    reason,
    nearHumans,
  }: Ask): { ballot: Ballot; opened: boolean } | undefined {
    const { resource, action } = target;
    const leased = (reading.kind === "motion" || reading.kind === "plan") && target.rank === 2;
    const onceKey =
      leased && reading.streamed ? undefined : `${rank} ${nearHumans} ${useKey(held.id, target, reading.params)}`;
    const key = leased ? leaseKey(held, asset, rank, nearHumans) : (onceKey as string);
    const request = { resource, action, params: reading.params };
    const asked = { request, reading, onceKey };
    const joined = this.#waiting.get(onceKey ?? key) ?? this.#waiting.get(key);
    if (joined && onceKey && onceKey !== joined.asked?.onceKey)
      Object.assign(joined, { asked, revision: joined.revision + 1 });
    if (joined) return { ballot: joined, opened: false };
    if (this.#waiting.size >= MAX_WAITING || (asset.asking.get(held.id) ?? 0) >= MAX_WAITING_EACH) return undefined;

    const durationMs = leaseDurationMs(this.kernel.policy.spec, held.verified, reading, asset.state().position);
    const widest = widestTerms(held.verified, this.kernel.policy.leasable(held.verified, asset.name), {
      covers: "motion",
      nearHumans,
      durationMs,
    });
    // Limits that operators have tightened stay so when the tier rises.
    const limits = asset.leases.get(held.id)?.terms.limits ?? widest.limits;
    const terms = leased ? { ...widest, limits } : ({ kind: "use", ...request, nearHumans } as const);
    return { ballot: this.#open({ key, held, assets: [asset], rank, reason, terms, asked }), opened: true };
  }

  /** For the leases that one approval granted, so that a fleet's renewal is one question. */
  offerRenewal(lease: Lease, assets: readonly Asset[], { resource, action }: Target): void {
    const { held, asset, rank, terms, approvalId } = lease;
    const key = assets.length > 1 ? approvalId : leaseKey(held, asset, rank, terms.nearHumans);
    if (this.#waiting.has(key) || this.#waiting.size >= MAX_WAITING) return;
    const request = { resource, action, params: null };
    this.#open({ key, held, assets, rank, reason: "its lease is about to end", terms, asked: { request } });
  }

  /** An operator's question to operators: a lease ahead of time, over the token's T2 grants. */
  async propose(caller: Caller, { tokenId, assets: names, ...wanted }: Proposal): Promise<Result<Approval>> {
    const { tokens, policy, clock, time, ledger } = this.kernel;
    const permitted = this.#mayDecide(caller);
    if (isErr(permitted)) return err(permitted.failure);
    const found = tokens.visible(caller, tokenId);
    if (isErr(found)) return err(found.failure);
    const held = found.success;
    const lapse = held.lapseOfConsent(clock.monotonicMs(), time.nowMs());
    if (lapse) return fail("REFUSED", `The token cannot hold a lease: ${lapse}`);
    const durationMs = wanted.durationMs ?? policy.spec.leaseMs;
    if (durationMs > policy.spec.maxLeaseMs)
      return fail("REFUSED", `A lease may last ${policy.spec.maxLeaseMs} ms at most (maxLeaseMs)`);

    const granted = this.kernel.assets.all().filter(({ name }) => policy.leasable(held.verified, name).length > 0);
    const [offered, wantedNames] = [new Set(granted.flatMap(({ name, fleet }) => [name, fleet?.name])), new Set(names)];
    const stray = names?.find((name) => !offered.has(name));
    if (stray || granted.length === 0) return fail("REFUSED", `The token has no T2 grant on ${stray ?? "any asset"}`);
    const named = granted.filter(
      ({ name, fleet }) => !names || wantedNames.has(name) || wantedNames.has(fleet?.name ?? name),
    );
    const widest = widestTerms(
      held.verified,
      named.flatMap(({ name }) => policy.leasable(held.verified, name)),
      { covers: "all", nearHumans: false, durationMs },
    );
    const terms = tighten(widest, wanted, policy.defaultAssets);
    if (isErr(terms)) return err(terms.failure);
    const patterns = patternsOf(terms.success);
    const assets = named.filter(({ name }) => patterns.some((pattern) => reachesAsset(pattern, name)));
    const reason = "an operator offers it ahead of time";
    const question = {
      key: generateUUIDv7(),
      held,
      assets,
      rank: 2,
      reason,
      terms: terms.success,
      asked: undefined,
    } as const;
    const hindrance = this.#hindrance(caller, question);
    if (hindrance) return fail("REFUSED", hindrance);
    if (this.#waiting.size >= MAX_WAITING) return fail("BUSY", `${MAX_WAITING} approvals are waiting already`);
    const view = this.view(this.#open(question));
    return once(ledger.drained(), view);
  }

  /** Votes are signatures over the terms, so new terms void them. */
  async tighten(caller: Caller, id: string, wanted: Tightening): Promise<Result<Approval>> {
    const found = this.#decidable(caller, id);
    if (isErr(found)) return err(found.failure);
    const ballot = found.success;
    if (ballot.terms.kind !== "lease") return fail("REFUSED", "One use of an exact command has no terms to tighten");
    const narrowed = tighten(ballot.terms, wanted, this.kernel.policy.defaultAssets);
    const terms = wanted.once && !isErr(narrowed) ? useInstead(ballot, narrowed.success) : narrowed;
    if (isErr<Approval["terms"], Problem>(terms)) return err(terms.failure);
    ballot.terms = terms.success;
    ballot.votes.clear();
    ballot.revision++;
    if (ballot.terms.kind === "use") {
      // From here on it answers that command alone, and any other asks anew.
      this.#waiting.delete(ballot.key);
      ballot.key = ballot.asked?.onceKey as string;
      this.#waiting.set(ballot.key, ballot);
    }
    return once(this.#note(ballot, "approval.terms", { by: caller.id, terms: ballot.terms }), this.view(ballot));
  }

  async vote(caller: Caller, id: string, vote: Vote): Promise<Result<Approval>> {
    const found = this.#decidable(caller, id);
    if (isErr(found)) return err(found.failure);
    const ballot = found.success;
    if (!verifySignature(caller.id, voteStatement(this.view(ballot), vote.approve), vote.signature)) {
      return fail("REFUSED", "The signature is not over this approval and its present terms; read it again, then vote");
    }
    if (vote.approve) {
      const hindrance = this.#earlierVote(caller, ballot) ?? this.#hindrance(caller, ballot.question);
      if (hindrance) return fail("REFUSED", hindrance);
      ballot.votes.add(caller.id);
    }
    void this.#note(ballot, "vote", { by: caller.id, ...vote });
    if (!vote.approve) this.#refuse(ballot);
    else if (ballot.votes.size >= ballot.quorum) this.#grant(ballot);
    return once(this.kernel.ledger.drained(), this.view(ballot));
  }

  #earlierVote({ id }: Caller, { votes }: Ballot): string | undefined {
    const { operators } = this.kernel;
    if (votes.has(id)) return "This key has voted already";
    const hasVoted = [...votes].some((key) => operators.personOf(key) === operators.personOf(id));
    return hasVoted ? "Another key of the same person has voted already" : undefined;
  }

  dropVotes(key: string): void {
    for (const { votes } of this.#waiting.values()) votes.delete(key);
  }

  #hindrance(caller: Caller, { held, assets, terms }: Question): string | undefined {
    if (held.chain.some(({ agent }) => agent.id === caller.id))
      return "A key cannot approve a token that it holds or delegated";
    const latched = assets.find((asset) => this.kernel.estop.isLatched(asset));
    if (latched) return `The e-stop of ${latched.name} is latched`;
    const taken = terms.kind === "lease" && assets.find(({ holder }) => holder && holder.held.agent !== held.agent);
    return taken ? `${taken.name} is leased to another agent; end that lease first` : undefined;
  }

  #grant(ballot: Ballot): void {
    const { held, assets, rank } = ballot.question;
    const { terms } = ballot;
    this.#close(ballot, "approved", "allow");
    if (terms.kind === "use") {
      ballot.endsAtMs = this.kernel.clock.monotonicMs() + WAIT_MS;
      this.#uses.set(useKey(held.id, terms, terms.params), ballot);
      return;
    }
    for (const asset of assets) {
      this.kernel.leases.start(held, asset, { approvalId: ballot.id, rank, terms, assets });
      const answered = this.#waiting.get(leaseKey(held, asset, 2, false));
      if (answered) this.#close(answered, "withdrawn", "deny", "another approval granted the lease");
    }
  }

  #refuse(ballot: Ballot): void {
    const [{ held }, request] = [ballot.question, ballot.asked?.request];
    if (request)
      this.#refusedUntilMs.set(`${held.id} ${request.resource}`, this.kernel.clock.monotonicMs() + COOL_OFF_MS);
    this.#close(ballot, "refused", "deny");
  }

  /** A refusal binds the token's descendants too, or it could ask again through a child. */
  refusedLately({ chain }: HeldToken, { resource }: Target, nowMs: number): boolean {
    if (this.#refusedUntilMs.size === 0) return false;
    return chain.some(({ id }) => nowMs < (this.#refusedUntilMs.get(`${id} ${resource}`) ?? -Infinity));
  }

  findUse(held: HeldToken, target: Target, reading: Reading, nowMs: number): Ballot | undefined {
    const ballot = this.#uses.size > 0 ? this.#uses.get(useKey(held.id, target, reading.params)) : undefined;
    return ballot && nowMs < ballot.endsAtMs ? ballot : undefined;
  }

  spendUse(held: HeldToken, target: Target, reading: Reading): void {
    this.#uses.delete(useKey(held.id, target, reading.params));
  }

  sweep(monotonicMs: number, wallMs: number): void {
    for (const ballot of this.#waiting.values()) {
      const lapse = ballot.question.held.lapseOfConsent(monotonicMs, wallMs);
      if (lapse) this.#close(ballot, "withdrawn", "deny", lapse);
      else if (monotonicMs >= ballot.endsAtMs) this.#close(ballot, "expired", "deny");
    }
    for (const [key, { endsAtMs, question }] of this.#uses) {
      if (monotonicMs >= endsAtMs || question.held.lapseOfConsent(monotonicMs, wallMs)) this.#uses.delete(key);
    }
  }

  /** Ends the approvals and unused grants that touch an asset, or all of them. */
  withdraw(asset: Asset | undefined, cause: string): void {
    const event = cause === "ESTOP" ? "estop" : "deny";
    const touches = ({ question }: Ballot) =>
      !asset || question.assets.some((each) => each === asset || each.fleet === asset);
    for (const ballot of this.#waiting.values()) {
      if (!touches(ballot)) continue;
      this.#close(ballot, "withdrawn", event, cause);
      this.kernel.leases.offerAgain(ballot.question);
    }
    for (const [key, ballot] of this.#uses) {
      if (!touches(ballot)) continue;
      this.#uses.delete(key);
      this.#close(ballot, "withdrawn", cause === "ESTOP" ? "estop" : "abort", cause);
    }
  }

  list(caller: Caller): Approval[] {
    const staff = this.kernel.keys.isStaff(caller);
    return [...this.#waiting.values()]
      .map((ballot) => this.view(ballot))
      .filter((view) => staff || this.kernel.keys.owns(caller, view));
  }

  /** Small enough to be asked for often, whatever waits. No token, with all that it delegates to, can fill it. */
  queue(caller: Caller): Queue {
    const { keys, time } = this.kernel;
    const [staff, taken] = [keys.isStaff(caller), new Map<HeldToken, number>()];
    const queue: Queue = { waiting: 0, briefs: [] };
    for (const ballot of this.#waiting.values()) {
      const { id, agent, root } = ballot.question.held;
      if (!staff && !keys.owns(caller, { agentId: agent.id, tokenId: id })) continue;
      queue.waiting++;
      taken.set(root, (taken.get(root) ?? 0) + 1);
      if (queue.briefs.length < MAX_BRIEFS && (taken.get(root) as number) <= MAX_BRIEFS_EACH)
        queue.briefs.push(ballot.brief(time.at(ballot.endsAtMs)));
    }
    return queue;
  }

  get(caller: Caller, id: string): Result<Approval> {
    const ballot = this.#find(id);
    const view = ballot && this.view(ballot);
    const visible = view && (this.kernel.keys.owns(caller, view) || this.kernel.keys.isStaff(caller));
    return visible ? ok(view) : fail("NOT_FOUND", "There is no such approval");
  }

  view(ballot: Ballot): Approval {
    return ballot.view(this.kernel.time.at(ballot.endsAtMs));
  }

  #find(id: string): Ballot | undefined {
    return this.#ended.get(id) ?? [...this.#waiting.values()].find((ballot) => ballot.id === id);
  }

  #mayDecide(caller: Caller): Result<void> {
    const permitted = this.kernel.keys.requireOperator(caller);
    this.kernel.enforce();
    return isErr(permitted) ? permitted : this.kernel.journal.writable();
  }

  #decidable(caller: Caller, id: string): Result<Ballot> {
    const permitted = this.#mayDecide(caller);
    if (isErr(permitted)) return err(permitted.failure);
    const ballot = this.#find(id);
    if (!ballot) return fail("NOT_FOUND", "There is no such approval");
    return ballot.status === "waiting" ? ok(ballot) : fail("REFUSED", `The approval is ${ballot.status} already`);
  }

  #open(question: Question): Ballot {
    const { policy, clock, time } = this.kernel;
    const quorum = question.rank === 3 ? Math.max(policy.spec.quorum, question.held.verified.effective.quorum ?? 1) : 1;
    const ballot = new Ballot(generateUUIDv7(time.nowMs()), question, quorum, clock.monotonicMs() + WAIT_MS);
    this.#waiting.set(question.key, ballot);
    countAsking(question, 1);
    const { assets, tier, reason, terms, failsafes, expiresAt } = this.view(ballot);
    void this.#note(ballot, "approval", { assets, tier, reason, terms, failsafes, quorum, expiresAt });
    return ballot;
  }

  #close(ballot: Ballot, status: Approval["status"], event: ActionEvent, cause?: string): void {
    if (ballot.status === "waiting") {
      this.#waiting.delete(ballot.key);
      countAsking(ballot.question, -1);
    }
    this.#ended.set(ballot.id, ballot);
    ballot.status = status;
    ballot.state = advance(ballot.state, event);
    void this.#note(ballot, "approval.end", { status, state: ballot.state, cause });
  }

  #note({ id, question: { held, assets } }: Ballot, type: RecordType, fields: object): Promise<Result<void>> {
    const asset = assets.length === 1 ? assets[0]?.name : undefined;
    return this.kernel.journal.note({
      type,
      approvalId: id,
      agentId: held.agent.id,
      tokenId: held.id,
      asset,
      ...fields,
    });
  }
}

function leaseKey(held: HeldToken, asset: Asset, rank: Rank, nearHumans: boolean): string {
  return `${rank} ${nearHumans} ${held.id} ${asset.name}`;
}

function countAsking({ held, assets }: Question, change: number): void {
  for (const { asking } of assets) {
    const count = (asking.get(held.id) ?? 0) + change;
    if (count === 0) asking.delete(held.id);
    else asking.set(held.id, count);
  }
}
