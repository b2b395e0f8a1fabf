import {
  type AssetView,
  err,
  FED_FAILSAFES,
  fail,
  fleetOf,
  isErr,
  ok,
  type Result,
  type StateInput,
  type StateReport,
  stateReportSchema,
  validate,
} from "@sint/core";
import type { Permit, Timing } from "../bridge.js";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import type { AssetPolicy } from "../policy/asset-policy.js";
import { MAX_DEVICES } from "../policy/policy.js";
import { Asset } from "./asset.js";

export const NO_SUCH_ASSET = fail("NOT_FOUND", "There is no such asset");
const FEEDS_PER_TIMEOUT = 3;

/** The scope's assets, and what their links and sensors say of them. */
export class Assets {
  readonly #byName = new Map<string, Asset>();
  readonly #fed: (readonly [asset: Asset, periodMs: number])[] = [];

  constructor(private readonly kernel: Kernel) {
    for (const policy of kernel.policy.assets.values()) this.#add(policy);
  }

  #add(policy: AssetPolicy): Asset {
    const { name, failsafe } = policy;
    const asset = new Asset(policy, this.#byName.get(fleetOf(name) ?? ""), this.kernel.clock);
    this.#byName.set(name, asset);
    asset.fleet?.devices.push(asset);
    if (typeof failsafe === "object" && FED_FAILSAFES.includes(failsafe.kind))
      this.#fed.push([asset, failsafe.timeoutMs / FEEDS_PER_TIMEOUT]);
    return asset;
  }

  /** The devices that were discovered in earlier runs. An e-stop has to reach them before they speak again. */
  restore(names: Iterable<string>): void {
    for (const name of names) {
      const fleet = this.#byName.get(fleetOf(name) ?? "");
      if (fleet) this.#join(fleet, name.slice(fleet.name.length + 1));
    }
  }

  #join({ name, devices }: Asset, device: string): Asset | undefined {
    const { policy } = this.kernel;
    if (!policy.discovers(name) || devices.length >= MAX_DEVICES || this.#byName.has(`${name}.${device}`))
      return undefined;
    const joined = policy.join(name, device);
    return isErr(joined) ? undefined : this.#add(joined.success);
  }

