import { credentialSchema, pointerSchema, reportSchema, secretSchema } from "@sint/bridging";
import { invalidAt, ok, type Result, ruleSchema } from "@sint/core";
import { z } from "zod";
import { NAME, TYPE } from "./names.js";

const name = z.string().max(255).regex(NAME, "expected a name such as /cmd_vel");
const nameOrNone = z.union([z.literal("none"), name], { error: "expected a topic such as /odom, or none" });
const type = z.string().regex(TYPE, "expected a type such as geometry_msgs/msg/Twist");
const frame = z.string().min(1).max(128);

const EXPECTED_URL = "expected the address of the robot's rosbridge, such as ws://127.0.0.1:9090";
export const rosbridgeUrl = z.url({ protocol: /^wss?$/, error: EXPECTED_URL });

const domainSchema = z.strictObject({
  domain: z.int().min(0).max(232).describe("The ROS domain id"),
  keystore: z.string().min(1).optional().describe("An SROS2 keystore with the enclave /sint"),
});
export type Domain = z.infer<typeof domainSchema>;

const commandSchema = ruleSchema.omit({ resource: true, actions: true, altitudeReference: true }).extend({
  type,
  tier: ruleSchema.shape.tier.optional(),
  safe: z.unknown().optional().describe("The message that an e-stop, or the end of a motion, sends on this topic"),
  stops: z.array(name).max(64).optional().describe("Other topics and services that its safe message makes safe"),
  joints: z.array(z.string().min(1).max(128)).min(1).max(64).optional().describe("All of a controller's joints"),
  wheelbaseM: z.number().positive().max(100).optional(),
  speedLimit: nameOrNone.optional().describe("Where Nav2's controller takes its speed limit; /speed_limit"),
  plan: name.optional().describe("Where Nav2's planner publishes its route; /plan"),
  timeoutMs: z.int().min(20).max(600_000).optional().describe("How long a service may take; 5000"),
});
export type CommandSettings = z.infer<typeof commandSchema>;

const commands = z
  .record(
    name,
    z.preprocess((given) => (typeof given === "string" ? { type: given } : given), commandSchema),
  )
  .refine((all) => Object.keys(all).length <= 256, "may have at most 256 entries")
  .optional();

export const ros2EntrySchema = z.strictObject({
  device: z.union([rosbridgeUrl, secretSchema, domainSchema], {
    error: `${EXPECTED_URL}, { env: NAME }, or { domain: ID } for a robot with no rosbridge`,
  }),
  agents: domainSchema
    .extend({
      domain: z.int().min(1, "must not be 0, which is where every node starts unless told otherwise").max(232),
      credential: credentialSchema,
    })
    .optional()
    .describe("A ROS domain for an agent's own nodes, all of which act under this credential"),
  topics: commands.describe("The only topics that agents can publish on, each with the robot's type for it"),
  services: commands.describe("The only services that agents can call"),
  actions: commands.describe("The only actions that agents can send goals to"),
  odometry: nameOrNone.default("/odom"),
  jointStates: name.default("/joint_states").describe("Read where a topic or an action has joints"),
  wrench: name.optional().describe("A WrenchStamped with the measured force"),
  reports: z
    .record(name, reportSchema(pointerSchema).extend({ type }))
    .default({})
    .describe("Topics that tell of a human, an obstacle, an interlock or an e-stop"),
  stateMaxAgeMs: z.int().min(20).max(10_000).default(500).describe("Of odometry, joint states and the wrench"),
  tfMaxAgeMs: z.int().min(20).max(60_000).default(1000),
  simulatedTime: z.boolean().default(false).describe("The robot's clock need not keep pace with real time"),
  frame: frame.default("map").describe("The frame of tokens' fences"),
  baseFrame: frame.default("base_link"),
});
export type Ros2Entry = z.infer<typeof ros2EntrySchema>;

/** An agent's domain is its login, so it can hold no robot, and no other agent's door. Takes entries by their place. */
export function checkDomains(entries: readonly (readonly [path: readonly string[], entry: Ros2Entry])[]): Result<void> {
  const taken = new Set(entries.map(([, { device }]) => Object(device).domain));
  for (const [path, { agents }] of entries) {
    if (!agents) continue;
    if (taken.has(agents.domain))
      return invalidAt([...path, "agents", "domain"], "is also that of a robot or of other agents; choose a free one");
    taken.add(agents.domain);
  }
  return ok(undefined);
}
