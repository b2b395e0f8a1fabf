import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { SintClient, signerFromPem } from "@sint/client";
import { generateUUIDv7, loginStatement } from "@sint/core";
import { ROUTES } from "@sint/gateway-server";
import { expect, it } from "vitest";
import { launch, makeCertificate, run, SINT, scratchFolder } from "./shell.fixture.js";
import { Scope, serveSite, verdict, writeSite } from "./site.fixture.js";

/** Sends exactly these headers and bytes, which `fetch` would not. */
async function post(url, headers, body, { end = true } = {}) {
  const outgoing = request(url, { method: "POST", headers }).on("error", () => undefined);
  outgoing[end ? "end" : "write"](body);
  const [response] = await once(outgoing, "response");
  const answer = JSON.parse(Buffer.concat(await response.toArray()));
  outgoing.destroy();
  return [response.statusCode, answer.error?.message ?? answer];
}

async function agentOf(site) {
  const headers = { authorization: `Bearer ${await site.as("agent").bearer()}` };
  const names = { agentId: site.keys.agent.id, tokenId: site.token.id, resource: "http://cart/note", action: "post" };
  const body = (params = "1") =>
    JSON.stringify({ requestId: generateUUIDv7(), ...names, params: "?" }).replace('"?"', params);
  return { headers, body, url: `${site.url}/v1/intercept` };
}

it("answers a bad body with a 4xx that names the cause, and a good one with a decision", async () => {
  const { url, headers, body } = await agentOf(await serveSite());
  for (const [text, status, cause] of [
    [body(`"${"x".repeat(270_000)}"`), 413, "over the limit of 262144 bytes"],
    [body(`${"[".repeat(40)}${"]".repeat(40)}`), 400, "32 levels deep"],
    [body("{"), 400, "Not valid JSON"],
    [body('{"v":999,"\\u0076":1}'), 400, 'key "v" is repeated'],
    [Buffer.from(body('"é"'), "latin1"), 400, "not UTF-8"],
    [
      body().replace(/"requestId":"[^"]+"/, `"requestId":"${crypto.randomUUID()}"`),
      400,
      "requestId: expected a lower-case UUID v7",
    ],
    ["null", 400, "expected object"],
    ["", 400, "requestId: is missing"],
  ]) {
    expect(await post(url, headers, text)).toEqual([status, expect.stringContaining(cause)]);
  }
  expect(await post(url, headers, body(`"${"x".repeat(60_000)}"`))).toMatchObject([200, { action: "allow" }]);
});

it("refuses an oversize body without waiting for its end", async () => {
  const { url, headers } = await agentOf(await serveSite());
  expect((await post(url, { ...headers, "content-length": 1e9 }, "{", { end: false }))[0]).toBe(413);
  expect((await post(url, headers, " ".repeat(300_000), { end: false }))[0]).toBe(413);
});

it("refuses a web page on another origin, and a rebound name, even with a bearer", async () => {
  const site = await serveSite({ listen: { allowedHosts: ["gateway.example"] } });
  const { url, headers, body } = await agentOf(site);
  const statusWith = async (more, target = url) => (await post(target, { ...headers, ...more }, body()))[0];
  const foreign = [
    { origin: "https://elsewhere.example" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { host: "elsewhere.example" },
    { host: "127.0.0.1.elsewhere.example" },
  ];
  for (const more of foreign)
    expect([await statusWith(more), await statusWith(more, `${site.url}/v1/login/challenge`)]).toEqual([403, 403]);
  for (const more of [{ origin: site.url }, { host: "localhost:3100" }, { host: "gateway.example" }])
    expect(await statusWith(more)).toBe(200);
});

it("takes an e-stop from a client that offers HTTP/2, as curl and Java do", async () => {
  const site = await serveSite();
  const offer = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "" };
  const answer = await post(
    `${site.url}/v1/estop`,
    { ...(await agentOf(site)).headers, ...offer },
    '{"asset":"rover"}',
  );
  expect(answer).toMatchObject([200, { latch: { asset: "rover" } }]);
});

it("keeps nothing of event streams whose clients have gone", async () => {
  const site = await serveSite();
  const text = `GET /v1/events HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${await site.as("agent").bearer()}\r\n\r\n`;
  const sockets = Array.from({ length: 8 }, () =>
    connect(Number(new URL(site.url).port), "127.0.0.1").on("error", () => undefined),
  );
  for (const socket of sockets) socket.write(text.repeat(200));
  const status = async () => {
    const response = await fetch(`${site.url}/v1/events`, { headers: (await agentOf(site)).headers });
    await response.body.cancel();
    return response.status;
  };
  await expect.poll(status).toBe(429);
  for (const socket of sockets) socket.destroy();
  await expect.poll(status).toBe(200);
});

