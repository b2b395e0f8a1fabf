import type { Command, RetreatKind, StopStatus } from "@sint/core";
import type { AssetLink, AssetPort, BridgedAsset, Delivery, Permit } from "@sint/gate-policy-gateway";
import { type Definition, decode, definitionOf, type Frame } from "@sint/mavlink-wire";
import { type DeviceLink, OWN } from "../link/device-link.js";
import { readParameter } from "../parameters.js";
import { HOLD, isCarried, nameOf, resourceOf, rulesOf } from "../readers/rules.js";
import type { MavlinkEntry } from "../settings.js";
import { Control } from "./control.js";
import { Courier } from "./courier.js";
import { FEEDS, Feeds } from "./feeds.js";
import { Missions } from "./missions.js";
import { Pacer } from "./pacer.js";
import { type Ack, Sender } from "./sender.js";
import { type Numbers, Telemetry } from "./telemetry.js";

const NO_AUTOPILOT = 8;
const TICK_MS = 100;
const RETREAT_MS = 3000;
const MAX_PARAMETERS = 8192;
const MISSION_ANSWERS = ["MISSION_REQUEST", "MISSION_REQUEST_INT", "MISSION_ACK"];
const HEEDED = new Set([...FEEDS.keys(), ...MISSION_ANSWERS, "COMMAND_ACK", "PARAM_VALUE"]);

export type VehicleSettings = MavlinkEntry & { readonly radiusM?: number | undefined };

export interface Listener {
  hear(vehicle: Vehicle, frame: Frame): void;
}

/** One asset on a MAVLink link. */
export class Vehicle implements BridgedAsset, AssetLink {
  readonly scheme = "mavlink";
  readonly filtered = ["subscribe"];
  /** A command that changes no mode would otherwise end the resends of a hold. */
  readonly stopsRestrain = true;
  readonly link = this;
  readonly rules: BridgedAsset["rules"];
  readonly safeCommands: BridgedAsset["safeCommands"];
  readonly state: BridgedAsset["state"];
  readonly recorded: object;
  readonly telemetry: Telemetry;
  readonly sender: Sender;
  readonly control: Control;
  readonly missions: Missions;
  readonly feeds: Feeds;
  readonly pacer: Pacer;
  readonly courier = new Courier(this);
  /** The agents' sessions, which get what it says. */
  readonly listeners = new Set<Listener>();
  /** The client that is flying it. No other agent's heartbeat may stand in for it, and no other client's going ends its flight. */
  commander: { readonly agentId: string; readonly client: Listener } | undefined;
  version: 1 | 2 = 2;
  readonly #latest = new Map<Definition, Frame>();
  #port: AssetPort | undefined;
  #timer: NodeJS.Timeout | undefined;
  #retreatsAtMs = -Infinity;

  constructor(
    readonly name: string,
    readonly settings: VehicleSettings,
    readonly wire: DeviceLink,
    readonly key: Buffer | undefined,
  ) {
    const { systemId, maxAgeMs, afterHold } = settings;
    this.telemetry = new Telemetry(maxAgeMs);
    this.sender = new Sender(wire, systemId, this.telemetry);
    this.control = new Control(this.telemetry, this.sender, settings.radiusM ?? 0, {
      takenOver: (detail) => this.#takenOver(detail),
      turnedHome: () => this.pacer.repeat(),
    });
    this.pacer = new Pacer(this.telemetry, this.sender);
    this.missions = new Missions(this.sender);
    this.feeds = new Feeds(this.telemetry, this.sender);
    this.rules = rulesOf(this);
    this.safeCommands = [
      { resource: resourceOf(name, HOLD), action: "send", params: {}, stops: [resourceOf(name, "**")] },
    ];
    this.state = [{ reports: ["position", "speed"], maxAgeMs }];
    this.recorded = { systemId, maxAgeMs, afterHold };
  }

  get retreats(): RetreatKind[] {
    return (["land", "return"] as const).filter((kind) => this.telemetry.autopilot?.modes[kind] !== undefined);
  }

  carries(resource: string, action: string): boolean {
    return action === "subscribe" || (action === "send" && isCarried(nameOf(resource)));
  }

