import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { BELT, CONVEYOR, grant, Mosquitto, open, SET, serveBroker, VALVE } from "./mqtt-site.fixture.js";
import { publish, rawMqtt, subscribe } from "./raw-mqtt.fixture.js";
import { lacks, scratchFolder, shellIn } from "./shell.fixture.js";

const OPERATOR = "--key keys/site/op1.key";
const RANGE = { openPercent: { min: 0, max: 80 } };
const FLEET = {
  bridge: "mqtt",
  topics: "plant/{device}/#",
  commands: {
    "plant/{device}/set": { fields: { "/openPercent": { quantity: "setpoint" } }, safe: { openPercent: 0 } },
  },
};
const READ_BACK = { "plant/{device}/state": { maxAgeMs: 60_000, setpoints: { openPercent: "/openPercent" } } };
const ALL = { grants: [grant("valves/plant/*/set", "publish", RANGE), grant("valves/plant/*/state", "subscribe")] };

const suite = (name, tests) => describe.skipIf(lacks("mosquitto"))(`${name} (needs mosquitto)`, tests);
const serveFleet = (valves, options) =>
  serveBroker({
    assets: { valves: { ...FLEET, ...valves } },
    token: ALL,
    mosquitto: "max_queued_messages 0",
    ...options,
  });
const set = (agent, device, percent = 50) =>
  agent.send(`plant/${device}/set`, open(percent)).then((answer) => answer.split(":")[0]);
const told = (site, text) =>
  new Set(
    site.device.heard
      .filter((each) => each.text === text && each.topic.endsWith("/set"))
      .map(({ topic }) => topic.split("/")[1]),
  );

function reporting(site, topic, payload) {
  const source = { payload };
  const timer = setInterval(() => source.payload !== undefined && site.device.publish(topic, source.payload), 20);
  onTestFinished(() => clearInterval(timer));
  return source;
}

suite("a fleet of 3,000 from one entry", () => {
  const devices = ["v0001..v3000"];

  it("is worked under one token and one approval, and stopped by one command", async () => {
    const site = await serveFleet({ devices }, { leased: false });
    expect(await site.sint.json(`lease grant --token ${site.token.id} --asset valves ${OPERATOR}`)).toHaveLength(3000);
    const client = await rawMqtt(await site.login());
    client.send(
      ...Array.from({ length: 3000 }, (_, i) =>
        publish(`plant/v${`${i + 1}`.padStart(4, "0")}/set`, open(50), { qos: 0 }),
      ),
    );
    await expect.poll(() => told(site, open(50)).size).toBe(3000);
    const [{ stops }] = await site.sint.json("estop valves");
    await expect.poll(() => told(site, open(0)).size).toBe(3000);
    expect([
      Object.keys(stops).length,
      await site.as("op1").leases.list(),
      await site.records({ type: "approval" }),
    ]).toMatchObject([3000, [], { length: 1 }]);
    await site.sint.json(`estop reset valves ${OPERATOR}`);
    await site.lease();
    expect(await set(await site.agent(), "v2999", 7)).toBe("ok");
    await site.sint.json(`lease end --token ${site.token.id} ${OPERATOR}`);
    expect(await site.as("op1").leases.list()).toEqual([]);
  });

  it("has tokens, leases and e-stops for one device, which leave the others alone", async () => {
    const site = await serveFleet({ devices }, { leased: false });
    const one = await site.issue({ subject: "other", grants: [grant("valves.v0007/**", ["publish", "subscribe"])] });
    await site.lease({}, one);
    await site.lease({ assets: ["valves.v0001", "valves.v0002"] });
    const [narrow, wide] = [await site.agent({ token: one }), await site.agent()];
    await site.sint.json("estop valves.v0002");
    expect([
      await set(narrow, "v0007"),
      await set(narrow, "v0008"),
      await set(wide, "v0001"),
      await set(wide, "v0002"),
      await set(wide, "v0003"),
      await set(wide, "v3001"),
    ]).toEqual(["ok", "135 NOT_GRANTED", "ok", "135 ESTOP", "135 APPROVAL_NEEDED", "135 NO_RULE"]);
    await site.arrived();
    expect([told(site, open(50)), told(site, open(0))]).toEqual([new Set(["v0007", "v0001"]), new Set(["v0002"])]);
    expect(
      (
        await (
          await rawMqtt(await site.login(one))
        ).ask(subscribe("plant/v0007/#", "plant/+/state", "plant/v0008/state"))
      ).granted,
    ).toEqual([1, 0x87, 0x87]);
    expect((await site.as("other").assets.list()).map(({ name, devices }) => [name, devices])).toEqual([
      ["valves", 1],
      ["valves.v0007", undefined],
    ]);
  });

  it("is subscribed to by one decision, and has its leases renewed by one approval", async () => {
    const site = await serveFleet({ devices }, { leased: false });
    const agent = await site.agent();
    await agent.subscribeAsync("plant/+/state");
    expect(await site.records({ type: "decision" })).toMatchObject([{ resource: "mqtt://valves/plant/*/state" }]);
    await site.lease({ durationMs: 4000 });
    for (const device of ["v0001", "v0002", "v0003"]) await set(agent, device);
    const asked = async () => (await site.as("op1").approvals.list()).map(({ assets }) => assets.length);
    await expect.poll(asked).toEqual([3000]);
    await site.as("op1").estop.raise("valves.v0003");
    expect((await site.approve()).assets).toHaveLength(2999);
    expect(await asked()).toEqual([]);
  });

  it("hears the retained report of each, with the broker's default queue", async () => {
    const mosquitto = await Mosquitto.start("max_queued_messages 1000");
    const device = await mosquitto.client();
    for (let i = 1; i <= 3000; i++)
      await device.publishAsync(`plant/v${String(i).padStart(4, "0")}/online`, "true", { qos: 1, retain: true });
    const reports = { "plant/{device}/online": { online: { at: "", is: true } } };
    const site = await serveFleet({ devices, reports }, { mosquitto });
    expect(await set(await site.agent(), "v3000")).toBe("ok");
  });
});

