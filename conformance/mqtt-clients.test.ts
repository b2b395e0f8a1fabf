import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { blocksOf, Mosquitto, mqttClient, NOTE, open, SET, serveBroker } from "./mqtt-site.fixture.js";
import { freePort, lacks, launch, makeCertificate, run, SINT, scratchFolder, shellIn } from "./shell.fixture.js";

const STATE = "plant/valve-1/state";
const QOS = [0, 1, 2];

const flagsOf = ({ port, username, password }, version) => [
  "-h",
  "127.0.0.1",
  "-p",
  `${port}`,
  "-u",
  username,
  "-P",
  password,
  "-V",
  version,
];

describe.skipIf(lacks("mosquitto"))("ordinary clients (needs mosquitto)", () => {
  it.each(["mqttv311", "mqttv5"])(
    "mosquitto_pub reaches a subscriber on the broker at every QoS, on %s",
    async (version) => {
      const site = await serveBroker();
      const flags = flagsOf(await site.login(), version);
      for (const qos of QOS) {
        const pub = (percent) => run(["mosquitto_pub", ...flags, "-q", `${qos}`, "-t", SET, "-m", open(percent)]);
        const [refused, allowed] = [await pub(90 + qos), await pub(10 + qos)];
        expect([refused.stderr.includes("Not authorized"), allowed]).toEqual([
          version === "mqttv5" && qos > 0,
          { code: 0, stdout: "", stderr: "" },
        ]);
        await expect.poll(() => site.device.texts(SET)).toHaveLength(qos + 1);
      }
      await site.arrived(SET);
      expect(site.device.heard.filter(({ topic }) => topic === SET).map(({ text, qos }) => [text, qos])).toEqual(
        QOS.map((qos) => [open(10 + qos), qos]),
      );
      expect((await site.records({ decision: "deny" })).map(({ params }) => params.openPercent)).toEqual([90, 91, 92]);
    },
  );

  it.each(["mqttv311", "mqttv5"])("mosquitto_sub gets a device's messages at every QoS, on %s", async (version) => {
    const site = await serveBroker();
    const flags = flagsOf(await site.login(), version);
    await site.device.publishAsync(STATE, "kept", { qos: 2, retain: true });
    for (const qos of QOS) {
      const sub = await launch(["mosquitto_sub", ...flags, "-q", `${qos}`, "-t", "plant/valve-1/+", "-F", "%q %r %p"]);
      await site.device.publishAsync(STATE, "live", { qos: 2 });
      await expect.poll(() => sub.stdout).toBe(`${qos} 1 kept\n${qos} 0 live\n`);
      await sub.stop();
    }
    expect((await run(["mosquitto_sub", ...flags, "-t", "other/#"])).stderr).toContain("denied");
  });

  it.each([
    [4, 5],
    [5, 5],
    [4, "3.1.1"],
    [5, "3.1.1"],
  ])(
    "mqtt.js on protocol %i publishes and subscribes at every QoS, with the broker on %s",
    async (protocolVersion, version) => {
      const site = await serveBroker({ settings: { version } });
      const agent = await site.agent({ protocolVersion });
      await agent.subscribeAsync(STATE, { qos: 2 });
      for (const qos of QOS) {
        const refusal = await agent.send(SET, open(81), { qos });
        expect(refusal).toMatch(protocolVersion === 5 && qos > 0 ? /^135 SETPOINT_RANGE: openPercent must be/ : /^ok$/);
        expect(await agent.send(SET, open(qos), { qos })).toBe("ok");
        await site.device.publishAsync(STATE, `${qos}`, { qos });
      }
      await expect
        .poll(() => agent.heard.filter(({ topic }) => topic === STATE).map(({ text, qos }) => [text, qos]))
        .toEqual(QOS.map((qos) => [`${qos}`, qos]));
      expect([await site.arrived(SET), agent.connected]).toEqual([QOS.map(open), true]);
      expect(agent.notices()).toMatchObject(
        QOS.map(() => ({ topic: SET, action: "deny", denial: { policyViolated: "SETPOINT_RANGE", limit: 80 } })),
      );
    },
  );

  it("works over WebSocket, and keeps a foreign web page out", async () => {
    const websocketPort = await freePort();
    const site = await serveBroker({ settings: { websocketPort } });
    const login = { ...(await site.login()), url: `ws://127.0.0.1:${websocketPort}/mqtt` };
    for (const [protocolVersion, qos] of [
      [4, 2],
      [5, 1],
    ]) {
      const agent = await site.agent({ login, protocolVersion });
      await agent.subscribeAsync(NOTE);
      expect([await agent.send(SET, open(qos), { qos }), await agent.send(NOTE, "x".repeat(200_000))]).toEqual([
        "ok",
        "ok",
      ]);
      await expect.poll(() => agent.texts(NOTE)[0]?.length).toBe(200_000);
    }
    expect(await site.arrived(SET)).toEqual([open(2), open(1)]);
    await expect(site.agent({ login, wsOptions: { origin: "https://elsewhere.example" } })).rejects.toThrow();
  });

  it("works over TLS on both sides, and does not believe a broker that its CA did not sign", async () => {
    const dir = scratchFolder();
    const [{ cert, key }, other] = [await makeCertificate(dir), await makeCertificate(dir, "other")];
    const [tlsPort, port, websocketPort] = [await freePort(), await freePort(), await freePort()];
    const mosquitto = await Mosquitto.start(
      `listener ${tlsPort} 127.0.0.1\ncertfile ${cert}\nkeyfile ${key}\ncafile ${cert}\nrequire_certificate true`,
    );
    const settings = { url: `mqtts://localhost:${tlsPort}`, tls: { ca: cert, cert, key }, port, websocketPort };
    const site = await serveBroker({ mosquitto, settings });
    const { username, password } = await site.login();
    await site.server.stop();

    const path = join(site.dir, "sint.yaml");
    const config = readFileSync(path, "utf8").replace("listen:", `listen:\n  tls: { cert: ${cert}, key: ${key} }`);
    writeFileSync(path, config);
    const server = await launch([...SINT, "serve", "--config", path]);
    await expect.poll(() => server.stderr).toContain('"up":true');
    const flags = [...flagsOf({ port, username, password }, "mqttv5"), "--cafile", cert];
    expect((await run(["mosquitto_pub", ...flags, "-q", "1", "-t", "plant/valve-1/lamp", "-m", "ON"])).code).toBe(0);
    const agent = await mqttClient(`wss://localhost:${websocketPort}`, { username, password, ca: readFileSync(cert) });
    await agent.publishAsync("plant/valve-1/lamp", "OFF", { qos: 2 });
    await expect(mqttClient(`mqtt://127.0.0.1:${port}`, { username, password })).rejects.toThrow();
    expect(await site.arrived("plant/valve-1/lamp")).toEqual(["ON", "OFF"]);

    writeFileSync(path, config.replace(`ca: ${cert}`, `ca: ${other.cert}`));
    expect(await site.sint("doctor")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/failed.*self.signed certificate/),
    });
  });

  it("reaches a broker over WebSocket, here another SINT's port", async () => {
    const websocketPort = await freePort();
    const inner = await serveBroker({ settings: { websocketPort } });
    const { username, password } = await inner.login();
    const settings = { url: `ws://127.0.0.1:${websocketPort}/mqtt`, username, agents: undefined };
    const outer = await serveBroker({ mosquitto: inner.broker, settings, files: { "broker.password": password } });
    const agent = await outer.agent();
    await agent.subscribeAsync(SET);
    for (const qos of QOS) expect(await agent.send(SET, open(qos), { qos })).toBe("ok");
    await expect.poll(() => [inner.device.texts(SET), agent.texts(SET)]).toEqual([QOS.map(open), QOS.map(open)]);
  });

  it("runs the site of the docs, whose broker lets nobody else write a command", async () => {
    const [dir, broker] = [scratchFolder(), await Mosquitto.start()];
    const sint = shellIn(dir);
    await sint.json("init");
    const [config, token] = blocksOf("mqtt.md", "yaml");
    writeFileSync(
      join(dir, "sint.yaml"),
      `listen: { port: 0 }\n${config.replace("mqtt://127.0.0.1:1883", broker.url).replace("1884", "0")}`,
    );
    writeFileSync(join(dir, "token.yaml"), token);
    for (const user of ["sint", "sint-agents"]) writeFileSync(join(dir, `keys/${user}.password`), "not-a-secret\r\n");
    const valve = await broker.client({ username: "valve-7" });
    await valve.subscribeAsync("plant/valve-7/set", { qos: 1 });
    const reporting = setInterval(() => valve.publish("plant/valve-7/state", open(0)), 50);
    onTestFinished(() => clearInterval(reporting));
    expect((await sint.json("doctor")).filter(({ subject }) => subject.startsWith("site/"))).toMatchObject([
      { status: "ok", message: expect.stringContaining("the broker answers") },
      { status: "warning", message: expect.stringContaining("from 1 of 500 devices; none came from valve-1, ") },
    ]);

    await launch([...SINT, "serve"], { cwd: dir });
    await sint.json("key create agent");
    await sint.json("token issue token.yaml --key keys/root.key --subject agent.pub --out token.json");
    await sint.json("lease grant --token token.json --key keys/operator-1.key");
    const { endpoints, username, password } = await sint.json("credential create --token token.json --key agent.key");
    const agent = await mqttClient(endpoints.valves, { username, password });
    await agent.subscribeAsync("plant/+/state");
    for (const stranger of [valve, await broker.client({ username: "sint-agents" })]) {
      await expect(stranger.publishAsync("plant/valve-7/set", open(99), { qos: 1 })).rejects.toThrow("Not authorized");
    }
    for (const login of [
      { username, password },
      { username: undefined, password: undefined },
    ])
      await expect(broker.client(login)).rejects.toThrow();
    await agent.publishAsync("plant/valve-7/set", open(80), { qos: 1 });
    await expect.poll(() => [valve.texts("plant/valve-7/set"), agent.heard[0]?.text]).toEqual([[open(80)], open(0)]);
  });

  it("sint doctor tells of an open broker, a wrong login and a broker that is away", async () => {
    const site = await serveBroker();
    const findings = async () =>
      JSON.parse((await site.sint("doctor --json")).stdout)
        .filter(({ subject }) => subject === "site/plant")
        .map(({ status, message }) => `${status} ${message}`);
    expect(await findings()).toEqual([expect.stringMatching(/^ok/)]);
    await site.broker.stop();
    expect(await findings()).toEqual([expect.stringMatching(/^failed.*ECONNREFUSED/)]);
    const path = join(site.broker.dir, "mosquitto.conf");
    writeFileSync(path, readFileSync(path, "utf8").replace("allow_anonymous false", "allow_anonymous true"));
    await site.broker.run();
    expect(await findings()).toEqual([expect.stringMatching(/^ok/), expect.stringMatching(/^warning.*no login/)]);
    writeFileSync(join(site.dir, "broker.password"), "wrong");
    expect(await findings()).toEqual([expect.stringMatching(/^failed.*refused the connection/)]);
  });
});

