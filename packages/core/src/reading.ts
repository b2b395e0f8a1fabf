import type { Result } from "./result.js";

/** Each physical quantity that a token limits: its name in a reading, its name in a token, and how to speak of it. */
export const QUANTITIES = [
  { name: "speedMps", limit: "maxVelocityMps", noun: "speed", unit: "m/s", code: "VELOCITY_LIMIT" },
  {
    name: "angularRadps",
    limit: "maxAngularVelocityRadps",
    noun: "angular speed",
    unit: "rad/s",
    code: "ANGULAR_VELOCITY_LIMIT",
  },
  {
    name: "jointRadps",
    limit: "maxJointVelocityRadps",
    noun: "joint speed",
    unit: "rad/s",
    code: "JOINT_VELOCITY_LIMIT",
  },
  { name: "forceNewtons", limit: "maxForceNewtons", noun: "force", unit: "N", code: "FORCE_LIMIT" },
  { name: "torqueNm", limit: "maxTorqueNm", noun: "torque", unit: "N·m", code: "TORQUE_LIMIT" },
] as const;

export type Quantity = (typeof QUANTITIES)[number];
export type LimitName = Quantity["limit"];

/** Magnitudes, in SI units. */
export type Quantities = Readonly<Record<Quantity["name"], number>>;

export type SetpointValue = number | string | boolean;

/** The frame that turns with the asset: x forward, y to the left, z up. */
export const BODY_FRAME = "body";

export interface Velocity {
  readonly frame: string;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yawRadps: number;
}

export type Waypoint = readonly [x: number, y: number, z?: number];

export interface Path {
  readonly frame: string;
  readonly altitudeReference?: string | undefined;
  readonly points: readonly Waypoint[];
  /** For each point, how far the machine may stray sideways from the leg that ends there. */
  readonly straysM?: readonly number[] | undefined;
  /** The machine finds its own way from point to point. The route that it then tells is judged, in place of the legs. */
  readonly isPlanned?: boolean | undefined;
}

/** Something that a payload holds or asks for, and that needs a rule and a grant of its own. */
export interface Part {
  readonly resource: string;
  readonly action: string;
}

/** What a payload would make a machine do, in no protocol's terms. */
export interface Reading extends Quantities {
  /** A plan is a motion that is only stored. It must be within the token, and starting it is another command. */
  readonly kind: "motion" | "plan" | "setpoint" | "stop" | "opaque";
  /** The payload to send: the reader's own copy, with defaults filled in. */
  readonly params: unknown;
  /** A velocity that must be renewed within the watchdog time. */
  readonly streamed: boolean;
  /** Where the machine gives a stream up sooner than the asset's watchdog would. */
  readonly watchdogMs: number | undefined;
  /**
   * Set where the speed is the machine's own, which the agent did not ask for. Down to this the link can lower it, so the
   * token's limit slows it, and does not refuse it.
   */
  readonly slowestMps: number | undefined;
  /** How long a motion lasts that sets its own times. */
  readonly durationMs: number | undefined;
  /** A motion replaces the running one of the same slot. Without one, that is its resource. */
  readonly slot: string | undefined;
  readonly velocity: Velocity | undefined;
  readonly path: Path | undefined;
  readonly setpoints: ReadonlyMap<string, SetpointValue> | undefined;
  /** When the command says it was made, on the device's clock. */
  readonly stampMs: number | undefined;
  /** The command has the highest of their tiers, and passes whole or not at all. */
  readonly parts: readonly Part[] | undefined;
}

/** Starts a reader's failure where the payload is sound, and what it would do depends on state that is not known. */
export const UNKNOWN_STATE = "There is no fresh report of ";

/** Turns the payloads of one resource into readings. It changes nothing. */
export interface Reader {
  readonly moves: boolean;
  /** Whether its motions go somewhere, have only a linear speed (as a conveyor's do), or have neither. */
  readonly linear: "directed" | "speed" | "none";
  /** Set where a payload is any choice of parts. Only one that reads as a motion is then held to be one. */
  readonly compound?: { readonly setpoints: ReadonlySet<string> } | undefined;
  /** Where several resources have a setpoint of one name: what reports call each. One that is left out is not read back. */
  readonly reportedAs?: ReadonlyMap<string, string> | undefined;
  /** The failure is the reason, in words that the agent can act on. */
  read(params: unknown, resource: string, envelope?: object): Result<Reading, string>;
  /** A reading's `params` with every axis multiplied by `ratio`. Absent where the payload has nothing to scale. */
  readonly scale?: ((params: unknown, ratio: number) => unknown) | undefined;
}

/** Setpoints under the names that the asset's reports have for them. */
export function asReported({ reportedAs }: Reader, setpoints: Reading["setpoints"]): Reading["setpoints"] {
  if (!reportedAs || !setpoints) return setpoints;
  const reported = new Map<string, SetpointValue>();
  for (const [name, value] of setpoints) {
    const there = reportedAs.get(name);
    if (there) reported.set(there, value);
  }
  return reported;
}

/** Fills in what a reader leaves out, so that all readings have one shape. */
export function makeReading(kind: Reading["kind"], params: unknown, given: Partial<Reading> = {}): Reading {
  return {
    kind,
    params,
    streamed: given.streamed ?? false,
    watchdogMs: given.watchdogMs,
    speedMps: Math.abs(given.speedMps ?? 0),
    angularRadps: Math.abs(given.angularRadps ?? 0),
    jointRadps: Math.abs(given.jointRadps ?? 0),
    forceNewtons: Math.abs(given.forceNewtons ?? 0),
    torqueNm: Math.abs(given.torqueNm ?? 0),
    slowestMps: given.slowestMps,
    durationMs: given.durationMs,
    slot: given.slot,
    velocity: given.velocity,
    path: given.path,
    setpoints: given.setpoints,
    stampMs: given.stampMs,
    parts: given.parts,
  };
}

/** False for what is not a number. It is on every command's path, so it spells out what `QUANTITIES` lists. */
export function isWithin(amounts: Quantities, limits: Quantities): boolean {
  return (
    amounts.speedMps <= limits.speedMps &&
    amounts.angularRadps <= limits.angularRadps &&
    amounts.jointRadps <= limits.jointRadps &&
    amounts.forceNewtons <= limits.forceNewtons &&
    amounts.torqueNm <= limits.torqueNm
  );
}

/** Whether it sets anything travelling or turning. */
export function hasRates({ speedMps, angularRadps, jointRadps }: Quantities): boolean {
  return speedMps + angularRadps + jointRadps > 0;
}

export function mapQuantities(amountOf: (quantity: Quantity) => number): Quantities {
  return Object.fromEntries(QUANTITIES.map((quantity) => [quantity.name, amountOf(quantity)])) as Quantities;
}

/** Faster than `Math.hypot`. What overflows becomes infinite, and is refused as such. */
export function norm(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}