suite("a fleet with no list", () => {
  it("learns a device from its report and never from an agent, and can still stop it after a restart", async () => {
    const site = await serveFleet({ reports: READ_BACK }, { leased: false });
    const agent = await site.agent();
    await agent.subscribeAsync("plant/+/state");
    expect([await set(agent, "a1"), await agent.send("plant/a1/state", open(0))]).toEqual([
      "135 NO_RULE",
      expect.stringContaining("NO_RULE"),
    ]);
    for (const device of ["bad name", "a1", "00:1b:44"])
      await site.device.publishAsync(`plant/${device}/state`, open(5), { qos: 1 });
    await expect
      .poll(async () => (await site.as("op1").assets.list()).map(({ name }) => name))
      .toEqual(["valves", "valves.a1", "valves.00:1b:44"]);
    await site.lease();
    expect([await set(agent, "a1"), await set(agent, "00:1b:44"), agent.texts("plant/a1/state")]).toEqual([
      "ok",
      "ok",
      [open(5)],
    ]);

    const [{ configuration }] = await site.records({ type: "start" });
    expect([
      configuration.bridges.valves.commands["plant/{device}/set"].safe,
      JSON.stringify(configuration).includes("secret"),
    ]).toEqual([{ openPercent: 0 }, false]);

    await site.server.stop("SIGKILL");
    await site.serve();
    await site.sint.json("estop valves");
    await expect.poll(() => told(site, open(0))).toEqual(new Set(["a1", "00:1b:44"]));
    await site.device.publishAsync("plant/newcomer/state", open(30));
    await expect.poll(() => told(site, open(0))).toContain("newcomer");
    reporting(site, "plant/a1/state", open(0));
    await expect
      .poll(async () => [(await site.view("valves.a1")).stop.status, (await site.view("valves.newcomer")).stop.status])
      .toEqual(["confirmed", "unconfirmed"]);
  });
});

