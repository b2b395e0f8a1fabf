import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createProgram } from "@sint/cli";
import { SintClient } from "@sint/client";
import { must } from "@sint/core/testing";
import { loadConfig, ROUTES, startServer } from "@sint/gateway-server";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { rawAgent } from "./agents.fixture.js";
import * as surfaces from "./isolation-surfaces.fixture.js";
import { DroneScope, mavlinkClient } from "./mavlink-site.fixture.js";
import { launch, ROOT, SINT, scratchFolder, shellIn } from "./shell.fixture.js";
import { writeSite } from "./site.fixture.js";
import { nowhere, populate, rawAnswer, twoScopes } from "./two-scopes.fixture.js";

const found = (text, { markers }) => markers.filter((marker) => text.includes(marker));
const call = (own, name, [key, path, body]) => rawAnswer(own, key, name.split(" ")[0], path, body);

/** First the caller's own marker is present, and then the other's is absent. */
function expectOnlyOwn(text, own, other, label) {
  expect(found(text, own), `${label}: ${text.slice(0, 300)}`).not.toEqual([]);
  expect(found(text, other), label).toEqual([]);
}

/** Without the times that tell when it was asked, and the ids that the caller itself sent. */
function essence({ status, text }, { ids } = { ids: {} }) {
  const timeless = text.replace(/"(expiresAt|requestId)":[^,}]+|"at":\d+,"type":"(ready|gap)"/g, "$2");
  return [status, Object.values(ids).reduce((rest, id) => rest.replaceAll(id, "ID"), timeless)];
}

async function everythingSeenBy(scope) {
  // A checkpoint may add a seal, so one is taken before anything is compared.
  await scope.as("op1").ledger.checkpoint();
  const answers = [];
  for (const [name, calls] of Object.entries(surfaces.HTTP_LISTS))
    for (const each of calls(scope)) answers.push(essence(await call(scope, name, each)));
  for (const [name, lookup] of Object.entries(surfaces.HTTP_LOOKUPS))
    answers.push(essence(await call(scope, name, lookup(scope, scope))));
  return [answers, scope.received.length];
}

async function checkLists(own, other) {
  for (const [name, calls] of Object.entries(surfaces.HTTP_LISTS)) {
    for (const each of calls(own)) expectOnlyOwn((await call(own, name, each)).text, own, other, `${each}`);
  }
}

async function checkWire(own, other) {
  const agent = await rawAgent(own.credential.endpoints.rover.replace(/^ws:\/\/[^/]+/, own.url.replace("http", "ws")));
  agent.send({ op: "subscribe", topic: "/odom" });
  await expect.poll(() => agent.heard.length).toBeGreaterThan(2);
  expectOnlyOwn(JSON.stringify(agent.heard), own, other, "the wire");
}

/** The server runs in this process, so that the library's surface is that of the very same gateways. */
async function openBoth(cleanUp) {
  const site = await twoScopes(cleanUp);
  site.server = must(await startServer(must(await loadConfig(join(site.dir, "sint.yaml")))));
  cleanUp(() => site.server.close());
  for (const scope of site.scopes) scope.url = site.server.url;
  return site;
}