it("tells a caller that is barred in mid-motion of the stop, and of the lost stream, before the client throws", async () => {
  const site = await serveSite();
  await site
    .as("sensor")
    .assets.report("cart", { position: { frame: "map", x: 2, y: 2, headingRad: 0 }, speed: { linearMps: 0 } });
  const heard = [];
  const following = (async () => {
    for await (const { type } of site.as("agent").events()) {
      heard.push(type);
      if (type !== "ready") continue;
      await site.note({ vx: 0.3 }, { resource: "http://cart/drive" });
      await site.as("op1").agents.order(site.keys.agent.id, "bar");
    }
  })();
  await expect(following).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  expect([heard.includes("stop"), heard.at(-1)]).toEqual([true, "disconnected"]);
});

it("needs a bearer on every route but the few that hold nothing, and trusts no address", async () => {
  const site = await serveSite();
  const bearer = await site.as("agent").bearer();
  const forged = bearer.replace(site.keys.agent.id, site.keys.op1.id);
  const open = [];
  for (const { method, path } of ROUTES) {
    const statuses = await Promise.all(
      [{}, { authorization: `Bearer ${forged}` }].map(
        async (headers) => (await fetch(site.url + path, { method, headers })).status,
      ),
    );
    if (statuses.some((status) => status !== 401)) open.push(path);
  }
  expect([open, (await site.view()).latched]).toEqual([
    ["/v1/health", "/v1/ready", "/metrics", "/v1/openapi.json", "/v1/login/challenge", "/v1/login"],
    false,
  ]);
});

it("takes a signed challenge once, and only from the key that signed it", async () => {
  const site = await serveSite();
  const [, { challenge }] = await post(`${site.url}/v1/login/challenge`, {}, "");
  const login = async (id, signed = challenge) =>
    (
      await post(
        `${site.url}/v1/login`,
        {},
        JSON.stringify({ id, challenge: signed, signature: site.keys.agent.sign(loginStatement(signed)) }),
      )
    )[0];
  const { agent, op1 } = site.keys;
  expect([await login(op1.id), await login(agent.id, "made.up"), await login(agent.id), await login(agent.id)]).toEqual(
    [401, 401, 200, 401],
  );
});

it("describes every route in its OpenAPI document", async () => {
  const site = await serveSite();
  const { openapi, paths } = await (await fetch(`${site.url}/v1/openapi.json`)).json();
  expect([openapi, Object.values(paths).flatMap(Object.keys).length]).toEqual(["3.1.0", ROUTES.length]);
  expect(paths["/v1/intercept"].post.requestBody.content["application/json"].schema.required).toEqual([
    "requestId",
    "agentId",
    "tokenId",
    "resource",
    "action",
  ]);
  expect(paths["/v1/tokens/{id}"].get.parameters).toMatchObject([{ name: "id", in: "path" }]);
});

it("has a client that signs from a key file, logs in again after a restart, and tells of the gap in events", async () => {
  const site = await serveSite();
  const client = new SintClient({
    url: site.url,
    key: await signerFromPem(readFileSync(join(site.dir, "keys/site/agent.key"), "utf8")),
  });
  const heard = [];
  for await (const { type } of client.events()) {
    heard.push(type);
    if (type === "ready") await site.server.stop("SIGKILL");
    if (type === "disconnected") await launch([...SINT, "serve", "--port", new URL(site.url).port], { cwd: site.dir });
    if (type === "gap") break;
  }
  expect(heard).toEqual(["ready", "disconnected", "gap"]);
  expect(
    verdict(await client.intercept({ tokenId: site.token.id, resource: "http://cart/note", action: "post" })),
  ).toBe("allow");
});

const lacksOpenssl = spawnSync("openssl", ["version"]).status !== 0 && !process.env.CI;

it.skipIf(lacksOpenssl)(
  "listens beyond loopback only with TLS, over which the command works (needs openssl)",
  async () => {
    const [dir, scope] = [scratchFolder(), new Scope()];
    await scope.startRover();
    writeSite(dir, [[scope, scope.section()]], { host: "0.0.0.0" });
    expect((await run([...SINT, "serve"], { cwd: dir })).stderr).toMatch(
      /sint.yaml:\d+: listen.host: any address but loopback needs tls/,
    );

    await makeCertificate(dir);
    writeSite(dir, [[scope, scope.section()]], { tls: { cert: "tls.crt", key: "tls.key" } });
    expect((await launch([...SINT, "serve"], { cwd: dir })).stdout).toContain("https://127.0.0.1");
    const login = async (env) =>
      (await run([...SINT, "login", "--key", "keys/site/op1.key"], { cwd: dir, env: { ...process.env, ...env } })).code;
    expect([await login({ NODE_EXTRA_CA_CERTS: join(dir, "tls.crt") }), await login({})]).toEqual([0, 2]);
  },
);
