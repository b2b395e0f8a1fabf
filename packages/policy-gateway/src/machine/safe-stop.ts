import { covers, hasRates, type Reading, type SetpointValue, type StopStatus } from "@sint/core";
import type { SafeCommand } from "../policy/asset-policy.js";
import type { Target } from "../policy/target.js";
import type { Asset } from "./asset.js";
import { type Snapshot, turningRadps } from "./state-inputs.js";

const RESEND_MS = 100;
const QUICK_RESENDS = 20;
const SLOW_RESEND_MS = 1000;
const BLIND_SENDS = 3;
const CRAWL_SENDS = 10;
/** A report that arrives sooner than this after a send may have left the machine before the send reached it. */
const SETTLE_MS = 50;
/** A link can take this long to be known as dead, so what was sent within it may have been lost. */
const DOUBT_MS = 10_000;
/** How long a machine and its telemetry may take to show a command that the stop failed to replace. */
const LAG_MS = 1500;
/** Well above what counts as rest, so that noise does not undo a confirmation. */
const MOVING_MPS = 0.05;
const MOVING_RADPS = 0.15;
/** Of agents' own stops. The configured safe commands are never dropped. */
const MAX_REMEMBERED = 64;

/** What the motions that were stopped had been doing, and so what telemetry has to show. */
export interface Evidence {
  readonly rest: boolean;
  readonly turning: boolean;
  /** The force to be at or below. Infinite where none was at work. */
  readonly forceNewtons: number;
}

export const NO_EVIDENCE: Evidence = { rest: false, turning: false, forceNewtons: Infinity };

/**
 * The one owner of what an asset is owed: its safe commands, resent until telemetry shows that they worked. A new stop
 * adds to what is still owed, and a later command takes away only what it replaces.
 */
export class SafeStop {
  cause = "";
  /** Undefined while nothing is owed or lately was. */
  status: StopStatus | undefined;
  emergency = false;
  /** No motion is allowed until it is settled. */
  #restrains = false;
  #evidence = NO_EVIDENCE;
  readonly #owed = new Map<string, SafeCommand>();
  /** The agents' stops that it has carried out since any other command. */
  readonly #answered = new Set<string>();
  #sentAtMs = -Infinity;
  #sends = 0;
  #crawlSends = 0;
  #crawlSentAtMs = -Infinity;
  /** Only reports from then on are evidence. Infinite while the commands have yet to go out behind all others. */
  #evidenceFromMs = Infinity;

  constructor(private readonly asset: Asset) {}

  get pending(): boolean {
    return this.status === "unconfirmed";
  }

  get restraining(): boolean {
    return this.#restrains && this.pending;
  }

