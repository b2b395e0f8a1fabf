import { refusalOf } from "@sint/bridging";
import type { Execution } from "@sint/core";
import type { BoundCaller, PolicyGateway } from "@sint/gate-policy-gateway";
import {
  type Fields,
  type Frame,
  type Heading,
  type Packet,
  packetOf,
  type Signer,
  writeFrame,
} from "@sint/mavlink-wire";
import { SILENCE_MS } from "../link/device-link.js";
import { isRead } from "../readers/rules.js";
import type { Source } from "../vehicle/sender.js";
import type { Listener, Vehicle } from "../vehicle/vehicle.js";
import type { Client } from "./client.js";
import { Commands, resultOf } from "./commands.js";
import { Entitlement } from "./entitlement.js";
import { commandOf, type Message, messageOf } from "./translate.js";
import { answerMission, MISSION_RESULT, Uploads } from "./uploads.js";

const MAX_UNDECIDED = 1024;
/** So many heartbeats show that a client sends them, and so that their end is its own. */
const REGULAR_HEARTBEATS = 3;
/** Many scripts say one word, and then only listen. */
const MAX_QUIET_MS = 600_000;
const SAY_AGAIN_MS = 1000;
const [TEXT_CHARS, MAX_TEXTS] = [50, 4];
const WARNING = 4;
const SET_MODE_ID = 11;

/** How a client is reached. */
export interface Line {
  send(frame: Buffer): void;
  /** The session has ended. */
  close(): void;
}

/** What one client sees: the vehicles that its token reaches. */
export class Session implements Client, Listener {
  heardAtMs = performance.now();
  readonly #commands = new Commands(this);
  readonly #uploads = new Uploads(this);
  readonly #entitlements = new Map<Vehicle, Entitlement>();
  readonly #sequences = new Map<number, number>();
  readonly #saidAtMs = new Map<string, number>();
  #tokenId: string | undefined;
  #undecided = 0;
  #heartbeats = 0;
  #countedAtMs = -Infinity;
  #texts = 0;
  #from: Source | undefined;
  /** Set once it has ended, to what that stops. */
  #abandons: "stream" | "motion" | undefined;

  constructor(
    readonly gateway: PolicyGateway,
    /** By system id. */
    private readonly vehicles: ReadonlyMap<number, Vehicle>,
    readonly username: string,
    private readonly signer: Signer | undefined,
    private readonly line: Line,
  ) {}

  caller(): BoundCaller | undefined {
    const caller = this.#abandons ? undefined : this.gateway.credentials.callerOf(this.username);
    if (!caller) this.end("motion");
    else if (caller.tokenId !== this.#tokenId) this.#adopt(caller);
    return caller;
  }

  #adopt(caller: BoundCaller): void {
    this.#tokenId = caller.tokenId;
    this.#leave();
    for (const vehicle of this.vehicles.values()) {
      if (!this.gateway.keys.worksWith(caller, vehicle.name)) continue;
      this.#entitlements.set(
        vehicle,
        new Entitlement(this.gateway, caller, vehicle.name, (frame) => this.#send(frame, frame)),
      );
      vehicle.listeners.add(this);
    }
  }

  #leave(): void {
    for (const vehicle of this.#entitlements.keys()) vehicle.listeners.delete(this);
    this.#entitlements.clear();
  }

