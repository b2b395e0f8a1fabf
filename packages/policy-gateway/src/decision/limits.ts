import { type Denial, isWithin, mapQuantities, QUANTITIES, type SintRequest } from "@sint/core";
import { describeRange, inRange, type VerifiedToken } from "@sint/gate-capability-tokens";
import { type Case, denial, excess } from "./facts.js";

/** Forgives the last bits of a norm or of a unit's conversion, and nothing that a machine could feel. */
export const ROUNDING = 1 + 1e-12;
/** Measured speed is noisy, so only this much over the limit counts. */
export const MEASURED_MARGIN = 1.1;

export function checkValidity(token: VerifiedToken, revoked: boolean, wallMs: number): Denial | undefined {
  if (revoked) return denial("TOKEN_REVOKED", "The token, or one that it descends from, is revoked");
  if (wallMs >= token.expiresAtMs) return denial("TOKEN_EXPIRED", `The token expired at ${token.token.expiresAt}`);
  if (wallMs < token.notBeforeMs) {
    return denial("TOKEN_NOT_YET_VALID", `The token is valid from ${new Date(token.notBeforeMs).toISOString()}`);
  }
  for (const window of token.windows) {
    if (!window.isOpen(wallMs)) return denial("TIME_WINDOW", `The token holds only in ${JSON.stringify(window.spec)}`);
  }
  return undefined;
}

const FINITE = mapQuantities(() => Number.MAX_VALUE);

export function checkQuantities({ reading: whole, token, target }: Case): Denial | undefined {
  if (whole.kind !== "motion" && whole.kind !== "plan") return undefined;
  if (!isWithin(whole, FINITE)) return denial("UNREADABLE_COMMAND", "A speed or a force is not finite");
  const reading = whole.slowestMps === undefined ? whole : { ...whole, speedMps: whole.slowestMps };
  const over = isWithin(reading, token.limits)
    ? undefined
    : QUANTITIES.find(({ name }) => reading[name] > token.limits[name] * ROUNDING);
  if (over) {
    const { name, limit, noun, unit, code } = over;
    if (token.limits[name] > 0) return excess(code, `The ${noun}`, reading[name], token.limits[name], unit);
    return denial("LIMIT_MISSING", `The token allows no ${noun}; it must set ${limit}, or "unlimited"`);
  }
  if (target.asset.travels && reading.speedMps > 0 && token.fence === undefined) {
    return denial("LIMIT_MISSING", `${target.asset.name} travels, so the token must set geofence, or "unlimited"`);
  }
  return undefined;
}

/** What the agent says of the machine can count against it, and never for it. */
export function checkOwnWord({ reading, token }: Case, { physicalContext }: SintRequest): Denial | undefined {
  if (!physicalContext || reading.kind !== "motion") return undefined;
  const speed = Math.abs(physicalContext.currentVelocityMps ?? 0);
  const force = Math.abs(physicalContext.currentForceNewtons ?? 0);
  const { speedMps, forceNewtons } = token.limits;
  if (speedMps > 0 && speed > speedMps * MEASURED_MARGIN) {
    return excess("VELOCITY_LIMIT", "The reported speed", speed, speedMps, "m/s");
  }
  return forceNewtons > 0 && force > forceNewtons
    ? excess("FORCE_LIMIT", "The reported force", force, forceNewtons, "N")
    : undefined;
}

export function checkRanges({ reading, ranges, target, priorSetpoints }: Case): Denial | undefined {
  if (target.rank === 0 && !reading.setpoints) return undefined;
  for (const [name, range] of ranges) {
    const value = reading.setpoints?.get(name);
    if (value === undefined) {
      if (target.reader.compound?.setpoints.has(name)) continue;
      return denial("UNREADABLE_COMMAND", `The token limits the setpoint ${name}, which this resource's fields lack`);
    }
    if (!inRange(range, value)) {
      const reason = `${name} must be ${describeRange(range)}, not ${JSON.stringify(value).slice(0, 100)}`;
      if (typeof value !== "number") return denial("SETPOINT_RANGE", reason);
      return {
        policyViolated: "SETPOINT_RANGE",
        reason,
        value,
        limit: value < (range.min ?? value) ? range.min : range.max,
      };
    }
    if (range.maxStep === undefined) continue;
    const prior = priorSetpoints?.get(name) ?? [undefined];
    if (typeof value !== "number" || !prior.every((each) => typeof each === "number")) {
      return denial("STATE_STALE", `The token limits the step of ${name}, so a sensor must report its present value`);
    }
    const step = Math.max(...prior.map((each) => Math.abs(value - each)));
    if (step > range.maxStep * ROUNDING) return excess("SETPOINT_STEP", `${name}'s step`, step, range.maxStep, "");
  }
  return undefined;
}
