import { setTimeout as delay } from "node:timers/promises";
import { machineMs, Redial } from "@sint/bridging";
import { isErr } from "@sint/core";
import type { Conclusion, FromKeeper, Job, KeeperPlan, ToKeeper } from "../messages.js";
import { Upstream } from "../stack/upstream.js";
import { Heartbeat } from "./heartbeat.js";
import { run } from "./jobs.js";
import { keepPolling, poll, subscribeToFlags } from "./watching.js";

const WRITE_MS = 5000;
const CALL_MS = 30_000;
/** A step of the safe command that is slow to answer holds up the next for this long. */
const STEP_MS = 250;
const DOWN: Conclusion = { status: "failed", detail: "the link to the PLC is down" };
const LATE: Conclusion = { status: "failed", detail: "its permit, or its client's patience, had ended" };

type Of<Type extends ToKeeper["type"]> = Extract<ToKeeper, { type: Type }>;

/**
 * SINT's own sessions with a PLC. The reserved one has the safe command, the state and the writes, so that no write can
 * overtake a stop. Calls and reads have a second, since a PLC may answer nothing else on a session while a method runs.
 */
export class Keeper {
  readonly #redial = new Redial(() => void this.#dial());
  #reserved: Upstream | undefined;
  #second: Promise<Upstream | undefined> | undefined;
  #heartbeat: Heartbeat | undefined;
  /** The safe commands that are under way, with the id of the last of them. */
  #stopping: { readonly id: number; readonly ended: Promise<void> } | undefined;
  #lastWrite: Promise<unknown> = Promise.resolve();
  /** Counts the safe commands, so that a job which has had to wait can tell that one has passed it. */
  #stops = 0;
  #mayMove = false;

  constructor(
    private readonly plan: KeeperPlan,
    private readonly tell: (message: FromKeeper) => void,
  ) {
    void this.#dial();
  }

  async #dial(): Promise<void> {
    const { plan, tell } = this;
    const opened = await Upstream.open(plan.access, "SINT reserved");
    if (isErr(opened)) return this.#redial.dropped();
    const plc = opened.success;
    this.#reserved = plc;
    this.#heartbeat = plan.heartbeat && new Heartbeat(plc, plan.heartbeat);
    if (plan.hasCalls) void this.#openSecond();
    await poll(plc, plan, tell);
    if (plc.isOpen) {
      this.#redial.connected();
      tell({ type: "link", isUp: true });
      void keepPolling(plc, plan, tell);
      void subscribeToFlags(plc, plan, tell);
    }
    await plc.ended;
    tell({ type: "link", isUp: false });
    (await this.#second)?.cut();
    this.#redial.dropped();
  }

  #openSecond(): Promise<Upstream | undefined> {
    this.#second ??= Upstream.open(this.plan.access, "SINT calls").then((opened) => {
      const plc = isErr(opened) ? undefined : opened.success;
      void Promise.resolve(plc?.ended).then(() => {
        this.#second = undefined;
      });
      return plc;
    });
    return this.#second;
  }

  async job({ id, job, deadlineMs, holds }: Of<"job">): Promise<void> {
    const stops = this.#stops;
    const isWrite = "writes" in job;
    if (this.#stopping) await this.#stopping.ended;
    const [plc] = isWrite ? [this.#reserved] : await Promise.all([this.#openSecond(), this.#lastWrite]);
    let conclusion: Conclusion | Promise<Conclusion> = DOWN;
    if (machineMs() > deadlineMs || (stops !== this.#stops && !("reads" in job))) conclusion = LATE;
    else if (plc) {
      this.#mayMove ||= holds;
      conclusion = run(plc, job, isWrite ? WRITE_MS : CALL_MS);
      if (isWrite) this.#lastWrite = conclusion;
    }
    this.tell({ type: "concluded", id, conclusion: await conclusion });
  }

  /** A repeat of what is under way is merged with it. Anything else starts at once. */
  makeSafe({ id, steps }: Of<"safe">): void {
    if (this.#stopping?.id === id) return;
    this.#stops++;
    const ended = this.#take(steps).then((isAccepted) => {
      this.tell({ type: "safe", id, isAccepted });
      if (this.#stopping?.ended !== ended) return;
      this.#stopping = undefined;
      if (isAccepted) this.#mayMove = false;
    });
    this.#stopping = { id, ended };
  }

  /** In order, and each whatever became of the one before. Resolves to whether the PLC took them all. */
  async #take(steps: readonly Job[]): Promise<boolean> {
    const plc = this.#reserved;
    const conclusions: Promise<Conclusion>[] = [];
    for (const step of steps) {
      const conclusion = plc ? run(plc, step, WRITE_MS) : Promise.resolve(DOWN);
      conclusions.push(conclusion);
      await Promise.race([conclusion, delay(STEP_MS)]);
    }
    return (await Promise.all(conclusions)).every(
      (each) => "answers" in each && each.answers.every(({ code }) => code < 2 ** 30),
    );
  }

  beat(): void {
    void this.#heartbeat?.beat();
  }

  /** With the kernel silent or gone, nothing would end a motion. A setpoint is meant to stay. */
  async halt(): Promise<void> {
    if (this.#mayMove) {
      this.makeSafe({ type: "safe", id: 0, steps: this.plan.halt });
      this.tell({ type: "halted" });
    }
    await this.#stopping?.ended;
  }

  async close(): Promise<void> {
    this.#redial.end();
    await this.halt();
    await Promise.all([this.#second?.then((plc) => plc?.close()), this.#reserved?.close()]);
  }
}
