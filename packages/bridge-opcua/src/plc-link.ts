import { Child, machineMs } from "@sint/bridging";
import { type Command, isErr, type StateReport } from "@sint/core";
import type { AssetLink, AssetPort, Delivery, Permit } from "@sint/gate-policy-gateway";
import { Batch, type Released } from "./batch.js";
import type { Answer, Conclusion, FromKeeper, Job, ToKeeper } from "./messages.js";
import type { Values } from "./operation-reader.js";
import { holds, jobOf, type Operation } from "./operations.js";
import type { Plc } from "./plc.js";
import { nodesRead } from "./read-reader.js";
import { endsMotion } from "./safe-steps.js";

const KEEPER_SILENCE_MS = 2000;
/** Of writes, calls and reads each. A safe command may wait behind so many writes. */
const MAX_IN_FLIGHT = 16;
/** Safe commands are resent sooner than this, so a later one is another stop. */
const SAME_STOP_MS = 1500;

const failed = (detail: string): Delivery => ({ status: "failed", detail });
const kindOf = (job: Job) => Object.keys(job)[0] as string;
const itemsOf = (job: Job): readonly unknown[] => Object.values(job)[0];

/** The kernel's end of a PLC's keeper. It queues nothing. */
export class PlcLink implements AssetLink {
  isUp = false;
  onChange: () => void = () => undefined;
  #keeper: Child<ToKeeper, FromKeeper> | undefined;
  #port: AssetPort | undefined;
  #lastId = 0;
  readonly #inFlight = new Map<number, readonly Released[]>();
  /** When the latest command of each had ended. */
  readonly #endedAtMs = new Map<Operation, number>();
  #stop: { readonly id: number; readonly key: string; sentAtMs: number; isAccepted: boolean } | undefined;

  constructor(private readonly plc: Plc) {}

