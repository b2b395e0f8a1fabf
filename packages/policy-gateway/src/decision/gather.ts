import {
  canonicalJson,
  type Denial,
  isErr,
  isTooDeep,
  MAX_JSON_DEPTH,
  makeReading,
  messageOf,
  type Reading,
  type SintRequest,
  TIERS,
} from "@sint/core";
import type { NamedRange } from "@sint/gate-capability-tokens";
import type { Ballot } from "../authority/ballot.js";
import type { HeldToken } from "../authority/held-token.js";
import type { Agent } from "../authority/keys.js";
import type { Lease } from "../authority/leases.js";
import { IdBits, type Seen } from "../authority/replay-window.js";
import type { Caller } from "../caller.js";
import type { Carriage } from "../carriage.js";
import { digestOf, targetChecksum } from "../checksum.js";
import type { Kernel } from "../kernel.js";
import type { Asset } from "../machine/asset.js";
import { Snapshot } from "../machine/state-inputs.js";
import { consult } from "../plugin.js";
import type { Target } from "../policy/target.js";
import { payloadOf } from "../record/decision-record.js";
import { MAX_BACKLOG_CHARS } from "../record/journal.js";
import { COMMAND_PERMIT_MS } from "../timing.js";
import { denial, type Facts } from "./facts.js";

export const MAX_PARAMS_CHARS = 1 << 18;
/** No JSON this short is deep enough to harm what walks it, and no stop needs to be longer. */
const SHORT_CHARS = 2048;
const UNFIT_PARAMS = `The params must be JSON of at most ${MAX_PARAMS_CHARS} characters and ${MAX_JSON_DEPTH} levels`;
const MAX_WAITING_EACH = 4096;
/** Once the ledger's queue is half full, it takes only agents with fewer than this in it. */
const FAIR_SHARE = 4;
const NO_STATE = new Snapshot({}, [], -Infinity, undefined);

/** The facts, with what the gateway needs to act on the verdict. */
export interface Gathered extends Facts {
  readonly state: Snapshot;
  readonly lease: Lease | undefined;
  readonly use: Ballot | undefined;
  readonly agent: Agent;
  readonly held: HeldToken | undefined;
  readonly asset: Asset | undefined;
  /** The request's payload, as members of a record. */
  readonly payload: string;
  readonly envelope: object | undefined;
  readonly digest: number;
  /** Undefined when the gateway made the request's id itself, so that it cannot be a repeat. */
  readonly id: IdBits | undefined;
  readonly seen: Seen | undefined;
}

/** Looks up all that bears on a request, and changes nothing. */
export function gather(kernel: Kernel, request: SintRequest, caller: Caller, carriage: Carriage): Gathered {
  const { ownId, envelope, foreseen } = carriage;
  const wallMs = kernel.time.nowMs();
  const monotonicMs = kernel.time.readAtMs;
  const held = kernel.tokens.find(request.tokenId);
  const own = held?.agent.id === caller.id ? held : undefined;
  const agent = own?.agent ?? kernel.keys.agent(caller.id);
  const found = kernel.policy.targets.find(request.resource, request.action);
  let target = isErr(found) ? undefined : found.success;
  const asset = target && kernel.assets.find(target.asset.name);
  let ranges = target && own?.rangesOn(target);

  const paramsJson = serialise(request.params);
  const payload = payloadOf(paramsJson ?? "null", request, envelope);
  let reading =
    target && ranges && paramsJson ? read(target, request.params, paramsJson.length, envelope) : UNFIT_PARAMS;
  let ungranted: Target | undefined;
  if (target && typeof reading !== "string" && reading.parts && reading.kind !== "stop") {
    const composed = kernel.policy.targets.compose(target, reading);
    if (isErr(composed)) reading = composed.failure;
    else {
      target = composed.success;
      ungranted = target.parts.find((part) => !own?.rangesOn(part));
      ranges = own?.rangesOn(target);
    }
  }
  const unavailable = unavailability(kernel, agent, monotonicMs);
  const judged =
    own && target && typeof reading !== "string" && !unavailable && reading.kind !== "stop"
      ? { own, target, reading }
      : undefined;
  const late = foreseen && target?.moves && monotonicMs - foreseen.atMs > COMMAND_PERMIT_MS;

  const state = asset?.inputs.at(monotonicMs) ?? NO_STATE;
  const present = own && asset?.leases.get(own.id);
  const lease = present && monotonicMs < present.endsAtMs ? present : undefined;
  const named = target?.checksum ?? targetChecksum(request.action, request.resource);
  const digest = ownId ? 0 : digestOf(own?.checksum ?? 0, named, payload);
  const id = ownId ? undefined : new IdBits(request.requestId);
  const seen = id && kernel.replays.find(id, wallMs);

  return {
    monotonicMs,
    wallMs,
    caller,
    barred: own?.barred ?? agent.barred,
    unavailable,
    token: held?.verified,
    revoked: held?.revoked ?? false,
    target: target ?? (isErr(found) ? found.failure : ""),
    ranges,
    ungranted,
    overtaken: foreseen !== undefined && (foreseen.epoch !== asset?.epoch || late === true),
    reading,
    requestId: standingOfId(seen, digest, lease, asset),
    latched: asset !== undefined && kernel.estop.isLatched(asset),
    breakerOpen: own?.breakerOpen(monotonicMs) ?? false,
    spentRate: own?.spentRate(monotonicMs),
    usesSpent: own !== undefined && own.usesLeft <= 0,
    linkUp: asset?.linkUp ?? false,
    state,
    restraining: asset?.stop.restraining ?? false,
    priorSetpoints:
      judged?.reading.setpoints && ranges?.some(limitsStep) && !state.silent.includes("setpoints")
        ? asset?.setpoints.priorTo(judged.target, judged.reading.setpoints)
        : undefined,
    lease,
    leasedToAnother: asset?.holder !== undefined && asset.holder.held.agent !== agent,
    use: judged && kernel.approvals.findUse(judged.own, judged.target, judged.reading, monotonicMs),
    refusedLately: judged !== undefined && kernel.approvals.refusedLately(judged.own, judged.target, monotonicMs),
    sequence: judged && kernel.sequences.completedBy(judged.own, judged.target, request, wallMs),
    plugin:
      judged && kernel.plugins.length > 0
        ? consult(kernel.plugins, request, {
            asset: judged.target.asset.name,
            resource: judged.target.resource,
            tier: TIERS[judged.target.rank],
          })
        : undefined,
    agent,
    held: own,
    asset,
    payload,
    envelope,
    digest,
    id,
    seen: seen === "stale" ? undefined : seen,
  };
}

