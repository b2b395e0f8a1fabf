import { closeSync, existsSync, mkdirSync, openSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { SintClient } from "@sint/client";
import { issueToken, type SigningKey, type TokenDraft } from "@sint/gate-capability-tokens";
import {
  loadConfig,
  type RunningServer,
  readJson,
  readSigningKey,
  readText,
  startServer,
  wirePath,
} from "@sint/gateway-server";
import { askLocally } from "@sint/gateway-server/local-socket";
import { SimulatedRover } from "@sint/simulators";
import { parseDocument } from "yaml";
import { writeKeyPair } from "../commands/keys.js";
import { readToken } from "../connect.js";
import { Halt, must } from "../report.js";
import { writeWhole } from "../write-file.js";

const KEY_NAMES = ["gateway", "root", "operator-1", "operator-2", "agent"] as const;
type KeyName = (typeof KEY_NAMES)[number];

const FIRST_LINE = "# The demo site. The demo rewrites the ports when it starts, and keeps other changes.";
const CONFIG = `${FIRST_LINE}
version: 1
store: data/sint.db
gatewayKey: keys/gateway.key
listen:
  host: 127.0.0.1
  port: 3100
scopes:
  demo:
    issuers: [keys/root.pub]
    operators: [keys/operator-1.pub, keys/operator-2.pub]
    quorum: 2
    assets:
      rover:
        bridge: ros2
        device: ws://127.0.0.1:9090
        radiusM: 0.3
        brakingMps2: 1
        failsafe: none # the simulator obeys its last command for ever
`;

const ROVER_TOKEN: TokenDraft = {
  expiresIn: "8h",
  grants: [
    { resource: "ros2:///cmd_vel", actions: ["publish"] },
    { resource: "ros2:///odom", actions: ["subscribe"] },
  ],
  constraints: {
    maxVelocityMps: 0.5,
    maxAngularVelocityRadps: 1,
    // biome-ignore format: one line shows the L better than a column does
    geofence: { frame: "map", include: [{ polygon: [[0, 0], [10, 0], [10, 4], [4, 4], [4, 10], [0, 10]] }] },
  },
};

interface Login {
  readonly username: string;
  readonly password: string;
}

export interface Manifest {
  readonly url: string;
  /** Null while the package ships no dashboard. */
  readonly dashboard: null;
  readonly agentId: string;
  readonly assets: { readonly rover: Login & { readonly endpoint: string; readonly tokenId: string } };
}

export interface DemoSite {
  readonly dir: string;
  readonly manifest: Manifest;
  readonly rover: SimulatedRover;
  as(name: KeyName): SintClient;
  close(): Promise<void>;
}

/** A real gateway and store in front of a simulated rover. It carries on with whatever an earlier run left in `dir`. */
export async function startSite(dir: string, port: number): Promise<DemoSite> {
  const configPath = join(dir, "sint.yaml");
  const text = existsSync(configPath) ? must(readText(configPath)) : CONFIG;
  if (!parseDocument(text).hasIn(["scopes", "demo", "assets", "rover"])) {
    throw new Halt("INVALID", `${configPath} is not a demo's, and was left as it is; choose another --dir`);
  }
  if (await askLocally(configPath, { op: "address" }).catch(() => undefined)) {
    throw new Halt("UNAVAILABLE", `A gateway runs from ${dir} already; stop that one first`);
  }
  for (const folder of ["keys", "tokens", "devices"]) mkdirSync(join(dir, folder), { recursive: true, mode: 0o700 });
  rmSync(join(dir, "demo.json"), { force: true });
  const keys = Object.fromEntries(KEY_NAMES.map((name) => [name, keyAt(join(dir, "keys", name))])) as Record<
    KeyName,
    SigningKey
  >;

  const log = openSync(join(dir, "devices/rover.jsonl"), "a");
  const rover = await SimulatedRover.start({
    onCommand: (received) => writeSync(log, `${JSON.stringify(received)}\n`),
  });
  let server: RunningServer | undefined;
  const close = async () => {
    // Scripts wait for this file, and must not find one that names a port which has closed.
    rmSync(join(dir, "demo.json"), { force: true });
    await server?.close();
    await rover.close();
    closeSync(log);
  };
  try {
    const document = parseDocument(text);
    const save = (listenPort: number) => {
      document.setIn(["scopes", "demo", "assets", "rover", "device"], rover.url);
      document.setIn(["listen", "port"], listenPort);
      writeFileSync(configPath, document.toString({ flowCollectionPadding: false }));
    };
    save(port);
    server = must(await startServer(must(loadConfig(configPath))));
    const { url } = server;
    save(Number(new URL(url).port));
    const as = (name: KeyName) => new SintClient({ url, key: keys[name] });
    const access = await equipAgent(dir, keys, as("root"));
    await untilReporting(as("root"));
    const endpoint =
      url.replace(/^http/, "ws") + wirePath("rover", { username: access.username, password: access.password });
    const manifest = { url, dashboard: null, agentId: keys.agent.id, assets: { rover: { endpoint, ...access } } };
    await writeWhole(join(dir, "demo.json"), "demo file", JSON.stringify(manifest, null, 2));
    return { dir, manifest, rover, as, close };
  } catch (thrown) {
    await close();
    throw thrown;
  }
}

function keyAt(name: string): SigningKey {
  return existsSync(`${name}.key`) ? must(readSigningKey(`${name}.key`)) : writeKeyPair(name);
}

/** Keeps the token and its credential. A token that has expired is replaced; one that was revoked stays so. */
async function equipAgent(
  dir: string,
  keys: Record<KeyName, SigningKey>,
  root: SintClient,
): Promise<Login & { tokenId: string }> {
  const [tokenPath, loginPath] = [join(dir, "tokens/rover.json"), join(dir, "keys/rover.credential.json")];
  const kept = existsSync(tokenPath) ? readToken(tokenPath) : undefined;
  const fresh = !kept || Date.parse(kept.expiresAt) <= Date.now();
  const token = fresh
    ? must(issueToken(ROVER_TOKEN, { ...(await root.me()), key: keys.root, subject: keys.agent.id }))
    : kept;
  // The store may have been removed since the last run, and then knows neither.
  const status = (await root.tokens.list()).find(({ id }) => id === token.id)?.status;
  if (!status) await writeWhole(tokenPath, "token", `${JSON.stringify(token)}\n`, () => root.tokens.register(token));
  const saved = existsSync(loginPath) ? (must(readJson(loginPath)) as Login) : undefined;
  const known =
    saved && (status || (await root.credentials.renew(saved.username, token.id).catch(() => undefined)))
      ? saved
      : undefined;
  const { username, password = "" } = known ?? (await root.credentials.create(token.id));
  if (!known) await writeWhole(loginPath, "demo file", JSON.stringify({ username, password }));
  return { tokenId: token.id, username, password };
}

async function untilReporting(client: SintClient): Promise<void> {
  for (let attempt = 0; attempt < 500; attempt++) {
    const { link, state, stop } = await client.assets.get("rover");
    if (link === "up" && state?.position && stop?.status !== "unconfirmed") return;
    await delay(10);
  }
  throw new Halt("UNAVAILABLE", "The simulated rover does not report; undo the changes to its entry in sint.yaml");
}
