import { hash } from "node:crypto";
import {
  type AssetSpec,
  allOk,
  canonicalJson,
  type DefaultAssets,
  err,
  fleetOf,
  hasRates,
  invalidAt,
  isErr,
  names,
  ok,
  overlaps,
  type PolicyInput,
  type PolicySpec,
  parsePattern,
  policySchema,
  type Result,
  reachesAsset,
  type Segments,
  validate,
} from "@sint/core";
import type { VerifiedToken } from "@sint/gate-capability-tokens";
import type { BridgedAsset, BridgedDevice } from "../bridge.js";
import { type AssetPolicy, compileAsset, safeCommand } from "./asset-policy.js";
import {
  type CompiledRule,
  checkAgreement,
  compileMatcher,
  compileRule,
  type Matcher,
  meet,
  type Site,
} from "./rules.js";
import type { SequenceStep } from "./target.js";
import { Targets } from "./targets.js";

export type Bridges = Readonly<Record<string, BridgedAsset>>;

/** In one fleet. */
export const MAX_DEVICES = 10_000;

/** One scope's configuration, checked and compiled. */
export class Policy {
  /** Names this configuration in the ledger. */
  readonly digest: string;
  readonly assets = new Map<string, AssetPolicy>();
  readonly targets: Targets;
  readonly #steps: (SequenceStep & Matcher)[] = [];
  readonly #samples = new Map<string, AssetPolicy>();

  private constructor(
    readonly spec: PolicySpec,
    readonly defaultAssets: DefaultAssets,
    readonly allRules: readonly CompiledRule[],
    private readonly bridges: ReadonlyMap<string, BridgedAsset>,
  ) {
    this.targets = new Targets(allRules, this.#steps, this.assets, defaultAssets);
    this.digest = hash("sha256", canonicalJson(this.describe()), "base64");
  }

  static compile(input: PolicyInput, bridges: Bridges = {}): Result<Policy> {
    const parsed = validate(policySchema, input);
    if (isErr(parsed)) return err(parsed.failure);
    const spec = parsed.success;
    const defaults = findDefaults(spec, bridges);
    if (isErr(defaults)) return err(defaults.failure);
    const bridged = new Map(Object.entries(bridges));
    const site = { has: (name: string) => isAsset(name, spec, bridged), defaults: defaults.success };
    const rules = compileRules(spec, bridges, site);
    if (isErr(rules)) return err(rules.failure);
    const policy = new Policy(spec, site.defaults, rules.success, bridged);
    const linked = policy.#link(site);
    return isErr(linked) ? err(linked.failure) : ok(policy);
  }

  #link(site: Site): Result<void> {
    for (const [number, sequence] of this.spec.sequences.entries()) {
      for (const [index, step] of sequence.steps.entries()) {
        const matcher = compileMatcher(step, site, ["sequences", number, "steps", index]);
        if (isErr(matcher)) return err(matcher.failure);
        this.#steps.unshift({ ...matcher.success, sequence, index });
      }
    }
    for (const name of Object.keys(this.spec.assets)) {
      const bridge = this.bridges.get(name);
      // A fleet's devices may all come later, so its entry is tried on one that stands for them.
      const sample = bridge?.fleet && this.#add(`${name}.DEVICE`, bridge.fleet.device("DEVICE"));
      this.assets.delete(`${name}.DEVICE`);
      if (sample && !isErr(sample)) this.#samples.set(name, sample.success);
      const devices = bridge?.fleet?.devices ?? [];
      const added = allOk([
        sample ?? ok(undefined),
        this.#add(name, bridge),
        ...devices.map((each) => this.join(name, each)),
      ]);
      if (isErr(added)) return err(added.failure);
    }
    return ok(undefined);
  }

  /** Makes a device of a fleet an asset. */
  join(fleet: string, device: string): Result<AssetPolicy> {
    const name = validate(names.assetName, `${fleet}.${device}`);
    if (!isErr(name)) return this.#add(name.success, this.bridges.get(fleet)?.fleet?.device(device));
    const message = `${JSON.stringify(device.slice(0, 200))} is not a name of at most 128 letters, digits, _, ., : and -`;
    return invalidAt(["assets", fleet, "devices"], message);
  }

