import { BoundedMap } from "@sint/core";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { type Frame, isSignedBy, packetOf, ReplayGuard, Signer, signedAtMs, writeFrame } from "@sint/mavlink-wire";
import { OWN } from "../link/device-link.js";
import type { Line } from "./session.js";

/** A frame does not say whose key signed it, so strangers could otherwise keep the gateway hashing. */
const TRIES_A_SECOND = 20_000;
const MISSES_A_SECOND_EACH = 20;
const MAX_STRANGERS = 4096;
const MAX_AHEAD_MS = 60_000;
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
  readonly #startedAtMs = Date.now();
  /** Those whose frames an earlier run may have taken. */
  readonly #older: ReadonlySet<string>;
  /** In this second: the hashes tried, and by peer how many frames had no key. */
  #tries = 0;
  readonly #misses = new BoundedMap<unknown, number>(MAX_STRANGERS);
  #secondEndsAtMs = 0;

  constructor(private readonly gateway: PolicyGateway) {
    this.#older = new Set(gateway.credentials.usernames());
  }

  /** The key that signed a frame which is no replay. `likely` is tried first. */
  verify(frame: Frame, likely: Key | undefined, peer: unknown, line: Line): Key | undefined {
    if (!frame.isSigned) return undefined;
    const key = likely && isSignedBy(frame, likely.bytes) ? likely : this.#search(frame, peer);
    const [atMs, nowMs] = [signedAtMs(frame), Date.now()];
    if (!key || atMs > nowMs + MAX_AHEAD_MS) return undefined;
    if (atMs >= this.#startedAtMs || !this.#older.has(key.username))
      return key.guard.isFresh(frame, nowMs) ? key : undefined;
    // pymavlink moves its timestamp on only by what it hears, and would stay before the restart for ever.
    line.send(
      writeFrame(packetOf("SYSTEM_TIME", { time_unix_usec: 1000 * nowMs }), { version: 2, ...OWN }, 0, key.signer),
    );
    return undefined;
  }

  #search(frame: Frame, peer: unknown): Key | undefined {
    if (performance.now() >= this.#secondEndsAtMs) {
      this.#secondEndsAtMs = performance.now() + 1000;
      this.#tries = 0;
      this.#misses.clear();
    }
    const misses = this.#misses.get(peer) ?? 0;
    if (this.#tries >= TRIES_A_SECOND || misses >= MISSES_A_SECOND_EACH) return undefined;
    for (const username of this.gateway.credentials.usernames()) {
      this.#tries++;
      const key = this.#keyOf(username);
      if (isSignedBy(frame, key.bytes)) return key;
    }
    this.#misses.set(peer, misses + 1);
    return undefined;
  }

  #keyOf(username: string): Key {
    const known = this.#keys.get(username);
    if (known) return known;
    const bytes = Buffer.from(this.gateway.credentials.signingKeyOf(username));
    const key = { username, bytes, signer: new Signer(bytes, LINK_ID), guard: new ReplayGuard() };
    this.#keys.set(username, key);
    return key;
  }
}
