import { createSocket, type RemoteInfo, type Socket } from "node:dgram";
import { lookup } from "node:dns";
import { isIP, isIPv6 } from "node:net";
import type { Duplex } from "node:stream";
import type { Turns } from "@sint/bridging";
import type { Framer } from "@sint/mavlink-wire";

/** So much is read in one turn. Longer datagrams are dropped. */
const MAX_DATAGRAM_BYTES = 4096;
const MAX_UNREAD = 2048;
const MAX_WAIT_MS = 250;
/** A frame of the longest kind takes 49 ms at 57,600 baud. */
const STALL_MS = 250;

/** Its datagrams leave in the tick of their `send`, which Node's own look-up of a plain address would put off. */
export function udpSocket(host: string): Socket {
  return createSocket({
    type: isIPv6(host) ? "udp6" : "udp4",
    recvBufferSize: 1 << 20,
    lookup: (name, family, found) => (isIP(name) ? found(null, name, isIP(name)) : lookup(name, family, found)),
  });
}

/** Hands each datagram over in its turn. UDP cannot slow a sender down, so under a flood those that wait too long are dropped. */
export function readDatagrams(socket: Socket, turns: Turns, take: (bytes: Buffer, from: RemoteInfo) => void): void {
  const unread: (readonly [bytes: Buffer, from: RemoteInfo, atMs: number])[] = [];
  function read(): void {
    for (let next = unread[0]; next && turns.take(); next = unread[0]) {
      unread.shift();
      if (performance.now() - next[2] < MAX_WAIT_MS) take(next[0], next[1]);
    }
    if (unread.length > 0) turns.wait(read);
  }
  socket.on("close", () => unread.splice(0));
  socket.on("message", (bytes, from) => {
    // Nothing can be sent back to the port 0.
    if (bytes.length > MAX_DATAGRAM_BYTES || from.port === 0 || unread.length >= MAX_UNREAD) return;
    if (unread.push([bytes, from, performance.now()]) === 1) read();
  });
}

/** Feeds a stream to a framer, a turn's worth at a time. */
export function readFrames(stream: Duplex, framer: Framer, turns: Turns): void {
  let stalled: NodeJS.Timeout | undefined;
  let fedBytes = 0;
  function feed(chunk: Buffer): void {
    let at = 0;
    for (; at < chunk.length && turns.take(); at += MAX_DATAGRAM_BYTES) {
      const piece = chunk.subarray(at, at + MAX_DATAGRAM_BYTES);
      framer.push(piece);
      fedBytes += piece.length;
    }
    // The timer runs for as long as it is the same start that waits.
    if (framer.waiting !== fedBytes || at < chunk.length) {
      clearTimeout(stalled);
      stalled = undefined;
      fedBytes = framer.waiting;
    }
    if (at < chunk.length) {
      stream.pause();
      turns.wait(() => stream.destroyed || feed(chunk.subarray(at)));
      return;
    }
    if (framer.waiting > 0) stalled ??= setTimeout(flush, STALL_MS).unref();
    stream.resume();
  }
  function flush(): void {
    stalled = undefined;
    fedBytes = 0;
    if (!stream.destroyed) framer.flush();
  }
  stream.on("data", feed);
}
