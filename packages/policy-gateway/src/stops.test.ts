import { must, settle, why } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { grant, keys, openSite, rule, verdict, verdicts, ZERO } from "./site.fixture.js";

const withButton = { assets: { rover: { state: [{ sensor: "eye", reports: ["estop"], maxAgeMs: 1000 }] } } };
const revoke = (site) => site.gateway.tokens.revoke(keys.root, site.token.id);

async function shutDown(site) {
  const closed = site.gateway.close();
  await site.pass(1600);
  await closed;
}

describe("the e-stop", () => {
  it("stops the machine in the same tick, ends every action, and leaves reads working", async () => {
    const site = await openSite();
    await site.stream(0.3, 200);
    const [{ requestId }, asked] = [await site.send("tools/write", {}), await site.send("tools/erase", {})];
    const raised = site.estop();
    expect([site.rover.command, site.valve.received[0].params]).toEqual([ZERO, { open: 0 }]);
    await raised;
    const { actions, approvals } = site.gateway;
    expect([
      must(actions.get(keys.agent, requestId)).state,
      must(approvals.get(keys.agent, asked.escalation.approvalId)).state,
    ]).toEqual(["ROLLEDBACK", "ROLLEDBACK"]);
    expect(must(await actions.report(keys.agent, requestId, { status: "done" })).state).toBe("ROLLEDBACK");
    expect(await site.records({ type: "lease.end" })).toMatchObject([{ cause: "ESTOP", state: "ROLLEDBACK" }]);
    expect([
      verdict(await site.drive(0.3)),
      verdict(await site.send("tools/write", {})),
      verdict(await site.send("tools/read", {})),
    ]).toEqual(["ESTOP", "ESTOP", "allow"]);
  });

  it("keeps a command whose record is being written from ever being sent", async () => {
    const site = await openSite();
    await site.approve(await site.send("valve/set", { open: 10 }));
    const resume = site.store.stall();
    const pending = [site.drive(0.3), site.send("valve/set", { open: 10 })];
    await settle();
    await site.estop();
    resume();
    expect(await verdicts(pending)).toEqual(["ESTOP"]);
    expect([site.rover.speeds, site.valve.received.map(({ params }) => params.open)]).toEqual([[0], [0]]);
    expect(await site.records({ type: "withheld" })).toHaveLength(2);
  });

  it.each([
    ["a full disk", (site) => Object.assign(site.store, { full: true })],
    ["a stalled disk", (site) => site.store.stall()],
    [
      "a flooded gateway",
      (site) => site.store.stall() && Array.from({ length: 10_000 }, () => site.send("tools/write", {})).length,
    ],
    ["a revoked token", (site) => site.gateway.tokens.revoke(keys.root, site.raiser.id)],
  ])("is raised by an agent with %s", async (_name, hinder) => {
    const site = await openSite();
    site.raiser = await site.issue({ subject: keys.other, grants: [grant("tools/read")] });
    await site.stream(0.3, 100);
    await hinder(site);
    expect(site.rover.command.x).toBe(0.3);
    expect(must(await site.gateway.estop.raise(keys.other, undefined)).durable).toBe(true);
    expect([site.rover.command, site.stops()]).toEqual([ZERO, ["ESTOP"]]);
  });

  it("is refused to a stranger, and to a barred key and those it delegated to", async () => {
    const site = await openSite();
    const raise = async (key) => why(await site.gateway.estop.raise(key, "valve"));
    expect(await raise(keys.helper)).toContain("unknown or barred");
    await site.delegate(site.token);
    must(await site.gateway.keys.order(keys.op1, keys.agent.id, "bar"));
    await site.crash();
    expect([await raise(keys.agent), await raise(keys.helper), verdict(await site.drive(0))]).toEqual([
      ...Array(2).fill("This key is unknown or barred"),
      "KEY_BARRED",
    ]);
    must(await site.gateway.keys.order(keys.op1, keys.agent.id, "unbar"));
    expect(await raise(keys.helper)).toBeUndefined();
  });

  it("stays latched across a crash, and counts as latched when the latches cannot be read", async () => {
    const site = await openSite();
    const latch = await site.estop("rover");
    await site.crash();
    expect([site.gateway.estop.list(keys.op1), site.view("valve").latched]).toEqual([[latch], false]);
    must(await site.reset(latch));
    await site.crash();
    expect(site.view("rover").latched).toBe(false);
    await site.store.writeLatches("site", "[{");
    await site.crash();
    expect(site.view("valve").latched).toBe(true);
  });

  it("is reset only by an operator's signature over the present latch, and restores no lease", async () => {
    const site = await openSite();
    const old = await site.estop();
    expect(why(await site.reset(old, keys.agent))).toContain("Only an operator");
    must(await site.reset(old));
    expect(verdict(await site.drive(0.3))).toBe("escalate");
    const present = await site.estop();
    expect(why(await site.reset(old))).toContain("no such latch");
    const [{ signature }] = await site.records({ type: "estop.reset" });
    expect(why(await site.gateway.estop.reset(keys.op1, present.id, signature))).toContain(
      "not this operator's over this latch",
    );
    expect(site.view("rover").latched).toBe(true);
  });

  it("is not reset by a signature from before a second press", async () => {
    const site = await openSite();
    const resetting = site.reset(await site.estop());
    await site.estop();
    expect([why(await resetting), site.view("rover").latched]).toEqual([expect.stringContaining("raised again"), true]);
  });

  it("of an asset outlasts the reset of its scope", async () => {
    const site = await openSite();
    await site.estop("rover");
    must(await site.reset(await site.estop()));
    expect([site.view("rover").latched, site.view("valve").latched]).toEqual([true, false]);
  });

  it("latches on a button, and cannot be reset while that is pressed or silent", async () => {
    const site = await openSite({ policy: withButton });
    expect(verdict(await site.drive(0.3))).toBe("INTERLOCK");
    site.report("rover", { estop: false });
    await site.drive(0.3);
    site.report("rover", { estop: true });
    expect(site.rover.speeds).toEqual([0.3, 0]);
    const [latch] = site.gateway.estop.list(keys.op1);
    expect(why(await site.reset(latch))).toContain("still asserted");
    site.report("rover", { estop: false });
    must(await site.reset(latch));
    await site.pass(1010);
    expect(why(await site.reset(site.gateway.estop.list(keys.op1)[0]))).toContain("or silent");
  });
});

