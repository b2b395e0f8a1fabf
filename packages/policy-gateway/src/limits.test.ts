import { ELL, must, why } from "@sint/core/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { grant, keys, LIMITS, openSite, rule, verdict, verdicts, ZERO } from "./site.fixture.js";

const withSensor = (asset, reports, maxAgeMs = 3_600_000) => ({
  assets: { [asset]: { state: [{ sensor: "eye", reports, maxAgeMs }] } },
});
const at = (x, y, more) => ({ position: { frame: "map", x, y, headingRad: 0, ...more }, speed: { linearMps: 0 } });

/** How far a point is inside the L, worked out for that one shape. */
const depthInEll = ({ x, y }) => Math.min(x, y, 10 - x, 10 - y, Math.hypot(Math.max(0, 4 - x), Math.max(0, 4 - y)));

describe("speed", () => {
  it.each([
    [{ x: 0.5 }, "allow"],
    [{ x: 0.3, y: 0.4 }, "allow"],
    [{ x: -0.5, yaw: -1 }, "allow"],
    [{ x: 0.51 }, "VELOCITY_LIMIT"],
    [{ x: -5 }, "VELOCITY_LIMIT"],
    [{ x: 0.4, y: 0.4 }, "VELOCITY_LIMIT"],
    [{ yaw: -1.01 }, "ANGULAR_VELOCITY_LIMIT"],
  ])("%o gets %s", async (velocity, expected) => {
    const site = await openSite();
    expect(verdict(await site.send("rover/drive", { ...ZERO, ...velocity }))).toBe(expected);
    expect(site.rover.command).toEqual(expected === "allow" ? { ...ZERO, ...velocity } : ZERO);
  });

  it("is refused with its limit, value and unit", async () => {
    const { denial } = await (await openSite()).drive(0.75);
    expect(denial).toMatchObject({
      limit: 0.5,
      value: 0.75,
      unit: "m/s",
      reason: "The speed of 0.75 m/s is over the limit of 0.5 m/s",
    });
  });

  it.each([[Number.NaN], [Infinity], [1e200], [null], ["0.3"], [[0.3]], [true], [10n], [undefined]])(
    "of %o is denied, and the moving asset is stopped",
    async (x) => {
      const site = await openSite({ constraints: { maxVelocityMps: "unlimited" } });
      await site.stream(0.3, 100);
      expect(verdict(await site.drive(x))).toBe("UNREADABLE_COMMAND");
      expect([site.rover.command, site.stops()]).toEqual([ZERO, ["UNREADABLE_COMMAND"]]);
    },
  );

  it.each([
    ["speed", { maxVelocityMps: undefined }, { x: 0.1 }],
    ["angular speed", { maxAngularVelocityRadps: undefined }, { yaw: 0.1 }],
    ["fence", { geofence: undefined }, { x: 0.1 }],
  ])(
    "is denied under a token with no limit for %s, and passes where that is unlimited",
    async (_name, missing, velocity) => {
      const send = async (constraints) =>
        verdict(await (await openSite({ constraints })).send("rover/drive", { ...ZERO, ...velocity }));
      expect([await send(missing), await send({ [Object.keys(missing)[0]]: "unlimited" })]).toEqual([
        "LIMIT_MISSING",
        "allow",
      ]);
    },
  );

  it("is denied on a resource that no rule matches, whatever the token grants", async () => {
    const site = await openSite();
    expect(verdict(await site.send("rover/robot1/drive", { ...ZERO, x: 0.1 }))).toBe("NO_RULE");
    expect(verdict(await site.send("rover/drive", { ...ZERO, x: 0.1 }, { action: "publish" }))).toBe("NO_RULE");
    expect(site.rover.received).toEqual([]);
  });

  it("above a lease's limit is scaled on every axis by one ratio", async () => {
    const site = await openSite({ leased: false });
    await site.lease({ limits: { maxVelocityMps: 0.25 } });
    const { action, transformations } = await site.drive(0.3, { y: -0.4, yaw: 1 });
    expect([action, transformations.constraintOverrides]).toEqual(["transform", { maxVelocityMps: 0.25 }]);
    expect(site.rover.command).toEqual({ x: 0.15, y: -0.2, yaw: 0.5 });
    expect(transformations.params).toEqual(site.rover.command);
  });

  it("as measured: 0.505 is nothing, and so is a short spike", async () => {
    const site = await openSite();
    for (const [speed, ms] of [
      [0.505, 1000],
      [0.7, 160],
      [0.54, 1000],
    ]) {
      site.rover.claimedSpeed = speed;
      expect(await verdicts(await site.stream(0.5, ms))).toEqual(["allow"]);
    }
    expect(site.stops()).toEqual([]);
  });

  it("as measured: 0.7 for half a second stops the machine, which gets no motion until it is at rest", async () => {
    const site = await openSite();
    site.rover.claimedSpeed = 0.7;
    expect(await verdicts(await site.stream(0.5, 500))).toEqual(["allow", "STOP_UNCONFIRMED"]);
    expect([site.stops(), site.rover.command]).toEqual([["VELOCITY_LIMIT"], ZERO]);
    site.rover.claimedSpeed = undefined;
    await site.pass(500);
    expect(verdict(await site.drive(0.5))).toBe("allow");
  });

  it("as the agent tells it can only count against the agent", async () => {
    const site = await openSite();
    expect(verdict(await site.drive(0.3, { physicalContext: { currentVelocityMps: 0.7 } }))).toBe("VELOCITY_LIMIT");
    expect(verdict(await site.drive(0.7, { physicalContext: { currentVelocityMps: 0 } }))).toBe("VELOCITY_LIMIT");
    expect(verdict(await site.drive(0.3, { physicalContext: { currentVelocityMps: 0.3 } }))).toBe("allow");
  });
});

