import { must, settle } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { keys, openSite, rule, verdict, verdicts, ZERO } from "./site.fixture.js";

const setpoint = { "/open": { quantity: "setpoint" } };
const spin = { "/v": { quantity: "angularVelocity", unit: "rad/s" } };
const safe = (path, params) => ({ resource: `fake://valve/${path}`, action: "send", params });
const sent = (site) => site.valve.received.map(({ name, params }) => `${name} ${Object.values(params)}`);

/** A plant with two valves that anyone may close, a motor, and jobs that anyone may cancel. It has no telemetry. */
async function plant() {
  const site = await openSite({
    leased: false,
    policy: {
      assets: {
        valve: {
          failsafe: "none",
          safeCommands: [safe("set", { open: 0 }), safe("gas", { open: 0 }), safe("motor/a", { v: 0 })],
        },
      },
      rules: [
        rule("valve/set", "T2_ACT", { stop: "safeValue" }),
        rule("valve/gas", "T2_ACT", { stop: "safeValue", fields: setpoint }),
        rule("valve/motor/*", "T2_ACT", { fields: spin }),
        rule("valve/cancel/**", "T1_PREPARE", { stop: "always" }),
      ],
    },
  });
  await site.lease({ assets: ["valve"] });
  return site;
}

describe("a stop is not lost", () => {
  it("when it went into a link that was dead and not yet known to be", async () => {
    const site = await plant();
    await site.send("valve/motor/a", { v: 1 });
    site.valve.deaf = true;
    await site.pass(2000);
    expect(site.view("valve").stop.status).toBe("unconfirmable");
    site.valve.setUp(false);
    expect(site.view("valve").stop.status).toBe("unconfirmed");
    site.valve.deaf = false;
    site.valve.setUp(true);
    expect(sent(site)).toEqual(["a 1", "a 0"]);
  });

  it("at a restart, unless telemetry had confirmed it", async () => {
    const site = await plant();
    await site.send("valve/motor/a", { v: 1 });
    site.valve.deaf = true;
    await site.pass(2000);
    site.valve.deaf = false;
    await site.crash();
    expect([...new Set(sent(site))]).toEqual(["a 1", "a 0"]);
  });

  it("behind a setpoint that is still being recorded", async () => {
    const site = await plant();
    await site.send("valve/set", { open: 0 });
    expect(
      (await Promise.all([site.send("valve/set", { open: 80 }), site.send("valve/set", { open: 0 })])).map(verdict),
    ).toEqual(["AUTHORITY_ENDED", "allow"]);
    expect(sent(site).filter((each) => each.startsWith("set"))).toEqual(["set 0", "set 0"]);
  });

  it("by being taken for a repeat of one with other params, or of one long ago", async () => {
    const site = await plant();
    for (const job of [1, 1, 2]) await site.send("valve/cancel", { job });
    await site.pass(2000);
    expect(sent(site)).toContain("cancel 2");
    site.valve.received.length = 0;
    await site.send("valve/cancel", { job: 1 });
    expect(sent(site)).toContain("cancel 1");
  });

  it("under a later stop, while the link is down", async () => {
    const site = await plant();
    site.valve.setUp(false);
    expect((await site.send("valve/gas", { open: 0 })).outcome.status).toBe("unknown");
    await site.send("valve/set", { open: 0 });
    site.valve.setUp(true);
    expect(sent(site).sort()).toEqual(["a 0", "gas 0", "set 0"]);
  });

  it("under a later command to another resource", async () => {
    const site = await plant();
    await site.send("valve/motor/a", { v: 1 });
    site.valve.deaf = true;
    await site.send("valve/set", { open: 0 });
    site.valve.deaf = false;
    await site.send("valve/set", { open: 30 });
    await site.pass(500);
    expect(sent(site)).toEqual(["a 1", "set 30", "a 0", "a 0"]);
  });

  const withGripper = (rules = []) => {
    const stopping = (name, params) => ({ resource: `fake://rover/${name}`, action: "send", params });
    const assets = { rover: { safeCommands: [stopping("drive", ZERO), stopping("grip", { force: 0 })] } };
    const grip = rule("rover/grip", "T2_ACT", { fields: { "/force": { quantity: "force", unit: "N" } } });
    return openSite({ constraints: { maxForceNewtons: 40 }, policy: { assets, rules: [grip, ...rules] } });
  };

  it.each([
    ["a force", "grip", { force: 10 }],
    ["a goal", "goal", { x: 9, y: 2, speed: 0.1 }],
  ])("under %s on another resource", async (_name, resource, params) => {
    const site = await withGripper();
    await site.stream(0.4, 1000);
    site.rover.deaf = true;
    await site.pass(330);
    site.rover.deaf = false;
    expect(verdict(await site.send(`rover/${resource}`, params))).toBe("allow");
    await site.pass(200);
    expect([site.rover.command, site.rover.received.findLast(({ name }) => name === resource).params]).toEqual([
      ZERO,
      params,
    ]);
  });

  it("under another action on its own resource", async () => {
    const site = await withGripper([{ ...rule("rover/drive", "T1_PREPARE"), actions: ["configure"] }]);
    site.token = await site.issue({ grants: [{ resource: "fake://rover/*", actions: ["send", "configure"] }] });
    await site.lease();
    await site.stream(0.4, 1000);
    site.rover.deaf = true;
    await site.drive(0);
    await site.send("rover/drive", {}, { action: "configure" });
    site.rover.deaf = false;
    await site.pass(100);
    expect(site.rover.command).toEqual(ZERO);
  });

  it("when a slow velocity lands after both the stop and a later goal", async () => {
    const site = await withGripper();
    let land;
    site.rover.slowPath = new Promise((resolve) => {
      land = resolve;
    });
    const slow = site.drive(0.4);
    await settle();
    site.rover.slowPath = undefined;
    await site.drive(0);
    await site.send("rover/goal", { x: 9, y: 2, speed: 0.1 });
    land();
    await slow;
    expect(site.rover.speeds.slice(-2)).toEqual([0.4, 0]);
  });

  it("when telemetry that lagged has confirmed it too early", async () => {
    const site = await openSite();
    site.rover.claimedSpeed = 0;
    await site.drive(0.4);
    site.rover.deaf = true;
    await site.drive(0);
    await site.pass(200);
    expect(site.view("rover").stop.status).toBe("confirmed");
    Object.assign(site.rover, { deaf: false, claimedSpeed: undefined });
    await site.pass(1000);
    expect([site.rover.speed, site.stops()]).toEqual([0, ["AGENT_STOP", "STILL_MOVING"]]);
  });

  it.each([
    [undefined, ["set 50", "set 0"]],
    [30, ["set 50", "set 0", "set 30"]],
  ])(
    "when an e-stop is reset before it arrives, and the gateway restarts, with %s set since",
    async (open, expected) => {
      const site = await openSite();
      await site.lease({ assets: ["valve"] });
      await site.send("valve/set", { open: 50 });
      site.valve.setUp(false);
      must(await site.reset(await site.estop("valve")));
      if (open) {
        site.valve.setUp(true);
        await site.lease({ assets: ["valve"] });
        await site.send("valve/set", { open });
      }
      await site.crash();
      site.valve.setUp(true);
      expect(sent(site)).toEqual(expected);
    },
  );

  it("for want of a safe command, since such a motion is never allowed", async () => {
    const site = await plant();
    expect([
      verdict(await site.send("valve/motor/b", { v: 1 })),
      verdict(await site.send("valve/motor/a", { v: 1 })),
    ]).toEqual(["NO_RULE", "allow"]);
  });

  it("on other assets when one link throws", async () => {
    const site = await openSite();
    site.rover.makeSafe = () => JSON.parse("{");
    const { durable, stops } = must(await site.gateway.estop.raise("local", undefined));
    await site.pass(500);
    expect([durable, stops.rover, site.view("rover").stop.status, site.leases(), sent(site)[0]]).toEqual([
      true,
      "unconfirmed",
      "unconfirmed",
      [],
      "set 0",
    ]);
  });

  it("on a listener that answers each stop with its own, or throws", async () => {
    const site = await openSite();
    const heard = [];
    site.gateway.events.listen(keys.agent, undefined, ({ type, cause, again }) => {
      if (type !== "stop" || again) return;
      heard.push(cause);
      void site.send("cart/drive", ZERO);
      throw new Error("a careless listener");
    });
    await site.estop("cart");
    await site.pass(50);
    await site.estop("tools");
    await site.pass(20);
    expect(heard).toEqual(["ESTOP", "AGENT_STOP", "ESTOP"]);
  });
});

