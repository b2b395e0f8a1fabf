import {
  BODY_FRAME,
  err,
  invalidAt,
  isErr,
  makeReading,
  norm,
  ok,
  type Reader,
  type Reading,
  type Result,
  type Rule,
  type SetpointValue,
  type Waypoint,
  WGS84,
} from "@sint/core";
import { DEGREES, type FieldQuantity, UNITS } from "./units.js";

const MAX_WAYPOINTS = 1000;
const MAX_SETPOINT_CHARS = 1024;
const VELOCITY: readonly FieldQuantity[] = ["velocityX", "velocityY", "velocityZ"];
const RATES: readonly FieldQuantity[] = [...VELOCITY, "speed", "yawRate", "angularVelocity", "jointVelocity"];
const EFFORTS: readonly FieldQuantity[] = ["force", "torque"];
const REPEATABLE: readonly FieldQuantity[] = ["angularVelocity", "jointVelocity", ...EFFORTS, "setpoint", "ignore"];

interface Field {
  readonly pointer: string;
  /** Where the field lies in `{ "": payload }`, so that a bare value has a parent too. */
  readonly keys: readonly string[];
  readonly quantity: FieldQuantity;
  readonly toSi: number;
  readonly name: string;
}

type Parent = Record<string, unknown>;

const copyOf = (params: unknown): Parent => ({ "": asJson(params) });

/** What writing a value as JSON and reading it back gives. For one flat object of scalars, that is a plain copy. */
function asJson(value: unknown): unknown {
  if (value && Object.getPrototypeOf(value) === Object.prototype) {
    const copy = { ...value };
    if (Object.values(copy).every(survivesJson)) return copy;
  }
  return JSON.parse(JSON.stringify(value) ?? "null");
}

function survivesJson(value: unknown): boolean {
  return typeof value === "string" || typeof value === "boolean" || (Number.isFinite(value) && !Object.is(value, -0));
}

/** For a resource with no field map: a command with no quantity. */
export function opaqueReader(kind: "opaque" | "stop"): Reader {
  return { moves: false, linear: "none", read: (params) => ok(makeReading(kind, copyOf(params)[""])) };
}

/** The reader for JSON payloads: each RFC 6901 pointer of a rule's `fields` names a quantity and its unit. */
export function fieldMapReader(rule: Rule): Result<Reader> {
  const compiled = compileFields(rule);
  if (isErr(compiled)) return err(compiled.failure);
  const fields = compiled.success;
  const among = (...wanted: FieldQuantity[]) => fields.filter(({ quantity }) => wanted.includes(quantity));
  const has = (...wanted: FieldQuantity[]) => among(...wanted).length > 0;

  const goes = has("goalX", "goalY", "goalZ", "path");
  if (goes) {
    const whole = has("path") ? !has("goalX", "goalY", "goalZ") : has("goalX") && has("goalY");
    if (!whole || has(...VELOCITY))
      return invalidAt(["fields"], "a goal is goalX and goalY, or a path, and no velocity");
    if (!rule.frame) return invalidAt(["frame"], "is missing; a goal needs the name of its frame");
    if (has("speed") === (rule.speedMps !== undefined)) {
      return invalidAt(["speedMps"], "a goal needs either a speed field, or speedMps for the speed the device uses");
    }
  }
  if (has("speed") && has(...VELOCITY)) return invalidAt(["fields"], "map either a speed or a velocity, not both");

  const shape = { goes, directed: has(...VELOCITY), streamed: !goes && has(...RATES), forceful: has(...EFFORTS) };
  const moves = goes || has(...RATES, ...EFFORTS);
  const scaled = has(...RATES) ? among(...RATES) : among(...EFFORTS);
  const mapped = treeOf(fields);
  const needsSpeed = goes && has("speed");

  function read(params: unknown): Result<Reading, string> {
    const root = copyOf(params);
    const values = new FieldValues();
    for (const field of fields) {
      const fault = values.take(field, parentOf(root, field)?.[field.keys.at(-1) as string], rule.frame === WGS84);
      if (fault) return err(`${field.pointer || "The payload"} ${fault}`);
    }
    const stray = unmapped(root[""], mapped.get(""), true);
    if (stray !== undefined) return err(`${stray.slice(0, 200) || "The payload"} is not in the field map`);
    // Many devices take a goal's speed of zero to mean their own default, or no limit.
    if (needsSpeed && values.one("speed") <= 0) return err("A goal's speed must be above zero");
    return ok(toReading(root[""], values, rule, shape, moves));
  }

  function scale(params: unknown, ratio: number): unknown {
    const root = copyOf(params);
    for (const field of scaled) {
      const [parent, key] = [parentOf(root, field) as Parent, field.keys.at(-1) as string];
      parent[key] = (parent[key] as number) * ratio;
    }
    return root[""];
  }

  const linear = goes || shape.directed ? "directed" : has("speed") ? "speed" : "none";
  return ok({ moves, linear, read, scale: moves && rule.speedMps === undefined ? scale : undefined });
}

function compileFields(rule: Rule): Result<Field[]> {
  const fields: Field[] = [];
  for (const [pointer, { quantity, unit, name }] of Object.entries(rule.fields ?? {})) {
    const onEarth = rule.frame === WGS84 && ["goalX", "goalY", "path"].includes(quantity);
    const units: Readonly<Record<string, number>> | undefined = onEarth ? DEGREES : UNITS[quantity];
    if (units && !Object.hasOwn(units, unit ?? "")) {
      return invalidAt(["fields", pointer, "unit"], `expected one of ${Object.keys(units).join(", ")}`);
    }
    const keys = pointer.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    const field = { pointer, keys, quantity, toSi: units?.[unit ?? ""] ?? 1, name: name ?? (keys.at(-1) || "value") };
    const twin = fields.find(
      (other) =>
        other.quantity === quantity &&
        (!REPEATABLE.includes(quantity) || (quantity === "setpoint" && other.name === field.name)),
    );
    if (twin) return invalidAt(["fields", pointer], `is the same ${quantity} as ${twin.pointer}`);
    fields.push(field);
  }
  return ok(fields);
}

