import {
  type ActionState,
  advance,
  err,
  fail,
  generateUUIDv7,
  isErr,
  type LeaseTerms,
  type LeaseView,
  mapQuantities,
  ok,
  type Quantities,
  type Rank,
  type Result,
  type Segments,
  TIERS,
} from "@sint/core";
import type { Durable } from "@sint/gate-evidence-ledger";
import type { Caller } from "../caller.js";
import { leaseCovers } from "../decision/decide.js";
import type { LeaseFacts } from "../decision/facts.js";
import type { Kernel } from "../kernel.js";
import type { Asset } from "../machine/asset.js";
import type { Target } from "../policy/target.js";
import { once } from "../record/journal.js";
import type { Question } from "./ballot.js";
import type { HeldToken } from "./held-token.js";
import { patternsOf } from "./terms.js";

const RENEW_BEFORE_MS = 20_000;
/** A lease counts as in use, and worth renewing, this long after its last command. */
const IN_USE_MS = 5000;

export interface Consent {
  readonly approvalId: string;
  readonly rank: Rank;
  readonly terms: LeaseTerms;
  /** All the assets that the approval is for. */
  readonly assets: readonly Asset[];
}

/** One token's leave to work one asset for a time. A renewal changes it in place, so that no command falls in a gap. */
export class Lease implements LeaseFacts {
  id!: string;
  approvalId!: string;
  granted!: readonly Asset[];
  rank!: Rank;
  terms!: LeaseTerms;
  patterns!: readonly Segments[];
  limits!: Quantities;
  endsAtMs!: number;
  renewalOffered!: boolean;
  /** The record that begins each stream, and the tier that it states. */
  streams!: Map<Target, { readonly seq: number; readonly rank: Rank }>;
  state: ActionState = advance("PLANNING", "act");
  charged = false;
  lastTarget: Target | undefined;
  lastUsedAtMs = -Infinity;

  constructor(
    readonly held: HeldToken,
    readonly asset: Asset,
    readonly serial: number,
  ) {}

  adopt({ approvalId, rank, terms, assets }: Consent, monotonicMs: number, wallMs: number): void {
    this.id = generateUUIDv7(wallMs);
    this.approvalId = approvalId;
    this.granted = assets;
    this.rank = rank;
    this.terms = terms;
    this.patterns = patternsOf(terms);
    this.limits = mapQuantities(({ name, limit }) =>
      Math.min(this.held.verified.limits[name], terms.limits[limit] ?? Infinity),
    );
    this.endsAtMs = monotonicMs + terms.durationMs;
    this.renewalOffered = false;
    this.streams = new Map();
  }
}

export class Leases {
  /** By id. */
  readonly #live = new Map<string, Lease>();
  /** How many of them each token has. With `#dueAtMs`, it spares a fleet's leases a look at each in every tick. */
  readonly #holders = new Map<HeldToken, number>();
  /** No lease ends or wants renewing before this. */
  #dueAtMs = Infinity;
  #serial = 0;

  constructor(private readonly kernel: Kernel) {}