describe("a running goal is stopped", () => {
  const goal = (site, more) => site.send("rover/goal", { x: 9, y: 2, speed: 0.5 }, more);

  it("when the goal that was to replace it is withheld", async () => {
    const site = await openSite();
    await goal(site);
    await settle();
    const resume = site.store.stall();
    const late = goal(site);
    await site.pass(150);
    resume();
    expect([verdict(await late), site.stops()]).toEqual(["PERMIT_EXPIRED", ["PERMIT_EXPIRED"]]);
  });

  it("when its holder's next request is malformed", async () => {
    const site = await openSite();
    await goal(site);
    await site.drive(0, { physicalContext: { currentVelocityMps: Number.NaN } });
    expect(site.stops()).toEqual(["MALFORMED_REQUEST"]);
  });

  it("when its caller acts on it beside the bridge, and its authority ends", async () => {
    const site = await openSite();
    await site.stream(0.3, 200);
    await site.drive(0);
    const { requestId } = await site.gateway.intercept(
      site.request("rover/goal", { x: 9, y: 2, speed: 0.5 }),
      keys.agent,
    );
    must(await site.gateway.tokens.revoke(keys.root, site.token.id));
    expect([site.stops(), must(site.gateway.actions.get(keys.agent, requestId)).state]).toEqual([
      ["AGENT_STOP", "TOKEN_REVOKED"],
      "ROLLEDBACK",
    ]);
  });
});