describe("force", () => {
  it("is held to the token, scaled to the lease, and stopped when measured too high", async () => {
    const site = await openSite({ constraints: { maxForceNewtons: 40 }, policy: withSensor("arm", ["force"]) });
    site.report("arm", { force: 0 });
    await site.lease({ assets: ["arm"], limits: { maxForceNewtons: 20 } });
    expect(verdict(await site.send("arm/grip", { force: -80 }))).toBe("FORCE_LIMIT");
    expect((await site.send("arm/grip", { force: 40 })).transformations.params).toEqual({ force: 20 });
    site.report("arm", { force: 20 });
    expect(site.stops("arm")).toEqual([]);
    site.report("arm", { force: 25 });
    expect(site.stops("arm")).toEqual(["FORCE_LIMIT"]);
  });
});

describe("a fence", () => {
  it.each([
    ["inside", [2, 2], [9, 2], "allow"],
    ["outside", [2, 2], [11, 2], "GEOFENCE"],
    ["in the notch", [2, 2], [7, 7], "GEOFENCE"],
    ["inside, across the notch", [9, 2], [2, 9], "GEOFENCE"],
    ["inside, but nearer the edge than the asset's radius", [2, 2], [9.8, 2], "GEOFENCE"],
    ["inside, past a corner that the asset would clip", [5.8, 2], [2, 5.8], "GEOFENCE"],
    ["inside, from the margin", [0.1, 2], [2, 2], "allow"],
    ["inside, from outside", [-0.5, 2], [2, 2], "transform"],
    ["inside, from outside by a long way round", [-0.5, 2], [0.5, 9], "GEOFENCE"],
  ])("judges a goal %s", async (_name, [x, y], [goalX, goalY], expected) => {
    const site = await openSite();
    Object.assign(site.rover.pose, { x, y });
    await site.pass(20);
    expect(verdict(await site.send("rover/goal", { x: goalX, y: goalY, speed: 0.5 }))).toBe(expected);
    const sent = { allow: [0.5], transform: [0.1], GEOFENCE: [] }[expected];
    expect(site.rover.received.map(({ params }) => params.speed)).toEqual(sent);
  });

  it("judges every leg of a path", async () => {
    const fields = { "/points": { quantity: "path", unit: "cm" } };
    const site = await openSite({
      policy: { rules: [rule("rover/route", "T2_ACT", { fields, frame: "map", speedMps: 0.4 })] },
    });
    expect(
      verdict(
        await site.send("rover/route", {
          points: [
            [900, 200],
            [200, 900],
          ],
        }),
      ),
    ).toBe("GEOFENCE");
    expect(
      verdict(
        await site.send("rover/route", {
          points: [
            [900, 200],
            [200, 200],
            [200, 900],
          ],
        }),
      ),
    ).toBe("allow");
  });

  it.each([0, 0.785, 2, Math.PI, -1])(
    "slows full speed held at heading %d, and the machine comes to rest inside",
    async (headingRad) => {
      const site = await openSite();
      site.rover.pose.headingRad = headingRad;
      let least = Infinity;
      const decisions = await site.stream(0.5, 24_000, {
        each: () => (least = Math.min(least, depthInEll(site.rover.pose))),
      });
      expect(await verdicts(decisions)).toEqual(["allow", "transform"]);
      expect([site.rover.speed, site.stops()]).toEqual([0, []]);
      expect(least).toBeGreaterThan(0.3);
      expect(least).toBeLessThan(0.4);
      await site.stream(-0.5, 2000);
      expect(site.rover.speed).toBeCloseTo(0.5);
    },
  );

  it("keeps the whole machine inside, whatever an agent sends and whenever it falls silent", async () => {
    const leg = fc.record({
      course: fc.integer({ min: 0, max: 11 }),
      yaw: fc.constantFrom(0, 0, 0.3, -1, 1),
      ms: fc.constantFrom(100, 1000, 5000),
      silent: fc.boolean(),
    });
    let [least, farthest] = [Infinity, 0];
    await fc.assert(
      fc.asyncProperty(fc.array(leg, { minLength: 10, maxLength: 10 }), async (legs) => {
        const site = await openSite({ constraints: { maxVelocityMps: 1.5 } });
        site.clock.every(20, () => {
          least = Math.min(least, depthInEll(site.rover.pose));
          farthest = Math.max(farthest, site.rover.pose.x, site.rover.pose.y);
        });
        for (const { course, yaw, ms, silent } of legs) {
          await site.stream(1.499 * Math.cos(course * 0.5236), ms, { y: 1.499 * Math.sin(course * 0.5236), yaw });
          if (silent) await site.pass(1000);
        }
        expect(least).toBeGreaterThan(0.2);
      }),
      { seed: 8, numRuns: 25, endOnFailure: true },
    );
    expect(farthest).toBeGreaterThan(8);
  });

  it("from outside denies going further out, and lets the asset creep back in", async () => {
    const site = await openSite();
    site.rover.pose.x = -0.5;
    await site.pass(20);
    expect([verdict(await site.drive(-0.05)), verdict(await site.drive(0, { y: 0.05 }))]).toEqual([
      "GEOFENCE",
      "GEOFENCE",
    ]);
    expect([verdict(await site.drive(0.05)), verdict(await site.drive(0, { yaw: 0.5 }))]).toEqual(["allow", "allow"]);
    await site.stream(0.5, 4000);
    expect(Math.max(...site.rover.speeds)).toBe(0.1);
    await site.stream(0.5, 7000);
    expect([site.rover.speed, site.stops()]).toEqual([0.5, []]);
  });

  it("stops a goal whose machine heads for it all the same", async () => {
    const site = await openSite();
    await site.send("rover/goal", { x: 9, y: 2, speed: 0.5 });
    site.rover.command = { ...ZERO, y: -0.5 };
    await site.pass(6000);
    expect([site.stops(), site.rover.speed]).toEqual([["GEOFENCE"], 0]);
    expect(depthInEll(site.rover.pose)).toBeGreaterThan(0.25);
  });

  it("denies motion with no position, with a stale one, and with one in another frame", async () => {
    const site = await openSite();
    await site.lease({ assets: ["cart"] });
    const drive = async () => verdict(await site.send("cart/drive", { ...ZERO, x: 0.1 }));
    expect(await drive()).toBe("STATE_STALE");
    site.report("cart", at(2, 2, { frame: "odom" }));
    expect(await drive()).toBe("FRAME_MISMATCH");
    site.report("cart", at(2, 2, { headingRad: undefined }));
    expect(await drive()).toBe("STATE_STALE");
    site.report("cart", at(2, 2));
    expect(await drive()).toBe("allow");

    await site.stream(0.3, 100);
    site.rover.reporting = false;
    expect(await verdicts(await site.stream(0.3, 600))).toEqual(["allow", "STATE_STALE"]);
    expect([site.stops(), site.rover.command]).toEqual([["STATE_STALE"], ZERO]);
  });

  it("is kept when positions keep coming but grow old on their way", async () => {
    const site = await openSite();
    site.rover.pose.x = 7;
    const each = () => Object.assign(site.rover, { lagMs: Math.min(3000, site.rover.lagMs + 10) });
    await site.stream(0.5, 10_000, { each });
    expect([new Set(site.stops()), site.rover.speed, site.rover.pose.x < 9.7]).toEqual([
      new Set(["STATE_STALE"]),
      0,
      true,
    ]);
  });

  it("holds a climb to its altitude band, measured from the same reference", async () => {
    const fields = { "/up": { quantity: "velocityZ", unit: "m/s" } };
    const geofence = { ...LIMITS.geofence, altitude: { minM: 400, maxM: 430, reference: "amsl" } };
    const site = await openSite({
      constraints: { geofence },
      policy: { rules: [rule("cart/climb", "T2_ACT", { fields })] },
    });
    await site.lease({ assets: ["cart"] });
    const climb = async (z, up, altitudeReference = "amsl") => {
      site.report("cart", at(2, 2, { z, altitudeReference }));
      const decision = await site.send("cart/climb", { up });
      await site.send("cart/climb", { up: 0 });
      return decision.transformations?.params.up ?? verdict(decision);
    };
    expect([await climb(415, 0.5), await climb(429.7, 0.5), await climb(429.7, -0.5)]).toEqual(["allow", 0, "allow"]);
    expect(await climb(429.5, 0.5)).toBeCloseTo(0.27, 1);
    expect([await climb(431, 0.1), await climb(431, -0.5), await climb(415, 0.1, "ellipsoid")]).toEqual([
      "GEOFENCE",
      -0.1,
      "FRAME_MISMATCH",
    ]);
  });

  it("across the antimeridian is open at 180°, and closed at its own edge", async () => {
    const polygon = [
      [179.999, -17.001],
      [-179.999, -17.001],
      [-179.999, -16.999],
      [179.999, -16.999],
    ];
    const site = await openSite({ constraints: { geofence: { frame: "wgs84", include: [{ polygon }] } } });
    await site.lease({ assets: ["cart"] });
    const eastward = async (lon) => {
      site.report("cart", at(lon, -17, { frame: "wgs84" }));
      return verdict(await site.send("cart/drive", { ...ZERO, x: 0.5 }));
    };
    expect([await eastward(179.999999), await eastward(-179.9999), await eastward(-179.999005)]).toEqual([
      "allow",
      "allow",
      "transform",
    ]);
  });

  it("that crosses itself is refused at registration", async () => {
    const site = await openSite();
    const geofence = { frame: "map", include: [{ polygon: ELL.with(1, [10, 4]).with(2, [10, 0]) }] };
    expect(
      why(await site.gateway.tokens.register(keys.agent, site.sign(site.token, { constraints: { geofence } }))),
    ).toContain("crosses itself");
  });
});

