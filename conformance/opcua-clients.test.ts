import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { asyncua, grant, makePeerCertificate, opcuaClient, resource, SPEED, servePlc } from "./opcua-site.fixture.js";
import { lacks, launch, SINT, scratchFolder, shellIn } from "./shell.fixture.js";

const DOSE = { dose: { object: "s=Line", method: "s=Dose", arguments: { litres: { type: "Double" } } } };
const dosing = { resource: resource("Line", "Dose"), actions: ["call"], ranges: { litres: { max: 10 } } };

describe.skipIf(lacks("asyncua"))("OPC UA clients (needs asyncua)", () => {
  it("asyncua browses, reads, writes, calls, subscribes, hears events, and reads history and a structure", async () => {
    const echo = { object: "s=Line", method: "s=Echo", arguments: { recipe: { type: "ExtensionObject" } } };
    const site = await servePlc({
      entry: { calls: { ...DOSE, echo }, writes: { ...SPEED, recipe: { node: "s=Recipe", type: "ExtensionObject" } } },
      grants: [
        grant("Speed", { value: { min: 0, max: 1200 } }),
        grant("Recipe"),
        grant("Line"),
        dosing,
        { resource: resource("Line", "Echo"), actions: ["call"] },
      ],
    });
    const py = await asyncua("client.py", await site.login());
    await py("await client.connect()");
    await py("(speed := await node('Speed'), line := await node('Line'), recipe := await node('Recipe'))");
    expect(await py("[(await each.read_browse_name()).Name for each in await line.get_children()]")).toContain(
      "Secret",
    );
    expect(await py("(await client.nodes.objects.get_child(['2:Line', '2:Speed'])) == speed")).toBe(true);
    await py("(subscription := await client.create_subscription(20, Handler()))");
    await py("(await subscription.subscribe_data_change(speed), await subscription.subscribe_events(line))");
    await expect.poll(() => py("heard")).toEqual([["Speed", 0]]);

    expect([
      await py("await speed.write_value(300.0)"),
      await py("await speed.write_value(1300.0)"),
      await py("await speed.read_value()"),
      await py("await (await node('Secret')).read_value()"),
      await py("await line.call_method('2:Dose', 2.5)"),
      await py("await line.call_method('2:Dose', 25.0)"),
    ]).toEqual([null, "BadOutOfRange", 300, "BadUserAccessDenied", [2 ** 40, "Dose"], "BadOutOfRange"]);
    expect([site.got("Speed"), site.got("Line.Dose"), await site.plc("await nodes['Speed'].read_value()")]).toEqual([
      [300],
      [[2.5]],
      300,
    ]);

    await site.plc("await events.trigger(message='batch done')");
    await expect.poll(() => py("heard")).toEqual([["Speed", 0], ["Speed", 300], "batch done"]);
    expect(await py("[each.Value.Value for each in await speed.read_raw_history()]")).toContain(300);
    expect(await py("await (await node('Secret')).read_raw_history()")).toBe("BadUserAccessDenied");

    await py("await client.load_data_type_definitions()");
    expect(await py("(await recipe.read_value()).Name")).toBe("first");
    await py("await recipe.write_value(ua.Recipe(Speed=2.0, Name='second'))");
    expect(await site.plc("(await nodes['Recipe'].read_value()).Name")).toBe("second");
    expect(await py("(await line.call_method('2:Echo', ua.Recipe(Speed=3.0, Name='third'))).Name")).toBe("third");
  });

  it("both clients work the demo's mixer, whose PLC is on node-opcua", async () => {
    const dir = scratchFolder();
    const demo = await launch([...SINT, "demo", "--idle", "--dir", dir, "--port", "0", "--assets", "mixer", "--json"]);
    const {
      endpoint: url,
      username,
      password,
      tokenId,
    } = JSON.parse(readFileSync(join(dir, "demo.json"), "utf8")).assets.mixer;
    const received = () =>
      readFileSync(join(dir, "devices/mixer.jsonl"), "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line).value);
    const [sint, key] = [shellIn(dir), "--key keys/operator-1.key"];
    const agent = await opcuaClient({ url, username, password, namespace: "urn:sint:demo", pki: join(dir, "client") });
    const actual = await agent.monitor("Mixer.ActualSpeed");
    const write = (value) => agent.session.write(agent.item("Mixer.Speed", value)).then(({ name }) => name);
    expect([await write(600), await write(1201), received()]).toEqual(["BadWaitingForResponse", "BadOutOfRange", []]);
    await sint.json(`approvals approve ${(await sint.json(`approvals list ${key}`))[0].id} ${key}`);
    expect([await write(600), received()]).toEqual(["Good", [600]]);
    await expect.poll(() => actual.at(-1)).toBe(600);

    await sint.json(`lease grant --token ${tokenId} --for 60s ${key}`);
    const py = await asyncua("client.py", { url, username, password });
    await py("await client.connect()");
    await py("await (await node('Mixer.Speed', 'urn:sint:demo')).write_value(700)");
    await sint.json("estop mixer");
    await expect.poll(() => [...new Set(received())]).toEqual([600, 700, 0]);
    expect([await demo.stop(), demo.stderr]).toEqual([0, ""]);
  });

  it("an unknown certificate on either side is refused until it is trusted, as sint doctor says", async () => {
    const peer = scratchFolder();
    await makePeerCertificate(peer);
    const site = await servePlc({ plc: { pki: peer }, entry: { security: "Basic256Sha256" }, isAbsent: true });
    async function followAdvice(about) {
      const findings = JSON.parse((await site.sint("doctor --json")).stdout);
      const { message } = findings.find((each) => each.message.includes(about));
      const [, file, folder] = /compare "(.+)" with .* move it into (.+)$/.exec(message);
      renameSync(file, join(folder, "peer.pem"));
    }
    await expect.poll(() => readdirSync(join(site.dir, "pki/site/plc/plc/rejected")).length).toBe(1);
    expect([(await site.view()).link, await site.plc("sessions()")]).toEqual(["down", 0]);
    await followAdvice("the PLC's certificate is not trusted");
    await expect.poll(async () => (await site.view()).link).toBe("up");

    let py;
    async function connect() {
      py = await asyncua("client.py", await site.login());
      await py(
        `await client.set_security_string('Basic256Sha256,SignAndEncrypt,${peer}/peer.pem,${peer}/peer.key.pem')`,
      );
      return py("await client.connect()");
    }
    expect([await connect(), await site.plc("sessions()")]).toEqual([expect.any(String), 2]);
    await followAdvice("a client was refused");
    await expect.poll(connect).toBe(null);
    await py("await (await node('Speed')).write_value(5.0)");
    expect([site.got("Speed"), (await site.sint("doctor")).code]).toEqual([[5], 0]);
  });

  it("no session is given with no login, or with a token for another asset", async () => {
    const site = await servePlc({ others: () => ({ cart: {} }) });
    const login = await site.login();
    const foreign = await site.login().then(async ({ url, pki }) => {
      const token = await site.issue({ grants: [{ resource: "http://cart/**", actions: ["post"] }] });
      return { ...(await site.as("root").credentials.create(token.id)), url, pki };
    });
    await expect(opcuaClient({ ...login, username: undefined })).rejects.toThrow(/anonymous/i);
    await expect(opcuaClient(foreign)).rejects.toThrow("BadUserAccessDenied");
    expect(await (await opcuaClient({ ...login, url: `${login.url}/any/path` })).read("Speed")).toEqual([0]);
  });

  it("sint draft gives an entry and a token that work as they are, with the PLC's ranges and units", async () => {
    const site = await servePlc({ entry: { writes: {} }, leased: false });
    const files = await site.sint.json("draft plc --out drafts");
    const [entry, token] = [files.entry, files.token].map((file) => readFileSync(join(site.dir, file), "utf8"));
    expect(parse(entry)).toMatchObject({
      writes: {
        "Line.Belt": { node: "s=Belt", type: "Double", unit: "m/s" },
        "Line.Levels": { type: "Int16", array: true, tier: "T3_COMMIT" },
        "Line.Recipe": { type: "ExtensionObject" },
        "Line.Note_a_b_1": { node: "s=Note: a/b #1" },
      },
      calls: { "Line.Dose": { arguments: { litres: { type: "Double" } } }, "Line2.Dose": { object: "s=Line2" } },
    });
    expect([entry.includes("add quantity: speed"), entry.includes("EStop"), site.received]).toEqual([true, false, []]);
    expect((await site.sint("draft plc --out drafts")).stderr).toContain("was left as it is");
    expect((await site.sint("draft plc --from s=Nothing")).stderr).toContain("no such node");

    const path = join(site.dir, "sint.yaml");
    const config = parse(readFileSync(path, "utf8"));
    Object.assign(config.scopes.site.assets.plc, parse(entry));
    writeFileSync(path, stringify(config));
    expect(await site.sint("doctor")).toMatchObject({ code: 0 });
    await site.server.stop();
    await site.serve();
    expect(parse(token.replaceAll("# - ", "- ")).grants.length).toBeGreaterThan(15);
    await site.sint.json(
      `token issue ${files.token} --key keys/site/root.key --subject ${site.keys.agent.id} --out t.json`,
    );
    site.token = JSON.parse(readFileSync(join(site.dir, "t.json"), "utf8"));
    await site.lease();
    const agent = await site.agent();
    expect([
      await agent.write("Speed", 1500),
      await agent.write("Speed", 1501),
      await agent.write("Belt", 1),
      await agent.read("Secret"),
    ]).toEqual(["Good", "BadOutOfRange", "BadUserAccessDenied", [42]]);
  });

  it("sint doctor names what the PLC has otherwise than the configuration", async () => {
    const writes = {
      a: { node: "s=Speed", type: "Float" },
      b: { node: "s=Gone", type: "Double", readBack: false },
      c: { node: "s=AtX", type: "Double" },
    };
    const site = await servePlc({ entry: { writes, calls: { d: { object: "s=Line", method: "s=Speed" } } } });
    const failures = async () =>
      JSON.parse((await site.sint("doctor --json")).stdout)
        .filter(({ status }) => status === "failed")
        .map(({ message }) => message.replace("nsu=urn:test:plant;", ""));
    expect(await failures()).toEqual([
      "s=Speed is a single value of Double in the PLC",
      "the PLC has no variable s=Gone",
      "SINT's login may not write s=AtX",
      "the PLC has no method s=Speed",
    ]);
    writeFileSync(join(site.dir, "plc.password"), "wrong");
    expect(await failures()).toEqual(["the PLC refuses the username and password"]);
  });
});
