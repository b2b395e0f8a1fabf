import {
  type EstopReceipt,
  err,
  fail,
  generateUUIDv7,
  includesAsset,
  isErr,
  type Latch,
  latchSchema,
  ok,
  pause,
  type Result,
  resetStatement,
} from "@sint/core";
import { verifySignature } from "@sint/gate-capability-tokens";
import { z } from "zod";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import type { Asset } from "./asset.js";
import { NO_SUCH_ASSET } from "./assets.js";

/** Room for the longest latch, set aside while the disk has it. */
const LATCH_BYTES = 1600;
const SAVE_WAIT_MS = 1000;
/** How long after its asset is known an e-stop input may take to speak. Until it does, T2 and T3 are denied. */
const INPUT_GRACE_MS = 5000;
/** Pressing again sooner than this changes nothing, so that a flood of e-stops cannot fill the ledger. */
const REPEAT_MS = 1000;

/** I-G2: the latches of the scope and of its assets. */
export class Estop {
  /** The scope's own latch has the key null. */
  readonly #latches = new Map<string | null, Latch>();
  readonly #pressedAtMs = new WeakMap<Latch, number>();
  readonly #withInput: Asset[] = [];
  #saved: Promise<boolean> = Promise.resolve(true);
  #saveQueued = false;

  constructor(private readonly kernel: Kernel) {}

  /** Latches that cannot be read count as set. */
  async restore(): Promise<void> {
    const { store, policy, assets } = this.kernel;
    const text = await store.readLatches(policy.spec.scope);
    const stored = isErr(text) ? undefined : readLatches(text.success ?? "");
    for (const latch of stored ?? []) this.#latches.set(latch.asset, latch);
    for (const asset of assets.all()) this.watch(asset);
    if (!stored) this.#latch(undefined, "gateway", "the stored latches could not be read");
    await this.#save((policy.assets.size + this.#latches.size + 1) * LATCH_BYTES);
  }

  /** For an asset that has just become known. */
  watch(asset: Asset): void {
    if (asset.policy.sources.has("estop")) this.#withInput.push(asset);
    if (this.isLatched(asset)) this.#halt([asset]);
  }

  isLatched({ name, fleet }: Asset): boolean {
    const latches = this.#latches;
    return latches.size > 0 && (latches.has(null) || latches.has(name) || latches.has(fleet?.name ?? null));
  }

