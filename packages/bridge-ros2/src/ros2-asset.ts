import type { Finding, Login } from "@sint/bridging";
import type { Command, Failsafe, Reader } from "@sint/core";
import type { BridgedAsset } from "@sint/gate-policy-gateway";
import type { WebSocket } from "ws";
import { AgentSession } from "./agent-session.js";
import { probeRobot } from "./probe.js";
import { RobotLink } from "./robot-link.js";
import { fullType, type Ros2Settings, resourceOf, TOPIC, topicOf } from "./settings.js";
import { TWIST, TWIST_STAMPED, twistReader, twistStampedReader } from "./twist.js";

/** One robot behind rosbridge: what the kernel needs of it, and the door for its agents. */
export class Ros2Asset implements BridgedAsset {
  readonly scheme = "ros2";
  readonly fedFailsafe = "lockTopic";
  readonly rules: BridgedAsset["rules"];
  readonly safeCommands: readonly Command[];
  readonly state: BridgedAsset["state"];
  readonly link: RobotLink;
  readonly #lockTopic: string | undefined;

  constructor(
    private readonly name: string,
    private readonly settings: Ros2Settings,
    failsafe?: Failsafe,
  ) {
    const readers: Record<string, Reader> = {
      [TWIST]: twistReader,
      [TWIST_STAMPED]: twistStampedReader(settings.baseFrame),
    };
    const velocities = Object.entries(settings.topics).flatMap(([topic, type]) => {
      const reader = readers[fullType(type)];
      return reader ? [{ resource: resourceOf(name, topic), reader }] : [];
    });
    this.rules = [
      { resource: resourceOf(name, "/**"), actions: ["subscribe"], tier: "T0_OBSERVE" },
      ...velocities.map((velocity) => ({ ...velocity, actions: ["publish"], tier: "T2_ACT" as const })),
    ];
    // A Twist with every field left out is the zero Twist.
    this.safeCommands = velocities.map(({ resource }) => ({ resource, action: "publish", params: {} }));
    this.state =
      settings.odometry === "none" ? [] : [{ reports: ["position", "speed"], maxAgeMs: settings.odometryMaxAgeMs }];
    this.#lockTopic = typeof failsafe === "object" && failsafe.kind === "lockTopic" ? failsafe.topic : undefined;
    this.link = new RobotLink(settings, this.#lockTopic);
  }

  carries(resource: string, action: string): boolean {
    const topic = topicOf(resource);
    if (resource !== resourceOf(this.name, topic) || !TOPIC.test(topic)) return false;
    return (
      action === "subscribe" || (action === "publish" && topic in this.settings.topics && topic !== this.#lockTopic)
    );
  }

  /** Takes over an agent's connection, whose credential has been checked. */
  accept(socket: WebSocket, login: Login): void {
    new AgentSession(socket, { ...login, asset: this.name, settings: this.settings, feed: this.link.feedOfTopics });
  }

  async probe(): Promise<Finding[]> {
    return (await probeRobot(this.settings, this.#lockTopic)).map((finding) => ({ subject: this.name, ...finding }));
  }
}
