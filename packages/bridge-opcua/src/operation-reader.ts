import {
  err,
  invalidAt,
  isErr,
  makeReading,
  ok,
  type Part,
  type Reader,
  type Result,
  type SetpointValue,
} from "@sint/core";
import { fieldMapReader } from "@sint/gate-policy-gateway";
import type { FieldSettings, RuleSettings } from "./settings.js";
import { describeShape, type Encoded, fitted, isAmong, isInteger, NUMBER_TYPES, type Plain } from "./values.js";

/** A longer string is no setpoint, so a token with a range on it refuses it. */
const MAX_SETPOINT_CHARS = 1024;

/** A command's params. */
export type Values = Record<string, Plain | Encoded>;

/** One written node, or one argument. */
export interface Field extends FieldSettings {
  readonly name: string;
  readonly path: readonly PropertyKey[];
}

/** Every plain value is a setpoint. Those with a physical quantity are one motion besides. */
export function operationReader(
  fields: readonly Field[],
  { stop, ...rule }: RuleSettings,
  parts: readonly Part[] | undefined,
  reportedAs: ReadonlyMap<string, string>,
): Result<Reader> {
  const axes = fields.filter(({ quantity }) => quantity !== "setpoint");
  const unfit = axes.find(({ type, array }) => array || !isAmong(NUMBER_TYPES, type));
  if (unfit) return invalidAt([...unfit.path, "quantity"], "needs a single number");
  if (stop === "always" && fields.length > 0) return invalidAt(["stop"], "always is for a call with no arguments");
  const map = Object.fromEntries(axes.map(({ name, quantity, unit }) => [`/${name}`, { quantity, unit }]));
  const mapped = fieldMapReader({ ...rule, resource: "", actions: [], fields: map });
  if (isErr(mapped)) {
    const { message, path = [] } = mapped.failure;
    const axis = axes.find(({ name }) => path[1] === `/${name}`);
    const at = axis ? [...axis.path, ...path.slice(2)] : path.filter((key) => key !== "fields");
    return invalidAt(at, message.slice(message.indexOf(": ") + 2));
  }
  const motion = mapped.success;
  const axesOf = (values: Values) => Object.fromEntries(axes.map(({ name }) => [name, values[name]]));

  function read(params: unknown, resource: string): ReturnType<Reader["read"]> {
    const given = params ?? {};
    if (typeof given !== "object" || Array.isArray(given)) return err("The params are an object of values by name");
    const stray = Object.keys(given).find((key) => !fields.some(({ name }) => name === key));
    if (stray !== undefined) return err(`${stray.slice(0, 100)} is not among its values`);
    const values: Values = {};
    const setpoints = new Map<string, SetpointValue>();
    for (const field of fields) {
      if (!Object.hasOwn(given, field.name)) return err(`${field.name} is missing`);
      const value = fitted(Reflect.get(given, field.name), field);
      if (value === undefined) return err(`${field.name} must be ${describeShape(field)}`);
      values[field.name] = value;
      if (typeof value !== "object" && String(value).length <= MAX_SETPOINT_CHARS) setpoints.set(field.name, value);
    }
    if (stop === "always") return ok(makeReading("stop", values));
    if (axes.length === 0)
      return ok(
        setpoints.size > 0
          ? makeReading("setpoint", values, { setpoints, parts })
          : makeReading("opaque", values, { parts }),
      );
    const moving = motion.read(axesOf(values), resource);
    if (isErr(moving)) return moving;
    const kind = axes.length < fields.length ? "motion" : moving.success.kind;
    return ok(makeReading(kind, values, { ...moving.success, setpoints, parts }));
  }

  function scale(params: unknown, ratio: number): Values {
    const scaled = motion.scale?.(axesOf(params as Values), ratio) as Record<string, number>;
    for (const { name, type } of axes) if (isInteger(type)) scaled[name] = Math.trunc(scaled[name] as number);
    return { ...(params as Values), ...scaled };
  }

  return ok({ moves: motion.moves, linear: motion.linear, reportedAs, read, scale: motion.scale && scale });
}
