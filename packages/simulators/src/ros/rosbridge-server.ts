import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { EXECUTING, type Goal, type Message, type RosGraph } from "./graph.js";

const KEPT_STATUSES = 16;

interface Topic {
  readonly type: string;
  hear?: (message: Message) => void;
  isPublished?: boolean;
  latched?: string;
}

interface Running {
  readonly action: string;
  readonly info: object;
  readonly cancel: (() => void) | undefined;
}

/** A rosbridge with rosapi on loopback, and the one node behind it. */
export class RosbridgeServer implements RosGraph {
  /** Set it to see what happens when its node's services and actions cannot be reached. */
  isCutOff = false;
  readonly #topics = new Map<string, Topic>();
  readonly #services = new Map<string, { readonly type: string; answer(request: Message): Message }>();
  readonly #actions = new Map<string, (socket: WebSocket, operation: Message) => void>();
  /** What clients have advertised. */
  readonly #advertised = new Map<string, string>();
  /** The ids under which each client has subscribed to each topic. */
  readonly #subscriptions = new Map<WebSocket, Map<string, Set<unknown>>>();
  readonly #goals = new Map<unknown, Running>();

  private constructor(
    private readonly server: WebSocketServer,
    readonly port: number,
  ) {
    server.on("connection", (socket) => {
      this.#subscriptions.set(socket, new Map());
      socket.on("message", (data) => {
        try {
          this.#receive(socket, JSON.parse(data.toString()));
        } catch (thrown) {
          send(socket, { op: "status", level: "error", msg: String(thrown) });
        }
      });
      socket.on("error", () => undefined);
      socket.on("close", () => this.#subscriptions.delete(socket));
    });
  }

  static async start(port = 0): Promise<RosbridgeServer> {
    const server = new WebSocketServer({ host: "127.0.0.1", port });
    await once(server, "listening");
    return new RosbridgeServer(server, (server.address() as AddressInfo).port);
  }

  get url(): string {
    return `ws://127.0.0.1:${this.port}`;
  }

  #topic(name: string, type: string): Topic {
    return this.#topics.get(name) ?? (this.#topics.set(name, { type }).get(name) as Topic);
  }

  subscribe(topic: string, type: string, hear: (message: Message) => void): void {
    this.#topic(topic, type).hear = hear;
  }

  advertise(name: string, type: string, qos?: string): (message: Message) => void {
    const topic = Object.assign(this.#topic(name, type), { isPublished: true });
    return (msg) => {
      const sockets = [...this.#subscriptions].filter(([, topics]) => topics.get(name)?.size);
      if (sockets.length === 0 && qos !== "latched") return;
      const text = JSON.stringify({ op: "publish", topic: name, msg });
      if (qos === "latched") topic.latched = text;
      for (const [socket] of sockets) socket.send(text);
    };
  }

  serve(service: string, type: string, answer: (request: Message) => Message): void {
    this.#services.set(service, { type, answer });
  }

  act(action: string, type: string, start: (goal: Goal) => void, { refusesCancels = false } = {}): void {
    const publish = this.advertise(`${action}/_action/status`, "action_msgs/msg/GoalStatusArray", "latched");
    const statuses = new Map<object, number>();
    const note = (info: object, status: number) => {
      statuses.set(info, status);
      if (statuses.size > KEPT_STATUSES) statuses.delete(statuses.keys().next().value as object);
      publish({ status_list: [...statuses].map(([goal_info, status]) => ({ goal_info, status })) });
    };
    this.#actions.set(action, (socket, { id, args }) => {
      const info = { goal_id: { uuid: randomBytes(16).toString("base64") } };
      const goal: Goal = {
        args,
        feedback: (values) => this.isCutOff || send(socket, { op: "action_feedback", id, action, values }),
        end: (status, values = {}) => {
          if (!this.#goals.delete(id)) return;
          note(info, status);
          send(socket, { op: "action_result", id, action, status, values, result: true });
        },
        onCancel: () => undefined,
      };
      this.#goals.set(id, { action, info, cancel: refusesCancels ? undefined : () => goal.onCancel() });
      note(info, EXECUTING);
      start(goal);
    });
    this.serve(`${action}/_action/send_goal`, `${type}_SendGoal`, () => ({ accepted: false }));
    this.serve(`${action}/_action/cancel_goal`, "action_msgs/srv/CancelGoal", () => {
      // As in rclpy, a goal whose cancel is rejected is only left out.
      const all = [...this.#goals.values()].filter((each) => each.action === action && each.cancel);
      for (const { cancel } of all) cancel?.();
      return { return_code: 0, goals_canceling: all.map(({ info }) => info) };
    });
  }

  #receive(socket: WebSocket, operation: Message): void {
    const { op, id, topic: name, type, msg, action } = operation;
    const [topic, subscribed] = [this.#topics.get(name), this.#subscriptions.get(socket)];
    if (op === "publish") {
      if ((this.#advertised.get(name) ?? topic?.type) === topic?.type) topic?.hear?.(msg);
    } else if (op === "advertise") this.#advertised.set(name, type);
    else if (op === "subscribe") {
      subscribed?.set(name, (subscribed.get(name) ?? new Set()).add(id));
      if (topic?.latched) socket.send(topic.latched);
    } else if (op === "unsubscribe") subscribed?.get(name)?.delete(id);
    else if (op === "call_service") void this.#call(socket, operation);
    else if (this.isCutOff) return;
    else if (op === "cancel_action_goal") this.#goals.get(id)?.cancel?.();
    else if (op === "send_action_goal") {
      const start = this.#actions.get(action);
      if (start) start(socket, operation);
      else send(socket, { op: "action_result", id, action, status: 0, result: false, values: "No action server" });
    }
  }

  async #call(socket: WebSocket, { id, service, args = {} }: Message): Promise<void> {
    const values =
      this.#rosapi(service, args) ?? (this.isCutOff ? undefined : await this.#services.get(service)?.answer(args));
    send(socket, {
      op: "service_response",
      id,
      service,
      result: !!values,
      values: values ?? `${service} does not exist`,
    });
  }

  #rosapi(service: string, args: Message): Message {
    const topic = this.#topics.get(args.topic);
    const shown = [...this.#topics].filter(([name]) => !name.includes("/_"));
    const publishers = [
      topic?.isPublished ? "/robot" : [],
      this.#advertised.has(args.topic) ? "/rosbridge_websocket" : [],
    ];
    const answers: Record<string, object> = {
      "/rosapi/topics": { topics: shown.map(([name]) => name), types: shown.map(([, { type }]) => type) },
      "/rosapi/topic_type": { type: topic?.type ?? "" },
      "/rosapi/subscribers": { subscribers: topic?.hear ? ["/robot"] : [] },
      "/rosapi/publishers": { publishers: publishers.flat() },
      "/rosapi/service_type": { type: this.#services.get(args.service)?.type ?? "" },
    };
    return answers[service];
  }

  async close(): Promise<void> {
    for (const socket of this.server.clients) socket.terminate();
    await new Promise((resolve) => this.server.close(resolve));
  }
}

function send(socket: WebSocket, operation: object): void {
  socket.send(JSON.stringify(operation));
}