  open(port: AssetPort): void {
    const { access, watch, heartbeat, steps, operations } = this.plc;
    const plan = {
      access,
      polled: watch.nodes,
      periodMs: watch.periodMs,
      flagCount: watch.flagCount,
      heartbeat,
      halt: steps.filter(endsMotion).map(({ operation, values }) => jobOf(operation, values)),
      hasCalls: [...operations.byName.values()].some(({ method }) => method),
    };
    this.#port = port;
    this.#keeper = new Child(new URL("opcua-keeper.js", import.meta.url), KEEPER_SILENCE_MS, {
      started: () => this.#keeper?.send({ type: "plan", plan }),
      heard: (message) => this.#hear(message),
      ended: () => this.#lost(),
    });
  }

  #hear(message: FromKeeper): void {
    const { watch } = this.plc;
    if (message.type === "link") this.#changed(message.isUp);
    else if (message.type === "concluded") this.#conclude(message.id, message.conclusion);
    else if (message.type === "flag") this.#report(watch.notified(message.index, message.value), machineMs());
    else if (message.type === "polled") {
      const { values, atMs } = message;
      this.#report(
        watch.polled(values, (operation) => (this.#endedAtMs.get(operation) ?? -Infinity) < atMs),
        atMs,
      );
    } else if (message.type === "halted") {
      // The kernel still takes the motion to be running.
      this.#port?.linkChanged(false);
      this.#port?.linkChanged(this.isUp);
    } else if (this.#stop?.id === message.id) this.#stop.isAccepted = message.isAccepted;
  }

  #report(state: StateReport, atMs: number): void {
    if (Object.keys(state).length > 0) this.#port?.report(state, { ageMs: machineMs() - atMs });
  }

  #lost(): void {
    this.#changed(false);
    for (const id of this.#inFlight.keys())
      this.#conclude(id, { status: "unknown", detail: "the link ended before the PLC answered" });
  }

  #changed(isUp: boolean): void {
    if (this.isUp === isUp) return;
    this.isUp = isUp;
    this.#stop = undefined;
    this.#port?.linkChanged(isUp);
    this.onChange();
  }

  deliver({ resource, action, params, envelope }: Command, permit: Permit): Promise<Delivery> {
    const [operation] = this.plc.operations.find(resource, action) ?? [];
    const job = this.#jobOf(operation, resource, params);
    if (typeof job === "string") return Promise.resolve(failed(job));
    const batch = envelope instanceof Batch ? envelope : new Batch(1, undefined);
    return new Promise((settle) => {
      const all = batch.add({ job, operation, permit, settle });
      const fault = all && this.#send(all, batch.expiresAtMs);
      if (fault) for (const each of all) each.settle(failed(fault));
    });
  }

  /** A command is read again, since slowing it may have made a whole number unfit. */
  #jobOf(operation: Operation | undefined, resource: string, params: unknown): Job | string {
    if (!operation) {
      const nodes = nodesRead(resource, params);
      return isErr(nodes) ? nodes.failure : { reads: nodes.success };
    }
    const reading = operation.reader.read(params, resource);
    return isErr(reading) ? reading.failure : jobOf(operation, reading.success.params as Values);
  }

  /** Returns why it was not sent. */
  #send(all: readonly Released[], expiresAtMs = Infinity): string | undefined {
    const kind = kindOf((all[0] as Released).job);
    if (!all.every(({ permit }) => this.#port?.admits(permit))) return "its permit has ended";
    if ([...this.#inFlight.values()].filter(([first]) => first && kindOf(first.job) === kind).length >= MAX_IN_FLIGHT)
      return `the PLC has yet to answer ${MAX_IN_FLIGHT} earlier requests`;
    const permittedMs = Math.min(...all.map(({ permit }) => permit.deadlineMs)) - performance.now();
    const deadlineMs = machineMs() + Math.min(permittedMs, expiresAtMs - Date.now());
    const job = { [kind]: all.flatMap((each) => itemsOf(each.job)) } as unknown as Job;
    const id = ++this.#lastId;
    const isHeld = all.some(({ operation }) => operation && holds(operation));
    if (!this.isUp || !this.#keeper?.send({ type: "job", id, job, deadlineMs, holds: isHeld }))
      return "the link to the PLC is down";
    this.#inFlight.set(id, all);
    if (kind !== "reads") this.#stop = undefined;
    return undefined;
  }

  #conclude(id: number, conclusion: Conclusion): void {
    let at = 0;
    for (const { job, operation, settle } of this.#inFlight.get(id) ?? []) {
      if (operation) this.#endedAtMs.set(operation, machineMs());
      const from = at;
      at += itemsOf(job).length;
      settle("answers" in conclusion ? deliveryOf(conclusion.answers.slice(from, at)) : conclusion);
    }
    this.#inFlight.delete(id);
  }

  makeSafe(commands: readonly Command[]): boolean {
    const { operations, steps } = this.plc;
    const owed = commands.flatMap(({ resource, action, params }) => {
      const [operation] = operations.find(resource, action) ?? [];
      if (!operation) return [];
      const json = JSON.stringify(params);
      const place = steps.findIndex((step) => step.operation === operation && JSON.stringify(step.values) === json);
      return { job: jobOf(operation, params as Values), place: place < 0 ? steps.length : place };
    });
    const jobs = owed.sort((a, b) => a.place - b.place).map(({ job }) => job);
    const [key, nowMs] = [JSON.stringify(jobs), performance.now()];
    if (this.#stop?.key === key && nowMs - this.#stop.sentAtMs < SAME_STOP_MS) this.#stop.sentAtMs = nowMs;
    else this.#stop = { id: ++this.#lastId, key, sentAtMs: nowMs, isAccepted: false };
    return this.isUp && this.#keeper?.send({ type: "safe", id: this.#stop.id, steps: jobs }) === true;
  }

  isStopAccepted(): boolean {
    return this.#stop?.isAccepted === true;
  }

  feed(healthy: boolean): void {
    if (healthy && this.isUp) this.#keeper?.send({ type: "beat" });
  }

  async close(): Promise<void> {
    await this.#keeper?.close();
    this.#port = undefined;
    this.#lost();
  }
}

/** Part 4, 7.39: the two top bits of a status say Good, Uncertain or Bad. */
function deliveryOf(answers: readonly Answer[]): Delivery {
  const worst = answers.find(({ code }) => code >= 2 ** 31) ?? answers.find(({ code }) => code >= 2 ** 30);
  if (!worst) return { status: "done", result: answers };
  const isSure = worst.code >= 2 ** 31 && !/Timeout|Communication/.test(worst.status);
  return { status: isSure ? "failed" : "unknown", detail: `the PLC answered ${worst.status}`, result: answers };
}
