import { PatternIndex } from "@sint/core";
import { shapeOf } from "../topics.js";

/** The filters that a session has at the broker. */
export class Filters {
  readonly #all = new Set<string>();
  /** Whether each asked for No Local. */
  readonly #index = new PatternIndex<boolean>();
  #hasNoLocal = false;

  get all(): ReadonlySet<string> {
    return this.#all;
  }

  add(filter: string, noLocal: boolean): void {
    this.delete(filter);
    this.#all.add(filter);
    this.#index.add(shapeOf(filter), noLocal);
    this.#hasNoLocal ||= noLocal;
  }

  delete(filter: string): void {
    if (this.#all.delete(filter)) this.#index.delete(shapeOf(filter));
  }

  /** Whether the client's own message would come back, and only through filters that asked for No Local. */
  shuns(topic: string): boolean {
    const matching = this.#hasNoLocal ? this.#index.match(shapeOf(topic)) : [];
    return matching.length > 0 && !matching.includes(false);
  }
}
