import { type Denial, type SintRequest, type StateInput, UNKNOWN_STATE, uuidTimeMs } from "@sint/core";
import { type Case, denial, type Facts, type Standing } from "./facts.js";
import { checkOwnWord, checkQuantities, checkRanges, checkValidity } from "./limits.js";

export const REQUEST_WINDOW_MS = 30_000;
const STAMP_AHEAD_MS = 500;
const STAMP_BEHIND_MS = 1000;
/** Silence from these leaves a motion unwatched. The other inputs have an unsafe value instead. */
const MOTION_INPUTS: readonly StateInput[] = ["position", "speed", "force", "obstacle"];

export type Check<F> = readonly [name: string, run: (facts: F, request: SintRequest) => Denial | undefined | false];

/** Who may speak to this resource at all. Even a stop must pass these. */
export const STANDING: readonly Check<Facts>[] = [
  [
    "identity",
    ({ caller }, { agentId, tokenId }) =>
      (agentId !== caller.id || (caller.tokenId ?? tokenId) !== tokenId) &&
      denial("IDENTITY_MISMATCH", "The request names another agent or token than the caller logged in as"),
  ],
  ["key not barred", ({ barred }) => barred && denial("KEY_BARRED", "An operator has barred this key")],
  [
    "token held",
    ({ token }, { agentId }) =>
      token?.token.subject !== agentId && denial("TOKEN_UNKNOWN", "This agent holds no registered token of that id"),
  ],
  ["rule", ({ target }) => typeof target === "string" && denial("NO_RULE", target)],
  [
    "grant",
    ({ ranges, ungranted }, request) => {
      if (ranges && !ungranted) return undefined;
      const { action, resource } = ungranted ?? request;
      return denial("NOT_GRANTED", `The token does not grant ${action} on ${resource}`);
    },
  ],
];

/** Whether the authority behind the request holds now. */
export const AUTHORITY: readonly Check<Standing>[] = [
  ["gateway available", ({ unavailable }) => unavailable],
  ["token valid", ({ token, revoked, wallMs }) => checkValidity(token, revoked, wallMs)],
  ["e-stop", ({ latched, target }) => latched && target.rank > 0 && denial("ESTOP", "The e-stop is latched")],
  [
    "circuit breaker",
    ({ breakerOpen, target }) =>
      breakerOpen && target.rank > 0 && denial("CIRCUIT_OPEN", "The agent's circuit breaker is open"),
  ],
  ["request id", checkRequestId],
  [
    "payload readable",
    ({ reading }) =>
      typeof reading === "string" &&
      denial(reading.startsWith(UNKNOWN_STATE) ? "STATE_STALE" : "UNREADABLE_COMMAND", reading),
  ],
];

/** Whether the command is within the token, and the machine is fit to take it. */
export const COMMAND: readonly Check<Case>[] = [
  ["physical limits", checkQuantities],
  ["setpoint ranges", checkRanges],
  ["agent's own report", checkOwnWord],
  [
    "rate limit",
    ({ spentRate }) =>
      spentRate &&
      denial("RATE_LIMIT", `The limit of ${spentRate.maxCalls} calls in ${spentRate.windowMs} ms is reached`),
  ],
  ["plugins", ({ plugin }) => plugin?.action === "deny" && denial("PLUGIN", plugin.reason)],
  [
    "link",
    ({ linkUp, target }) =>
      !linkUp && target.rank > 0 && denial("LINK_DOWN", `The link to ${target.asset.name} is down`),
  ],
  ["state", checkState],
  ["stamp", checkStamp],
  [
    "sole mover",
    ({ leasedToAnother, target }) =>
      leasedToAnother && target.holds && denial("ASSET_LEASED", `${target.asset.name} is leased to another agent`),
  ],
];

function checkRequestId({ requestId, overtaken, wallMs }: Standing, request: SintRequest): Denial | undefined {
  if (overtaken) return denial("AUTHORITY_ENDED", "The command was released after a stop of its asset, or too late");
  if (requestId === "reused") return denial("REQUEST_ID_REUSED", "This requestId was sent before, with other content");
  if (requestId === "outlived")
    return denial("AUTHORITY_ENDED", "This request was allowed under authority that has ended");
  if (requestId !== "stale") return undefined;
  const skewMs = uuidTimeMs(request.requestId) - wallMs;
  const reason =
    Math.abs(skewMs) > REQUEST_WINDOW_MS
      ? `The requestId's time has a clock skew of ${skewMs} ms from the gateway's; the limit is ${REQUEST_WINDOW_MS} ms`
      : "The requestId is older than the gateway's memory of earlier requests; send a new one";
  return { policyViolated: "REQUEST_ID_STALE", reason, limit: REQUEST_WINDOW_MS, value: skewMs, unit: "ms" };
}

export function checkState({
  state,
  target,
  restraining,
}: Pick<Case, "state" | "target" | "restraining">): Denial | undefined {
  if (target.rank < 2) return undefined;
  if (state.interlock)
    return denial("INTERLOCK", "An interlock is open, or its source or that of the e-stop is silent");
  if (!target.holds) return undefined;
  if (restraining)
    return denial("STOP_UNCONFIRMED", `${target.asset.name} was stopped, and has not yet shown that it is at rest`);
  const silent = silentForMotion(state.silent);
  return silent && denial("STATE_STALE", `${target.asset.name} has no fresh report of its ${silent}`);
}

export function silentForMotion(silent: readonly StateInput[]): StateInput | undefined {
  return silent.length === 0 ? undefined : silent.find((input) => MOTION_INPUTS.includes(input));
}

function checkStamp({ reading, state, monotonicMs, wallMs }: Case): Denial | undefined {
  if (reading.stampMs === undefined) return undefined;
  const nowMs = state.deviceOffsetMs === undefined ? wallMs : monotonicMs + state.deviceOffsetMs;
  const aheadMs = Math.round(reading.stampMs - nowMs);
  if (aheadMs <= STAMP_AHEAD_MS && aheadMs >= -STAMP_BEHIND_MS) return undefined;
  const side = aheadMs > 0 ? "ahead of" : "behind";
  return denial(
    "COMMAND_STALE",
    `The stamp is ${Math.abs(aheadMs)} ms ${side} the device's clock; a stamp of 0 means now`,
  );
}
