import { hash } from "node:crypto";
import {
  type AssetSpec,
  allOk,
  BoundedMap,
  canonicalJson,
  covers,
  type DefaultAssets,
  err,
  formatResource,
  hasRates,
  invalidAt,
  isErr,
  ok,
  overlaps,
  PatternIndex,
  type PolicyInput,
  type PolicySpec,
  parsePattern,
  parseResource,
  policySchema,
  type Rank,
  type Reader,
  type Result,
  reachesAsset,
  type Segments,
  validate,
} from "@sint/core";
import type { VerifiedToken } from "@sint/gate-capability-tokens";
import type { BridgedAsset } from "../bridge.js";
import { targetChecksum } from "../checksum.js";
import { type AssetPolicy, compileAsset, safeCommand } from "./asset-policy.js";
import { opaqueReader } from "./field-map.js";
import {
  type CompiledRule,
  checkAgreement,
  compileMatcher,
  compileRule,
  type Matcher,
  meet,
  rulesReaching,
  type Site,
} from "./rules.js";

export interface SequenceStep {
  readonly sequence: PolicySpec["sequences"][number];
  readonly index: number;
}

/** One action on one resource, with all that the configuration says of it. */
export interface Target {
  readonly resource: string;
  readonly segments: Segments;
  readonly action: string;
  readonly checksum: number;
  readonly asset: AssetPolicy;
  readonly rank: Rank;
  readonly reader: Reader;
  /** Whether its commands end with their authority: motions, and setpoints that revert. */
  readonly holds: boolean;
  readonly humanSpeedMps: number | undefined;
  readonly safeValueStops: boolean;
  /** The steps of forbidden sequences that it matches, later steps first. */
  readonly steps: readonly SequenceStep[];
}

export type Bridges = Readonly<Record<string, BridgedAsset>>;

const OPAQUE = opaqueReader("opaque");
const STOP = opaqueReader("stop");

/** One scope's configuration, checked and compiled. */
export class Policy {
  /** Names this configuration in the ledger. */
  readonly digest: string;
  readonly assets = new Map<string, AssetPolicy>();
  readonly #rules = new PatternIndex<CompiledRule>();
  readonly #steps: (SequenceStep & Matcher)[] = [];
  readonly #targets = new BoundedMap<string, Map<string, Result<Target, string>>>(20_000);

  private constructor(
    readonly spec: PolicySpec,
    readonly defaultAssets: DefaultAssets,
    readonly allRules: readonly CompiledRule[],
  ) {
    this.digest = hash("sha256", canonicalJson(this.describe()), "base64");
    for (const rule of allRules) this.#rules.add(rule.pattern, rule);
  }

  static compile(input: PolicyInput, bridges: Bridges = {}): Result<Policy> {
    const parsed = validate(policySchema, input);
    if (isErr(parsed)) return err(parsed.failure);
    const spec = parsed.success;
    const defaults = findDefaults(spec, bridges);
    if (isErr(defaults)) return err(defaults.failure);
    const site = { assetNames: new Set(Object.keys(spec.assets)), defaults: defaults.success };
    const rules = compileRules(spec, bridges, site);
    if (isErr(rules)) return err(rules.failure);
    const policy = new Policy(spec, site.defaults, rules.success);
    const linked = policy.#link(bridges, site);
    return isErr(linked) ? err(linked.failure) : ok(policy);
  }

