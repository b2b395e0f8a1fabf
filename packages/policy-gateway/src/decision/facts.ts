import type {
  Constraints,
  Denial,
  DenialCode,
  LeaseTerms,
  Position,
  Quantities,
  Rank,
  Reading,
  Segments,
  StateInput,
  StateReport,
} from "@sint/core";
import type { NamedRange, VerifiedToken } from "@sint/gate-capability-tokens";
import type { Caller } from "../caller.js";
import type { PluginVerdict } from "../plugin.js";
import type { Target } from "../policy/target.js";

/** An asset's state at one moment. An input that has fallen silent holds its unsafe value. */
export interface StateFacts {
  readonly position: Position | undefined;
  /** When the position was true, on the monotonic clock. */
  readonly positionAtMs: number;
  readonly speed: StateReport["speed"];
  readonly forceNewtons: number;
  readonly human: boolean;
  readonly obstacleM: number;
  readonly interlock: boolean;
  readonly silent: readonly StateInput[];
  /** The device's clock less the monotonic one, where the device tells its time. */
  readonly deviceOffsetMs: number | undefined;
}

/** What operators have approved. */
export interface Approved {
  readonly rank: Rank;
  readonly terms: { readonly nearHumans: boolean };
}

export interface LeaseFacts extends Approved {
  readonly terms: LeaseTerms;
  readonly patterns: readonly Segments[];
  readonly limits: Quantities;
  /** Whether its one use has been drawn from the token. */
  readonly charged: boolean;
}

/** All that `decide` may know beside the request. */
export interface Facts {
  readonly monotonicMs: number;
  readonly wallMs: number;
  readonly caller: Caller;
  readonly barred: boolean;
  /** Why the gateway takes nothing but stops at present. */
  readonly unavailable: Denial | undefined;
  readonly token: VerifiedToken | undefined;
  readonly revoked: boolean;
  /** A string says why there is none. */
  readonly target: Target | string;
  /** Undefined unless the token grants the target. */
  readonly ranges: readonly NamedRange[] | undefined;
  /** A part of the payload that the token does not grant. */
  readonly ungranted: Target | undefined;
  /** It was foreseen, and has been released only after a stop, or too late. */
  readonly overtaken: boolean;
  /** A string says why the payload cannot be read. */
  readonly reading: Reading | string;
  /** `repeated` is the exact repeat of an allowed request, and `outlived` is one whose authority has ended since. */
  readonly requestId: "fresh" | "stale" | "reused" | "repeated" | "outlived";
  readonly latched: boolean;
  readonly breakerOpen: boolean;
  /** The limit of a token in the chain that has no call left. */
  readonly spentRate: Constraints["rateLimit"];
  readonly usesSpent: boolean;
  readonly linkUp: boolean;
  readonly state: StateFacts;
  /** A stop for something the machine did has not been confirmed yet. */
  readonly restraining: boolean;
  /** For each setpoint, every value that it may hold when this command lands. */
  readonly priorSetpoints: ReadonlyMap<string, readonly unknown[]> | undefined;
  /** This token's lease on the asset. */
  readonly lease: LeaseFacts | undefined;
  readonly leasedToAnother: boolean;
  /** An approval of this exact command, not yet used. */
  readonly use: Approved | undefined;
  readonly refusedLately: boolean;
  /** The forbidden sequence that this request would complete. */
  readonly sequence: string | undefined;
  readonly plugin: PluginVerdict | undefined;
}

/** The facts of a request whose token, rule and grant were found. */
export interface Standing extends Facts {
  readonly token: VerifiedToken;
  readonly target: Target;
  readonly ranges: readonly NamedRange[];
}

/** The same, once its payload was read too. */
export interface Case extends Standing {
  readonly reading: Reading;
}

export function denial(policyViolated: DenialCode, reason: string): Denial {
  return { policyViolated, reason };
}

export function excess(policyViolated: DenialCode, what: string, value: number, limit: number, unit: string): Denial {
  const amount = (number: number) => `${Number(number.toPrecision(6))} ${unit}`.trimEnd();
  const reason = `${what} of ${amount(value)} is over the limit of ${amount(limit)}`;
  return { policyViolated, reason, limit, value, unit };
}
