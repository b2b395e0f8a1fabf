import { GOAL } from "../names.js";
import { call } from "./calls.js";
import type { Transport } from "./transport.js";

const ANSWER_MS = 2000;
/** An action whose cancel service is missing for this long has no server, and so no goal. */
const ABSENT_MS = 5000;
const REJECTED = 1;

const idOf = (info: unknown): string => JSON.stringify(Object(info).goal_id?.uuid);

/** Cancels every goal of one action, whoever sent it, and follows the action's status until they have all ended. */
export class Sweep {
  /** When the latest one that has run its course began. */
  sweptFromMs = -Infinity;
  #statuses = new Map<string, number>();
  #isCalling = false;
  #awaited: { readonly ids: readonly string[]; readonly fromMs: number } | undefined;
  #absentSinceMs: number | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly action: string,
  ) {}

  /** Whether the server has a goal, of any client's, that has not ended. */
  get isBusy(): boolean {
    return [...this.#statuses.values()].some((status) => status < GOAL.succeeded);
  }

  /** An action_msgs/GoalStatusArray. */
  hear(message: unknown): void {
    const { status_list: list } = Object(message);
    if (!Array.isArray(list)) return;
    this.#statuses = new Map(list.map((each) => [idOf(each?.goal_info), each?.status]));
    this.#review();
  }

  /** A request with a zero id and a zero stamp means all goals. */
  async run(): Promise<void> {
    if (this.#isCalling) return;
    this.#isCalling = true;
    const fromMs = performance.now();
    const service = `${this.action}/_action/cancel_goal`;
    const answer = await call(this.transport, { service, type: "action_msgs/srv/CancelGoal", args: {} }, ANSWER_MS);
    this.#isCalling = false;
    const { return_code: code, goals_canceling: goals } = Object(answer.result);
    this.#absentSinceMs = answer.isRefused ? (this.#absentSinceMs ?? fromMs) : undefined;
    if (fromMs - (this.#absentSinceMs ?? Infinity) >= ABSENT_MS) {
      this.#statuses.clear();
      this.sweptFromMs = fromMs;
    } else if (Array.isArray(goals) && code !== REJECTED) {
      // A goal that is being cancelled already is not listed again.
      const earlier = this.#awaited?.ids.filter((id) => this.#statuses.has(id)) ?? [];
      this.#awaited = { ids: [...new Set([...earlier, ...goals.map(idOf)])], fromMs };
      this.#review();
    }
  }

  #review(): void {
    const statuses = this.#statuses;
    if (!this.#awaited || [...statuses.values()].includes(GOAL.cancelling)) return;
    if (!this.#awaited.ids.every((id) => (statuses.get(id) ?? GOAL.unknown) >= GOAL.succeeded)) return;
    this.sweptFromMs = this.#awaited.fromMs;
    this.#awaited = undefined;
  }
}
