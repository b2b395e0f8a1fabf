import type { AssetPort, Delivery } from "@sint/gate-policy-gateway";
import { GOAL } from "../names.js";
import type { Interface } from "../robot.js";
import { DONE, type Leave, LINK_DOWN, PERMIT_ENDED } from "./calls.js";
import { Sweep } from "./sweep.js";
import { type Errand, type Line, type Operation, type Transport, textOf } from "./transport.js";

const MAX_GOALS = 16;
const RESEND_MS = 100;
/** Between two looks for a server that has gone. */
const OWED_REVIEWS = 5;
/** A cancel by id that has done nothing for this long is followed by one of all goals. */
const PATIENCE_MS = 1000;
/** rosbridge may take this long to hand a goal on. Some releases then say nothing if it is rejected. */
const START_MS = 3000;
const ENDINGS: Readonly<Record<number, string>> = {
  [GOAL.succeeded]: "GOAL_SUCCEEDED",
  [GOAL.cancelled]: "GOAL_CANCELLED",
  [GOAL.aborted]: "GOAL_ABORTED",
};

/** As rosbridge's `action_result` has it. Without `result`, the values are a text that says why there is none. */
export interface Ending {
  readonly status: number;
  readonly result: boolean;
  readonly values: unknown;
}

/** Whoever sent a goal. */
export interface Follower {
  feedback(values: unknown): void;
  ended(ending: Ending): void;
}

interface Goal {
  readonly follower: Follower | undefined;
  readonly sentAtMs: number;
  errand?: Errand | undefined;
  /** The goals that the server had before this one. */
  readonly earlier: ReadonlySet<string>;
  hasStarted?: boolean;
  heardAtMs?: number;
  cancelledAtMs?: number;
}

/** The goals that SINT has sent to one action, each until the robot shows that it has ended. */
export class Goals {
  readonly sweep: Sweep;
  readonly #goals = new Set<Goal>();
  /** Set while a cancel of all goals is owed. */
  #sweepFromMs: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #reviews = 0;

  constructor(
    private readonly action: Interface,
    private readonly transport: Transport,
    private readonly control: () => Line | undefined,
    private readonly port: () => AssetPort | undefined,
  ) {
    this.sweep = new Sweep(transport, action.name);
  }

