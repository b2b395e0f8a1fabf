import { existsSync } from "node:fs";
import { connect } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { roslibAgent } from "./agents.fixture.js";
import { BELT, grant, opcuaClient, SPEED, servePlc } from "./opcua-site.fixture.js";
import { lacks } from "./shell.fixture.js";
import { GRANTS, PATIENT } from "./site.fixture.js";

const SAFE = [{ write: "speed", value: 0 }];
const linkOf = (site) => expect.poll(async () => (await site.view()).link, { timeout: 30_000 });

async function driving(more) {
  const site = await servePlc({
    ...more,
    entry: { ...BELT, ...PATIENT, ...more?.entry },
    grants: [grant("Belt"), ...(more?.grants ?? [])],
  });
  const agent = await site.agent();
  const timer = setInterval(() => agent.write("Belt", 0.1), 20);
  onTestFinished(() => clearInterval(timer));
  await expect.poll(() => site.got("Belt").at(-1)).toBe(0.1);
  return { site, agent };
}

describe.skipIf(lacks("asyncua"))("a PLC (needs asyncua)", () => {
  it("that is killed during writes is sent none of them again, and the one in flight is unknown", async () => {
    const site = await servePlc();
    const agent = await site.agent();
    expect(await agent.write("Speed", 1)).toBe("Good");
    await site.plc("delays.update(Speed=4)");
    const inFlight = [2, 3, 4].map((value) => agent.write("Speed", value));
    await expect.poll(async () => (await site.records({ decision: "allow" })).length).toBe(4);
    await expect.poll(() => site.got("Speed")).toEqual([1, 2]);
    await site.plc.kill();
    expect(await inFlight[0]).toBe("BadCommunicationError");
    expect(await Promise.all(inFlight)).not.toContain("Good");
    await linkOf(site).toBe("down");
    expect([await agent.write("Speed", 5), await agent.read("Speed")]).toEqual([
      "BadNoCommunication",
      "BadNoCommunication",
    ]);
    await expect(site.agent()).rejects.toThrow("BadServerNotConnected");
    await site.startPlc();
    await linkOf(site).toBe("up");
    expect([await (await site.agent()).write("Speed", 6), site.got("Speed")]).toEqual(["Good", [1, 2, 6]]);
    const outcomes = await site.records({ type: "outcome" });
    expect(outcomes.map(({ status }) => status)).toEqual(["done", "unknown", "failed", "failed"]);
  });

  it("that stops answering counts as down, and is made safe when it answers again", async () => {
    const { site } = await driving();
    process.kill(site.plc.pid, "SIGSTOP");
    await linkOf(site).toBe("down");
    await site.sint.json("estop");
    process.kill(site.plc.pid, "SIGCONT");
    await site.stopped("ESTOP", "unconfirmable");
    expect(await site.plc("await nodes['Belt'].read_value()")).toBe(0);
  });

  it("whose namespace indexes move in a restart is still written by URI, and its clients start anew", async () => {
    const site = await servePlc({ entry: { safe: SAFE } });
    const before = await site.agent();
    await site.plc.kill();
    await site.startPlc({ shifted: true });
    await expect.poll(() => before.read("Speed")).toBe("closed");
    await linkOf(site).toBe("up");
    const agent = await site.agent();
    const stale = { ...agent.item("Speed", 5), nodeId: before.id("Speed") };
    expect([before.ns, agent.ns, await agent.writeAll([stale]), await agent.write("Speed", 6)]).toEqual([
      2,
      3,
      ["BadUserAccessDenied"],
      "Good",
    ]);
    await site.sint.json("estop");
    await site.stopped("ESTOP");
    expect(new Set(site.received.map(({ ns, value }) => `${ns} ${value}`))).toEqual(new Set(["3 6", "3 0"]));
  });

  it("with few sessions keeps one for the safe command, and gets back those of dropped connections", async () => {
    const site = await servePlc({ plc: { maxSessions: 4 }, entry: { safe: SAFE, maxSessions: 2 } });
    const login = await site.login();
    for (let round = 0; round < 4; round++) {
      const agents = [await opcuaClient(login), await opcuaClient(login)];
      await expect(opcuaClient(login)).rejects.toThrow("BadTooManySessions");
      if (round === 3) await site.sint.json("estop");
      for (const { client } of agents) client._secureChannel.getTransport()._socket.destroy();
      await expect.poll(() => site.plc("sessions()")).toBe(2);
    }
    await site.stopped("ESTOP");
  });

  it("latches the e-stop with its own, however short the press, and holds it until that is released", async () => {
    const site = await servePlc({ entry: { safe: SAFE, reports: { estop: "s=EStop" } } });
    const agent = await site.agent();
    expect(await agent.write("Speed", 5)).toBe("Good");
    const watchers = "len(server.iserver.aspace[nodes['EStop'].nodeid].attributes[13].datachange_callbacks)";
    await expect.poll(() => site.plc(watchers)).toBe(1);
    await site.plc("(await put('EStop', True), await put('EStop', False))");
    await site.stopped("ESTOP");
    await site.plc("await put('EStop', True)");
    await expect.poll(async () => (await site.view()).state.estop).toBe(true);
    await expect(site.reset()).rejects.toThrow();
    expect([await agent.write("Speed", 6), site.got("Speed").at(-1)]).toEqual(["BadInvalidState", 0]);
  });

  it("blocks T2 while an interlock is open or a permit is off or has no good value, and latches when its e-stop has none", async () => {
    const site = await servePlc({
      entry: {
        writes: { ...SPEED, mode: { node: "s=Mode", type: "String", tier: "T1_PREPARE" } },
        reports: { estop: "s=EStop", interlock: "s=Door", permit: "s=Permit" },
      },
      grants: [grant("Speed"), grant("Mode")],
    });
    const agent = await site.agent();
    const rows = [
      ["Door", "True", "False"],
      ["Permit", "False", "True"],
      ["Permit", "True, 'UncertainLastUsableValue'", "True"],
      ["Door", "False, 'BadSensorFailure'", "False"],
    ];
    const isBlocked = async () => {
      const { state, silent } = await site.view();
      return state.interlock === true || silent.length > 0;
    };
    for (const [index, [name, unsafe, safe]] of rows.entries()) {
      await site.plc(`await put('${name}', ${unsafe})`);
      await expect.poll(isBlocked).toBe(true);
      expect([await agent.write("Speed", 99), await agent.write("Mode", name, "String")]).toEqual([
        "BadInvalidState",
        "Good",
      ]);
      await site.plc(`await put('${name}', ${safe})`);
      await expect.poll(isBlocked).toBe(false);
      expect(await agent.write("Speed", index)).toBe("Good");
    }
    await site.plc("await put('EStop', False, 'BadSensorFailure')");
    await expect.poll(async () => (await site.view()).latched).toBe(true);
    expect(site.got("Speed")).toEqual([0, 1, 2, 3]);
  });

  it("gets the safe command in order, which stays unconfirmed until every step is taken and read back", async () => {
    const site = await servePlc({
      entry: {
        writes: {
          speed: { ...SPEED.speed, readBack: "s=AtX" },
          pump: { node: "s=Pump", type: "Boolean", readBack: false },
        },
        calls: { stop: { object: "s=Line", method: "s=Stop" } },
        safe: [{ write: "pump", value: false }, { call: "stop" }, { write: "speed", value: 0, tolerance: 0.5 }],
      },
    });
    const resent = async () => {
      const before = site.got("Speed").length;
      await expect.poll(() => site.got("Speed").length).toBeGreaterThan(before + 3);
      return (await site.view()).stop.status;
    };
    await site.sint.json("estop");
    expect([await resent(), site.received.slice(0, 3).map(({ name }) => name)]).toEqual([
      "unconfirmed",
      ["Pump", "Line.Stop", "Speed"],
    ]);
    await site.plc("refused.add('Pump')");
    await resent();
    await site.plc("await put('AtX', 0.4)");
    expect(await resent()).toBe("unconfirmed");
    await site.plc("refused.clear()");
    await site.stopped("ESTOP");
  });

  it("gets the later steps of the safe command while a call among them still runs", async () => {
    const site = await servePlc({
      entry: { calls: { stop: { object: "s=Line", method: "s=Stop" } }, safe: [{ call: "stop" }, ...SAFE] },
    });
    await site.plc("delays.update(Stop=3)");
    await expect.poll(() => site.plc("sessions()")).toBe(3);
    await site.sint.json("estop");
    await expect.poll(() => site.received.slice(0, 2).map(({ name }) => name)).toEqual(["Line.Stop", "Speed"]);
    expect((await site.view()).stop.status).toBe("unconfirmed");
    await site.stopped("ESTOP");
    expect(await site.records({ type: "link" })).toHaveLength(1);
  });

  it("that is slower than a stream gets the newest of it, and is not stopped for that", async () => {
    const site = await servePlc({ entry: { ...BELT, ...PATIENT }, grants: [grant("Belt")] });
    const agent = await site.agent();
    await site.plc("delays.update(Belt=0.15)");
    let count = 0;
    const timer = setInterval(() => agent.write("Belt", ++count / 10_000), 20);
    onTestFinished(() => clearInterval(timer));
    // One wait shows it. During any wait, a pause of the agent that outlasts the permit rightly stops the belt.
    await expect.poll(() => site.got("Belt").length, { interval: 1 }).toBeGreaterThan(1);
    const [first, second] = site.got("Belt").map((speed) => Math.round(speed * 10_000));
    expect([second > first + 2, await site.records({ type: "stop" })]).toEqual([true, []]);
  });

  it("sees the heartbeat change while the gateway is healthy, and stand still under an e-stop", async () => {
    const { site } = await driving({
      entry: { failsafe: { kind: "heartbeatNode", node: "s=Heartbeat", timeoutMs: 90 } },
    });
    await expect.poll(() => site.got("Heartbeat").slice(0, 3)).toEqual([1, 2, 3]);
    await site.sint.json("estop");
    await site.stopped("ESTOP", "unconfirmable");
    const beats = site.got("Heartbeat").length;
    await site.sint.json("doctor");
    expect(site.got("Heartbeat").length).toBe(beats);
    await site.reset();
    await expect.poll(() => site.got("Heartbeat").length).toBeGreaterThan(beats);
  });
});