  get commands(): SafeCommand[] {
    return [...this.#owed.values()];
  }

  add(
    cause: string,
    commands: readonly SafeCommand[],
    evidence: Evidence,
    emergency: boolean,
    restrains: boolean,
  ): void {
    if (!this.pending) {
      // What no sensor could show of the last stop, none can show of this one.
      const unseen = this.status === "unconfirmable" ? this.#evidence : NO_EVIDENCE;
      this.clear();
      this.#evidence = unseen;
    }
    for (const safe of commands) this.#owed.set(safe.key, safe);
    const own = this.commands.filter((safe) => !this.asset.policy.safeCommands.includes(safe));
    for (const { key } of own.slice(0, -MAX_REMEMBERED)) this.#owed.delete(key);
    this.cause = cause;
    this.emergency ||= emergency;
    this.#restrains ||= restrains;
    this.#evidence = {
      rest: this.#evidence.rest || evidence.rest,
      turning: this.#evidence.turning || evidence.turning,
      forceNewtons: Math.min(this.#evidence.forceNewtons, evidence.forceNewtons),
    };
    this.restart();
  }

  /** A command is about to leave. It takes away the safe commands that it replaces, and leaves the rest owed. */
  yieldTo(target: Target, reading: Reading, nowMs: number): void {
    if (!this.status) return;
    this.#answered.clear();
    const { holds } = target;
    for (const [key, safe] of this.#owed) if (replaces(target, safe)) this.#owed.delete(key);
    if (hasRates(reading) || (holds && !this.asset.link)) {
      // Rest can no longer be seen, and a stop that went on would fight this motion. So the other stops go out once
      // more, ahead of it. It is watched from here on, and its own end sends them all again.
      const others = this.commands.filter((safe) => !safe.reading.setpoints);
      if (this.pending && others.length > 0) this.send(nowMs);
      for (const { key } of others) this.#owed.delete(key);
      this.#evidence = NO_EVIDENCE;
    } else if (holds) this.#evidence = { ...this.#evidence, forceNewtons: Infinity };
    if (this.#owed.size === 0 && (holds || !this.#evidence.rest)) this.clear();
  }

  /** Whether the machine is moving after all. Telemetry may lag, so a confirmation is doubted for a while. */
  isBelied({ speed }: Snapshot, latched: boolean, nowMs: number): boolean {
    if (this.status !== "confirmed" || !this.#evidence.rest || !speed) return false;
    const moving = speed.linearMps > MOVING_MPS || turningRadps(speed) > MOVING_RADPS;
    return moving && (latched || nowMs - this.#sentAtMs < LAG_MS);
  }

  /**
   * A crawl looks like rest, so a confirmation does not show that a zero velocity has arrived. While a machine reports
   * one, it gets that again a few times.
   */
  endCrawl({ speed, atRest }: Snapshot, nowMs: number): void {
    const { link, motions, pendingMotions } = this.asset;
    if (this.status !== "confirmed" || !this.#evidence.rest || !speed || this.#crawlSends >= CRAWL_SENDS) return;
    if (!atRest || speed.linearMps + turningRadps(speed) === 0 || motions.size + pendingMotions > 0) return;
    if (nowMs - this.#sentAtMs < SLOW_RESEND_MS || nowMs - this.#crawlSentAtMs < SLOW_RESEND_MS) return;
    [this.#crawlSends, this.#crawlSentAtMs] = [this.#crawlSends + 1, nowMs];
    const zeros = this.commands.filter(({ reading }) => reading.streamed).map(({ command }) => command);
    if (zeros.length > 0) link?.makeSafe(zeros, false);
  }

  clear(): void {
    this.#owed.clear();
    this.status = undefined;
    this.emergency = false;
    this.#restrains = false;
    this.#evidence = NO_EVIDENCE;
  }

  /** Whether an agent's stop would only repeat one that was carried out, at an asset that nothing has set going since. */
  repeats(key: string, nowMs: number): boolean {
    const { inputs, linkUp, pendingCommands, motions } = this.asset;
    if (!this.#answered.has(key) || pendingCommands + motions.size > 0 || (!linkUp && !this.pending)) return false;
    const state = inputs.at(nowMs);
    return state.atRest || nowMs - this.#sentAtMs < (state.speed ? RESEND_MS : SLOW_RESEND_MS);
  }

  forgetAnswered(): void {
    this.#answered.clear();
  }

  noteAnswered(key: string): void {
    if (this.#answered.size >= MAX_REMEMBERED) this.#answered.clear();
    this.#answered.add(key);
  }

  /** Voids the sends so far: a command landed after them, or the machine moves again. */
  restart(): void {
    this.status = "unconfirmed";
    this.#sends = 0;
    this.#crawlSends = 0;
    this.#evidenceFromMs = Infinity;
  }

  /** Whether the link may have been dead already when it was last sent, with no telemetry to say otherwise. */
  mayBeLost(nowMs: number): boolean {
    return this.pending || (this.status === "unconfirmable" && nowMs - this.#sentAtMs < DOUBT_MS);
  }

  send(nowMs: number): void {
    const { link, linkUp, inFlight } = this.asset;
    this.#sentAtMs = nowMs;
    const isWholesale = this.emergency || this.cause === "RESTART";
    if (
      link &&
      !(
        link.makeSafe(
          this.commands.map(({ command }) => command),
          isWholesale,
        ) && linkUp
      )
    )
      return;
    this.#sends++;
    if (inFlight === 0) this.#evidenceFromMs = Math.min(this.#evidenceFromMs, nowMs + SETTLE_MS);
  }

  isDue(nowMs: number): boolean {
    return this.pending && nowMs - this.#sentAtMs >= (this.#sends < QUICK_RESENDS ? RESEND_MS : SLOW_RESEND_MS);
  }

  /** True when this settles it. */
  settle(nowMs: number): boolean {
    if (!this.pending || this.#evidenceFromMs === Infinity) return false;
    const { inputs, policy, link } = this.asset;
    if (link?.stopStatus) {
      this.status = link.stopStatus();
      return !this.pending;
    }
    if (link?.isStopAccepted?.() === false) return false;
    const { fresh, atRest } = inputs.at(nowMs);
    const { rest, turning, forceNewtons } = this.#evidence;
    const wanted = this.commands.flatMap((safe) =>
      [...safe.readsBack].map(([name, value]) => readsBack(fresh.setpoints?.[name], value, safe.tolerance)),
    );
    const claims = (
      [
        ["speed", rest, atRest],
        ["force", forceNewtons < Infinity, (fresh.force ?? Infinity) <= forceNewtons],
        ["setpoints", wanted.length > 0, wanted.every(Boolean)],
      ] as const
    ).filter(([, needed]) => needed);
    const seen = claims.filter(([input]) => policy.sources.has(input));
    if (!seen.every(([input, , holds]) => holds && inputs.reportedAtMs(input) >= this.#evidenceFromMs)) return false;

    const seesTurning = (fresh.speed?.angularRadps ?? fresh.speed?.jointRadps) !== undefined;
    const seesAll = seen.length > 0 && seen.length === claims.length && (seesTurning || !turning);
    if (!seesAll && this.#sends < BLIND_SENDS) return false;
    this.status = seesAll ? "confirmed" : "unconfirmable";
    return true;
  }
}

function replaces({ resource, action, segments, holds, reader, parts }: Target, safe: SafeCommand): boolean {
  if (safe.parts.length > 0) return safe.parts.every((each) => parts.some((part) => part.resource === each));
  if (holds) return safe.stops.some((each) => covers(each, segments));
  return !reader.compound && safe.command.resource === resource && safe.command.action === action;
}

function readsBack(read: SetpointValue | undefined, wanted: SetpointValue, tolerance: number): boolean {
  return typeof read === "number" && typeof wanted === "number"
    ? Math.abs(read - wanted) <= tolerance
    : read === wanted;
}
