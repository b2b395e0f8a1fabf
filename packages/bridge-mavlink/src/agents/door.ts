import type { Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { createServer, type Server, type Socket } from "node:net";
import { type Connections, listenOn, Turns } from "@sint/bridging";
import { fail, isErr, messageOf, ok, type Result } from "@sint/core";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { type Frame, Framer } from "@sint/mavlink-wire";
import { readDatagrams, readFrames, udpSocket } from "../link/sockets.js";
import type { Vehicle } from "../vehicle/vehicle.js";
import type { Key, Keyring } from "./keyring.js";
import { type Line, Session } from "./session.js";

const READS_A_TURN = 64;
const CHECK_EVERY_MS = 250;
const LOGIN_MS = 10_000;
/** A client that leaves this much unread misses telemetry. */
const MAX_BACKLOG_BYTES = 64 << 10;
/** Of one credential at one port. UDP does not say when a client has gone, so the quietest makes room. */
const MAX_SESSIONS_EACH = 128;
const FREE_PORT_TRIES = 10;

/** What the ports of one scope share. */
export interface Lobby {
  readonly gateway: PolicyGateway;
  readonly keyring: Keyring;
  readonly connections: Connections;
  /** The system ids that no client may speak as. */
  readonly reserved: ReadonlySet<number>;
}

interface Visit {
  readonly session: Session;
  readonly key: Key | undefined;
}

/** One port for agents, on UDP and TCP. With a `username` it takes unsigned frames as that credential's. */
export class Door {
  /** By the client's address, or its connection. */
  readonly #visits = new Map<string | Socket, Visit>();
  readonly #sockets = new Set<Socket>();
  readonly #turns = new Turns(READS_A_TURN);
  readonly #timer = setInterval(() => this.#check(), CHECK_EVERY_MS);
  #tcp: Server | undefined;
  #udp: UdpSocket | undefined;

  constructor(
    private readonly lobby: Lobby,
    private readonly vehicles: ReadonlyMap<number, Vehicle>,
    private readonly username: string | undefined,
  ) {}

  /** Resolves to the port. For 0, the one that is free on TCP may be taken on UDP. */
  async listen(address: string, port: number, tries = FREE_PORT_TRIES): Promise<Result<number>> {
    this.#tcp = createServer({ noDelay: true }, (socket) => this.#accept(socket));
    const bound = await listenOn(this.#tcp, address, port);
    if (isErr(bound)) return bound;
    const udp = udpSocket(address);
    this.#udp = udp;
    try {
      const listening = once(udp, "listening");
      udp.bind(bound.success, address);
      await listening;
    } catch (thrown) {
      this.#tcp.close();
      this.#udp = void udp.close();
      if (port === 0 && tries > 0) return this.listen(address, port, tries - 1);
      return fail("UNAVAILABLE", `The gateway cannot listen on the UDP port ${bound.success}: ${messageOf(thrown)}`);
    }
    udp.on("error", () => undefined);
    readDatagrams(udp, this.#turns, (bytes, { address: host, port: from }) => {
      const line = { send: (frame: Buffer) => this.#udp?.send(frame, from, host), close: () => undefined };
      if (this.#udp) new Framer((frame) => this.#admit(`${host} ${from}`, line, frame)).push(bytes, true);
    });
    return ok(bound.success);
  }

  #accept(socket: Socket): void {
    const send = (frame: Buffer) => socket.writable && socket.writableLength < MAX_BACKLOG_BYTES && socket.write(frame);
    const line = { send, close: () => socket.destroySoon() };
    const impatient = setTimeout(() => this.#visits.has(socket) || socket.destroy(), LOGIN_MS);
    this.#sockets.add(socket);
    // A web page can send a request to any port, with frames for its body. It cannot choose the first byte.
    socket.once("data", ([first]: Buffer) => first === 0xfd || first === 0xfe || socket.destroy());
    readFrames(socket, new Framer((frame) => socket.destroyed || this.#admit(socket, line, frame)), this.#turns);
    socket.on("error", () => undefined);
    socket.on("close", () => {
      clearTimeout(impatient);
      this.#sockets.delete(socket);
      const { session } = this.#visits.get(socket) ?? {};
      session?.end(session.isAttentive ? "motion" : "stream");
    });
    // With no key to show, a client may wait to hear from the vehicle before it speaks.
    if (this.username) this.#enter(socket, line, undefined)?.session.caller();
  }

  #admit(peer: string | Socket, line: Line, frame: Frame): void {
    if (frame.system === 0 || this.lobby.reserved.has(frame.system)) return;
    const known = this.#visits.get(peer);
    const key = this.username ? undefined : this.lobby.keyring.verify(frame, known?.key, peer, line);
    if (!this.username && !key) return;
    if (known && known.key !== key) known.session.end("stream");
    (known && known.key === key ? known : this.#enter(peer, line, key))?.session.receive(frame);
  }

  #enter(peer: string | Socket, line: Line, key: Key | undefined): Visit | undefined {
    const { gateway, connections } = this.lobby;
    const username = key?.username ?? this.username ?? "";
    const caller = gateway.credentials.callerOf(username);
    if (!caller) return undefined;
    const others = [...this.#visits.values()]
      .map(({ session }) => session)
      .filter((each) => each.username === username);
    if (others.length >= MAX_SESSIONS_EACH) others.reduce((a, b) => (a.heardAtMs < b.heardAtMs ? a : b)).end("stream");
    const leave = connections.admit(gateway.scope, caller.id);
    if (isErr(leave)) return undefined;
    const close = () => {
      this.#visits.delete(peer);
      leave.success();
      line.close();
    };
    const visit = {
      key,
      session: new Session(gateway, this.vehicles, username, key?.signer, { send: line.send, close }),
    };
    this.#visits.set(peer, visit);
    return visit;
  }

  #check(): void {
    const nowMs = performance.now();
    for (const [peer, { session }] of this.#visits) session.check(nowMs, typeof peer !== "string");
  }

  close(): void {
    clearInterval(this.#timer);
    for (const { session } of this.#visits.values()) session.end("stream");
    for (const socket of this.#sockets) socket.destroy();
    this.#tcp?.close();
    this.#udp = void this.#udp?.close();
  }
}
