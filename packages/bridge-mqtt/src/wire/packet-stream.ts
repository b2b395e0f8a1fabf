import type { Duplex } from "node:stream";
import type { Turns } from "@sint/bridging";
import { messageOf } from "@sint/core";
import { generate, type Packet, parser, writeToStream } from "mqtt-packet";
import { REASON } from "./reasons.js";
import { readShort, writeShort } from "./short-packets.js";

// Its cache is 65,536 buffers, made while the first packet waits.
writeToStream.cacheNumbers = false;

const EMPTY = Buffer.alloc(0);
const LINGER_MS = 1000;

/** 4 is 3.1.1. */
export type Version = 4 | 5;

export interface StreamEvents {
  /** `frame` is the packet's own bytes. */
  received(packet: Packet, frame: Buffer): void;
  /** Nothing is received after it. */
  malformed(reasonCode: number, why: string): void;
  /** Comes after every whole packet that the peer had sent. */
  closed(): void;
}

/** MQTT packets over a socket. It cuts the frames itself, so that one too large is refused before any of it is kept. */
export class PacketStream {
  readonly #parser;
  #parsed: Packet | Error | undefined;
  #bytes: Buffer = EMPTY;
  #at = 0;
  /** What has come behind `#bytes`, kept apart until a whole frame is there. */
  #later: Buffer[] = [];
  #laterSize = 0;
  #unsent: Buffer[] = [];
  #unsentSize = 0;
  #holds = 0;
  #reading = true;
  #draining = false;
  #socketClosed = false;
  #closed = false;

  constructor(
    readonly socket: Duplex,
    public version: Version,
    public maxBytes: number,
    private readonly turns: Turns,
    private readonly events: StreamEvents,
  ) {
    const keep = (parsed: Packet | Error) => {
      this.#parsed ??= parsed;
    };
    this.#parser = parser({ protocolVersion: version }).on("packet", keep).on("error", keep);
    socket.on("data", (chunk: Buffer) => {
      if (!this.#reading) return;
      this.#later.push(chunk);
      this.#laterSize += chunk.length;
      this.#drain();
    });
    // Every error is followed by a close.
    socket.on("error", () => undefined);
    socket.on("end", () => this.#endSocket());
    socket.on("close", () => {
      this.#socketClosed = true;
      this.#drain();
    });
  }

  /** The bytes that the system has not taken yet. */
  get backlog(): number {
    return this.#unsentSize + this.socket.writableLength;
  }

  /** Nothing is received until the returned function is called. */
  hold(): () => void {
    let held = true;
    this.#holds++;
    return () => {
      if (held && --this.#holds === 0) this.#drain();
      held = false;
    };
  }

  /** Holds `other` until this stream's peer has caught up. */
  pushBack(other: PacketStream): void {
    this.flush();
    if (!this.socket.writableNeedDrain) return;
    const release = other.hold();
    const resume = () => {
      this.socket.off("drain", resume).off("close", resume);
      release();
    };
    this.socket.on("drain", resume).on("close", resume);
  }

  encode(packet: Packet): Buffer {
    return writeShort(packet, this.version) ?? generate(packet, { protocolVersion: this.version });
  }

  send(packet: Packet): void {
    this.write(this.encode(packet));
  }

  /** What is written in one tick leaves together. */
  write(frame: Buffer): void {
    if (this.#unsent.push(frame) === 1) process.nextTick(this.flush);
    this.#unsentSize += frame.length;
  }

  readonly flush = (): void => {
    const [unsent, size] = [this.#unsent, this.#unsentSize];
    if (unsent.length === 0) return;
    this.#unsent = [];
    this.#unsentSize = 0;
    if (this.socket.writable) this.socket.write(unsent.length === 1 ? unsent[0] : Buffer.concat(unsent, size));
  };

  /** Receives no more, and lets what was written go out. */
  end(): void {
    this.#reading = false;
    this.#bytes = EMPTY;
    this.#later = [];
    this.socket.resume();
    this.#endSocket();
    this.#drain();
  }

  #endSocket(): void {
    this.flush();
    if (this.socket.writableEnded || this.socket.destroyed) return;
    this.socket.end();
    const impatient = setTimeout(() => this.socket.destroy(), LINGER_MS);
    this.socket.once("close", () => clearTimeout(impatient));
  }

  readonly #drain = (): void => {
    if (this.#draining || this.#closed) return;
    this.#draining = true;
    let size = 0;
    while (this.#reading && this.#holds === 0) {
      size = this.#nextSize();
      if (size === 0) break;
      if (!this.turns.take()) {
        this.turns.wait(this.#drain);
        break;
      }
      this.#at += size;
      this.#parse(this.#bytes.subarray(this.#at - size, this.#at));
    }
    this.#draining = false;
    if (this.#reading && (size > 0 || this.#holds > 0)) this.socket.pause();
    else if (!this.#socketClosed) this.socket.resume();
    else {
      this.#closed = true;
      this.events.closed();
    }
  };

  /** The size of the next frame, once all of it lies in `#bytes`. Otherwise 0. */
  #nextSize(): number {
    let size = this.#declaredSize();
    const left = this.#bytes.length - this.#at;
    if (size > left || size === 0) {
      if (this.#laterSize === 0 || left + this.#laterSize < size) return this.#checked(size, 0);
      const [only] = this.#later;
      this.#bytes =
        left === 0 && only?.length === this.#laterSize
          ? only
          : Buffer.concat([this.#bytes.subarray(this.#at), ...this.#later]);
      this.#at = this.#laterSize = 0;
      this.#later = [];
      size = this.#declaredSize();
    }
    return this.#checked(size, size <= this.#bytes.length - this.#at ? size : 0);
  }

  #checked(declared: number, ready: number): number {
    if (declared <= this.maxBytes) return ready;
    if (declared === Infinity) this.#refuse(REASON.malformed, "The remaining length has more than four bytes");
    else this.#refuse(REASON.tooLarge, `A packet may have ${this.maxBytes} bytes at most`);
    return 0;
  }

  /** 1.5.5: the fixed header's variable byte integer. 0 while it is incomplete. */
  #declaredSize(): number {
    let length = 0;
    for (let i = 0; i < 4; i++) {
      const byte = this.#bytes[this.#at + 1 + i];
      if (byte === undefined) return 0;
      length |= (byte & 0x7f) << (7 * i);
      if (byte < 0x80) return length + i + 2;
    }
    return Infinity;
  }

  #parse(frame: Buffer): void {
    try {
      this.#parsed = readShort(frame, this.version);
      if (!this.#parsed) this.#parser.parse(frame);
    } catch (thrown) {
      this.#parsed = new Error(messageOf(thrown));
    }
    const parsed = this.#parsed;
    this.#parsed = undefined;
    if (parsed && !(parsed instanceof Error)) this.events.received(parsed, frame);
    else this.#refuse(REASON.malformed, parsed?.message ?? "The packet is cut short");
  }

  #refuse(reasonCode: number, why: string): void {
    this.#reading = false;
    this.events.malformed(reasonCode, why);
  }
}