  open(port: AssetPort): void {
    this.#port = port;
    this.wire.join(this.settings.systemId, { key: this.key, hear: (frame) => this.#hear(frame) });
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  deliver(command: Command, permit: Permit): Promise<Delivery> {
    if (command.action === "subscribe") return Promise.resolve(this.#read(nameOf(command.resource)));
    if (!this.#port?.admits(permit)) return Promise.resolve({ status: "failed", detail: "its permit has ended" });
    return this.courier.deliver(command);
  }

  #read(name: string): Delivery {
    const definition = definitionOf(name);
    const frame = definition && this.telemetry.isAlive && this.#latest.get(definition);
    return frame
      ? { status: "done", result: decode(definition, frame.payload) }
      : { status: "failed", detail: `the vehicle has sent no ${name}` };
  }

  makeSafe(): boolean {
    const isSent = this.control.hold();
    this.pacer.end();
    this.missions.abort();
    return isSent;
  }

  stopStatus(): StopStatus {
    return this.control.status;
  }

  async retreat(kind: RetreatKind): Promise<Delivery> {
    const mode = this.telemetry.autopilot?.modes[kind];
    if (mode === undefined) return { status: "failed", detail: `it has no mode to ${kind} in` };
    // What an agent's command has yet to send must not follow it.
    this.control.turn++;
    this.pacer.end();
    const isShown = await this.control.untilIn(mode, RETREAT_MS, () => {
      this.control.sending({ mode });
      this.sender.setMode(mode);
    });
    return isShown ? { status: "done" } : { status: "unknown", detail: "no heartbeat showed the mode" };
  }

  feed(): void {
    // A ground-station failsafe is fed by the agent's own heartbeats, which pass only while the gateway is well.
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.missions.abort();
    this.wire.leave(this.settings.systemId);
  }

  #takenOver(detail: string): void {
    this.commander = undefined;
    this.pacer.end();
    this.missions.forget();
    this.#port?.takenOver(detail);
  }

  #tick(): void {
    const { telemetry, control, settings } = this;
    if (!telemetry.isAlive) {
      this.missions.forget();
      this.#port?.linkChanged(false);
      return;
    }
    this.feeds.ask(false);
    const kind = settings.afterHold.action ?? this.retreats[0];
    const nowMs = performance.now();
    if (!kind || kind === "stay" || control.heldForMs < settings.afterHold.afterMs || nowMs < this.#retreatsAtMs)
      return;
    this.#retreatsAtMs = nowMs + 2 * RETREAT_MS;
    this.#port?.heldTooLong(this.retreats.includes(kind) ? kind : "return");
  }

  #hear(frame: Frame): void {
    const { definition, component } = frame;
    this.version = frame.version;
    if (definition && HEEDED.has(definition.name) && this.#heed(definition, frame)) return;
    if (definition && component === this.telemetry.component) this.#latest.set(definition, frame);
    for (const listener of this.listeners) listener.hear(this, frame);
  }

  /** True for an answer that has found its asker, and is for nobody else. */
  #heed(definition: Definition, frame: Frame): boolean {
    const { telemetry, missions } = this;
    const [{ name }, { component }] = [definition, frame];
    const fields = decode(definition, frame.payload) as Numbers;
    if (name === "COMMAND_ACK")
      return this.sender.answered({ ...fields, component } as Ack) || fields.target_system === OWN.system;
    const isAutopilot =
      name === "HEARTBEAT" && !telemetry.isAlive
        ? fields.autopilot !== NO_AUTOPILOT
        : component === telemetry.component;
    if (!isAutopilot) return false;
    if (MISSION_ANSWERS.includes(name)) {
      const isForUs = fields.target_system === OWN.system;
      if (isForUs && name === "MISSION_ACK") missions.acknowledged(fields);
      else if (isForUs) missions.requested(fields);
      // Somebody else is uploading, or has cleared it.
      else if (!fields.mission_type && (name !== "MISSION_ACK" || fields.type === 0)) missions.forget();
      return isForUs;
    }
    if (name === "HEARTBEAT") this.#heartbeat(component, fields);
    else if (name === "GLOBAL_POSITION_INT") this.#locate(fields);
    else if (name === "PARAM_VALUE") {
      const { param_id, param_value } = readParameter(frame, telemetry.autopilot?.isPx4 ?? false);
      if (
        typeof param_value === "number" &&
        (telemetry.parameters.size < MAX_PARAMETERS || telemetry.parameters.has(param_id as string))
      )
        telemetry.parameters.set(param_id as string, param_value);
    } else telemetry.note(name, fields);
    if (name === "MISSION_CURRENT" && missions.reported(fields)) this.pacer.repeat();
    return false;
  }

  #heartbeat(component: number, fields: Numbers): void {
    const { telemetry, control } = this;
    const { isAlive: wasAlive, isArmed: wasArmed, mode: before } = telemetry;
    telemetry.heartbeat(component, fields);
    // First, so that a mode which a failsafe set while the link was down is not answered with a hold.
    control.heard(before);
    this.#port?.linkChanged(true);
    if (!wasAlive) this.feeds.ask(true);
    if (wasArmed && !telemetry.isArmed) {
      this.commander = undefined;
      this.courier.forgetSpeeds();
    }
    if (!control.mayBeArmed && telemetry.autopilot?.body === "copter") this.#port?.arrived();
  }

  #locate(fields: Numbers): void {
    const report = this.telemetry.locate(fields);
    if (report === "rebooted") this.missions.forget();
    else if (report) this.#port?.report(report);
  }
}