/** Names the authority behind an allowed request: its lease, or else the time since the last e-stop. */
export function authorityOf(lease: Lease | undefined, asset: Asset): number {
  return lease ? lease.serial : -asset.estops | 0;
}

function limitsStep([, range]: NamedRange): boolean {
  return range.maxStep !== undefined;
}

function standingOfId(
  seen: Seen | "stale" | undefined,
  digest: number,
  lease: Lease | undefined,
  asset: Asset | undefined,
): Facts["requestId"] {
  if (!seen) return "fresh";
  if (seen === "stale") return seen;
  if (seen.digest !== digest) return "reused";
  if (!seen.allowed) return "fresh";
  return asset && seen.authority === authorityOf(seen.authority > 0 ? lease : undefined, asset)
    ? "repeated"
    : "outlived";
}

function serialise(params: unknown): string | undefined {
  try {
    const json = JSON.stringify(params) ?? "null";
    return json.length <= SHORT_CHARS || (json.length <= MAX_PARAMS_CHARS && !isTooDeep(json)) ? json : undefined;
  } catch {
    return undefined;
  }
}

function read(target: Target, params: unknown, chars: number, envelope: object | undefined): Reading | string {
  try {
    const result = target.reader.read(params, target.resource, envelope);
    if (isErr(result)) return result.failure;
    const reading = result.success;
    const isLongStop =
      reading.kind === "stop" && chars > SHORT_CHARS && JSON.stringify(reading.params).length > SHORT_CHARS;
    if (isLongStop) return `A stop may have at most ${SHORT_CHARS} characters`;
    if (!target.safeValueStops) return reading;
    const written = canonicalJson(reading.params);
    const safe = target.asset.safeCommands.some(
      ({ command }) => command.resource === target.resource && canonicalJson(command.params) === written,
    );
    return safe ? makeReading("stop", reading.params, reading) : reading;
  } catch (thrown) {
    return `The payload could not be read: ${messageOf(thrown)}`;
  }
}

function unavailability({ ledger, closing, replays }: Kernel, agent: Agent, nowMs: number): Denial | undefined {
  if (ledger.fault) return denial("LEDGER_UNAVAILABLE", `The ledger cannot be written: ${ledger.fault}`);
  if (closing) return denial("AUTHORITY_ENDED", "The gateway is shutting down");
  if (agent.budget.isSpent(nowMs))
    return denial("OVERLOADED", "Too many of this agent's requests were refused; slow down");
  const share = ledger.backlogChars < MAX_BACKLOG_CHARS / 2 ? MAX_WAITING_EACH : FAIR_SHARE;
  const crowded = agent.waiting >= share || ledger.backlogChars >= MAX_BACKLOG_CHARS || replays.full;
  return crowded ? denial("OVERLOADED", "Too many requests are waiting for the ledger; slow down") : undefined;
}
