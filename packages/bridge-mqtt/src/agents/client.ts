import type { BoundCaller } from "@sint/gate-policy-gateway";
import type { Packet } from "mqtt-packet";
import type { PacketStream } from "../wire/packet-stream.js";
import type { Door } from "./door.js";
import type { SessionMemory } from "./session-memory.js";

/** An agent's connection, once its credential has been checked. */
export interface Client {
  readonly door: Door;
  readonly stream: PacketStream;
  readonly memory: SessionMemory;
  readonly agentId: string;
  readonly username: string;
  /** Whether its session at the broker outlasts the connection. */
  readonly isKept: boolean;
  readonly isEnded: boolean;
  /** The largest packet that it takes. */
  readonly maxBytes: number;
  /** Whom its credential speaks for now. With nobody, the connection has been ended. */
  caller(): BoundCaller | undefined;
  /** With the reason in words, where the client takes one. */
  encode(packet: Packet, reason?: string): Buffer;
  end(reasonCode: number, why: string): void;
}
