// Between rclnodejs's values and the JSON that rosbridge makes of them.
import { fitsInteger } from "@sint/bridging";
import type { FieldType, MessageType } from "./rclnodejs.js";
import { typeNamed } from "./ros.js";

/** What an empty message holds, since C allows no empty structure. */
const FILLER = /^(_dummy|structure_needs_at_least_one_member)$/;
const BYTES = /^(uint8|byte|char)$/;

export function toJson(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.length).toString("base64");
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], toJson);
  const fields: Record<string, unknown> = {};
  for (const key in value) if (!FILLER.test(key)) fields[key] = toJson((value as typeof fields)[key]);
  return fields;
}

export function hasField({ ROSMessageDef }: MessageType, name: string, type: string): boolean {
  return ROSMessageDef.fields.some((field) => field.name === name && field.type.type === type && !field.type.isArray);
}

/** Throws for whatever rclnodejs would coerce, cut short or drop, since that would not be what was judged. */
export function fromJson(value: unknown, { ROSMessageDef }: MessageType, where = "the message"): object {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new Error(`${where} must be an object`);
  const fields: Record<string, unknown> = {};
  for (const [key, given] of Object.entries(value)) {
    const type = ROSMessageDef.fields.find(({ name }) => name === key)?.type;
    if (!type) throw new Error(`${where} has no field ${JSON.stringify(key.slice(0, 64))}`);
    fields[key] = type.isArray ? listOf(given, type, key) : itemOf(given, type, key);
  }
  return fields;
}

function listOf(given: unknown, type: FieldType, where: string): unknown {
  const isBase64 = typeof given === "string" && BYTES.test(type.type);
  if (!isBase64 && !Array.isArray(given)) throw new Error(`${where} must be a list`);
  const items = isBase64 ? Buffer.from(given, "base64") : (given as unknown[]).map((item) => itemOf(item, type, where));
  const { arraySize, isUpperBound } = type;
  if (arraySize && (isUpperBound ? items.length > arraySize : items.length !== arraySize))
    throw new Error(`${where} must have ${isUpperBound ? "at most " : ""}${arraySize} items`);
  return items;
}

function itemOf(
  given: unknown,
  { isPrimitiveType, pkgName, type, stringUpperBound }: FieldType,
  where: string,
): unknown {
  if (!isPrimitiveType) return fromJson(given, typeNamed(`${pkgName}/msg/${type}`), where);
  const isFloat = type.startsWith("float");
  // JSON has no NaN, and rosbridge writes null for it.
  if (isFloat && given === null) return Number.NaN;
  const bits = Number(/\d+/.exec(type)?.[0] ?? 8);
  const fits =
    type === "bool"
      ? typeof given === "boolean"
      : type.endsWith("string")
        ? typeof given === "string" && !given.includes("\0") && given.length <= (stringUpperBound || Infinity)
        : typeof given === "number" && (isFloat || fitsInteger(given, bits, type.startsWith("int")));
  if (!fits) throw new Error(`${where} must be a ${type}`);
  return bits === 64 && !isFloat ? BigInt(given as number) : given;
}
