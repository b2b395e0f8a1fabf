import { type Connections, Turns } from "@sint/bridging";
import { BoundedMap } from "@sint/core";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import type { Broker } from "../broker.js";
import { REASON } from "../wire/reasons.js";
import type { Client } from "./client.js";
import { Notices } from "./notices.js";
import { SessionMemory } from "./session-memory.js";
import { Unreleased } from "./unreleased.js";

const PACKETS_A_TURN = 64;
const DELIVERIES_A_TURN = 128;
const MAX_REMEMBERED = 4096;

/** What the agents' connections in front of one broker share. */
export class Door {
  readonly turns = new Turns(PACKETS_A_TURN);
  readonly deliveryTurns = new Turns(DELIVERIES_A_TURN);
  readonly unreleased = new Unreleased();
  readonly notices: Notices;
  /** By the session's id at the broker. */
  readonly #clients = new Map<string, Client>();
  /** 3.1.2.5: a Will is due when its session ends, however long it was to wait. */
  readonly #remembered = new BoundedMap<string, SessionMemory>(MAX_REMEMBERED, (memory) => memory.sendWill());

  constructor(
    readonly broker: Broker,
    readonly gateway: PolicyGateway,
    readonly connections: Connections,
  ) {
    this.notices = new Notices(gateway);
  }

  /** Ends the session's earlier connection, if it still has one, and hands over what is known of it. */
  claim(sessionId: string): SessionMemory {
    this.#clients.get(sessionId)?.end(REASON.takenOver, "Another connection has taken over the session");
    const memory = this.#remembered.get(sessionId) ?? new SessionMemory(sessionId);
    this.#remembered.delete(sessionId);
    return memory;
  }

  enter(client: Client): void {
    this.#clients.set(client.memory.id, client);
  }

  /** Even a clean session is kept after a connection that broke, since clients send again what was not answered. */
  leave({ memory }: Client, isWorthKeeping: boolean): void {
    this.#clients.delete(memory.id);
    if (isWorthKeeping) this.#remembered.set(memory.id, memory);
  }

  close(): void {
    for (const client of this.#clients.values()) client.end(REASON.shuttingDown, "The gateway is shutting down");
    for (const memory of this.#remembered.values()) memory.cancelWill();
  }
}
