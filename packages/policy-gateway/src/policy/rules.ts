import {
  type DefaultAssets,
  err,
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
  reachesAsset,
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
  readonly assetNames: ReadonlySet<string>;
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
  if (asset !== "*" && !site.assetNames.has(asset))
    return invalidAt([...path, "resource"], `there is no asset ${asset}`);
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
  const byAsset = new Map<string, CompiledRule[]>();
  for (const rule of rules) byAsset.set(rule.pattern[1], [...(byAsset.get(rule.pattern[1]) ?? []), rule]);
  for (const rule of rules) {
    if (!rule.reader) continue;
    const asset = rule.pattern[1];
    const near = asset === "*" ? rules : [...(byAsset.get(asset) ?? []), ...(byAsset.get("*") ?? [])];
    for (const other of near.filter((each) => meet(rule, each))) {
      const { resource } = rule.spec;
      if (other !== rule && other.reader) {
        const blamed = other.spec.fields ? other : rule;
        return invalidAt(
          [...blamed.path, "fields"],
          `${resource} would be read in two ways; keep one field map for it`,
        );
      }
      if (rule.reader.moves && other.rank < 2) {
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

export function rulesReaching(rules: readonly CompiledRule[], asset: string): CompiledRule[] {
  return rules.filter((rule) => reachesAsset(rule.pattern, asset));
}
