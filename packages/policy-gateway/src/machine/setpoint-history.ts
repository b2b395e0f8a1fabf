import type { SetpointValue } from "@sint/core";
import type { Target } from "../policy/target.js";

const MAX_REPORTED = 4096;

type Values = ReadonlyMap<string, SetpointValue>;

/** What one setpoint may hold. It changes in place, as a fleet's would otherwise keep the collector busy. */
interface Known {
  /** Undefined when a sensor reported it. */
  resource: string | undefined;
  latest: SetpointValue;
  /** The extremes of the numbers that it may hold beside that. With none, `min` is above `max`. */
  min: number;
  max: number;
}

/** What each setpoint of an asset may hold at present, so that a step is measured from the worst of it. */
export class SetpointHistory {
  readonly #known = new Map<string, Known>();
  #open = 0;

  /** Leaves out a setpoint whose value is unknown. */
  priorTo({ resource, reader: { reportedAs } }: Target, wanted: Values): Map<string, readonly SetpointValue[]> {
    const prior = new Map<string, readonly SetpointValue[]>();
    for (const name of wanted.keys()) {
      const known = this.#find(reportedAs ? (reportedAs.get(name) ?? "") : name, resource);
      if (known) prior.set(name, known.min <= known.max ? [known.min, known.max, known.latest] : [known.latest]);
    }
    return prior;
  }

  #find(name: string, resource: string): Known | undefined {
    const known = this.#known.get(name);
    return known && (known.resource ?? resource) === resource ? known : undefined;
  }

  /** Until its outcome is known, a command may or may not have landed. */
  sent(resource: string, values: Values): void {
    this.#open++;
    for (const [name, value] of values) {
      const known = this.#find(name, resource);
      if (known && typeof known.latest === "number") {
        known.min = Math.min(known.min, known.latest);
        known.max = Math.max(known.max, known.latest);
      }
      if (known && known.min <= known.max) {
        known.resource = resource;
        known.latest = value;
      } else this.#known.delete(name);
    }
  }

  ended(resource: string, values: Values, done: boolean): void {
    if (--this.#open > 0 || !done) return;
    for (const [name, value] of values) this.#settle(name, resource, value);
  }

  reported(values: Readonly<Record<string, SetpointValue>>): void {
    for (const name in values) {
      const [known, value] = [this.#known.get(name), values[name] as SetpointValue];
      const settled = this.#open === 0 || known?.latest === value;
      if (settled && (known || this.#known.size < MAX_REPORTED)) this.#settle(name, undefined, value);
    }
  }

  #settle(name: string, resource: string | undefined, latest: SetpointValue): void {
    const known = this.#known.get(name);
    if (!known) this.#known.set(name, { resource, latest, min: Infinity, max: -Infinity });
    else {
      known.resource = resource;
      known.latest = latest;
      known.min = Infinity;
      known.max = -Infinity;
    }
  }

  /** With no names it is after a safe command, which may have replaced any of them. */
  forget(names?: readonly string[]): void {
    if (!names) this.#known.clear();
    for (const name of names ?? []) this.#known.delete(name);
  }
}
