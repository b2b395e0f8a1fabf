import {
  BoundedMap,
  type Constraints,
  compileFence,
  covers,
  err,
  type Fence,
  fail,
  invalidAt,
  isErr,
  mapQuantities,
  ok,
  parsePattern,
  type Quantities,
  type Range,
  type Result,
  type Segments,
  type Token,
} from "@sint/core";
import { compileWindow, type Window } from "./time-window.js";

export interface CompiledGrant {
  readonly pattern: Segments;
  readonly actions: readonly string[];
  readonly ranges: readonly NamedRange[];
}

export type NamedRange = readonly [name: string, range: Range];

declare const verified: unique symbol;

/** A token with the limits of its whole chain worked out. Only `verifyToken` and `restoreToken` make one. */
export interface VerifiedToken {
  readonly [verified]: true;
  readonly token: Token;
  readonly parent: VerifiedToken | undefined;
  readonly depth: number;
  readonly grants: readonly CompiledGrant[];
  /** Its own constraints, over those that it inherits. */
  readonly effective: Constraints;
  /** Zero where the chain sets no limit, since such a motion is denied. */
  readonly limits: Quantities;
  readonly fence: Fence | "unlimited" | undefined;
  readonly notBeforeMs: number;
  readonly expiresAtMs: number;
  readonly windows: readonly Window[];
}

/** The ranges that bind a request, or undefined unless every token of the chain grants it. */
export function rangesFor(token: VerifiedToken, resource: Segments, action: string): NamedRange[] | undefined {
  const matching = token.grants.filter((grant) => grant.actions.includes(action) && covers(grant.pattern, resource));
  const inherited = token.parent ? rangesFor(token.parent, resource, action) : [];
  return matching.length > 0 ? inherited?.concat(matching.flatMap((grant) => grant.ranges)) : undefined;
}

/** A fleet's tokens mostly share one fence. */
const rootFences = new BoundedMap<string, Fence>(16);

export async function compileToken(token: Token, parent: VerifiedToken | undefined): Promise<Result<VerifiedToken>> {
  const grants: CompiledGrant[] = [];
  for (const [index, { resource, actions, ranges = {} }] of token.grants.entries()) {
    const pattern = parsePattern(resource);
    if (isErr(pattern)) return invalidAt(["grants", index, "resource"], pattern.failure.message);
    grants.push({ pattern: pattern.success, actions, ranges: Object.entries(ranges) });
  }
  const window = token.constraints.timeWindow && compileWindow(token.constraints.timeWindow);
  if (window && isErr(window)) return err({ ...window.failure, path: ["constraints", "timeWindow"] });
  const fence = await fenceOf(token, parent?.fence);
  if (isErr(fence)) return err({ ...fence.failure, path: ["constraints", "geofence"] });

  const notBeforeMs = token.notBefore ? Date.parse(token.notBefore) : (parent?.notBeforeMs ?? -Infinity);
  const expiresAtMs = Date.parse(token.expiresAt);
  if (notBeforeMs >= expiresAtMs) return fail("INVALID", "The token expires before it begins", ["notBefore"]);

  const own = Object.entries(token.constraints).filter(([, value]) => value !== undefined);
  const effective: Constraints = { ...parent?.effective, ...Object.fromEntries(own) };
  const compiled: Omit<VerifiedToken, typeof verified> = {
    token,
    parent,
    depth: (parent?.depth ?? 0) + 1,
    grants,
    effective,
    limits: mapQuantities(({ limit }) => {
      const amount = effective[limit] ?? 0;
      return amount === "unlimited" ? Infinity : amount;
    }),
    fence: fence.success,
    notBeforeMs,
    expiresAtMs,
    windows: [...(parent?.windows ?? []), ...(window ? [window.success] : [])],
  };
  return ok(compiled as VerifiedToken);
}

async function fenceOf(token: Token, inherited: VerifiedToken["fence"]): Promise<Result<VerifiedToken["fence"]>> {
  const spec = token.constraints.geofence;
  if (typeof spec !== "object") return ok(spec ?? inherited);
  if (typeof inherited === "object") return compileFence(spec, inherited);
  const key = JSON.stringify(spec);
  const known = rootFences.get(key);
  if (known) return ok(known);
  const fence = await compileFence(spec);
  if (!isErr(fence)) rootFences.set(key, fence.success);
  return fence;
}
