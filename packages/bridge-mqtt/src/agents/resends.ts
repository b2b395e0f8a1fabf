import { BoundedMap } from "@sint/core";

/** How many publishes a client of version 5 may have unanswered, and so how many it can send again. */
export const RECEIVE_MAXIMUM = 1024;

/** A publish at QoS 1 that has been put to the gateway. */
export interface Forwarded {
  readonly requestId: string;
  readonly checksum: number;
  readonly reasonCode: Promise<number>;
}

/** Tells a publish that is sent again from one whose first copy never came. */
export class Resends {
  /** By packet id. */
  readonly #latest = new BoundedMap<number, Forwarded>(RECEIVE_MAXIMUM, ({ checksum }, packetId) => {
    if (this.#isUnbounded) this.#older ??= new Uint8Array(65_536);
    if (this.#older) this.#older[packetId] = fingerprint(checksum);
  });
  /** By packet id, a byte for each that is no longer among the latest. */
  #older: Uint8Array | undefined;
  #isUnbounded = false;

  /** 3.1.1 has no Receive Maximum, so its clients can send again what came very long before. */
  note(packetId: number, forwarded: Forwarded, version: number): void {
    this.#isUnbounded = version < 5;
    this.#latest.delete(packetId);
    this.#latest.set(packetId, forwarded);
  }

  find(packetId: number, checksum: number): Forwarded | "forgotten" | undefined {
    const known = this.#latest.get(packetId);
    if (known) return known.checksum === checksum ? known : undefined;
    return this.#older?.[packetId] === fingerprint(checksum) ? "forgotten" : undefined;
  }
}

function fingerprint(checksum: number): number {
  return (checksum % 255) + 1;
}
