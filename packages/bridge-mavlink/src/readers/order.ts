import { makeReading, norm, type Part, type Reading, type Waypoint } from "@sint/core";
import type { Fields } from "@sint/mavlink-wire";
import type { Autopilot } from "../autopilots.js";
import type { Vehicle } from "../vehicle/vehicle.js";

/** Every command that says where to go replaces the last of them. */
export const STEERING = "steering";
/** The lowest level speed that is worth setting. */
const CRAWL_MPS = 0.5;

/** How fast a goal is flown. */
export interface Pace {
  readonly levelMps: number;
  readonly verticalMps: number;
  /** The autopilot would not keep to `levelMps` unless it is told. */
  readonly mustSet: boolean;
}

/** What a command that can set the vehicle going does, beside what its fields say. */
export interface Effect {
  /** The mode that it enters. */
  readonly mode?: number | undefined;
  /** The mode in which alone it moves the vehicle. */
  readonly inMode?: number | undefined;
  readonly arms?: boolean | undefined;
  /** Where it ends. */
  readonly goal?: Waypoint | undefined;
  /** Where a mission turns for home. */
  readonly returnsFrom?: readonly Waypoint[] | undefined;
  /** A setpoint that was judged for a mode which ignores it, and so is not watched. */
  readonly isIdle?: boolean | undefined;
  readonly pace?: Pace | undefined;
  /** The digest of the mission that it flies. */
  readonly mission?: string | undefined;
  /** The item that it makes the current one. */
  readonly starts?: number | undefined;
  readonly sets?: { readonly levelMps?: number; readonly verticalMps?: number; readonly takeoffZ?: number } | undefined;
}

/** A reading's params: the fields to send, as the link gets them. */
export type Order = Fields & { readonly effect?: Effect };

/** A vehicle whose autopilot is known. */
export interface Craft {
  readonly vehicle: Vehicle;
  readonly autopilot: Autopilot;
  /** Another of its resources, which the command needs too. */
  part(name: string): Part;
}

/** What a command makes the vehicle do, before it is known which message carries it. */
export interface Flight extends Partial<Omit<Reading, "params">> {
  readonly effect?: Effect;
}

/** A string is the reason why the command is refused. */
export type Read = (craft: Craft, fields: Fields) => Reading | string;

export function motion(fields: Fields, flight: Flight | string, more: Effect = {}): Reading | string {
  if (typeof flight === "string") return flight;
  const order = { ...fields, effect: { ...flight.effect, ...more } };
  return makeReading("motion", order, { ...flight, parts: flight.parts ?? [] });
}

/** PX4 has a failsafe for a stream that ends, and the hold has to come before that. */
export function streamLifeMs({ autopilot, vehicle }: Craft): number | undefined {
  return autopilot.isPx4 ? Math.max(600, 800 * (vehicle.telemetry.parameters.get("COM_OF_LOSS_T") ?? 1)) : undefined;
}

export function plain(fields: Fields, parts: readonly Part[] = []): Reading {
  return makeReading("opaque", fields, { parts });
}

/** The speeds of a reading that is flown at a pace. `askedMps` is the most that the agent itself has named. */
export function speedsOf(pace: Pace, canSet: boolean, askedMps = 0): Pick<Reading, "speedMps" | "slowestMps"> {
  const { levelMps, verticalMps } = pace;
  // The least step has a speed too, or its way would not be judged.
  const leastMps = Math.max(askedMps, CRAWL_MPS / 5);
  const speedMps = Math.max(leastMps, norm(levelMps, verticalMps));
  return {
    speedMps,
    slowestMps: canSet ? Math.max(leastMps, norm(Math.min(levelMps, CRAWL_MPS), verticalMps)) : speedMps,
  };
}

/** An autopilot's vertical speeds cannot all be set, so a goal gives up level speed alone. */
export function scale(params: unknown, ratio: number): unknown {
  const { effect = {}, ...fields } = params as Order;
  const { pace, sets } = effect;
  const scaled = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, ((fields[name] as number | null) ?? 0) * ratio]));
  if (pace) {
    const { verticalMps } = pace;
    const levelMps = Math.sqrt(Math.max(0, (ratio * norm(pace.levelMps, verticalMps)) ** 2 - verticalMps ** 2));
    const yaw = "yaw_rate" in fields && scaled("yaw_rate");
    return { ...fields, ...yaw, effect: { ...effect, pace: { levelMps, verticalMps, mustSet: true } } };
  }
  if ("vx" in fields) return { ...fields, ...scaled("vx", "vy", "vz", "yaw_rate"), effect };
  // What is left has its speed, or its rate of turn, in param2.
  const lowered = Object.entries(sets ?? {}).map(([name, value]) => [name, value * ratio]);
  return { ...fields, ...scaled("param2"), effect: sets ? { ...effect, sets: Object.fromEntries(lowered) } : effect };
}
