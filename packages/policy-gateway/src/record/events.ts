import { randomBytes } from "node:crypto";
import type { SintEvent } from "@sint/core";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import type { Entry } from "./journal.js";

const KEPT_EVENTS = 10_000;
/** These concern everyone who works with the asset, whoever caused them. */
const SHARED = new Set(["stop", "stop.settled", "estop", "estop.reset", "link"]);

/** What has happened lately, in memory, so that it reaches listeners without waiting for the disk. */
export class Events {
  readonly #run = randomBytes(6).toString("hex");
  readonly #ring: SintEvent[] = [];
  readonly #listeners = new Set<(event: SintEvent) => void>();
  #count = 0;

  constructor(private readonly kernel: Kernel) {}

  emit(entry: Entry): void {
    const event = { cursor: `${this.#run}-${this.#count + 1}`, at: this.kernel.time.nowMs(), ...entry };
    this.#ring[this.#count++ % KEPT_EVENTS] = event;
    for (const listener of this.#listeners) listener(event);
  }

  /**
   * Starts with the events after `cursor`, then one of type `ready`. A cursor from an earlier run, or one that is too
   * old, gives a `gap` instead: the listener has missed events, and must read the present state again.
   */
  listen(caller: Caller, cursor: string | undefined, hear: (event: SintEvent) => void): () => void {
    const staff = this.kernel.keys.isStaff(caller);
    const listener = (event: SintEvent) => {
      const shown = staff || this.kernel.keys.owns(caller, event) ? event : this.#sharedWith(caller, event);
      try {
        if (shown) hear(shown);
      } catch {
        // A listener's fault must not interrupt a stop.
        this.#listeners.delete(listener);
      }
    };
    const [run, position] = cursor?.split("-") ?? [this.#run, this.#count];
    const from = Number(position);
    const whole =
      run === this.#run && Number.isInteger(from) && from <= this.#count && this.#count - from <= KEPT_EVENTS;
    for (let i = whole ? from : this.#count; i < this.#count; i++) listener(this.#ring[i % KEPT_EVENTS] as SintEvent);
    hear({ cursor: `${this.#run}-${this.#count}`, at: this.kernel.time.nowMs(), type: whole ? "ready" : "gap" });
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #sharedWith(caller: Caller, { agentId: _agent, tokenId: _token, ...event }: SintEvent): SintEvent | undefined {
    return SHARED.has(event.type) && (!event.asset || this.kernel.keys.worksWith(caller, event.asset))
      ? event
      : undefined;
  }
}
