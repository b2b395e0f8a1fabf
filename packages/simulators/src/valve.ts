import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import type { Aedes } from "aedes";
import type { Received } from "./received.js";

const REPORT_PERIOD_MS = 50;
const PERCENT_A_SECOND = 200;

/**
 * A valve on an MQTT 3.1.1 broker of its own, on loopback: `{"openPercent": n}` in on `plant/valve-1/set`, and out on
 * `plant/valve-1/state`. It goes wherever it is told.
 */
export class SimulatedValve {
  static readonly TOPIC = "plant/valve-1";
  openPercent = 0;
  #target = 0;
  readonly #sockets = new Set<Socket>();
  readonly #timer = setInterval(() => this.#step(), REPORT_PERIOD_MS);

  private constructor(
    private readonly broker: Aedes,
    private readonly server: Server,
  ) {}

  /** Its broker lets in only `login`. */
  static async start(
    login: { username: string; password: string },
    onCommand?: (received: Received) => void,
  ): Promise<SimulatedValve> {
    const { Aedes } = await import("aedes");
    const broker = await Aedes.createBroker({
      authenticate: (_client, username, password, done) =>
        done(null, username === login.username && String(password) === login.password),
    });
    const server = createServer({ noDelay: true }, (socket) => {
      valve.#sockets.add(socket.once("close", () => valve.#sockets.delete(socket)));
      broker.handle(socket);
    });
    const valve: SimulatedValve = new SimulatedValve(broker, server);
    await new Promise<void>((subscribed) => {
      const hear = ({ topic, payload }: { topic: string; payload: unknown }, done: () => void) => {
        if (topic !== `${SimulatedValve.TOPIC}/state` && !topic.startsWith("$"))
          onCommand?.({ t: Date.now(), name: topic, value: String(payload) });
        if (topic === `${SimulatedValve.TOPIC}/set`) valve.#obey(String(payload));
        done();
      };
      broker.subscribe("#", hear, subscribed);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return valve;
  }

  get url(): string {
    return `mqtt://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await new Promise<void>((closed) => this.broker.close(closed));
    for (const socket of this.#sockets) socket.destroy();
    await new Promise((closed) => this.server.close(closed));
  }

  #obey(text: string): void {
    try {
      const wanted = Number(JSON.parse(text).openPercent);
      if (Number.isFinite(wanted)) this.#target = wanted;
    } catch {
      // It stays as it is.
    }
  }

  #step(): void {
    const reach = (PERCENT_A_SECOND * REPORT_PERIOD_MS) / 1000;
    const gap = this.#target - this.openPercent;
    this.openPercent = Math.abs(gap) <= reach ? this.#target : this.openPercent + Math.sign(gap) * reach;
    const payload = JSON.stringify({ openPercent: this.openPercent });
    this.broker.publish(
      { cmd: "publish", topic: `${SimulatedValve.TOPIC}/state`, payload, qos: 0, retain: false, dup: false },
      () => undefined,
    );
  }
}
