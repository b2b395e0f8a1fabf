import type { Path } from "@sint/core";
import type { Lease } from "../authority/leases.js";
import type { Kernel } from "../kernel.js";
import type { SafeCommand } from "../policy/asset-policy.js";
import type { Target } from "../policy/target.js";
import type { Entry } from "../record/journal.js";
import type { Asset, RestartMark } from "./asset.js";
import { Motion, type Released, slotOf } from "./motion.js";
import { type Evidence, NO_EVIDENCE } from "./safe-stop.js";

export interface Halt {
  /** Replaces setpoints too. */
  readonly emergency?: boolean;
  readonly restrains?: boolean;
  /** An agent's own stop. */
  readonly also?: SafeCommand;
  /** It ends no motion, and the agent who asks has used up its share of the ledger. */
  readonly unrecorded?: boolean;
}

/** I-G4: watches every running motion, and sends the safe command when its authority ends. */
export class Supervisor {
  /** Those with a motion, or with a safe command that is not settled. */
  readonly #watched = new Set<Asset>();

  constructor(private readonly kernel: Kernel) {}

  /** Whether every safe command has gone as far as it can. */
  get settled(): boolean {
    return [...this.#watched].every(({ stop, linkUp }) => !linkUp || !stop.pending);
  }

  /** Notes a command at the moment that it leaves. */
  released(asset: Asset, command: Released, nowMs: number): void {
    const { target, lease, delivered } = command;
    // What a caller does beside the link is watched apart. It neither renews nor replaces what the link has sent.
    const beside = asset.link !== undefined && !delivered;
    if (!beside) asset.stop.yieldTo(target, command.reading, nowMs);
    if (!target.holds) return;
    const key = beside ? target.checksum : slotOf(command);
    const running = asset.motions.get(key);
    if (running?.command.action)
      this.kernel.actions.abort(running.command.action, "abort", "a newer command replaced it");
    const motion = running ?? new Motion(command, lease as Lease);
    motion.renew(command, nowMs);
    if (running) return;
    asset.motions.set(key, motion);
    this.#watched.add(asset);
  }

  /** Refusing a command does not stop a machine: the one before it is still running. */
  refused(agentId: string, target: Target, cause: string): void {
    const asset = this.kernel.assets.find(target.asset.name);
    if (!target.moves || asset?.holder?.held.agent.id !== agentId) return;
    if (this.kernel.clock.monotonicMs() < asset.holder.endsAtMs) this.stopMotion(asset, cause);
    else void this.kernel.leases.end(asset.holder, "LEASE_EXPIRED");
  }

  /** A goal that is reached leaves nothing to stop. One that is still on its way is watched from when it leaves. */
  arrived(asset: Asset, resource: string | undefined): void {
    if (!resource && asset.inFlight > 0) return;
    for (const [key, { command }] of asset.motions) {
      const { target, delivered, reading } = command;
      const isMeant = resource ? target.resource === resource : target.moves;
      if (isMeant && delivered && !reading.streamed) asset.motions.delete(key);
    }
  }

  planned(asset: Asset, route: Path): void {
    const causes = [...asset.motions.values()].flatMap((motion) => motion.reviewRoute(route) ?? []);
    if (causes[0]) this.halt(asset, causes[0]);
  }

  /** Halts an asset that is moving, and voids a motion that is about to leave. */
  stopMotion(asset: Asset, cause: string): void {
    if (asset.motions.size > 0) this.halt(asset, cause);
    else if (asset.pendingMotions > 0) asset.epoch++;
  }

  halt(asset: Asset, cause: string, how: Halt = {}): void {
    this.haltAll([asset], cause, how);
  }

  /** The safe commands go first, to every asset. Nothing before them waits, and nothing after them can prevent them. */
  haltAll(assets: readonly Asset[], cause: string, how: Halt): void {
    const sent = assets.map((asset) => this.#makeSafe(asset, cause, how));
    for (const { link } of assets) link?.flush?.();
    for (const [index, asset] of assets.entries()) this.#account(asset, cause, how, sent[index] as SafeCommand[]);
  }

  #makeSafe(asset: Asset, cause: string, { emergency = false, restrains = false, also }: Halt): SafeCommand[] {
    const { policy, stop } = asset;
    asset.epoch++;
    const commands = [
      ...policy.safeCommands.filter(({ endsMotion }) => emergency || endsMotion),
      ...(also ? [also] : []),
    ];
    if (commands.length > 0 || policy.moves) {
      stop.add(cause, commands, evidenceFor(asset), emergency, restrains || policy.bridge?.stopsRestrain === true);
      stop.send(this.kernel.clock.monotonicMs());
      this.#watched.add(asset);
    }
    return commands;
  }

  #account(
    asset: Asset,
    cause: string,
    { emergency = false, unrecorded }: Halt,
    commands: readonly SafeCommand[],
  ): void {
    const { actions, journal, events } = this.kernel;
    const { stop } = asset;
    const held = asset.holder?.held;
    const entry = { ...announcement(asset, cause, emergency, commands), agentId: held?.agent.id, tokenId: held?.id };
    if (unrecorded) events.emit(entry);
    else {
      void journal.note(entry);
      if (stop.emergency) this.mark(asset, "emergency");
    }

    for (const { command } of asset.motions.values()) {
      if (command.action && !emergency) actions.abort(command.action, "abort", cause);
    }
    asset.motions.clear();
    if (emergency || commands.some(({ reading }) => reading.setpoints)) asset.setpoints.forget();
  }

