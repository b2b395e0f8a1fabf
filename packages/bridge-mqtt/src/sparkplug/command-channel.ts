import {
  encodeSegment,
  err,
  invalidAt,
  isErr,
  makeReading,
  ok,
  type Reader,
  type Reading,
  type Result,
  rankOf,
  type SetpointValue,
  within,
} from "@sint/core";
import { fieldMapReader } from "@sint/gate-policy-gateway";
import type { Channel, Decoded, SafePayload } from "../profile.js";
import type { SparkplugSettings } from "../settings.js";
import { assetOf } from "../topics.js";
import type { Birth } from "./birth.js";
import { DATA_TYPES, type DataType, nameOf } from "./data-types.js";
import { type Metric, readMetrics, writeCommand } from "./payload.js";
import { fits, readValue } from "./values.js";

type Metrics = SparkplugSettings["metrics"];
/** A command's params: the value of each metric, by its name. */
type Values = Record<string, SetpointValue>;

const PATH = ["sparkplug", "metrics"];
const quote = (name: string) => JSON.stringify(name.slice(0, 128));

/** The NCMD or DCMD topic. Each metric is a part, so that it has its own tier, grant and range. */
export class CommandChannel implements Channel {
  readonly path = ["sparkplug"];
  readonly rule = { tier: "T0_OBSERVE" } as const;
  readonly parts: Channel["parts"];
  readonly reader: Reader;
  readonly #metrics: ReadonlyMap<string, Metrics[string]>;
  /** The metrics that are one motion together. */
  readonly #axes: readonly string[];

