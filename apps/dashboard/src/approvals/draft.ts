import type { Approval } from "@sint/client";
import type { LeaseTerms, LimitName, Tightening, TokenDetail } from "@sint/core";
import { QUANTITIES } from "@sint/core/portable";
import { typedNumber } from "../words/amounts.js";

/** What an operator has typed over a lease's terms. */
export interface Draft {
  /** By the name of a bound. */
  readonly typed: Readonly<Record<string, string>>;
  readonly dropped: readonly string[];
}

export const UNTOUCHED: Draft = { typed: {}, dropped: [] };

/** One number of the terms that can be tightened. */
export interface Bound {
  readonly name: string;
  readonly label: string;
  readonly unit: string;
  /** Undefined where nothing limits it. */
  readonly now: number | undefined;
  readonly least: number;
  readonly most: number;
  readonly limit?: LimitName;
  put(value: number, wanted: Tightening): Tightening;
}

export function boundsOf(terms: LeaseTerms, token: TokenDetail): Bound[] {
  const seconds = terms.durationMs / 1000;
  const time: Bound = {
    ...{ name: "time", label: "For", unit: "s", now: seconds, least: 0.001, most: seconds },
    put: (value, wanted) => ({ ...wanted, durationMs: Math.round(1000 * value) }),
  };
  const limits = QUANTITIES.filter(
    ({ limit }) => terms.limits[limit] !== undefined || token.effective[limit] === "unlimited",
  );
  const amounts = limits.map(({ limit, noun, unit }): Bound => {
    const now = terms.limits[limit];
    return {
      ...{ name: limit, label: `${noun} up to`, unit, now, least: 0, most: now ?? Infinity, limit },
      put: (value, wanted) => ({ ...wanted, limits: { ...wanted.limits, [limit]: value } }),
    };
  });
  return [time, ...amounts, ...(terms.covers === "all" ? rangeBounds(terms, token) : [])];
}

/** A token's range binds only the grant that has it, so it is shown beside that, and is no term. */
function rangeBounds({ ranges }: LeaseTerms, { grants }: TokenDetail): Bound[] {
  const granted = grants.flatMap((grant) => Object.entries(grant.ranges ?? {})).filter(([, { values }]) => !values);
  return [...new Set(granted.map(([name]) => name))].slice(0, 64).flatMap((name) => {
    const own = Object.hasOwn(ranges, name) ? ranges[name] : undefined;
    const { min: least = -Infinity, max: most = Infinity } = own ?? {};
    return (
      [
        ["min", "from"],
        ["max", "up to"],
      ] as const
    ).map(
      ([end, words]): Bound => ({
        ...{ name: `${end} ${name}`, label: `${name} ${words}`, unit: "", now: own?.[end], least, most },
        put: (value, wanted) => ({
          ...wanted,
          ranges: { ...wanted.ranges, [name]: { ...own, ...wanted.ranges?.[name], [end]: value } },
        }),
      }),
    );
  });
}

export interface Proposed {
  /** What the gateway must be told first. Undefined if nothing has changed. */
  readonly wanted: Tightening | undefined;
  /** The approval as it then is, worked out here. It is what the page shows, and what it signs. */
  readonly approval: Approval;
  /** By the name of a bound. */
  readonly faults: ReadonlyMap<string, string>;
}

export function applyDraft(approval: Approval, bounds: readonly Bound[], { typed, dropped }: Draft): Proposed {
  const { terms } = approval;
  const faults = new Map<string, string>();
  if (terms.kind !== "lease") return { wanted: undefined, approval, faults };
  let wanted: Tightening =
    dropped.length > 0 ? { resources: terms.resources.filter((each) => !dropped.includes(each)) } : {};
  if (wanted.resources?.length === 0) faults.set("resources", "Keep one at least, or deny it");
  for (const { name, now, least, most, unit, put } of bounds) {
    const text = typed[name];
    if (text === undefined || (now === undefined && text.trim() === "")) continue;
    const value = typedNumber(text);
    if (!Number.isFinite(value)) faults.set(name, "Write a plain number, such as 0.25 or 1200");
    else if (value > most) faults.set(name, `At most ${most} ${unit}`);
    else if (value < least) faults.set(name, `At least ${least} ${unit}`);
    else if (value !== now) wanted = put(value, wanted);
  }
  const { durationMs = terms.durationMs, resources = terms.resources } = wanted;
  const [limits, ranges] = [
    { ...terms.limits, ...wanted.limits },
    { ...terms.ranges, ...wanted.ranges },
  ];
  return {
    wanted: Object.keys(wanted).length > 0 ? wanted : undefined,
    approval: { ...approval, terms: { ...terms, durationMs, resources, limits, ranges } },
    faults,
  };
}

/** One use of the command that asked, in place of its lease. Undefined where that would not be narrower, or no use. */
export function onlyOnce(approval: Approval, token: TokenDetail): Approval | undefined {
  const { terms, request, reading } = approval;
  if (terms.kind !== "lease" || !request || !reading || reading.streamed) return undefined;
  const isTightened = Object.entries(terms.limits).some(
    ([name, amount]) => amount !== token.effective[name as LimitName],
  );
  return isTightened ? undefined : { ...approval, terms: { kind: "use", ...request, nearHumans: terms.nearHumans } };
}
