import { GOAL } from "../names.js";
import type { Offered } from "../native/child-line.js";
import { fromJson, hasField, toJson } from "./codec.js";
import { nodeOf } from "./graph.js";
import type { End, Order } from "./orders.js";
import type { MessageType, Publisher, RosNode, TakenGoal } from "./rclnodejs.js";
import { BEST_EFFORT, guarded, qos, RELIABLE, ros, type Say, typeNamed, VOLATILE } from "./ros.js";

const REVIEW_MS = 50;
/** DDS may show a goal this long before it shows the client that sent it. */
const DISCOVERY_MS = 2000;
const MAX_OPEN = 128;
/** Of commands on topics. Past this the kernel is not reading, and newer ones are lost. */
const MAX_UNSENT = 64;
const REASON_FIELDS = ["message", "error_string", "error_msg"];
/** Through these SINT reaches a robot. To hear one is to be in the robot's own domain, where each command would come round again. */
const ROBOT_SIDE = /^\/(sint|rosbridge_websocket)$/;

/** A call or a goal that the kernel has yet to answer. */
type Open = (order: Order) => void;

/** In an agent's domain: the robot's commands, each of which it puts to the kernel as a rosbridge client would. */
export class DoorEnd implements End {
  readonly #open = new Map<unknown, Open>();
  readonly #reviews: (() => void)[] = [];
  readonly #status: Publisher;
  #count = 0;
  #unsent = 0;

  constructor(
    private readonly node: RosNode,
    interfaces: readonly Offered[],
    private readonly say: Say,
  ) {
    this.#status = node.createPublisher(typeNamed("std_msgs/msg/String"), "/sint/status", {
      qos: qos(10, RELIABLE, VOLATILE),
    });
    for (const each of interfaces) {
      if (each.kind === "topics") this.#offerTopic(each);
      else if (each.kind === "services") this.#offerService(each);
      else this.#offerAction(each);
    }
    const review = guarded(say, () => {
      for (const each of this.#reviews) each();
    });
    setInterval(review, REVIEW_MS);
  }

  take(order: Order): void {
    if (order.op !== "status") this.#open.get(order.id)?.(order);
    else if (order.id === undefined) this.#status.publish({ data: order.msg });
  }

  /** Volatile, so that nothing latched before is heard. Best-effort for a stream, which then matches any publisher. */
  #offerTopic({ name: topic, type, streams }: Offered): void {
    let [isLooped, hasPublishers] = [undefined as boolean | undefined, false];
    const review = () => {
      const publishers = this.node.getPublishersInfoByTopic(topic);
      const loops = publishers.some((each) => ROBOT_SIDE.test(nodeOf(each)));
      if (loops && !isLooped)
        this.#status.publish({ data: `WRONG_DOMAIN: ${topic} is ignored, as this is the robot's own domain` });
      if (hasPublishers && publishers.length === 0) this.say({ op: "left_topic" });
      [isLooped, hasPublishers] = [loops, publishers.length > 0];
    };
    const hear = guarded(this.say, (message: unknown) => {
      if (isLooped || this.#unsent >= MAX_UNSENT) return;
      const operation = { op: "publish", id: 0, topic, msg: toJson(message) };
      hasPublishers = true;
      this.#unsent++;
      this.say(operation, () => this.#unsent--);
    });
    const options = { qos: streams ? qos(1, BEST_EFFORT, VOLATILE) : qos(10, RELIABLE, VOLATILE) };
    this.node.createSubscription(typeNamed(type), topic, options, (message) => hear(message));
    this.#reviews.push(review);
  }

  /** A service cannot refuse. Where its response has no `success` to deny, none is sent, since any would pass for the robot's. */
  #offerService({ name: service, type }: Offered): void {
    const { Response } = typeNamed(type);
    const serve = (request: unknown, response: { send(values: unknown): void }) => {
      if (this.#open.size >= MAX_OPEN) return;
      const id = ++this.#count;
      this.#open.set(id, ({ result, values }) => {
        this.#open.delete(id);
        if (result) response.send(fromJson(values, Response));
        else if (hasField(Response, "success", "bool"))
          response.send({ success: false, ...reasonIn(Response, values) });
      });
      this.say({ op: "call_service", id, service, args: toJson(request) });
    };
    this.node.createService(typeNamed(type), service, guarded(this.say, serve));
  }

  /** rclnodejs cannot wait before it accepts a goal, so one that is refused is accepted and then aborted. */
  #offerAction({ name: action, type }: Offered): void {
    const { Feedback, Result } = typeNamed(type);
    const ids = new Map<TakenGoal, number>();
    let goneAtMs = Infinity;
    const execute = (goal: TakenGoal) =>
      new Promise((resolve) => {
        const id = ++this.#count;
        ids.set(goal, id);
        goneAtMs = this.node.countSubscribers(`${action}/_action/status`) > 0 ? 0 : performance.now() + DISCOVERY_MS;
        this.#open.set(id, ({ op, status, result, values }) => {
          if (op === "action_feedback")
            return goal.isCancelRequested ? undefined : goal.publishFeedback(fromJson(values, Feedback));
          this.#open.delete(id);
          ids.delete(goal);
          if (status === GOAL.succeeded) goal.succeed();
          else if (goal.isCancelRequested) goal.canceled();
          else goal.abort();
          try {
            resolve(new Result(result ? fromJson(values, Result) : failureIn(Result, values)));
          } finally {
            resolve(new Result());
          }
        });
        this.say({
          op: "send_action_goal",
          id,
          action,
          args: toJson(goal.request.toPlainObject(true)),
          feedback: true,
        });
      });
    const cancel = (goal: TakenGoal) => {
      if (ids.has(goal)) this.say({ op: "cancel_action_goal", id: ids.get(goal), action });
      return ros.CancelResponse.ACCEPT;
    };
    const admit = () => (this.#open.size < MAX_OPEN ? ros.GoalResponse.ACCEPT : ros.GoalResponse.REJECT);
    new ros.ActionServer(this.node, typeNamed(type), action, execute, admit, undefined, cancel);
    this.#reviews.push(() => {
      if (ids.size === 0) return;
      if (this.node.countSubscribers(`${action}/_action/status`) > 0) goneAtMs = 0;
      else if (performance.now() >= goneAtMs) {
        goneAtMs = Infinity;
        this.say({ op: "left_action", action });
      }
    });
  }
}

function reasonIn(type: MessageType, reason: unknown): object {
  const field = REASON_FIELDS.find((name) => hasField(type, name, "string"));
  return field ? { [field]: String(reason) } : {};
}

/** Clients of FollowJointTrajectory look at its `error_code`, in which 0 is success and -1 an invalid goal. */
function failureIn(type: MessageType, reason: unknown): object {
  return { ...reasonIn(type, reason), ...(hasField(type, "error_code", "int32") && { error_code: -1 }) };
}
