import { type Bridge, CHILD_START_MS, type Host, type Surroundings } from "@sint/bridging";
import { allOk, err, isErr, ok, type Result, within } from "@sint/core";
import type { BridgedAsset, PolicyGateway } from "@sint/gate-policy-gateway";
import { Desk } from "./desk/desk.js";
import { nodeOf } from "./node-names.js";
import { rulesOf } from "./operations.js";
import { compilePlc, type EntrySettings, type Plc } from "./plc.js";
import { PlcLink } from "./plc-link.js";
import { readReader } from "./read-reader.js";
import { safeCommandOf } from "./safe-steps.js";

/** Nothing here loads node-opcua. A gateway has that in child processes alone, two for each PLC. */
export function configureOpcua(
  entries: Readonly<Record<string, EntrySettings>>,
  scope: string,
  surroundings: Surroundings,
): Result<Bridge> {
  const plcs = new Map<string, Plc>();
  const assets: Record<string, BridgedAsset & { readonly link: PlcLink }> = {};
  for (const [name, settings] of Object.entries(entries)) {
    const plc = compilePlc(name, settings, scope, surroundings);
    if (isErr(plc)) return within(["assets", name], plc.failure);
    plcs.set(name, plc.success);
    assets[name] = bridged(plc.success);
  }
  const desks = new Map<string, Desk>();

  async function listen(gateway: PolicyGateway, { address }: Host): Promise<Result<() => unknown>> {
    for (const [name, { link }] of Object.entries(assets))
      desks.set(name, new Desk(gateway, plcs.get(name) as Plc, link));
    const close = () => Promise.all([...desks.values()].map((desk) => desk.close()));
    const opened = allOk(await Promise.all([...desks.values()].map((desk) => desk.open(address))));
    if (!isErr(opened)) return ok(close);
    await close();
    return err(opened.failure);
  }

  return ok({
    assets,
    listen,
    async probe() {
      const { probePlc } = await import("./tools/probe.js");
      return (await Promise.all([...plcs.values()].map(probePlc))).flat();
    },
    draft: async (asset, from) => (await import("./tools/draft.js")).draftPlc(plcs.get(asset) as Plc, from),
    endpoint: (asset, { url }) => `opc.tcp://${url.hostname}:${desks.get(asset)?.port}`,
  });
}

function bridged(plc: Plc): BridgedAsset & { readonly link: PlcLink } {
  const { name, operations, steps, watch } = plc;
  const { namespace, writes, calls, safe, reports } = plc.settings;
  return {
    scheme: "opcua",
    startMs: CHILD_START_MS,
    fedFailsafe: "heartbeatNode",
    rules: [
      { resource: `opcua://${name}/*/*`, actions: ["read"], tier: "T0_OBSERVE", reader: readReader(name) },
      ...[...operations.byName.values()].flatMap(rulesOf),
    ],
    safeCommands: steps.map(safeCommandOf),
    state: watch.state,
    carries: (resource, action) =>
      action === "read" ? nodeOf(resource) !== undefined : operations.find(resource, action)?.[1] === 0,
    link: new PlcLink(plc),
    recorded: { namespace, writes, calls, safe, reports },
  };
}
