import sparkplug from "sparkplug-payload";
import proto from "sparkplug-payload/lib/sparkplugPayloadProto.js";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { blocksOf, grant, serveBroker } from "./mqtt-site.fixture.js";
import { lacks } from "./shell.fixture.js";

const { encodePayload, decodePayload } = sparkplug.get("spBv1.0");
const { Payload } = proto.org.eclipse.tahu.protobuf;
const [ASSETS, { grants: GRANTS }] = blocksOf("mqtt-standards.md", "yaml")
  .slice(0, 2)
  .map((text) => parse(text));

const topic = (type) => `spBv1.0/plant/${type}/edge-1${type.startsWith("D") ? "/press" : ""}`;
/** Exactly these fields, where the library's own encoder would add a datatype. */
const command = (...metrics) => Buffer.from(Payload.encode({ timestamp: Date.now(), metrics }).finish());
const METRICS = [
  { name: "Ram/Pressure", alias: 1, type: "Int32", value: 10 },
  { name: "Lamp", alias: 2, type: "Boolean", value: false },
  { name: "Guard/Open", alias: 3, type: "Boolean", value: false },
  { name: "Secret", alias: 4, type: "Int32", value: 0 },
];

async function servePress({ assets = ASSETS, grants = GRANTS, metrics = METRICS, birth = "DBIRTH", ...options } = {}) {
  const site = await serveBroker({ assets, token: { grants }, absent: () => true, ...options });
  site.say = (type, said, seq = 0) =>
    site.device.publishAsync(topic(type), Buffer.from(encodePayload({ timestamp: Date.now(), seq, metrics: said })), {
      qos: 1,
    });
  site.written = async (type = "DCMD") => {
    await site.arrived();
    const messages = site.device.heard.filter((each) => each.topic === topic(type));
    return messages.map(({ payload }) =>
      Object.fromEntries(decodePayload(payload).metrics.map(({ name, value }) => [name, value?.toNumber?.() ?? value])),
    );
  };
  const [asset] = Object.keys(assets);
  site.linkIs = (link) => expect.poll(async () => (await site.view(asset)).link).toBe(link);
  // A node that was born before SINT connected tells its aliases only when it is asked.
  await expect.poll(() => site.written("NCMD")).toEqual([{ "Node Control/Rebirth": true }]);
  await site.say(birth, metrics);
  await site.linkIs("up");
  const agent = await site.agent();
  site.write = (...written) =>
    agent.send(topic(birth.replace("BIRTH", "CMD")), Buffer.isBuffer(written[0]) ? written[0] : command(...written));
  return [site, agent];
}

