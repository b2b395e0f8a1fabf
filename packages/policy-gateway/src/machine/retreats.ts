import {
  BoundedMap,
  err,
  fail,
  isErr,
  type Outcome,
  ok,
  type Result,
  type Retreat,
  type RetreatKind,
  retreatStatement,
  uuidTimeMs,
} from "@sint/core";
import { verifySignature } from "@sint/gate-capability-tokens";
import type { Caller } from "../caller.js";
import { REQUEST_WINDOW_MS } from "../decision/checks.js";
import type { Kernel } from "../kernel.js";
import type { Asset } from "./asset.js";
import { NO_SUCH_ASSET } from "./assets.js";

const MAX_REMEMBERED = 65_536;

/** Lands an aircraft, or brings it home. That needs no lease and passes under the latch, since a hold cannot last. */
export class Retreats {
  readonly #used = new BoundedMap<string, true>(MAX_REMEMBERED);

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
    if (this.#used.has(id) || Math.abs(uuidTimeMs(id) - time.nowMs()) > REQUEST_WINDOW_MS)
      return fail("REFUSED", `An order's id is good once, and for ${REQUEST_WINDOW_MS} ms around its own time`);
    if (!asset.linkUp) return fail("UNAVAILABLE", `The link to ${name} is down`);
    if (!asset.policy.bridge?.retreats?.includes(kind)) return fail("REFUSED", `${name} has no way to ${kind}`);
    this.#used.set(id, true);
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