describe("the demo's valve", () => {
  it.each([4, 5])(
    "obeys mqtt.js on protocol %i within its range, keeps its setpoint, and closes on an e-stop",
    async (protocolVersion) => {
      const dir = scratchFolder();
      await launch([...SINT, "demo", "--idle", "--dir", dir, "--port", "0", "--assets", "valve"]);
      const [sint, read] = [shellIn(dir), (name) => readFileSync(join(dir, name), "utf8")];
      const received = () =>
        read("devices/valve.jsonl")
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line))
          .map(({ name, value }) => `${name} ${value}`);
      const { assets } = JSON.parse(read("demo.json"));
      const { endpoint, tokenId, username, password } = assets.valve;
      expect([Object.keys(assets), read("sint.yaml").includes(`port: ${new URL(endpoint).port}`)]).toEqual([
        ["valve"],
        true,
      ]);
      const agent = await mqttClient(endpoint, { username, password, protocolVersion });
      await agent.subscribeAsync([`sint/decisions/${tokenId}`, STATE]);
      const notice = (index) => JSON.parse(agent.texts(`sint/decisions/${tokenId}`)[index] ?? "{}");
      const send = (percent, qos) => agent.publishAsync(SET, open(percent), { qos }).catch(() => undefined);

      await send(90, 1);
      await send(40, 2);
      await expect.poll(() => [notice(0).action, notice(1).action]).toEqual(["deny", "escalate"]);
      await sint.json(`approvals approve ${notice(1).escalation.approvalId} --key keys/operator-1.key`);
      await expect.poll(() => notice(2).status).toBe("approved");
      expect(received()).toEqual([]);
      await send(40, 2);
      await expect.poll(() => agent.texts(STATE).at(-1)).toBe(open(40));
      await agent.endAsync();
      await sint.json("token revoke tokens/valve.json --key keys/root.key");
      expect(received()).toEqual([`${SET} ${open(40)}`]);

      await sint.json("estop valve");
      await expect
        .poll(async () => (await sint.json("assets --key keys/root.key"))[0])
        .toMatchObject({ stop: { status: "confirmed" }, state: { setpoints: { openPercent: 0 } } });
      expect(new Set(received().slice(1))).toEqual(new Set([`${SET} ${open(0)}`]));
    },
  );

  it("keeps its user's changes to the entry of a machine that is left out for a time", async () => {
    const dir = scratchFolder();
    const path = join(dir, "sint.yaml");
    const runWith = async (assets) => {
      await (await launch([...SINT, "demo", "--idle", "--dir", dir, "--port", "0", "--assets", assets])).stop();
      return readFileSync(path, "utf8");
    };
    writeFileSync(path, (await runWith("rover")).replace("radiusM: 0.3", "radiusM: 0.45"));
    expect(await runWith("valve")).not.toContain("rover");
    expect(await runWith("valve,rover")).toMatch(/plant\/valve-1\/set.*radiusM: 0.45/s);
  });
});