suite("state from topics", () => {
  it("latches a fleet once for a button that it shares, until that is released", async () => {
    const site = await serveFleet({
      devices: ["a", "b"],
      reports: { "hall/button": { maxAgeMs: 2000, estop: { at: "", unless: "OK" } } },
    });
    const agent = await site.agent();
    expect(await set(agent, "a")).toBe("135 INTERLOCK");
    const button = reporting(site, "hall/button", "OK");
    await expect.poll(() => set(agent, "a")).toBe("ok");
    button.payload = "anything else";
    await expect.poll(() => told(site, open(0))).toEqual(new Set(["a", "b"]));
    expect(await site.as("op1").estop.list()).toMatchObject([{ asset: "valves", by: "input" }]);
    await expect(site.reset()).rejects.toThrow("still asserted");
    button.payload = "OK";
    await expect.poll(() => site.reset().then(() => "reset")).toBe("reset");
    button.payload = undefined;
    await expect
      .poll(() => site.as("op1").estop.list())
      .toMatchObject([{ asset: "valves", reason: "its e-stop input is silent" }]);
  });

  it("lets a fleet be reset around a device that is switched off", async () => {
    const site = await serveFleet({
      devices: ["a", "b"],
      reports: { "plant/{device}/state": { maxAgeMs: 2000, estop: "/stop" } },
    });
    const [, off] = ["a", "b"].map((device) => reporting(site, `plant/${device}/state`, '{"stop": false}'));
    await expect.poll(async () => (await site.view("valves.b")).silent).toEqual([]);
    off.payload = undefined;
    await expect.poll(() => site.as("op1").estop.list()).toMatchObject([{ asset: "valves.b" }]);
    await site.sint.json("estop");
    await site.sint.json(`estop reset ${OPERATOR}`);
    await site.lease({ assets: ["valves.a"] });
    const agent = await site.agent();
    expect([await set(agent, "a"), await set(agent, "b")]).toEqual(["ok", "135 ESTOP"]);
  });

  it("believes a retained report only where it says that something is unsafe", async () => {
    const reports = { "plant/valve-1/state": { maxAgeMs: 60_000, interlock: "/door", estop: "/stop" } };
    const site = await serveBroker({ assets: { valve: { ...VALVE, reports } } });
    for (const [stop, latched] of [
      [false, false],
      [true, true],
    ]) {
      await site.server.stop();
      await site.device.publishAsync("plant/valve-1/state", JSON.stringify({ door: false, stop }), {
        qos: 1,
        retain: true,
      });
      await site.serve();
      expect(await set(await site.agent(), "valve-1")).toMatch(/^135 (INTERLOCK|ESTOP)/);
      await expect
        .poll(() => site.view("valve"))
        .toMatchObject({ latched, silent: expect.arrayContaining(["interlock"]) });
    }
  });

  it("refuses commands while the device's own Will says that it is gone", async () => {
    const reports = { "plant/valve-1/status": { online: { at: "/online", is: true } } };
    const site = await serveBroker({ assets: { valve: { ...VALVE, reports } }, absent: () => true });
    await expect.poll(() => site.broker.log.match(/sint-link/g)?.length).toBeGreaterThan(1);
    const agent = await site.agent();
    expect(await set(agent, "valve-1")).toBe("135 LINK_DOWN");
    const valve = await site.broker.client({
      will: { topic: "plant/valve-1/status", payload: "Offline", retain: true },
    });
    await valve.publishAsync("plant/valve-1/status", '{"online": true}', { retain: true });
    await expect.poll(() => set(agent, "valve-1")).toBe("ok");
    valve.stream.destroy();
    await expect.poll(async () => (await site.view("valve")).link).toBe("down");
    expect([await set(agent, "valve-1", 60), await site.arrived(SET)]).toEqual(["135 LINK_DOWN", [open(50)]]);
  });

  it("stops a belt that runs faster than its token, and confirms that by its speed", async () => {
    const reports = { "plant/belt/state": { speed: { at: "/speed", unit: "mm/s" } } };
    const failsafe = { kind: "lockTopic", topic: "plant/belt/lock", timeoutMs: 150 };
    const site = await serveBroker({ assets: { belt: { ...CONVEYOR, reports, failsafe, watchdogMs: 10_000 } } });
    const agent = await site.agent();
    expect(await agent.send(BELT, "0.4")).toMatch(/^135 STATE_STALE/);
    const belt = reporting(site, "plant/belt/state", '{"speed": 400}');
    await expect.poll(() => agent.send(BELT, "0.4")).toBe("ok");
    belt.payload = '{"speed": -700}';
    await expect
      .poll(() => site.view("belt"))
      .toMatchObject({ stop: { cause: "VELOCITY_LIMIT", status: "unconfirmed" } });
    belt.payload = '{"speed": 0}';
    await expect
      .poll(async () => [
        (await site.view("belt")).stop.status,
        site.device.texts(BELT).at(-1),
        site.device.texts("plant/belt/lock").at(-1),
      ])
      .toEqual(["confirmed", "0", "false"]);
    await site.sint.json("estop");
    await expect.poll(() => site.device.texts("plant/belt/lock").at(-1)).toBe("true");
  });

  it("measures a step from the value that the device reads back", async () => {
    const token = { grants: [grant("valves/plant/*/set", "publish", { openPercent: { maxStep: 10 } })] };
    const site = await serveFleet({ devices: ["a"], reports: READ_BACK }, { token });
    const agent = await site.agent();
    expect(await set(agent, "a", 5)).toBe("135 STATE_STALE");
    reporting(site, "plant/a/state", open(30));
    await expect.poll(() => set(agent, "a", 41)).toBe("135 SETPOINT_STEP");
    expect(await set(agent, "a", 40)).toBe("ok");
  });
});

