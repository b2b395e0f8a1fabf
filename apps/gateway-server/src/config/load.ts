import { dirname, parse, resolve } from "node:path";
import { isLoopback, type Surroundings } from "@sint/bridging";
import {
  allOk,
  assetSchema,
  err,
  fail,
  fleetOf,
  invalidAt,
  isErr,
  ok,
  type PolicyInput,
  type Result,
  validate,
  within,
} from "@sint/core";
import { type Bridges, Policy } from "@sint/gate-policy-gateway";
import { z } from "zod";
import { type AnyBridge, checkRosDomains, configureBridges } from "./bridges.js";
import { isKeyId, readKeyId, readText, readYaml } from "./files.js";
import { configSchema, type Listen, listenSchema, type ScopeSection } from "./schema.js";

export interface ScopeConfig {
  readonly input: PolicyInput;
  readonly policy: Policy;
  readonly bridges: readonly AnyBridge[];
  /** The assets of all its bridges. */
  readonly bridged: Bridges;
  readonly pluginPaths: readonly string[];
  readonly keyNames: Readonly<Record<string, string>>;
}

/** A checked `sint.yaml`, with absolute paths. Loading it opens no link and reads no private key. */
export interface Config {
  readonly path: string;
  readonly storePath: string;
  readonly gatewayKeyPath: string;
  readonly listen: Listen;
  readonly scopes: readonly ScopeConfig[];
}

export function bridgeOf(scopes: readonly ScopeConfig[], scope: string, asset: string): AnyBridge | undefined {
  const { bridges = [] } = scopes.find(({ input }) => input.scope === scope) ?? {};
  return bridges.find(({ assets }) => Object.hasOwn(assets, fleetOf(asset) ?? asset));
}

export async function loadConfig(path: string): Promise<Result<Config>> {
  const file = readYaml(path);
  if (isErr(file)) return err(file.failure);
  const config = await interpret(resolve(path), file.success.value);
  return isErr(config) ? file.success.locate(config.failure) : config;
}

/** Only where the gateway listens, so that a fault elsewhere in the file does not cut an operator off from it. */
export function loadListen(path: string): Result<Listen> {
  const file = readYaml(path);
  if (isErr(file)) return err(file.failure);
  const parsed = validate(z.object({ listen: listenSchema }), file.success.value);
  return isErr(parsed) ? file.success.locate(parsed.failure) : ok(parsed.success.listen);
}

async function interpret(path: string, value: unknown): Promise<Result<Config>> {
  const parsed = validate(configSchema, value);
  if (isErr(parsed)) return err(parsed.failure);
  const { store, gatewayKey, listen } = parsed.success;
  const near = (file: string) => resolve(dirname(path), file);
  if (!listen.tls && !isLoopback(listen.host)) {
    return invalidAt(["listen", "host"], "any address but loopback needs tls: { cert, key }");
  }
  const domains = checkRosDomains(parsed.success.scopes);
  if (isErr(domains)) return err(domains.failure);
  const scopes: ScopeConfig[] = [];
  const scopeOfKey = new Map<string, string>();
  for (const [name, section] of Object.entries<ScopeSection>(parsed.success.scopes)) {
    const scope = await interpretScope(name, section, near);
    if (isErr(scope)) return within(["scopes", name], scope.failure);
    const { issuers, operators, verifiers, sensors } = scope.success.policy.spec;
    for (const id of [...issuers, ...operators, ...verifiers, ...Object.values(sensors)]) {
      const other = scopeOfKey.get(id) ?? name;
      if (other !== name)
        return invalidAt(["scopes", name], `the key ${id} is in the scope ${other} too; a key has one scope`);
      scopeOfKey.set(id, name);
    }
    scopes.push(scope.success);
  }
  const tls = listen.tls && { cert: near(listen.tls.cert), key: near(listen.tls.key) };
  return ok({ path, storePath: near(store), gatewayKeyPath: near(gatewayKey), listen: { ...listen, tls }, scopes });
}

async function interpretScope(
  scope: string,
  section: ScopeSection,
  near: (file: string) => string,
): Promise<Result<ScopeConfig>> {
  const { plugins, brokers: _brokers, names, ...rest } = section;
  const keyAt = (key: string, ...path: PropertyKey[]): Result<string> => {
    const id = readKeyId(isKeyId(key) ? key : near(key));
    return isErr(id) ? invalidAt(path, id.failure.message) : id;
  };
  const keysOf = (role: "issuers" | "operators" | "verifiers") =>
    allOk(section[role].map((key, index) => keyAt(key, role, index)));
  const sensors = Object.entries(section.sensors).map(([name, key]) => [name, keyAt(key, "sensors", name)] as const);
  const keys = allOk({
    issuers: keysOf("issuers"),
    operators: keysOf("operators"),
    verifiers: keysOf("verifiers"),
    sensors: allOk(Object.fromEntries(sensors)),
  });
  if (isErr(keys)) return err(keys.failure);

  const bridges = await configureBridges(scope, section, surroundingsOf(near));
  if (isErr(bridges)) return err(bridges.failure);
  const bridged: Bridges = Object.assign({}, ...bridges.success.map(({ assets }) => assets));
  const assets = Object.entries(section.assets).map(([name, entry]) => [
    name,
    Object.fromEntries(Object.entries(entry).filter(([key]) => key in assetSchema.shape)),
  ]);
  const input = { ...rest, ...keys.success, scope, assets: Object.fromEntries(assets) };
  const policy = Policy.compile(input, bridged);
  if (isErr(policy)) return err(policy.failure);
  const named = allOk(Object.entries(names).map(([name, key]) => keyAt(key, "names", name)));
  if (isErr(named)) return err(named.failure);
  const keyNames = {
    ...namesOf(section.issuers, keys.success.issuers),
    ...namesOf(section.operators, keys.success.operators),
    ...Object.fromEntries(Object.keys(names).map((name, index) => [named.success[index], name])),
  };
  const pluginPaths = plugins.map(near);
  return ok({ input, policy: policy.success, bridges: bridges.success, bridged, pluginPaths, keyNames });
}

/** A key is called after its file, unless another's file has that name too. */
function namesOf(written: readonly string[], ids: readonly string[]): Record<string, string> {
  const names = written.map((file) => (isKeyId(file) ? "" : parse(file).name));
  const isOwn = (name: string) => names.filter((each) => each.toLowerCase() === name.toLowerCase()).length === 1;
  return Object.fromEntries(names.flatMap((name, index) => (name && isOwn(name) ? [[ids[index], name]] : [])));
}

function surroundingsOf(near: (file: string) => string): Surroundings {
  const file = (path: string) => readText(near(path));
  return {
    file,
    locate: near,
    secret(secret) {
      if ("env" in secret) {
        const value = process.env[secret.env];
        return value ? ok(value) : fail("INVALID", `its environment variable ${secret.env} is not set`);
      }
      const text = file(secret.file);
      return isErr(text) ? text : ok(text.success.replace(/[\r\n]+$/, ""));
    },
  };
}