  #discovered(fleet: Asset, device: string): void {
    const { journal, estop, closing } = this.kernel;
    const asset = closing ? undefined : this.#join(fleet, device);
    if (!asset) return;
    void journal.note({ type: "device", asset: asset.name });
    journal.keep("device", asset.name, {});
    estop.watch(asset);
    this.#open(asset);
  }

  find(name: string): Asset | undefined {
    return this.#byName.get(name);
  }

  all(): Asset[] {
    return [...this.#byName.values()];
  }

  openLinks(): void {
    for (const asset of this.all()) this.#open(asset);
  }

  #open(asset: Asset): void {
    asset.link?.open({
      admits: (permit) => permit.asset === asset.name && this.admits(asset, permit),
      report: (report, timing) => {
        // A report that is not sound is no report, and the silence that follows stops the machine.
        const parsed = stateReportSchema.safeParse(report);
        if (parsed.success) this.#take(asset, parsed.data, undefined, timing);
      },
      unreadable: (setpoints) => asset.setpoints.forget(setpoints),
      linkChanged: (up) => this.#linkChanged(asset, up),
      arrived: (resource) => this.kernel.supervisor.arrived(asset, resource),
      planned: (route) => this.kernel.supervisor.planned(asset, route),
      noticed: (code, resource, detail) =>
        void this.kernel.journal.note({ type: "notice", asset: asset.name, code, resource, detail }),
      takenOver: (detail) => {
        void this.kernel.journal.note({ type: "takeover", asset: asset.name, detail });
        this.kernel.supervisor.letGo(asset, "TAKEN_OVER");
      },
      heldTooLong: (kind) => void this.kernel.retreats.carryOut(asset, kind, { by: "gateway" }),
      discovered: (device) => this.#discovered(asset, device),
    });
  }

  admits(asset: Asset, { epoch, deadlineMs }: Permit): boolean {
    return epoch === asset.epoch && this.kernel.clock.monotonicMs() <= deadlineMs;
  }

  #linkChanged(asset: Asset, up: boolean): void {
    if (asset.linkUp === up) return;
    const { supervisor, estop, journal, clock } = this.kernel;
    asset.linkUp = up;
    if (!up) supervisor.stopMotion(asset, "LINK_DOWN");
    if (asset.stop.mayBeLost(clock.monotonicMs()) || (up && estop.isLatched(asset))) supervisor.haltAgain(asset);
    void journal.note({ type: "link", asset: asset.name, up });
  }

  /** Feeds failsafes while the gateway is fit to stop the machine, and tells them when it is not. */
  feed(nowMs: number): void {
    const { ledger, estop, closing } = this.kernel;
    for (const [asset, periodMs] of this.#fed) {
      if (nowMs - asset.fedAtMs < periodMs) continue;
      asset.fedAtMs = nowMs;
      asset.link?.feed(!closing && !ledger.fault && !estop.isLatched(asset));
    }
  }

  /** A sensor's report. An agent's word is never state. */
  report(caller: Caller, name: string, input: unknown): Result<void> {
    const asset = this.visible(caller, name);
    if (isErr(asset)) return err(asset.failure);
    const report = validate(stateReportSchema, input);
    if (isErr(report)) return err(report.failure);
    const { sources } = asset.success.policy;
    const foreign = Object.keys(report.success).find(
      (key) => caller.tokenId || sources.get(key as StateInput)?.sensor !== caller.id,
    );
    if (foreign) return fail("FORBIDDEN", `This key is not the configured source of ${foreign} for ${name}`);
    this.#take(asset.success, report.success, caller.id);
    return ok(undefined);
  }

  #take(asset: Asset, report: StateReport, sensor: string | undefined, timing?: Timing): void {
    const nowMs = this.kernel.clock.monotonicMs();
    const { estop, setpoints } = asset.inputs.take(report, sensor, nowMs, timing);
    if (estop) this.kernel.estop.raiseForInput(asset, "its e-stop input is asserted");
    if (setpoints) asset.setpoints.reported(setpoints);
    this.kernel.supervisor.review(asset, nowMs);
  }

  /** The connection that was driving an asset has gone. Where clients come and go, a goal outlasts it, and a stream does not. */
  abandon(caller: Caller, name: string, what: "motion" | "stream" = "motion"): void {
    const asset = this.#byName.get(name);
    if (!asset || !this.isHolder(caller, name)) return;
    const ends = what === "motion" || [...asset.motions.values()].some(({ command }) => command.reading.streamed);
    if (ends) this.kernel.supervisor.stopMotion(asset, "DISCONNECTED");
  }

  /** The caller has cancelled a goal of its own, which needs no grant. */
  cancel(caller: Caller, name: string): void {
    if (this.isHolder(caller, name)) this.kernel.supervisor.stopMotion(this.#byName.get(name) as Asset, "AGENT_STOP");
  }

  /** Whether the caller has the one lease that may move an asset. */
  isHolder(caller: Caller, name: string): boolean {
    return this.#byName.get(name)?.holder?.held.agent.id === caller.id;
  }

  visible(caller: Caller, name: string): Result<Asset> {
    const asset = this.#byName.get(name);
    const { keys } = this.kernel;
    return asset && (keys.worksWith(caller, name) || keys.isStaff(caller)) ? ok(asset) : NO_SUCH_ASSET;
  }

  /** Assets keep their order while the gateway runs, and a new one comes last. */
  list(caller: Caller, from = 0, limit = Infinity): AssetView[] {
    const { keys } = this.kernel;
    const staff = keys.isStaff(caller);
    const visible = this.all().filter(({ name }) => staff || keys.worksWith(caller, name));
    return visible.slice(from, from + limit).map((asset) => this.#view(caller, asset, staff));
  }

  get(caller: Caller, name: string): Result<AssetView> {
    const asset = this.visible(caller, name);
    return isErr(asset) ? err(asset.failure) : ok(this.#view(caller, asset.success, this.kernel.keys.isStaff(caller)));
  }

  /** An agent whose tokens have all ended still sees that the asset is stopped, but no longer where it is. */
  #view(caller: Caller, asset: Asset, staff: boolean): AssetView {
    const { keys, tokens, estop, time } = this.kernel;
    const { name, policy, stop } = asset;
    const { fresh, silent } = asset.state();
    const entitled = staff || keys.holdsTokenOn(caller, name, ({ id }) => tokens.isLive(id));
    const leases = [...asset.leases.values()].map(({ id, held, endsAtMs, terms }) => ({
      id,
      agentId: held.agent.id,
      tokenId: held.id,
      expiresAt: time.at(endsAtMs),
      limits: terms.limits,
    }));
    return {
      name,
      bridge: policy.bridge?.scheme ?? null,
      devices: policy.isFleet
        ? asset.devices.filter((each) => staff || keys.worksWith(caller, each.name)).length
        : undefined,
      link: asset.link ? (asset.linkUp ? "up" : "down") : "none",
      moving: asset.motions.size > 0,
      latched: estop.isLatched(asset),
      failsafe: policy.failsafe,
      radiusM: policy.travels ? policy.radiusM : undefined,
      retreats: policy.bridge?.retreats?.slice(),
      leases: staff ? leases : leases.filter((lease) => keys.owns(caller, lease)),
      stop: stop.status && { cause: stop.cause, status: stop.status },
      state: entitled ? fresh : undefined,
      silent: [...silent],
    };
  }
}
