import { setTimeout as delay } from "node:timers/promises";
import { machineMs, Redial } from "@sint/bridging";
import { isErr } from "@sint/core";
import type { Conclusion, FromKeeper, Job, KeeperPlan, ToKeeper } from "../messages.js";
import { Upstream } from "../stack/upstream.js";
import { Heartbeat } from "./heartbeat.js";
import { run } from "./jobs.js";
import { SideSession } from "./side-session.js";
import { keepPolling, keepSubscribed, poll } from "./watching.js";

const WRITE_MS = 5000;
const CALL_MS = 30_000;
/** A step of the safe command that is slow to answer holds up the next for this long. */
const STEP_MS = 250;
/** The safe command waits so long for a write that is on its way, which could otherwise land after it. */
const LANDING_MS = 20;
const DOWN: Conclusion = { status: "failed", detail: "the link to the PLC is down" };
const LATE: Conclusion = { status: "failed", detail: "its permit, or its client's patience, had ended" };

type Of<Type extends ToKeeper["type"]> = Extract<ToKeeper, { type: Type }>;

/**
 * SINT's own sessions with a PLC, which may answer nothing else on one while a request takes its time. So the reserved
 * session has only the state and the safe command's writes. Agents' commands have another, and the safe command's calls a third.
 */
export class Keeper {
  readonly #redial = new Redial(() => void this.#dial());
  #reserved: Upstream | undefined;
  readonly #commands: SideSession;
  readonly #safeCalls: SideSession;
  #heartbeat: Heartbeat | undefined;
  /** The safe commands that are under way, by id. */
  readonly #stopping = new Map<number, Promise<void>>();
  #landing: Promise<unknown> | undefined;
  /** Counts the safe commands, so that a job which has had to wait can tell that one has passed it. */
  #stops = 0;
  #mayMove = false;

  constructor(
    private readonly plan: KeeperPlan,
    private readonly tell: (message: FromKeeper) => void,
  ) {
    this.#commands = new SideSession(plan.access, "SINT commands");
    this.#safeCalls = new SideSession(plan.access, "SINT safe calls");
    void this.#dial();
  }

  async #dial(): Promise<void> {
    const { plan, tell } = this;
    const opened = await Upstream.open(plan.access, "SINT reserved");
    if (isErr(opened)) return this.#redial.dropped();
    const plc = opened.success;
    this.#reserved = plc;
    this.#heartbeat = plan.heartbeat && new Heartbeat(plc, plan.heartbeat);
    // They have their places before any agent can take one, unless that would hold up a safe command that is owed.
    const sides = Promise.all([plan.hasSafeCalls && this.#safeCalls.open(), plan.hasCommands && this.#commands.open()]);
    await Promise.race([sides, delay(STEP_MS)]);
    await poll(plc, plan, tell);
    if (plc.isOpen) {
      this.#redial.connected();
      tell({ type: "link", isUp: true });
      void keepPolling(plc, plan, tell);
      void keepSubscribed(plc, plan, tell);
    }
    await plc.ended;
    tell({ type: "link", isUp: false });
    for (const { present } of [this.#commands, this.#safeCalls]) void present?.close();
    this.#redial.dropped();
  }

  async job({ id, job, deadlineMs, holds }: Of<"job">): Promise<void> {
    const stops = this.#stops;
    const ready = () => Promise.all([this.#commands.open(), ...this.#stopping.values()]);
    if (this.#stopping.size > 0 || !this.#commands.present)
      await Promise.race([ready(), delay(Math.max(0, deadlineMs - machineMs()) + 1)]);
    const plc = this.#commands.present;
    const isPassed = !("reads" in job) && (stops !== this.#stops || this.#stopping.size > 0);
    let conclusion: Conclusion | Promise<Conclusion> = DOWN;
    if (machineMs() > deadlineMs || isPassed) conclusion = LATE;
    else if (plc) {
      this.#mayMove ||= holds;
      conclusion = run(plc, job, "calls" in job ? CALL_MS : WRITE_MS);
      if ("writes" in job) this.#landing = conclusion;
    }
    this.tell({ type: "concluded", id, conclusion: await conclusion });
    if (this.#landing === conclusion) this.#landing = undefined;
  }

  /** A repeat of what is under way is merged with it. Anything else starts at once. */
  makeSafe({ id, steps }: Of<"safe">): void {
    if (this.#stopping.has(id)) return;
    this.#stops++;
    const ended = this.#take(steps).then((isAccepted) => {
      this.#stopping.delete(id);
      this.tell({ type: "safe", id, isAccepted });
      const taken = new Set(steps.map((step) => JSON.stringify(step)));
      if (isAccepted && this.plan.halt.every((step) => taken.has(JSON.stringify(step)))) this.#mayMove = false;
    });
    this.#stopping.set(id, ended);
  }

  /** In order, and each whatever became of the one before. Resolves to whether the PLC took them all. */
  async #take(steps: readonly Job[]): Promise<boolean> {
    if (this.#landing) await Promise.race([this.#landing, delay(LANDING_MS)]);
    const conclusions: Promise<Conclusion>[] = [];
    for (const step of steps) {
      const isCall = "calls" in step;
      if (isCall) void this.#safeCalls.open();
      const plc = (isCall && this.#safeCalls.present) || this.#reserved;
      const conclusion = plc ? run(plc, step, isCall ? CALL_MS : WRITE_MS) : Promise.resolve(DOWN);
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
    await Promise.all(this.#stopping.values());
  }

  async close(): Promise<void> {
    this.#redial.end();
    await this.halt();
    await Promise.all([this.#commands.close(), this.#safeCalls.close(), this.#reserved?.close()]);
  }
}
