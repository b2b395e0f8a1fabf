import { decimalOf } from "@sint/bridging";
import type { SetpointValue } from "@sint/core";
import { BinaryStream, DataType, type DataValue, Variant, VariantArrayType } from "node-opcua";
import { isAmong, PLAIN_TYPES, type Typed } from "../values.js";

type Words = readonly [high: number, low: number];

/** An Int64 comes as two unsigned words. */
function plainOf(value: unknown, type: string): SetpointValue | undefined {
  if (type === "Int64" || type === "UInt64") {
    const [high, low] = value as Words;
    const whole = (type === "Int64" ? high | 0 : high >>> 0) * 2 ** 32 + (low >>> 0);
    return Number.isSafeInteger(whole) ? whole : undefined;
  }
  if (typeof value === "number")
    return Number.isFinite(value) ? (type === "Float" ? decimalOf(value) : value) : undefined;
  return typeof value === "string" || typeof value === "boolean" ? value : undefined;
}

function wordsOf(value: SetpointValue): Words {
  const whole = BigInt.asUintN(64, BigInt(value));
  return [Number(whole >> 32n), Number(whole & 0xffff_ffffn)];
}

export function typedOf(variant: Variant): Typed {
  const { dataType, arrayType, value } = variant;
  const type = DataType[dataType] ?? "Null";
  if (isAmong(PLAIN_TYPES, type) && arrayType !== VariantArrayType.Matrix && value !== null) {
    const isArray = arrayType === VariantArrayType.Array;
    const all = Array.from(isArray ? value : [value], (each) => plainOf(each, type));
    if (!all.includes(undefined)) return { type, value: (isArray ? all : all[0]) as SetpointValue };
  }
  return { type, base64: base64Of(variant) };
}

function base64Of(variant: Variant): string {
  const stream = new BinaryStream(variant.binaryStoreSize());
  variant.encode(stream);
  return stream.buffer.toString("base64");
}

/** Sets members as they are. A constructor would copy them, and the copy of a PLC's own structure is empty. */
export function holding<T extends object>(holder: T, members: Partial<T>): T {
  return Object.assign(holder, members);
}

/** Undefined for bytes that would not be sent as they are, as one Variant of the type that they were judged as. */
export function variantOf(typed: Typed): Variant | undefined {
  const dataType = DataType[typed.type as keyof typeof DataType];
  if ("value" in typed) {
    const { type, value } = typed;
    const held = (each: SetpointValue) => (type.endsWith("Int64") ? wordsOf(each) : each);
    return typeof value === "object"
      ? new Variant({ dataType, arrayType: VariantArrayType.Array, value: value.map(held) })
      : new Variant({ dataType, arrayType: VariantArrayType.Scalar, value: held(value) });
  }
  const [stream, variant] = [new BinaryStream(Buffer.from(typed.base64, "base64")), new Variant()];
  try {
    variant.decode(stream);
    return variant.dataType === dataType && base64Of(variant) === typed.base64 ? variant : undefined;
  } catch {
    return undefined;
  }
}

/** Null unless it is good, and one plain value that a report can hold. */
export function stateOf({ statusCode, value }: DataValue): SetpointValue | null {
  const isPlain = statusCode.value < 2 ** 30 && value.arrayType === VariantArrayType.Scalar;
  const type = DataType[value.dataType] ?? "";
  const plain = isPlain && isAmong(PLAIN_TYPES, type) ? plainOf(value.value, type) : undefined;
  return plain === undefined || String(plain).length > 1024 ? null : plain;
}