describe.each([
  ["alpha", 0, 1],
  ["beta", 1, 0],
])("a caller of %s", (_name, ownIndex, otherIndex) => {
  const cleanUps = [];
  let site, own, other, sint, alone;
  const as = (key) => `--scope ${own.name} --key keys/${own.name}/${key}.key`;

  beforeAll(async () => {
    site = await openBoth((step) => cleanUps.unshift(step));
    [own, other, sint] = [site.scopes[ownIndex], site.scopes[otherIndex], shellIn(site.dir)];
    await populate(own);
    alone = await everythingSeenBy(own);
    await populate(other);
  });
  afterAll(async () => {
    for (const step of cleanUps) await step();
  });

  it("gets the same answers with the other scope's data as without", async () => {
    expect(await everythingSeenBy(own)).toEqual(alone);
  });

  it("reads only its own over HTTP", () => checkLists(own, other));

  it("reads only its own on the wire", () => checkWire(own, other));

  it.each(Object.entries(surfaces.HTTP_LOOKUPS))(
    "gets from %s its own by id, and for a foreign id what a missing one gets",
    async (name, lookup) => {
      expectOnlyOwn((await call(own, name, lookup(own, own))).text, own, other, name);
      const none = nowhere();
      expect(essence(await call(own, name, lookup(own, other)), other)).toEqual(
        essence(await call(own, name, lookup(own, none)), none),
      );
    },
  );

  it("finds nothing of any scope on the open routes", async () => {
    for (const name of surfaces.HTTP_OPEN) {
      const { status, text } = await call(own, name, ["op1", name.split(" ")[1]]);
      expect([status, found(text, own), found(text, other)]).toEqual([200, [], []]);
    }
  });

  it("cannot log in to the other scope, whose existence it does not learn", async () => {
    const login = (scope) =>
      new SintClient({ url: own.url, key: own.keys.op1, scope }).me().catch(({ message }) => message);
    expect([(await login(undefined)).scope, await login(other.name)]).toEqual([own.name, await login("nowhere")]);
    expect((await sint(`login --key keys/${own.name}/op1.key --scope ${other.name}`)).code).toBe(1);
    expect((await new SintClient({ url: own.url, key: own.keys.other }).me()).scope).toBe(own.name);
  });

  it("reads only its own through the library, and nothing of a gateway that does not know it", async () => {
    const read = async (gateway, caller) => {
      const { tokens, approvals, leases, estop, assets, operators, records } = gateway;
      return JSON.stringify([
        [tokens, approvals, leases, estop, assets, operators].map((part) => part.list(caller)),
        must(await records.query(caller, {})).records,
      ]);
    };
    const [mine, theirs] = [site.server.gateways[ownIndex], site.server.gateways[otherIndex]];
    for (const key of ["op1", "agent", "other"]) expectOnlyOwn(await read(mine, own.keys[key]), own, other, key);
    expect(await read(theirs, own.keys.op1)).toBe("[[[],[],[],[],[],[]],[]]");
  });

  it.each(Object.entries(surfaces.CLI_READS))("reads only its own with sint %s", async (name, words) => {
    const outputs = await Promise.all(
      ["", "--json"].map((flag) => sint([name, words(own), as("op1"), flag].filter(Boolean).join(" "))),
    );
    for (const { stdout } of outputs) expectOnlyOwn(stdout, own, other, name);
  });

  it.each(surfaces.CLI_FILES)("gets only its own from sint %s", async (name) => {
    await sint.json(`${name} ${as("op1")} --out`, name);
    expectOnlyOwn(readFileSync(join(site.dir, name), "utf8"), own, other, name);
  });

  it("changes nothing of the other scope, by any write on any transport", { timeout: 120_000 }, async () => {
    const before = await everythingSeenBy(other);
    const refusedLikeMissing = async (name, write) => {
      const none = nowhere();
      const [foreign, missing] = [
        essence(await call(own, name, write(own, other)), other),
        essence(await call(own, name, write(own, none)), none),
      ];
      expect(foreign[0] >= 400 || foreign[1].includes("TOKEN_UNKNOWN"), name).toBe(true);
      // A token is a document that the caller brings, not an id, so the refusal may say what is wrong with it.
      expect(name === "POST /v1/tokens" ? foreign[0] : foreign, name).toEqual(
        name === "POST /v1/tokens" ? missing[0] : missing,
      );
    };
    for (const [name, write] of Object.entries(surfaces.HTTP_WRITES)) await refusedLikeMissing(name, write);

    writeFileSync(join(site.dir, "empty.json"), "{}");
    writeFileSync(join(site.dir, "theirs.json"), JSON.stringify(other.sign()));
    writeFileSync(join(site.dir, "draft.json"), JSON.stringify({ expiresIn: "1h", grants: own.token.grants }));
    for (const [name, write] of Object.entries(surfaces.CLI_WRITES)) {
      const [key, words] = write(other);
      expect((await sint(`${name} ${words} ${as(key)}`)).code, name).toBe(1);
    }
    expect((await sint(`token register theirs.json ${as("root")}`)).code).toBe(1);
    expect(
      (await sint.json(`token issue draft.json --subject ${other.ids.agentId} --out t.json ${as("root")}`)).scope,
    ).toBe(own.name);

    // Each write works on the caller's own things, so the refusals above are not those of a broken route.
    for (const [name, write] of Object.entries(surfaces.HTTP_WRITES)) {
      if (name.endsWith("outcome")) own.ids.openId = (await own.note("open")).requestId;
      const { status, text } = await call(own, name, write(own, own));
      expect([status, text.includes('"deny"')], `${name}: ${text}`).toEqual([200, false]);
    }
    const listener = await launch([...SINT, ...`events --json ${as("op1")}`.split(" ")], { cwd: site.dir });
    for (const [name, write] of Object.entries(surfaces.HTTP_BY_NAME))
      expect((await call(own, name, write)).status).toBe(200);
    await sint.json(`report cart {"speed":{"linearMps":8}} ${as("sensor")}`);
    await sint.json(`estop rover ${as("op1")}`);
    await sint.json(`estop cart --scope ${own.name}`);
    await sint.json(`estop reset cart ${as("op1")}`);
    await expect.poll(() => listener.stdout).toContain("estop.reset");
    expect(await everythingSeenBy(other)).toEqual(before);
    await other.as("op1").estop.raise("rover", other.word);
    await sint.json(`estop reset rover ${as("op1")}`);
    await expect.poll(() => listener.stdout.match(/estop.reset/g)).toHaveLength(2);
    expectOnlyOwn(listener.stdout, own, other, "events");
  });

  it("does not take a key from the other scope by enrolling it too", async () => {
    await sint.json(`operator enrol ${other.ids.operatorKey} --name taken --new-person ${as("root")}`);
    const client = new SintClient({ url: own.url, key: other.keys.enrolled });
    expect([(await client.me()).scope, (await client.names())[other.ids.operatorKey]]).toEqual([
      other.name,
      other.word,
    ]);
  });
});

