import { hash, timingSafeEqual } from "node:crypto";
import { type Frame, SIGNATURE_BYTES } from "./frame.js";

// https://mavlink.io/en/guide/message_signing.html

const EPOCH_MS = Date.UTC(2015, 0, 1);
const TICKS_A_MS = 100;
const NEW_STREAM_TICKS = 60_000 * TICKS_A_MS;
const HASH_BYTES = 6;
const MAX_STREAMS = 1024;

const ticksAt = (unixMs: number) => Math.floor((unixMs - EPOCH_MS) * TICKS_A_MS);

function hashOf(key: Buffer, frame: Buffer): Buffer {
  return hash("sha256", Buffer.concat([key, frame], key.length + frame.length - HASH_BYTES), "buffer");
}

/** When a signed frame says that it was made. */
export function signedAtMs(frame: Frame): number {
  return EPOCH_MS + ticksOf(frame) / TICKS_A_MS;
}

function ticksOf({ bytes }: Frame): number {
  return bytes.readUIntLE(bytes.length - SIGNATURE_BYTES + 1, 6);
}

export function isSignedBy({ isSigned, bytes }: Frame, key: Buffer): boolean {
  return isSigned && timingSafeEqual(hashOf(key, bytes).subarray(0, HASH_BYTES), bytes.subarray(-HASH_BYTES));
}

/** Signs frames as they are sent. No timestamp repeats, whatever the clock does. */
export class Signer {
  #ticks = 0;

  constructor(
    private readonly key: Buffer,
    private readonly linkId = 0,
    private readonly nowMs: () => number = Date.now,
  ) {}

  /** A peer whose clock is ahead would take this one's frames for old. */
  follow(frame: Frame): void {
    this.#ticks = Math.max(this.#ticks, Math.min(ticksOf(frame), 2 ** 47));
  }

  /** Fills in the last bytes of a frame. */
  sign(frame: Buffer): void {
    this.#ticks = Math.max(this.#ticks + 1, ticksAt(this.nowMs()));
    frame[frame.length - SIGNATURE_BYTES] = this.linkId;
    frame.writeUIntLE(this.#ticks, frame.length - SIGNATURE_BYTES + 1, 6);
    hashOf(this.key, frame).copy(frame, frame.length - HASH_BYTES, 0, HASH_BYTES);
  }
}

/** The timestamps of one key's streams. */
export class ReplayGuard {
  readonly #latest = new Map<number, number>();

  /** For a frame whose signature is good. */
  isFresh(frame: Frame, nowMs: number): boolean {
    const { system, component, bytes } = frame;
    const stream = (system << 16) | (component << 8) | (bytes[bytes.length - SIGNATURE_BYTES] as number);
    const [ticks, latest, oldest] = [ticksOf(frame), this.#latest.get(stream), ticksAt(nowMs) - NEW_STREAM_TICKS];
    if (latest === undefined ? ticks < oldest || !this.#makeRoom(oldest) : ticks <= latest) return false;
    this.#latest.set(stream, ticks);
    return true;
  }

  /** Only a stream whose frames are all too old to start it again can be forgotten. */
  #makeRoom(oldest: number): boolean {
    if (this.#latest.size < MAX_STREAMS) return true;
    for (const [stream, latest] of this.#latest) if (latest < oldest) this.#latest.delete(stream);
    return this.#latest.size < MAX_STREAMS;
  }
}