  /** What an entry of the configuration says of its machine, or of each of its fleet's. */
  sampleOf(entry: string): AssetPolicy {
    return this.#samples.get(entry) ?? (this.assets.get(entry) as AssetPolicy);
  }

  /** Whether the asset is a fleet whose devices become known by speaking. */
  discovers(name: string): boolean {
    const fleet = this.bridges.get(name)?.fleet;
    return fleet !== undefined && !fleet.devices;
  }

  #add(name: string, bridge: BridgedDevice | undefined): Result<AssetPolicy> {
    const isFleet = this.bridges.get(name)?.fleet !== undefined;
    const asset = compileAsset(name, this.spec, isFleet ? undefined : this.targets.byAsset.reaching(name), bridge);
    if (isErr(asset)) return asset;
    this.assets.set(name, asset.success);
    const safe = this.#addSafeCommands(asset.success);
    if (!isErr(safe)) return asset;
    this.assets.delete(name);
    return err(safe.failure);
  }

  #addSafeCommands(asset: AssetPolicy): Result<void> {
    const entry = fleetOf(asset.name) ?? asset.name;
    const path = ["assets", entry, "safeCommands"];
    const written: AssetSpec["safeCommands"] = [
      ...(this.spec.assets[entry]?.safeCommands ?? []),
      ...(asset.bridge?.safeCommands ?? []),
    ];
    for (const [index, { resource, action, params, stops = [], tolerance }] of written.entries()) {
      const target = this.targets.resolve(resource, action);
      if (isErr(target)) return invalidAt([...path, index], target.failure);
      if (target.success.asset !== asset) return invalidAt([...path, index], "is a command to another asset");
      const reading = target.success.reader.read(params, target.success.resource);
      if (isErr(reading)) return invalidAt([...path, index, "params"], reading.failure);
      if (hasRates(reading.success)) return invalidAt([...path, index, "params"], "is itself a motion");
      const others = allOk(stops.map((pattern) => parsePattern(pattern, this.defaultAssets)));
      if (isErr(others)) return invalidAt([...path, index, "stops"], others.failure.message);
      const whole = reading.success.parts ? this.targets.compose(target.success, reading.success) : target;
      if (isErr(whole)) return invalidAt([...path, index, "params"], whole.failure);
      asset.safeCommands.push(safeCommand(whole.success, reading.success, others.success, tolerance));
    }
    // With no bridge the caller hears of a stop and knows how to make it. A bridge can only send what it was given.
    const unanswered = asset.rules.find(({ spec, reader, pattern }) => {
      const needsOne = spec.reverts || spec.stop === "safeValue" || (asset.bridge && reader?.moves);
      return needsOne && !asset.safeCommands.some(({ stops }) => stops.some((each) => overlaps(each, pattern)));
    });
    return unanswered ? invalidAt(path, `needs a command that makes ${unanswered.spec.resource} safe`) : ok(undefined);
  }

  /** What the digest covers: the configuration, with the rules and settings that bridges bring. */
  describe(): object {
    const bridges = Object.fromEntries([...this.bridges].map(([name, { recorded }]) => [name, recorded]));
    return { ...this.spec, rules: this.allRules.map(({ spec }) => spec), bridges };
  }

  /** The patterns of a token's grants that a lease on an asset would be of use to. */
  leasable({ grants }: VerifiedToken, asset: string): Segments[] {
    const rules = this.assets.get(asset)?.rules ?? [];
    const useful = grants.filter(
      (grant) => reachesAsset(grant.pattern, asset) && rules.some((rule) => rule.rank === 2 && meet(rule, grant)),
    );
    return useful.map(({ pattern }) => pattern);
  }
}

function isAsset(name: string, spec: PolicySpec, bridges: ReadonlyMap<string, BridgedAsset>): boolean {
  const entry = fleetOf(name);
  if (entry === undefined) return Object.hasOwn(spec.assets, name);
  const fleet = bridges.get(entry)?.fleet;
  return fleet !== undefined && (fleet.devices?.includes(name.slice(entry.length + 1)) ?? true);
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