describe("a stop is confirmed", () => {
  const sensing = (reports) => ({
    assets: { arm: { state: [{ sensor: "eye", reports, maxAgeMs: 60_000 }] } },
    rules: [rule("arm/spin", "T2_ACT", { fields: spin })],
  });

  it("only once a force has gone, even under a lease that was tightened to no force", async () => {
    const site = await openSite({ constraints: { maxForceNewtons: 40 }, policy: sensing(["speed", "force"]) });
    await site.lease({ assets: ["arm"], limits: { maxForceNewtons: 0 } });
    const statusAt = async (force) => {
      site.report("arm", { speed: { linearMps: 0, angularRadps: 0 }, force });
      await site.pass(100);
      return site.view("arm").stop?.status;
    };
    await statusAt(0);
    await site.send("arm/spin", { v: 0.5 });
    expect([await statusAt(400), await statusAt(400), site.stops("arm"), await statusAt(0)]).toEqual([
      "unconfirmed",
      "unconfirmed",
      ["FORCE_LIMIT"],
      "confirmed",
    ]);
  });

  it("never for a spin, by a sensor that reports only linear speed", async () => {
    const site = await openSite({ policy: sensing(["speed"]) });
    await site.lease({ assets: ["arm"] });
    site.report("arm", { speed: { linearMps: 0 } });
    await site.send("arm/spin", { v: 0.5 });
    await site.pass(1000);
    site.report("arm", { speed: { linearMps: 0 } });
    expect(site.view("arm").stop.status).toBe("unconfirmable");
    await site.estop("arm");
    await site.pass(1000);
    site.report("arm", { speed: { linearMps: 0 } });
    expect(site.view("arm").stop).toEqual({ cause: "ESTOP", status: "unconfirmable" });
  });

  it.each([
    [0.01, "confirmed"],
    [undefined, "unconfirmed"],
  ])("by a read-back within a tolerance of %s, and disturbs no later stream", async (tolerance, status) => {
    const lift = { resource: "fake://cart/lift", action: "send", params: { open: 0 }, tolerance };
    const cart = {
      safeCommands: [lift],
      state: [{ sensor: "eye", reports: ["position", "speed", "setpoints"], maxAgeMs: 60_000 }],
    };
    const site = await openSite({
      policy: { assets: { cart }, rules: [rule("cart/lift", "T2_ACT", { fields: setpoint })] },
    });
    const latch = await site.estop("cart");
    await site.pass(100);
    site.report("cart", { position: site.rover.pose, speed: { linearMps: 0 }, setpoints: { open: 0.001 } });
    expect(site.view("cart").stop.status).toBe(status);
    must(await site.reset(latch));
    await site.lease({ assets: ["cart"] });
    const before = site.events.length;
    expect(await verdicts(await site.stream(0.1, 1000, { resource: "fake://cart/drive" }))).toEqual(["allow"]);
    expect(site.events.slice(before)).toEqual([]);
  });
});

describe("stops do not", () => {
  it("fill the ledger, though each is sent", async () => {
    const site = await plant();
    must(await site.gateway.tokens.revoke(keys.root, site.token.id));
    const note = "x".repeat(2000);
    expect(
      await verdicts(Array.from({ length: 4000 }, (_, job) => site.send(`valve/cancel/${job}`, { note }))),
    ).toEqual(["allow"]);
    expect([site.valve.received.at(-1).name, (await site.records({ type: "stop" })).length < 2000]).toEqual([
      "3999",
      true,
    ]);
  });

  it("end a new lease, when they only repeat at an asset at rest", async () => {
    const site = await openSite({ leased: false });
    const token = await site.issue({ subject: keys.other });
    await site.stream(0, 200, { token });
    await site.lease();
    await site.stream(0, 200, { token });
    expect(site.leases()).toHaveLength(1);
  });
});
