import type { Delivery, Permit } from "@sint/gate-policy-gateway";
import type { Job } from "./messages.js";
import type { Operation } from "./operations.js";

export const ABANDONED: Delivery = {
  status: "failed",
  detail: "another item of its request did not pass, or was a stop",
};

/** One command that the kernel has released. */
export interface Released {
  readonly job: Job;
  /** A read has none. */
  readonly operation: Operation | undefined;
  readonly isStreamed: boolean;
  readonly permit: Permit;
  settle(delivery: Delivery): void;
}

/** The commands of one client request, as their envelope. They leave together, or not at all. */
export class Batch {
  #held: Released[] | undefined = [];

  constructor(
    readonly size: number,
    /** The Unix time at which the client gives up. */
    readonly expiresAtMs: number | undefined,
  ) {}

  /** Returns them all once this is the last. */
  add(released: Released): readonly Released[] | undefined {
    const held = this.#held;
    if (!held) released.settle(ABANDONED);
    if (held?.push(released) !== this.size) return undefined;
    this.#held = undefined;
    return held;
  }

  /** Has no effect once they have left. */
  abandon(): void {
    for (const { settle } of this.#held ?? []) settle(ABANDONED);
    this.#held = undefined;
  }

  toJSON(): object {
    return { batch: this.size > 1 ? this.size : undefined, expiresAtMs: this.expiresAtMs };
  }
}
