/** So of the metrics in a message. Reading it holds up the event loop. */
const MAX_FIELDS = 50_000;

/** A varint is a bigint. Everything else is its bytes. */
export type Field = readonly [number: number, wire: Wire, value: bigint | Buffer];

export const WIRE = { varint: 0, fixed64: 1, bytes: 2, fixed32: 5 } as const;
export type Wire = (typeof WIRE)[keyof typeof WIRE];

/** Every field of a message, with its repeats, which a generated decoder would fold away. Undefined if it is damaged or too long. */
export function readFields(bytes: Buffer): Field[] | undefined {
  let at = 0;
  /** Up to seven bytes fit a number, which is many times faster to build. */
  function varint(): number | bigint | undefined {
    let [low, high] = [0, 0n];
    for (let i = 0, scale = 1; i < 10 && at < bytes.length; i++, scale *= 128) {
      const byte = bytes[at++] as number;
      if (i < 7) low += (byte & 0x7f) * scale;
      else high |= BigInt(byte & 0x7f) << BigInt(7 * i);
      if (byte < 0x80) return i < 7 ? low : high >> 64n === 0n ? high | BigInt(low) : undefined;
    }
    return undefined;
  }
  function take(length: number | bigint | undefined): Buffer | undefined {
    if (typeof length !== "number" || length > bytes.length - at) return undefined;
    at += length;
    return bytes.subarray(at - length, at);
  }

  const fields: Field[] = [];
  while (at < bytes.length) {
    const tag = Number(varint() ?? 0);
    const wire = tag & 7;
    const size = wire === WIRE.fixed64 ? 8 : wire === WIRE.fixed32 ? 4 : wire === WIRE.bytes ? varint() : undefined;
    const value = wire === WIRE.varint ? varint() : take(size);
    if (tag < 8 || tag >= 2 ** 32 || value === undefined || fields.length >= MAX_FIELDS) return undefined;
    fields.push([tag >>> 3, wire as Wire, typeof value === "number" ? BigInt(value) : value]);
  }
  return fields;
}

export function writeFields(fields: readonly Field[]): Buffer {
  return Buffer.concat(
    fields.flatMap(([number, wire, value]) => {
      const tag = varintOf(BigInt((number << 3) | wire));
      if (typeof value === "bigint") return [tag, varintOf(value)];
      return wire === WIRE.bytes ? [tag, varintOf(BigInt(value.length)), value] : [tag, value];
    }),
  );
}

function varintOf(value: bigint): Buffer {
  const bytes: number[] = [];
  let rest = value;
  for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return Buffer.from([...bytes, Number(rest)]);
}