describe.skipIf(lacks("mosquitto"))("Sparkplug B (needs mosquitto)", () => {
  it("takes an alias's name and type from the birth, and forgets them at a death or a rebirth", async () => {
    const [site] = await servePress();
    expect([await site.write({ alias: 1, intValue: 200 }), await site.write({ alias: 1, intValue: 201 })]).toEqual([
      "ok",
      expect.stringContaining("Ram/Pressure must be"),
    ]);
    await site.arrived();
    expect(decodePayload(site.device.heard.find((each) => each.topic === topic("DCMD")).payload).metrics).toMatchObject(
      [{ name: "Ram/Pressure", alias: { low: 1 }, type: "Int32", value: 200 }],
    );

    for (const end of ["DDEATH", "NDEATH", "NBIRTH"]) {
      await site.say(end, []);
      await site.linkIs("down");
      expect(await site.write({ alias: 1, intValue: 5 })).toContain("The alias 1 is not in the present birth");
      await site.say("DBIRTH", METRICS);
      await site.linkIs("up");
    }
    await site.say(
      "DBIRTH",
      METRICS.map((metric) => ({ ...metric, alias: 5 - metric.alias })),
    );
    await expect.poll(() => site.write({ alias: 4, intValue: 7 })).toBe("ok");
    expect(await site.write({ alias: 1, intValue: 8 })).toContain('"Secret" is not among the metrics');
    expect(await site.written()).toEqual([{ "Ram/Pressure": 200 }, { "Ram/Pressure": 7 }]);
  });

  it("denies what a device could read in another way", async () => {
    const [site] = await servePress();
    const pressure = { name: "Ram/Pressure", intValue: 5 };
    const twice = Buffer.from([0x12, 6, 0x10, 1, 0x50, 5, 0x50, 6]);
    for (const [written, reason] of [
      [[{ alias: 9, intValue: 5 }], "The alias 9 is not in"],
      [[{ name: "Lamp", alias: 1, booleanValue: true }], 'is that of "Ram/Pressure", not of "Lamp"'],
      [[{ ...pressure, doubleValue: 999 }], "has two values"],
      [[twice], "has two values"],
      [[Buffer.from([0x12, 6, 0x10, 1, 0x10, 4, 0x50, 6])], "has a field twice"],
      [[{ alias: 1, doubleValue: 999 }], "needs a finite Int32"],
      [[{ alias: 1, datatype: 10, doubleValue: 5 }], "is a Int32, and the command says otherwise"],
      [[{ alias: 1 }], "needs a finite Int32"],
      [[{ alias: 1, intValue: 2 ** 32 - 1 }], "not -1"],
      [[{ ...pressure, isNull: true }], "is historical or null"],
      [[{ ...pressure, properties: { keys: ["a"] } }], "has properties"],
      [[pressure, { alias: 1, intValue: 6 }], "is written twice"],
      [[{ intValue: 5 }], "neither a name nor an alias"],
      [[{ name: "ram/pressure", intValue: 5 }], "No birth gives"],
      [[], "at least one metric"],
      [[Buffer.from(Payload.encode({ metrics: [pressure], body: Buffer.from("x") }).finish())], "no body"],
      [[command(pressure).subarray(0, -1)], "is not Sparkplug B"],
      [[Buffer.from('{"Ram/Pressure": 5}')], "is not Sparkplug B"],
      [
        [
          { name: "Lamp", booleanValue: true },
          { alias: 1, intValue: 999 },
        ],
        "Ram/Pressure must be",
      ],
    ]) {
      expect(await site.write(...written)).toContain(reason);
    }
    expect(
      await site.write(
        Buffer.from(
          encodePayload({
            timestamp: 1,
            seq: 3,
            metrics: [
              { ...METRICS[0], value: 9 },
              { name: "Lamp", type: "Boolean", value: true },
            ],
          }),
        ),
      ),
    ).toBe("ok");
    expect(await site.written()).toEqual([{ "Ram/Pressure": 9, Lamp: true }]);
  });

  it("carries each scalar type by its true value", async () => {
    const values = {
      Int8: -128,
      Int16: -300,
      Int32: -(2 ** 31),
      Int64: -(2 ** 53) + 1,
      UInt8: 255,
      UInt16: 65_535,
      UInt32: 2 ** 32 - 1,
      UInt64: 2 ** 53 - 1,
      Float: 0.1,
      Double: -0.1,
      Boolean: true,
      String: "é",
    };
    const metrics = Object.entries(values).map(([type, value]) => ({ name: type, type, value }));
    const press = {
      bridge: "mqtt",
      sparkplug: {
        ...ASSETS.press.sparkplug,
        metrics: Object.fromEntries(metrics.map(({ name }) => [name, {}])),
        report: undefined,
      },
    };
    const ranges = Object.fromEntries(metrics.map(({ name, value }) => [name, { values: [value] }]));
    const [site] = await servePress({ assets: { press }, metrics, grants: [grant("press/**", "publish", ranges)] });
    expect(await site.write(Buffer.from(encodePayload({ metrics })))).toBe("ok");
    expect(await site.write({ name: "Int8", intValue: 128 })).toBe("ok");
    for (const metric of [
      { name: "UInt8", intValue: 511 },
      { name: "Int8", intValue: 384 },
      { name: "UInt64", longValue: 2 ** 53 },
      { name: "Double", doubleValue: Number.NaN },
    ]) {
      expect(await site.write(metric)).toContain("needs a finite");
    }
    expect(await site.written()).toEqual([{ ...values, Float: Math.fround(0.1) }, { Int8: -128 }]);
  });

  it("lets no agent speak as a node, a device or a host, whatever its token says", async () => {
    const [site, agent] = await servePress({ grants: [grant("*/**", "publish")] });
    const before = site.device.heard.length;
    const topics = ["NBIRTH", "NDATA", "NDEATH", "DBIRTH", "DDATA", "DDEATH"].map(topic);
    for (const each of [...topics, "spBv1.0/STATE/host", "STATE/host", `${topic("DCMD")}/Lamp`]) {
      expect(await agent.send(each, command({ name: "Lamp", booleanValue: true }))).toMatch(/^135 NO_RULE/);
    }
    await site.arrived();
    expect(site.device.heard.slice(before).filter((each) => each.topic !== "test/mark")).toEqual([]);
  });

  it("makes a reboot T3, by its alias too, and a lower tier in the configuration does not change that", async () => {
    const edge = {
      bridge: "mqtt",
      sparkplug: {
        group: "plant",
        node: "edge-1",
        metrics: { "Node Control/Reboot": { tier: "T1_PREPARE" }, Fan: {} },
      },
    };
    const metrics = [
      { name: "Node Control/Reboot", alias: 7, type: "Boolean", value: false },
      { name: "Fan", type: "Boolean", value: false },
    ];
    const [site] = await servePress({
      assets: { edge },
      metrics,
      birth: "NBIRTH",
      grants: [grant("edge/**", "publish")],
    });
    const reboot = () => site.write({ name: "Fan", booleanValue: true }, { alias: 7, booleanValue: true });
    expect([await reboot(), await site.write({ name: "Fan", booleanValue: true })]).toEqual([
      expect.stringContaining("T3_COMMIT approval"),
      "ok",
    ]);
    expect((await site.approve()).quorum).toBe(2);
    expect([await reboot(), (await site.written("NCMD")).slice(1)]).toEqual([
      "ok",
      [{ Fan: true }, { Fan: true, "Node Control/Reboot": true }],
    ]);
  });

  it("gives each metric its own tier and grant, and refuses a range that names none", async () => {
    const base = `press/${topic("DCMD")}`;
    const [site] = await servePress({
      leased: false,
      grants: [grant(base, "publish"), grant(`${base}/Lamp`, "publish")],
    });
    const [lamp, pressure] = [
      { alias: 2, booleanValue: true },
      { alias: 1, intValue: 5 },
    ];
    expect([await site.write(lamp), await site.write(lamp, pressure)]).toEqual([
      "ok",
      expect.stringMatching(/NOT_GRANTED.*Ram%2FPressure$/),
    ]);
    const send = async (grants, ...metrics) =>
      (await site.agent({ token: await site.issue({ grants }) })).send(topic("DCMD"), command(...metrics));
    expect(await send(GRANTS, lamp, pressure)).toContain("T2_ACT approval");
    expect(await send([grant("press/**", "publish", { Pressure: { max: 1 } })], pressure)).toContain(
      "limits the setpoint Pressure",
    );
    expect(await site.written()).toEqual([{ Lamp: true }]);
  });

  it("reads an interlock from a metric, and confirms an e-stop by reading back", async () => {
    const [site] = await servePress();
    const data = (alias, type, value) => site.say("DDATA", [{ alias, type, value }]);
    await data(3, "Boolean", true);
    await expect.poll(() => site.write({ alias: 1, intValue: 5 })).toMatch(/^135 INTERLOCK/);
    await site.sint.json("estop");
    await expect
      .poll(async () => (await site.written()).filter((each) => each["Ram/Pressure"] === 0).length)
      .toBeGreaterThan(3);
    // Another metric on the same topic must not take the place of the stop that is still owed.
    await site.reset();
    expect([await site.write({ alias: 2, booleanValue: true }), (await site.view("press")).stop?.status]).toEqual([
      "ok",
      "unconfirmed",
    ]);
    await data(1, "Int32", 0);
    await expect.poll(async () => (await site.view("press")).stop.status).toBe("confirmed");
  });

  it("believes no value after a lost message, or one of bad quality", async () => {
    const [site] = await servePress();
    const write = () => site.write({ name: "Lamp", alias: 0, booleanValue: true }, { alias: 1, intValue: 5 });
    const guard = (quality) => [{ ...METRICS[2], properties: { Quality: { type: "Int32", value: quality } } }];
    await site.say("DDATA", guard(0), 1);
    await expect.poll(write).toMatch(/^135 INTERLOCK/);
    // The node and its other devices share the numbering.
    await site.say("NDATA", [], 2);
    await site.say("DDATA", guard(192), 3);
    await expect.poll(write).toBe("ok");
    await site.say("DDATA", [METRICS[1]], 5);
    await site.linkIs("down");
    await expect
      .poll(
        async () => [await site.say("NDATA", [], 9), await site.say("DDATA", [], 20), await site.written("NCMD")][2],
        { interval: 500 },
      )
      .toHaveLength(2);
  });

  it("ignores the late death of an earlier session, and sees a pulse inside one message", async () => {
    const report = { ...ASSETS.press.sparkplug.report, interlock: undefined, estop: "Guard/Open" };
    const [site] = await servePress({
      assets: { press: { ...ASSETS.press, sparkplug: { ...ASSETS.press.sparkplug, report } } },
    });
    const session = (value) => [{ name: "bdSeq", type: "Int64", value }];
    await site.say("NBIRTH", session(5));
    await site.say("DBIRTH", METRICS);
    await site.say("NDEATH", session(4));
    await site.say("DDATA", [{ ...METRICS[2], value: true }, METRICS[2]]);
    await expect.poll(() => site.view("press")).toMatchObject({ link: "up", latched: true, state: { estop: false } });
    await site.say("NDEATH", session(5));
    await site.linkIs("down");
  });

  it("holds a speed to the token and the watchdog, and leaves setpoints alone when it stops", async () => {
    const { metrics: given, ...rest } = ASSETS.press.sparkplug;
    const feed = { quantity: "speed", unit: "mm/s", type: "Int16", safe: 0 };
    const press = {
      bridge: "mqtt",
      travels: false,
      failsafe: "none",
      sparkplug: { ...rest, metrics: { ...given, Feed: feed } },
    };
    const [site] = await servePress({ assets: { press } });
    await site.lease({ limits: { maxVelocityMps: 0.25 } });
    expect([
      await site.write({ name: "Feed", intValue: 501 }),
      await site.write({ name: "Feed", intValue: 333 }, { alias: 1, intValue: 9 }),
    ]).toEqual([expect.stringContaining("VELOCITY_LIMIT"), "ok"]);
    await expect.poll(() => site.written()).toEqual([{ Feed: 249, "Ram/Pressure": 9 }, ...Array(3).fill({ Feed: 0 })]);
    await site.as("root").tokens.revoke(site.token.id);
    expect([
      await site.write({ name: "Feed", intValue: 0 }),
      (await site.written()).slice(4).every((each) => each.Feed === 0),
    ]).toEqual(["ok", true]);
  });
});
