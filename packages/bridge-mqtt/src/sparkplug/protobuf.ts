/** A varint is a bigint. Everything else is its bytes. */
export type Field = readonly [number: number, wire: Wire, value: bigint | Buffer];

export const WIRE = { varint: 0, fixed64: 1, bytes: 2, fixed32: 5 } as const;
export type Wire = (typeof WIRE)[keyof typeof WIRE];

/** Every field of a message, with its repeats, which a generated decoder would fold away. Undefined if it is damaged. */
export function readFields(bytes: Buffer): Field[] | undefined {
  let at = 0;
  function varint(): bigint | undefined {
    let value = 0n;
    for (let shift = 0n; shift < 70n && at < bytes.length; shift += 7n) {
      const byte = bytes[at++] as number;
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value >> 64n === 0n ? value : undefined;
    }
    return undefined;
  }
  function take(length: bigint | undefined): Buffer | undefined {
    if (length === undefined || length > bytes.length - at) return undefined;
    at += Number(length);
    return bytes.subarray(at - Number(length), at);
  }

  const fields: Field[] = [];
  while (at < bytes.length) {
    const tag = Number(varint() ?? 0n);
    const wire = tag & 7;
    const size = wire === WIRE.fixed64 ? 8n : wire === WIRE.fixed32 ? 4n : wire === WIRE.bytes ? varint() : undefined;
    const value = wire === WIRE.varint ? varint() : take(size);
    if (tag < 8 || tag >= 2 ** 32 || value === undefined) return undefined;
    fields.push([tag >>> 3, wire as Wire, value]);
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
