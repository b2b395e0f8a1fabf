import { fail, ok, type Result } from "@sint/core";

const MAX_CONNECTIONS_EACH = 2048;

/** How many connections each agent has, over all bridges. */
export class Connections {
  readonly #counts = new Map<string, number>();

  /** Returns what to call, once, when the connection has ended. */
  admit(scope: string, agentId: string): Result<() => void> {
    const key = `${scope} ${agentId}`;
    const count = this.#counts.get(key) ?? 0;
    if (count >= MAX_CONNECTIONS_EACH) return fail("BUSY", `An agent may have ${MAX_CONNECTIONS_EACH} connections`);
    this.#counts.set(key, count + 1);
    return ok(() => {
      const left = (this.#counts.get(key) ?? 1) - 1;
      if (left > 0) this.#counts.set(key, left);
      else this.#counts.delete(key);
    });
  }
}
