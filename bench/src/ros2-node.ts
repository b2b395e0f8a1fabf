import { createRequire } from "node:module";
import type { Publisher, Rclnodejs, RosNode } from "@sint/bridge-ros2/rclnodejs";

export const DOMAINS = { robot: 1, relayed: 2, agents: 3 } as const;
export const TWIST = "geometry_msgs/msg/Twist";

/** Reliable and volatile, one deep. */
export class BenchNode {
  private constructor(
    private readonly ros: Rclnodejs,
    private readonly node: RosNode,
  ) {}

  static async join(domain: number): Promise<BenchNode> {
    const ros: Rclnodejs = createRequire(import.meta.url)("rclnodejs");
    process.env.ROS_LOCALHOST_ONLY = domain === DOMAINS.agents ? "1" : "0";
    const context = new ros.Context(BigInt(domain));
    await ros.init(context, []);
    ros.removeSignalHandlers();
    const node = new ros.Node(`bench_${process.pid}_${domain}`, "", context, {
      startParameterServices: false,
      enableRosout: false,
    });
    node.spin(100);
    return new BenchNode(ros, node);
  }

  advertise(topic: string, type: string): Publisher {
    return this.node.createPublisher(this.ros.require(type), topic, { qos: new this.ros.QoS(1, 1, 1, 2) });
  }

  subscribe(topic: string, type: string, hear: (message: unknown) => void, isRaw = false): void {
    this.node.createSubscription(this.ros.require(type), topic, { qos: new this.ros.QoS(1, 1, 1, 2), isRaw }, hear);
  }
}
