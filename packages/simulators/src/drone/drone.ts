import { createSocket } from "node:dgram";
import { once } from "node:events";
import {
  decode,
  definitionOf,
  type Frame,
  Framer,
  isSignedBy,
  type Packet,
  packetOf,
  ReplayGuard,
  Signer,
  writeFrame,
} from "@sint/mavlink-wire";
import type { Received } from "../received.js";
import { Autopilot, HOME, type Numbers } from "./autopilot.js";
import { FIRMWARES } from "./firmware.js";
import { Stores } from "./stores.js";
import { REPORTS } from "./telemetry.js";

const STEP_MS = 10;
const PEER_SILENCE_MS = 5000;
const [SET_MESSAGE_INTERVAL, REQUEST_MESSAGE, REQUEST_CAPABILITIES] = [511, 512, 520];

export interface DroneOptions {
  readonly firmware?: keyof typeof FIRMWARES;
  readonly systemId?: number;
  readonly port?: number;
  /** A port on loopback to send to unasked. */
  readonly sendsTo?: number;
  /** With one, it signs, and takes only what is signed. */
  readonly key?: Buffer;
  readonly version?: 1 | 2;
  /** All but heartbeats, and requests for telemetry and parameters. */
  onCommand?(received: Received): void;
  /** Every frame for it. It ignores one for which this returns false. */
  onFrame?(frame: Frame): boolean | undefined;
}

/** A multicopter on UDP, on loopback. It answers whoever speaks to it, and obeys whatever reaches it. */
export class SimulatedDrone {
  static readonly HOME = HOME;
  readonly autopilot: Autopilot;
  readonly stores: Stores;
  /** How often each message is sent, in ms. */
  readonly periodsMs = new Map(Object.entries(REPORTS).map(([name, [periodMs]]) => [name, periodMs]));
  /** The messages that it leaves out, as if they were lost. */
  readonly muted = new Set<string>();
  readonly #socket = createSocket("udp4");
  readonly #peers = new Map<number, { readonly framer: Framer; heardAtMs: number }>();
  readonly #dueAtMs = new Map<string, number>();
  readonly #signer: Signer | undefined;
  readonly #guard = new ReplayGuard();
  readonly #timer = setInterval(() => this.#step(), STEP_MS);
  #steppedAtMs = performance.now();
  #announced = "";
  #seq = 0;

