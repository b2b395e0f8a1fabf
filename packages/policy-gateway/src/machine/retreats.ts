import {
  err,
  fail,
  isErr,
  type Outcome,
  ok,
  type Result,
  type Retreat,
  type RetreatKind,
  retreatStatement,
} from "@sint/core";
import { verifySignature } from "@sint/gate-capability-tokens";
import { OrderIds } from "../authority/order-ids.js";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import type { Asset } from "./asset.js";
import { NO_SUCH_ASSET } from "./assets.js";

/** Lands an aircraft, or brings it home. That needs no lease and passes under the latch, since a hold cannot last. */
export class Retreats {
  readonly #ids = new OrderIds();

  constructor(private readonly kernel: Kernel) {}

  /** By an operator's signature over this very order. */
  async order(caller: Caller, name: string, { id, kind, signature }: Retreat): Promise<Result<Outcome>> {
    const { keys, assets, policy, time } = this.kernel;
    const permitted = keys.requireOperator(caller);
    if (isErr(permitted)) return err(permitted.failure);
    const asset = assets.find(name);
    if (!asset) return NO_SUCH_ASSET;
    if (!verifySignature(caller.id, retreatStatement(policy.spec.scope, name, { id, kind }), signature))
      return fail("REFUSED", "The signature is not this operator's over this order");
    const fresh = this.#ids.check(id, time.nowMs());
    if (isErr(fresh)) return err(fresh.failure);
    if (!asset.linkUp) return fail("UNAVAILABLE", `The link to ${name} is down`);
    if (!asset.policy.bridge?.retreats?.includes(kind)) return fail("REFUSED", `${name} has no way to ${kind}`);
    this.#ids.spend(id);
    return ok(await this.carryOut(asset, kind, { by: caller.id, id, signature }));
  }

  /** It waits for its record. If that cannot be written it leaves all the same, as a stop does. */
  async carryOut(
    asset: Asset,
    kind: RetreatKind,
    warrant: { by: string; id?: string; signature?: string },
  ): Promise<Outcome> {
    const { journal, supervisor } = this.kernel;
    const { name, estops, link } = asset;
    await journal.note({ type: "retreat", asset: name, kind, ...warrant });
    let outcome: Outcome = { status: "failed", detail: "an e-stop came after it" };
    if (asset.estops === estops && link?.retreat) {
      supervisor.letGo(asset, "RETREAT");
      const { epoch } = asset;
      outcome = await link.retreat(kind);
      if (outcome.status !== "done" && asset.epoch === epoch) supervisor.halt(asset, "COMMAND_FAILED");
    }
    void journal.note({ type: "retreat.end", asset: name, kind, ...outcome });
    return outcome;
  }
}
