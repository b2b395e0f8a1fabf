import { z } from "zod";
import { NAME, TYPE } from "../names.js";

export const LEVELS = ["none", "error", "warning", "info"] as const;

const name = z
  .string()
  .max(255)
  .transform((given) => (given.startsWith("/") ? given : `/${given}`))
  .pipe(z.string().regex(NAME, "expected a ROS name"));
const id = z.union([z.string().max(256), z.number()]).nullish();
const type = z.string().regex(TYPE, "expected a ROS type").or(z.literal("")).nullish();
/** Some clients send an empty list for no arguments. */
const args = z
  .unknown()
  .optional()
  .transform((given) => (given == null || (Array.isArray(given) && given.length === 0) ? {} : given));

/** Those of rosbridge's protocol that an agent may send. It can offer no service or action of its own. */
export const operationSchema = z.compile(
  z.discriminatedUnion(
    "op",
    [
      z.object({ op: z.literal("publish"), id, topic: name, msg: z.unknown().optional() }),
      z.object({ op: z.literal("advertise"), id, topic: name, type }),
      z.object({ op: z.literal("subscribe"), id, topic: name, type, throttle_rate: z.number().nullish() }),
      z.object({ op: z.literal("unsubscribe"), id, topic: name }),
      z.object({ op: z.literal("unadvertise"), id, topic: name }),
      z.object({ op: z.literal("set_level"), id, level: z.enum(LEVELS) }),
      z.object({ op: z.literal("call_service"), id, service: name, args }),
      z.object({ op: z.literal("send_action_goal"), id, action: name, args, feedback: z.boolean().nullish() }),
      z.object({ op: z.literal("cancel_action_goal"), id, action: name }),
    ],
    { error: "SINT carries topics, calls and goals to the robot, in whole JSON messages, and no other operation" },
  ),
);

export type AgentOperation = z.infer<typeof operationSchema>;
export type Op<Name extends AgentOperation["op"]> = Extract<AgentOperation, { op: Name }>;
export type OperationId = AgentOperation["id"];
