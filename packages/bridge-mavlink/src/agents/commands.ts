import { setTimeout as delay } from "node:timers/promises";
import { untilApproved } from "@sint/bridging";
import { type Execution, isErr } from "@sint/core";
import type { Ack } from "../vehicle/sender.js";
import type { Vehicle } from "../vehicle/vehicle.js";
import type { Client } from "./client.js";
import { commandOf, type Message } from "./translate.js";

// MAV_RESULT. Stock clients know none above 6.
export const RESULT = { accepted: 0, temporarilyRejected: 1, denied: 2, failed: 4, inProgress: 5 } as const;
const UNKNOWN_PROGRESS = 255;
const PROGRESS_MS = 1000;
const MAX_UNDER_WAY = 32;
const HOLD_MS = 15_000;
/** These refusals pass by themselves. */
const PASSING = [
  "STATE_STALE",
  "STOP_UNCONFIRMED",
  "LINK_DOWN",
  "OVERLOADED",
  "PERMIT_EXPIRED",
  "RATE_LIMIT",
  "LEDGER_UNAVAILABLE",
];

interface UnderWay {
  readonly vehicle: Vehicle;
  readonly message: Message;
  /** Set while it waits for an approval. */
  wait?: AbortController | undefined;
  /** Set for a moment once a single use is answered, since a retry that crossed the answer would ask the quorum again. */
  repeat?: () => void;
}

export function resultOf({ denial }: Execution): number {
  return PASSING.includes(denial?.policyViolated ?? "") ? RESULT.temporarilyRejected : RESULT.denied;
}

/** One client's commands. Each gets the vehicle's own answer, or a refusal, and is held while its approval waits. */
export class Commands {
  /** By content, since some clients never mark a retry. */
  readonly #underWay = new Map<string, UnderWay>();

  constructor(private readonly client: Client) {}

  async take(vehicle: Vehicle, message: Message): Promise<void> {
    const key = JSON.stringify(commandOf(vehicle, message));
    const known = this.#underWay.get(key);
    if (known?.wait) this.#answer(known, RESULT.inProgress);
    if (known) return known.repeat?.();
    const command: UnderWay = { vehicle, message };
    if (this.#underWay.size >= MAX_UNDER_WAY) return this.#answer(command, RESULT.temporarilyRejected);
    // An ACK names only the command, so a client can wait for one of each.
    this.cancel(vehicle, message.name);
    for (const [other, { repeat }] of this.#underWay) if (repeat) this.#underWay.delete(other);
    this.#underWay.set(key, command);

    let [execution, wasHeld] = [await this.#forward(command), false];
    while (execution?.escalation) {
      wasHeld = true;
      if (!(await this.#approval(command, execution.escalation.approvalId))) return void this.#underWay.delete(key);
      execution = await this.#forward(command);
    }
    // A client that was told to wait does not try again, and would ask the operators again if it did.
    const unanswered = wasHeld ? () => this.#answer(command, RESULT.failed) : undefined;
    const answer = execution && ((await this.#answerTo(command, execution)) ?? unanswered);
    answer?.();
    if (answer && wasHeld && execution?.assignedTier === "T3_COMMIT") {
      command.repeat = answer;
      await delay(PROGRESS_MS / 2, undefined, { ref: false });
    }
    if (this.#underWay.get(key) === command) this.#underWay.delete(key);
  }

  #forward({ vehicle, message }: UnderWay): Promise<Execution | undefined> {
    return this.client.forward(vehicle, message);
  }

  /** Undefined where the vehicle did not answer. The client then tries again, as it would with no gateway. */
  async #answerTo(command: UnderWay, execution: Execution): Promise<(() => void) | undefined> {
    const { denial, outcome } = execution;
    const ack = execution.result as Ack | undefined;
    const saying = (result: number) => () => this.#answer(command, result);
    if (denial) return saying(resultOf(execution));
    if (ack && (outcome?.status === "done" || ack.result !== RESULT.accepted))
      return () => this.#answer(command, ack.result, ack);
    if (ack || outcome?.status === "failed") return saying(RESULT.failed);
    if (outcome?.status !== "done") return undefined;
    return saying((await this.#untilHeld(command)) ? RESULT.accepted : RESULT.failed);
  }

  /** A stop has become the hold. It is accepted once that is confirmed, so that the client's next command can pass. */
  async #untilHeld(command: UnderWay): Promise<boolean> {
    const { client } = this;
    const sinceMs = performance.now();
    for (let tellAtMs = sinceMs + PROGRESS_MS / 2; performance.now() - sinceMs < HOLD_MS; await delay(10)) {
      const caller = client.caller();
      const view = caller && client.gateway.assets.get(caller, command.vehicle.name);
      if (!view || isErr(view)) return false;
      if (view.success.stop?.status !== "unconfirmed") return command.vehicle.control.isShown;
      if (performance.now() < tellAtMs) continue;
      tellAtMs += PROGRESS_MS;
      this.#answer(command, RESULT.inProgress);
    }
    return false;
  }

  #answer({ vehicle, message }: UnderWay, result: number, ack?: Ack): void {
    const { system: target_system, component: target_component } = message.from;
    const progress = ack?.progress ?? (result === RESULT.inProgress ? UNKNOWN_PROGRESS : 0);
    const fields = {
      command: message.fields.command ?? 0,
      result,
      progress,
      result_param2: ack?.result_param2 ?? 0,
      target_system,
      target_component,
    };
    this.client.answer(
      vehicle,
      "COMMAND_ACK",
      fields,
      ack?.component ?? ((message.fields.target_component as number) || undefined),
    );
  }

  async #approval(command: UnderWay, approvalId: string): Promise<boolean> {
    const { gateway } = this.client;
    const caller = this.client.caller();
    if (!caller) return false;
    const progress = () => this.#answer(command, RESULT.inProgress);
    const [timer, wait] = [setInterval(progress, PROGRESS_MS), new AbortController()];
    command.wait = wait;
    progress();
    const isGranted = await untilApproved(gateway, caller, { asset: command.vehicle.name, approvalId }, wait.signal);
    clearInterval(timer);
    command.wait = undefined;
    if (!isGranted && !wait.signal.aborted) this.#answer(command, RESULT.failed);
    return isGranted && !wait.signal.aborted;
  }

  /** Ends the wait of one kind of a vehicle's commands, or of all. */
  cancel(vehicle?: Vehicle, name?: string): void {
    for (const command of this.#underWay.values()) {
      if (
        !command.wait ||
        (vehicle ?? command.vehicle) !== command.vehicle ||
        (name ?? command.message.name) !== command.message.name
      )
        continue;
      command.wait.abort();
    }
  }
}
