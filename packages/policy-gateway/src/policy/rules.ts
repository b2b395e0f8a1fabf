import {
  type DefaultAssets,
  err,
  fleetOf,
  includesAsset,
  invalidAt,
  isErr,
  ok,
  overlaps,
  parsePattern,
  type Rank,
  type Reader,
  type Result,
  type Rule,
  rankOf,
  type Segments,
  within,
} from "@sint/core";
import { fieldMapReader } from "./field-map.js";

export interface Matcher {
  readonly pattern: Segments;
  readonly actions: readonly string[];
}

export interface CompiledRule extends Matcher {
  readonly spec: Rule;
  readonly rank: Rank;
  readonly reader: Reader | undefined;
  /** Where the configuration has it. A bridge's own rules point at their asset. */
  readonly path: readonly PropertyKey[];
}

export interface Site {
  has(asset: string): boolean;
  readonly defaults: DefaultAssets;
}

export function compileMatcher(
  { resource, actions }: { resource: string; actions: readonly string[] },
  site: Site,
  path: readonly PropertyKey[],
): Result<Matcher> {
  const pattern = parsePattern(resource, site.defaults);
  if (isErr(pattern)) return invalidAt([...path, "resource"], pattern.failure.message);
  const asset = pattern.success[1];
  if (asset !== "*" && !site.has(asset)) return invalidAt([...path, "resource"], `there is no asset ${asset}`);
  return ok({ pattern: pattern.success, actions });
}

/** `given` is a bridge's reader, which takes the place of a field map. */
export function compileRule(
  spec: Rule,
  site: Site,
  path: readonly PropertyKey[],
  given?: Reader,
): Result<CompiledRule> {
  const matcher = compileMatcher(spec, site, path);
  if (isErr(matcher)) return err(matcher.failure);
  const mapped = spec.fields && fieldMapReader(spec);
  if (mapped && isErr(mapped)) return within(path, mapped.failure);
  const reader = given ?? mapped?.success;
  const rank = rankOf(spec.tier);
  const idle = (["frame", "altitudeReference", "speedMps"] as const).find(
    (key) => spec[key] !== undefined && reader?.linear !== "directed",
  );
  if (idle) return invalidAt([...path, idle], "has no effect without a goal or a velocity in fields");
  if (spec.reverts && rank < 2) return invalidAt([...path, "reverts"], "needs T2_ACT or above");
  return ok({ ...matcher.success, spec, rank, reader, path });
}

/** Refuses rules that disagree on how to read a resource, or that make light of a motion. */
export function checkAgreement(rules: readonly CompiledRule[]): Result<void> {
  const byAsset = new RulesByAsset(rules);
  for (const rule of rules) {
    if (!rule.reader) continue;
    const asset = rule.pattern[1];
    const near = asset === "*" ? rules : byAsset.around(asset);
    for (const other of near.filter((each) => meet(rule, each))) {
      const { resource } = rule.spec;
      if (other !== rule && other.reader) {
        const blamed = other.spec.fields ? other : rule;
        return invalidAt(
          [...blamed.path, "fields"],
          `${resource} would be read in two ways; keep one field map for it`,
        );
      }
      if (rule.reader.moves && !rule.reader.compound && other.rank < 2) {
        return invalidAt([...other.path, "tier"], `${resource} is a motion, which cannot be below T2_ACT`);
      }
      if (other.spec.stop === "always") {
        return invalidAt([...other.path, "stop"], `${resource} carries quantities, so not all its commands are stops`);
      }
    }
  }
  return ok(undefined);
}

export function meet(a: Matcher, b: Matcher): boolean {
  return overlaps(a.pattern, b.pattern) && a.actions.some((action) => b.actions.includes(action));
}

/** Finds an asset's rules in time that does not grow with those of other assets. */
export class RulesByAsset {
  /** A fleet's entry holds the rules on its devices too. */
  readonly #byEntry = new Map<string, CompiledRule[]>();

  constructor(rules: readonly CompiledRule[]) {
    for (const rule of rules) {
      const [, asset] = rule.pattern;
      const entry = fleetOf(asset) ?? asset;
      const others = this.#byEntry.get(entry) ?? [];
      others.push(rule);
      this.#byEntry.set(entry, others);
    }
  }

  /** Those that may meet a resource of the asset, or of one of its devices. */
  around(asset: string): CompiledRule[] {
    return [...(this.#byEntry.get(fleetOf(asset) ?? asset) ?? []), ...(this.#byEntry.get("*") ?? [])];
  }

  reaching(asset: string): CompiledRule[] {
    return this.around(asset).filter(({ pattern }) => includesAsset(pattern[1], asset));
  }
}
