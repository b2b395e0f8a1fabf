import type { Lease } from "../authority/leases.js";
import type { Kernel } from "../kernel.js";
import type { SafeCommand } from "../policy/asset-policy.js";
import type { Entry } from "../record/journal.js";
import type { Asset } from "./asset.js";
import { Motion, type Released } from "./motion.js";
import { SafeStop } from "./safe-stop.js";

export interface Halt {
  /** Replaces setpoints too. */
  readonly emergency?: boolean;
  readonly restrains?: boolean;
  /** An agent's own stop. */
  readonly also?: SafeCommand;
}

/** I-G4: watches every running motion, and sends the safe command when its authority ends. */
export class Supervisor {
  /** Those with a motion, or with a safe command that is not settled. */
  readonly #watched = new Set<Asset>();

  constructor(private readonly kernel: Kernel) {}

  /** Whether every safe command has gone as far as it can. */
  get settled(): boolean {
    return [...this.#watched].every(({ stop, linkUp }) => !linkUp || stop?.status !== "unconfirmed");
  }

  /** Notes a command at the moment that it leaves. */
  released(asset: Asset, command: Released, nowMs: number): void {
    const { target, lease, delivered } = command;
    const running = asset.motions.get(target.resource);
    // A decision that was not delivered says nothing of what the link last sent, so it cannot renew or replace that.
    if (asset.link && !delivered && (running?.command.delivered || asset.stop?.status === "unconfirmed")) return;
    if (asset.stoppedOn.size > 0) asset.stoppedOn.clear();
    if (target.holds || asset.stop?.commands.some((safe) => safe.command.resource === target.resource))
      asset.stop = undefined;
    if (!target.holds) return;
    if (running?.command.action)
      this.kernel.actions.abort(running.command.action, "abort", "a newer command replaced it");
    const motion = running ?? new Motion(command, lease as Lease);
    motion.renew(command, nowMs);
    if (running) return;
    asset.motions.set(target.resource, motion);
    this.#watched.add(asset);
  }

  /** Halts an asset that is moving, and voids a motion that is about to leave. */
  stopMotion(asset: Asset, cause: string): void {
    if (asset.motions.size > 0) this.halt(asset, cause);
    else if (asset.pendingMotions > 0) asset.epoch++;
  }

  /** The safe command goes first. Nothing before it waits, and nothing after it can prevent it. */
  halt(asset: Asset, cause: string, { emergency = false, restrains = false, also }: Halt = {}): void {
    const { clock, actions, journal } = this.kernel;
    asset.epoch++;
    const unsettled = asset.stop?.status === "unconfirmed" ? asset.stop : undefined;
    const all = emergency || unsettled?.emergency === true;
    const commands = asset.policy.safeCommands.filter(({ endsMotion }) => all || endsMotion);
    if (also && !commands.some(({ command }) => command.resource === also.command.resource)) commands.push(also);
    const stop = new SafeStop(asset, cause, commands, all, restrains || unsettled?.restrains === true);
    if (commands.length > 0 || asset.policy.moves) {
      asset.stop = stop;
      stop.send(clock.monotonicMs());
      this.#watched.add(asset);
    }
    const held = asset.holder?.held;
    void journal.note({ ...this.#announcement(asset, stop), agentId: held?.agent.id, tokenId: held?.id });

    for (const { command } of asset.motions.values()) {
      if (command.action && !emergency) actions.abort(command.action, "abort", cause);
    }
    asset.motions.clear();
    if (all || commands.some(({ reading }) => reading.setpoints)) asset.setpoints.forget();
  }

  /** For when an older command may have landed after the safe one, or the safe one may have been lost. */
  haltAgain(asset: Asset): void {
    if (!asset.stop) return;
    asset.stop.restart();
    this.#resend(asset, asset.stop, this.kernel.clock.monotonicMs());
    this.#watched.add(asset);
  }

  haltAllMoving(cause: string): void {
    for (const asset of this.kernel.assets.all()) this.stopMotion(asset, cause);
  }

  /** Judges the running motions, and the safe command, against the state as it is now. */
  review(asset: Asset, nowMs = this.kernel.clock.monotonicMs()): void {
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
    if (stop?.settle(nowMs)) {
      void this.kernel.journal.note({ type: "stop.settled", asset: asset.name, status: stop.status });
      if (asset.pendingMotions === 0) this.markMoving(asset, false);
    } else if (stop?.status === "confirmed" && state.speed && !state.atRest && this.kernel.estop.isLatched(asset)) {
      this.haltAgain(asset);
    }
  }

  /** Stores, with the record just written, whether a restart has to send the safe command. */
  markMoving(asset: Asset, moving: boolean): void {
    if (asset.mayBeMoving !== moving) this.kernel.journal.keep("moving", asset.name, moving || null);
    asset.mayBeMoving = moving;
  }

  tick(nowMs: number): void {
    for (const asset of this.#watched) {
      this.review(asset, nowMs);
      const { stop } = asset;
      if (stop?.status !== "unconfirmed") {
        if (asset.motions.size === 0) this.#watched.delete(asset);
      } else if (stop.isDue(nowMs)) this.#resend(asset, stop, nowMs);
    }
    this.kernel.assets.feed(nowMs);
  }

  /** With no link, the event stream is the way to the machine. */
  #resend(asset: Asset, stop: SafeStop, nowMs: number): void {
    stop.send(nowMs);
    if (!asset.link) this.kernel.events.emit({ ...this.#announcement(asset, stop), again: true });
  }

  #announcement({ name }: Asset, { cause, emergency, commands }: SafeStop): Entry {
    return { type: "stop", asset: name, cause, emergency, commands: commands.map(({ command }) => command) };
  }
}