describe("a fault in the configuration of MQTT", () => {
  const SET_OF = (more) => ({
    commands: { "plant/{device}/set": { ...FLEET.commands["plant/{device}/set"], ...more } },
  });
  const CASES = [
    [{ topics: undefined, commands: {} }, "valves.topics: is missing"],
    [{ topics: "plant/v-{device}/#" }, "are whole levels"],
    [{ topics: "plant/{device}/# " }, "a space at one end"],
    [{ topics: ["plant/{device}/#", "hall/#"] }, "each of them must hold {device}"],
    [{ devices: undefined }, "no device could become known"],
    [{ devices: [7] }, "put a number in quotes"],
    [{ devices: ["v9..v1"] }, "nor a rising range"],
    [{ devices: ["a..b"] }, "nor a rising range"],
    [{ devices: ["v1..v99999999999"] }, "10000 devices at most"],
    [{ devices: { file: "names.txt" } }, 'names.txt:3: "c,d" is neither one name'],
    [{ notes: "hall/{device}" }, "is not within the asset's topics"],
    [{ notes: "plant/{device}/+" }, "would be read in two ways"],
    [{ reports: { "plant/a/set": { human: "" } } }, "so they could forge plant/a/set"],
    [{ reports: { "x/1": { human: "" }, "x/2": { human: "" } } }, "human already has a source"],
    [{ reports: { x: { speed: { at: "", unit: "mph" } } } }, "speed.unit: expected one of m/s"],
    [SET_OF({ safe: { open: 0 } }), "set.safe: /openPercent is missing"],
    [
      SET_OF({ fields: { "": { quantity: "speed", unit: "m/s" } }, safe: 0, tier: "T1_PREPARE" }),
      "cannot be below T2_ACT",
    ],
    [
      { ...CONVEYOR, ...FLEET, ...SET_OF({ fields: { "": { quantity: "speed", unit: "m/s" } }, safe: undefined }) },
      "set.safe: is missing",
    ],
    [SET_OF({ fields: { "": { quantity: "speed", unit: "m/s" } }, safe: 5 }), "set.safe: is itself a motion"],
    [SET_OF({ stops: "plant/{device}/nope" }), "is not among the commands"],
    [{ reports: { "plant/{device}/guard/+": { interlock: "" } } }, "must have no wildcard"],
    [{ reports: { "plant/{device}/state": { setpoints: { open: "/openPercent" } } } }, "setpoints: lacks openPercent"],
    [
      { vda5050: { topic: "uagv/v2/acme/{device}", version: 2.1, actions: { pick: "T1_PREPARE" } } },
      "pick: cannot be below T2_ACT",
    ],
    [{ broker: "other" }, "valves.broker: expected one of plant"],
    [{}, "overlaps plant/a/# of valves", { boiler: { bridge: "mqtt", topics: "plant/+/heat" } }],
    [{}, "a name with no dot", { "valves.c": {} }],
    [{}, "a secret does not belong in this file", {}, { password: "hunter2" }],
    [{}, "must hold no login", {}, { url: "mqtt://me:hunter2@127.0.0.1" }],
    [{}, "expected the broker's address", {}, { url: "127.0.0.1:1883" }],
  ];

  it("is named, with its line", async () => {
    const dir = scratchFolder();
    const sint = shellIn(dir);
    await sint.json("init");
    writeFileSync(join(dir, "names.txt"), "\ufeffa\r\n\r\nc,d\r\n");
    for (const [change, message, others, broker] of CASES) {
      const assets = { valves: { ...FLEET, devices: ["a", "b"], ...change }, ...others };
      const site = { issuers: ["keys/root.pub"], brokers: { plant: { url: "mqtt://127.0.0.1:1", ...broker } }, assets };
      writeFileSync(join(dir, "sint.yaml"), JSON.stringify({ scopes: { site } }, null, 1));
      const { code, stderr } = await sint("serve");
      expect([code, stderr, stderr]).toEqual([
        2,
        expect.stringContaining(message),
        expect.stringMatching(/sint.yaml:\d+: /),
      ]);
    }
  });
});
