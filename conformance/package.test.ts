import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { launch, ROOT, run, scratchFolder } from "./shell.fixture.js";

const PROGRAM = `
import { MemoryStore, PolicyGateway, type PolicyPlugin, SigningKey, isErr, SintClient as Again } from "sint";
import { type PolicyDecision, SintClient, SintError } from "sint/client";
import { SqliteStore } from "sint/kernel";

const key = SigningKey.generate();
const plugin: PolicyPlugin = { name: "none", check: () => undefined };
const store = await SqliteStore.open("data/own.db");
if (isErr(store)) throw new Error(store.failure.message);
const gateway = await PolicyGateway.open({ policy: { scope: "own", issuers: [key.id] }, store: store.success, key, plugins: [plugin] });
if (isErr(gateway)) throw new Error(gateway.failure.message);
await gateway.success.close();
await store.success.close();

export function ask(client: SintClient): Promise<PolicyDecision> {
  // @ts-expect-error: the types are real, so a request needs its token
  void client.intercept({ resource: "ros2:///cmd_vel", action: "publish" });
  return client.intercept({ tokenId: "", resource: "ros2:///cmd_vel", action: "publish" });
}
// @ts-expect-error: a decision has no such action
export const action: PolicyDecision["action"] = "maybe";
console.log(gateway.success.scope, Again === SintClient, typeof SintError, typeof MemoryStore);
`;

/** As a user's shell has it, without what the npm that runs these tests has added. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|command|config_local_prefix)/.test(name)),
);

async function succeed(command, cwd) {
  const result = await run(command, { cwd, env });
  expect(result.code, result.stdout + result.stderr).toBe(0);
  return result.stdout;
}

/** The files that git would hold, in a repository of their own. */
async function freshRepository() {
  const dir = scratchFolder();
  const files = (await succeed(["git", "ls-files", "--cached", "--others", "--exclude-standard"], ROOT))
    .trim()
    .split("\n");
  for (const file of files.filter((name) => existsSync(join(ROOT, name)))) cpSync(join(ROOT, file), join(dir, file));
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Snapshot"]])
    await succeed(["git", ...args], dir);
  return dir;
}

it.each([
  ["npm pack", async (source) => join(source, (await succeed(["npm", "pack", "--silent"], source)).trim())],
  ["a git URL", async (source) => `git+${pathToFileURL(source)}`],
])(
  "installs from %s into an empty folder, runs the demo, and imports with its types",
  { timeout: 600_000 },
  async (_name, specifierOf) => {
    const dir = scratchFolder();
    writeFileSync(join(dir, "package.json"), '{ "type": "module" }');
    await succeed(["npm", "install", await specifierOf(await freshRepository())], dir);
    expect(await succeed([join(dir, "node_modules/.bin/sint"), "demo"], dir)).toMatch(/Verified \d+ records/);
    const idle = await launch(
      [
        join(dir, "node_modules/.bin/sint"),
        "demo",
        "--idle",
        "--port",
        "0",
        "--assets",
        "rover",
        "--dir",
        "site",
        "--json",
      ],
      { cwd: dir },
    );
    expect(await (await fetch(JSON.parse(idle.stdout).dashboard)).text()).toContain("static/index.js");
    await idle.stop();

    writeFileSync(join(dir, "program.ts"), PROGRAM);
    const strict = ["--strict", "--module", "nodenext", "--target", "es2023"];
    await succeed([process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...strict, "program.ts"], dir);
    expect(await succeed([process.execPath, "program.js"], dir)).toBe("own true function function\n");
  },
);
