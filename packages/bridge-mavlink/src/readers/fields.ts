import { err, isErr, ok, type Result, validate } from "@sint/core";
import { type Definition, definitionOf, type Fields } from "@sint/mavlink-wire";
import { z } from "zod";

const MAX_FLOAT = 3.4e38;
/** These say how a command travels, and not what it does. Its resource names it. */
export const NOT_OF_A_COMMAND = ["command", "confirmation", "current", "autocontinue"];

const schemas = new Map<string, z.ZodType<Fields>>();

function scalarSchema({ type, size, count }: Definition["fields"][number]): z.ZodType {
  if (type === "char")
    return z
      .string()
      .max(count)
      .regex(/^[ -~]*$/, "expected printable ASCII")
      .default("");
  if (type === "float" || type === "double") return z.number().min(-MAX_FLOAT).max(MAX_FLOAT).nullable().default(0);
  if (size === 8) return z.union([z.string().regex(/^-?\d{1,20}$/), z.int()]).default(0);
  const [span, isSigned] = [2 ** (8 * size), type.startsWith("int")];
  return z
    .int()
    .min(isSigned ? -span / 2 : 0)
    .max((isSigned ? span / 2 : span) - 1)
    .default(0);
}

/** A field that is left out is 0, but for the target, which is then the vehicle's autopilot. Null is NaN. */
export function schemaOf(message: string, without: readonly string[] = []): z.ZodType<Fields> {
  const key = `${message} ${without}`;
  const known = schemas.get(key);
  if (known) return known;
  const fields = (definitionOf(message) as Definition).fields.filter(({ name }) => !without.includes(name));
  const shape = fields.map((field) => {
    const { name, type, count } = field;
    if (name === "target_system" || name === "target_component") return [name, z.int().min(0).max(255).optional()];
    return [
      name,
      count > 0 && type !== "char" ? z.array(scalarSchema(field)).max(count).default([]) : scalarSchema(field),
    ];
  });
  const schema = z.compile(z.strictObject(Object.fromEntries(shape))) as z.ZodType<Fields>;
  schemas.set(key, schema);
  return schema;
}

/** What is judged is what the vehicle will read, and a float on the wire has 24 bits. */
export function asSent(message: string, fields: Fields): Fields {
  for (const { name, type } of (definitionOf(message) as Definition).fields) {
    const value = fields[name];
    if (type === "float" && typeof value === "number") fields[name] = Math.fround(value);
  }
  return fields;
}

/** The fields of a message, or of a command: a COMMAND_INT's if it has a `frame`, and else a COMMAND_LONG's. */
export function parseFields(name: string, params: unknown): Result<Fields, string> {
  const isCommand = name.startsWith("MAV_CMD_");
  const message = isCommand ? ("frame" in Object(params) ? "COMMAND_INT" : "COMMAND_LONG") : name;
  const parsed = validate(schemaOf(message, isCommand ? NOT_OF_A_COMMAND : []), params ?? {});
  if (isErr(parsed)) return err(parsed.failure.message);
  // An integer parameter of PX4 has more bits than a float.
  return ok(name === "PARAM_SET" ? parsed.success : asSent(message, parsed.success));
}

/** NaN for null. */
export function numberOf(fields: Fields, name: string): number {
  return (fields[name] as number | null | undefined) ?? Number.NaN;
}

/** Firmware truncates or rounds, so 0.6 would be one thing to one autopilot and the other to the next. */
export function notAmong(fields: Fields, name: string, values: readonly number[]): string | undefined {
  return values.includes(numberOf(fields, name)) ? undefined : `${name} must be exactly one of ${values.join(", ")}`;
}
