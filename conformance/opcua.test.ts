import * as ua from "node-opcua";
import { describe, expect, it } from "vitest";
import { grant, opcuaClient, resource, SPEED, servePlc } from "./opcua-site.fixture.js";
import { lacks } from "./shell.fixture.js";

// Each is judged by what an asyncua PLC received, which refuses timestamps as a Siemens S7 does.

const RANGED = { value: { min: 0, max: 1200 } };
const [WAITING, DENIED, RANGE, TYPE, ABANDONED] = [
  "BadWaitingForResponse",
  "BadUserAccessDenied",
  "BadOutOfRange",
  "BadTypeMismatch",
  "BadOperationAbandoned",
];
const typed = (types) =>
  Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { node: `s=${name}`, type }]));
const calling = (object, method, ranges) => ({ resource: resource(object, method), actions: ["call"], ranges });

describe.skipIf(lacks("asyncua"))("an OPC UA write (needs asyncua)", () => {
  it("that needs approval is refused at once, naming it, and the retry uses the grant once", async () => {
    const site = await servePlc({ leased: false });
    const agent = await site.agent();
    expect(await agent.write("Speed", 600)).toBe(WAITING);
    const { id } = await site.approve();
    expect([agent.reasons[0], site.received]).toEqual([expect.stringContaining(id), []]);
    expect([await agent.write("Speed", 601), await agent.write("Speed", 600), await agent.write("Speed", 600)]).toEqual(
      [WAITING, "Good", WAITING],
    );
    expect(site.got("Speed")).toEqual([600]);
  });

  it("is never sent after its client's timeoutHint", async () => {
    const site = await servePlc();
    const agent = await site.agent();
    // The client's own transactions wait longer than they say.
    const channel = agent.client._secureChannel;
    channel.once("send_request", ({ requestHeader }) => Object.assign(requestHeader, { timeoutHint: 100 }));
    process.kill(site.server.pid, "SIGSTOP");
    const [late, patient] = [agent.write("Speed", 1), agent.write("Speed", 2)];
    const sinceMs = performance.now();
    await expect.poll(() => performance.now() - sinceMs).toBeGreaterThan(700);
    process.kill(site.server.pid, "SIGCONT");
    expect([await late, await patient, site.got("Speed")]).toEqual(["BadNoCommunication", "Good", [2]]);
  });

  it("has no timestamp, and gets the PLC's own status", async () => {
    const site = await servePlc();
    const agent = await site.agent();
    const stamped = agent.item("Speed", 5);
    stamped.value.sourceTimestamp = new Date();
    const spoilt = agent.item("Speed", 6);
    spoilt.value.statusCode = ua.StatusCodes.BadSensorFailure;
    expect([await agent.writeAll([stamped]), await agent.writeAll([spoilt])]).toEqual([
      ["Good"],
      ["BadWriteNotSupported"],
    ]);
    await site.plc("refused.add('Speed')");
    expect([await agent.write("Speed", 7), site.got("Speed")]).toEqual(["BadWriteNotSupported", [5]]);
    await expect
      .poll(async () => (await site.records({ type: "outcome" })).at(-1))
      .toMatchObject({ status: "failed", detail: "the PLC answered BadWriteNotSupported" });
  });

  it("of a batch is sent whole or not at all, and a refusal spends no approval", async () => {
    const site = await servePlc({
      entry: { writes: typed({ Speed: "Double", Pump: "Boolean" }) },
      grants: [grant("Speed", RANGED), grant("Pump")],
      leased: false,
    });
    const agent = await site.agent();
    const [speed, pump] = [agent.item("Speed", 100), agent.item("Pump", true, "Boolean")];
    expect(await agent.writeAll([speed, pump])).toEqual([WAITING, WAITING]);
    await site.approve();
    expect((await agent.writeAll([speed, pump])).toSorted()).toEqual([ABANDONED, WAITING]);
    await site.approve();
    expect(await agent.writeAll([speed, pump, agent.item("Secret", 1)])).toEqual([ABANDONED, ABANDONED, DENIED]);
    expect(await agent.writeAll([pump, agent.item("Speed", 1201)])).toEqual([ABANDONED, RANGE]);
    expect(await agent.writeAll([pump, { ...speed, nodeId: "ns=99;s=Speed" }])).toEqual([
      ABANDONED,
      "BadNodeIdUnknown",
    ]);
    expect(site.received).toEqual([]);
    expect(await agent.writeAll([speed, pump])).toEqual(["Good", "Good"]);
    expect(site.received.map(({ value }) => value)).toEqual([100, true]);
  });

  it("to one node twice in a batch counts twice against the step and the rate", async () => {
    const site = await servePlc({
      entry: { writes: typed({ Speed: "Double", Press: "Double" }) },
      grants: [grant("Speed", { value: { maxStep: 50 } }), grant("Press")],
      constraints: { rateLimit: { maxCalls: 8, windowMs: 600_000 } },
    });
    const agent = await site.agent();
    const speeds = (...values) => agent.writeAll(values.map((value) => agent.item("Speed", value)));
    expect([await speeds(50, 100), await speeds(50, -40), site.received]).toEqual([
      [ABANDONED, RANGE],
      [ABANDONED, RANGE],
      [],
    ]);
    // Another node's value, which has the same name in the token, is no base for a step.
    expect([await agent.write("Press", 1000), await speeds(1000)]).toEqual(["Good", [RANGE]]);
    await expect.poll(async () => (await site.view()).state.setpoints).toEqual({ Speed: 0, Press: 1000 });
    expect([await speeds(25, 50), await speeds(100)]).toEqual([["Good", "Good"], ["Good"]]);
    expect(await speeds(101, 102, 103, 104)).toEqual([ABANDONED, ABANDONED, ABANDONED, "BadServerTooBusy"]);
    expect(site.got("Speed")).toEqual([25, 50, 100]);
  });

  it("that is a stop passes beside a refused item, and voids what came before it", async () => {
    const site = await servePlc({
      entry: { writes: { speed: { ...SPEED.speed, stop: "safeValue" } }, safe: [{ write: "speed", value: 0 }] },
    });
    const agent = await site.agent();
    const [run, stop] = [agent.item("Speed", 600), agent.item("Speed", 0)];
    expect(await agent.writeAll([run, stop])).toEqual([ABANDONED, "Good"]);
    await site.stopped("AGENT_STOP");
    expect([new Set(site.got("Speed")), await agent.writeAll([run])]).toEqual([new Set([0]), ["Good"]]);
    expect(await agent.writeAll([{ ...run, nodeId: "ns=99;i=1" }, stop])).toEqual(["BadNodeIdUnknown", "Good"]);
    await expect.poll(() => site.got("Speed").at(-1)).toBe(0);
  });

  it("has no step to measure while its node has no good value", async () => {
    const site = await servePlc({
      entry: { writes: typed({ Speed: "Double", Press: "Double" }) },
      grants: [grant("Speed", { value: { maxStep: 10 } })],
    });
    const agent = await site.agent();
    const shown = () => expect.poll(async () => (await site.view()).state.setpoints);
    await site.plc("await put('Speed', 0.0, 'UncertainLastUsableValue')");
    await shown().toEqual({ Press: 0 });
    expect(await agent.write("Speed", 5)).toBe("BadInvalidState");
    await site.plc("await put('Speed', 0.0)");
    await shown().toEqual({ Speed: 0, Press: 0 });
    expect([await agent.write("Speed", 5), site.got("Speed")]).toEqual(["Good", [5]]);
  });

  it("is judged by its true value, or denied", async () => {
    const site = await servePlc({
      entry: { writes: typed({ Speed: "Double", Count: "Int64", Temperature: "Float", Mode: "String", X: "Int32" }) },
      grants: [
        grant("Speed", RANGED),
        grant("Count", { value: { min: -5, max: 2 ** 33 } }),
        grant("Temperature", { value: { max: 0.1 } }),
        grant("Mode", { value: { values: ["off", "slow"] } }),
        grant("X"),
      ],
    });
    const agent = await site.agent();
    const rows = [
      ["Count", [1, 5], "Int64", "Good"],
      ["Count", [0xffff_ffff, 0xffff_fffb], "Int64", "Good"],
      ["Count", [0xffff_ffff, 0xffff_fffa], "Int64", RANGE],
      ["Count", [2, 1], "Int64", RANGE],
      ["Count", [0x7fff_ffff, 1], "Int64", TYPE],
      ["Speed", Number.NaN, "Double", TYPE],
      ["Speed", Infinity, "Double", TYPE],
      ["Speed", "5", "String", TYPE],
      ["Speed", true, "Boolean", TYPE],
      ["Speed", [5], "Double", TYPE],
      ["Speed", null, "Null", TYPE],
      ["Speed", 7, "Int32", "Good"],
      ["X", 1.5, "Double", TYPE],
      ["X", 2 ** 31, "Double", TYPE],
      ["Temperature", 0.1, "Float", "Good"],
      ["Temperature", 0.1000001, "Float", RANGE],
      ["Mode", "slow", "String", "Good"],
      ["Mode", "fast", "String", RANGE],
      ["Mode", Number.NaN, "Double", TYPE],
    ];
    for (const [name, value, type, status] of rows)
      expect([name, value, await agent.write(name, value, type)]).toEqual([name, value, status]);
    expect(site.received.map(({ type, value }) => [type, value])).toEqual([
      ["Int64", 2 ** 32 + 5],
      ["Int64", -5],
      ["Double", 7],
      ["Float", Math.fround(0.1)],
      ["String", "slow"],
    ]);
  });

  it("with an IndexRange, to another attribute, or to a whole array or structure is denied unless it is named", async () => {
    const site = await servePlc({
      entry: {
        writes: {
          ...SPEED,
          level: { node: "s=Levels", indexRange: 1, type: "Int16", array: true },
          label: { node: "s=Speed", attribute: "Description", type: "LocalizedText" },
        },
      },
      grants: [{ resource: "opcua://plc/**", actions: ["write"] }],
    });
    const agent = await site.agent();
    const at = (range) => ({ indexRange: new ua.NumericRange(range) });
    const attribute = (name) => ({ attributeId: ua.AttributeIds[name] });
    expect([
      await agent.write("Levels", [1, 2, 3], "Int16"),
      await agent.write("Levels", [9], "Int16", at("2")),
      await agent.write("Levels", [9, 9], "Int16", at("1:2")),
      await agent.write("Speed", 9, "Double", at("0")),
      await agent.write("Speed", 3, "Byte", attribute("AccessLevel")),
      await agent.write("Recipe", new ua.Range({ low: 0, high: 1 }), "ExtensionObject"),
      site.received,
    ]).toEqual([...Array(6).fill(DENIED), []]);
    await agent.write("Levels", [9], "Int16", at("1"));
    await agent.write("Speed", { text: "stirrer" }, "LocalizedText", attribute("Description"));
    expect(site.received).toMatchObject([
      { name: "Levels", range: "1", value: [9] },
      { name: "Speed", attribute: ua.AttributeIds.Description, value: expect.stringContaining("stirrer") },
    ]);
  });

  it("to a registered node has the node's limits, and is in the ledger", async () => {
    const site = await servePlc();
    const agent = await site.agent();
    const [nodeId] = await agent.session.registerNodes([agent.id("Speed")]);
    const write = async (value) => (await agent.session.write({ ...agent.item("Speed", value), nodeId })).name;
    expect([String(nodeId), await write(1201), await write(1200), site.got("Speed")]).toEqual([
      "ns=2;s=Speed",
      RANGE,
      "Good",
      [1200],
    ]);
    expect(await site.records({ type: "decision", decision: "allow" })).toMatchObject([
      { resource: resource("Speed"), params: { value: 1200 } },
    ]);
  });

  it("that carries a force or a position is within the token's physical limits", async () => {
    const axis = (node, quantity) => ({ node, type: "Int32", quantity, unit: "mm" });
    const site = await servePlc({
      entry: {
        radiusM: 0.1,
        brakingMps2: 1,
        failsafe: "none",
        watchdogMs: 10_000,
        writes: {
          press: { node: "s=Press", type: "Double", quantity: "force", unit: "kN" },
          goal: { frame: "map", speedMps: 0.2, nodes: { x: axis("s=X", "goalX"), y: axis("s=Y", "goalY") } },
        },
        calls: { stop: { object: "s=Line", method: "s=Stop", stop: "always" } },
        safe: [
          { call: "stop", stops: ["goal"] },
          { write: "press", value: 0 },
        ],
        reports: { position: { frame: "map", unit: "m", x: "s=AtX", y: "s=AtY" } },
      },
      grants: [grant("Press"), grant("X"), grant("Y")],
      constraints: { maxForceNewtons: 500 },
    });
    const agent = await site.agent();
    const go = (x, y) => agent.writeAll([agent.item("Y", y, "Int32"), agent.item("X", x, "Int32")]);
    expect([
      await agent.write("Press", 0.6),
      await go(9000, 9000),
      await agent.write("X", 2000, "Int32"),
      site.received,
    ]).toEqual([RANGE, [RANGE, RANGE], TYPE, []]);
    expect([await agent.write("Press", 0.5), await go(9000, 2000)]).toEqual(["Good", ["Good", "Good"]]);
    const partly = await site.agent(await site.issue({ grants: [grant("X")] }));
    expect(await partly.writeAll([agent.item("X", 1000, "Int32"), agent.item("Y", 1000, "Int32")])).toEqual([
      DENIED,
      DENIED,
    ]);
    await site.as("op1").tokens.revoke(site.token.id);
    await expect
      .poll(() => site.received.slice(0, 5).map(({ name, value }) => [name, value]))
      .toEqual([
        ["Press", 0.5],
        ["X", 9000],
        ["Y", 2000],
        ["Line.Stop", []],
        ["Press", 0],
      ]);
  });

  it("and a read can be made over HTTP, and are judged alike", async () => {
    const site = await servePlc();
    const execute = (action, params, id = "Speed") =>
      site.as("agent").execute({ tokenId: site.token.id, resource: resource(id), action, params });
    expect([
      await execute("write", { value: 9 }),
      await execute("write", { value: 1201 }),
      await execute("read"),
      await execute("read", { also: ["s=Secret"] }),
    ]).toMatchObject([
      { outcome: { status: "done" } },
      { denial: { policyViolated: "SETPOINT_RANGE" } },
      { result: [{ status: "Good", values: [{ type: "Double", value: 9 }] }] },
      { denial: { policyViolated: "NOT_GRANTED" } },
    ]);
  });
});