function parentOf(root: Parent, { keys }: Field): Parent | undefined {
  let parent: unknown = root;
  for (let depth = 0; holds(parent, keys[depth] as string); depth++) {
    if (depth === keys.length - 1) return parent;
    parent = parent[keys[depth] as string];
  }
  return undefined;
}

function holds(value: unknown, key: string): value is Parent {
  return (
    typeof value === "object" &&
    value !== null &&
    Object.hasOwn(value, key) &&
    !(key === "length" && Array.isArray(value))
  );
}

/** The pointers, key by key. `true` stands for a field, and all that is in it. */
type Tree = Map<string, Tree | true>;

function treeOf(fields: readonly Field[]): Tree {
  const root: Tree = new Map();
  for (const { keys } of fields) {
    let tree: Tree | true = root;
    for (const key of keys.slice(0, -1)) {
      if (tree !== true) tree = tree.get(key) ?? (tree.set(key, new Map()).get(key) as Tree);
    }
    if (tree !== true) tree.set(keys.at(-1) as string, true);
  }
  return root;
}

/** The pointer to the first part of a value that no field accounts for. */
function unmapped(value: unknown, tree: Tree | true | undefined, mayBeEmpty = false): string | undefined {
  if (tree === true) return undefined;
  if (typeof value !== "object" || value === null) return "";
  let isEmpty = true;
  for (const key in value) {
    isEmpty = false;
    const stray = unmapped((value as Parent)[key], tree?.get(key));
    if (stray !== undefined) return `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}${stray}`;
  }
  return isEmpty && !mayBeEmpty ? "" : undefined;
}

/** A payload's values in SI units, by quantity. */
class FieldValues {
  readonly setpoints = new Map<string, SetpointValue>();
  points: Waypoint[] | undefined;
  #amounts: Map<FieldQuantity, number[]> | undefined;

  /** Returns what is wrong with the value. */
  take({ quantity, toSi, name }: Field, value: unknown, onEarth: boolean): string | undefined {
    if (quantity === "ignore") return undefined;
    if (value === undefined) return "is missing";
    if (quantity === "setpoint") {
      if (typeof value === "object") return "must be a finite number, a string, true or false";
      if (typeof value === "string" && value.length > MAX_SETPOINT_CHARS)
        return `is over ${MAX_SETPOINT_CHARS} characters`;
      this.setpoints.set(name, value as SetpointValue);
    } else if (quantity === "path") {
      if (!Array.isArray(value) || !value.every(isWaypoint)) return "must be a list of [x, y] or [x, y, z]";
      if (value.length < 1 || value.length > MAX_WAYPOINTS) return `must have 1 to ${MAX_WAYPOINTS} points`;
      const zToSi = onEarth ? 1 : toSi;
      this.points = value.map(([x, y, z]) =>
        z === undefined ? [x * toSi, y * toSi] : [x * toSi, y * toSi, z * zToSi],
      );
    } else {
      if (typeof value !== "number") return "must be a finite number";
      this.#amounts ??= new Map();
      this.#amounts.set(quantity, [...this.all(quantity), value * toSi]);
    }
    return undefined;
  }

  all(quantity: FieldQuantity): number[] {
    return this.#amounts?.get(quantity) ?? [];
  }

  one(quantity: FieldQuantity): number {
    return this.all(quantity)[0] ?? 0;
  }
}

function isWaypoint(point: unknown): point is Waypoint {
  return Array.isArray(point) && (point.length === 2 || point.length === 3) && point.every(Number.isFinite);
}

interface Shape {
  readonly goes: boolean;
  readonly directed: boolean;
  readonly streamed: boolean;
  readonly forceful: boolean;
}

function toReading(params: unknown, values: FieldValues, rule: Rule, shape: Shape, moves: boolean): Reading {
  const setpoints = values.setpoints.size > 0 ? values.setpoints : undefined;
  if (!moves) return makeReading(setpoints ? "setpoint" : "opaque", params, { setpoints });
  const [x, y, z] = [values.one("velocityX"), values.one("velocityY"), values.one("velocityZ")];
  const yawRadps = values.one("yawRate");
  const frame = rule.frame ?? BODY_FRAME;
  const goal = [values.one("goalX"), values.one("goalY"), ...values.all("goalZ")] as unknown as Waypoint;
  const rates = {
    speedMps: rule.speedMps ?? (shape.directed ? norm(x, y, z) : Math.abs(values.one("speed"))),
    angularRadps: Math.hypot(yawRadps, ...values.all("angularVelocity")),
    jointRadps: Math.max(0, ...values.all("jointVelocity").map(Math.abs)),
  };
  // A payload that also sets a force or a setpoint does more than stop, whatever its speed.
  const still = shape.streamed && !shape.forceful && !setpoints && Object.values(rates).every((rate) => rate === 0);
  return makeReading(still ? "stop" : "motion", params, {
    ...rates,
    forceNewtons: Math.hypot(...values.all("force")),
    torqueNm: Math.hypot(...values.all("torque")),
    streamed: shape.streamed,
    setpoints,
    velocity: shape.directed ? { frame, x, y, z, yawRadps } : undefined,
    path: shape.goes
      ? { frame, altitudeReference: rule.altitudeReference, points: values.points ?? [goal] }
      : undefined,
  });
}