describe("a human", () => {
  const slowly = (asset) => [rule(`${asset}/**`, "T2_ACT", { humanSpeedMps: 0.1 })];

  it("whom the sensor reports counts, whatever the request says; so does one whom only the agent sees", async () => {
    const site = await openSite({ policy: withSensor("rover", ["human"]) });
    const tierWith = async (sensed, humanDetected) => {
      site.report("rover", { human: sensed });
      const { action, assignedTier } = await site.drive(0.3, { physicalContext: { humanDetected } });
      return `${action} ${assignedTier}`;
    };
    expect([await tierWith(true, false), await tierWith(false, true), await tierWith(false, false)]).toEqual([
      "escalate T3_COMMIT",
      "escalate T3_COMMIT",
      "allow T2_ACT",
    ]);
  });

  it("is assumed while the sensor is silent", async () => {
    const site = await openSite({ policy: withSensor("rover", ["human"], 200) });
    site.report("rover", { human: false });
    expect(await verdicts(await site.stream(0.3, 400))).toEqual(["allow", "escalate"]);
    expect(site.stops()).toEqual(["HUMAN"]);
  });

  it("stops a goal, unless a quorum has approved motion near humans", async () => {
    const site = await openSite({ policy: withSensor("rover", ["human"]) });
    const goal = () => site.send("rover/goal", { x: 9, y: 2, speed: 0.5 });
    site.report("rover", { human: false });
    await goal();
    site.report("rover", { human: true });
    expect(site.rover.received.map(({ name }) => name)).toEqual(["goal", "drive", "cancel"]);
    await site.approve(await goal());
    expect(verdict(await goal())).toBe("allow");
    await site.pass(1000);
    expect(site.stops()).toEqual(["HUMAN"]);
  });

  it("slows the rim of an asset that turns in place", async () => {
    const site = await openSite({ policy: { rules: slowly("rover") } });
    await site.drive(0, { yaw: 1, physicalContext: { humanDetected: true } });
    expect(site.rover.command.yaw * 0.3).toBeCloseTo(0.1, 3);
  });

  it.each([[{ human: true }], [{ interlock: true }]])(
    "or an interlock holds back a setpoint that was being recorded: %o",
    async (state) => {
      const site = await openSite({ policy: withSensor("valve", ["human", "interlock"]) });
      site.report("valve", { human: false, interlock: false });
      await site.lease({ assets: ["valve"] });
      const pending = site.send("valve/set", { open: 80 });
      site.report("valve", state);
      expect([(await pending).action, site.valve.received]).toEqual(["deny", []]);
    },
  );

  it("slows a stream where the rule names a speed", async () => {
    const site = await openSite({ policy: { ...withSensor("rover", ["human"]), rules: slowly("rover") } });
    site.report("rover", { human: false });
    await site.stream(0.5, 1000);
    site.report("rover", { human: true });
    expect(await verdicts(await site.stream(0.5, 2000))).toEqual(["transform"]);
    expect([site.rover.command.x, site.stops(), site.waiting()]).toEqual([0.1, [], []]);
  });

  it.each([
    [0.1, []],
    [0.5, ["VELOCITY_LIMIT"]],
  ])(
    "has a goal's caller slow down where the rule names a speed; at %d m/s the stops are %o",
    async (linearMps, stops) => {
      const site = await openSite({
        policy: { ...withSensor("cart", ["position", "speed", "human"]), rules: slowly("cart") },
      });
      await site.lease({ assets: ["cart"] });
      site.report("cart", { ...at(2, 2), human: false });
      await site.send("cart/goal", { x: 9, y: 2, speed: 0.5 });
      site.report("cart", { speed: { linearMps: 0.5 } });
      site.report("cart", { human: true });
      expect(site.events.filter(({ type }) => type === "slow")).toMatchObject([{ asset: "cart", maxVelocityMps: 0.1 }]);
      await site.pass(400);
      site.report("cart", { speed: { linearMps } });
      await site.pass(600);
      expect(site.stops("cart")).toEqual(stops);
    },
  );
});