  private constructor(
    readonly topic: string,
    metrics: Metrics,
    private readonly motion: Reader,
    private readonly births: ReadonlyMap<string, Birth>,
  ) {
    this.#metrics = new Map(Object.entries(metrics));
    this.#axes = axesOf(metrics).map(([name]) => name);
    this.parts = Object.fromEntries(Object.entries(metrics).map(([name, { tier }]) => [name, tier]));
    const { moves, linear, scale } = motion;
    const setpoints = new Set([...this.#metrics.keys()].filter((name) => !this.#axes.includes(name)));
    this.reader = {
      moves,
      linear,
      scale,
      compound: { setpoints },
      read: (params, resource) => this.#read(params, resource),
    };
  }

  static compile(topic: string, metrics: Metrics, births: ReadonlyMap<string, Birth>): Result<CommandChannel> {
    for (const [name, { tier, quantity, unit, type, safe }] of Object.entries(metrics)) {
      const moves = quantity !== "setpoint";
      if (moves && rankOf(tier) < 2) return invalidAt([...PATH, name, "tier"], "a motion cannot be below T2_ACT");
      if (moves && safe === undefined)
        return invalidAt([...PATH, name, "safe"], "is missing; a motion needs the value that ends it");
      if (!moves && unit) return invalidAt([...PATH, name, "unit"], "has no effect without a quantity");
      if (safe === undefined) continue;
      if (!type)
        return invalidAt([...PATH, name, "type"], "is missing; a safe command cannot wait for a birth to tell it");
      if (!fits(safe, DATA_TYPES[type])) return invalidAt([...PATH, name, "safe"], `is not a ${type}`);
    }
    const fields = axesOf(metrics).map(([name, { quantity, unit }]) => [
      `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`,
      { quantity, unit },
    ]);
    const motion = fieldMapReader({ resource: "", actions: [], tier: "T2_ACT", fields: Object.fromEntries(fields) });
    return isErr(motion)
      ? within(PATH, motion.failure)
      : ok(new CommandChannel(topic, metrics, motion.success, births));
  }

  /** The motion has one, and each setpoint its own, since only an e-stop sends those. */
  get safe(): SafePayload[] {
    const groups = [
      this.#axes,
      ...[...this.#metrics.keys()].filter((name) => !this.#axes.includes(name)).map((name) => [name]),
    ];
    return groups
      .map((names) => names.map((name) => [name, this.#metrics.get(name)] as const))
      .filter(([first]) => first?.[1]?.safe !== undefined)
      .map((group) => ({
        topic: this.topic,
        params: Object.fromEntries(group.map(([name, metric]) => [name, metric?.safe])),
        tolerance: group[0]?.[1]?.tolerance,
      }));
  }

  #typeOf(name: string, asset: string): DataType | undefined {
    const [declared, configured] = [this.births.get(asset)?.byName.get(name), this.#metrics.get(name)?.type];
    return declared ? declared.type : configured && DATA_TYPES[configured];
  }

  decode(payload: Buffer, asset: string): Result<Decoded, string> {
    const metrics = readMetrics(payload, true);
    if (isErr(metrics)) return err(metrics.failure);
    const values = new Map<string, SetpointValue>();
    for (const metric of metrics.success) {
      const name = this.#nameOf(metric, asset);
      if (isErr(name)) return err(name.failure);
      const [said, type] = [quote(name.success), this.#typeOf(name.success, asset)];
      if (!type) return err(`No birth gives ${said} a scalar type`);
      if ((metric.datatype ?? type.code) !== type.code)
        return err(`${said} is a ${nameOf(type)}, and the command says otherwise`);
      const value = metric.value && readValue(metric.value, type);
      if (value === undefined) return err(`${said} needs a finite ${nameOf(type)}, in the field for one`);
      if (values.has(name.success)) return err(`${said} is written twice`);
      values.set(name.success, value);
    }
    return ok({ params: Object.fromEntries(values) });
  }

  #nameOf({ name, alias }: Metric, asset: string): Result<string, string> {
    if (alias === undefined) return name === undefined ? err("A metric has neither a name nor an alias") : ok(name);
    const birth = this.births.get(asset);
    const known = birth?.byAlias.get(alias)?.name;
    // Some encoders write an alias of 0 where there is none.
    if (name !== undefined && (known === name || (known === undefined && alias === 0n))) return ok(name);
    if (known === undefined) return err(`The alias ${alias} is not in the present birth`);
    return name === undefined ? ok(known) : err(`The alias ${alias} is that of ${quote(known)}, not of ${quote(name)}`);
  }

  #read(params: unknown, resource: string): Result<Reading, string> {
    const entries = typeof params === "object" && !Array.isArray(params) ? Object.entries(params ?? {}) : [];
    if (entries.length === 0) return err("A command holds the value of at least one metric, by its name");
    for (const [name, value] of entries) {
      if (!this.#metrics.has(name)) return err(`${quote(name)} is not among the metrics that are configured`);
      const type = this.#typeOf(name, assetOf(resource));
      if (!type) return err(`No birth gives ${quote(name)} a scalar type`);
      if (!fits(value, type) || String(value).length > 1024) return err(`${quote(name)} must be a ${nameOf(type)}`);
    }
    const values: Values = Object.fromEntries(entries);
    const parts = entries.map(([name]) => ({ resource: `${resource}/${encodeSegment(name)}`, action: "publish" }));
    const others = entries.filter(([name]) => !this.#axes.includes(name));
    const setpoints = others.length > 0 ? new Map(others) : undefined;
    if (others.length === entries.length) return ok(makeReading("setpoint", values, { setpoints, parts }));
    // An axis that is left out keeps its last value, so a motion is judged only with all of them.
    const motion = this.motion.read(
      Object.fromEntries(entries.filter(([name]) => this.#axes.includes(name))),
      resource,
    );
    if (isErr(motion)) return motion;
    return ok(makeReading(setpoints ? "motion" : motion.success.kind, values, { ...motion.success, setpoints, parts }));
  }

  encode(params: unknown, { name: asset }: { readonly name: string }): Buffer {
    const birth = this.births.get(asset);
    const metrics = Object.entries(params as Values).map(([name, value]) => {
      const [declared, type] = [birth?.byName.get(name), this.#typeOf(name, asset)];
      const alias = declared && birth?.aliasOf(declared);
      // A birth may have come since it was judged. The value then goes as what it is, and is never bent to a new type.
      const scaled = this.#axes.includes(name) && type?.bits ? Math.trunc(value as number) : value;
      return { name, alias, value: scaled, type: type && fits(scaled, type) ? type : plainTypeOf(value) };
    });
    return writeCommand(metrics);
  }
}

function axesOf(metrics: Metrics): [string, Metrics[string]][] {
  return Object.entries(metrics).filter(([, { quantity }]) => quantity !== "setpoint");
}

function plainTypeOf(value: SetpointValue): DataType {
  return typeof value === "number"
    ? DATA_TYPES.Double
    : typeof value === "string"
      ? DATA_TYPES.String
      : DATA_TYPES.Boolean;
}
