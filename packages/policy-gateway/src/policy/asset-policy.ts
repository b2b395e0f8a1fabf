import {
  type AssetSpec,
  asReported,
  type Command,
  canonicalJson,
  type Failsafe,
  FED_FAILSAFES,
  fleetOf,
  invalidAt,
  ok,
  type PolicySpec,
  type Reading,
  type Result,
  type Segments,
  type SetpointValue,
  type StateInput,
} from "@sint/core";
import type { BridgedDevice } from "../bridge.js";
import { MOTION_PERMIT_MS, TICK_MS } from "../timing.js";
import type { CompiledRule } from "./rules.js";
import type { Target } from "./target.js";

export interface StateSource {
  /** A sensor's key, or undefined for the device side of the bridge. */
  readonly sensor: string | undefined;
  readonly maxAgeMs: number;
}

export interface SafeCommand {
  /** The same for two commands that do the same. */
  readonly key: string;
  readonly command: Command;
  readonly reading: Reading;
  /** The resources that it makes safe. */
  readonly stops: readonly Segments[];
  /** The resources of its payload's parts. */
  readonly parts: readonly string[];
  /** The setpoints that a report has to show, by their names there. */
  readonly readsBack: ReadonlyMap<string, SetpointValue>;
  readonly tolerance: number;
  /** Sent whenever authority ends. The others replace setpoints, which only an e-stop does. */
  readonly endsMotion: boolean;
}

/** `others` are the resources that it makes safe beside its own. */
export function safeCommand(
  { resource, segments, action, holds, parts, reader }: Target,
  reading: Reading,
  others: readonly Segments[] = [],
  tolerance = 0,
): SafeCommand {
  const { params, streamed, kind } = reading;
  return {
    key: `${action} ${resource} ${streamed ? "" : canonicalJson(params)}`,
    command: { resource, action, params },
    reading,
    stops: [segments, ...others],
    parts: parts.map((part) => part.resource),
    readsBack: asReported(reader, reading.setpoints) ?? new Map(),
    tolerance,
    endsMotion: holds || kind === "stop" || others.length > 0,
  };
}

export interface AssetPolicy {
  readonly name: string;
  readonly bridge: BridgedDevice | undefined;
  readonly isFleet: boolean;
  readonly rules: readonly CompiledRule[];
  /** Whether any of its commands must end with its authority. */
  readonly moves: boolean;
  /** Whether any of them is a motion, rather than a setpoint that reverts. */
  readonly drives: boolean;
  readonly travels: boolean;
  readonly radiusM: number;
  readonly verticalMarginM: number;
  readonly brakingMps2: number;
  readonly watchdogMs: number;
  /** The longest that a velocity can go on after it was judged: its permit, then the watchdog or the failsafe. */
  readonly runOnMs: number;
  readonly failsafe: Failsafe | undefined;
  readonly sources: ReadonlyMap<StateInput, StateSource>;
  readonly safeCommands: SafeCommand[];
}

/** With no rules it is a fleet. What its entry says of a machine holds for each device, and not for the fleet itself. */
export function compileAsset(
  name: string,
  policy: PolicySpec,
  given: readonly CompiledRule[] | undefined,
  bridge: BridgedDevice | undefined,
): Result<AssetPolicy> {
  const entry = fleetOf(name) ?? name;
  const [rules, written] = [given ?? [], policy.assets[entry] as AssetSpec];
  const spec = given ? written : { ...written, travels: false, failsafe: undefined, state: [] };
  const refuse = (key: PropertyKey[], message: string) => invalidAt(["assets", entry, ...key], message);
  const drives = rules.some(({ reader }) => reader?.moves);
  const moves = drives || rules.some((rule) => rule.spec.reverts);
  const directed = rules.some(({ reader }) => reader?.linear === "directed");
  const linear = directed || rules.some(({ reader }) => reader?.linear === "speed");
  const travels = spec.travels ?? linear;
  if (directed && !travels) return refuse(["travels"], "cannot be false for an asset that takes velocities or goals");
  if (travels && !spec.radiusM) return refuse(["radiusM"], "is missing; give the radius of a circle around the asset");
  if (travels && !spec.brakingMps2)
    return refuse(["brakingMps2"], "is missing; give the braking it can be trusted with");
  if (moves && !spec.failsafe) {
    return refuse(["failsafe"], "is missing; say what the machine does when SINT cannot reach it, or write none");
  }
  const failsafe = typeof spec.failsafe === "object" ? spec.failsafe : undefined;
  if (failsafe && FED_FAILSAFES.includes(failsafe.kind) && bridge?.fedFailsafe !== failsafe.kind)
    return refuse(["failsafe"], `a ${failsafe.kind} needs a bridge that feeds it`);

  const sources = new Map<StateInput, StateSource>();
  for (const [index, { sensor, reports, maxAgeMs }] of spec.state.entries()) {
    if (!Object.hasOwn(policy.sensors, sensor))
      return refuse(["state", index, "sensor"], `there is no sensor ${sensor}`);
    for (const input of reports) {
      if (sources.has(input)) return refuse(["state", index, "reports"], `${input} already has a source`);
      sources.set(input, { sensor: policy.sensors[sensor], maxAgeMs });
    }
  }
  for (const { reports, maxAgeMs } of bridge?.state ?? []) {
    for (const input of reports) if (!sources.has(input)) sources.set(input, { sensor: undefined, maxAgeMs });
  }
  if (sources.has("obstacle") && !spec.brakingMps2)
    return refuse(["brakingMps2"], "is needed to stop before obstacles");

  return ok({
    name,
    bridge,
    isFleet: !given,
    rules,
    moves,
    drives,
    travels,
    radiusM: spec.radiusM ?? 0,
    verticalMarginM: spec.verticalMarginM ?? spec.radiusM ?? 0,
    brakingMps2: spec.brakingMps2 ?? Infinity,
    watchdogMs: spec.watchdogMs,
    runOnMs: MOTION_PERMIT_MS + Math.max(spec.watchdogMs + TICK_MS, failsafe?.timeoutMs ?? 0),
    failsafe: spec.failsafe,
    sources,
    safeCommands: [],
  });
}
