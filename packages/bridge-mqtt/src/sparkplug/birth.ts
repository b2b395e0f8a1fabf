import type { SetpointValue } from "@sint/core";
import { DATA_TYPES, type DataType, typeOf, VALUE } from "./data-types.js";
import type { Metric } from "./payload.js";
import { readValue } from "./values.js";

export interface Declared {
  readonly name: string;
  readonly alias: bigint | undefined;
  /** Undefined for what is not a scalar. */
  readonly type: DataType | undefined;
  /** Null where the device says that it has none, or gave one of another type. */
  value: SetpointValue | null;
}

/** What a node or device declared when it was born, and the values that it has sent since. */
export class Birth {
  readonly byName = new Map<string, Declared>();
  readonly byAlias = new Map<bigint, Declared>();

  constructor(metrics: readonly Metric[]) {
    const shared = new Set<bigint>();
    for (const { name, alias, datatype = 0, value } of metrics) {
      if (name === undefined) continue;
      const inLong = datatype === DATA_TYPES.UInt32.code && value?.[0] === VALUE.long;
      const declared = {
        name,
        alias,
        type: inLong ? { ...DATA_TYPES.UInt32, field: VALUE.long } : typeOf(datatype),
        value: null,
      };
      this.byName.set(name, declared);
      if (alias === undefined) continue;
      if (this.byAlias.has(alias)) shared.add(alias);
      this.byAlias.set(alias, declared);
    }
    // Some encoders write an alias of 0 on every metric. One that several share names none of them.
    for (const alias of shared) this.byAlias.delete(alias);
    this.update(metrics);
  }

  aliasOf({ alias }: Declared): bigint | undefined {
    return alias !== undefined && this.byAlias.has(alias) ? alias : undefined;
  }

  /** `each` runs before a metric's second or third value in one message, so that a pulse does not go unseen. */
  update(metrics: readonly Metric[], each?: (name: string) => void): void {
    const changes = new Map<Declared, number>();
    for (const { name, alias, value: field, isHistorical, isNull, isBad } of metrics) {
      const declared = name === undefined ? this.byAlias.get(alias ?? -1n) : this.byName.get(name);
      if (!declared || isHistorical) continue;
      const value = (isNull || isBad || !field || !declared.type ? undefined : readValue(field, declared.type)) ?? null;
      if (value === declared.value) continue;
      const count = changes.get(declared) ?? 0;
      if (count === 1 || count === 2) each?.(declared.name);
      changes.set(declared, count + 1);
      declared.value = value;
    }
  }
}
