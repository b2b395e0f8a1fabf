import { Child, machineMs } from "@sint/bridging";
import type { Guard, Line, LineEvents, Operation } from "../link/transport.js";
import type { Kind } from "../names.js";
import type { Interface } from "../robot.js";
import type { Domain } from "../settings.js";

const SILENCE_MS = 2000;
/** A pipe takes what it is given in the same turn, unless the child has stopped reading. */
const MAX_UNSENT = 256;

export interface Offered {
  readonly kind: Kind;
  readonly name: string;
  readonly type: string;
  readonly streams: boolean;
}

/** The first message to a child, which says what it is to be. */
export type Opening =
  | { readonly role: "robot"; readonly robot: Domain; readonly interfaces: readonly Offered[] }
  | { readonly role: "state" | "topics"; readonly robot: Domain }
  | { readonly role: "door"; readonly agents: Domain; readonly interfaces: readonly Offered[] }
  | { readonly role: "mirror"; readonly agents: Domain; readonly robot: Domain | undefined };

export function offered(interfaces: readonly Interface[]): Offered[] {
  return interfaces.map(({ kind, name, type, streams = false }) => ({ kind, name, type, streams }));
}

/** A ROS node in a supervised process of its own. It is open once the node has joined its domain. */
export class ChildLine implements Line {
  readonly #child: Child<object, Operation>;
  #isOpen = false;

  constructor(opening: Opening, events: LineEvents<Operation>) {
    this.#child = new Child(new URL("ros2-node.js", import.meta.url), SILENCE_MS, {
      started: () => this.#child.send({ op: "open", ...opening }),
      heard: (message) => {
        if (message.op !== "opened") return events.heard(message);
        this.#isOpen = true;
        events.opened();
      },
      ended: () => {
        this.#isOpen = false;
        events.closed();
      },
    });
  }

  get congested(): boolean {
    return this.#child.unsent > MAX_UNSENT;
  }

  get unsent(): number {
    return this.#child.unsent;
  }

  send(operation: object, guard?: Guard): boolean {
    if (!this.#isOpen) return false;
    if (!guard) return this.#child.send(operation);
    const deadlineMs = machineMs() + guard.deadlineMs - performance.now();
    return this.#child.send({ ...operation, deadlineMs, halt: guard.halt });
  }

  close(): Promise<void> {
    this.#isOpen = false;
    return this.#child.close();
  }
}
