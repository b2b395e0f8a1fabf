import { BoundedMap, type Constraints, type Denial } from "@sint/core";
import { type NamedRange, rangesFor, type VerifiedToken } from "@sint/gate-capability-tokens";
import { checksumOf } from "../checksum.js";
import { denial } from "../decision/facts.js";
import { checkValidity } from "../decision/limits.js";
import type { Target } from "../policy/target.js";
import type { Journal } from "../record/journal.js";
import type { Agent } from "./keys.js";

/** A rate limit's window this short starts afresh with the gateway, which spares a stream a write for each call. */
const FORGETTABLE_WINDOW_MS = 1000;
const MAX_KNOWN_TARGETS = 32_768;
const MAX_KNOWN_PARTS = 8;

export interface StoredUsage {
  readonly uses: number;
  /** How many calls the rate limit's window held at `at`. */
  readonly calls: number;
  readonly at: number;
}

/** A registered token, with what has happened to it since. */
export class HeldToken {
  readonly id: string;
  readonly checksum: number;
  /** Itself, then its ancestors. */
  readonly chain: readonly HeldToken[];
  readonly root: HeldToken;
  readonly children: HeldToken[] = [];
  descendants = 0;
  /** Set on every descendant of a revoked token too. */
  revoked = false;
  #uses = 0;
  /** The times of recent calls, oldest first from `#oldest`. */
  #callsMs: number[] = [];
  #oldest = 0;
  #ranges: Map<Target, readonly NamedRange[] | undefined> | undefined;

  constructor(
    readonly verified: VerifiedToken,
    parent: HeldToken | undefined,
    readonly agent: Agent,
    readonly registeredAtMs: number,
  ) {
    this.id = verified.token.id;
    this.checksum = checksumOf(this.id);
    this.chain = [this, ...(parent?.chain ?? [])];
    this.root = parent?.root ?? this;
  }

  get barred(): boolean {
    for (const held of this.chain) if (held.agent.barred) return true;
    return false;
  }

  /** An agent cannot escape its breaker by delegating to a fresh key. */
  breakerOpen(monotonicMs: number): boolean {
    for (const held of this.chain) if (held.agent.breaker.state(monotonicMs) === "open") return true;
    return false;
  }

  /** Why it no longer gives even the right to read. */
  lapse(wallMs: number): Denial | undefined {
    return this.barred
      ? denial("KEY_BARRED", "An operator has barred this key")
      : checkValidity(this.verified, this.revoked, wallMs);
  }

  /** For how long it surely holds, unless it is revoked. */
  leftMs(wallMs: number): number {
    let endMs = this.verified.expiresAtMs;
    for (const window of this.verified.windows) endMs = Math.min(endMs, window.openUntilMs(wallMs));
    return endMs - wallMs;
  }

  /** Why it no longer carries a lease or an approval. */
  lapseOfConsent(monotonicMs: number, wallMs: number): string | undefined {
    return this.lapse(wallMs)?.policyViolated ?? (this.breakerOpen(monotonicMs) ? "CIRCUIT_OPEN" : undefined);
  }

  /** With those on the parts that it sends along. Undefined unless the token grants the target itself. */
  rangesOn(target: Target): readonly NamedRange[] | undefined {
    this.#ranges ??= new BoundedMap(MAX_KNOWN_TARGETS);
    const known = this.#ranges.get(target);
    if (known) return known;
    const own = rangesFor(this.verified, target.segments, target.action);
    const ofParts = target.parts.flatMap((part) => (part.action === target.action && this.rangesOn(part)) || []);
    const ranges = own && [...new Set([...own, ...ofParts])];
    if (ranges && target.parts.length <= MAX_KNOWN_PARTS) this.#ranges.set(target, ranges);
    return ranges;
  }

  /** Infinite without a limit. Children draw on their ancestors' uses. */
  get usesLeft(): number {
    let left = Infinity;
    for (const held of this.chain)
      left = Math.min(left, (held.verified.token.constraints.maxUses ?? Infinity) - held.#uses);
    return left;
  }

  spentRate(monotonicMs: number): Constraints["rateLimit"] {
    for (const held of this.chain) {
      const limit = held.verified.token.constraints.rateLimit;
      if (!limit) continue;
      const index = held.#callsMs.length - limit.maxCalls;
      if (index >= 0 && monotonicMs - (held.#callsMs[index] as number) < limit.windowMs) return limit;
    }
    return undefined;
  }

  /** Counts a call, and perhaps a use, along the chain. It stores them with the record just written. */
  charge(use: boolean, monotonicMs: number, wallMs: number, journal: Journal): void {
    for (const held of this.chain) {
      const { rateLimit, maxUses } = held.verified.token.constraints;
      if (!rateLimit && !(maxUses && use)) continue;
      if (maxUses && use) held.#uses++;
      const calls = rateLimit ? held.#countCall(rateLimit.windowMs, monotonicMs) : 0;
      if ((rateLimit?.windowMs ?? 0) <= FORGETTABLE_WINDOW_MS && !(maxUses && use)) continue;
      journal.keep("usage", held.id, { uses: held.#uses, calls, at: wallMs } satisfies StoredUsage);
    }
  }

  #countCall(windowMs: number, nowMs: number): number {
    this.#callsMs.push(nowMs);
    while (nowMs - (this.#callsMs[this.#oldest] as number) >= windowMs) this.#oldest++;
    if (this.#oldest > this.#callsMs.length / 2) {
      this.#callsMs = this.#callsMs.slice(this.#oldest);
      this.#oldest = 0;
    }
    return this.#callsMs.length - this.#oldest;
  }

  /** The calls of the window are all taken to have come at its end, which can only be stricter. */
  restoreUsage({ uses, calls, at }: StoredUsage, monotonicMs: number, wallMs: number): void {
    this.#uses = uses;
    this.#callsMs = new Array(calls).fill(monotonicMs - Math.max(0, wallMs - at));
  }
}