  private constructor(private readonly options: DroneOptions) {
    this.autopilot = new Autopilot(FIRMWARES[options.firmware ?? "copter"]);
    this.stores = new Stores(this.autopilot, (packet) => this.send(packet));
    this.#signer = options.key && new Signer(options.key, 1);
    this.#socket.on("error", () => undefined);
    this.#socket.on("message", (datagram, { port }) => {
      const peer = this.#peers.get(port) ?? { framer: new Framer((frame) => this.#receive(frame)), heardAtMs: 0 };
      peer.heardAtMs = performance.now();
      this.#peers.set(port, peer);
      peer.framer.push(datagram);
    });
  }

  static async start(options: DroneOptions = {}): Promise<SimulatedDrone> {
    const drone = new SimulatedDrone(options);
    await once(drone.#socket.bind(options.port ?? 0, "127.0.0.1"), "listening");
    return drone;
  }

  get port(): number {
    return this.#socket.address().port;
  }

  get url(): string {
    return `udpout://127.0.0.1:${this.port}`;
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await once(this.#socket.close(), "close");
  }

  send(packet: Packet): void {
    if (this.muted.has(packet.definition?.name ?? "")) return;
    const { version = 2, systemId: system = 1, sendsTo } = this.options;
    // Version 1 has no extension fields, such as whom an ACK is for.
    const payload = version === 1 ? packet.payload.subarray(0, packet.definition?.baseLength) : packet.payload;
    const frame = writeFrame(
      { ...packet, payload },
      { version, system, component: 1 },
      this.#seq++ & 0xff,
      this.#signer,
    );
    for (const port of sendsTo ? [sendsTo] : this.#peers.keys()) this.#socket.send(frame, port, "127.0.0.1");
  }

  #report(name: string): void {
    const report = REPORTS[name]?.[1];
    if (report) this.send(packetOf(name, report(this.autopilot, Math.floor(this.#steppedAtMs))));
  }

  #step(): void {
    const nowMs = performance.now();
    for (let leftMs = nowMs - this.#steppedAtMs; leftMs > 0; leftMs -= STEP_MS)
      this.autopilot.step(Math.min(STEP_MS, leftMs) / 1000);
    this.#steppedAtMs = nowMs;
    for (const [port, { heardAtMs }] of this.#peers) if (nowMs - heardAtMs > PEER_SILENCE_MS) this.#peers.delete(port);
    const status = `${this.autopilot.mode} ${this.autopilot.isArmed} ${this.#peers.size}`;
    // PX4 keeps to its rate whatever changes.
    if (status !== this.#announced && !this.autopilot.isPx4) this.#dueAtMs.delete("HEARTBEAT");
    this.#announced = status;
    for (const [name, periodMs] of this.periodsMs) {
      const dueAtMs = this.#dueAtMs.get(name) ?? nowMs;
      if (periodMs === Infinity || nowMs < dueAtMs) continue;
      this.#dueAtMs.set(name, Math.max(dueAtMs + periodMs, nowMs));
      this.#report(name);
    }
  }

  #receive(frame: Frame): void {
    const { key, systemId = 1, onCommand, onFrame } = this.options;
    const { definition } = frame;
    if (!definition || (key && !(isSignedBy(frame, key) && this.#guard.isFresh(frame, Date.now())))) return;
    const [{ name }, value] = [definition, decode(definition, frame.payload)];
    if ((value.target_system && value.target_system !== systemId) || onFrame?.(frame) === false) return;
    const fields = Object.fromEntries(
      Object.entries(value).map(([field, each]) => [field, each ?? Number.NaN]),
    ) as Numbers;
    const isCommand = name === "COMMAND_LONG" || name === "COMMAND_INT";
    const onlyAsks = isCommand && [SET_MESSAGE_INTERVAL, REQUEST_MESSAGE].includes(fields.command as number);
    if (!onlyAsks && name !== "HEARTBEAT" && name !== "PARAM_REQUEST_READ") onCommand?.({ t: Date.now(), name, value });

    const { autopilot } = this;
    if (isCommand) this.#command(fields, frame);
    else if (name.startsWith("SET_POSITION_TARGET")) autopilot.setpoint(fields);
    else if (name === "SET_MODE") autopilot.requestMode(fields.custom_mode as number);
    else if (name === "MISSION_SET_CURRENT") autopilot.setCurrent(fields.seq as number);
    else if (name === "TIMESYNC" && value.tc1 === "0")
      this.send(packetOf(name, { tc1: String(process.hrtime.bigint()), ts1: value.ts1 ?? 0 }));
    else if (name === "REQUEST_DATA_STREAM")
      this.periodsMs.set(
        "GLOBAL_POSITION_INT",
        fields.start_stop ? 1000 / (fields.req_message_rate as number) : Infinity,
      );
    else if (name === "MISSION_ITEM_INT" && (fields.current as number) > 1) {
      autopilot.guidedItem(fields);
      this.send(packetOf("MISSION_ACK", { target_system: frame.system, target_component: frame.component }));
    } else this.stores.take(name, fields, frame);
  }

  #command(fields: Numbers, { system, component }: Frame): void {
    const { command = 0, param1 = 0, param2 = 0, param5, param6 = 0, param7 = 0 } = fields;
    const message = definitionOf(param1)?.name ?? "";
    const result = this.autopilot.command(
      param5 === undefined ? fields : { ...fields, x: param5 * 1e7, y: param6 * 1e7, z: param7 },
    );
    const addressee = this.options.version === 1 ? {} : { target_system: system, target_component: component };
    this.send(packetOf("COMMAND_ACK", { command, result, ...addressee }));
    if (command === REQUEST_MESSAGE) this.#report(message);
    if (command === REQUEST_CAPABILITIES) this.#report("AUTOPILOT_VERSION");
    if (command !== SET_MESSAGE_INTERVAL || !REPORTS[message]) return;
    this.periodsMs.set(message, param2 > 0 ? param2 / 1000 : param2 < 0 ? Infinity : REPORTS[message][0]);
    this.#dueAtMs.delete(message);
  }
}
