import type { Command } from "@sint/core";
import type { AssetLink, AssetPort, Delivery, Permit } from "@sint/gate-policy-gateway";
import { ODOMETRY, readOdometry } from "./odometry.js";
import { RobotClock } from "./robot-clock.js";
import { type RosbridgeMessage, RosbridgeSocket } from "./rosbridge-socket.js";
import { fullType, type Ros2Settings, topicOf } from "./settings.js";
import { TopicFeed } from "./topic-feed.js";
import { TWIST_STAMPED } from "./twist.js";

const READ_TIMEOUT_MS = 2000;
const DONE: Delivery = { status: "done" };

/** The way to one robot's rosbridge. */
export class RobotLink implements AssetLink {
  readonly feedOfTopics: TopicFeed;
  #socket: RosbridgeSocket | undefined;
  #port: AssetPort | undefined;
  readonly #clock: RobotClock;

  constructor(
    private readonly settings: Ros2Settings,
    private readonly lockTopic: string | undefined,
  ) {
    this.#clock = new RobotClock(settings.simulatedTime);
    this.feedOfTopics = new TopicFeed(settings.device);
  }

  open(port: AssetPort): void {
    this.#port = port;
    this.#socket = new RosbridgeSocket(this.settings.device, {
      opened: () => {
        const lock = this.lockTopic ? { [this.lockTopic]: "std_msgs/msg/Bool" } : {};
        // rosbridge offers a late subscriber the last `queue_size` messages. With one, that is never an older command.
        for (const [topic, type] of Object.entries({ ...this.settings.topics, ...lock })) {
          this.#socket?.send({ op: "advertise", topic, type: fullType(type), latch: false, queue_size: 1 });
        }
        port.linkChanged(true);
        this.#clock.forget();
        const { odometry } = this.settings;
        if (odometry !== "none") this.#socket?.send({ op: "subscribe", topic: odometry, type: ODOMETRY });
      },
      closed: () => port.linkChanged(false),
      received: (message) => this.#receive(message),
    });
  }

  #receive({ op, topic, msg }: RosbridgeMessage): void {
    const odometry = op === "publish" && topic === this.settings.odometry ? readOdometry(msg) : undefined;
    if (!odometry) return;
    const { report, stampMs } = odometry;
    const timing = stampMs === undefined ? undefined : this.#clock.observe(stampMs, performance.now());
    if (timing || stampMs === undefined) this.#port?.report(report, timing);
  }

  async deliver(command: Command, permit: Permit): Promise<Delivery> {
    if (command.action === "subscribe") {
      const result = await this.feedOfTopics.next(topicOf(command.resource), undefined, READ_TIMEOUT_MS);
      return result === undefined
        ? { status: "failed", detail: `no message came in ${READ_TIMEOUT_MS} ms` }
        : { ...DONE, result };
    }
    if (this.#socket?.congested) return { status: "failed", detail: "the link is congested" };
    if (!this.#port?.admits(permit)) return { status: "failed", detail: "its permit has ended" };
    return this.#publish(command) ? DONE : { status: "failed", detail: "the link is down" };
  }

  makeSafe(commands: readonly Command[]): boolean {
    return commands.every((command) => this.#publish(command));
  }

  /** twist_mux locks on `true`, and also when its lock topic falls silent. */
  feed(healthy: boolean): void {
    if (!this.#socket?.congested) this.#socket?.send({ op: "publish", topic: this.lockTopic, msg: { data: !healthy } });
  }

  #publish({ resource, params }: Command): boolean {
    const topic = topicOf(resource);
    const stamped = fullType(this.settings.topics[topic] ?? "") === TWIST_STAMPED;
    const msg = stamped ? { header: this.#header(), ...(params as object) } : params;
    return this.#socket?.send({ op: "publish", topic, msg }) ?? false;
  }

  #header(): object {
    const nowMs = this.#clock.timeAt(performance.now()) ?? Date.now();
    const stamp = { sec: Math.floor(nowMs / 1000), nanosec: Math.floor((nowMs % 1000) * 1e6) };
    return { stamp, frame_id: this.settings.baseFrame };
  }

  async close(): Promise<void> {
    await Promise.all([this.#socket?.close(), this.feedOfTopics.close()]);
  }
}
