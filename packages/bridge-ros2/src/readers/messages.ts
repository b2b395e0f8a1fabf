import { err, isErr, type Result, validate } from "@sint/core";
import { z } from "zod";
import { stampToMs } from "../stamps.js";

// As in rosbridge, whatever a message leaves out takes its default.

type Fields = Readonly<Record<string, unknown>>;

export interface Vector3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

const NOTHING: Fields = {};

/** A message's fields, or what is wrong with it. Streams are read by hand, as that is on each of their commands' path. */
export function fieldsOf(value: unknown, where: string, a: string, b: string, c = b): Fields | string {
  if (value === undefined) return NOTHING;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return `${where} must be an object`;
  for (const key in value) {
    if (key !== a && key !== b && key !== c) return `${where} has no field ${JSON.stringify(key.slice(0, 64))}`;
  }
  return value as Fields;
}

function vectorOf(value: unknown, where: string): Vector3 | string {
  const fields = fieldsOf(value, where, "x", "y", "z");
  if (typeof fields === "string") return fields;
  const { x = 0, y = 0, z = 0 } = fields;
  const finite = Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z);
  return finite ? ({ x, y, z } as Vector3) : `${where}.x, y and z must be finite numbers`;
}

/** A Twist and a Wrench are each two vectors. */
export function vectorsOf(value: unknown, what: string, a: string, b: string): [Vector3, Vector3] | string {
  const fields = fieldsOf(value, what, a, b);
  if (typeof fields === "string") return fields;
  const first = vectorOf(fields[a], a);
  if (typeof first === "string") return first;
  const second = vectorOf(fields[b], b);
  return typeof second === "string" ? second : [first, second];
}

export function scaleVector({ x, y, z }: Vector3, ratio: number): Vector3 {
  return { x: x * ratio, y: y * ratio, z: z * ratio };
}

export const amount = z.number().default(0);

/** A time or a duration, in milliseconds. */
export const milliseconds = z
  .unknown()
  .optional()
  .transform(stampToMs)
  .pipe(z.number({ error: "expected { sec, nanosec }, in whole numbers" }));

export const headerSchema = z
  .strictObject({ stamp: milliseconds, frame_id: z.string().max(128).default(""), seq: z.int().optional() })
  .prefault({});

/** A list that a message has, and that SINT lets nobody fill. */
export function emptyList(why: string): z.ZodType {
  return z.array(z.unknown()).max(0, `must be empty, as ${why}`).optional();
}

export function parse<T>(schema: z.ZodType<T>, params: unknown): Result<T, string> {
  const parsed = validate(schema, params === undefined ? {} : params);
  return isErr(parsed) ? err(parsed.failure.message) : (parsed as Result<T, never>);
}
