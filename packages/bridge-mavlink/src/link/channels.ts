import type { RemoteInfo } from "node:dgram";
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import { Turns } from "@sint/bridging";
import { messageOf } from "@sint/core";
import { type Frame, Framer } from "@sint/mavlink-wire";
import type { Address } from "./address.js";
import { readDatagrams, readFrames, udpSocket } from "./sockets.js";

const CHUNKS_A_TURN = 64;
const DATAGRAMS_A_TURN = 256;
const MAX_BACKLOG_BYTES = 4096;
/** A serial line takes more than it can send, and a hold would wait behind all of that. */
const MAX_BACKLOG_MS = 200;
const BITS_A_BYTE = 10;

export type Peer = Pick<RemoteInfo, "address" | "port">;

/** One opening of a device's address. */
export interface Channel {
  /** How much waits to leave. At 1 it is congested. */
  readonly load: number;
  send(frame: Buffer, to: Peer | undefined): void;
  /** With `atOnce`, what has not left never does. */
  close(atOnce: boolean): void;
}

export interface ChannelEvents {
  heard(frame: Frame, from: Peer | undefined): void;
  closed(why: string): void;
}

export async function openChannel(address: Address, events: ChannelEvents): Promise<Channel> {
  if (address.kind === "serial") return openSerial(address.path, address.baud, events);
  if (address.kind !== "tcp") return openUdp(address.host, address.port, address.kind === "udpin", events);
  const socket = connect({ host: address.host, port: address.port, noDelay: true });
  listenTo(socket, events);
  return {
    get load() {
      return socket.writableLength / MAX_BACKLOG_BYTES;
    },
    send: (frame) => void (socket.connecting || socket.write(frame)),
    close: (atOnce) =>
      void (socket.connecting ? socket.destroy() : atOnce ? socket.resetAndDestroy() : socket.destroySoon()),
  };
}

function listenTo(stream: Duplex, events: ChannelEvents): void {
  readFrames(stream, new Framer((frame) => events.heard(frame, undefined)), new Turns(CHUNKS_A_TURN));
  stream.on("error", (thrown) => events.closed(messageOf(thrown) || Object(thrown).code));
  stream.on("close", () => events.closed("it closed"));
}

function openUdp(host: string, port: number, listens: boolean, events: ChannelEvents): Channel {
  const socket = udpSocket(host);
  let [sender, isOpen]: [Peer | undefined, boolean] = [undefined, false];
  const framer = new Framer((frame) => events.heard(frame, listens ? sender : undefined));
  readDatagrams(socket, new Turns(DATAGRAMS_A_TURN), (datagram, from) => {
    sender = from;
    framer.push(datagram, true);
  });
  // Once it is open, an error says only that a datagram found nobody.
  socket.on("error", (thrown) => isOpen || events.closed(messageOf(thrown)));
  socket.once(listens ? "listening" : "connect", () => {
    isOpen = true;
  });
  if (listens) socket.bind(port, host);
  else socket.connect(port, host);
  return {
    load: 0,
    send(frame, to) {
      if (isOpen && !listens) socket.send(frame);
      else if (isOpen && to) socket.send(frame, to.port, to.address);
    },
    close() {
      isOpen = false;
      socket.close();
    },
  };
}

async function openSerial(path: string, baudRate: number, events: ChannelEvents): Promise<Channel> {
  const [{ SerialPortStream }, { autoDetect }] = await Promise.all([
    import("@serialport/stream"),
    import("@serialport/bindings-cpp"),
  ]);
  const port = new SerialPortStream({ binding: autoDetect(), path, baudRate });
  listenTo(port, events);
  let idleAtMs = 0;
  const shut = () => port.close(() => undefined);
  return {
    get load() {
      return Math.max((idleAtMs - performance.now()) / MAX_BACKLOG_MS, port.writableLength / MAX_BACKLOG_BYTES);
    },
    send(frame) {
      if (!port.isOpen) return;
      idleAtMs = Math.max(idleAtMs, performance.now()) + (1000 * BITS_A_BYTE * frame.length) / baudRate;
      port.write(frame);
    },
    close(atOnce) {
      if (!port.isOpen) port.once("open", shut);
      else if (atOnce) port.flush(shut);
      else port.drain(shut);
    },
  };
}