describe("other state", () => {
  it("slows for an obstacle, and stops for one that is too near", async () => {
    const site = await openSite({ policy: withSensor("rover", ["obstacle"]) });
    site.report("rover", { obstacle: 5 });
    expect(await verdicts(await site.stream(0.5, 1000))).toEqual(["allow"]);
    site.report("rover", { obstacle: 0.25 });
    expect((await site.drive(0.5)).transformations.reason).toContain("an obstacle");
    site.report("rover", { obstacle: 0.1 });
    expect(site.stops()).toEqual(["OBSTACLE"]);
  });

  it("blocks T2 while an interlock is open or silent, and not reads", async () => {
    const site = await openSite({ policy: withSensor("rover", ["interlock"]) });
    expect([verdict(await site.drive(0.3)), verdict(await site.send("rover/camera/a", {}))]).toEqual([
      "INTERLOCK",
      "allow",
    ]);
    site.report("rover", { interlock: false });
    expect(verdict(await site.drive(0.3))).toBe("allow");
    site.report("rover", { interlock: true });
    expect(site.rover.command).toEqual(ZERO);
  });

  it("comes only from its configured source", async () => {
    const site = await openSite();
    expect(why(site.gateway.assets.report(keys.agent, "cart", at(2, 2)))).toContain("not the configured source");
    expect(why(site.gateway.assets.report(keys.sensor, "cart", { ...at(2, 2), human: false }))).toContain(
      "source of human",
    );
    expect(why(site.gateway.assets.report(keys.sensor, "cart", at(Number.NaN, 2)))).toContain("position.x");
    expect(site.view("cart").silent).toEqual(["position", "speed"]);
  });
});

