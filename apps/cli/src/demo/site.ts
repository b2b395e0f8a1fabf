import { closeSync, existsSync, mkdirSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { SintClient } from "@sint/client";
import { issueToken, type SigningKey } from "@sint/gate-capability-tokens";
import { bridgeOf, loadConfig, readJson, readSigningKey, startServer } from "@sint/gateway-server";
import { askLocally } from "@sint/gateway-server/local-socket";
import { writeKeyPair } from "../commands/keys.js";
import { readToken } from "../connect.js";
import { DASHBOARD_DIR } from "../dashboard-dir.js";
import { Halt, must } from "../report.js";
import { writeWhole } from "../write-file.js";
import { MACHINES, type Machine, type MachineName, type Simulator, type Simulators } from "./machines.js";
import { SiteFile } from "./site-file.js";

const KEY_NAMES = ["gateway", "root", "operator-1", "operator-2", "agent"] as const;
type KeyName = (typeof KEY_NAMES)[number];
export const USUAL_PORT = 3100;

interface Login {
  readonly username: string;
  readonly password: string;
  readonly signingKey?: string | undefined;
}

export type Access = Partial<Login> & { readonly endpoint: string; readonly tokenId: string };

export interface Manifest {
  readonly url: string;
  /** It logs a browser in as the demo's operators. */
  readonly dashboard: string;
  readonly agentId: string;
  readonly assets: { [Name in MachineName]?: Access };
}

export interface DemoSite {
  readonly dir: string;
  readonly manifest: Manifest;
  readonly simulators: Simulators;
  as(name: KeyName): SintClient;
  close(): Promise<void>;
}

/** A real gateway and store in front of simulated machines. It carries on with whatever an earlier run left in `dir`. */
export async function startSite(dir: string, port: number, chosen: readonly MachineName[]): Promise<DemoSite> {
  const file = new SiteFile(dir);
  if (await askLocally(file.path, { op: "address" }).catch(() => undefined)) {
    throw new Halt("UNAVAILABLE", `A gateway runs from ${dir} already; stop that one first`);
  }
  for (const folder of ["keys", "tokens", "devices"]) mkdirSync(join(dir, folder), { recursive: true, mode: 0o700 });
  // Scripts wait for this file, and must not find one that names a port which has closed.
  const unpublish = () => rmSync(join(dir, "demo.json"), { force: true });
  unpublish();
  const keys = Object.fromEntries(KEY_NAMES.map((name) => [name, keyAt(join(dir, "keys", name))])) as Record<
    KeyName,
    SigningKey
  >;
  const closers: (() => unknown)[] = [];
  const close = async () => {
    unpublish();
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  try {
    file.choose(chosen);
    const simulators: Record<string, Simulator> = {};
    for (const name of chosen) {
      const machine: Machine<Simulator> = MACHINES[name];
      const log = openSync(join(dir, `devices/${name}.jsonl`), "a");
      closers.push(() => closeSync(log));
      const simulator = await machine.start(dir, (received) => writeSync(log, `${JSON.stringify(received)}\n`));
      closers.push(() => simulator.close());
      simulators[name] = simulator;
      file.set(machine.address(simulator));
      if (machine.port) file.set([machine.port[0], port === USUAL_PORT ? machine.port[1] : 0]);
    }
    file.save(port);
    const config = must(await loadConfig(file.path));
    const server = must(await startServer(config, { dashboardDir: DASHBOARD_DIR }));
    closers.push(server.close);
    const { url } = server;
    const as = (name: KeyName) => new SintClient({ url, key: keys[name] });
    const manifest: Manifest = { url, dashboard: loginLink(url, keys), agentId: keys.agent.id, assets: {} };
    for (const name of chosen) {
      const { tokenId, ...login } = await equipAgent(name, dir, keys, as("root"));
      await untilReady(name, as("root"));
      const endpoint = bridgeOf(config.scopes, "demo", name)?.endpoint(name, { url: new URL(url), ...login }) ?? "";
      manifest.assets[name] = {
        endpoint,
        tokenId,
        ...(MACHINES[name].signs ? { signingKey: login.signingKey } : login),
      };
      const [path] = MACHINES[name].port ?? [];
      if (path) file.set([path, Number(new URL(endpoint).port)]);
    }
    file.save(Number(new URL(url).port));
    await writeWhole(join(dir, "demo.json"), "demo file", JSON.stringify(manifest, null, 2));
    return { dir, manifest, simulators, as, close };
  } catch (thrown) {
    await close();
    throw thrown;
  }
}

/** A browser sends no fragment to any server. These keys command simulators, and no real one belongs in a link. */
function loginLink(url: string, keys: Record<KeyName, SigningKey>): string {
  const query = new URLSearchParams();
  for (const name of ["operator-1", "operator-2"] as const)
    query.set(name, keys[name].privatePem().split("\n")[1] ?? "");
  return `${url}/#/login?${query}`;
}

function keyAt(name: string): SigningKey {
  return existsSync(`${name}.key`) ? must(readSigningKey(`${name}.key`)) : writeKeyPair(name);
}

/** Keeps the token and its credential. A token that has expired is replaced; one that was revoked stays so. */
async function equipAgent(
  name: MachineName,
  dir: string,
  keys: Record<KeyName, SigningKey>,
  root: SintClient,
): Promise<Login & { tokenId: string }> {
  const [tokenPath, loginPath] = [join(dir, `tokens/${name}.json`), join(dir, `keys/${name}.credential.json`)];
  const kept = existsSync(tokenPath) ? readToken(tokenPath) : undefined;
  const fresh = !kept || Date.parse(kept.expiresAt) <= Date.now();
  const token = fresh
    ? must(issueToken(MACHINES[name].token, { ...(await root.me()), key: keys.root, subject: keys.agent.id }))
    : kept;
  // The store may have been removed since the last run, and then knows neither.
  const status = (await root.tokens.list()).find(({ id }) => id === token.id)?.status;
  if (!status) await writeWhole(tokenPath, "token", `${JSON.stringify(token)}\n`, () => root.tokens.register(token));
  const saved = existsSync(loginPath) ? (must(readJson(loginPath)) as Login) : undefined;
  const known =
    saved && (status || (await root.credentials.renew(saved.username, token.id).catch(() => undefined)))
      ? saved
      : undefined;
  const { username, password = "", signingKey } = known ?? (await root.credentials.create(token.id));
  const login = { username, password, ...(signingKey && { signingKey }) };
  if (!known) await writeWhole(loginPath, "demo file", JSON.stringify(login));
  return { tokenId: token.id, ...login };
}

async function untilReady(name: MachineName, client: SintClient): Promise<void> {
  for (let attempt = 0; attempt < 2000; attempt++) {
    const view = await client.assets.get(name);
    if (view.link === "up" && MACHINES[name].isReady(view) && view.stop?.status !== "unconfirmed") return;
    await delay(10);
  }
  throw new Halt("UNAVAILABLE", `The simulated ${name} does not report; undo the changes to its entry in sint.yaml`);
}
