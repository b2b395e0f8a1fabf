import { reportSchema, secretSchema } from "@sint/bridging";
import { FIELD_QUANTITIES, names, ruleSchema } from "@sint/core";
import { z } from "zod";
import { TYPES } from "./values.js";

export const POLICIES = ["Basic256Sha256", "Aes128_Sha256_RsaOaep", "Aes256_Sha256_RsaPss"] as const;
export const MAX_OPERATIONS = 5000;

const node = z
  .string()
  .max(1024)
  .refine((text) => !/^\s|\s$|\p{Cf}/u.test(text), "has an invisible character, or a space at one end");
const name = z.string().regex(/^[\w.-]{1,64}$/, "expected a name of at most 64 letters, digits, _, . and -");
const fieldName = z
  .string()
  .regex(/^[A-Za-z]\w{0,59}$/, "expected a name of letters, digits and _ that starts with a letter");

const field = z.strictObject({
  type: z.enum(TYPES),
  array: z.boolean().default(false),
  quantity: z.enum(FIELD_QUANTITIES).exclude(["path", "ignore"]).default("setpoint"),
  unit: names.label.optional(),
  readBack: z
    .union([z.literal(false), node], { error: "expected a node, or false" })
    .optional()
    .describe("The node that shows its present value. A written node is its own."),
});
export type FieldSettings = z.infer<typeof field>;

const placed = field.extend({
  node,
  indexRange: z
    .union([z.int().min(0).transform(String), z.string().regex(/^\d+(:\d+)?(,\d+(:\d+)?)*$/)], {
      error: 'expected an index, or a range such as "2:5"',
    })
    .optional(),
  attribute: z.enum(["BrowseName", "DisplayName", "Description", "AccessLevel", "Historizing"]).optional(),
});
export type PlacedSettings = z.infer<typeof placed>;

const rule = ruleSchema
  .omit({ resource: true, actions: true, fields: true })
  .extend({ tier: names.tier.exclude(["T0_OBSERVE"]).default("T2_ACT") });
export type RuleSettings = z.infer<typeof rule>;

function upTo<T extends z.ZodRecord>(limit: number, record: T): T {
  return record.refine((all) => Object.keys(all).length <= limit, `may have ${limit} at most`);
}

const write = z.union([rule.extend(placed.shape), rule.extend({ nodes: upTo(64, z.record(fieldName, placed)) })], {
  error: "expected { node, type }, or { nodes } for those that are written together",
});
const call = rule.extend({ object: node, method: node, arguments: upTo(64, z.record(fieldName, field)).default({}) });

const step = z.strictObject({
  write: name.optional(),
  call: name.optional(),
  value: z.unknown().optional().describe("For a write of one node"),
  values: z.record(fieldName, z.unknown()).optional().describe("For a call's arguments, or nodes written together"),
  stops: z.array(name).max(64).default([]).describe("The other writes and calls that it makes safe"),
  tolerance: z.number().nonnegative().optional(),
});

export const opcuaEntrySchema = z.strictObject({
  device: z
    .url({
      protocol: /^opc\.tcp$/,
      hostname: /./,
      abort: true,
      error: "expected the PLC's address, such as opc.tcp://192.168.0.10:4840",
    })
    .refine((url) => !new URL(url).username, "must hold no login; give username and password"),
  security: z
    .enum([...POLICIES, "none"])
    .optional()
    .describe("Toward the PLC. Basic256Sha256, or none on loopback."),
  username: z.string().min(1).max(256).optional(),
  password: secretSchema.optional(),
  pki: z.string().min(1).optional().describe("The folder of its certificates; pki/SCOPE/ASSET"),
  port: z.int().min(0).max(65_535).default(4841).describe("Where agents connect in place of the PLC"),
  maxSessions: z.int().min(1).max(256).default(4).describe("Of agents, each of which takes one of the PLC's"),
  namespace: z.string().min(1).max(256).optional().describe("The URI of nodes that name none"),
  writes: upTo(MAX_OPERATIONS, z.record(name, write)).default({}),
  calls: upTo(MAX_OPERATIONS, z.record(name, call)).default({}),
  safe: z.array(step).max(64).default([]).describe("The safe command, in order"),
  reports: reportSchema(node)
    .extend({
      permit: z
        .union([node, z.array(node).min(1).max(64)], { error: "expected a node, or a list of them" })
        .optional()
        .describe("Nodes that must be true for any T2 or T3 command"),
    })
    .prefault({}),
});
export type OpcuaEntry = z.infer<typeof opcuaEntrySchema>;
