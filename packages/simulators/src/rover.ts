import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { RoverBody } from "./rover-body.js";

const ODOMETRY_PERIOD_MS = 20;
const LONGEST_STEP_MS = 5;

/** A command as the machine received it. */
export interface Received {
  readonly t: number;
  readonly name: string;
  readonly value: unknown;
}

export interface RoverOptions {
  readonly port?: number;
  /** Whether /cmd_vel takes TwistStamped rather than Twist. */
  readonly stamped?: boolean;
  /** The robot's clock, for one on simulated time. */
  readonly nowMs?: () => number;
  readonly onCommand?: (received: Received) => void;
}

/** A rover behind a rosbridge server on loopback: `/cmd_vel` in, `/odom` out in the frame `map`. */
export class SimulatedRover {
  readonly body = new RoverBody();
  /** Clear it to see what happens when odometry stops. */
  reporting = true;
  readonly #subscriptions = new Map<WebSocket, Set<unknown>>();
  readonly #timer = setInterval(() => this.#report(), ODOMETRY_PERIOD_MS);
  #steppedAtMs = performance.now();

  private constructor(
    private readonly server: WebSocketServer,
    private readonly options: RoverOptions,
    readonly port: number,
  ) {
    server.on("connection", (socket) => {
      this.#subscriptions.set(socket, new Set());
      socket.on("message", (data) => this.#receive(socket, data.toString()));
      socket.on("error", () => undefined);
      socket.on("close", () => this.#subscriptions.delete(socket));
    });
  }

  static async start(options: RoverOptions = {}): Promise<SimulatedRover> {
    const server = new WebSocketServer({ host: "127.0.0.1", port: options.port ?? 0 });
    await once(server, "listening");
    return new SimulatedRover(server, options, (server.address() as AddressInfo).port);
  }

  get url(): string {
    return `ws://127.0.0.1:${this.port}`;
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    for (const socket of this.server.clients) socket.terminate();
    await new Promise((resolve) => this.server.close(resolve));
  }

  #receive(socket: WebSocket, text: string): void {
    try {
      const { op, id, topic, msg, service, args } = JSON.parse(text);
      if (op === "publish") this.#obey(topic, msg);
      else if (op === "subscribe" && topic === "/odom") this.#subscriptions.get(socket)?.add(id);
      else if (op === "unsubscribe" && topic === "/odom") this.#subscriptions.get(socket)?.delete(id);
      else if (op === "call_service") {
        const velocity = `geometry_msgs/msg/Twist${this.options.stamped ? "Stamped" : ""}`;
        const type = { "/cmd_vel": velocity, "/odom": "nav_msgs/msg/Odometry" }[args?.topic as string] ?? "";
        socket.send(
          JSON.stringify({
            op: "service_response",
            id,
            service,
            result: service === "/rosapi/topic_type",
            values: { type },
          }),
        );
      }
    } catch (thrown) {
      socket.send(JSON.stringify({ op: "status", level: "error", msg: String(thrown) }));
    }
  }

  #obey(topic: string, message: unknown): void {
    this.options.onCommand?.({ t: Date.now(), name: topic, value: message });
    if (topic !== "/cmd_vel") return;
    this.#move();
    const { linear, angular } = Object(this.options.stamped ? Object(message).twist : message);
    this.body.command = { x: Number(linear?.x ?? 0), y: Number(linear?.y ?? 0), yaw: Number(angular?.z ?? 0) };
  }

  #move(): void {
    const nowMs = performance.now();
    const steps = Math.ceil((nowMs - this.#steppedAtMs) / LONGEST_STEP_MS);
    for (let i = 0; i < steps; i++) this.body.step((nowMs - this.#steppedAtMs) / steps / 1000);
    this.#steppedAtMs = nowMs;
  }

  #report(): void {
    this.#move();
    if (!this.reporting) return;
    const { x, y, headingRad, velocity } = this.body;
    const nowMs = (this.options.nowMs ?? Date.now)();
    const covariance = new Array(36).fill(0);
    const orientation = { x: 0, y: 0, z: Math.sin(headingRad / 2), w: Math.cos(headingRad / 2) };
    const twist = { linear: { x: velocity.x, y: velocity.y, z: 0 }, angular: { x: 0, y: 0, z: velocity.yaw } };
    const msg = {
      header: { stamp: { sec: Math.floor(nowMs / 1000), nanosec: Math.floor((nowMs % 1000) * 1e6) }, frame_id: "map" },
      child_frame_id: "base_link",
      pose: { pose: { position: { x, y, z: 0 }, orientation }, covariance },
      twist: { twist, covariance },
    };
    const text = JSON.stringify({ op: "publish", topic: "/odom", msg });
    for (const [socket, ids] of this.#subscriptions) if (ids.size > 0) socket.send(text);
  }
}