  receive(frame: Frame): void {
    const { definition } = frame;
    const caller = this.caller();
    this.heardAtMs = performance.now();
    if (!caller || !definition || this.#undecided >= MAX_UNDECIDED) return;
    if (definition.name === "HEARTBEAT" && this.heardAtMs - this.#countedAtMs > 400) {
      this.#heartbeats = this.heardAtMs - this.#countedAtMs < SILENCE_MS ? this.#heartbeats + 1 : 1;
      this.#countedAtMs = this.heardAtMs;
    }
    const { system, component } = frame;
    if (this.#from?.system !== system || this.#from.component !== component) this.#from = { system, component };
    const message = messageOf(frame, definition, this.#from, false);
    const target = this.vehicles.get(message.fields.target_system as number);
    const reached = message.fields.target_system ? [target] : [...this.#entitlements.keys()];
    // What may not be broadcast is refused once, and not by every vehicle.
    for (const vehicle of isRead(message.name) ? reached : reached.slice(0, 1)) {
      if (!vehicle || !this.#entitlements.has(vehicle)) continue;
      const isPx4 = vehicle.telemetry.autopilot?.isPx4 ?? false;
      this.#route(
        vehicle,
        caller,
        isPx4 && message.name === "PARAM_SET" ? messageOf(frame, definition, message.from, true) : message,
      );
    }
  }

  #route(vehicle: Vehicle, caller: BoundCaller, message: Message): void {
    const { name } = message;
    if (name.startsWith("MAV_CMD_")) void this.#commands.take(vehicle, message);
    else if (name === "MISSION_COUNT" || name === "MISSION_CLEAR_ALL") this.#uploads.start(vehicle, message);
    else if (name === "MISSION_ITEM_INT" && this.#uploads.takes(vehicle, message)) return;
    else if (name === "MISSION_ACK" && this.#uploads.cancels(vehicle)) return;
    else if (name !== "HEARTBEAT" || (vehicle.commander?.agentId ?? caller.id) === caller.id)
      void this.forward(vehicle, message).then(
        (execution) => execution && refusalOf(execution) && this.#refuse(vehicle, message, execution),
      );
  }

  /** In the way that the message's own protocol has, where it has one. */
  #refuse(vehicle: Vehicle, message: Message, execution: Execution): void {
    const { name, fields, from } = message;
    if (name === "MISSION_ITEM_INT" || name === "MISSION_WRITE_PARTIAL_LIST")
      answerMission(this, vehicle, message, MISSION_RESULT.denied);
    else if (name === "SET_MODE")
      this.answer(vehicle, "COMMAND_ACK", {
        command: SET_MODE_ID,
        result: resultOf(execution),
        target_system: from.system,
        target_component: from.component,
      });
    else if (name === "PARAM_SET") {
      // The vehicle's answer to a read is the value as it stands.
      const { target_component = 0, param_id = "" } = fields;
      const asked = {
        target_system: vehicle.settings.systemId,
        target_component,
        param_id: String(param_id).toUpperCase(),
        param_index: -1,
      };
      void this.forward(vehicle, { name: "PARAM_REQUEST_READ", fields: asked, from });
    }
  }

  async forward(vehicle: Vehicle, message: Message): Promise<Execution | undefined> {
    const caller = this.caller();
    if (!caller) return undefined;
    this.#undecided++;
    const execution = await this.gateway.forward(caller, commandOf(vehicle, message));
    this.#undecided--;
    const { outcome, assignedTier } = execution;
    const refusal =
      refusalOf(execution) ??
      (outcome?.detail && !outcome.detail.startsWith("a newer") && { code: "FAILED", reason: outcome.detail });
    if (refusal) this.#say(vehicle, refusal.code, `SINT ${refusal.code} ${message.name}: ${refusal.reason}`);
    if (outcome && assignedTier >= "T2" && this.gateway.assets.isHolder(caller, vehicle.name))
      vehicle.commander = { agentId: caller.id, client: this };
    this.#abandon(vehicle);
    return execution;
  }

  #abandon({ commander, name }: Vehicle): void {
    if (this.#abandons && commander?.client === this)
      this.gateway.assets.abandon({ id: commander.agentId }, name, this.#abandons);
  }

  /** As STATUSTEXT, in as many chunks as it takes, and once a second for each cause. */
  #say(vehicle: Vehicle, cause: string, text: string): void {
    const nowMs = performance.now();
    if (nowMs - (this.#saidAtMs.get(cause) ?? -Infinity) < SAY_AGAIN_MS) return;
    this.#saidAtMs.set(cause, nowMs);
    const plain = text.replace(/[^ -~]/g, "?").slice(0, MAX_TEXTS * TEXT_CHARS - 1);
    const id =
      plain.length > TEXT_CHARS && (vehicle.version === 2 || this.signer) ? 0x8000 + (++this.#texts % 0x8000) : 0;
    // A chunk that is not full is the last.
    for (let at = 0; at < plain.length || (id && at === plain.length); at += TEXT_CHARS)
      this.answer(vehicle, "STATUSTEXT", {
        severity: WARNING,
        text: plain.slice(at, at + TEXT_CHARS),
        id,
        chunk_seq: id && at / TEXT_CHARS,
      });
  }

  answer(vehicle: Vehicle, name: string, fields: Fields, component = vehicle.telemetry.component): void {
    const packet = packetOf(name, fields);
    // Version 1 has no room for whom an ACK is for, and a client of it would drop a frame of version 2.
    const payload =
      vehicle.version === 1 && !this.signer && !fields.mission_type
        ? packet.payload.subarray(0, packet.definition?.baseLength)
        : packet.payload;
    this.#send({ ...packet, payload }, { version: vehicle.version, system: vehicle.settings.systemId, component });
  }

  hear(vehicle: Vehicle, frame: Frame): void {
    if (this.caller()) this.#entitlements.get(vehicle)?.pass(frame);
  }

  /** Numbered anew, or the client would count what SINT adds and withholds as lost. */
  #send(packet: Packet, heading: Heading): void {
    if (this.#abandons) return;
    const source = (heading.system << 8) | heading.component;
    const seq = ((this.#sequences.get(source) ?? -1) + 1) & 0xff;
    this.#sequences.set(source, seq);
    this.line.send(writeFrame(packet, heading, seq, this.signer));
  }

  /** A client that has stopped sending its heartbeats is dead, and no goal of its runs on. */
  check(nowMs: number, isConnected: boolean): void {
    const quietMs = nowMs - this.heardAtMs;
    if (this.#heartbeats >= REGULAR_HEARTBEATS && quietMs > SILENCE_MS) this.end("motion");
    else if (!isConnected && quietMs > MAX_QUIET_MS) this.end("stream");
  }

  /** Whether its going should end a goal too. A script that sets one and leaves means it to be flown. */
  get isAttentive(): boolean {
    return this.#heartbeats >= REGULAR_HEARTBEATS;
  }

  end(what: "stream" | "motion"): void {
    if (this.#abandons) return;
    this.#abandons = what;
    for (const vehicle of this.vehicles.values()) this.#abandon(vehicle);
    this.#commands.cancel();
    this.#uploads.close();
    this.#leave();
    this.line.close();
  }
}
