import type { StopStatus } from "@sint/core";
import type { SafeCommand } from "../policy/asset-policy.js";
import type { Asset } from "./asset.js";

const RESEND_MS = 100;
const QUICK_RESENDS = 20;
const SLOW_RESEND_MS = 1000;
const BLIND_SENDS = 3;
/** A report that arrives sooner than this after a send may have left the machine before the send reached it. */
const SETTLE_MS = 50;

/** One sending of an asset's safe commands, repeated until telemetry shows that they worked. */
export class SafeStop {
  status: StopStatus = "unconfirmed";
  sentAtMs = -Infinity;
  #sends = 0;
  /** Only reports from then on are evidence. Infinite while the commands have yet to go out behind all others. */
  #evidenceFromMs = Infinity;

  constructor(
    private readonly asset: Asset,
    readonly cause: string,
    readonly commands: readonly SafeCommand[],
    readonly emergency: boolean,
    /** No motion is allowed until it is settled. */
    readonly restrains: boolean,
  ) {}

  /** What follows voids the sends so far: a link that came back, or a command that landed late. */
  restart(): void {
    this.status = "unconfirmed";
    this.#sends = 0;
    this.#evidenceFromMs = Infinity;
  }

  send(nowMs: number): void {
    const { link, inFlight } = this.asset;
    this.sentAtMs = nowMs;
    if (link && !link.makeSafe(this.commands.map(({ command }) => command))) return;
    this.#sends++;
    if (inFlight === 0) this.#evidenceFromMs = Math.min(this.#evidenceFromMs, nowMs + SETTLE_MS);
  }

  isDue(nowMs: number): boolean {
    return nowMs - this.sentAtMs >= (this.#sends < QUICK_RESENDS ? RESEND_MS : SLOW_RESEND_MS);
  }

  /** True when this settles it. */
  settle(nowMs: number): boolean {
    if (this.status !== "unconfirmed" || this.#evidenceFromMs === Infinity) return false;
    const { inputs, policy } = this.asset;
    const state = inputs.at(nowMs);
    const wanted = this.commands.flatMap(({ reading }) => [...(reading.setpoints ?? [])]);
    const seesSpeed = policy.sources.has("speed");
    const seesValues = policy.sources.has("setpoints") && wanted.length > 0;
    if (seesSpeed && !(state.atRest && inputs.reportedAtMs("speed") >= this.#evidenceFromMs)) return false;
    const readBack = () => wanted.every(([name, value]) => state.fresh.setpoints?.[name] === value);
    if (seesValues && !(readBack() && inputs.reportedAtMs("setpoints") >= this.#evidenceFromMs)) return false;

    const seesAll = (seesSpeed || seesValues) && (seesSpeed || !policy.drives) && (seesValues || wanted.length === 0);
    if (!seesAll && this.#sends < BLIND_SENDS) return false;
    this.status = seesAll ? "confirmed" : "unconfirmable";
    return true;
  }
}