  #link(bridges: Bridges, site: Site): Result<void> {
    for (const [number, sequence] of this.spec.sequences.entries()) {
      for (const [index, step] of sequence.steps.entries()) {
        const matcher = compileMatcher(step, site, ["sequences", number, "steps", index]);
        if (isErr(matcher)) return err(matcher.failure);
        this.#steps.unshift({ ...matcher.success, sequence, index });
      }
    }
    for (const name of site.assetNames) {
      const rules = rulesReaching(this.allRules, name);
      const asset = compileAsset(name, this.spec, rules, Object.hasOwn(bridges, name) ? bridges[name] : undefined);
      if (isErr(asset)) return err(asset.failure);
      this.assets.set(name, asset.success);
      const safe = this.#addSafeCommands(asset.success, site);
      if (isErr(safe)) return safe;
    }
    return ok(undefined);
  }

  #addSafeCommands(asset: AssetPolicy, site: Site): Result<void> {
    const path = ["assets", asset.name, "safeCommands"];
    const written: AssetSpec["safeCommands"] = [
      ...(this.spec.assets[asset.name]?.safeCommands ?? []),
      ...(asset.bridge?.safeCommands ?? []),
    ];
    for (const [index, { resource, action, params, stops = [], tolerance }] of written.entries()) {
      const target = this.#resolve(resource, action);
      if (isErr(target)) return invalidAt([...path, index], target.failure);
      if (target.success.asset !== asset) return invalidAt([...path, index], "is a command to another asset");
      const reading = target.success.reader.read(params);
      if (isErr(reading)) return invalidAt([...path, index, "params"], reading.failure);
      if (hasRates(reading.success)) return invalidAt([...path, index, "params"], "is itself a motion");
      const others = allOk(stops.map((pattern) => parsePattern(pattern, site.defaults)));
      if (isErr(others)) return invalidAt([...path, index, "stops"], others.failure.message);
      asset.safeCommands.push(safeCommand(target.success, reading.success, others.success, tolerance));
    }
    // With no bridge the caller hears of a stop and knows how to make it. A bridge can only send what it was given.
    const unanswered = asset.rules.find(({ spec, reader, pattern }) => {
      const needsOne = spec.reverts || spec.stop === "safeValue" || (asset.bridge && reader?.moves);
      return needsOne && !asset.safeCommands.some(({ stops }) => stops.some((each) => overlaps(each, pattern)));
    });
    return unanswered ? invalidAt(path, `needs a command that makes ${unanswered.spec.resource} safe`) : ok(undefined);
  }

  /** What the digest covers: the configuration, with the rules that bridges bring. */
  describe(): object {
    return { ...this.spec, rules: this.allRules.map(({ spec }) => spec) };
  }

  /** The patterns of a token's grants that a lease on an asset would be of use to. */
  leasable({ grants }: VerifiedToken, asset: string): Segments[] {
    const rules = this.assets.get(asset)?.rules ?? [];
    const useful = grants.filter(
      (grant) => reachesAsset(grant.pattern, asset) && rules.some((rule) => rule.rank === 2 && meet(rule, grant)),
    );
    return useful.map(({ pattern }) => pattern);
  }

  /** The failure says why nothing may be done there. */
  target(resource: string, action: string): Result<Target, string> {
    const actions = this.#targets.get(resource);
    const known = actions?.get(action);
    if (known) return known;
    const target = this.#resolve(resource, action);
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

  #resolve(uri: string, action: string): Result<Target, string> {
    const parsed = parseResource(uri, this.defaultAssets);
    if (isErr(parsed)) return err(parsed.failure.message);
    const segments = parsed.success;
    const resource = formatResource(segments);
    const asset = this.assets.get(segments[1]);
    const rules = this.#rules.match(segments).filter((rule) => rule.actions.includes(action));
    if (!asset || rules.length === 0) return err(`No rule allows ${action} on ${resource}`);
    if (asset.bridge && !asset.bridge.carries(resource, action)) {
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
      holds: reader.moves || specs.some(({ reverts }) => reverts),
      humanSpeedMps: humanSpeedMps < Infinity && reader.linear !== "none" ? humanSpeedMps : undefined,
      safeValueStops: specs.some(({ stop }) => stop === "safeValue"),
      steps: this.#steps.filter((step) => step.actions.includes(action) && covers(step.pattern, segments)),
    });
  }
}

/** A scheme's default asset is the one marked so, or else its only one. */
function findDefaults(spec: PolicySpec, bridges: Bridges): Result<DefaultAssets> {
  const defaults: Record<string, string> = {};
  const stray = Object.keys(bridges).find((name) => !Object.hasOwn(spec.assets, name));
  if (stray) return invalidAt(["assets", stray], "is missing, though a bridge is given for it");
  for (const scheme of new Set(Object.values(bridges).map((bridge) => bridge.scheme))) {
    const all = Object.keys(bridges).filter((name) => bridges[name]?.scheme === scheme);
    const [marked, second] = all.filter((name) => spec.assets[name]?.default);
    if (second) return invalidAt(["assets", second, "default"], `${marked} is already the default ${scheme} asset`);
    const chosen = marked ?? (all.length === 1 ? all[0] : undefined);
    if (chosen) defaults[scheme] = chosen;
  }
  return ok(defaults);
}

function compileRules(spec: PolicySpec, bridges: Bridges, site: Site): Result<CompiledRule[]> {
  const attempts = spec.rules.map((rule, index) => compileRule(rule, site, ["rules", index]));
  for (const [name, bridge] of Object.entries(bridges)) {
    for (const { reader, ...rule } of bridge.rules) attempts.push(compileRule(rule, site, ["assets", name], reader));
  }
  const rules: CompiledRule[] = [];
  for (const attempt of attempts) {
    if (isErr(attempt)) return err(attempt.failure);
    rules.push(attempt.success);
  }
  const agreed = checkAgreement(rules);
  return isErr(agreed) ? err(agreed.failure) : ok(rules);
}
