import type { Execution } from "@sint/core";
import type { BoundCaller, Foreseen } from "@sint/gate-policy-gateway";
import type { Message } from "./message.js";

/** As long as its request's id is good. */
const KEPT_MS = 30_000;
const MAX_BYTES_EACH = 16 << 20;
const OVERHEAD_BYTES = 1024;

export interface Held {
  readonly caller: BoundCaller;
  readonly message: Message;
  readonly foreseen: Foreseen;
  /** A stop, which has not waited. */
  readonly carriedOut: Promise<Execution> | undefined;
}

/** The publishes at QoS 2 that wait for their PUBREL. The broker has none of them, so a stop can still end each. */
export class Unreleased {
  /** Oldest first. */
  readonly #held = new Map<string, Held & { readonly untilMs: number }>();
  readonly #bytes = new Map<string, number>();

  /** False if the agent has too much waiting. */
  keep(sessionId: string, packetId: number, held: Held): boolean {
    const nowMs = performance.now();
    for (const [key, { untilMs }] of this.#held) {
      if (untilMs > nowMs) break;
      this.#remove(key);
    }
    this.take(sessionId, packetId);
    if ((this.#bytes.get(held.caller.id) ?? 0) >= MAX_BYTES_EACH) return false;
    this.#held.set(`${packetId} ${sessionId}`, { ...held, untilMs: nowMs + KEPT_MS });
    this.#count(held, 1);
    return true;
  }

  find(sessionId: string, packetId: number): Held | undefined {
    return this.#held.get(`${packetId} ${sessionId}`);
  }

  take(sessionId: string, packetId: number): Held | undefined {
    return this.#remove(`${packetId} ${sessionId}`);
  }

  #remove(key: string): Held | undefined {
    const held = this.#held.get(key);
    this.#held.delete(key);
    if (held) this.#count(held, -1);
    return held;
  }

  #count({ caller, message }: Held, sign: number): void {
    const bytes = (this.#bytes.get(caller.id) ?? 0) + sign * (message.size + OVERHEAD_BYTES);
    if (bytes > 0) this.#bytes.set(caller.id, bytes);
    else this.#bytes.delete(caller.id);
  }
}
