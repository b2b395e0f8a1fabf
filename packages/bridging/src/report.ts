import {
  err,
  invalidAt,
  isErr,
  ok,
  type Result,
  type SetpointValue,
  STATE_INPUTS,
  type StateInput,
  type StateReport,
  WGS84,
} from "@sint/core";
import { UNITS } from "@sint/gate-policy-gateway";
import type { Flag, ReportSettings } from "./report-schema.js";

const FLAGS = ["estop", "interlock", "human"] as const;

type Lookup = (at: string) => unknown;

/** Whoever is told what a report says. */
export interface Reported {
  report(state: StateReport, atMs: number): void;
  readBack(setpoints: Iterable<readonly [string, SetpointValue]>, atMs: number): void;
}

export interface ReportReader {
  readonly state: readonly { readonly reports: readonly StateInput[]; readonly maxAgeMs: number }[];
  /** An old message may still say that something is unsafe, and nothing else. */
  read(lookup: Lookup, machine: Reported, atMs: number, isOld: boolean): void;
}

function factorsOf({ speed, force, obstacle, position }: ReportSettings): Result<Record<string, number>> {
  const wanted = [
    ["speed", speed, UNITS.speed],
    ["force", force, UNITS.force],
    ["obstacle", obstacle, UNITS.path],
    ["position", position, position?.frame === WGS84 ? { deg: 1 } : UNITS.path],
  ] as const;
  const factors: Record<string, number> = {};
  for (const [input, given, units = {}] of wanted) {
    if (!given) continue;
    if (!Object.hasOwn(units, given.unit))
      return invalidAt([input, "unit"], `expected one of ${Object.keys(units).join(", ")}`);
    factors[input] = (units as Record<string, number>)[given.unit] as number;
  }
  return ok(factors);
}

function isSetpoint(value: unknown): value is SetpointValue {
  return typeof value === "string" ? value.length <= 1024 : typeof value === "boolean" || Number.isFinite(value);
}

/** What is missing from a message, or is no number where one is due, is not reported, and so falls silent. */
export function reportReader(settings: ReportSettings): Result<ReportReader> {
  const compiled = factorsOf(settings);
  if (isErr(compiled)) return err(compiled.failure);
  const factors = compiled.success;
  const { speed, force, obstacle, position, maxAgeMs } = settings;
  const setpoints = Object.entries(settings.setpoints ?? {});
  const flags = FLAGS.filter((input) => settings[input] !== undefined).map((input) => ({
    input,
    places: ([settings[input]].flat() as Flag[]).map((flag) =>
      typeof flag === "string" ? { at: flag, safe: [false, 0] as unknown[] } : { at: flag.at, safe: [flag.unless] },
    ),
  }));

  function read(lookup: Lookup, machine: Reported, atMs: number, isOld: boolean): void {
    const report: StateReport = {};
    for (const { input, places } of flags) {
      let isClear = !isOld;
      for (const { at, safe } of places) {
        const value = lookup(at);
        if (value === undefined) isClear = false;
        else if (!safe.includes(value)) report[input] = true;
      }
      if (isClear) report[input] ??= false;
    }
    const amount = (at: string, factor = 1) => {
      const value = isOld ? undefined : lookup(at);
      return typeof value === "number" && Math.abs(value * factor) <= 1e8 ? value * factor : undefined;
    };
    const speedMps = speed && amount(speed.at, factors.speed);
    if (speedMps !== undefined) report.speed = { linearMps: Math.abs(speedMps) };
    const forceNewtons = force && amount(force.at, factors.force);
    if (forceNewtons !== undefined) report.force = Math.abs(forceNewtons);
    const freeM = obstacle && amount(obstacle.at, factors.obstacle);
    if (freeM !== undefined) report.obstacle = Math.max(0, freeM);
    if (position) {
      const { frame, heading } = position;
      const [x, y] = [amount(position.x, factors.position), amount(position.y, factors.position)];
      const headingRad = heading && amount(heading.at, heading.unit === "deg" ? Math.PI / 180 : 1);
      if (x !== undefined && y !== undefined) report.position = { frame, x, y, headingRad };
    }
    if (Object.keys(report).length > 0) machine.report(report, atMs);
    if (isOld || setpoints.length === 0) return;
    const values = setpoints.map(([name, at]) => [name, lookup(at)] as const);
    machine.readBack(
      values.filter((pair): pair is [string, SetpointValue] => isSetpoint(pair[1])),
      atMs,
    );
  }

  return ok({
    state: [{ reports: STATE_INPUTS.filter((input) => settings[input] !== undefined), maxAgeMs }],
    read,
  });
}
