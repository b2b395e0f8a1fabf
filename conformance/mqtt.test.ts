import { once } from "node:events";
import { connect, createServer } from "node:net";
import { generate, parser } from "mqtt-packet";
import { describe, expect, it, onTestFinished } from "vitest";
import { BELT, CONVEYOR, GRANTS, grant, Mosquitto, NOTE, open, SET, serveBroker, VALVE } from "./mqtt-site.fixture.js";
import { publish, rawMqtt, subscribe } from "./raw-mqtt.fixture.js";
import { lacks } from "./shell.fixture.js";
import { verdict } from "./site.fixture.js";

const LAMP = "plant/valve-1/lamp";
const STATE = "plant/valve-1/state";
const SLOW_BELT = { valve: VALVE, belt: { ...CONVEYOR, watchdogMs: 10_000 } };
const KEPT = { clientId: "planner", clean: false, properties: { sessionExpiryInterval: 600 } };

const suite = (name, tests) => describe.skipIf(lacks("mosquitto"))(`${name} (needs mosquitto)`, tests);
const denials = async (site) => (await site.records({ decision: "deny" })).map(({ denial }) => denial.policyViolated);

/** A wire to the broker that a test can hold up: `hold` says which of the broker's packets wait, until `flow()`. */
async function valveInTheWire(broker) {
  const wire = { hold: () => false, held: [] };
  const server = createServer((near) => {
    const far = connect(broker.port, "127.0.0.1");
    near.pipe(far);
    const reader = parser({ protocolVersion: 5 }).on("packet", (packet) => {
      const pass = () => near.write(generate(packet, { protocolVersion: 5 }));
      if (wire.hold(packet)) wire.held.push(pass);
      else pass();
    });
    far.on("data", (chunk) => reader.parse(chunk));
    for (const [one, other] of [
      [near, far],
      [far, near],
    ])
      one.on("error", () => undefined).on("close", () => other.destroy());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  wire.url = `mqtt://127.0.0.1:${server.address().port}`;
  wire.flow = () => {
    wire.hold = () => false;
    for (const write of wire.held.splice(0)) write();
  };
  return wire;
}

suite("what the broker would send later", () => {
  it.each([4, 5])("refuses a Will on a command topic at CONNECT, on protocol %i", async (protocolVersion) => {
    const site = await serveBroker();
    const login = await site.login();
    for (const [topic, payload] of [
      [SET, open(10)],
      [BELT, "0"],
      [LAMP, "ON"],
      [STATE, "x"],
      ["elsewhere", "x"],
    ]) {
      const client = await rawMqtt(login, { protocolVersion, will: { topic, payload } });
      expect(client.connack).toMatchObject(protocolVersion === 5 ? { reasonCode: 0x87 } : { returnCode: 5 });
      await client.closed();
    }
    expect(await denials(site)).toEqual([...Array(3).fill("UNREADABLE_COMMAND"), "NO_RULE", "NO_RULE"]);
    await site.arrived();
    expect(site.device.heard.map(({ topic }) => topic)).toEqual(["test/mark"]);
  });

  it("sends a Will on a note when the connection breaks, judged and recorded then", async () => {
    const site = await serveBroker();
    const login = await site.login();
    const leave = async (payload, how, hello, properties) =>
      how(await rawMqtt(login, { ...hello, will: { topic: NOTE, payload, retain: true, qos: 1, properties } }));
    const vanish = ({ socket }) => socket.destroy();
    await leave("orderly", (client) => client.send({ cmd: "disconnect" }));
    await leave("called off", vanish, KEPT, { willDelayInterval: 1 });
    await rawMqtt(login, KEPT);
    await leave("late", vanish, { ...KEPT, clientId: "other" }, { willDelayInterval: 2 });
    await leave("gone", vanish, { clientId: "third" });
    await expect.poll(() => site.device.texts(NOTE)).toEqual(["gone", "late"]);
    await leave("revoked", async (client) => vanish(client, await site.as("root").tokens.revoke(site.token.id)));
    await expect.poll(() => denials(site)).toEqual(["TOKEN_REVOKED"]);
    expect((await site.records({ decision: "allow" })).map(({ params, envelope }) => [params, envelope.will])).toEqual([
      ["gone", true],
      ["late", true],
    ]);
  });

  it("refuses a retained command and an empty retained payload, and takes a retained note", async () => {
    const site = await serveBroker();
    const agent = await site.agent();
    for (const [topic, payload] of [
      [SET, open(10)],
      [SET, ""],
      [BELT, "0"],
      [NOTE, ""],
    ]) {
      expect(await agent.send(topic, payload, { retain: true })).toMatch(/^135 UNREADABLE_COMMAND.*retained/);
    }
    expect(await agent.send(NOTE, Buffer.from([0xff, 0]), { retain: true })).toBe("ok");
    const late = await site.broker.client();
    await late.subscribeAsync("plant/#");
    await site.arrived();
    await expect.poll(() => late.heard.map(({ topic, payload }) => [topic, [...payload]])).toEqual([[NOTE, [0xff, 0]]]);
  });

  it("lets a queued command expire with its authority, whichever version the agent speaks", async () => {
    const site = await serveBroker({ assets: SLOW_BELT });
    const sleeper = await site.broker.client({ ...KEPT, clientId: "sleeper" });
    await sleeper.subscribeAsync([SET, LAMP, BELT], { qos: 1 });
    await sleeper.endAsync();
    const agent = await site.agent({ protocolVersion: 4 });
    await site.lease({ durationMs: 1500 });
    for (const [topic, payload] of [
      [SET, open(10)],
      [LAMP, "ON"],
      [BELT, "0.1"],
    ])
      await agent.send(topic, payload);
    await site.arrived();
    const expiries = site.device.heard.slice(0, 3).map(({ properties }) => properties.messageExpiryInterval);
    expect([expiries[0], expiries[1] > 3500 && expiries[1] <= 3600, expiries[2]]).toEqual([1, true, 1]);

    // The broker counts in whole seconds, so this waits on a message that was sent after them, and lasts longer.
    await site.device.publishAsync("test/timer", "x", {
      qos: 1,
      retain: true,
      properties: { messageExpiryInterval: 2 },
    });
    await expect
      .poll(
        async () => {
          const before = site.device.texts("test/timer").length;
          await site.device.subscribeAsync({ "test/timer": { qos: 0 }, resubscribe: true });
          return (await site.arrived("test/timer")).length - before;
        },
        { interval: 200 },
      )
      .toBe(0);
    const woken = await rawMqtt(
      { port: site.broker.port, username: "device", password: "not-a-secret" },
      { ...KEPT, clientId: "sleeper" },
    );
    const queued = () => new Set(woken.heard.slice(1).map(({ topic, payload }) => `${topic} ${payload}`));
    await expect.poll(queued).toEqual(new Set([`${LAMP} ON`, `${BELT} 0`]));
  });
});

suite("QoS 2", () => {
  it.each([
    ["an e-stop", (site) => site.sint.json("estop"), "ESTOP"],
    [
      "an e-stop that has been reset",
      async (site) => [await site.sint.json("estop"), await site.reset(), await site.lease()],
      "AUTHORITY_ENDED",
    ],
    ["a revocation", (site) => site.as("root").tokens.revoke(site.token.id), "TOKEN_REVOKED"],
  ])("never delivers a command whose PUBREL comes after %s", async (_name, end, code) => {
    const site = await serveBroker();
    const client = await rawMqtt(await site.login());
    for (const messageId of [1, 2])
      expect(await client.ask(publish(SET, open(messageId), { qos: 2, messageId }))).toMatchObject({
        cmd: "pubrec",
        reasonCode: 0,
      });
    expect(await site.arrived(SET)).toEqual([]);
    expect(await client.ask({ cmd: "pubrel", messageId: 1, reasonCode: 0 })).toMatchObject({
      cmd: "pubcomp",
      reasonCode: 0,
    });
    await end(site);
    expect(await client.ask({ cmd: "pubrel", messageId: 2, reasonCode: 0 })).toMatchObject({
      cmd: "pubcomp",
      reasonCode: 0x92,
    });
    expect([(await site.arrived(SET)).filter((text) => text !== open(0)), await denials(site)]).toEqual([
      [open(1)],
      [code],
    ]);
  });

  it("never delivers a motion that a stop has followed, even a stop that repeats the last", async () => {
    const site = await serveBroker({ assets: SLOW_BELT });
    const client = await rawMqtt(await site.login());
    await client.ask(publish(BELT, "0"));
    await expect.poll(async () => (await site.view("belt")).stop.status).toBe("unconfirmable");
    client.send(publish(BELT, "0.2", { qos: 2, messageId: 2 }), publish(BELT, "0", { messageId: 3 }));
    await expect.poll(() => client.heard.at(-1).messageId).toBe(3);
    client.send({ cmd: "pubrel", messageId: 2, reasonCode: 0 });
    await expect.poll(() => client.heard.at(-1)).toMatchObject({ cmd: "pubcomp", reasonCode: 0x92 });
    expect(new Set(await site.arrived(BELT))).toEqual(new Set(["0"]));
  });

  it("carries out a stop before its PUBREL, and delivers the motion that follows it", async () => {
    const site = await serveBroker({ assets: SLOW_BELT });
    const client = await rawMqtt(await site.login());
    await client.ask(publish(BELT, "0.1"));
    client.send(publish(BELT, "0", { qos: 2, messageId: 2 }), publish(BELT, "0.2", { qos: 2, messageId: 3 }));
    await expect.poll(() => site.device.texts(BELT).slice(0, 2)).toEqual(["0.1", "0"]);
    client.send(...[2, 3].map((messageId) => ({ cmd: "pubrel", messageId, reasonCode: 0 })));
    await expect.poll(() => client.heard.slice(-2)).toMatchObject(Array(2).fill({ cmd: "pubcomp", reasonCode: 0 }));
    expect((await site.arrived(BELT)).at(-1)).toBe("0.2");
  });

  it("delivers once what is sent and released twice, across a reconnect", async () => {
    const site = await serveBroker();
    const login = await site.login();
    const first = await rawMqtt(login, KEPT);
    await first.ask(publish(SET, open(5), { qos: 2 }));
    const second = await rawMqtt(login, KEPT);
    await second.ask(publish(SET, open(5), { qos: 2, dup: true }));
    for (let i = 0; i < 2; i++) await second.ask({ cmd: "pubrel", messageId: 1, reasonCode: 0 });
    expect(await site.arrived(SET)).toEqual([open(5)]);
  });

  it("never releases at the broker what a stop has overtaken there, and goes on working", async () => {
    const mosquitto = await Mosquitto.start("max_inflight_messages 2");
    const wire = await valveInTheWire(mosquitto);
    const site = await serveBroker({ mosquitto, settings: { url: wire.url } });
    const agent = await site.agent();
    for (const percent of [1, 2, 3]) {
      wire.hold = ({ cmd }) => cmd === "pubrec";
      const sent = agent.send(SET, open(percent), { qos: 2 });
      await expect.poll(() => wire.held.length, { interval: 1 }).toBe(1);
      await site.as("op1").estop.raise("valve");
      wire.flow();
      await sent;
      await site.reset();
      await site.lease();
    }
    expect(await agent.send(SET, open(4), { qos: 2 })).toBe("ok");
    expect((await site.arrived(SET)).filter((text) => text !== open(0))).toEqual([open(4)]);
  });

  it("keeps its place among commands of other QoS, as do the answers", async () => {
    const site = await serveBroker();
    const client = await rawMqtt(await site.login());
    const percents = Array.from({ length: 60 }, (_, i) => i + 1);
    const packetsOf = (id, qos) => [
      publish(SET, open(id), { qos, messageId: id }),
      ...(qos === 2 ? [{ cmd: "pubrel", messageId: id, reasonCode: 0 }] : []),
    ];
    client.send(...percents.flatMap((id) => packetsOf(id, id % 3)), publish(SET, open(99), { messageId: 99 }));
    await expect.poll(() => client.heard.at(-1).messageId).toBe(99);
    expect(
      client.heard.filter(({ cmd }) => cmd === "puback" || cmd === "pubcomp").map(({ messageId }) => messageId),
    ).toEqual([...percents.filter((id) => id % 3), 99]);
    // A subscriber at QoS 2 hands a message on only at its own PUBREL, so the order is read from one at QoS 0.
    const late = await site.broker.client();
    await late.subscribeAsync(SET, { qos: 0 });
    client.send(...percents.flatMap((id) => packetsOf(id, id % 3)));
    await expect.poll(() => late.texts(SET)).toEqual(percents.map(open));
  });
});

suite("QoS 1", () => {
  it("delivers nothing twice, and loses nothing, when 3.1.1 resends more than is remembered", async () => {
    const site = await serveBroker();
    const [login, hello] = [await site.login(), { ...KEPT, protocolVersion: 4 }];
    const texts = Array.from({ length: 1200 }, (_, i) => `note ${i}`);
    for (const [dup, count] of [
      [false, 1100],
      [true, 1200],
    ]) {
      const client = await rawMqtt(login, hello);
      client.send(...texts.slice(0, count).map((text, i) => publish(NOTE, text, { messageId: i + 1, dup })));
      await expect.poll(() => client.heard.length).toBe(count + 1);
      client.socket.destroy();
    }
    expect(await site.arrived(NOTE)).toEqual(texts);
  });

  it.each([4, 5])("charges and delivers a resend once, on protocol %i", async (protocolVersion) => {
    const site = await serveBroker({
      leased: false,
      token: { constraints: { maxUses: 3, rateLimit: { maxCalls: 3, windowMs: 600_000 } } },
    });
    const login = await site.login();
    const first = await rawMqtt(login, { protocolVersion });
    await first.ask(publish(SET, open(5)));
    await site.approve();
    await first.ask(publish(SET, open(5), { messageId: 2 }));
    const resend = publish(SET, open(5), { messageId: 2, dup: true });
    await first.ask(resend);
    first.socket.destroy();
    const second = await rawMqtt(login, { protocolVersion });
    expect((await second.ask(resend)).reasonCode ?? 0).toBe(0);
    expect([
      await site.arrived(SET),
      (await site.as("op1").tokens.get(site.token.id)).usesLeft,
      await site.as("op1").approvals.list(),
    ]).toEqual([[open(5)], 2, []]);

    // Without DUP, or with other content, the same packet id is a new command.
    for (const [payload, dup] of [
      ["ON", true],
      ["ON", false],
      ["OFF", false],
    ])
      await second.ask(publish(LAMP, payload, { messageId: 2, dup }));
    expect([await site.arrived(LAMP), await denials(site)]).toEqual([["ON", "ON"], ["RATE_LIMIT"]]);
  });

  it("refuses a command that needs approval, never holds it, and lets a republish use the grant once", async () => {
    const site = await serveBroker({ leased: false });
    const login = await site.login();
    const [agent, follower, stranger] = [
      await site.agent({ login }),
      await site.agent({ login, protocolVersion: 4 }),
      await site.agent({ token: await site.issue({ grants: GRANTS }) }),
    ];
    const refusal = await agent.send(SET, open(30));
    const { id } = await site.approve();
    expect([refusal, await site.arrived(SET)]).toEqual([
      expect.stringMatching(`^135 APPROVAL_NEEDED: T2_ACT approval ${id}`),
      [],
    ]);
    await expect
      .poll(() => follower.notices())
      .toMatchObject([
        { topic: SET, escalation: { approvalId: id } },
        { approvalId: id, status: "approved" },
      ]);
    expect(
      [
        await agent.send(SET, open(31)),
        await agent.send(SET, ` { "openPercent": 3e1 }`),
        await agent.send(SET, open(30)),
      ].map((each) => each.slice(0, 3)),
    ).toEqual(["135", "ok", "135"]);
    await expect(stranger.subscribeAsync(`sint/decisions/${site.token.id}`)).rejects.toThrow("Not authorized");
    expect([
      await site.arrived(SET),
      stranger.texts(`sint/decisions/${site.token.id}`),
      site.device.heard.filter(({ topic }) => topic.startsWith("sint")),
    ]).toEqual([[open(30)], [], []]);
  });

  it("passes on the broker's own answer", async () => {
    const site = await serveBroker({ settings: { username: "sint-agents" } });
    expect(await (await site.agent()).send(SET, open(1))).toMatch(/^135 the broker refused it/);
    await expect.poll(() => site.records({ type: "outcome" })).toMatchObject([{ status: "failed" }]);
  });
});

suite("topic aliases", () => {
  it("are resolved before judging, also one that a refused packet set, and end with their connection", async () => {
    const site = await serveBroker();
    const login = await site.login();
    const client = await rawMqtt(login, KEPT);
    const codes = [];
    for (const [topic, payload] of [
      [NOTE, "hello"],
      [SET, open(99)],
      ["", open(98)],
      ["", "hello"],
      ["", open(7)],
    ]) {
      codes.push((await client.ask(publish(topic, payload, { properties: { topicAlias: 3 } }))).reasonCode);
    }
    expect([codes, await site.arrived(SET), await site.arrived(NOTE)]).toEqual([
      [0, 0x87, 0x87, 0x87, 0],
      [open(7)],
      ["hello"],
    ]);
    for (const [topicAlias, reasonCode] of [
      [3, 0x82],
      [0, 0x94],
      [1025, 0x94],
    ]) {
      const later = await rawMqtt(login, KEPT);
      expect(await later.ask(publish("", open(8), { properties: { topicAlias } }))).toMatchObject({
        cmd: "disconnect",
        reasonCode,
      });
      await later.closed();
    }
    expect(await site.arrived(SET)).toEqual([open(7)]);
  });
});

suite("subscriptions", () => {
  const assets = { all: { bridge: "mqtt", topics: ["plant/#", "+/x"] }, system: { bridge: "mqtt", topics: "$SYS/#" } };

  it("must lie within the grant, and name a listed group", async () => {
    const grants = [
      grant("all/plant/a/**", "subscribe"),
      grant("all/plant/b/*", "subscribe"),
      grant("all/%00/x", "subscribe"),
    ];
    const site = await serveBroker({ assets, leased: false, settings: { sharedGroups: ["crew"] }, token: { grants } });
    const allowed = [
      "plant/a/#",
      "plant/a",
      "plant/a/+/c",
      "plant/b/+",
      "plant/b/*",
      "plant/a//..",
      "/x",
      "$share/crew/plant/a/#",
    ];
    const refused = [
      "plant/#",
      "#",
      "plant/+/c",
      "+/a/#",
      "plant/b/#",
      "plant/b/+/c",
      "$share/crew/plant/#",
      "$share/devices/plant/a/#",
      "$SYS/#",
      "$queue/plant/a",
      "other",
    ];
    for (const protocolVersion of [4, 5]) {
      const client = await rawMqtt(await site.login(), { protocolVersion });
      expect((await client.ask(subscribe(...refused, ...allowed))).granted).toEqual([
        ...refused.map(() => (protocolVersion === 5 ? 0x87 : 0x80)),
        ...allowed.map(() => 1),
      ]);
      for (const topic of ["plant/c", "plant/b/1/c", "/x"]) await site.device.publishAsync(topic, "x", { qos: 1 });
      expect((await client.next()).topic).toBe("/x");
    }
    const watcher = await site.agent({ token: await site.issue({ grants: [grant("system/%24SYS/**", "subscribe")] }) });
    await watcher.subscribeAsync("$SYS/broker/version");
    await expect.poll(() => watcher.texts("$SYS/broker/version")[0]).toContain("mosquitto");
  });

  it("take the tier of the strictest rule that they reach, and deliver nothing that is no asset's", async () => {
    const rules = [{ resource: "mqtt://valve/plant/valve-1/camera", actions: ["subscribe"], tier: "T3_COMMIT" }];
    const site = await serveBroker({
      scope: { rules },
      token: { grants: [grant("*/**", "subscribe")] },
      leased: false,
    });
    const client = await rawMqtt(await site.login());
    expect((await client.ask(subscribe("plant/valve-1/+", "#", "+/+/state"))).granted).toEqual([0x87, 0x87, 1]);
    for (const topic of ["plant/pump/state", STATE]) await site.device.publishAsync(topic, "x", { qos: 1 });
    expect((await client.next()).topic).toBe(STATE);
  });

  it.each(["its token is revoked", "a narrower token takes over, and the gateway restarts"])(
    "that persist are checked at delivery once %s",
    async (change) => {
      const site = await serveBroker({ mosquitto: "max_inflight_messages 2" });
      const login = await site.login();
      const first = await site.agent({ login, ...KEPT });
      await first.subscribeAsync("plant/valve-1/#", { qos: 2 });
      await first.endAsync();
      const narrow = await site.issue({ grants: [grant(`valve/${NOTE}`, "subscribe")] });
      const renew = () => site.as("root").credentials.renew(login.username, narrow.id);
      if (change.includes("revoked")) await site.as("root").tokens.revoke(site.token.id);
      else {
        await renew();
        await site.server.stop();
        await site.serve();
      }
      for (let i = 0; i < 10; i++) await site.device.publishAsync(STATE, "secret", { qos: 1 + (i % 2) });
      const second = await rawMqtt(login, KEPT);
      await expect.poll(() => denials(site)).toEqual([change.includes("revoked") ? "TOKEN_REVOKED" : "NOT_GRANTED"]);
      await renew();
      await site.device.publishAsync(NOTE, "yours", { qos: 1 });
      const delivered = () =>
        second.heard.filter(({ topic }) => topic?.startsWith("plant/")).map(({ payload }) => `${payload}`);
      await expect.poll(() => [second.connack.sessionPresent, delivered()]).toEqual([true, ["yours"]]);
    },
  );

  it("is one decision, whatever the number of messages, and ends with its UNSUBSCRIBE", async () => {
    const site = await serveBroker();
    const agent = await site.agent();
    await agent.subscribeAsync(["plant/valve-1/log/#", STATE]);
    for (let i = 0; i < 50; i++) site.device.publish(`plant/valve-1/log/${i}`, "x");
    await expect.poll(() => agent.heard.length).toBe(50);
    await agent.unsubscribeAsync(["plant/valve-1/log/#", "sint/decisions/+"]);
    await agent.send(SET, open(99));
    for (const topic of ["plant/valve-1/log/1", STATE]) site.device.publish(topic, "x");
    await expect.poll(() => agent.heard.at(-1).topic).toBe(STATE);
    expect([agent.heard.length, (await site.records({ decision: "allow" })).length]).toEqual([51, 2]);
  });

  it("of a group end with their token, so that the other members lose nothing", async () => {
    const site = await serveBroker({ settings: { sharedGroups: ["crew"] } });
    const filter = `$share/crew/${STATE}`;
    const [device, agent, kept] = [
      await site.broker.client(),
      await site.agent(),
      await rawMqtt(await site.login(), KEPT),
    ];
    for (const member of [device, agent]) await member.subscribeAsync(filter, { qos: 1 });
    expect((await kept.ask(subscribe(filter))).granted).toEqual([0x87]);
    await site.as("root").tokens.revoke(site.token.id);
    await expect.poll(() => agent.connected).toBe(false);
    for (const text of "abcd") await site.device.publishAsync(STATE, text, { qos: 1 });
    await expect.poll(() => device.texts(STATE).join("")).toBe("abcd");
  });

  it("start clean and are then kept, where version 5 asks that of a 3.1.1 broker", async () => {
    const site = await serveBroker({ settings: { version: "3.1.1" } });
    const login = await site.login();
    const visit = async (clean, text) => {
      const client = await rawMqtt(login, { ...KEPT, clean });
      client.send(subscribe(STATE));
      // What was kept for it may come before the SUBACK, or after.
      const awaited = clean ? ["suback"] : ["suback", "publish"];
      await expect.poll(() => client.heard.map(({ cmd }) => cmd)).toEqual(expect.arrayContaining(awaited));
      client.send({ cmd: "disconnect" });
      await client.closed();
      await site.device.publishAsync(STATE, text, { qos: 1 });
      return client.heard.filter(({ cmd }) => cmd === "publish").map(({ payload }) => `${payload}`);
    };
    expect([await visit(true, "a"), await visit(true, "b"), await visit(false, "c")]).toEqual([[], [], ["b"]]);
  });

  it("honours No Local", async () => {
    const site = await serveBroker();
    const agent = await site.agent();
    await agent.subscribeAsync(NOTE, { nl: true });
    await agent.send(NOTE, "mine");
    await (await site.agent()).send(NOTE, "theirs");
    await expect.poll(() => agent.texts(NOTE)).toEqual(["theirs"]);
    await agent.unsubscribeAsync(NOTE);
    await agent.subscribeAsync("plant/valve-1/+");
    await agent.send(NOTE, "mine");
    await expect.poll(() => agent.texts(NOTE)).toEqual(["theirs", "mine"]);
  });

  it("holds the broker back for a client that reads nothing, and loses nothing once it does", async () => {
    const site = await serveBroker();
    const slow = await rawMqtt(await site.login());
    await slow.ask(subscribe(STATE));
    await site.device.unsubscribeAsync("#");
    await site.device.subscribeAsync([SET, "test/#"]);
    slow.socket.pause();
    for (let i = 0; i < 300; i++) await site.device.publishAsync(STATE, Buffer.alloc(200_000, i), { qos: 0 });
    expect([await (await site.agent()).send(SET, open(1)), await site.arrived(SET)]).toEqual(["ok", [open(1)]]);
    slow.socket.resume();
    await expect
      .poll(() => slow.heard.slice(2).map(({ payload }) => payload[0]))
      .toEqual(Array.from({ length: 300 }, (_, i) => i % 256));
  });

  it("over HTTP reads one message, and a command there is judged as on the wire", async () => {
    const site = await serveBroker();
    await site.device.publishAsync(STATE, "42", { retain: true, qos: 1 });
    const execute = (path, action, params) =>
      site.as("agent").execute({ tokenId: site.token.id, resource: `mqtt://${path}`, action, params });
    expect((await execute("valve/plant/valve-1/*", "subscribe")).result).toEqual({
      topic: STATE,
      payload: "42",
      retain: true,
    });
    const answers = [
      await execute(`valve/${SET}`, "publish", { openPercent: 81 }),
      await execute(`belt/${SET}`, "publish", { openPercent: 81 }),
      await execute("belt/plant%2Fvalve-1/set", "publish", { openPercent: 81 }),
      await execute("belt/plant/valve-1/**", "subscribe"),
      await execute(`valve/${SET}`, "publish", { openPercent: 80 }),
    ];
    expect([answers.map(verdict), await site.arrived(SET)]).toEqual([
      ["SETPOINT_RANGE", "NO_RULE", "NO_RULE", "NO_RULE", "allow"],
      [open(80)],
    ]);
  });
});

suite("sessions", () => {
  it("cannot take over a device's or another agent's by its client id, and can their own", async () => {
    const site = await serveBroker();
    const device = await site.broker.client({ ...KEPT });
    const login = await site.login();
    const owner = await site.agent({ login, ...KEPT });
    await owner.subscribeAsync(STATE, { qos: 1 });
    const other = await site.login(await site.issue({ subject: "other", grants: GRANTS }));
    const thieves = [
      await rawMqtt(other, KEPT),
      await rawMqtt(other, { ...KEPT, clientId: `${login.username}.planner` }),
    ];
    await site.device.publishAsync(STATE, "x", { qos: 1 });
    await expect.poll(() => owner.texts(STATE)).toEqual(["x"]);
    expect([device.connected, ...thieves.map(({ heard }) => heard)]).toMatchObject([
      true,
      [{ sessionPresent: false }],
      [{ sessionPresent: false }],
    ]);
    expect((await rawMqtt(login, KEPT)).connack.sessionPresent).toBe(true);
    await expect.poll(() => owner.connected).toBe(false);
  });

  it("end once their credential is removed, or their keep-alive has passed", async () => {
    const site = await serveBroker();
    const login = await site.login();
    const [removed, silent] = [
      await rawMqtt(login, { clientId: "" }),
      await rawMqtt(await site.login(), { keepalive: 1 }),
    ];
    expect([removed.connack.properties.assignedClientIdentifier, (await silent.ask({ cmd: "pingreq" })).cmd]).toEqual([
      expect.any(String),
      "pingresp",
    ]);
    await site.as("root").credentials.remove(login.username);
    expect([
      await removed.ask(publish(SET, open(1))),
      await silent.next(),
      (await rawMqtt(login)).connack,
    ]).toMatchObject([{ reasonCode: 0x87 }, { reasonCode: 0x8d }, { reasonCode: 0x86 }]);
    expect(await site.arrived(SET)).toEqual([]);
  });

  it("of one scope's credential are refused at another's port", async () => {
    const [one, two] = [await serveBroker(), await serveBroker()];
    expect((await rawMqtt({ ...(await one.login()), port: (await two.login()).port })).connack.reasonCode).toBe(0x86);
  });
});

suite("a Response Topic", () => {
  it("must be a note that the token may read, and the properties then reach the device and the ledger", async () => {
    const site = await serveBroker({
      assets: { valve: VALVE, belt: CONVEYOR, desk: { bridge: "mqtt", topics: "desk/#", notes: "desk/#" } },
    });
    const agent = await site.agent();
    const properties = {
      correlationData: Buffer.from([0, 255]),
      contentType: "application/json",
      userProperties: { trace: ["a", "b"] },
    };
    const ask = (responseTopic) => agent.send(SET, open(1), { properties: { ...properties, responseTopic } });
    for (const topic of [BELT, STATE, "plant/valve-1/reboot", "nowhere"])
      expect(await ask(topic)).toMatch(/^135 UNREADABLE_COMMAND: A Response Topic/);
    expect([await ask("desk/1"), await ask(NOTE), await site.arrived(SET)]).toEqual([
      "135 NOT_GRANTED: The token does not grant subscribe on mqtt://desk/desk/1",
      "ok",
      [open(1)],
    ]);
    expect(site.device.heard[0].properties).toMatchObject({ ...properties, responseTopic: NOTE });
    expect((await site.records({ decision: "allow" }))[0].envelope.properties).toEqual({
      ...properties,
      correlationData: "AP8=",
      responseTopic: NOTE,
    });
  });
});

suite("a malformed packet", () => {
  const withTopic = (bytes, rest = [0, 1, 0]) =>
    Buffer.from([0x32, bytes.length + 2 + rest.length, 0, bytes.length, ...bytes, ...rest]);
  const PROTO = [0x26, 0, 9, ...Buffer.from("__proto__")];
  const PACKETS = {
    "a topic that is not UTF-8": [withTopic([0x61, 0xc3, 0x28]), 0x82],
    "a surrogate in a topic": [withTopic([0xed, 0xa0, 0x80]), 0x82],
    "NUL in a topic": [publish(`${SET}\0`, open(1)), 0x82],
    "a control in a topic": [publish(`${NOTE}\u0085`, "x"), 0x82],
    "+ in a topic": [publish("plant/+/set", open(1)), 0x82],
    "# in a topic": [publish("plant/#", open(1)), 0x82],
    "no topic": [publish("", open(1)), 0x82],
    "packet id 0": [publish(SET, open(1), { messageId: 0 }), 0x82],
    "no packet id": [withTopic([0x61], []), 0x82],
    "QoS 3": [Buffer.from([0x36, 5, 0, 1, 0x61, 0, 1]), 0x81],
    "a property twice": [withTopic([0x61], [0, 1, 6, 0x23, 0, 1, 0x23, 0, 2]), 0x82],
    "a control in a property": [publish(SET, open(1), { properties: { userProperties: { a: "\u0001" } } }), 0x82],
    "a control in a property named __proto__": [withTopic([0x61], [0, 1, 15, ...PROTO, 0, 1, 1]), 0x82],
    "such a property cut short": [Buffer.from([0x82, 21, 0, 1, 14, ...PROTO, 0x7f, 0xff, 0, 1, 0x61, 0]), 0x82],
    "a wildcard for a response": [publish(SET, open(1), { properties: { responseTopic: "#" } }), 0x82],
    "a broker's property": [publish(SET, open(1), { properties: { subscriptionIdentifier: 1 } }), 0x82],
    "a bad filter": [subscribe("plant/#/a"), 0x82],
    "a group with no filter": [subscribe("$share/crew"), 0x82],
    "a second CONNECT": [{ cmd: "connect", protocolVersion: 5, clientId: "again" }, 0x82],
    "a broker's packet": [{ cmd: "pingresp" }, 0x82],
    "a length past the limit, before any of its content": [Buffer.from([0x30, 0xff, 0xff, 0xff, 0x7f]), 0x95],
    "a length of five bytes": [Buffer.from([0x30, 0xff, 0xff, 0xff, 0xff, 0x01]), 0x81],
    "an oversize packet": [publish(NOTE, Buffer.alloc(256 << 10)), 0x95],
  };

  it("closes its own connection alone, and nothing behind it is sent", async () => {
    const site = await serveBroker();
    const [login, bystander] = [await site.login(), await site.agent()];
    for (const [name, [packet, reasonCode]] of Object.entries(PACKETS)) {
      const client = await rawMqtt(login);
      client.send(packet, publish(SET, open(2)));
      expect([name, await client.next()]).toMatchObject([name, { cmd: "disconnect", reasonCode }]);
      await client.closed();
    }
    for (const bytes of [publish(SET, open(3)), Buffer.from("GET / HTTP/1.1\r\n\r\n".repeat(10))]) {
      const stranger = await rawMqtt(login, null);
      stranger.send(bytes);
      await stranger.closed();
    }
    expect([
      await bystander.send(SET, open(4)),
      await site.arrived(SET),
      await site.records({ type: "link" }),
    ]).toMatchObject(["ok", [open(4)], [{ up: true }, { up: true }]]);
  });

  it("stops what its connection was moving", async () => {
    const site = await serveBroker({ assets: SLOW_BELT });
    const client = await rawMqtt(await site.login(), { protocolVersion: 4 });
    await client.ask(publish(BELT, "0.1"));
    client.send(publish("plant/+/speed", "0"));
    await expect.poll(() => site.device.texts(BELT).slice(0, 2)).toEqual(["0.1", "0"]);
  });
});

suite("payloads", () => {
  it("in JSON are denied unless every parser would read them as the map does", async () => {
    const site = await serveBroker();
    const agent = await site.agent();
    const odd = [
      '{"openPercent": 999, "openPerc\\u0065nt": 1}',
      ...["1e999", '"50"', "null", "[50]", "NaN", "050", "9007199254740993"].map(
        (value) => `{"openPercent": ${value}}`,
      ),
      '{"openPercent": 1, "force": true}',
      '{"openPercent": 1, "__proto__": {}}',
      '{"openPercent": 1}{"openPercent": 99}',
      "{}",
      "",
      Buffer.from('{"openPercent": 1}', "utf16le"),
      Buffer.from([0xff]),
    ];
    for (const payload of odd)
      expect([payload, await agent.send(SET, payload)]).toEqual([
        payload,
        expect.stringMatching(/^135 (UNREADABLE_COMMAND|SETPOINT_RANGE)/),
      ]);
    expect([await agent.send(SET, '{ "openPerc\\u0065nt": 800e-1 }\r\n'), await site.arrived(SET)]).toEqual([
      "ok",
      [open(80)],
    ]);
    expect((await site.records({ decision: "deny" }))[0]).toMatchObject({
      params: odd[0],
      denial: { reason: expect.stringContaining("is repeated") },
    });
  });

  it("that are plain are read as a number or an allowed value", async () => {
    const site = await serveBroker({ assets: SLOW_BELT });
    const agent = await site.agent();
    for (const payload of ["42", "ON", "OFF\n", " 42.0", "true"]) expect(await agent.send(LAMP, payload)).toBe("ok");
    for (const payload of ["43", "on", "042", "0x2a", "4 2", '"ON"', ""])
      expect(await agent.send(LAMP, payload)).toMatch(/^135 SETPOINT_RANGE/);
    expect([await agent.send(BELT, "0.5"), await agent.send(BELT, "0,5")]).toEqual([
      "ok",
      expect.stringMatching(/^135 UNREADABLE/),
    ]);
    expect([await site.arrived(LAMP), site.device.texts(BELT).slice(0, 2)]).toEqual([
      ["42", "ON", "OFF", "42", "true"],
      ["0.5", "0"],
    ]);
  });

  it("get their tier from rules, never from words inside a name", async () => {
    const commands = {
      "valve/status/cmd": {},
      "valve/emergency/set": { tier: "T1_PREPARE" },
      "valve/stop": { tier: "T3_COMMIT" },
    };
    const assets = { valve: { bridge: "mqtt", topics: ["valve/#", "meter/#"], commands } };
    const site = await serveBroker({
      assets,
      leased: false,
      token: { grants: [grant("valve/**", ["publish", "subscribe"])] },
    });
    const agent = await site.agent();
    await agent.subscribeAsync("meter/total");
    for (const topic of [...Object.keys(commands), "meter/total", "valve/status"]) await agent.send(topic, "1");
    expect((await site.records({ type: "decision" })).map(({ tier, decision }) => `${tier} ${decision}`)).toEqual([
      "T0_OBSERVE allow",
      "T2_ACT escalate",
      "T1_PREPARE allow",
      "T3_COMMIT escalate",
      "T3_COMMIT deny",
      "T3_COMMIT deny",
    ]);
  });
});

suite("the broker", () => {
  it.each([
    [4, 1],
    [5, 2],
  ])(
    "can be restarted under load with no record lost and no command replayed (protocol %i, QoS %i)",
    async (protocolVersion, qos) => {
      const site = await serveBroker({ mosquitto: "persistence true" });
      const reconnecting = {
        clean: false,
        protocolVersion,
        reconnectPeriod: 20,
        reconnectOnConnackError: true,
        properties: KEPT.properties,
      };
      const valve = await site.broker.client({ ...reconnecting, clientId: "valve" });
      await valve.subscribeAsync(SET, { qos: 0 });
      const agent = await site.agent({ ...reconnecting, clientId: "planner" });
      let count = 0;
      const flood = setInterval(() => {
        for (let i = 0; i < 5; i++) agent.publish(SET, open(++count / 1e4), { qos }, () => undefined);
      }, 5);
      onTestFinished(() => clearInterval(flood));
      const more = async () =>
        expect.poll(() => valve.heard.length, { interval: 1 }).toBeGreaterThan(valve.heard.length + 200);
      for (const signal of ["SIGTERM", "SIGKILL", "SIGTERM"]) {
        await more();
        await site.broker.stop(signal);
        await site.broker.run();
      }
      await more();
      clearInterval(flood);
      await agent.endAsync();

      const received = valve.texts(SET);
      const allowed = await site.records({ decision: "allow" });
      const sent = allowed.filter(({ action, replayed }) => action === "publish" && !replayed);
      const recorded = new Set(sent.map(({ params }) => JSON.stringify(params)));
      expect([new Set(received).size, recorded.size, received.filter((text) => !recorded.has(text))]).toEqual([
        received.length,
        sent.length,
        [],
      ]);
      const ended = async () =>
        (await site.records()).flatMap(({ type, requestId, commands }) =>
          type === "done" ? commands : type === "outcome" ? requestId : [],
        );
      await expect.poll(async () => (await ended()).length).toBe(sent.length);
    },
  );

  it("that stops answering counts as down, and what was on its way as unknown", async () => {
    const mosquitto = await Mosquitto.start();
    const wire = await valveInTheWire(mosquitto);
    const site = await serveBroker({ mosquitto, settings: { url: wire.url } });
    const agent = await site.agent();
    wire.hold = () => true;
    agent.publish(SET, open(1));
    await expect.poll(() => agent.notices()).toMatchObject([{ outcome: { status: "unknown" } }]);
    expect(await agent.send(SET, open(2))).toMatch(/^135 LINK_DOWN/);
    wire.flow();
    await site.ready();
    expect([await agent.send(SET, open(3)), await site.arrived(SET)]).toEqual(["ok", [open(1), open(3)]]);
  });

  it("is sent no packet over its own limit, which would cost every device its link", async () => {
    const site = await serveBroker({ mosquitto: "max_packet_size 1000\nretain_available false" });
    const agent = await site.agent();
    const large = { properties: { userProperties: { padding: "x".repeat(2000) } } };
    expect(
      [
        await agent.send(SET, open(1), large),
        await agent.send(NOTE, "x", { retain: true }),
        await agent.send(SET, open(2)),
      ].map((each) => each.slice(0, 3)),
    ).toEqual(["128", "128", "ok"]);
    expect(await site.records({ type: "link" })).toHaveLength(2);
  });

  it("is sent none over the configured limit, where it speaks 3.1.1", async () => {
    const settings = { version: "3.1.1", maxPacketBytes: 1000 };
    const site = await serveBroker({ mosquitto: "max_packet_size 1000", settings });
    const agent = await site.agent();
    expect([await agent.send(NOTE, "x".repeat(2000)), await agent.send(NOTE, "x")]).toEqual([
      expect.stringContaining("no message that large"),
      "ok",
    ]);
  });

  it("gets all of a burst that is far past every window, in order", async () => {
    const site = await serveBroker({ mosquitto: "max_queued_messages 0" });
    const client = await rawMqtt(await site.login(), { protocolVersion: 4 });
    const percents = Array.from({ length: 10_000 }, (_, i) => i / 1000);
    client.send(...percents.map((percent, i) => publish(SET, open(percent), { messageId: i + 1 })));
    await expect.poll(() => site.device.heard.length).toBe(percents.length);
    expect(site.device.texts(SET)).toEqual(percents.map(open));
  });
});
