import { err, fail, isErr, ok, type Result, type Token, type TokenDetail, type TokenSummary } from "@sint/core";
import { restoreToken, type Trust, type VerifiedToken, verifyToken } from "@sint/gate-capability-tokens";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import { once } from "../record/journal.js";
import { HeldToken, type StoredUsage } from "./held-token.js";

const MAX_DESCENDANTS = 100_000;
const PAGE_SIZE = 1000;
const NO_SUCH_TOKEN = fail("NOT_FOUND", "There is no such token");
const STATUS: Readonly<Record<string, TokenSummary["status"]>> = {
  TOKEN_EXPIRED: "expired",
  TOKEN_NOT_YET_VALID: "not yet valid",
  TIME_WINDOW: "outside its time window",
};

export interface StoredToken {
  readonly token: Token;
  readonly at: number;
}

/** The registered tokens. */
export class Tokens {
  readonly #held = new Map<string, HeldToken>();

  constructor(private readonly kernel: Kernel) {}

  /** `lastAtMs` is the time of the ledger's last record. A token that had expired by then stays ended. */
  async restore(
    tokens: ReadonlyMap<string, StoredToken>,
    revocations: ReadonlyMap<string, unknown>,
    usages: ReadonlyMap<string, StoredUsage>,
    lastAtMs: number,
  ): Promise<void> {
    const [monotonicMs, wallMs] = [this.kernel.clock.monotonicMs(), this.kernel.time.nowMs()];
    const trust = this.#trust();
    for (const [id, { token, at }] of tokens) {
      const verified = await restoreToken(token, trust);
      // Its issuer is no longer configured.
      if (isErr(verified)) continue;
      const held = this.#hold(verified.success, at);
      const usage = usages.get(id);
      if (usage) held.restoreUsage(usage, monotonicMs, wallMs);
      held.revoked = revocations.has(id) || held.chain[1]?.revoked === true;
      const { expiresAtMs } = held.verified;
      if (!held.revoked && wallMs < expiresAtMs && expiresAtMs <= lastAtMs) {
        void this.#end(held, "gateway", "it had expired before the clock was set back");
      }
    }
  }

  find(id: string): HeldToken | undefined {
    return this.#held.get(id);
  }

  /** Whether a read that was allowed under this token may go on. */
  isLive(id: string): boolean {
    const held = this.#held.get(id);
    return held !== undefined && !held.lapse(this.kernel.time.nowMs());
  }

  /** For listing to a client what it may ask for. Each request is still judged. */
  grants(id: string, resource: string, action: string): boolean {
    const target = this.kernel.policy.targets.find(resource, action);
    return !isErr(target) && this.isLive(id) && this.find(id)?.rangesOn(target.success) !== undefined;
  }

