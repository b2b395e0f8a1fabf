import { createHmac, hash, randomBytes, timingSafeEqual } from "node:crypto";
import { type CredentialView, err, fail, isErr, type Result } from "@sint/core";
import type { BoundCaller, Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import { once } from "../record/journal.js";
import type { HeldToken } from "./held-token.js";

const RECORD_BYTES = 4096;
const NO_SUCH_CREDENTIAL = fail("NOT_FOUND", "There is no such credential");

export interface StoredCredential {
  readonly tokenId: string;
  /** The password is 192 random bits, so a plain SHA-256 leaves nothing to guess. */
  readonly passwordHash: string;
}

/** Logins for clients that cannot sign, each bound to one token. */
export class Credentials {
  #stored = new Map<string, StoredCredential>();

  constructor(private readonly kernel: Kernel) {}

  restore(stored: Map<string, StoredCredential>): void {
    this.#stored = stored;
  }

  async create(caller: Caller, tokenId: string): Promise<Result<CredentialView>> {
    const held = this.#lend(caller, tokenId);
    if (isErr(held)) return err(held.failure);
    const [username, password] = [`sint-${randomBytes(8).toString("hex")}`, randomBytes(24).toString("hex")];
    const durable = this.#store(caller, username, held.success, { tokenId, passwordHash: hash("sha256", password) });
    return once(durable, { username, password, tokenId });
  }

  /** Hands a credential to a renewed token of the same subject. Its open connections carry on under the new one. */
  async renew(caller: Caller, username: string, tokenId: string): Promise<Result<CredentialView>> {
    const [old, held] = [this.#find(caller, username), this.#lend(caller, tokenId)];
    if (isErr(old)) return err(old.failure);
    if (isErr(held)) return err(held.failure);
    if (held.success.agent !== old.success.agent) return fail("REFUSED", "The new token must have the same subject");
    const { passwordHash } = this.#stored.get(username) as StoredCredential;
    return once(this.#store(caller, username, held.success, { tokenId, passwordHash }), { username, tokenId });
  }

  async remove(caller: Caller, username: string): Promise<Result<CredentialView>> {
    const held = this.#find(caller, username);
    if (isErr(held)) return err(held.failure);
    return once(this.#store(caller, username, held.success, null), { username, tokenId: held.success.id });
  }

  authenticate(username: string, password: string): BoundCaller | undefined {
    const stored = this.#stored.get(username);
    const matches =
      stored && timingSafeEqual(hash("sha256", password, "buffer"), Buffer.from(stored.passwordHash, "hex"));
    return matches ? this.callerOf(username) : undefined;
  }

  usernames(): Iterable<string> {
    return this.#stored.keys();
  }

  /** For a protocol in which both ends hold the key, so that no hash of it would do. */
  signingKeyOf(username: string): Uint8Array {
    return createHmac("sha256", this.kernel.credentialSecret).update(username).digest();
  }

  /** Whom an authenticated connection speaks for now. */
  callerOf(username: string): BoundCaller | undefined {
    const held = this.kernel.tokens.find(this.#stored.get(username)?.tokenId ?? "");
    return held && !held.barred ? { id: held.agent.id, tokenId: held.id } : undefined;
  }

  /** Not operators: one who could act as an agent could approve their own request. */
  #lend(caller: Caller, tokenId: string): Result<HeldToken> {
    const held = this.kernel.tokens.visible(caller, tokenId);
    if (isErr(held)) return held;
    const { subject, issuer } = held.success.verified.token;
    if (caller.tokenId || (caller.id !== subject && caller.id !== issuer)) {
      return fail("FORBIDDEN", "Only the key of a token's subject or issuer may make a credential for it");
    }
    if (held.success.revoked) return fail("REFUSED", "The token is revoked");
    const charged = this.kernel.keys.charge(caller, RECORD_BYTES);
    return isErr(charged) ? err(charged.failure) : held;
  }

  #find(caller: Caller, username: string): Result<HeldToken> {
    const held = this.kernel.tokens.visible(caller, this.#stored.get(username)?.tokenId ?? "");
    return isErr(held) ? NO_SUCH_CREDENTIAL : held;
  }

  #store(caller: Caller, username: string, held: HeldToken, stored: StoredCredential | null): Promise<Result<void>> {
    if (stored) this.#stored.set(username, stored);
    else this.#stored.delete(username);
    const type = stored ? "credential" : "credential.removed";
    const durable = this.kernel.journal.note({
      type,
      username,
      agentId: held.agent.id,
      tokenId: held.id,
      by: caller.id,
    });
    this.kernel.journal.keep("credential", username, stored);
    return durable;
  }
}