it("keeps apart two scopes' drones of one name and one system id, on the wire and for an operator's orders", async () => {
  const [dir, scopes] = [scratchFolder(), [new DroneScope("alpha"), new DroneScope("beta")]];
  for (const scope of scopes) scope.drone = await scope.startDrone({ heightM: 20, key: undefined });
  const entry = { bridge: "mavlink", port: 0, radiusM: 1, brakingMps2: 3, failsafe: "none" };
  writeSite(
    dir,
    scopes.map((scope) => [scope, { ...scope.roles, assets: { drone: { ...entry, device: scope.drone.url } } }]),
  );
  const { url } = JSON.parse((await launch([...SINT, "serve", "--json"], { cwd: dir })).stdout);
  for (const scope of scopes) {
    scope.url = url;
    await scope.ready();
    scope.token = await scope.issue({ grants: [{ resource: "mavlink://drone/**", actions: ["subscribe", "send"] }] });
  }
  const [alpha, beta] = scopes;
  const stranger = await mavlinkClient({ ...(await alpha.login()), port: (await beta.login()).port });
  stranger.send("COMMAND_LONG", { command: 2000 });
  await (await alpha.agent()).command("IMAGE_START_CAPTURE");
  await shellIn(dir).json("land drone --key keys/alpha/op1.key");
  expect([alpha.autopilot.doing, beta.commands, stranger.heard]).toEqual(["land", [], []]);
  await shellIn(dir).json("return drone --key keys/beta/op1.key");
  expect(scopes.map(({ autopilot }) => autopilot.doing)).toEqual(["land", "return"]);
});

