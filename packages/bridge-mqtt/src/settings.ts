import { pointerSchema, reportSchema, secretSchema } from "@sint/bridging";
import { FIELD_QUANTITIES, names, ruleSchema } from "@sint/core";
import { z } from "zod";
import { DATA_TYPES } from "./sparkplug/data-types.js";
import { DEVICE, fill, isFilter, isTopic } from "./topics.js";

const port = z.int().min(0).max(65_535);
const file = z.string().min(1);
const login = { username: z.string().min(1).max(256).optional(), password: secretSchema.optional() };

export const brokerSchema = z.strictObject({
  url: z
    .url({
      protocol: /^(mqtts?|wss?)$/,
      hostname: /./,
      abort: true,
      error: "expected the broker's address, such as mqtt://127.0.0.1:1883",
    })
    .refine(
      (url) => !new URL(url).username && !new URL(url).password,
      "must hold no login; give username and password",
    ),
  version: z
    .literal([5, "5", "3.1.1"], { error: "expected 5 or 3.1.1" })
    .default(5)
    .describe("The newest that the broker speaks"),
  maxPacketBytes: z.int().min(1).optional().describe("The broker's own limit, which under 3.1.1 it cannot announce"),
  ...login,
  agents: z
    .strictObject(login)
    .optional()
    .describe("The login for agents' subscriptions, which needs no right to publish"),
  tls: z.strictObject({ ca: file.optional(), cert: file.optional(), key: file.optional() }).optional(),
  port: port.default(1884).describe("Where agents connect in place of the broker"),
  websocketPort: port.optional(),
  sharedGroups: z
    .array(z.string().regex(/^[^/+#]+$/, "expected a group's name"))
    .max(256)
    .default([]),
});
export type BrokerSettings = z.infer<typeof brokerSchema>;

const template = z
  .string()
  .max(512)
  .refine((text) => !/^\s|\s$|\p{Cf}/u.test(text), "has an invisible character, or a space at one end")
  .refine((text) => isFilter(fill(text)) && !/[{}]/.test(fill(text)), {
    error: `expected a topic in which +, # and one ${DEVICE} are whole levels, and # is the last`,
  });
const templates = z.union([template, z.array(template).min(1).max(256)], {
  error: "expected a topic, or a list of them",
});
const level = z
  .string()
  .refine((text) => text === DEVICE || (isTopic(text) && !/[/{}]/.test(text)), `expected a name, or ${DEVICE}`);
const maxAgeMs = z.int().min(20).max(86_400_000);

/** Where each input lies in a message. */
function messageSchema(at: z.ZodString) {
  return reportSchema(at).extend({
    online: z
      .strictObject({ at, is: names.setpointValue })
      .optional()
      .describe("The link is down while it is anything else"),
    setpoints: z.record(names.label, at).optional(),
  });
}
const jsonReport = messageSchema(pointerSchema);
export type ReportSettings = z.infer<typeof jsonReport>;

const command = ruleSchema.omit({ resource: true, actions: true }).extend({
  tier: names.tier.default("T2_ACT"),
  safe: z.unknown().optional().describe("The payload that makes the device safe"),
  stops: templates.optional().describe("Other command topics that it makes safe"),
  tolerance: z.number().nonnegative().optional(),
});
export type CommandSettings = z.infer<typeof command>;

const metric = z.strictObject({
  tier: names.tier.default("T2_ACT"),
  quantity: z
    .enum(FIELD_QUANTITIES)
    .extract([
      "setpoint",
      "speed",
      "velocityX",
      "velocityY",
      "velocityZ",
      "yawRate",
      "angularVelocity",
      "jointVelocity",
      "force",
      "torque",
    ])
    .default("setpoint"),
  unit: names.label.optional(),
  type: z.enum(Object.keys(DATA_TYPES) as (keyof typeof DATA_TYPES)[]).optional(),
  safe: names.setpointValue.optional(),
  tolerance: z.number().nonnegative().optional(),
});

const sparkplug = z.strictObject({
  group: level,
  node: level,
  device: level.optional(),
  metrics: z.record(names.label, metric.prefault({})).default({}).describe("The only metrics that agents can write"),
  report: messageSchema(names.label).omit({ online: true }).optional().describe("Which metric is which input"),
});
export type SparkplugSettings = z.infer<typeof sparkplug>;

const VERSION = "expected the version that the vehicle speaks, such as 2.1.0 or 3.0.0";
const vda5050 = z.strictObject({
  topic: template.refine(
    (text) => isTopic(fill(text, "x")) && text.split("/").length >= 3,
    "expected a topic that ends with the manufacturer and the serial number, such as uagv/v2/acme/{device}",
  ),
  version: z
    .union([z.string(), z.number()], { error: VERSION })
    .refine((given) => /^[23](\.\d+){0,2}$/.test(String(given)), VERSION),
  actions: z
    .record(names.label, names.tier)
    .default({})
    .describe("Tiers for the vehicle's own actions, or higher ones for the standard's"),
  speedMps: z.number().positive().optional().describe("Its top speed, for an edge that names none"),
  rotationRadps: z.number().positive().optional().describe("Its top rotation speed, likewise"),
  humanSpeedMps: z.number().positive().optional(),
  maxAgeMs: maxAgeMs.default(1500).describe("Of its position and velocity"),
});
export type Vda5050Settings = z.infer<typeof vda5050>;

export const mqttEntrySchema = z.strictObject({
  broker: z.string().optional().describe("Needed where the scope has several"),
  topics: templates.optional().describe(`The topics that are this asset's. With ${DEVICE} in them, it is a fleet.`),
  devices: z
    .union([z.array(z.string({ error: "expected a name; put a number in quotes" })).min(1), z.strictObject({ file })], {
      error: "expected a list such as [v1..v500, spare], or { file } with a name on each line",
    })
    .optional()
    .describe("A fleet's devices. Without it, each becomes known by its first report."),
  commands: z.record(template, command.prefault({})).default({}),
  notes: templates
    .optional()
    .describe("Topics that command nothing: T1, and fit for a retained message, a Will or a response"),
  reports: z.record(template, jsonReport).default({}),
  sparkplug: sparkplug.optional(),
  vda5050: vda5050.optional(),
});
export type MqttEntry = z.infer<typeof mqttEntrySchema>;