describe.skipIf(lacks("asyncua"))("an OPC UA call (needs asyncua)", () => {
  const dose = (object) => ({ object, method: "s=Dose", arguments: { litres: { type: "Double" } } });

  it("is keyed on its object and its method, with ranges on its arguments", async () => {
    const site = await servePlc({
      entry: { calls: { dose: dose("s=Line"), other: dose("s=Line2") } },
      grants: [calling("Line", "Dose", { litres: { min: 0, max: 10 } }), calling("Line", "Stop")],
    });
    const agent = await site.agent();
    const refused = [
      ["Line", "Dose", 11],
      ["Line", "Dose"],
      ["Line", "Dose", 1, 2],
      ["Line2", "Dose", 1],
      ["Line", "Stop"],
    ];
    const statuses = [];
    for (const call of refused) statuses.push((await agent.call(...call)).statusCode.name);
    expect([statuses, site.received]).toEqual([[RANGE, TYPE, TYPE, DENIED, DENIED], []]);
    const { outputArguments } = await agent.call("Line", "Dose", 10);
    expect([outputArguments.map(({ value }) => value), site.got("Line.Dose")]).toEqual([[[256, 0], "Dose"], [[10]]]);
  });

  it("keeps its place among writes, of which a slow one leaves the state fresh", async () => {
    const site = await servePlc({
      entry: {
        writes: typed({ Speed: "Double", Press: "Double" }),
        calls: { dose: dose("s=Line") },
        reports: { estop: "s=EStop" },
      },
      grants: [grant("Speed"), grant("Press"), calling("Line", "Dose")],
    });
    await site.plc("delays.update(Speed=1)");
    const agent = await site.agent();
    await Promise.all([agent.write("Speed", 1), agent.call("Line", "Dose", 2), agent.write("Press", 3)]);
    expect([site.received.map(({ name }) => name), (await site.view()).latched]).toEqual([
      ["Speed", "Line.Dose", "Press"],
      false,
    ]);
  });

  it("that waits behind another never starts after an e-stop, and the safe command follows the one that ran", async () => {
    const site = await servePlc({
      entry: { calls: { dose: dose("s=Line") }, safe: [{ write: "speed", value: 0 }] },
      grants: [calling("Line", "Dose")],
    });
    await site.plc("delays.update(Dose=1.5)");
    const agent = await site.agent();
    const calls = [1, 2, 3].map((litres) => agent.call("Line", "Dose", litres));
    await expect.poll(() => site.got("Line.Dose")).toEqual([[1]]);
    await site.as("op1").estop.raise();
    await site.plc("await put('Speed', 9.0)");
    expect((await Promise.all(calls)).map(({ statusCode }) => statusCode.isGood())).toEqual([true, false, false]);
    await site.stopped("ESTOP");
    expect([site.got("Line.Dose"), await site.plc("await nodes['Speed'].read_value()")]).toEqual([[[1]], 0]);
  });

  it("that runs long holds up no safe command", async () => {
    const site = await servePlc({
      entry: { calls: { dose: dose("s=Line") }, safe: [{ write: "speed", value: 0 }] },
      grants: [calling("Line", "Dose")],
    });
    await site.plc("delays.update(Dose=25)");
    let isAnswered = false;
    void (await site.agent()).call("Line", "Dose", 1).then(
      () => {
        isAnswered = true;
      },
      () => undefined,
    );
    await expect.poll(() => site.got("Line.Dose")).toEqual([[1]]);
    await site.sint.json("estop");
    await expect.poll(() => site.got("Speed")[0]).toBe(0);
    expect([isAnswered, (await site.view()).link]).toEqual([false, "up"]);
  });
});

