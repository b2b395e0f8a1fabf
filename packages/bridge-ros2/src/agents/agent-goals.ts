import { untilApproved } from "@sint/bridging";
import type { Execution } from "@sint/core";
import type { Ending, Follower } from "../link/goals.js";
import type { RobotLink } from "../link/robot-link.js";
import { GOAL } from "../names.js";
import type { GoalEnvelope } from "../readers/translator.js";
import type { Interface, Robot } from "../robot.js";
import type { Client } from "./client.js";
import type { Op, OperationId } from "./operations.js";

const MAX_GOALS = 32;
let goalCount = 0;

interface AgentGoal extends Follower {
  readonly id: OperationId;
  readonly action: string;
  readonly target: Interface | undefined;
  /** Aborted once the agent no longer wants it. */
  readonly wish: AbortController;
  stage: "judged" | "held" | "sent";
}

/** One agent's goals, from their approval to their result. No other's can be reached through it. */
export class AgentGoals {
  readonly #goals = new Set<AgentGoal>();

  constructor(
    private readonly client: Client,
    private readonly robot: Robot,
    private readonly link: RobotLink,
  ) {}

  async send({ id, action, args, feedback }: Op<"send_action_goal">, spelling: string): Promise<void> {
    const { client } = this;
    const say = (op: string, more: object) => client.peer.send({ op, id: id ?? undefined, action: spelling, ...more });
    const goal: AgentGoal = {
      id,
      action,
      target: this.robot.find("send_goal", action),
      wish: new AbortController(),
      stage: "judged",
      feedback: (values) => feedback && say("action_feedback", { values }),
      ended: (ending) => this.#goals.delete(goal) && say("action_result", ending),
    };
    // As on the robot, the newest goal wins. Two that waited for one approval would otherwise race.
    for (const other of this.#goals) if (other.action === action && other.stage === "held") other.wish.abort();
    this.#goals.add(goal);
    const refusal =
      this.#goals.size > MAX_GOALS
        ? client.status("error", id, "OVERLOADED", `A connection may have ${MAX_GOALS} goals`)
        : await this.#carry(goal, args);
    if (refusal) goal.ended(unsent(goal, refusal));
    else if (goal.wish.signal.aborted) this.#cancel(goal, "cancel");
  }

  /** Returns why it was not sent. */
  async #carry(goal: AgentGoal, params: unknown): Promise<string | undefined> {
    const { client } = this;
    const { asset, login } = client;
    const cameAtMs = performance.now();
    for (let heldMs = 0; ; heldMs = Math.round(performance.now() - cameAtMs)) {
      const answer = await this.#ask(goal, params, { goal: ++goalCount, heldMs });
      const refusal = client.tell(goal.id, answer);
      const [caller, approvalId] = [login.caller(), answer?.escalation?.approvalId];
      goal.stage = refusal ? "held" : "sent";
      if (!approvalId || !caller) return refusal;
      const isApproved = await untilApproved(login.gateway, caller, { asset, approvalId }, goal.wish.signal);
      if (goal.wish.signal.aborted) return "CANCELLED: It was cancelled or replaced while it waited for approval";
      if (!isApproved) return client.status("error", goal.id, "NOT_APPROVED", `Approval ${approvalId} was not given`);
      goal.stage = "judged";
    }
  }

  async #ask(goal: AgentGoal, params: unknown, envelope: GoalEnvelope): Promise<Execution | undefined> {
    this.link.followers.set(envelope.goal, goal);
    const answer = await this.client.ask({ name: goal.action, action: "send_goal", params, envelope });
    this.link.followers.delete(envelope.goal);
    return answer;
  }

  get isRunning(): boolean {
    return this.#goals.size > 0;
  }

  /** With no id, all of this agent's on that action, also one that it sent over a connection which it has lost. */
  cancel(action: string, id: OperationId, how: "cancel" | "abandon" = "cancel"): void {
    const meant = [...this.#goals].filter((goal) => goal.action === action && (id ?? goal.id) === goal.id);
    for (const goal of meant) this.#cancel(goal, how);
    const { login, asset } = this.client;
    const [target, caller] = [this.robot.find("send_goal", action), login.caller()];
    if (id == null && meant.length === 0 && caller && target?.holds && this.link.goals.get(target)?.isRunning)
      login.gateway.assets[how](caller, asset);
  }

  abandonAll(): void {
    for (const goal of this.#goals) this.#cancel(goal, "abandon");
  }

  /** The kernel stops the asset only if this is the goal that it is at, or about to be. */
  #cancel(goal: AgentGoal, how: "cancel" | "abandon"): void {
    const { login, asset } = this.client;
    const { target, stage, wish } = goal;
    wish.abort();
    const isCurrent = target && this.link.goals.get(target)?.cancelOf(goal);
    const caller = login.caller();
    if (caller && target?.holds && (isCurrent || stage === "judged")) login.gateway.assets[how](caller, asset);
  }
}

function unsent({ wish }: AgentGoal, values: string): Ending {
  return { status: wish.signal.aborted ? GOAL.cancelled : GOAL.aborted, result: false, values };
}