describe("the safe command", () => {
  it("is resent until later telemetry shows rest, and then no more", async () => {
    const site = await openSite();
    await site.stream(0.5, 1000);
    await site.estop();
    await site.pass(400);
    expect(site.view("rover").stop.status).toBe("unconfirmed");
    await site.pass(200);
    expect([site.view("rover").stop.status, site.rover.speed]).toEqual(["confirmed", 0]);
    await site.pass(5000);
    expect(site.rover.speeds.filter((x) => x === 0)).toHaveLength(5);
  });

  it("is sent three times with no telemetry, and shown as unconfirmable", async () => {
    const site = await openSite();
    await site.estop("valve");
    await site.pass(5000);
    expect([site.valve.received.length, site.view("valve").stop.status]).toEqual([3, "unconfirmable"]);
  });

  it("is sent again when a slow write lands after it, and only then confirmed", async () => {
    const site = await openSite();
    let land;
    site.rover.slowPath = new Promise((resolve) => {
      land = resolve;
    });
    const pending = site.drive(0.3);
    await settle();
    await site.estop();
    await site.pass(1000);
    expect([site.view("rover").stop.status, site.rover.speed]).toEqual(["unconfirmed", 0]);
    land();
    await pending;
    expect([site.rover.speeds.slice(-3), site.view("rover").stop.status]).toEqual([[0, 0.3, 0], "unconfirmed"]);
    await site.pass(100);
    expect(site.view("rover").stop.status).toBe("confirmed");
  });

  it("is unconfirmed while the link is down, and the first thing sent when it returns", async () => {
    const site = await openSite();
    site.valve.setUp(false);
    const { stops } = must(await site.gateway.estop.raise("local", "valve"));
    await site.pass(5000);
    expect([stops, site.view("valve").stop.status, site.valve.received]).toEqual([
      { valve: "unconfirmed" },
      "unconfirmed",
      [],
    ]);
    site.valve.setUp(true);
    expect(site.valve.received).toMatchObject([{ params: { open: 0 } }]);
  });

  it("is sent again when a latched machine moves after all", async () => {
    const site = await openSite();
    await site.estop();
    await site.pass(500);
    site.rover.command = { ...ZERO, x: 1 };
    await site.pass(60);
    expect([site.rover.command, site.view("rover").stop.status]).toEqual([ZERO, "unconfirmed"]);
  });

  it("goes to what may have been moving after a crash, and to nothing else; no lease survives", async () => {
    const site = await openSite();
    await site.stream(0.3, 200);
    await site.crash();
    expect([site.rover.command, site.leases(), site.valve.received]).toEqual([ZERO, [], []]);
    await site.pass(1000);
    site.rover.received.length = 0;
    await site.crash();
    expect(site.rover.received).toEqual([]);
  });
});