  /** A token speaks for itself, so anyone in the scope may bring it. */
  async register(caller: Caller, input: unknown): Promise<Result<TokenSummary>> {
    const { keys, journal, time, ledger, events } = this.kernel;
    const charged = keys.charge(caller, JSON.stringify(input)?.length ?? 0);
    if (isErr(charged)) return err(charged.failure);
    const verified = await verifyToken(input, this.#trust());
    if (isErr(verified)) return err(verified.failure);
    const { token, expiresAtMs } = verified.success;
    const [known, parent] = [this.#held.get(token.id), this.#held.get(token.parent ?? "")];
    if (known && known.verified.token.signature !== token.signature)
      return fail("REFUSED", "Another token has this id");
    if (known?.revoked || parent?.revoked)
      return fail("REFUSED", "The token, or one that it descends from, is revoked");
    if (expiresAtMs <= time.nowMs()) return fail("REFUSED", `The token expired at ${token.expiresAt}`);
    if (known) return once(ledger.drained(), this.#summarise(known));
    if (parent && parent.root.descendants >= MAX_DESCENDANTS) {
      return fail("REFUSED", `A token may have at most ${MAX_DESCENDANTS} descendants`);
    }
    const held = this.#hold(verified.success, time.nowMs());
    const entry = { type: "token", agentId: token.subject, tokenId: token.id, by: caller.id } as const;
    events.emit(entry);
    const durable = journal.record({ ...entry, token });
    journal.keep("token", token.id, { token, at: held.registeredAtMs } satisfies StoredToken);
    return once(durable, this.#summarise(held));
  }

  /** By an issuer, an operator, or the holder of the token or of an ancestor. It takes effect before it is durable. */
  async revoke(caller: Caller, id: string, reason = ""): Promise<Result<TokenSummary>> {
    const held = this.visible(caller, id);
    if (isErr(held)) return err(held.failure);
    const roles = this.kernel.keys.roles(caller);
    if (!roles.includes("issuer") && !roles.includes("operator") && !this.#heldBy(caller, held.success)) {
      return fail("FORBIDDEN", "Only an issuer, an operator, or a holder along its chain may revoke a token");
    }
    const written = await (held.success.revoked
      ? this.kernel.ledger.drained()
      : this.#end(held.success, caller.id, reason));
    if (!isErr(written)) return ok(this.#summarise(held.success));
    return fail(
      "UNAVAILABLE",
      `The token is revoked, but that would not survive a restart yet. ${written.failure.message}`,
    );
  }

  #end(held: HeldToken, by: string, reason: string): Promise<Result<void>> {
    const family = [held];
    for (const member of family) {
      member.revoked = true;
      for (const child of member.children) family.push(child);
    }
    this.kernel.enforce();
    const durable = this.kernel.journal.note({
      type: "revocation",
      agentId: held.agent.id,
      tokenId: held.id,
      by,
      reason,
    });
    this.kernel.journal.keep("revocation", held.id, { by });
    return durable;
  }

  get(caller: Caller, id: string): Result<TokenDetail> {
    const held = this.visible(caller, id);
    if (isErr(held)) return err(held.failure);
    const { token, effective } = held.success.verified;
    return ok({ ...this.#summarise(held.success), token, effective });
  }

  /** In the order of registration. A full page is followed by the one `after` its last id. */
  list(caller: Caller, after?: string, withEnded = true): TokenSummary[] {
    const [staff, nowMs] = [this.kernel.keys.isStaff(caller), this.kernel.time.nowMs()];
    const visible = [...this.#held.values()].filter((held) => staff || this.#heldBy(caller, held));
    const start = visible.findIndex(({ id }) => id === after) + 1;
    const rest = after && start === 0 ? [] : visible.slice(start);
    const wanted = rest.filter(({ revoked, verified }) => withEnded || (!revoked && nowMs < verified.expiresAtMs));
    return wanted.slice(0, PAGE_SIZE).map((held) => this.#summarise(held));
  }

  visible(caller: Caller, id: string): Result<HeldToken> {
    const held = this.#held.get(id);
    return held && (this.#heldBy(caller, held) || this.kernel.keys.isStaff(caller)) ? ok(held) : NO_SUCH_TOKEN;
  }

  #heldBy(caller: Caller, { chain }: HeldToken): boolean {
    return chain.some(({ id, agent }) => agent.id === caller.id && (caller.tokenId ?? id) === id);
  }

  #hold(verified: VerifiedToken, registeredAtMs: number): HeldToken {
    const parent = this.#held.get(verified.token.parent ?? "");
    const held = new HeldToken(verified, parent, this.kernel.keys.agent(verified.token.subject), registeredAtMs);
    this.#held.set(held.id, held);
    held.agent.hold(held);
    parent?.children.push(held);
    if (parent) held.root.descendants++;
    return held;
  }

  #trust(): Trust {
    const { scope, issuers } = this.kernel.policy.spec;
    return { scope, issuers, find: (id) => this.#held.get(id)?.verified };
  }

  #summarise(held: HeldToken): TokenSummary {
    const { id, parent, issuer, subject, expiresAt, grants } = held.verified.token;
    const lapse = held.lapse(this.kernel.time.nowMs());
    const status = lapse ? (STATUS[lapse.policyViolated] ?? "revoked") : "live";
    const usesLeft = held.usesLeft < Infinity ? held.usesLeft : undefined;
    return { id, parent, issuer, subject, expiresAt, status, usesLeft, grants };
  }
}
