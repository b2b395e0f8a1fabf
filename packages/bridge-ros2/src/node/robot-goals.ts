import { messageOf } from "@sint/core";
import { GOAL } from "../names.js";
import { fromJson, toJson } from "./codec.js";
import type { ActionClient, InterfaceType, RosNode, SentGoal } from "./rclnodejs.js";
import { guarded, ros, type Say, typeNamed } from "./ros.js";

const REVIEW_MS = 500;

interface Goal {
  handle?: SentGoal;
  isCancelled?: boolean;
}

/** The client of one of the robot's actions. */
export class RobotGoals {
  readonly #type: InterfaceType;
  readonly #client: ActionClient;
  readonly #goals = new Map<unknown, Goal>();

  constructor(
    node: RosNode,
    private readonly action: string,
    type: string,
    private readonly say: Say,
  ) {
    this.#type = typeNamed(type);
    this.#client = new ros.ActionClient(node, this.#type, action);
    setInterval(() => {
      if (this.#goals.size === 0 || this.#client.isActionServerAvailable()) return;
      for (const id of this.#goals.keys()) this.#end(id, GOAL.unknown, false, "Its server has gone");
    }, REVIEW_MS);
  }

  async send(id: unknown, args: unknown, isLate: boolean): Promise<void> {
    const goal: Goal = {};
    this.#goals.set(id, goal);
    try {
      if (isLate) return this.#end(id, GOAL.aborted, false, "Its permit had ended");
      if (!this.#client.isActionServerAvailable())
        return this.#end(id, GOAL.aborted, false, `${this.action} has no server`);
      const feedback = guarded(this.say, (values: unknown) =>
        this.say({ op: "action_feedback", id, values: toJson(values) }),
      );
      const handle = await this.#client.sendGoal(fromJson(args, this.#type.Goal), feedback);
      if (!handle.accepted) return this.#end(id, GOAL.aborted, false, "The robot rejected the goal");
      goal.handle = handle;
      this.say({ op: "action_accepted", id });
      if (goal.isCancelled) this.cancel(id);
      const values = toJson(await handle.getResult());
      this.#end(id, handle.status, true, values);
    } catch (thrown) {
      this.#end(id, goal.handle ? GOAL.unknown : GOAL.aborted, false, messageOf(thrown));
    }
  }

  #end(id: unknown, status: number, result: boolean, values: unknown): void {
    if (this.#goals.delete(id)) this.say({ op: "action_result", id, status, result, values });
  }

  /** One that the robot has yet to accept is cancelled as soon as it does. */
  cancel(id: unknown): void {
    const goal = this.#goals.get(id);
    if (!goal) return;
    goal.isCancelled = true;
    goal.handle?.cancelGoal().catch(() => undefined);
  }

  cancelAll(): void {
    for (const id of this.#goals.keys()) this.cancel(id);
  }
}
