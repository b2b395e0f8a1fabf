import type { Segments } from "./resource.js";

/** Finds the values whose patterns match a resource, in time that does not grow with the patterns that do not. */
export class PatternIndex<T> {
  readonly #children = new Map<string, PatternIndex<T>>();
  readonly #values: T[] = [];

  add(pattern: Segments, value: T): void {
    let node: PatternIndex<T> = this;
    for (const segment of pattern) {
      const child: PatternIndex<T> = node.#children.get(segment) ?? new PatternIndex();
      node.#children.set(segment, child);
      node = child;
    }
    node.#values.push(value);
  }

  match(resource: Segments, depth = 0): T[] {
    const anyDepth = this.#children.get("**");
    const found = anyDepth ? anyDepth.#values : [];
    const segment = resource[depth];
    if (segment === undefined) return found.concat(this.#values);
    return found.concat(
      this.#children.get(segment)?.match(resource, depth + 1) ?? [],
      this.#children.get("*")?.match(resource, depth + 1) ?? [],
    );
  }
}
