import type { SintClient } from "@sint/client";
import type { TokenDetail } from "@sint/core";
import { Signal } from "./signal.js";

const MAX_KEPT = 5000;
const RETRY_MS = 1000;
/** While many are being read, the page is redrawn only this often. */
const TELL_MS = 250;

/** Tokens' grants, limits and fences, which never change, so each is read once. Its value counts the changes. */
export class TokenDetails extends Signal<number> {
  readonly #known = new Map<string, TokenDetail>();
  /** Who asks for few is a person waiting, and comes before the map. */
  readonly #wants = new Set<readonly string[]>();
  #isReading = false;

  constructor(private readonly client: SintClient) {
    super(0);
  }

  find(id: string): TokenDetail | undefined {
    return this.#known.get(id);
  }

  /** Reads these until the returned function is called. */
  want(ids: readonly string[]): () => void {
    const some = ids.slice(0, MAX_KEPT / 2);
    this.#wants.add(some);
    if (!this.#isReading) void this.#read();
    return () => this.#wants.delete(some);
  }

  #next(): [id: string, of: number] | undefined {
    for (const ids of [...this.#wants].sort((a, b) => a.length - b.length)) {
      const id = ids.find((each) => !this.#known.has(each));
      if (id) return [id, ids.length];
    }
    return undefined;
  }

  async #read(): Promise<void> {
    this.#isReading = true;
    let toldAtMs = 0;
    for (let next = this.#next(); next; next = this.#next()) {
      const [id, of] = next;
      const detail = await this.client.tokens.get(id).catch(() => undefined);
      if (this.#known.size >= MAX_KEPT) this.#known.delete(this.#known.keys().next().value as string);
      if (detail) this.#known.set(id, detail);
      else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (of > 1 && performance.now() - toldAtMs < TELL_MS) continue;
      toldAtMs = performance.now();
      this.set(this.get() + 1);
    }
    this.#isReading = false;
    this.set(this.get() + 1);
  }
}