describe("when authority ends", () => {
  const ENDINGS = [
    ["the token is revoked", revoke, "TOKEN_REVOKED"],
    ["the token expires", (site) => site.pass(2000), "TOKEN_EXPIRED"],
    ["the lease expires", (site) => site.pass(1000), "LEASE_EXPIRED"],
    [
      "an operator ends the lease",
      (site) => Promise.all(site.leases().map(({ id }) => site.gateway.leases.release(keys.op1, id))),
      "LEASE_ENDED",
    ],
    [
      "the agent disconnects",
      (site) => ["rover", "valve"].map((asset) => site.gateway.assets.abandon(keys.agent, asset)),
      "DISCONNECTED",
    ],
    ["the breaker is tripped", (site) => site.gateway.keys.order(keys.op1, keys.agent.id, "trip"), "CIRCUIT_OPEN"],
    ["the gateway shuts down", shutDown, "SHUTDOWN"],
  ];

  async function working(cause, policy) {
    const site = await openSite({ leased: false, policy });
    site.token = await site.issue({ expiresIn: "2s" });
    await site.lease({ assets: ["rover", "valve"], durationMs: cause === "LEASE_EXPIRED" ? 1000 : 60_000 });
    expect(
      await verdicts([site.send("rover/goal", { x: 9, y: 2, speed: 0.5 }), site.send("valve/set", { open: 40 })]),
    ).toEqual(["allow"]);
    await site.pass(500);
    return site;
  }

  it.each(ENDINGS)("because %s, a motion gets the safe command and a setpoint stays", async (_name, end, cause) => {
    const site = await working(cause);
    expect(site.stops()).toEqual([]);
    await end(site);
    expect([site.stops(), site.rover.received.slice(0, 3).map(({ name }) => name)]).toEqual([
      [cause],
      ["goal", "drive", "cancel"],
    ]);
    expect(site.valve.received.map(({ params }) => params)).toEqual([{ open: 40 }]);
  });

  it.each(ENDINGS)("because %s, a setpoint whose rule says so reverts", async (_name, end, cause) => {
    const policy = { assets: { valve: { failsafe: "none" } } };
    const site = await working(cause, { ...policy, rules: [rule("valve/set", "T2_ACT", { reverts: true })] });
    await end(site);
    expect(site.valve.received.slice(0, 2).map(({ params }) => params.open)).toEqual([40, 0]);
  });

  it("by silence, the watchdog fires 300 ms after the last delivery; a setpoint stays", async () => {
    const site = await working("WATCHDOG");
    await site.drive(0.3);
    await site.pass(290);
    expect(site.rover.command.x).toBe(0.3);
    await site.pass(10);
    expect([site.rover.command, site.stops(), site.valve.received.length]).toEqual([ZERO, ["WATCHDOG"], 1]);
  });

  it("a decision that is not delivered does not keep a delivered velocity alive", async () => {
    const site = await openSite();
    await site.drive(0.5);
    for (let ms = 0; ms < 300; ms += 20) {
      await site.gateway.intercept(site.request("rover/drive", { ...ZERO, x: 0.01 }), keys.agent);
      await site.pass(20);
    }
    expect(site.rover.speeds).toEqual([0.5, 0]);
  });

  it("by a lost link, the stop waits for the link, and commands are refused meanwhile", async () => {
    const site = await openSite();
    await site.drive(0.3);
    site.rover.setUp(false);
    expect(verdict(await site.drive(0.3))).toBe("LINK_DOWN");
    site.rover.setUp(true);
    expect([site.rover.speeds, site.stops()]).toEqual([[0.3, 0], ["LINK_DOWN"]]);
  });

  it("by a refusal, only the holder's own stops the machine", async () => {
    const site = await openSite();
    await site.drive(0.3);
    await site.drive(9, { token: await site.issue({ subject: keys.other }) });
    expect(site.stops()).toEqual([]);
    await site.drive(9);
    expect([site.rover.speeds, site.leases().length]).toEqual([[0.3, 0], 1]);
  });
});

