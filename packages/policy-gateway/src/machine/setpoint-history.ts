import type { SetpointValue } from "@sint/core";

type Values = ReadonlyMap<string, SetpointValue>;

interface Known {
  /** Undefined when a sensor reported it. */
  readonly resource: string | undefined;
  /** The extremes of what it may hold. The last is the latest. */
  readonly values: readonly SetpointValue[];
}

/** What each setpoint of an asset may hold at present, so that a step is measured from the worst of it. */
export class SetpointHistory {
  readonly #known = new Map<string, Known>();
  #open = 0;

  /** Leaves out a setpoint whose value is unknown. */
  priorTo(resource: string, wanted: Values): Map<string, readonly SetpointValue[]> {
    const prior = new Map<string, readonly SetpointValue[]>();
    for (const name of wanted.keys()) {
      const known = this.#known.get(name);
      if (known && (known.resource ?? resource) === resource) prior.set(name, known.values);
    }
    return prior;
  }

  /** Until its outcome is known, a command may or may not have landed. */
  sent(resource: string, values: Values): void {
    this.#open++;
    const prior = this.priorTo(resource, values);
    for (const [name, value] of values) {
      const numbers = prior.get(name)?.filter((each) => typeof each === "number") ?? [];
      if (numbers.length === 0) this.#known.delete(name);
      else this.#known.set(name, { resource, values: [Math.min(...numbers), Math.max(...numbers), value] });
    }
  }

  ended(resource: string, values: Values, done: boolean): void {
    if (--this.#open > 0 || !done) return;
    for (const [name, value] of values) this.#known.set(name, { resource, values: [value] });
  }

  reported(values: Readonly<Record<string, SetpointValue>>): void {
    for (const [name, value] of Object.entries(values)) {
      const settled = this.#open === 0 || this.#known.get(name)?.values.at(-1) === value;
      if (settled && (this.#known.size < 4096 || this.#known.has(name)))
        this.#known.set(name, { resource: undefined, values: [value] });
    }
  }

  /** After a safe command, which may have replaced any of them. */
  forget(): void {
    this.#known.clear();
  }
}
