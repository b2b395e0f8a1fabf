import { decimalOf, fitsInteger } from "@sint/bridging";
import type { SetpointValue } from "@sint/core";

const INTEGERS = {
  SByte: [8, true],
  Byte: [8, false],
  Int16: [16, true],
  UInt16: [16, false],
  Int32: [32, true],
  UInt32: [32, false],
  Int64: [64, true],
  UInt64: [64, false],
} as const;
type Integer = keyof typeof INTEGERS;

export const NUMBER_TYPES = [...(Object.keys(INTEGERS) as Integer[]), "Float", "Double"] as const;
/** Those that JSON can hold, and so a token can limit. */
export const PLAIN_TYPES = ["Boolean", ...NUMBER_TYPES, "String"] as const;
// biome-ignore format: a list reads better than a column
export const TYPES = [
  ...PLAIN_TYPES,
  "DateTime", "Guid", "ByteString", "XmlElement", "NodeId", "ExpandedNodeId", "StatusCode", "QualifiedName", "LocalizedText",
  "ExtensionObject",
] as const;
export type TypeName = (typeof TYPES)[number];

export type Plain = SetpointValue | readonly SetpointValue[];
/** A Variant's own bytes. */
export interface Encoded {
  readonly type: string;
  readonly base64: string;
}
/** A Variant as JSON. What JSON cannot hold exactly, such as NaN or an Int64 beyond 2^53, is encoded. */
export type Typed = { readonly type: string; readonly value: Plain } | Encoded;

export interface Shape {
  readonly type: TypeName;
  readonly array: boolean;
}

export const isAmong = (types: readonly string[], type: string): boolean => types.includes(type);

/** As a command's params hold it. */
export function bare(typed: Typed): Plain | Encoded {
  return "value" in typed ? typed.value : typed;
}

export function typed(value: Plain | Encoded, { type }: Shape): Typed {
  return typeof value === "object" && "base64" in value ? value : { type, value };
}

/** The value that the PLC would get. Undefined unless it fits. */
export function fitted(value: unknown, { type, array }: Shape): Plain | Encoded | undefined {
  if (Array.isArray(value)) {
    const all = array ? value.map((each) => fittedScalar(each, type)) : [undefined];
    return all.includes(undefined) ? undefined : (all as SetpointValue[]);
  }
  if (typeof value !== "object") return array ? undefined : fittedScalar(value, type);
  const { type: said, base64, ...rest } = Object(value);
  const isOpaque = array || !isAmong(PLAIN_TYPES, type);
  const isSound = typeof base64 === "string" && Buffer.from(base64, "base64").toString("base64") === base64;
  return isOpaque && isSound && said === type && Object.keys(rest).length === 0 ? { type, base64 } : undefined;
}

function fittedScalar(value: unknown, type: TypeName): SetpointValue | undefined {
  if (type === "Boolean") return typeof value === "boolean" ? value : undefined;
  if (type === "String") return typeof value === "string" ? value : undefined;
  if (typeof value !== "number" || !isAmong(NUMBER_TYPES, type)) return undefined;
  if (isInteger(type)) return fitsInteger(value, INTEGERS[type][0], INTEGERS[type][1]) ? value + 0 : undefined;
  const held = type === "Float" ? decimalOf(Math.fround(value)) : value;
  return Number.isFinite(held) ? held + 0 : undefined;
}

export function isInteger(type: string): type is Integer {
  return Object.hasOwn(INTEGERS, type);
}

export function describeShape({ type, array }: Shape): string {
  if (!isAmong(PLAIN_TYPES, type)) return `an encoded ${type}`;
  const one =
    type === "Float" || type === "Double" ? `finite ${type}` : type.endsWith("64") ? `${type} within 2^53` : type;
  return array ? `an array, each item a ${one}` : `a single ${one}`;
}