describe.skipIf(lacks("asyncua"))("what an OPC UA session sees (needs asyncua)", () => {
  const reading = (...ids) => ids.map((id) => grant(id, undefined, ["read"]));

  it("is the values that its token grants, and the names of the rest", async () => {
    const site = await servePlc({ grants: reading("Speed", "Mode", "Note%3A%20a%2Fb%20%231"), leased: false });
    const agent = await site.agent();
    const names = ["Secret", "Speed", "Belt", "Mode", "Note: a/b #1"];
    for (let i = 0; i < 3; i++) expect(await agent.read(...names)).toEqual([DENIED, 0, DENIED, "off", ""]);
    expect([
      (await site.records({ decision: "allow" })).length,
      (await site.records({ decision: "deny" })).length,
    ]).toEqual([3, 2]);
    await expect(agent.monitor("Secret")).rejects.toThrow(DENIED);
    const status = async (nodeId, attributeId) => (await agent.session.read({ nodeId, attributeId })).statusCode.name;
    expect([
      await status(agent.id("Secret"), ua.AttributeIds.DisplayName),
      await status(ua.VariableIds.Server_ServerStatus_State, ua.AttributeIds.Value),
      await status(
        ua.VariableIds.Server_ServerDiagnostics_SessionsDiagnosticsSummary_SessionSecurityDiagnosticsArray,
        ua.AttributeIds.Value,
      ),
    ]).toEqual(["Good", "Good", DENIED]);
    const events = { itemToMonitor: { nodeId: agent.id("Line"), attributeId: ua.AttributeIds.EventNotifier } };
    const { subscriptionId } = agent.subscription;
    const { results } = await agent.ask(
      new ua.CreateMonitoredItemsRequest({ subscriptionId, itemsToCreate: [events] }),
    );
    expect(results[0].statusCode.name).toBe(DENIED);
  });

  it.each([
    ["is revoked", (site) => site.as("op1").tokens.revoke(site.token.id)],
    [
      "gives way to a narrower one",
      async (site, { username }) =>
        site.as("root").credentials.renew(username, (await site.issue({ grants: reading("Speed") })).id),
    ],
  ])("ends with a subscription whose token %s, and goes on under an equal one", async (_name, end) => {
    const site = await servePlc({ grants: reading("Secret"), leased: false });
    const login = await site.login();
    const values = await (await opcuaClient(login)).monitor("Secret");
    const witness = await (await site.agent(await site.issue({ grants: reading("Secret") }))).monitor("Secret");
    site.token = await site.issue({ grants: reading("Secret") });
    await site.as("root").credentials.renew(login.username, site.token.id);
    await site.plc("await put('Secret', 43.0)");
    await expect.poll(() => values.at(-1)).toBe(43);
    await end(site, login);
    await site.plc("await put('Secret', 44.0)");
    await expect.poll(() => witness.at(-1)).toBe(44);
    await expect.poll(() => site.plc("sessions()")).toBe(3);
    expect(values.at(-1)).toBe(43);
  });

  it("follows the user that it was last activated as", async () => {
    const site = await servePlc({ grants: [grant("Speed"), ...reading("Secret")] });
    const [agent, witness] = [await site.agent(), await site.agent()];
    const [values, seen] = [await agent.monitor("Secret"), await witness.monitor("Secret")];
    await expect.poll(() => values).toEqual([42]);
    const { username: userName, password } = await site.login(
      await site.issue({ subject: "other", grants: reading("Speed") }),
    );
    await agent.session.changeUser({ type: ua.UserTokenType.UserName, userName, password });
    expect([await agent.write("Speed", 1), await agent.read("Speed", "Secret")]).toEqual([DENIED, [0, DENIED]]);
    await site.plc("await put('Secret', 43.0)");
    await expect.poll(() => seen.at(-1)).toBe(43);
    expect([values, site.received, (await site.records({ decision: "deny" }))[0].agentId]).toEqual([
      [42],
      [],
      site.keys.other.id,
    ]);
  });

  it("takes no service that changes the address space or its history, nor another's subscription", async () => {
    const site = await servePlc({ grants: [{ resource: "opcua://plc/**", actions: ["read", "write", "call"] }] });
    const [agent, other] = [await site.agent(), await site.agent()];
    const values = await other.monitor("Secret");
    const subscriptionIds = [other.subscription.subscriptionId];
    const requests = [
      new ua.AddNodesRequest({ nodesToAdd: [{}] }),
      new ua.DeleteNodesRequest({ nodesToDelete: [{ nodeId: agent.id("Speed") }] }),
      new ua.HistoryUpdateRequest({}),
      new ua.TransferSubscriptionsRequest({ subscriptionIds }),
    ];
    for (const request of requests) expect(await agent.ask(request)).toBe("BadServiceUnsupported");
    expect(await agent.ask(new ua.DeleteSubscriptionsRequest({ subscriptionIds }))).toBe("BadSubscriptionIdInvalid");
    expect((await site.records({ decision: "deny" })).map((record) => record.resource.split("/").at(-1))).toEqual([
      "AddNodes",
      "DeleteNodes",
      "HistoryUpdate",
      "TransferSubscriptions",
    ]);
    await site.plc("await put('Secret', 43.0)");
    await expect.poll(() => values.at(-1)).toBe(43);
  });
});
