import { isLoopback, type Surroundings, urlHost } from "@sint/bridging";
import { type AssetSpec, err, invalidAt, isErr, ok, type Result } from "@sint/core";
import type { Access } from "./messages.js";
import type { NodeName } from "./node-names.js";
import { nodeAt, Operations } from "./operations.js";
import { compileSafeSteps, type SafeStep } from "./safe-steps.js";
import type { OpcuaEntry } from "./settings.js";
import { Watch } from "./watch.js";

export type EntrySettings = OpcuaEntry & Pick<AssetSpec, "failsafe">;

/** One entry of the configuration, checked and compiled. */
export interface Plc {
  readonly name: string;
  readonly settings: EntrySettings;
  readonly access: Access;
  readonly operations: Operations;
  readonly steps: readonly SafeStep[];
  readonly watch: Watch;
  readonly heartbeat: NodeName | undefined;
}

export function compilePlc(
  name: string,
  settings: EntrySettings,
  scope: string,
  surroundings: Surroundings,
): Result<Plc> {
  const access = accessOf(settings, surroundings.locate(settings.pki ?? `pki/${scope}/${name}`), surroundings);
  if (isErr(access)) return err(access.failure);
  const operations = Operations.compile(name, settings);
  if (isErr(operations)) return err(operations.failure);
  const steps = compileSafeSteps(settings.safe, operations.success);
  if (isErr(steps)) return err(steps.failure);
  const watch = Watch.compile(settings, operations.success);
  if (isErr(watch)) return err(watch.failure);
  const heartbeat = heartbeatOf(settings, operations.success);
  if (isErr(heartbeat)) return err(heartbeat.failure);
  return ok({
    name,
    settings,
    access: access.success,
    operations: operations.success,
    steps: steps.success,
    watch: watch.success,
    heartbeat: heartbeat.success,
  });
}

function accessOf(
  { device, security, username, password }: OpcuaEntry,
  pki: string,
  surroundings: Surroundings,
): Result<Access> {
  if (!username !== !password) return invalidAt([username ? "password" : "username"], "is missing");
  const secret = password && surroundings.secret(password);
  if (secret && isErr(secret)) return invalidAt(["password"], secret.failure.message);
  const url = new URL(device);
  url.port ||= "4840";
  return ok({
    url: url.href,
    security: security ?? (isLoopback(urlHost(url)) ? "none" : "Basic256Sha256"),
    login: username && secret ? { userName: username, password: secret.success } : undefined,
    pki,
  });
}

function heartbeatOf({ failsafe, namespace }: EntrySettings, operations: Operations): Result<NodeName | undefined> {
  if (typeof failsafe !== "object" || failsafe.kind !== "heartbeatNode") return ok(undefined);
  const node = nodeAt(failsafe.node, namespace, "failsafe", "node");
  const writer = !isErr(node) && operations.writerOf(node.success);
  return writer
    ? invalidAt(["failsafe", "node"], `is what the write ${writer.name} sets; only SINT may feed it`)
    : node;
}
