import { err, isErr, ok, type Result, type SetpointValue } from "@sint/core";
import type { DataType } from "./data-types.js";
import { type Field, readFields, WIRE, writeFields } from "./protobuf.js";
import { writeValue } from "./values.js";

// The field numbers of Sparkplug 3.0's Payload and Metric.
const PAYLOAD = { timestamp: 1, metrics: 2, seq: 3, uuid: 4 } as const;
const METRIC = {
  name: 1,
  alias: 2,
  timestamp: 3,
  datatype: 4,
  historical: 5,
  transient: 6,
  null: 7,
  properties: 9,
  firstValue: 10,
  lastValue: 19,
} as const;
const NOT_SPARKPLUG = err("The payload is not Sparkplug B");

export interface Metric {
  name?: string;
  alias?: bigint;
  datatype?: number;
  value?: Field;
  isHistorical?: boolean;
  isNull?: boolean;
  /** Its device says that its value is not to be trusted. */
  isBad?: boolean;
  /** Why it would not do as a command. */
  oddity?: string;
}

/** `isCommand` refuses all that SINT would not send on as it came. A device's own messages may hold more. */
export function readMetrics(payload: Buffer, isCommand: boolean): Result<Metric[], string> {
  const fields = readFields(payload);
  if (!fields) return NOT_SPARKPLUG;
  const metrics: Metric[] = [];
  for (const [number, wire, value] of fields) {
    if (number !== PAYLOAD.metrics) {
      if (isCommand && number > PAYLOAD.uuid) return err("A command may hold metrics, and no body or extension");
      continue;
    }
    const metric = wire === WIRE.bytes ? readMetric(value as Buffer) : NOT_SPARKPLUG;
    if (isErr(metric)) return err(metric.failure);
    if (isCommand && metric.success.oddity) return err(`A metric ${metric.success.oddity}`);
    metrics.push(metric.success);
  }
  return ok(metrics);
}

function readMetric(bytes: Buffer): Result<Metric, string> {
  const fields = readFields(bytes);
  if (!fields) return NOT_SPARKPLUG;
  const metric: Metric = {};
  let seen = 0;
  for (const field of fields) {
    const [number, wire, value] = field;
    const isValue = number >= METRIC.firstValue && number <= METRIC.lastValue;
    if (isValue ? metric.value : number < 32 && seen & (1 << number))
      metric.oddity = isValue ? "has two values" : "has a field twice";
    if (number < 32) seen |= 1 << number;
    if (number === METRIC.properties && wire === WIRE.bytes) metric.isBad = hasBadQuality(value as Buffer);
    if (isValue) metric.value = field;
    else if (number > METRIC.null) {
      if (typeof value === "bigint" || value.length > 0) metric.oddity = "has properties, metadata or an extension";
    } else if (wire !== (number === METRIC.name ? WIRE.bytes : WIRE.varint)) return NOT_SPARKPLUG;
    else if (number === METRIC.name) metric.name = value.toString() || undefined;
    else if (number === METRIC.alias) metric.alias = value as bigint;
    else if (number === METRIC.datatype) metric.datatype = Number(value) || undefined;
    else if (number === METRIC.historical) metric.isHistorical = value !== 0n;
    else if (number === METRIC.null) metric.isNull = value !== 0n;
  }
  if (metric.isHistorical || metric.isNull) metric.oddity = "is historical or null";
  return ok(metric);
}

/** A PropertySet is a list of keys and one of values. `Quality` is 192 for good, and is taken for that when absent. */
function hasBadQuality(properties: Buffer): boolean {
  const fields = properties.includes("Quality") ? (readFields(properties) ?? []) : [];
  const listOf = (wanted: number) =>
    fields.filter(([number, wire]) => number === wanted && wire === WIRE.bytes).map(([, , value]) => value as Buffer);
  const quality = listOf(2)[listOf(1).findIndex((key) => key.toString() === "Quality")];
  return (
    quality !== undefined &&
    !readFields(quality)?.some(([number, , value]) => (number === 3 || number === 4) && value === 192n)
  );
}

/** Undefined for a payload that has none. */
export function readSeq(payload: Buffer): number | undefined {
  const seq = readFields(payload)?.findLast(([number]) => number === PAYLOAD.seq)?.[2];
  return typeof seq === "bigint" ? Number(seq) : undefined;
}

export interface Written {
  readonly name: string;
  readonly alias?: bigint | undefined;
  readonly type: DataType;
  readonly value: SetpointValue;
}

/** With name, alias and type alike, since devices differ in which of them they go by. */
export function writeCommand(metrics: readonly Written[]): Buffer {
  const nowMs = BigInt(Date.now());
  const written = metrics.map(({ name, alias, type, value }): Field => {
    const bytes = writeFields([
      [METRIC.name, WIRE.bytes, Buffer.from(name)],
      ...(alias === undefined ? [] : [[METRIC.alias, WIRE.varint, alias] as const]),
      [METRIC.timestamp, WIRE.varint, nowMs],
      [METRIC.datatype, WIRE.varint, BigInt(type.code)],
      writeValue(value, type),
    ]);
    return [PAYLOAD.metrics, WIRE.bytes, bytes];
  });
  return writeFields([[PAYLOAD.timestamp, WIRE.varint, nowMs], ...written]);
}
