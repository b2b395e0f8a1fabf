import { setTimeout as delay } from "node:timers/promises";
import { machineMs } from "@sint/bridging";
import { messageOf } from "@sint/core";
import type { Offered } from "../native/child-line.js";
import { fromJson, toJson } from "./codec.js";
import { answerRosapi, serviceType } from "./graph.js";
import type { End, Order } from "./orders.js";
import type { InterfaceType, Publisher, RosNode, ServiceClient } from "./rclnodejs.js";
import { RobotGoals } from "./robot-goals.js";
import { guarded, qos, RELIABLE, type Say, typeNamed, VOLATILE } from "./ros.js";

const HALTS = 3;
const HALT_GAP_MS = 50;
/** For a client that is made on demand, which only those of rosapi are. */
const MATCH_MS = 100;

/** In the robot's domain: what a rosbridge would be there. It stops what it has started if the kernel falls silent. */
export class RobotEnd implements End {
  readonly #publishers = new Map<string, { readonly publisher: Publisher; readonly type: InterfaceType }>();
  readonly #clients = new Map<string, { readonly client: ServiceClient; readonly type: InterfaceType }>();
  readonly #actions = new Map<string, RobotGoals>();
  /** By the topic that they go on. */
  readonly #halts = new Map<string, unknown>();

  constructor(
    private readonly node: RosNode,
    interfaces: readonly Offered[],
    private readonly say: Say,
  ) {
    // Discovery takes longer than a permit lasts, so each client is made ahead.
    for (const { kind, name, type } of interfaces) {
      if (kind === "services") this.#connect(name, type);
      if (kind !== "actions") continue;
      this.#actions.set(name, new RobotGoals(node, name, type, say));
      this.#connect(`${name}/_action/cancel_goal`, "action_msgs/srv/CancelGoal");
    }
  }

  #connect(service: string, name: string): void {
    const type = typeNamed(name);
    this.#clients.set(service, { client: this.node.createClient(type, service), type });
  }

  take(order: Order): void {
    const { op, id, topic, type, action, args, deadlineMs = Infinity } = order;
    const isLate = machineMs() > deadlineMs;
    if (op === "publish" && id === undefined) this.#publish(order, isLate);
    else if (op === "publish") void this.#answer(id, () => this.#publish(order, isLate));
    else if (op === "call_service") void this.#answer(id, () => this.#call(order, isLate));
    else if (op === "send_action_goal") void this.#actions.get(action)?.send(id, args, isLate);
    else if (op === "cancel_action_goal") this.#actions.get(action)?.cancel(id);
    else if (op === "advertise") {
      // Volatile, and one deep: nobody who comes late or falls behind gets an older command.
      const publisher = this.node.createPublisher(typeNamed(type), topic, { qos: qos(1, RELIABLE, VOLATILE) });
      this.#publishers.set(topic, { publisher, type: typeNamed(type) });
    }
  }

  async #answer(id: unknown, job: () => unknown): Promise<void> {
    try {
      const values = await job();
      this.say({ op: "service_response", id, result: true, values });
    } catch (thrown) {
      // The kernel has stopped waiting by then, and knows the outcome as unknown.
      if (Object(thrown).name !== "TimeoutError")
        this.say({ op: "service_response", id, result: false, values: messageOf(thrown) });
    }
  }

  #publish(
    { topic, msg, halt, deadlineMs }: Pick<Order, "topic" | "msg" | "halt" | "deadlineMs">,
    isLate: boolean,
  ): void {
    const { publisher, type } = this.#publishers.get(topic) ?? {};
    if (isLate) throw new Error(`A command on ${topic} reached the node after its permit had ended`);
    if (!publisher || !type) throw new Error(`${topic} is not advertised`);
    publisher.publish(fromJson(msg, type));
    if (halt) this.#halts.set(halt.topic, halt.msg);
    else if (deadlineMs === undefined) this.#halts.delete(topic);
  }

  async #call({ service, args, timeout }: Order, isLate: boolean): Promise<unknown> {
    if (isLate) throw new Error("its permit has ended");
    const own = answerRosapi(this.node, service, Object(args), (topic) => this.#publishers.get(topic)?.publisher);
    if (own) return own;
    const found = this.#clients.has(service) ? undefined : serviceType(this.node, service);
    if (found) this.#connect(service, found);
    const { client, type } = this.#clients.get(service) ?? {};
    if (found) await delay(MATCH_MS);
    if (!type || !client?.isServiceServerAvailable()) throw new Error(`${service} has no server`);
    return toJson(await client.sendRequestAsync(fromJson(args, type.Request), { timeout: Math.ceil(timeout * 1000) }));
  }

  /** A halt that a new command has overtaken is not repeated. */
  async stop(): Promise<void> {
    const halts = [...this.#halts];
    this.#halts.clear();
    const publish = guarded(this.say, (topic: string, msg: unknown) => this.#publish({ topic, msg }, false));
    for (const action of this.#actions.values()) guarded(this.say, () => action.cancelAll())();
    for (let round = 0; round < HALTS; round++) {
      for (const [topic, msg] of halts) if (!this.#halts.has(topic)) publish(topic, msg);
      await delay(HALT_GAP_MS);
    }
  }
}