  /** The machine is no longer the agents' to move, nor the gateway's to stop. */
  letGo(asset: Asset, cause: string): void {
    asset.epoch++;
    for (const { command } of asset.motions.values())
      if (command.action) this.kernel.actions.abort(command.action, "abort", cause);
    asset.motions.clear();
    asset.stop.clear();
    this.kernel.leases.endAll(cause, asset);
    this.kernel.approvals.withdraw(asset, cause);
    this.mark(asset, undefined);
  }

  /** A command from before the last stop has only now ended, and may have landed after it. */
  landedLate(asset: Asset, { holds, resource }: Target, slot = resource): void {
    if (asset.stop.pending && asset.inFlight > 0) return;
    if (asset.stop.status) this.haltAgain(asset);
    else if (holds && !asset.motions.has(slot)) this.halt(asset, "STILL_MOVING");
  }

  /** For when the safe commands may have been lost, or overtaken. */
  haltAgain(asset: Asset): void {
    if (!asset.stop.status) return;
    asset.stop.restart();
    this.#resend(asset, this.kernel.clock.monotonicMs());
    this.#watched.add(asset);
  }

  haltAllMoving(cause: string): void {
    for (const asset of this.kernel.assets.all()) this.stopMotion(asset, cause);
  }

  /** Judges the running motions, and the safe command, against the state as it is now. */
  review(asset: Asset, nowMs = this.kernel.clock.monotonicMs()): void {
    if (asset.motions.size === 0 && !asset.stop.status) return;
    const state = asset.inputs.at(nowMs);
    for (const motion of asset.motions.values()) {
      const finding = motion.review(state, nowMs);
      if (!finding) continue;
      const { held } = motion.lease;
      if ("slowToMps" in finding) {
        const { requestId } = motion.command.action ?? {};
        const names = { asset: asset.name, agentId: held.agent.id, tokenId: held.id, requestId };
        void this.kernel.journal.note({ type: "slow", ...names, maxVelocityMps: finding.slowToMps });
        continue;
      }
      this.halt(asset, finding.stop, { restrains: finding.breach });
      if (finding.breach) this.kernel.keys.countBreach(held.agent);
    }

    const { stop } = asset;
    if (stop.settle(nowMs)) {
      void this.kernel.journal.note({ type: "stop.settled", asset: asset.name, status: stop.status });
      const still = stop.status === "confirmed" && asset.pendingMotions + asset.motions.size === 0;
      this.mark(asset, still || !asset.policy.moves ? undefined : "motion");
    } else if (stop.isBelied(state, this.kernel.estop.isLatched(asset), nowMs)) {
      this.halt(asset, "STILL_MOVING", { emergency: stop.emergency });
      this.mark(asset, asset.mark ?? "motion");
    } else stop.endCrawl(state, nowMs);
  }

  /** Stores, with the record just written, which safe commands a restart has to send. */
  mark(asset: Asset, mark: RestartMark | undefined): void {
    if (asset.mark !== mark) this.kernel.journal.keep("owed", asset.name, mark ?? null);
    asset.mark = mark;
  }

  tick(nowMs: number): void {
    for (const asset of this.#watched) {
      this.review(asset, nowMs);
      if (asset.stop.isDue(nowMs)) this.#resend(asset, nowMs);
      else if (!asset.stop.pending && asset.motions.size === 0) this.#watched.delete(asset);
    }
    this.kernel.assets.feed(nowMs);
  }

  /** With no link, the event stream is the way to the machine. */
  #resend(asset: Asset, nowMs: number): void {
    const { stop } = asset;
    stop.send(nowMs);
    // Its caller stops everything on hearing this, so it is not said again over a motion that was allowed since.
    if (asset.link || asset.motions.size > 0) return;
    this.kernel.events.emit({ ...announcement(asset, stop.cause, stop.emergency, stop.commands), again: true });
  }
}

function announcement({ name }: Asset, cause: string, emergency: boolean, commands: readonly SafeCommand[]): Entry {
  const distinct = [...new Set(commands)].map(({ command }) => command);
  return { type: "stop", asset: name, cause, emergency, commands: distinct };
}

function evidenceFor({ policy, motions, link }: Asset): Evidence {
  if (link?.stopStatus) return NO_EVIDENCE;
  let [turning, forceNewtons] = [false, Infinity];
  for (const { command, forceLimitNewtons } of motions.values()) {
    const { angularRadps, jointRadps, torqueNm } = command.reading;
    turning ||= angularRadps + jointRadps + torqueNm > 0;
    if (command.reading.forceNewtons > 0 || policy.sources.has("force"))
      forceNewtons = Math.min(forceNewtons, forceLimitNewtons);
  }
  return { rest: policy.drives || policy.sources.has("speed"), turning, forceNewtons };
}