describe("the suite itself", () => {
  const names = (...tables) =>
    [...new Set(tables.flatMap((table) => (Array.isArray(table) ? table : Object.keys(table))))].sort();

  it("covers every route, and has no stale entry", () => {
    const { HTTP_LISTS, HTTP_LOOKUPS, HTTP_WRITES, HTTP_BY_NAME, HTTP_OWN_TESTS, HTTP_OPEN, HTTP_LOGIN } = surfaces;
    expect(names(HTTP_LISTS, HTTP_LOOKUPS, HTTP_WRITES, HTTP_BY_NAME, HTTP_OWN_TESTS, HTTP_OPEN, HTTP_LOGIN)).toEqual(
      ROUTES.map(({ method, path }) => `${method} ${path}`).sort(),
    );
  });

  it("covers every command or exempts it with a reason, and has no stale entry", () => {
    // A command that only groups others takes no arguments, and has subcommands.
    const runnable = (parent, prefix) =>
      parent.commands.flatMap((command) => [
        ...(command.commands.length === 0 || command.registeredArguments.length > 0 ? [prefix + command.name()] : []),
        ...runnable(command, `${prefix}${command.name()} `),
      ]);
    const { CLI_READS, CLI_FILES, CLI_WRITES, CLI_OWN_TESTS, CLI_EXEMPT } = surfaces;
    expect(names(CLI_READS, CLI_FILES, CLI_WRITES, CLI_OWN_TESTS, CLI_EXEMPT)).toEqual(
      runnable(createProgram(), "").sort(),
    );
  });

  /** The shipped command, with one piece of its text replaced. */
  function mutant(from, to) {
    const dir = scratchFolder();
    for (const name of ["dist", "package.json"]) cpSync(join(ROOT, name), join(dir, name), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"));
    const files = readdirSync(join(dir, "dist"))
      .filter((name) => name.endsWith(".js"))
      .map((name) => join(dir, "dist", name));
    const holding = files.filter((file) => readFileSync(file, "utf8").match(from));
    expect(holding, `the build no longer holds ${from}`).not.toEqual([]);
    for (const file of holding) writeFileSync(file, readFileSync(file, "utf8").replaceAll(from, to));
    return [process.execPath, join(dir, "dist/sint.js")];
  }

  /** The reads above, and those that a restart takes from the store again. */
  async function checkBuild(command) {
    const { dir, scopes } = await twoScopes(onTestFinished);
    async function serve() {
      const server = await launch([...command, "serve", "--json"], { cwd: dir });
      for (const scope of scopes) scope.url = JSON.parse(server.stdout).url;
      return server;
    }
    const server = await serve();
    const pairs = [scopes, scopes.toReversed()];
    for (const [own] of pairs) await populate(own);
    for (const [own, other] of pairs) await checkLists(own, other).then(() => checkWire(own, other));
    await server.stop("SIGKILL");
    await serve();
    for (const [own, other] of pairs) {
      for (const path of ["/v1/estop", "/v1/tokens", "/v1/ledger/export"])
        expectOnlyOwn((await rawAnswer(own, "op1", "GET", path)).text, own, other, path);
    }
  }

  it("passes on the shipped build, across a restart", () => checkBuild(SINT));

  it.each([
    ["the wire's choice of bridge", /input\.scope === scope\d*/g, "true"],
    ["the latches' file name", /\.\$\{scope\d*\}\.latches/g, ".latches"],
    ["a bearer's choice of gateway", /find\(\(each\) => each\.scope === scope\d*\)/g, "find(() => true)"],
  ])("fails when the scope is taken out of %s", async (_name, from, to) => {
    const command = mutant(from, to);
    await expect(checkBuild(command)).rejects.toThrow(/the wire|\/v1\/estop|Send Authorization/);
  });
});
