import type { Interface } from "../robot.js";
import { call } from "./calls.js";
import type { Transport } from "./transport.js";

interface SafeCall {
  state: "calling" | "answered" | "failed";
}

/** The services that are safe commands. A resend joins a call that is still open, unless a command has left since. */
export class SafeCalls {
  #calls = new Map<Interface, SafeCall>();
  #isOvertaken = false;

  constructor(private readonly transport: Transport) {}

  /** Whether the robot has taken each that the latest stop asked for. */
  get isAnswered(): boolean {
    return [...this.#calls.values()].every(({ state }) => state === "answered");
  }

  overtake(): void {
    this.#isOvertaken = true;
  }

  make(wanted: readonly { readonly target: Interface; readonly params: unknown }[]): void {
    const open = (target: Interface) => {
      const known = this.#calls.get(target);
      return !this.#isOvertaken && known?.state === "calling" ? known : undefined;
    };
    this.#calls = new Map(wanted.map(({ target, params }) => [target, open(target) ?? this.#call(target, params)]));
    this.#isOvertaken = false;
  }

  #call({ name: service, type, timeoutMs }: Interface, args: unknown): SafeCall {
    const made: SafeCall = { state: "calling" };
    void call(this.transport, { service, type, args }, timeoutMs).then(({ status, result }) => {
      made.state = status === "done" && Object(result).success !== false ? "answered" : "failed";
    });
    return made;
  }
}
