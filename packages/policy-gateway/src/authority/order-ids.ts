import { BoundedMap, fail, ok, type Result, uuidTimeMs } from "@sint/core";
import { REQUEST_WINDOW_MS } from "../decision/checks.js";

const MAX_REMEMBERED = 65_536;

/** The ids of signed orders, so that one which was overheard cannot be given again. */
export class OrderIds {
  readonly #spent = new BoundedMap<string, true>(MAX_REMEMBERED);

  check(id: string, nowMs: number): Result<void> {
    if (this.#spent.has(id) || Math.abs(uuidTimeMs(id) - nowMs) > REQUEST_WINDOW_MS)
      return fail("REFUSED", `An order's id is good once, and for ${REQUEST_WINDOW_MS} ms around its own time`);
    return ok(undefined);
  }

  spend(id: string): void {
    this.#spent.set(id, true);
  }
}