describe("a zero velocity passes", () => {
  it.each([
    ["with no lease", { leased: false }, () => {}],
    [
      "past the rate limit",
      { constraints: { rateLimit: { maxCalls: 1, windowMs: 60_000 } } },
      (site) => site.drive(0.3),
    ],
    ["outside the fence", {}, (site) => Object.assign(site.rover.pose, { x: -5 })],
    ["during an e-stop", {}, (site) => site.estop()],
    ["with no position", {}, (site) => Object.assign(site.rover, { reporting: false })],
    ["under a revoked token", {}, async (site) => must(await site.gateway.tokens.revoke(keys.root, site.token.id))],
    ["with the breaker open", {}, (site) => site.gateway.keys.order(keys.op1, keys.agent.id, "trip")],
    ["with a full disk", {}, (site) => Object.assign(site.store, { full: true }) && site.send("tools/read", {})],
    ["when a plugin throws", { plugins: [{ name: "broken", check: () => JSON.parse("{") }] }, () => {}],
  ])("%s", async (_name, options, prepare) => {
    const site = await openSite(options);
    await prepare(site);
    await site.pass(1000);
    expect((await site.drive(-0.3)).action).not.toBe("allow");
    site.rover.received.length = 0;
    expect(verdict(await site.drive(0))).toBe("allow");
    expect(site.rover.speeds).toEqual([0]);
  });

  it("only on a granted resource", async () => {
    const site = await openSite({ grants: [grant("tools/read")], leased: false });
    expect([verdict(await site.drive(0)), site.rover.received]).toEqual(["NOT_GRANTED", []]);
  });
});

