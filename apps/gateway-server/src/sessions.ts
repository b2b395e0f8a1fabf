import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { BoundedMap, fail, type Login, loginStatement, ok, type Result } from "@sint/core";
import { verifySignature } from "@sint/gate-capability-tokens";
import type { Caller, PolicyGateway } from "@sint/gate-policy-gateway";

const CHALLENGE_MS = 60_000;
const BEARER_MS = 15 * 60_000;
const MAX_LOGINS_A_MINUTE = 100_000;

/** A proved caller, and the one scope that it can reach. Scope comes from here, and never from a parameter. */
export interface Session {
  readonly gateway: PolicyGateway;
  readonly caller: Caller;
  /** On the monotonic clock. */
  readonly endsAtMs: number;
  /** The credential that it logged in with, if not with a key. */
  readonly username?: string;
}

export interface LoginRequest {
  readonly id: string;
  readonly challenge: string;
  readonly scope?: string | undefined;
  readonly signature: string;
}

/** Challenges and bearers are sealed with a secret of this process, so strangers cannot make it store anything. */
export class Sessions {
  readonly #secret = randomBytes(32);
  readonly #spent = new BoundedMap<string, true>(MAX_LOGINS_A_MINUTE);
  readonly #byHeader = new BoundedMap<string, Session>(10_000);

  constructor(private readonly gateways: readonly PolicyGateway[]) {}

  challenge(): string {
    return this.#seal(["challenge", randomBytes(16).toString("hex")], CHALLENGE_MS);
  }

  login({ id, challenge, scope, signature }: LoginRequest): Result<Login> {
    if (this.#open(challenge)?.fields[0] !== "challenge" || this.#spent.has(challenge)) {
      return fail("UNAUTHENTICATED", "The challenge is unknown, used or too old; ask for a new one");
    }
    // Any scope can issue a token to any key, so the scope that knew the key first keeps it unless the key names another.
    const sinceMs = (gateway: PolicyGateway) => gateway.keys.knownSinceMs(id) ?? Infinity;
    const candidates = this.gateways.filter((each) => (scope ?? each.scope) === each.scope && sinceMs(each) < Infinity);
    const [gateway] = candidates.sort((a, b) => sinceMs(a) - sinceMs(b));
    if (!gateway || !verifySignature(id, loginStatement(challenge, scope), signature)) {
      return fail(
        "UNAUTHENTICATED",
        "This key is not configured, holds no registered token, is barred, or signed wrongly",
      );
    }
    this.#spent.set(challenge, true);
    const now = gateway.nowMs();
    return ok({
      bearer: this.#seal(["bearer", gateway.scope, id], BEARER_MS),
      scope: gateway.scope,
      expiresAt: now + BEARER_MS,
      now,
    });
  }

  /** From an Authorization header: a bearer, or a credential as Basic. */
  authenticate(header: string | undefined): Result<Session> {
    const session = header === undefined ? undefined : (this.#byHeader.get(header) ?? this.#read(header));
    if (session && this.isLive(session)) return ok(session);
    return fail(
      "UNAUTHENTICATED",
      "Send Authorization: Bearer with a bearer that has not expired; sint login prints one",
    );
  }

  isLive({ gateway, caller, endsAtMs, username }: Session): boolean {
    if (username) return gateway.credentials.callerOf(username)?.tokenId === caller.tokenId;
    return performance.now() < endsAtMs && gateway.keys.roles(caller).length > 0;
  }

  withCredential(username: string, password: string): Session | undefined {
    for (const gateway of this.gateways) {
      const caller = gateway.credentials.authenticate(username, password);
      if (caller) return { gateway, caller, endsAtMs: Infinity, username };
    }
    return undefined;
  }

  #read(header: string): Session | undefined {
    const [, scheme = "", value = ""] = /^(\w+) +(\S+)$/.exec(header) ?? [];
    if (scheme.toLowerCase() === "basic") {
      const [username = "", password = ""] = Buffer.from(value, "base64").toString().split(":");
      return this.withCredential(username, password);
    }
    const opened = scheme.toLowerCase() === "bearer" ? this.#open(value) : undefined;
    const [kind, scope, id] = opened?.fields ?? [];
    const gateway = this.gateways.find((each) => each.scope === scope);
    if (!opened || kind !== "bearer" || !gateway || !id) return undefined;
    const session = { gateway, caller: { id }, endsAtMs: opened.endsAtMs };
    this.#byHeader.set(header, session);
    return session;
  }

  #seal(fields: readonly string[], lifeMs: number): string {
    const text = [...fields, Math.floor(performance.now() + lifeMs)].join(".");
    return `${text}.${this.#mac(text)}`;
  }

  #open(sealed: string): { fields: string[]; endsAtMs: number } | undefined {
    const fields = sealed.split(".");
    const [given, wanted] = [Buffer.from(fields.pop() ?? ""), Buffer.from(this.#mac(fields.join(".")))];
    const endsAtMs = Number(fields.pop());
    const genuine = given.length === wanted.length && timingSafeEqual(given, wanted);
    return genuine && performance.now() < endsAtMs ? { fields, endsAtMs } : undefined;
  }

  #mac(text: string): string {
    return createHmac("sha256", this.#secret).update(text).digest("base64url");
  }
}
