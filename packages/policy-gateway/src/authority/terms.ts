import {
  canonicalJson,
  type DefaultAssets,
  fail,
  formatResource,
  isErr,
  type LeaseTerms,
  norm,
  ok,
  type PolicySpec,
  type Position,
  parsePattern,
  QUANTITIES,
  type Quantities,
  type Reading,
  type Result,
  resourceOutside,
  type Segments,
  type Tightening,
  type UseTerms,
} from "@sint/core";
import { type VerifiedToken, valueOutside } from "@sint/gate-capability-tokens";
import type { Target } from "../policy/target.js";
import type { Ballot } from "./ballot.js";

const GOAL_TIME_FACTOR = 1.5;
const GOAL_SPARE_MS = 10_000;

/** The widest lease that a token allows on some of its grants. It repeats the token's limits, for operators to read and sign. */
export function widestTerms(
  token: VerifiedToken,
  patterns: readonly Segments[],
  rest: Pick<LeaseTerms, "covers" | "nearHumans" | "durationMs">,
): LeaseTerms {
  return {
    kind: "lease",
    resources: [...new Set(patterns.map(formatResource))],
    ...rest,
    limits: asLimits(token.limits),
    ranges: {},
  };
}

/** Under the names that tokens use, without those that are zero or unlimited. */
export function asLimits(amounts: Quantities): LeaseTerms["limits"] {
  const limited = QUANTITIES.filter(({ name }) => amounts[name] > 0 && amounts[name] < Infinity);
  return Object.fromEntries(limited.map(({ name, limit }) => [limit, amounts[name]]));
}

/** The usual time, or enough to reach a goal. */
export function leaseDurationMs(
  policy: PolicySpec,
  token: VerifiedToken,
  { path, speedMps, durationMs = 0 }: Reading,
  from: Position | undefined,
): number {
  const plane = typeof token.fence === "object" ? token.fence.plane : undefined;
  const points = [...(from && from.frame === path?.frame ? [[from.x, from.y] as const] : []), ...(path?.points ?? [])];
  const flat = points.map(([x, y]) => [plane?.x(x) ?? x, plane?.y(y) ?? y] as const);
  const lengthM = flat.reduce(
    (sum, [x, y], i) => sum + norm(x - (flat[i - 1]?.[0] ?? x), y - (flat[i - 1]?.[1] ?? y)),
    0,
  );
  const flownMps = Math.min(speedMps, token.limits.speedMps);
  const takesMs = lengthM > 0 ? (1000 * lengthM) / flownMps : durationMs;
  const neededMs = takesMs > 0 ? Math.ceil(GOAL_TIME_FACTOR * takesMs) + GOAL_SPARE_MS : 0;
  return Math.min(policy.maxLeaseMs, Math.max(policy.leaseMs, neededMs));
}

export function patternsOf({ resources }: LeaseTerms): Segments[] {
  return resources.flatMap((resource) => {
    const pattern = parsePattern(resource);
    return isErr(pattern) ? [] : [pattern.success];
  });
}

export function tighten(terms: LeaseTerms, wanted: Tightening, defaults: DefaultAssets): Result<LeaseTerms> {
  const refuse = (what: string) => fail("REFUSED", `Terms can only be tightened, and these allow ${what}`);
  if ((wanted.durationMs ?? 0) > terms.durationMs) return refuse(`more than ${terms.durationMs} ms`);

  const resources: string[] = [];
  for (const resource of wanted.resources ?? []) {
    const pattern = parsePattern(resource, defaults);
    if (isErr(pattern)) return fail("INVALID", pattern.failure.message);
    const beyond = resourceOutside(pattern.success, patternsOf(terms));
    if (beyond) return refuse(formatResource(beyond));
    resources.push(formatResource(pattern.success));
  }
  const limits = { ...terms.limits };
  for (const { limit, noun, unit } of QUANTITIES) {
    const amount = wanted.limits?.[limit];
    if (amount === undefined) continue;
    if (amount > (limits[limit] ?? Infinity)) return refuse(`a ${noun} above ${limits[limit]} ${unit}`);
    limits[limit] = amount;
  }
  const ranges = { ...terms.ranges };
  for (const [name, range] of Object.entries(wanted.ranges ?? {})) {
    if (range.maxStep !== undefined) return fail("INVALID", "A lease cannot limit a step; put maxStep in the token");
    const before = Object.hasOwn(ranges, name) ? ranges[name] : undefined;
    const beyond = before && valueOutside(range, before);
    if (beyond) return refuse(`${beyond} for ${name}`);
    ranges[name] = { ...before, ...range };
  }
  const durationMs = wanted.durationMs ?? terms.durationMs;
  return ok({ ...terms, resources: wanted.resources ? resources : terms.resources, limits, ranges, durationMs });
}

/** One use in place of a lease. A use runs at the token's limits, so it is narrower only than terms that have those. */
export function useInstead({ question, asked }: Ballot, terms: LeaseTerms): Result<UseTerms> {
  const { request, reading } = asked ?? {};
  if (!request || !reading) return fail("REFUSED", "No single command asked for this lease");
  if (reading.streamed) return fail("REFUSED", "A stream cannot be approved once; shorten its lease instead");
  if (canonicalJson(terms) !== canonicalJson({ ...question.terms, limits: asLimits(question.held.verified.limits) }))
    return fail("REFUSED", "These terms have been tightened, and one use would not keep to them");
  return ok({ kind: "use", ...request, nearHumans: terms.nearHumans });
}

/** What makes two commands the same one. */
export function useKey(
  tokenId: string,
  { resource, action }: Pick<Target, "resource" | "action">,
  params: unknown,
): string {
  return `${tokenId} ${action} ${resource} ${canonicalJson(params)}`;
}
