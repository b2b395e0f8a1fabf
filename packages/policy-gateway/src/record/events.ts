import { randomBytes } from "node:crypto";
import type { SintEvent } from "@sint/core";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import type { Entry } from "./journal.js";

const KEPT_EVENTS = 10_000;
/** These concern everyone who works with the asset, whoever caused them. */
const SHARED = new Set([
  "stop",
  "stop.settled",
  "estop",
  "estop.reset",
  "link",
  "notice",
  "takeover",
  "retreat",
  "retreat.end",
]);

interface Listener {
  readonly caller: Caller;
  readonly staff: boolean;
  readonly hear: (event: SintEvent) => void;
  /** How many events it has been through. */
  position: number;
}

/** What has happened lately, in memory, so that it reaches listeners without waiting for the disk. */
export class Events {
  readonly #run = randomBytes(6).toString("hex");
  readonly #ring: SintEvent[] = [];
  readonly #listeners = new Set<Listener>();
  #count = 0;
  #scheduled = false;

  constructor(private readonly kernel: Kernel) {}

  /** Listeners hear of it at the end of this turn, so none can delay a stop or call back into the middle of one. */
  emit(entry: Entry): void {
    const event = { cursor: this.#cursor(this.#count + 1), at: this.kernel.time.nowMs(), ...entry };
    this.#ring[this.#count++ % KEPT_EVENTS] = event;
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      for (const listener of this.#listeners) this.#catchUp(listener);
    });
  }

  /**
   * Starts with the events after `cursor`, then one of type `ready`. A cursor from an earlier run, or one that is too
   * old, gives a `gap` instead: the listener has missed events, and must read the present state again.
   */
  listen(caller: Caller, cursor: string | undefined, hear: (event: SintEvent) => void): () => void {
    const [run, count] = cursor?.split("-") ?? [this.#run, this.#count];
    const known = run === this.#run && Number.isInteger(Number(count)) && Number(count) <= this.#count;
    const listener = {
      caller,
      staff: this.kernel.keys.isStaff(caller),
      hear,
      position: known ? Number(count) : -Infinity,
    };
    if (this.#catchUp(listener)) this.#tell(listener, this.#marker("ready", listener));
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** False after a gap. */
  #catchUp(listener: Listener): boolean {
    const end = this.#count;
    if (end - listener.position > KEPT_EVENTS) {
      listener.position = end;
      this.#tell(listener, this.#marker("gap", listener));
      return false;
    }
    while (listener.position < end) {
      const event = this.#ring[listener.position++ % KEPT_EVENTS] as SintEvent;
      const whole = listener.staff || this.kernel.keys.owns(listener.caller, event);
      const shown = whole ? event : this.#sharedWith(listener.caller, event);
      if (shown) this.#tell(listener, shown);
    }
    return true;
  }

  #tell({ hear }: Listener, event: SintEvent): void {
    try {
      hear(event);
    } catch {
      // One listener's fault must keep no other from hearing of a stop, nor itself from hearing of the next.
    }
  }

  #sharedWith(caller: Caller, { agentId: _agent, tokenId: _token, ...event }: SintEvent): SintEvent | undefined {
    const concerned = SHARED.has(event.type) && (!event.asset || this.kernel.keys.worksWith(caller, event.asset));
    return concerned ? event : undefined;
  }

  #marker(type: "ready" | "gap", { position }: Listener): SintEvent {
    return { cursor: this.#cursor(position), at: this.kernel.time.nowMs(), type };
  }

  #cursor(position: number): string {
    return `${this.#run}-${position}`;
  }
}
