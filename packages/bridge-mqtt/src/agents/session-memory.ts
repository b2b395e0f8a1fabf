import { BoundedMap } from "@sint/core";

/** How many publishes a client may have unanswered, and so how many it can send again. */
export const RECEIVE_MAXIMUM = 1024;

/** A publish at QoS 1 or 2 that has been put to the gateway. */
export interface Forwarded {
  readonly requestId: string;
  readonly checksum: number;
  readonly reasonCode: Promise<number>;
}

/** What SINT knows of an MQTT session, beyond one connection. It does not outlast the gateway's process. */
export class SessionMemory {
  /** By packet id. */
  readonly forwarded = new BoundedMap<number, Forwarded>(RECEIVE_MAXIMUM);
  /** The filters at the broker, and whether each asked for No Local. */
  readonly filters = new Map<string, boolean>();
  /** Those for the decisions topic, which SINT serves itself, with their subscription identifiers. */
  readonly decisionFilters = new Map<string, number | undefined>();
  #will: { readonly timer: NodeJS.Timeout; readonly send: () => void } | undefined;

  constructor(readonly id: string) {}

  delayWill(delayMs: number, send: () => void): void {
    this.#will = { timer: setTimeout(() => this.sendWill(), Math.min(delayMs, 2 ** 31 - 1)).unref(), send };
  }

  sendWill(): void {
    this.#will?.send();
    this.cancelWill();
  }

  cancelWill(): void {
    clearTimeout(this.#will?.timer);
    this.#will = undefined;
  }
}
