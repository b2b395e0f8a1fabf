import { credentialSchema, secretSchema } from "@sint/bridging";
import { retreatKind } from "@sint/core";
import { z } from "zod";

const port = z.int().min(0).max(65_535);

export const mavlinkEntrySchema = z.strictObject({
  device: z.string().describe("udpin://HOST:PORT, udpout://HOST:PORT, tcp://HOST:PORT or serial://PATH:BAUD"),
  systemId: z.int().min(1).max(248).default(1),
  signingKey: secretSchema.optional().describe("The vehicle's key, as 64 hex digits. No agent holds it."),
  port: port.default(14_560).describe("Where agents that sign connect, over UDP or TCP"),
  unsigned: z
    .array(
      z.strictObject({
        port: port.min(1),
        credential: credentialSchema,
      }),
    )
    .max(64)
    .default([])
    .describe("Ports on loopback for clients that cannot sign, each bound to one credential"),
  watchdogMs: z.int().min(20).max(10_000).default(1500),
  maxAgeMs: z.int().min(100).max(5000).default(500).describe("Of its position and speed"),
  afterHold: z
    .strictObject({
      afterMs: z.int().min(100).max(86_400_000).default(180_000),
      action: z.union([retreatKind, z.literal("stay")], { error: "expected land, return or stay" }).optional(),
    })
    .prefault({})
    .describe("What an aircraft does once it has been held for long. By default a copter lands, and a plane returns."),
});
export type MavlinkEntry = z.infer<typeof mavlinkEntrySchema>;