  /** Whether each goal that was cancelled has reached a terminal status. */
  get isSettled(): boolean {
    const isSwept = this.sweep.sweptFromMs >= (this.#sweepFromMs ?? -Infinity);
    return isSwept && ![...this.#goals].some(({ cancelledAtMs }) => cancelledAtMs !== undefined);
  }

  get isRunning(): boolean {
    return this.#goals.size > 0;
  }

  /** It is done once it has been handed over. */
  send(params: unknown, leave: Leave, follower: Follower | undefined): Promise<Delivery> {
    const { name, type, encode, prepare } = this.action;
    if (this.#goals.size >= MAX_GOALS)
      return Promise.resolve({ status: "failed", detail: `${MAX_GOALS} goals are running` });
    if (this.sweep.isOwed)
      return Promise.resolve({ status: "failed", detail: `${name} has yet to answer the last cancel` });
    const goal: Goal = { follower, sentAtMs: performance.now(), earlier: new Set(this.sweep.ids) };
    this.#goals.add(goal);
    this.#keepReviewing();
    return new Promise((resolve) => {
      const begin = (errand: Errand | undefined) => {
        const isAdmitted = leave.admits() && goal.cancelledAtMs === undefined;
        if (errand && isAdmitted) {
          if (prepare) errand.send({ op: "publish", ...prepare(params) }, leave);
          const args = encode ? encode(params) : params;
          const operation = {
            op: "send_action_goal",
            id: errand.id,
            action: name,
            action_type: type,
            args,
            feedback: true,
          };
          if (errand.send(operation, leave)) goal.errand = errand;
        }
        if (goal.errand) return resolve(DONE);
        errand?.end(!isAdmitted);
        this.#goals.delete(goal);
        resolve(isAdmitted ? LINK_DOWN : PERMIT_ENDED);
      };
      this.transport.errand({ begin, heard: (message) => this.#hear(goal, message), lost: () => this.#cancel(goal) });
    });
  }

  #showsStart({ earlier }: Goal): boolean {
    return this.sweep.ids.some((id) => !earlier.has(id));
  }

  #hear(goal: Goal, { op, values, status: given, result }: Operation): void {
    if (op !== "action_result") {
      [goal.hasStarted, goal.heardAtMs] = [true, performance.now()];
      if (op === "action_feedback") goal.follower?.feedback(values);
      return;
    }
    const status = typeof given === "number" ? given : GOAL.unknown;
    // A failure with no status may be the transport's own, while the goal runs on.
    if (!result && status === GOAL.unknown && (goal.hasStarted || this.#showsStart(goal))) this.#cancel(goal);
    else this.#end(goal, { status, result: result === true, values }, true);
  }

  #end(goal: Goal, ending: Ending, isAnswered: boolean): void {
    if (!this.#goals.delete(goal)) return;
    const { resource } = this.action;
    goal.errand?.end(isAnswered);
    const detail = ending.result ? "" : textOf(ending.values).slice(0, 200);
    this.port()?.noticed((ending.result && ENDINGS[ending.status]) || "GOAL_FAILED", resource, detail);
    if (this.#goals.size === 0) this.port()?.arrived(resource);
    goal.follower?.ended(ending);
  }

  /** Returns whether that was the goal which the action is at. */
  cancelOf(follower: Follower): boolean {
    const all = [...this.#goals];
    const goal = all.find((each) => each.follower === follower);
    if (goal) this.#cancel(goal);
    return goal !== undefined && goal === all.at(-1);
  }

  cancelAll(isWholesale: boolean): void {
    for (const goal of this.#goals) this.#cancel(goal);
    if (!isWholesale) return;
    this.#sweepFromMs = this.isSettled || this.#sweepFromMs === undefined ? performance.now() : this.#sweepFromMs;
    void this.sweep.run();
    this.#keepReviewing();
  }

  /** Releases of rosbridge differ in which connection's cancel they hear. */
  #cancel(goal: Goal): void {
    goal.cancelledAtMs ??= performance.now();
    if (!goal.errand) return;
    const operation = { op: "cancel_action_goal", id: goal.errand.id, action: this.action.name };
    goal.errand.send(operation);
    this.control()?.send(operation);
  }

  #keepReviewing(): void {
    this.#timer ??= setInterval(() => this.#review(), RESEND_MS);
  }

  /** A cancel goes on though the kernel's stop has given way to a newer command. */
  #review(): void {
    const nowMs = performance.now();
    const { sweep } = this;
    for (const goal of this.#goals) {
      goal.hasStarted ||= this.#showsStart(goal);
      const startedByMs = goal.sentAtMs + (goal.hasStarted ? 0 : START_MS);
      if (goal.cancelledAtMs === undefined && (goal.hasStarted || nowMs < startedByMs)) continue;
      this.#cancel(goal);
      const dueMs = Math.max((goal.cancelledAtMs as number) + PATIENCE_MS, startedByMs);
      // One that still gives feedback is running, whatever its server says.
      if (sweep.sweptFromMs >= Math.max(dueMs, (goal.heardAtMs ?? 0) + PATIENCE_MS)) {
        const values = "The robot gave no result, and now has no goal; it may have rejected this one";
        this.#end(goal, { status: GOAL.unknown, result: false, values }, false);
      } else if (nowMs >= dueMs) void sweep.run();
    }
    if (sweep.sweptFromMs >= (this.#sweepFromMs ?? -Infinity)) this.#sweepFromMs = undefined;
    else void sweep.run();
    if (sweep.isOwed && ++this.#reviews % OWED_REVIEWS === 0) void sweep.run();
    if (this.#goals.size === 0 && this.#sweepFromMs === undefined && !sweep.isOwed) this.close();
  }

  close(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
