import { isUtf8 } from "node:buffer";
import { decimalOf, fitsInteger } from "@sint/bridging";
import type { SetpointValue } from "@sint/core";
import { DATA_TYPES, type DataType, VALUE } from "./data-types.js";
import { type Field, WIRE, type Wire } from "./protobuf.js";

const WIRES: Readonly<Record<number, Wire>> = {
  [VALUE.float]: WIRE.fixed32,
  [VALUE.double]: WIRE.fixed64,
  [VALUE.string]: WIRE.bytes,
};

/** Undefined unless the field holds a value of this type, and one that a number can hold exactly. */
export function readValue([number, wire, raw]: Field, type: DataType): SetpointValue | undefined {
  // Implementations disagree on which of the two holds a UInt32.
  const eitherField = type.code === DATA_TYPES.UInt32.code && (number === VALUE.int || number === VALUE.long);
  if ((number !== type.field && !eitherField) || wire !== (WIRES[number] ?? WIRE.varint)) return undefined;
  if (typeof raw === "bigint")
    return type.bits ? integerOf(raw, type.bits, type.signed) : raw <= 1n ? raw === 1n : undefined;
  if (number === VALUE.string) return isUtf8(raw) ? raw.toString() : undefined;
  const value = number === VALUE.float ? decimalOf(raw.readFloatLE()) : raw.readDoubleLE();
  return Number.isFinite(value) ? value : undefined;
}

/** A negative number comes in two's complement of its own width, or of 32 or 64 bits. */
function integerOf(raw: bigint, bits: number, signed = false): number | undefined {
  const width = [bits, 32, 64].find((each) => each >= bits && raw >> BigInt(each) === 0n) as number;
  const value = signed ? BigInt.asIntN(width, raw) : raw;
  const isOfType = value === (signed ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value));
  return isOfType && Number.isSafeInteger(Number(value)) ? Number(value) : undefined;
}

export function fits(value: unknown, { field, bits, signed }: DataType): boolean {
  if (field === VALUE.boolean || field === VALUE.string)
    return typeof value === (field === VALUE.string ? "string" : "boolean");
  if (typeof value !== "number") return false;
  if (!bits) return Number.isFinite(field === VALUE.float ? Math.fround(value) : value);
  return fitsInteger(value, bits, signed);
}

/** For a value that fits. */
export function writeValue(value: SetpointValue, { field, bits }: DataType): Field {
  const wire = WIRES[field] ?? WIRE.varint;
  if (typeof value === "string") return [field, wire, Buffer.from(value)];
  if (typeof value === "boolean") return [field, wire, BigInt(value)];
  if (bits) return [field, wire, BigInt.asUintN(field === VALUE.int ? 32 : 64, BigInt(value))];
  const bytes = Buffer.alloc(field === VALUE.float ? 4 : 8);
  if (field === VALUE.float) bytes.writeFloatLE(value);
  else bytes.writeDoubleLE(value);
  return [field, wire, bytes];
}