describe("a setpoint", () => {
  async function valveWith(range, policy) {
    const site = await openSite({ grants: [grant("valve/**"), grant("valve/set", range)], leased: false, policy });
    await site.lease({ assets: ["valve"] });
    return [site, async (open) => verdict(await site.send("valve/set", { open }))];
  }

  it("is held to its range, though a wider grant matches too", async () => {
    const [site, set] = await valveWith({ open: { min: 0, max: 80 } });
    expect([await set(80), await set(80.1), await set(-1), await set("50"), await set(null)]).toEqual([
      "allow",
      "SETPOINT_RANGE",
      "SETPOINT_RANGE",
      "SETPOINT_RANGE",
      "UNREADABLE_COMMAND",
    ]);
    expect(verdict(await site.send("valve/set", { open: 1, force: true }))).toBe("UNREADABLE_COMMAND");
    expect(site.valve.received.map(({ params }) => params)).toEqual([{ open: 80 }]);
  });

  it("is held to its allowed values", async () => {
    const [, set] = await valveWith({ open: { values: ["half", 0] } });
    expect([await set("half"), await set(0), await set("0"), await set(false)]).toEqual([
      "allow",
      "allow",
      "SETPOINT_RANGE",
      "SETPOINT_RANGE",
    ]);
  });

  it("is denied when the token limits a name that the resource lacks", async () => {
    const [, set] = await valveWith({ opne: { max: 80 } });
    expect(await set(100)).toBe("UNREADABLE_COMMAND");
  });

  it("takes no step from the value of a sensor that has fallen silent", async () => {
    const [site, set] = await valveWith({ open: { maxStep: 10 } }, withSensor("valve", ["setpoints"], 500));
    site.report("valve", { setpoints: { open: 50 } });
    expect(await set(55)).toBe("allow");
    await site.pass(510);
    expect(await set(55)).toBe("STATE_STALE");
  });

  it("steps from a value that is known, and from the worst of those in flight", async () => {
    const [site, set] = await valveWith({ open: { maxStep: 10 } }, withSensor("valve", ["setpoints"]));
    expect(await set(5)).toBe("STATE_STALE");
    site.report("valve", { setpoints: { open: 50 } });
    expect([await set(61), await set(60), await set(70)]).toEqual(["SETPOINT_STEP", "allow", "allow"]);
    expect(await Promise.all([set(80), set(60), set(90)])).toEqual(["allow", "SETPOINT_STEP", "SETPOINT_STEP"]);
    // A decision that is not delivered moves nothing, so it is no step to climb on.
    await site.gateway.intercept(site.request("valve/set", { open: 90 }), keys.agent);
    expect(await set(100)).toBe("SETPOINT_STEP");
  });
});
