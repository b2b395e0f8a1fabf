import { connect as connectTcp, isIP, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { connect as connectTls, type SecureContextOptions, TLSSocket } from "node:tls";
import { type Turns, urlHost } from "@sint/bridging";
import { messageOf } from "@sint/core";
import type { IConnackPacket, IConnectPacket, Packet } from "mqtt-packet";
import { createWebSocketStream, WebSocket } from "ws";
import { PacketStream, type Version } from "./packet-stream.js";
import { describeReason, REASON, RETURN_CODES } from "./reasons.js";

export const MAX_BROKER_BYTES = 16 << 20;
export const KEEP_ALIVE_S = 60;
const HANDSHAKE_MS = 5000;
const PINGREQ = Buffer.from([0xc0, 0]);

/** How to reach a broker, and as whom. */
export interface Access {
  readonly url: URL;
  readonly version: Version;
  readonly tls: SecureContextOptions;
  readonly username: string | undefined;
  readonly password: string | undefined;
  /** The largest packet that it takes, where it cannot say so itself. */
  readonly maxPacketBytes?: number | undefined;
}

export interface UplinkEvents {
  opened(connack: IConnackPacket): void;
  received(packet: Packet, frame: Buffer): void;
  /** Comes once, whether it ever opened or not. */
  closed(why: string, reasonCode: number): void;
}

function dial({ url, tls }: Access): Duplex {
  if (url.protocol.startsWith("ws")) {
    return createWebSocketStream(
      new WebSocket(url, "mqtt", { ...tls, maxPayload: MAX_BROKER_BYTES, perMessageDeflate: false }),
    );
  }
  const [host, secure] = [urlHost(url), url.protocol === "mqtts:"];
  const port = Number(url.port || (secure ? 8883 : 1883));
  const socket = secure
    ? connectTls({ ...tls, host, port, servername: isIP(host) ? undefined : host })
    : connectTcp({ host, port });
  return socket.setNoDelay(true);
}

/** One connection to the broker. It never comes back by itself, and never sends anything twice. */
export class Uplink {
  readonly stream: PacketStream;
  /** Undefined until it is open, and again once it has closed. */
  connack: IConnackPacket | undefined;
  readonly #handshake = setTimeout(() => this.drop(`it did not answer in ${HANDSHAKE_MS} ms`), HANDSHAKE_MS);
  #why: string | undefined;
  #reasonCode: number = REASON.unavailable;
  /** Those who wait for the answer to the ping that is out, and for that to the next. */
  #asked: (() => void)[] | undefined;
  #toAsk: (() => void)[] = [];

  constructor(
    readonly access: Access,
    hello: Pick<IConnectPacket, "clientId" | "clean" | "properties">,
    turns: Turns,
    private readonly events: UplinkEvents,
  ) {
    const { version, username, password } = access;
    const socket = dial(access);
    socket.on("error", (thrown) => {
      this.#why ??= messageOf(thrown) || Object(thrown).code;
    });
    this.stream = new PacketStream(socket, version, MAX_BROKER_BYTES, turns, {
      received: (packet, frame) => this.#receive(packet, frame),
      malformed: (_code, why) => this.drop(why),
      closed: () => {
        clearTimeout(this.#handshake);
        this.connack = undefined;
        events.closed(this.#why ?? "it closed the connection", this.#reasonCode);
      },
    });
    const properties = {
      ...hello.properties,
      maximumPacketSize: Math.min(MAX_BROKER_BYTES, hello.properties?.maximumPacketSize ?? Infinity),
    };
    const login = { username, password: password === undefined ? undefined : Buffer.from(password) };
    this.stream.send({
      ...hello,
      ...login,
      cmd: "connect",
      protocolVersion: version,
      keepalive: KEEP_ALIVE_S,
      properties,
    });
  }

  #receive(packet: Packet, frame: Buffer): void {
    if (packet.cmd === "connack" && !this.connack) {
      clearTimeout(this.#handshake);
      const code = packet.reasonCode ?? packet.returnCode ?? 0;
      // A broker that lacks version 5 refuses it in the terms of 3.1.1.
      if (code !== 0) {
        this.#refused("it refused the connection", RETURN_CODES[code] ?? code);
        return;
      }
      this.connack = packet;
      this.events.opened(packet);
    } else if (!this.connack) this.drop("it is no MQTT broker");
    else if (packet.cmd === "disconnect") this.#refused("it ended the connection", packet.reasonCode ?? 0);
    else if (packet.cmd !== "pingresp") this.events.received(packet, frame);
    else {
      const answered = this.#asked ?? [];
      this.#asked = undefined;
      if (this.#toAsk.length > 0) this.#ping();
      for (const confirmed of answered) confirmed();
    }
  }

  #refused(what: string, reasonCode: number): void {
    this.#reasonCode = reasonCode;
    this.drop(`${what} (${describeReason(reasonCode)})`);
  }

  /** Calls back once the broker has read all that was sent before, which its answer to a later ping shows. */
  confirm(confirmed: () => void): void {
    if (this.#toAsk.push(confirmed) === 1 && !this.#asked) queueMicrotask(() => this.#asked || this.#ping());
  }

  #ping(): void {
    this.#asked = this.#toAsk;
    this.#toAsk = [];
    this.stream.write(PINGREQ);
  }

  /** A reset also drops what the system still holds, so no old command arrives when the network heals. */
  drop(why: string): void {
    this.#why ??= why;
    const { socket } = this.stream;
    if (socket instanceof Socket && !(socket instanceof TLSSocket) && !socket.connecting && !socket.destroyed)
      socket.resetAndDestroy();
    else socket.destroy();
    this.stream.end();
  }

  /** Lets what was sent go out first. */
  async close(properties?: { sessionExpiryInterval?: number }): Promise<void> {
    const { socket } = this.stream;
    if (this.connack) {
      this.stream.send({ cmd: "disconnect", reasonCode: REASON.success, properties });
      this.stream.end();
    } else this.drop("it was closed");
    if (!socket.closed) await new Promise((resolve) => socket.once("close", resolve));
  }
}