  /** Begins a lease, or renews the token's present one. It ends that of another token, which the caller has seen to be the same agent's. */
  start(held: HeldToken, asset: Asset, consent: Consent): Lease {
    const { clock, time, journal, supervisor } = this.kernel;
    if (asset.holder && asset.holder.held !== held) void this.end(asset.holder, "LEASE_REPLACED");
    const present = asset.leases.get(held.id);
    if (present && clock.monotonicMs() >= present.endsAtMs) void this.end(present, "LEASE_EXPIRED");
    const lease = asset.leases.get(held.id) ?? new Lease(held, asset, ++this.#serial);
    const renews = this.#live.delete(lease.id) ? lease.id : undefined;
    lease.adopt(consent, clock.monotonicMs(), time.nowMs());
    this.#live.set(lease.id, lease);
    if (!renews) this.#holders.set(held, (this.#holders.get(held) ?? 0) + 1);
    this.#dueAtMs = -Infinity;
    asset.leases.set(held.id, lease);
    if (asset.policy.moves) asset.holder = lease;
    const { id, state: _state, ...view } = this.#view(lease);
    void journal.note({ type: "lease", leaseId: id, renews, ...view });
    const uncovered = [...asset.motions.values()].some(
      ({ command }) => command.leased && !leaseCovers(lease, command.target, command.reading),
    );
    if (uncovered) supervisor.stopMotion(asset, "LEASE_NARROWED");
    else supervisor.review(asset);
    return lease;
  }

  end(lease: Lease, cause: string): Durable {
    const { asset, held } = lease;
    const moving = asset.holder === lease && asset.motions.size > 0;
    if (asset.holder === lease) {
      this.kernel.supervisor.stopMotion(asset, cause);
      asset.holder = undefined;
    }
    asset.leases.delete(held.id);
    const left = (this.#holders.get(held) ?? 0) - Number(this.#live.delete(lease.id));
    if (left > 0) this.#holders.set(held, left);
    else this.#holders.delete(held);
    const orderly = !moving && (cause === "LEASE_EXPIRED" || cause === "LEASE_ENDED" || cause === "SHUTDOWN");
    lease.state = advance(lease.state, cause === "ESTOP" ? "estop" : orderly ? "finish" : "abort");
    // The record of its end is what commits it, so that record names the state it leads to.
    const state = advance(lease.state, "commit");
    const entry = { leaseId: lease.id, agentId: held.agent.id, tokenId: held.id, asset: asset.name, cause, state };
    const durable = this.kernel.journal.note({ type: "lease.end", ...entry });
    void durable.then((written) => {
      if (!isErr(written)) lease.state = state;
    });
    return durable;
  }

  endAll(cause: string, asset?: Asset): void {
    for (const lease of asset ? asset.leases.values() : this.#live.values()) void this.end(lease, cause);
  }

  sweep(monotonicMs: number, wallMs: number): void {
    let isDue = monotonicMs >= this.#dueAtMs;
    for (const held of this.#holders.keys()) isDue ||= held.lapseOfConsent(monotonicMs, wallMs) !== undefined;
    if (!isDue) return;
    this.#dueAtMs = Infinity;
    for (const lease of this.#live.values()) {
      const cause =
        lease.held.lapseOfConsent(monotonicMs, wallMs) ?? (monotonicMs >= lease.endsAtMs ? "LEASE_EXPIRED" : undefined);
      const renewAtMs = lease.endsAtMs - Math.min(RENEW_BEFORE_MS, lease.terms.durationMs / 2);
      if (cause) void this.end(lease, cause);
      else if (!lease.renewalOffered && monotonicMs >= renewAtMs) {
        const inUse = monotonicMs - lease.lastUsedAtMs < IN_USE_MS || lease.asset.motions.size > 0;
        if (inUse && lease.lastTarget) this.#offerRenewal(lease, lease.lastTarget);
      }
      if (!cause) this.#dueAtMs = Math.min(this.#dueAtMs, lease.renewalOffered ? lease.endsAtMs : renewAtMs);
    }
  }

  #offerRenewal(lease: Lease, target: Target): void {
    const together = lease.granted.flatMap((asset) => asset.leases.get(lease.held.id) ?? []);
    const unchanged = together.filter(({ approvalId }) => approvalId === lease.approvalId);
    for (const each of unchanged) each.renewalOffered = true;
    this.kernel.approvals.offerRenewal(
      lease,
      unchanged.map(({ asset }) => asset),
      target,
    );
  }

  /** For when one device's e-stop has withdrawn the renewal of all: the others are asked for again. */
  offerAgain({ key, held, assets }: Question): void {
    for (const { leases } of assets) {
      const lease = leases.get(held.id);
      if (lease?.approvalId !== key) continue;
      lease.renewalOffered = false;
      this.#dueAtMs = -Infinity;
    }
  }

  list(caller: Caller): LeaseView[] {
    const staff = this.kernel.keys.isStaff(caller);
    return [...this.#live.values()]
      .map((lease) => this.#view(lease))
      .filter((view) => staff || this.kernel.keys.owns(caller, view));
  }

  /** By an operator, or by its holder. */
  async release(caller: Caller, id: string): Promise<Result<LeaseView>> {
    const { keys } = this.kernel;
    const lease = this.#live.get(id);
    const own = lease && keys.owns(caller, this.#view(lease));
    if (!lease || !(own || keys.isStaff(caller))) return fail("NOT_FOUND", "There is no such lease");
    const permitted = own ? ok(undefined) : keys.requireOperator(caller);
    if (isErr(permitted)) return err(permitted.failure);
    const written = await once(this.end(lease, "LEASE_ENDED"), undefined);
    return isErr(written) ? err(written.failure) : ok(this.#view(lease));
  }

  #view({ id, approvalId, state, held, asset, rank, terms, endsAtMs }: Lease): LeaseView {
    const expiresAt = this.kernel.time.at(endsAtMs);
    return {
      id,
      approvalId,
      state,
      agentId: held.agent.id,
      tokenId: held.id,
      asset: asset.name,
      tier: TIERS[rank],
      terms,
      expiresAt,
    };
  }
}
