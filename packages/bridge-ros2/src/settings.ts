import { secretSchema } from "@sint/bridging";
import { z } from "zod";

/** A fully qualified ROS 2 topic name. */
export const TOPIC = /^(\/[A-Za-z_]\w*){1,32}$/;
export const MESSAGE_TYPE = /^[a-z]\w*(\/msg)?\/[A-Z]\w*$/;

const topic = z.string().regex(TOPIC, "expected a topic such as /cmd_vel");

const EXPECTED_URL = "expected the address of the robot's rosbridge, such as ws://127.0.0.1:9090";
export const rosbridgeUrl = z.url({ protocol: /^wss?$/, error: EXPECTED_URL });

export const ros2EntrySchema = z.strictObject({
  device: z.union([rosbridgeUrl, secretSchema], { error: `${EXPECTED_URL}, or { env: NAME }` }),
  topics: z
    .record(topic, z.string().regex(MESSAGE_TYPE, "expected a type such as geometry_msgs/msg/Twist"))
    .default({ "/cmd_vel": "geometry_msgs/msg/Twist" })
    .describe("The only topics that agents can publish on, with the type that the robot expects"),
  odometry: z.union([z.literal("none"), topic], { error: "expected a topic such as /odom, or none" }).default("/odom"),
  odometryMaxAgeMs: z.int().min(20).max(10_000).default(500),
  simulatedTime: z.boolean().default(false).describe("The robot's clock need not keep pace with real time"),
  baseFrame: z.string().min(1).max(128).default("base_link"),
});
export type Ros2Entry = z.infer<typeof ros2EntrySchema>;
export type Ros2Settings = Ros2Entry & { readonly device: string };

/** ROS 1 clients, and many ROS 2 ones, leave out the `msg`. */
export function fullType(type: string): string {
  return type.includes("/msg/") ? type : type.replace("/", "/msg/");
}

export function resourceOf(asset: string, topic: string): string {
  return `ros2://${asset}${topic}`;
}

export function topicOf(resource: string): string {
  return resource.slice(resource.indexOf("/", "ros2://".length));
}
