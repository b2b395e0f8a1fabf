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

  /** Forgets the values of this very pattern. */
  delete(pattern: Segments, depth = 0): void {
    const segment = pattern[depth];
    const child = segment === undefined ? undefined : this.#children.get(segment);
    if (segment === undefined) this.#values.length = 0;
    else if (child) {
      child.delete(pattern, depth + 1);
      if (child.#values.length + child.#children.size === 0) this.#children.delete(segment);
    }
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

  /** The values whose patterns match some resource that this pattern does. */
  meeting(pattern: Segments, depth = 0, found: T[] = []): T[] {
    const segment = pattern[depth];
    const isRest = segment === "**";
    if (segment === undefined || isRest) found.push(...this.#values);
    const names =
      isRest || segment === "*" ? this.#children.keys() : segment === undefined ? ["**"] : [segment, "*", "**"];
    for (const name of names) {
      const child = this.#children.get(name);
      if (child && name === "**") found.push(...child.#values);
      else child?.meeting(pattern, isRest ? depth : depth + 1, found);
    }
    return found;
  }
}
