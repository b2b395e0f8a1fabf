import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SintClient } from "@sint/client";
import { SigningKey } from "@sint/gate-capability-tokens";
import { type Received, SimulatedRover } from "@sint/simulators";
import { chainOfThree, draftFor, SCOPE } from "./standard-request.js";

export const SINT = fileURLToPath(new URL("../../dist/sint.js", import.meta.url));

export interface Child {
  readonly process: ChildProcess;
  /** The first line that it printed, as JSON. */
  readonly hello: { readonly url: string };
  stop(): Promise<void>;
}

export async function startChild(args: readonly string[], cwd?: string): Promise<Child> {
  const child = spawn(process.execPath, args, { cwd, stdio: ["ignore", "pipe", "ignore"] });
  const kill = () => child.kill();
  process.once("exit", kill);
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(child.stdout, "data"), exited.then(() => [])]);
  if (!line) throw new Error(`${args.join(" ")} ended before it was ready`);
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await exited;
  };
  return { process: child, hello: JSON.parse(String(line)), stop };
}

export function writeConfig(dir: string, key: SigningKey, scope: object): void {
  mkdirSync(join(dir, "keys"), { recursive: true });
  writeFileSync(join(dir, "keys/gateway.key"), key.privatePem());
  writeFileSync(join(dir, "sint.yaml"), JSON.stringify({ listen: { port: 0 }, scopes: { [SCOPE]: scope } }));
}

/** The shipped `sint serve`, with its defaults, in front of two simulated rovers that run in this process. */
export class ServedSite {
  onCommand: (received: Received) => void = () => undefined;
  readonly root = SigningKey.generate();
  readonly operator = SigningKey.generate();
  readonly rovers: Record<string, SimulatedRover> = {};
  server!: Child;

  static async start(dir: string, others = {}): Promise<ServedSite> {
    const site = new ServedSite();
    site.rovers.loaded = await SimulatedRover.start();
    site.rovers.watched = await SimulatedRover.start({ onCommand: (received) => site.onCommand(received) });
    const assets = Object.entries(site.rovers).map(([name, { url }]) => [
      name,
      { bridge: "ros2", device: url, radiusM: 0.3, brakingMps2: 1, failsafe: "none" },
    ]);
    writeConfig(dir, SigningKey.generate(), {
      issuers: [site.root.id],
      operators: [site.operator.id],
      assets: { ...Object.fromEntries(assets), ...others },
    });
    site.server = await startChild([SINT, "serve", "--json"], dir);
    const client = site.as(site.operator);
    while ((await client.assets.list()).some(({ link, silent }) => link !== "up" || silent.length > 0));
    return site;
  }

  as(key: SigningKey): SintClient {
    return new SintClient({ url: this.server.hello.url, key });
  }

  /** A new agent, with a token three deep and a lease on one rover. */
  async enrol(asset: string): Promise<{ agent: SigningKey; tokenId: string }> {
    const agent = SigningKey.generate();
    const chain = chainOfThree(this.root, agent, draftFor(`ros2://${asset}/cmd_vel`));
    const operator = this.as(this.operator);
    for (const token of chain) await operator.tokens.register(token);
    await operator.leases.grant({ tokenId: chain[2].id, durationMs: 3_600_000 });
    return { agent, tokenId: chain[2].id };
  }

  async close(): Promise<void> {
    await this.server.stop();
    await Promise.all(Object.values(this.rovers).map((rover) => rover.close()));
  }
}
