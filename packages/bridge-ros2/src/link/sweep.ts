import { GOAL } from "../names.js";
import { type Answer, call } from "./calls.js";
import { type Transport, textOf } from "./transport.js";

const ANSWER_MS = 2000;
/** An action whose cancel service has been missing for this long has no server that SINT can reach. */
const ABSENT_MS = 5000;
const MAX_ASKED_AFTER = 4;
/** Return codes of action_msgs/CancelGoal. */
const [REJECTED, UNKNOWN_GOAL, TERMINATED] = [1, 2, 3];

const idOf = (info: unknown): string => textOf(Object(info).goal_id?.uuid);

/** Cancels every goal of one action, whoever sent it, and follows the action's status until they have all ended. */
export class Sweep {
  /** When the latest one that has run its course began. */
  sweptFromMs = -Infinity;
  /** The last one found no server. That may only be out of reach, with its goal still running. */
  isOwed = false;
  #statuses = new Map<string, { readonly status: unknown; readonly goal_id: unknown }>();
  #isCalling = false;
  #awaited: { readonly ids: readonly string[]; readonly fromMs: number } | undefined;
  #absent: { readonly sinceMs: number; untilMs: number } | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly action: string,
  ) {}

  /** Of all the goals in the server's status, any client's. */
  get ids(): string[] {
    return [...this.#statuses.keys()];
  }

  #hasEnded(id: string): boolean {
    const { status } = this.#statuses.get(id) ?? {};
    return typeof status === "number" && status >= GOAL.succeeded;
  }

  /** An action_msgs/GoalStatusArray. */
  hear(message: unknown): void {
    const { status_list: list } = Object(message);
    if (!Array.isArray(list)) return;
    this.#statuses = new Map(
      list.map((each) => [idOf(each?.goal_info), { status: each?.status, goal_id: each?.goal_info?.goal_id }]),
    );
    this.#review();
  }

  async run(): Promise<void> {
    if (this.#isCalling) return;
    this.#isCalling = true;
    const fromMs = performance.now();
    const running = this.ids.filter((id) => !this.#hasEnded(id));
    // A request with a zero id and a zero stamp means all goals.
    const answer = await this.#cancel({});
    const { return_code: code, goals_canceling: goals } = Object(answer.result);
    if (answer.isRefused) this.#missed(fromMs);
    else if (Array.isArray(goals)) {
      this.#absent = undefined;
      // A server leaves out a goal that is being cancelled already, and one whose cancel it rejects.
      const listed = goals.map(idOf);
      const unlisted = running.filter((id) => !listed.includes(id) && !this.#hasEnded(id));
      for (const id of unlisted.slice(0, MAX_ASKED_AFTER)) await this.#askAfter(id);
      const ids = [...listed, ...unlisted.filter((id) => this.#statuses.has(id))];
      this.#awaited = code === REJECTED && ids.length === 0 ? undefined : { ids, fromMs };
      this.#review();
    }
    this.#isCalling = false;
  }

  #cancel(args: object): Promise<Answer> {
    const service = `${this.action}/_action/cancel_goal`;
    return call(this.transport, { service, type: "action_msgs/srv/CancelGoal", args }, ANSWER_MS);
  }

  /** A server that has restarted says nothing of the goals that it had. */
  async #askAfter(id: string): Promise<void> {
    const { goal_id } = this.#statuses.get(id) ?? {};
    const { return_code: code } = Object((await this.#cancel({ goal_info: { goal_id } })).result);
    if (code === UNKNOWN_GOAL || code === TERMINATED) this.#statuses.delete(id);
  }

  #missed(atMs: number): void {
    if (!this.#absent || atMs - this.#absent.untilMs > ABSENT_MS) this.#absent = { sinceMs: atMs, untilMs: atMs };
    this.#absent.untilMs = atMs;
    if (atMs - this.#absent.sinceMs < ABSENT_MS) return;
    this.sweptFromMs = atMs;
    this.isOwed = true;
  }

  #review(): void {
    if (!this.#awaited?.ids.every((id) => this.#hasEnded(id))) return;
    this.sweptFromMs = this.#awaited.fromMs;
    this.#awaited = undefined;
    this.isOwed = false;
  }
}
