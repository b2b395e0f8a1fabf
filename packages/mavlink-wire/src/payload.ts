import type { Definition, Field, Scalar } from "./definitions.js";

/** As JSON can hold it: NaN is null, and an integer of 64 bits is its digits. A character is one byte. */
export type Value = number | string | null | readonly Value[];
export type Fields = Record<string, Value>;

interface Codec {
  read(bytes: Buffer, at: number): Value;
  write(bytes: Buffer, at: number, value: Value): void;
}

const orNull = (value: number) => (Number.isNaN(value) ? null : value);

function integer(size: number, isSigned: boolean): Codec {
  return {
    read: (bytes, at) => (isSigned ? bytes.readIntLE(at, size) : bytes.readUIntLE(at, size)),
    write: (bytes, at, value) =>
      isSigned ? bytes.writeIntLE(value as number, at, size) : bytes.writeUIntLE(value as number, at, size),
  };
}

const CODECS: Readonly<Record<Exclude<Scalar, "char">, Codec>> = {
  int8_t: integer(1, true),
  uint8_t: integer(1, false),
  int16_t: integer(2, true),
  uint16_t: integer(2, false),
  int32_t: integer(4, true),
  uint32_t: integer(4, false),
  int64_t: {
    read: (bytes, at) => String(bytes.readBigInt64LE(at)),
    write: (bytes, at, value) => bytes.writeBigInt64LE(BigInt.asIntN(64, BigInt(value as string)), at),
  },
  uint64_t: {
    read: (bytes, at) => String(bytes.readBigUInt64LE(at)),
    write: (bytes, at, value) => bytes.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value as string)), at),
  },
  float: {
    read: (bytes, at) => orNull(bytes.readFloatLE(at)),
    write: (bytes, at, value) => bytes.writeFloatLE((value as number | null) ?? Number.NaN, at),
  },
  double: {
    read: (bytes, at) => orNull(bytes.readDoubleLE(at)),
    write: (bytes, at, value) => bytes.writeDoubleLE((value as number | null) ?? Number.NaN, at),
  },
};

/** MAVLink 2 leaves out a payload's last zeros. What lies past the known fields is not read. */
export function decode({ fields, length }: Definition, payload: Buffer): Fields {
  const bytes = payload.length < length ? Buffer.concat([payload], length) : payload;
  const decoded: Fields = {};
  for (const field of fields) decoded[field.name] = read(field, bytes);
  return decoded;
}

function read({ type, offset, size, count }: Field, bytes: Buffer): Value {
  if (type === "char") return bytes.toString("latin1", offset, offset + count).split("\0", 1)[0] as string;
  const codec = CODECS[type];
  if (count === 0) return codec.read(bytes, offset);
  return Array.from({ length: count }, (_, index) => codec.read(bytes, offset + index * size));
}

/** A field that is left out is 0. It throws for an integer that does not fit. */
export function encode({ fields, length }: Definition, values: Readonly<Partial<Fields>>): Buffer {
  const bytes = Buffer.allocUnsafe(length).fill(0);
  for (const { name, type, offset, size, count } of fields) {
    const value = values[name];
    if (value === undefined) continue;
    if (type === "char") bytes.write(value as string, offset, count, "latin1");
    else if (count === 0) CODECS[type].write(bytes, offset, value);
    else
      for (const [index, each] of (value as Value[]).slice(0, count).entries())
        CODECS[type].write(bytes, offset + index * size, each);
  }
  return bytes;
}
