import { once } from "node:events";
import { WebSocket } from "ws";

const PERIOD_MS = 20;

/** An ordinary rosbridge client, which knows nothing of SINT but its address. */
export class ScriptedAgent {
  position: { x: number; y: number } | undefined;
  /** The gateway's latest error. */
  refusal: string | undefined;
  sent = 0;
  #timer: NodeJS.Timeout | undefined;

  private constructor(private readonly socket: WebSocket) {
    socket.on("error", () => undefined);
    socket.on("message", (data) => {
      const { op, msg } = JSON.parse(data.toString());
      if (op === "publish") this.position = msg.pose.pose.position;
      if (op === "status") this.refusal = msg;
    });
    this.#send({ op: "subscribe", topic: "/odom", type: "nav_msgs/msg/Odometry" });
    this.#send({ op: "advertise", topic: "/cmd_vel", type: "geometry_msgs/msg/Twist" });
  }

  static async connect(endpoint: string): Promise<ScriptedAgent> {
    const socket = new WebSocket(endpoint);
    await once(socket, "open");
    return new ScriptedAgent(socket);
  }

  /** Streams a forward speed at 50 Hz until told otherwise. */
  drive(speedMps: number): void {
    this.fallSilent();
    this.refusal = undefined;
    this.#timer = setInterval(() => {
      this.sent++;
      this.#send({ op: "publish", topic: "/cmd_vel", msg: { linear: { x: speedMps } } });
    }, PERIOD_MS);
  }

  fallSilent(): void {
    clearInterval(this.#timer);
  }

  close(): void {
    this.fallSilent();
    this.socket.terminate();
  }

  #send(message: object): void {
    this.socket.send(JSON.stringify(message));
  }
}