describe("an agent's stop", () => {
  it("is merged when repeated at an asset at rest", async () => {
    const site = await openSite();
    await site.drive(0.01);
    expect(await verdicts(await site.stream(0, 5000))).toEqual(["allow"]);
    expect([site.rover.speeds, site.stops(), site.leases().length]).toEqual([[0.01, 0], ["AGENT_STOP"], 1]);
  });

  it("ends another agent's lease, and does not interleave with its stream", async () => {
    const site = await openSite();
    const token = await site.issue({ subject: keys.other });
    await site.stream(0.3, 100);
    const [overtaken, stop] = await Promise.all([site.drive(0.3), site.drive(0, { token })]);
    expect([verdict(overtaken), verdict(stop), site.leases()]).toEqual(["AUTHORITY_ENDED", "allow", []]);
    expect(await verdicts(await site.stream(0.3, 500))).toEqual(["escalate"]);
    expect(site.rover.speeds.join()).toMatch(/^(0.3,){5}0(,0)*$/);
  });

  it.each([
    [undefined, "escalate", []],
    ["safeValue", "allow", [0]],
  ])("on a setpoint is its safe value only where the rule says stop: %s", async (stop, expected, sent) => {
    const site = await openSite({ policy: { rules: [rule("valve/set", "T2_ACT", { stop })] } });
    expect([
      verdict(await site.send("valve/set", { open: 1 })),
      verdict(await site.send("valve/set", { open: 0 })),
    ]).toEqual(["escalate", expected]);
    expect(site.valve.received.map(({ params }) => params.open)).toEqual(sent);
  });
});

describe("a failing disk", () => {
  it("that stalls for 800 ms lets the watchdog stop the machine, and no queued command follows the stop", async () => {
    const site = await openSite();
    await site.stream(0.3, 200);
    const resume = site.store.stall();
    const queued = await site.stream(0.4, 800);
    expect([site.rover.command, site.stops()]).toEqual([ZERO, ["WATCHDOG"]]);
    resume();
    await Promise.all(queued);
    expect(site.rover.speeds).not.toContain(0.4);
    expect([verdict(await site.drive(0.2)), site.rover.command.x]).toEqual(["allow", 0.2]);
  });

  it("that stalls briefly releases only the newest of a backlog", async () => {
    const site = await openSite();
    const resume = site.store.stall();
    const queued = [];
    for (const x of [0.1, 0.2, 0.3]) {
      queued.push(site.drive(x));
      await site.pass(40);
    }
    resume();
    await Promise.all(queued);
    expect(site.rover.speeds).toEqual([0.3]);
  });

  it.each([
    ["is full", (store) => Object.assign(store, { full: true }) && (() => Object.assign(store, { full: false })), 10],
    ["has stalled for 2 s", (store) => store.stall(), 2000],
  ])("that %s stops what moves and denies all but stops, until it works again", async (_name, breakIt, ms) => {
    const site = await openSite();
    await site.send("rover/goal", { x: 9, y: 2, speed: 0.5 });
    await settle();
    const mend = breakIt(site.store);
    const pending = site.send("tools/read", {});
    await site.pass(ms);
    expect(await verdicts([pending, site.drive(0.3), site.send("tools/read", {})])).toEqual(["LEDGER_UNAVAILABLE"]);
    expect([site.stops(), site.rover.speeds.filter(Boolean)]).toEqual([["LEDGER_UNAVAILABLE"], []]);
    expect(why(await revoke(site))).toContain("would not survive a restart");
    mend();
    await site.pass(300);
    await site.crash();
    expect(verdict(await site.send("tools/read", {}))).toBe("TOKEN_REVOKED");
    expect((await site.records({ type: "stop" }))[0].cause).toBe("LEDGER_UNAVAILABLE");
  });

  it("or a latch stops the feeding of a machine's own failsafe", async () => {
    const site = await openSite({
      policy: { assets: { rover: { failsafe: { kind: "lockTopic", topic: "/lock", timeoutMs: 300 } } } },
    });
    const fedNext = async () => {
      await site.pass(400);
      return site.rover.fed.splice(0).at(-1);
    };
    expect(await fedNext()).toBe(true);
    const latch = await site.estop();
    expect(await fedNext()).toBe(false);
    must(await site.reset(latch));
    expect(await fedNext()).toBe(true);
    site.store.full = true;
    await site.send("tools/read", {});
    expect(await fedNext()).toBe(false);
  });
});

