import {
  allOk,
  BoundedMap,
  covers,
  type DefaultAssets,
  err,
  fleetOf,
  formatResource,
  isErr,
  MAX_RESOURCE_LENGTH,
  ok,
  overlaps,
  type Part,
  PatternIndex,
  parsePattern,
  parseResource,
  type Rank,
  type Reading,
  type Result,
  type Segments,
} from "@sint/core";
import { targetChecksum } from "../checksum.js";
import type { AssetPolicy } from "./asset-policy.js";
import { opaqueReader } from "./field-map.js";
import { type CompiledRule, type Matcher, RulesByAsset } from "./rules.js";
import { type SequenceStep, type Target, withParts } from "./target.js";

const MAX_TARGETS = 65_536;
const OPAQUE = opaqueReader("opaque");
const STOP = opaqueReader("stop");

/** Works out what the rules say of an action on a resource, and remembers it. */
export class Targets {
  readonly byAsset: RulesByAsset;
  readonly #rules = new PatternIndex<CompiledRule>();
  readonly #targets = new BoundedMap<string, Map<string, Result<Target, string>>>(MAX_TARGETS);
  readonly #composed = new BoundedMap<string, Result<Target, string>>(MAX_TARGETS);

  constructor(
    rules: readonly CompiledRule[],
    /** Later steps first. */
    private readonly steps: readonly (SequenceStep & Matcher)[],
    private readonly assets: ReadonlyMap<string, AssetPolicy>,
    private readonly defaultAssets: DefaultAssets,
  ) {
    this.byAsset = new RulesByAsset(rules);
    for (const rule of rules) this.#rules.add(rule.pattern, rule);
  }

  /** The failure says why nothing may be done there. */
  find(resource: string, action: string): Result<Target, string> {
    const actions = this.#targets.get(resource);
    const known = actions?.get(action);
    if (known) return known;
    const target = this.resolve(resource, action);
    if (isErr(target)) return target;
    const { asset, holds, segments } = target.success;
    if (
      holds &&
      asset.bridge &&
      !asset.safeCommands.some(({ stops }) => stops.some((each) => covers(each, segments)))
    ) {
      return err(`No safe command of ${asset.name} stops ${target.success.resource}`);
    }
    this.#targets.set(resource, (actions ?? new Map()).set(action, target));
    return target;
  }

  /** The target of one payload, with the parts that its reading names. */
  compose(whole: Target, { kind, parts = [] }: Reading): Result<Target, string> {
    const spelt = new Map([whole, ...parts].map((part) => [`${part.action} ${part.resource}`, part]));
    const key = [kind, ...spelt.keys()].join(" ");
    const known = this.#composed.get(key);
    if (known) return known;
    const found = allOk([...spelt.values()].slice(1).map((part) => this.#part(part)));
    if (isErr(found)) return err(found.failure);
    const composed = ok(withParts(whole, found.success, kind));
    if (key.length <= MAX_RESOURCE_LENGTH) this.#composed.set(key, composed);
    return composed;
  }

  #part({ resource, action }: Part): Result<Target, string> {
    const key = `part ${action} ${resource}`;
    const part = this.#composed.get(key) ?? this.resolve(resource, action, true);
    if (!isErr(part)) this.#composed.set(key, part);
    return part;
  }

  /** A filter needs one rule for all that it matches, and is bound by every rule for any of that. */
  #rulesFor(segments: Segments, action: string, isFilter: boolean): CompiledRule[] {
    const [scheme, asset, ...path] = segments;
    const fleet = fleetOf(asset);
    const near = isFilter
      ? this.byAsset.around(asset).filter(({ pattern }) => overlaps(pattern, segments))
      : [...new Set([...this.#rules.match(segments), ...(fleet ? this.#rules.match([scheme, fleet, ...path]) : [])])];
    const rules = near.filter((rule) => rule.actions.includes(action));
    return rules.some(({ pattern }) => covers(pattern, segments)) ? rules : [];
  }

  /** Anew, and whether or not anything stops it. A part is carried inside its whole. */
  resolve(uri: string, action: string, isPart = false): Result<Target, string> {
    const plain = parseResource(uri, this.defaultAssets);
    if (isErr(plain)) return err(plain.failure.message);
    const asset = this.assets.get(plain.success[1]);
    const isFilter = asset?.bridge?.filtered?.includes(action) === true;
    const parsed = isFilter ? parsePattern(uri, this.defaultAssets) : plain;
    if (isErr(parsed)) return err(parsed.failure.message);
    const segments = parsed.success;
    const resource = formatResource(segments);
    const rules = this.#rulesFor(segments, action, isFilter);
    if (!asset || rules.length === 0) return err(`No rule allows ${action} on ${resource}`);
    if (asset.bridge && !isPart && !asset.bridge.carries(resource, action)) {
      return err(`The bridge of ${asset.name} is not configured for ${action} on ${resource}`);
    }
    const specs = rules.map(({ spec }) => spec);
    const reader =
      rules.find((rule) => rule.reader)?.reader ?? (specs.some(({ stop }) => stop === "always") ? STOP : OPAQUE);
    const humanSpeedMps = Math.min(...specs.map((spec) => spec.humanSpeedMps ?? Infinity));
    return ok({
      resource,
      segments,
      action,
      checksum: targetChecksum(action, resource),
      asset,
      rank: Math.max(...rules.map(({ rank }) => rank)) as Rank,
      reader,
      moves: reader.moves,
      holds: reader.moves || specs.some(({ reverts }) => reverts),
      humanSpeedMps: humanSpeedMps < Infinity && reader.linear !== "none" ? humanSpeedMps : undefined,
      safeValueStops: specs.some(({ stop }) => stop === "safeValue"),
      steps: this.steps.filter((step) => step.actions.includes(action) && overlaps(step.pattern, segments)),
      parts: [],
      leased: [segments],
    });
  }
}
