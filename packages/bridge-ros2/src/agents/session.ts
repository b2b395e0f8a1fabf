import { isErr, validate } from "@sint/core";
import type { BoundCaller } from "@sint/gate-policy-gateway";
import type { RobotLink } from "../link/robot-link.js";
import type { Sample } from "../link/transport.js";
import { fullType } from "../names.js";
import type { Robot } from "../robot.js";
import { AgentGoals } from "./agent-goals.js";
import type { Client } from "./client.js";
import { LEVELS, type Op, operationSchema } from "./operations.js";
import type { Rosapi } from "./rosapi.js";
import type { Subscriptions } from "./subscriptions.js";

const MAX_CALLS = 64;
const CANCEL_SERVICE = "/_action/cancel_goal";

/** What all of one robot's agents share. */
export interface Premises {
  readonly robot: Robot;
  readonly link: RobotLink;
  readonly rosapi: Rosapi;
}

/** The rosbridge server that one agent sees, whichever transport brings its operations. */
export class Session {
  readonly goals: AgentGoals;
  /** Set once this agent has sent a motion on a topic. */
  #driver: BoundCaller | undefined;
  #calls = 0;

  constructor(
    private readonly client: Client,
    private readonly premises: Premises,
    /** A native agent's are its mirror's. */
    private readonly subscriptions: Subscriptions<Sample> | undefined,
  ) {
    this.goals = new AgentGoals(client, premises.robot, premises.link);
  }

  take(input: unknown): void {
    const parsed = validate(operationSchema, input);
    if (isErr(parsed)) {
      this.#refuse(Object(input), parsed.failure.message);
      return;
    }
    const operation = parsed.success;
    const spelt = input as Record<"topic" | "service" | "action", string>;
    if (operation.op === "publish") void this.#publish(operation);
    else if (operation.op === "subscribe") this.subscriptions?.add(operation, spelt.topic);
    else if (operation.op === "unsubscribe") this.subscriptions?.remove(operation.id, spelt.topic);
    else if (operation.op === "advertise") this.#advertise(operation);
    else if (operation.op === "set_level") this.client.level = LEVELS.indexOf(operation.level);
    else if (operation.op === "call_service") void this.#call(operation, spelt.service);
    else if (operation.op === "send_action_goal") void this.goals.send(operation, spelt.action);
    else if (operation.op === "cancel_action_goal") this.goals.cancel(operation.action, operation.id);
  }

  /** A client waits for the answer to a call or a goal, and not for a status. */
  #refuse({ op, id, service, action }: Record<string, unknown>, reason: string): void {
    const values = this.client.status("error", undefined, "MALFORMED_REQUEST", reason);
    const answer = op === "call_service" ? "service_response" : op === "send_action_goal" ? "action_result" : undefined;
    const echo = (given: unknown) => (typeof given === "object" ? undefined : given);
    if (answer)
      this.client.peer.send({
        op: answer,
        id: echo(id),
        service: echo(service),
        action: echo(action),
        result: false,
        values,
      });
  }

  /** What could not be read may have been meant as the next command, so the last one must not run on. */
  garbled(reason: string): void {
    this.#abandon("motion");
    this.client.status("error", undefined, "MALFORMED_REQUEST", reason);
  }

  /** A client may publish once and leave. Its command goes out, and then the stop. A trajectory runs to its end. */
  leaveTopics(): void {
    this.client.afterAnswers(() => this.#abandon("stream"));
  }

  end(): void {
    this.subscriptions?.end();
    this.goals.abandonAll();
    this.leaveTopics();
  }

  #abandon(what: "motion" | "stream"): void {
    const { login, asset } = this.client;
    if (this.#driver) login.gateway.assets.abandon(this.#driver, asset, what);
  }

  /** The robot's topics are advertised by SINT, with the configured type and never latched. */
  #advertise({ id, topic, type }: Op<"advertise">): void {
    const expected = this.premises.robot.find("publish", topic)?.type;
    if (expected && type && fullType(type) !== expected)
      this.client.status("error", id, "WRONG_TYPE", `${topic} takes ${expected}, not ${type}`);
  }

  async #publish({ id, topic, msg }: Op<"publish">): Promise<void> {
    if (this.premises.robot.find("publish", topic)?.holds) this.#driver ??= this.client.login.caller();
    this.client.tell(id, await this.client.ask({ name: topic, action: "publish", params: msg ?? {} }));
  }

  async #call(operation: Op<"call_service">, spelling: string): Promise<void> {
    const { id } = operation;
    const values =
      ++this.#calls > MAX_CALLS && !operation.service.endsWith(CANCEL_SERVICE)
        ? this.client.status("error", id, "OVERLOADED", `A connection may have ${MAX_CALLS} calls unanswered`)
        : await this.#answer(operation);
    this.#calls--;
    const result = typeof values !== "string";
    this.client.peer.send({ op: "service_response", id: id ?? undefined, service: spelling, values, result });
  }

  /** A text says why there are no values. */
  async #answer({ id, service, args }: Op<"call_service">): Promise<object | string> {
    const { client } = this;
    if (service.startsWith("/rosapi/")) {
      const values = await this.premises.rosapi.answer(client.login, service.slice("/rosapi/".length), Object(args));
      return values ?? client.status("error", id, "NOT_GRANTED", `${service} has no answer for this token`);
    }
    // rosbridge's clients never learn a goal's id in ROS, so such a call can only mean all goals: this agent's own.
    if (service.endsWith(CANCEL_SERVICE)) {
      this.goals.cancel(service.slice(0, -CANCEL_SERVICE.length), undefined);
      return { return_code: 0, goals_canceling: [] };
    }
    const answer = await client.ask({ name: service, action: "call", params: args });
    return client.tell(id, answer) ?? Object(answer?.result);
  }
}
