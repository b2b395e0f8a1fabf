import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { type Frame, isSignedBy, ReplayGuard, Signer } from "@sint/mavlink-wire";

/** A frame does not say whose key signed it, so strangers could otherwise keep the gateway hashing. */
const TRIES_A_SECOND = 20_000;
/** Kept apart from the ids that clients commonly sign with. */
const LINK_ID = 0xf0;

export interface Key {
  readonly username: string;
  readonly bytes: Buffer;
  readonly signer: Signer;
  /** One for all ports and addresses, so that a frame cannot be played again at another. */
  readonly guard: ReplayGuard;
}

/** The signing keys of a scope's credentials. */
export class Keyring {
  readonly #keys = new Map<string, Key>();
  #tries = TRIES_A_SECOND;
  #filledAtMs = performance.now();

  constructor(private readonly gateway: PolicyGateway) {}

  /** The key that signed a frame which is no replay. `likely` is tried first. */
  verify(frame: Frame, likely: Key | undefined): Key | undefined {
    const key = frame.isSigned ? (likely && isSignedBy(frame, likely.bytes) ? likely : this.#search(frame)) : undefined;
    return key?.guard.isFresh(frame, Date.now()) ? key : undefined;
  }

  #search(frame: Frame): Key | undefined {
    const { credentials } = this.gateway;
    const nowMs = performance.now();
    this.#tries = Math.min(TRIES_A_SECOND, this.#tries + ((nowMs - this.#filledAtMs) * TRIES_A_SECOND) / 1000);
    this.#filledAtMs = nowMs;
    if (this.#tries <= 0) return undefined;
    for (const username of credentials.usernames()) {
      this.#tries--;
      const key = this.#keyOf(username);
      if (isSignedBy(frame, key.bytes)) return key;
    }
    return undefined;
  }

  #keyOf(username: string): Key {
    const known = this.#keys.get(username);
    if (known) return known;
    const bytes = this.gateway.credentials.signingKeyOf(username);
    const key = { username, bytes, signer: new Signer(bytes, LINK_ID), guard: new ReplayGuard() };
    this.#keys.set(username, key);
    return key;
  }
}
