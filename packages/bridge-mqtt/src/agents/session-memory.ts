import { Filters } from "./filters.js";
import { Resends } from "./resends.js";

/** What SINT knows of an MQTT session, beyond one connection. It does not outlast the gateway's process. */
export class SessionMemory {
  readonly resends = new Resends();
  filters = new Filters();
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
