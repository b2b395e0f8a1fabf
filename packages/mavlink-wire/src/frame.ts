import { checksumOf, extend } from "./checksum.js";
import { type Definition, definitionOf } from "./definitions.js";
import { encode, type Fields } from "./payload.js";

export const START_V1 = 0xfe;
export const START_V2 = 0xfd;
export const SIGNED_FLAG = 1;
/** A link's id, a timestamp of six bytes, and six of a hash. */
export const SIGNATURE_BYTES = 13;

/** A message, apart from who sends it. */
export interface Packet {
  readonly id: number;
  readonly crcExtra: number;
  readonly payload: Buffer;
  /** Undefined for an id that the tables lack. */
  readonly definition: Definition | undefined;
}

export interface Heading {
  readonly version: 1 | 2;
  readonly system: number;
  readonly component: number;
}

export interface Frame extends Packet, Heading {
  readonly isSigned: boolean;
  readonly bytes: Buffer;
}

export function packetOf(name: string, fields: Readonly<Partial<Fields>>): Packet {
  const definition = definitionOf(name) as Definition;
  return { id: definition.id, crcExtra: definition.crcExtra, payload: encode(definition, fields), definition };
}

/** It is written as version 2 where version 1 would lose some of it, or cannot be signed. */
export function writeFrame(
  { id, crcExtra, payload, definition }: Packet,
  { version, system, component }: Heading,
  seq: number,
  signer?: { sign(frame: Buffer): void },
): Buffer {
  let length = payload.length;
  while (length > 1 && payload[length - 1] === 0) length--;
  const baseLength = definition?.baseLength ?? payload.length;
  const isV1 = version === 1 && !signer && id < 256 && length <= baseLength;
  if (isV1) length = baseLength;
  const end = (isV1 ? 6 : 10) + length;
  const frame = Buffer.allocUnsafe(end + 2 + (signer ? SIGNATURE_BYTES : 0)).fill(0);
  frame.set(
    isV1
      ? [START_V1, length, seq, system, component, id]
      : [START_V2, length, signer ? SIGNED_FLAG : 0, 0, seq, system, component, id, id >>> 8, id >>> 16],
  );
  payload.copy(frame, end - length, 0, length);
  frame.writeUInt16LE(extend(checksumOf(frame, 1, end), crcExtra), end);
  signer?.sign(frame);
  return frame;
}
