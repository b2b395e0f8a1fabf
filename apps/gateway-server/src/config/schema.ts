import { mavlinkEntrySchema } from "@sint/bridge-mavlink/settings";
import { brokerSchema, mqttEntrySchema } from "@sint/bridge-mqtt/settings";
import { opcuaEntrySchema } from "@sint/bridge-opcua/settings";
import { ros2EntrySchema } from "@sint/bridge-ros2/settings";
import { assetSchema, names, policySchema } from "@sint/core";
import { z } from "zod";

const file = z.string().min(1);
const key = file.describe("A .pub file, or the public key in hex");
const keys = z.array(key).max(1024);

export const listenSchema = z
  .strictObject({
    host: z.string().min(1).default("127.0.0.1"),
    port: z.int().min(0).max(65_535).default(3100),
    tls: z.strictObject({ cert: file, key: file }).optional().describe("Needed for any address but loopback"),
    allowedHosts: z.array(z.string()).default([]).describe("Other names for this gateway, such as a proxy's"),
    allowedOrigins: z.array(z.url()).default([]).describe("Web pages that may open a connection to it"),
  })
  .prefault({});
export type Listen = z.infer<typeof listenSchema>;

const asset = z.discriminatedUnion(
  "bridge",
  [
    assetSchema.omit({ default: true }).extend({ bridge: z.literal("none").optional() }),
    assetSchema.extend(ros2EntrySchema.shape).extend({ bridge: z.literal("ros2") }),
    assetSchema.extend(mqttEntrySchema.shape).extend({ bridge: z.literal("mqtt") }),
    assetSchema
      .omit({ safeCommands: true, travels: true })
      .extend(mavlinkEntrySchema.shape)
      .extend({ bridge: z.literal("mavlink") }),
    assetSchema
      .omit({ safeCommands: true })
      .extend(opcuaEntrySchema.shape)
      .extend({ bridge: z.literal("opcua") }),
  ],
  { error: "expected ros2, mqtt, mavlink, opcua, or none" },
);

const scope = policySchema.omit({ scope: true }).extend({
  issuers: keys.min(1).describe("Who may sign tokens"),
  operators: keys.default([]).describe("Who may approve, and reset an e-stop"),
  verifiers: keys.default([]).describe("Who may read all of the scope"),
  names: z.record(names.label, key).default({}).describe("What to call keys, such as agents'. A name grants nothing."),
  sensors: z.record(names.label, key).default({}).describe("Who may report state, by name"),
  assets: z.record(names.entryName, asset).default({}),
  brokers: z.record(names.entryName, brokerSchema).default({}).describe("The MQTT brokers that its assets are behind"),
  plugins: z.array(file).max(64).default([]).describe("Modules whose default export is a PolicyPlugin"),
});
export type ScopeSection = z.infer<typeof scope>;

export const configSchema = z.strictObject({
  version: z.literal(1).default(1),
  store: file.default("data/sint.db").describe("The SQLite file"),
  gatewayKey: file.default("keys/gateway.key").describe("Signs the ledger's checkpoints"),
  listen: listenSchema,
  scopes: z
    .record(names.scopeName, scope)
    .refine((scopes) => Object.keys(scopes).length > 0, "name at least one scope"),
});

/** For editors. */
export function configJsonSchema(): object {
  return { ...z.toJSONSchema(configSchema, { io: "input", target: "draft-7" }), title: "sint.yaml" };
}
