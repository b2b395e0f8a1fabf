import { randomInt } from "node:crypto";
import { hexValue, type Rank, uuidTimeMs } from "@sint/core";
import { REQUEST_WINDOW_MS } from "../decision/checks.js";
import { RATIO_STEPS } from "../decision/slowing.js";

export interface Seen {
  /** A checksum of the content. Two contents that collide count as a repeat, on which nobody acts. */
  readonly digest: number;
  readonly allowed: boolean;
  /** Identifies the authority that allowed it. */
  readonly authority: number;
  readonly rank: Rank;
  /** How it was scaled, if it was. */
  readonly ratio: number | undefined;
}

export function refusedAnswer(digest: number): Seen {
  return { digest, allowed: false, authority: 0, rank: 0, ratio: undefined };
}

const BUCKET_MS = 64;
const MAX_REMEMBERED = 1 << 23;
/** Three words of the id, then the digest, the authority, and the rest packed above a bit that marks the slot used. */
const WORDS = 6;
const MIXER = randomInt(2 ** 31) * 2 + 1;

class Bucket {
  slots = new Int32Array(4 * WORDS);
  count = 0;

  /** The slot that holds this id, or the free one where it belongs. */
  slotOf(a: number, b: number, c: number): number {
    const { slots } = this;
    const capacity = slots.length / WORDS;
    const mixed = Math.imul(Math.imul(Math.imul(a, MIXER) + b, MIXER) + c, MIXER);
    for (let index = mixed >>> Math.clz32(capacity - 1); ; index = (index + 1) & (capacity - 1)) {
      const at = index * WORDS;
      if (slots[at + 5] === 0 || (slots[at] === a && slots[at + 1] === b && slots[at + 2] === c)) return at;
    }
  }

  grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 4);
    for (let from = 0; from < old.length; from += WORDS) {
      if (old[from + 5] === 0) continue;
      const to = this.slotOf(old[from] as number, old[from + 1] as number, old[from + 2] as number);
      for (let word = 0; word < WORDS; word++) this.slots[to + word] = old[from + word] as number;
    }
  }
}

/** A request's id, taken apart once. A bucket stands for the upper bits of its time, and three words hold all the others. */
export class IdBits {
  readonly timeMs: number;
  readonly bucket: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;

  constructor(id: string) {
    this.timeMs = uuidTimeMs(id);
    this.bucket = Math.floor(this.timeMs / BUCKET_MS) | 0;
    this.a = (this.timeMs << 24) | (hexValue(id, 15, 18) << 12) | hexValue(id, 19, 22);
    this.b = (hexValue(id, 22, 23) << 24) | hexValue(id, 24, 30);
    this.c = hexValue(id, 30, 36);
  }
}

/**
 * The request ids of the last minute. They are millions under load, so they live in typed arrays that the garbage
 * collector need not walk, in buckets by their own time that are dropped whole.
 */
export class ReplayWindow {
  /** Ids up to this time may have been seen before a restart, and are not remembered. */
  horizonMs = -Infinity;
  /** The furthest that any id's time has been ahead of the gateway's, rounded up to seconds. */
  aheadMs = 0;
  readonly #buckets = new Map<number, Bucket>();
  #count = 0;
  #sweptAtMs = 0;

  get full(): boolean {
    return this.#count >= MAX_REMEMBERED;
  }

  find({ timeMs, bucket: key, a, b, c }: IdBits, nowMs: number): Seen | "stale" | undefined {
    if (Math.abs(timeMs - nowMs) > REQUEST_WINDOW_MS) return "stale";
    const bucket = this.#buckets.get(key);
    const at = bucket?.slotOf(a, b, c) ?? 0;
    const packed = bucket?.slots[at + 5];
    if (!packed) return timeMs <= this.horizonMs ? "stale" : undefined;
    const [digest, authority] = [bucket.slots[at + 3] as number, bucket.slots[at + 4] as number];
    return {
      digest,
      authority,
      allowed: (packed & 2) !== 0,
      rank: ((packed >> 2) & 3) as Rank,
      ratio: packed >> 4 ? ((packed >> 4) - 1) / RATIO_STEPS : undefined,
    };
  }

  remember({ bucket: key, a, b, c }: IdBits, { digest, allowed, authority, rank, ratio }: Seen): void {
    let bucket = this.#buckets.get(key);
    if (!bucket) {
      bucket = new Bucket();
      this.#buckets.set(key, bucket);
    }
    if (bucket.count * WORDS * 4 >= bucket.slots.length * 3) bucket.grow();
    const at = bucket.slotOf(a, b, c);
    const { slots } = bucket;
    if (slots[at + 5] === 0) {
      bucket.count++;
      this.#count++;
    }
    const scaled = ratio === undefined ? 0 : Math.round(ratio * RATIO_STEPS) + 1;
    slots[at] = a;
    slots[at + 1] = b;
    slots[at + 2] = c;
    slots[at + 3] = digest;
    slots[at + 4] = authority;
    slots[at + 5] = 1 | (allowed ? 2 : 0) | (rank << 2) | (scaled << 4);
  }

  forget(nowMs: number): void {
    if (nowMs - this.#sweptAtMs < 1000) return;
    this.#sweptAtMs = nowMs;
    const oldest = Math.floor((nowMs - REQUEST_WINDOW_MS) / BUCKET_MS);
    for (const [key, bucket] of this.#buckets) {
      // Keys wrap around at 32 bits, and so does their difference.
      if (((key - oldest) | 0) >= 0) continue;
      this.#buckets.delete(key);
      this.#count -= bucket.count;
    }
  }
}
