import { Child, machineMs } from "@sint/bridging";
import { type Command, isErr, type StateReport } from "@sint/core";
import type { AssetLink, AssetPort, Delivery, Permit } from "@sint/gate-policy-gateway";
import { Batch, type Released } from "./batch.js";
import { type Errand, fail, Line } from "./line.js";
import type { Answer, Conclusion, FromKeeper, Job, ToKeeper } from "./messages.js";
import type { Values } from "./operation-reader.js";
import { holds, jobOf, type Operation } from "./operations.js";
import type { Plc } from "./plc.js";
import { nodesRead } from "./read-reader.js";
import { endsMotion } from "./safe-steps.js";

const KEEPER_SILENCE_MS = 2000;
const MAX_READS = 4;
/** Safe commands are resent sooner than this, so a later one is another stop. */
const SAME_STOP_MS = 1500;

const itemsOf = (job: Job): readonly unknown[] => Object.values(job)[0];

/** The kernel's end of a PLC's keeper. It has one write or call at the PLC at a time, so that they keep their order. */
export class PlcLink implements AssetLink {
  isUp = false;
  onChange: () => void = () => undefined;
  #keeper: Child<ToKeeper, FromKeeper> | undefined;
  #port: AssetPort | undefined;
  #lastId = 0;
  readonly #inFlight = new Map<number, readonly Released[]>();
  /** The id of the write or call that the next has to wait for. */
  #command: number | undefined;
  readonly #line = new Line();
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
      hasCommands: operations.byName.size > 0,
      hasSafeCalls: [...operations.byName.values()].some(
        (each) =>
          each.method && (each.rule.stop || each.reader.moves || steps.some(({ operation }) => operation === each)),
      ),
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
      this.#port?.unreadable(watch.unreadable(values));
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
    const read = this.#read(operation, resource, params);
    if (typeof read === "string") return Promise.resolve({ status: "failed", detail: read });
    const batch = envelope instanceof Batch ? envelope : new Batch(1, undefined);
    return new Promise((settle) => {
      const all = batch.add({ ...read, operation, permit, settle });
      if (!all) return;
      const patienceMs = (batch.expiresAtMs ?? Infinity) - Date.now();
      const errand = {
        all,
        deadlineMs: Math.min(performance.now() + patienceMs, ...all.map((each) => each.permit.deadlineMs)),
      };
      if (operation && this.#command !== undefined) this.#line.join(errand);
      else if (operation) this.#command = this.#send(errand);
      else if (this.#inFlight.size > MAX_READS) fail(errand, "the PLC has yet to answer earlier reads");
      else this.#send(errand);
    });
  }

  /** A command is read again, since slowing it may have made a whole number unfit. */
  #read(
    operation: Operation | undefined,
    resource: string,
    params: unknown,
  ): Pick<Released, "job" | "isStreamed"> | string {
    if (!operation) {
      const nodes = nodesRead(resource, params);
      return isErr(nodes) ? nodes.failure : { job: { reads: nodes.success }, isStreamed: false };
    }
    const reading = operation.reader.read(params, resource);
    if (isErr(reading)) return reading.failure;
    return { job: jobOf(operation, reading.success.params as Values), isStreamed: reading.success.streamed };
  }

  /** Returns its id, or else has failed it. */
  #send(errand: Errand): number | undefined {
    const { all } = errand;
    if (!all.every(({ permit }) => this.#port?.admits(permit))) return void fail(errand, "its permit has ended");
    const [kind] = Object.keys((all[0] as Released).job);
    const job = { [kind as string]: all.flatMap((each) => itemsOf(each.job)) } as unknown as Job;
    const [id, deadlineMs] = [++this.#lastId, machineMs() + errand.deadlineMs - performance.now()];
    const isHeld = all.some(({ operation }) => operation && holds(operation));
    if (!this.isUp || !this.#keeper?.send({ type: "job", id, job, deadlineMs, holds: isHeld }))
      return void fail(errand, "the link to the PLC is down");
    this.#inFlight.set(id, all);
    return id;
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
    if (id !== this.#command) return;
    // A safe command that is under way may have passed it, and so must start anew.
    this.#stop = undefined;
    // The kernel hears of this outcome first, and may void the next command for it.
    setImmediate(() => this.#sendNext());
  }

  #sendNext(): void {
    this.#command = undefined;
    for (let next = this.#line.next(); next; next = this.#line.next()) {
      this.#command = this.#send(next);
      if (this.#command !== undefined) return;
    }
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