  /** By anyone the scope knows, whatever became of their tokens, or by `"local"` for whoever runs the gateway. */
  async raise(caller: Caller | "local", name: string | undefined, reason = ""): Promise<Result<EstopReceipt>> {
    const { keys, assets, clock } = this.kernel;
    if (caller !== "local" && keys.roles(caller).length === 0)
      return fail("FORBIDDEN", "This key is unknown or barred");
    const asset = name === undefined ? undefined : assets.find(name);
    if (name !== undefined && !asset) return NO_SUCH_ASSET;
    const latch = this.#latch(asset, caller === "local" ? caller : caller.id, reason.slice(0, 200));

    const durable = (await pause(clock, SAVE_WAIT_MS, this.#saved)) ?? false;
    const staff = caller === "local" || keys.isStaff(caller);
    const shown = (asset?.whole ?? assets.all()).filter(
      (each) => !each.policy.isFleet && (each === asset || staff || keys.worksWith(caller, each.name)),
    );
    const stops = Object.fromEntries(shown.map((each) => [each.name, each.stop.status ?? "unconfirmable"]));
    return ok({ latch, durable, stops });
  }

  /** One button for a whole fleet sets one latch. */
  raiseForInput(asset: Asset, reason: string): void {
    const shared = asset.fleet?.policy.sources.has("estop") && !asset.policy.sources.get("estop")?.sensor;
    const owner = (shared && asset.fleet) || asset;
    if (!this.#latches.has(owner.name)) this.#latch(owner, "input", reason);
  }

  #latch(asset: Asset | undefined, by: string, reason: string): Latch {
    const { assets, leases, approvals, journal, policy, time, clock } = this.kernel;
    const present = this.#latches.get(asset?.name ?? null);
    if (present && clock.monotonicMs() - (this.#pressedAtMs.get(present) ?? -Infinity) < REPEAT_MS) return present;
    // A new id voids any reset that was signed before this press.
    const at = time.nowMs();
    const latch = { id: generateUUIDv7(at), scope: policy.spec.scope, asset: asset?.name ?? null, by, reason, at };
    this.#latches.set(latch.asset, latch);
    this.#pressedAtMs.set(latch, clock.monotonicMs());
    const covered = asset?.whole ?? assets.all();
    this.#halt(covered);
    void this.#save(0);
    for (const each of covered) leases.endAll("ESTOP", each);
    approvals.withdraw(asset, "ESTOP");
    void journal.note({ type: "estop", latchId: latch.id, asset: latch.asset, by, reason });
    return latch;
  }

  #halt(assets: readonly Asset[]): void {
    this.kernel.supervisor.haltAll(assets, "ESTOP", { emergency: true });
    for (const asset of assets) {
      asset.estops++;
      asset.fedAtMs = -Infinity;
      this.kernel.actions.estop(asset);
    }
  }

  /** An operator's signature over this very latch. It restores no lease, and clears no other latch. */
  async reset(caller: Caller, latchId: string, signature: string): Promise<Result<Latch>> {
    const { keys, journal } = this.kernel;
    const permitted = keys.requireOperator(caller);
    if (isErr(permitted)) return err(permitted.failure);
    const latch = this.#resettable(latchId);
    if (isErr(latch)) return latch;
    if (!verifySignature(caller.id, resetStatement(latch.success), signature)) {
      return fail("REFUSED", "The signature is not this operator's over this latch");
    }
    const writable = journal.writable();
    if (isErr(writable)) return err(writable.failure);
    const { asset } = latch.success;
    this.#pressedAtMs.delete(latch.success);
    const written = await journal.record({ type: "estop.reset", latchId, asset, by: caller.id, signature });
    if (isErr(written)) return err(written.failure);
    const still = this.#resettable(latchId);
    if (isErr(still)) return still;
    this.#latches.delete(asset);
    this.kernel.events.emit({ type: "estop.reset", latchId, asset, by: caller.id });
    await this.#save(0);
    return latch;
  }

  #resettable(latchId: string): Result<Latch> {
    const latch = [...this.#latches.values()].find(({ id }) => id === latchId);
    if (!latch) return fail("NOT_FOUND", "There is no such latch; it was reset, or the e-stop was raised again");
    const held = this.#withInput.find((asset) => {
      if (!includesAsset(latch.asset ?? "*", asset.name)) return false;
      // A device that is switched off stays under its own latch, and does not keep the others stopped.
      const apart = latch.asset !== asset.name && this.#latches.has(asset.name);
      return asset.state().fresh.estop ?? !apart;
    });
    return held ? fail("REFUSED", `The e-stop input of ${held.name} is still asserted, or silent`) : ok(latch);
  }

  list(caller: Caller): Latch[] {
    const { keys } = this.kernel;
    const staff = keys.isStaff(caller);
    return [...this.#latches.values()].filter(({ asset }) => staff || !asset || keys.worksWith(caller, asset));
  }

  tick(nowMs: number): void {
    for (const asset of this.#withInput) {
      const graceMs = INPUT_GRACE_MS + (asset.policy.bridge?.startMs ?? 0);
      const due = asset.inputs.reportedAtMs("estop") > -Infinity || nowMs - asset.knownAtMs > graceMs;
      if (due && asset.inputs.at(nowMs).silent.includes("estop"))
        this.raiseForInput(asset, "its e-stop input is silent");
    }
  }

  /** Resolves once the latches as they are now have been written, or have failed to be. */
  saved(): Promise<boolean> {
    return this.#saved;
  }

  #save(reservedLength: number): Promise<boolean> {
    if (this.#saveQueued && reservedLength === 0) return this.#saved;
    this.#saveQueued = true;
    this.#saved = this.#saved.then(async () => {
      this.#saveQueued = false;
      const text = JSON.stringify([...this.#latches.values()]).padEnd(reservedLength);
      return !isErr(await this.kernel.store.writeLatches(this.kernel.policy.spec.scope, text));
    });
    return this.#saved;
  }
}

function readLatches(text: string): Latch[] | undefined {
  try {
    return z.array(latchSchema).parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
