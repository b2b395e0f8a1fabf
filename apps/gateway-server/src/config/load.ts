import { dirname, resolve } from "node:path";
import { Ros2Asset, ros2SettingsSchema } from "@sint/bridge-ros2";
import { allOk, err, invalidAt, isErr, ok, type PolicyInput, type Result, validate, within } from "@sint/core";
import { Policy } from "@sint/gate-policy-gateway";
import { z } from "zod";
import { isLoopback } from "../origin-guard.js";
import { isKeyId, readKeyId, readYaml } from "./files.js";
import { configSchema, type Listen, listenSchema, type ScopeSection } from "./schema.js";

export interface ScopeConfig {
  readonly input: PolicyInput;
  readonly policy: Policy;
  readonly bridges: Readonly<Record<string, Ros2Asset>>;
  readonly pluginPaths: readonly string[];
}

/** A checked `sint.yaml`, with absolute paths. Loading it opens no link and reads no private key. */
export interface Config {
  readonly path: string;
  readonly storePath: string;
  readonly gatewayKeyPath: string;
  readonly listen: Listen;
  readonly scopes: readonly ScopeConfig[];
}

export function loadConfig(path: string): Result<Config> {
  const file = readYaml(path);
  if (isErr(file)) return err(file.failure);
  const config = interpret(resolve(path), file.success.value);
  return isErr(config) ? file.success.locate(config.failure) : config;
}

/** Only where the gateway listens, so that a fault elsewhere in the file does not cut an operator off from it. */
export function loadListen(path: string): Result<Listen> {
  const file = readYaml(path);
  if (isErr(file)) return err(file.failure);
  const parsed = validate(z.object({ listen: listenSchema }), file.success.value);
  return isErr(parsed) ? file.success.locate(parsed.failure) : ok(parsed.success.listen);
}

function interpret(path: string, value: unknown): Result<Config> {
  const parsed = validate(configSchema, value);
  if (isErr(parsed)) return err(parsed.failure);
  const { store, gatewayKey, listen } = parsed.success;
  const near = (file: string) => resolve(dirname(path), file);
  if (!listen.tls && !isLoopback(listen.host)) {
    return invalidAt(["listen", "host"], "any address but loopback needs tls: { cert, key }");
  }
  const scopes: ScopeConfig[] = [];
  const scopeOfKey = new Map<string, string>();
  for (const [name, section] of Object.entries<ScopeSection>(parsed.success.scopes)) {
    const scope = interpretScope(name, section, near);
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

function interpretScope(scope: string, section: ScopeSection, near: (file: string) => string): Result<ScopeConfig> {
  const { plugins, ...rest } = section;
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

  const assets: NonNullable<PolicyInput["assets"]> = {};
  const bridges: Record<string, Ros2Asset> = {};
  for (const [name, asset] of Object.entries(section.assets)) {
    if (asset.bridge !== "ros2") {
      const { bridge: _none, ...spec } = asset;
      assets[name] = spec;
      continue;
    }
    const { bridge: _ros2, device, topics, odometry, odometryMaxAgeMs, simulatedTime, baseFrame, ...spec } = asset;
    const address = typeof device === "string" ? device : process.env[device.env];
    if (!address) return invalidAt(["assets", name, "device"], "its environment variable is not set");
    const settings = validate(ros2SettingsSchema, {
      device: address,
      topics,
      odometry,
      odometryMaxAgeMs,
      simulatedTime,
      baseFrame,
    });
    if (isErr(settings)) return within(["assets", name], settings.failure);
    assets[name] = spec;
    bridges[name] = new Ros2Asset(name, settings.success, spec.failsafe);
  }
  const input = { ...rest, ...keys.success, scope, assets };
  const policy = Policy.compile(input, bridges);
  return isErr(policy)
    ? err(policy.failure)
    : ok({ input, policy: policy.success, bridges, pluginPaths: plugins.map(near) });
}
