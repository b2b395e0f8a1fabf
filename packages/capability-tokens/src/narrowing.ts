import {
  covers,
  fail,
  formatPoint,
  formatResource,
  isErr,
  ok,
  Pace,
  QUANTITIES,
  type Result,
  resourceOutside,
} from "@sint/core";
import { valueOutside } from "./ranges.js";
import { timeOutside } from "./time-window.js";
import type { CompiledGrant, VerifiedToken } from "./verified-token.js";

/** An example of what the child allows and the parent does not, and the field that allows it. */
type Widening = readonly [example: string, ...path: PropertyKey[]];

/** I-T1: refuses a child that allows anything its parent does not, with an example. */
export async function checkNarrows(child: VerifiedToken, parent: VerifiedToken): Promise<Result<void>> {
  let found: Result<Widening | undefined> = ok(widerTime(child, parent) ?? widerAmount(child, parent));
  for (const wider of [widerGrant, widerFence]) {
    if (!isErr(found) && !found.success) found = await wider(child, parent);
  }
  if (isErr(found)) return fail(found.failure.code, found.failure.message);
  if (!found.success) return ok(undefined);
  const [example, ...path] = found.success;
  return fail("REFUSED", `A child may only narrow its parent, but this one allows ${example}`, path);
}

function widerTime(child: VerifiedToken, parent: VerifiedToken): Widening | undefined {
  if (child.expiresAtMs > parent.expiresAtMs) {
    return [`use until ${child.token.expiresAt}, after the parent's expiry at ${parent.token.expiresAt}`, "expiresIn"];
  }
  if (child.notBeforeMs < parent.notBeforeMs) return [`use at ${child.token.notBefore}`, "notBefore"];
  const window = child.token.constraints.timeWindow;
  const time = window && parent.windows.map(({ spec }) => timeOutside(window, spec)).find(Boolean);
  return time ? [`use at ${time}`, "constraints", "timeWindow"] : undefined;
}

/** A token may have a thousand grants, and so may its parent, so the work is paced. */
async function widerGrant(child: VerifiedToken, parent: VerifiedToken): Promise<Result<Widening | undefined>> {
  const pace = new Pace();
  for (const [index, grant] of child.grants.entries()) {
    for (const action of grant.actions) {
      const found = widerAction(grant, action, parent, pace);
      if (found) return ok([found[0], "grants", index, ...found.slice(1)]);
      if (pace.due && !(await pace.rest()))
        return fail("TOO_LARGE", "The token has too many grants to be checked; merge some");
    }
  }
  return ok(undefined);
}

function widerAction(
  { pattern, ranges }: CompiledGrant,
  action: string,
  parent: VerifiedToken,
  pace: Pace,
): Widening | undefined {
  const grantsOf = (token: VerifiedToken) => {
    pace.steps += token.grants.length * 4;
    return token.grants.filter((grant) => grant.actions.includes(action));
  };
  const resource = resourceOutside(
    pattern,
    grantsOf(parent).map((grant) => grant.pattern),
  );
  if (resource) return [`${action} on ${formatResource(resource)}`];
  const own = new Map(ranges);
  for (let above: VerifiedToken | undefined = parent; above && own.size > 0; above = above.parent) {
    for (const [name, outer] of grantsOf(above).flatMap((grant) =>
      covers(grant.pattern, pattern) ? grant.ranges : [],
    )) {
      pace.steps += outer.values?.length ?? 1;
      const inner = own.get(name);
      const value = inner && valueOutside(inner, outer);
      if (value) return [`${value} for ${name} on ${formatResource(pattern)}`, "ranges", name];
    }
  }
  return undefined;
}

function widerAmount(child: VerifiedToken, parent: VerifiedToken): Widening | undefined {
  for (const { name, limit, noun, unit } of QUANTITIES) {
    if (child.limits[name] <= parent.limits[name]) continue;
    const amount = Number.isFinite(child.limits[name]) ? `${child.limits[name]} ${unit}` : "any amount";
    return [`a ${noun} of ${amount}, where the parent allows ${parent.limits[name]} ${unit}`, "constraints", limit];
  }
  const { quorum, maxUses, rateLimit } = child.token.constraints;
  const above = parent.effective;
  if (quorum && quorum < (above.quorum ?? 1)) {
    return [`a quorum of ${quorum}, where the parent needs ${above.quorum}`, "constraints", "quorum"];
  }
  if (maxUses && maxUses > (above.maxUses ?? Infinity)) {
    return [`${maxUses} uses, where the parent allows ${above.maxUses}`, "constraints", "maxUses"];
  }
  if (rateLimit && above.rateLimit) {
    const { maxCalls, windowMs } = above.rateLimit;
    const calls = rateLimit.maxCalls * Math.ceil(windowMs / rateLimit.windowMs);
    if (calls > maxCalls) {
      return [`${calls} calls in ${windowMs} ms, where the parent allows ${maxCalls}`, "constraints", "rateLimit"];
    }
  }
  return undefined;
}

async function widerFence({ fence }: VerifiedToken, parent: VerifiedToken): Promise<Result<Widening | undefined>> {
  const outer = parent.fence;
  const widening = (example: string) => ok<Widening>([example, "constraints", "geofence"]);
  if (fence === outer || fence === undefined || outer === "unlimited") return ok(undefined);
  if (outer === undefined) return widening("travel, where the parent has no geofence and so allows none");
  if (fence === "unlimited") return widening("travel anywhere");
  if (fence.frame !== outer.frame) return widening(`travel in the frame ${fence.frame}, not ${outer.frame}`);
  if (fence.altitude && outer.altitude) {
    const { minM, maxM, reference } = fence.altitude;
    if (reference !== outer.altitude.reference) return widening(`altitudes measured from ${reference}`);
    if (maxM > outer.altitude.maxM) return widening(`an altitude of ${maxM} m`);
    if (minM < outer.altitude.minM) return widening(`an altitude of ${minM} m`);
  }
  const point = await fence.region.pointOutside(outer.region);
  if (isErr(point)) return fail("TOO_LARGE", point.failure.message);
  return point.success ? widening(`the point ${formatPoint(fence.plane.toFrame(point.success))}`) : ok(undefined);
}
