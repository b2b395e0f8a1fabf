import { checksumOf, extend, lastByte } from "./checksum.js";
import { definitionOf } from "./definitions.js";
import { type Frame, SIGNATURE_BYTES, SIGNED_FLAG, START_V1, START_V2 } from "./frame.js";

const EMPTY = Buffer.alloc(0);

/** Finds the frames in a stream of bytes. It never keeps more than one frame's worth. */
export class Framer {
  #rest: Buffer = EMPTY;

  constructor(private readonly found: (frame: Frame) => void) {}

  /** How many bytes may be the start of a frame. */
  get waiting(): number {
    return this.#rest.length;
  }

  /** With `isLast`, as for a datagram, a frame that is not whole was a false start. */
  push(chunk: Buffer, isLast = false): void {
    const bytes = this.#rest.length > 0 ? Buffer.concat([this.#rest, chunk]) : chunk;
    let at = 0;
    while (at < bytes.length) {
      const frame = frameAt(bytes, at);
      if (frame === "short" && !isLast) break;
      if (typeof frame === "object") {
        at += frame.bytes.length;
        this.found(frame);
      } else at++;
    }
    this.#rest = at < bytes.length ? Buffer.from(bytes.subarray(at)) : EMPTY;
  }

  /** For a stream that has paused, so that a false start does not hold up the frames behind it. */
  flush(): void {
    this.push(EMPTY, true);
  }
}

function frameAt(bytes: Buffer, at: number): Frame | "short" | undefined {
  if (bytes[at] !== START_V1 && bytes[at] !== START_V2) return undefined;
  const version = bytes[at] === START_V1 ? 1 : 2;
  const payloadAt = at + (version === 1 ? 6 : 10);
  if (payloadAt > bytes.length) return "short";
  const length = bytes[at + 1] as number;
  const flags = version === 1 ? 0 : (bytes[at + 2] as number);
  // A frame with an incompatibility flag that is not understood must be dropped.
  if (flags > SIGNED_FLAG) return undefined;
  const idAt = at + (version === 1 ? 5 : 7);
  const id = bytes.readUIntLE(idAt, payloadAt - idAt);
  const definition = definitionOf(id);
  if (version === 1 && definition && (length < definition.baseLength || length > definition.length)) return undefined;
  const crcAt = payloadAt + length;
  const end = crcAt + 2 + (flags ? SIGNATURE_BYTES : 0);
  if (end > bytes.length) return "short";

  const [crc, given] = [checksumOf(bytes, at + 1, crcAt), bytes.readUInt16LE(crcAt)];
  // An unknown message's own byte follows from its checksum, and with it the frame can be signed anew.
  const crcExtra = definition?.crcExtra ?? lastByte(crc, given);
  if (extend(crc, crcExtra) !== given) return undefined;
  return {
    version,
    system: bytes[idAt - 2] as number,
    component: bytes[idAt - 1] as number,
    id,
    crcExtra,
    definition,
    payload: bytes.subarray(payloadAt, crcAt),
    isSigned: flags === SIGNED_FLAG,
    bytes: bytes.subarray(at, end),
  };
}