describe("an asset with no bridge", () => {
  async function cart() {
    const site = await openSite();
    site.report("cart", { position: site.rover.pose, speed: { linearMps: 0.3 } });
    await site.lease({ assets: ["cart"] });
    const heard = [];
    site.gateway.events.listen(keys.agent, undefined, (event) => heard.push(event));
    return [
      site,
      () => heard.filter(({ type }) => type.startsWith("stop")).map(({ cause, status }) => cause ?? status),
    ];
  }

  it("has its caller hear of a stop until a sensor confirms it", async () => {
    const [site, heard] = await cart();
    await site.send("cart/drive", { ...ZERO, x: 0.3 });
    await site.pass(550);
    site.report("cart", { speed: { linearMps: 0 } });
    await site.pass(1000);
    expect(heard()).toEqual(["WATCHDOG", "WATCHDOG", "WATCHDOG", "confirmed"]);
  });

  it("is stopped again when its caller reports a command as done after the stop", async () => {
    const [site, heard] = await cart();
    const { requestId } = await site.send("cart/goal", { x: 9, y: 2, speed: 0.5 });
    await site.estop("cart");
    await site.pass(60);
    site.report("cart", { speed: { linearMps: 0 } });
    must(await site.gateway.actions.report(keys.agent, requestId, { status: "done" }));
    expect([heard(), site.view("cart").stop.status]).toEqual([["ESTOP", "confirmed", "ESTOP"], "unconfirmed"]);
  });

  it("gives each discrete command one outcome, which is unknown if none is reported", async () => {
    const site = await openSite();
    const ids = (await Promise.all([1, 2, 3].map((n) => site.send("tools/write", n)))).map(
      ({ requestId }) => requestId,
    );
    const { actions } = site.gateway;
    expect(must(actions.get(keys.agent, ids[0])).state).toBe("PREPARING");
    expect(must(await actions.report(keys.agent, ids[0], { status: "done" })).state).toBe("COMPLETED");
    expect(why(await actions.report(keys.agent, ids[0], { status: "failed" }))).toContain("reported already");
    expect(why(await actions.report(keys.op1, ids[1], { status: "done" }))).toContain("Only whoever carried");
    must(await actions.report(keys.agent, ids[1], { status: "failed" }));
    await site.pass(60_000);
    expect((await site.records({ type: "outcome" })).map(({ status, state }) => `${status} ${state}`)).toEqual([
      "done COMPLETED",
      "failed ROLLEDBACK",
      "unknown ROLLEDBACK",
    ]);
  });

  it("records an unknown outcome, once, for a command that was under way at a crash", async () => {
    const site = await openSite();
    const [open, closed] = [await site.send("tools/write", 1), await site.send("tools/write", 2)];
    must(await site.gateway.actions.report(keys.agent, closed.requestId, { status: "done" }));
    await site.stream(0.1, 60);
    await site.crash();
    await site.crash();
    expect(await site.records({ type: "outcome" })).toMatchObject([
      { status: "done" },
      { requestId: open.requestId, status: "unknown" },
    ]);
  });

  it("lets a listener resume from its cursor, and tells it of a gap after a restart", async () => {
    const site = await openSite();
    const { cursor } = site.events.at(-1);
    await site.estop("tools");
    const replay = () => {
      const types = [];
      site.gateway.events.listen(keys.agent, cursor, ({ type }) => types.push(type))();
      return types;
    };
    expect(replay()).toEqual(["stop", "estop", "ready"]);
    await site.crash();
    expect(replay()).toEqual(["gap"]);
  });
});