describe.skipIf(lacks("asyncua") || !existsSync("/proc"))("a PLC's child processes (needs asyncua)", () => {
  it.each(["SIGSTOP", "SIGKILL"])("end a motion, and leave a setpoint, when the gateway gets %s", async (signal) => {
    const entry = { writes: { ...BELT.writes, ...SPEED }, safe: [...BELT.safe, ...SAFE] };
    const { site, agent } = await driving({ entry, grants: [grant("Speed")] });
    const children = [site.child("door"), site.child("keeper")];
    await agent.write("Speed", 5);
    process.kill(site.server.pid, signal);
    await expect.poll(() => site.got("Belt").at(-1)).toBe(0);
    await site.server.stop("SIGKILL");
    await expect.poll(() => site.plc("sessions()")).toBe(0);
    await expect.poll(() => children.filter((pid) => existsSync(`/proc/${pid}/fd/0`))).toEqual([]);
    expect(site.got("Speed")).toEqual([5]);
  });

  it("still end a command that followed a stop, of which another step was resent", async () => {
    const reverting = (node, more) => ({ node, type: "Double", reverts: true, ...more });
    const site = await servePlc({
      entry: {
        failsafe: "none",
        writes: { speed: reverting("s=Speed"), press: reverting("s=Press", { readBack: "s=AtX" }) },
        safe: [...SAFE, { write: "press", value: 0 }],
      },
    });
    const first = await site.agent();
    await first.write("Speed", 5);
    await first.client.disconnect();
    await site.stopped("DISCONNECTED", "unconfirmed");
    const agent = await site.agent();
    await expect.poll(() => agent.write("Speed", 600)).toBe("Good");
    const resent = site.got("Press").length;
    await expect.poll(() => site.got("Press").length).toBeGreaterThan(resent + 1);
    await site.server.stop("SIGKILL");
    await expect.poll(() => site.got("Speed").at(-1)).toBe(0);
  });

  it("let a client that reconnects by itself have its subscription back", async () => {
    const site = await servePlc();
    const values = await (await opcuaClient({ ...(await site.login()), reconnects: true })).monitor("Speed");
    process.kill(site.child("door"), "SIGKILL");
    await site.plc("await put('Speed', 7.0)");
    await expect.poll(() => values.at(-1), { timeout: 30_000 }).toBe(7);
  });

  it("outlast a signal to the whole group for as long as the gateway needs them", async () => {
    const { site } = await driving();
    for (const role of ["door", "keeper"]) process.kill(site.child(role), "SIGINT");
    expect([await site.server.stop("SIGINT"), site.got("Belt").at(-1)]).toEqual([0, 0]);
  });

  it.each([
    ["door", "SIGKILL"],
    ["door", "SIGSTOP"],
    ["keeper", "SIGKILL"],
    ["keeper", "SIGSTOP"],
  ])("are replaced when the %s gets %s, and meanwhile a rover drives on and stops", async (role, signal) => {
    const others = async (site) => {
      await site.startRover();
      // With the default watchdog, which would show a gateway that the child had held up.
      return { rover: site.section().assets.rover };
    };
    const { site } = await driving({ others, grants: [GRANTS[0]] });
    const login = await site.login();
    (await roslibAgent(await site.endpoint())).stream(0.1);
    await expect.poll(() => site.speeds.at(-1)).toBe(0.1);
    const pid = site.child(role);
    process.kill(pid, signal);
    await expect.poll(() => site.got("Belt").includes(0), { timeout: 30_000 }).toBe(true);
    expect(site.speeds).not.toContain(0);
    await site.sint.json("estop rover");
    await expect.poll(() => site.speeds.at(-1)).toBe(0);
    await expect
      .poll(async () => (await opcuaClient(login)).read("Belt"), { timeout: 30_000, interval: 200 })
      .toHaveLength(1);
    expect(site.child(role)).not.toBe(pid);
  });

  it("are not harmed by bytes that are no OPC UA, nor by a request that is too large", async () => {
    const site = await servePlc();
    const [agent, door] = [await site.agent(), site.child("door")];
    const { port } = new URL((await site.login()).url);
    for (const bytes of ["GET / HTTP/1.1\r\n\r\n", "HELF\xff\xff\xff\x7f", "MSGF\x0c\0\0\0\0\0\0\0"]) {
      const socket = connect(port, "127.0.0.1")
        .on("error", () => undefined)
        .resume();
      await new Promise((resolve) => socket.end(Buffer.from(bytes, "latin1")).on("close", resolve));
    }
    expect([
      await agent.writeAll(Array(1001).fill(agent.item("Speed", 1))),
      await agent.write("Speed", "x".repeat(300_000), "String"),
      await agent.read("x".repeat(600)),
      new Set(await agent.writeAll(Array(1000).fill(agent.item("Speed", 1)))),
      site.child("door"),
    ]).toEqual([["BadTooManyOperations"], "BadRequestTooLarge", ["BadNodeIdUnknown"], new Set(["Good"]), door]);
  });
});
