import { must } from "@sint/core/testing";
import { delegateToken } from "@sint/gate-capability-tokens";
import { describe, expect, it } from "vitest";
import { rawAgent, roslibAgent } from "./agents.fixture.js";
import { LIMITS, PATIENT, serveSite, twist, verdict } from "./site.fixture.js";

// I-G3's crashes and I-G2's full disk are in faults.test.ts, and I-S1 is isolation.test.ts.

async function driving(options, token) {
  const site = await serveSite({ config: { rover: PATIENT }, ...options });
  if (token) {
    site.token = await site.issue(token);
    await site.lease();
  }
  const agent = await roslibAgent(await site.endpoint());
  agent.stream(0.1);
  await expect.poll(() => site.rover.body.speedMps).toBe(0.1);
  return [site, agent];
}

async function expectStoppedFor(site, cause) {
  await expect.poll(() => site.rover.body.speedMps).toBe(0);
  expect((await site.records({ type: "stop", asset: "rover" })).map((record) => record.cause)).toContain(cause);
}

describe("I-G1: one place decides", () => {
  it("so a Twist is judged alike on the wire, over HTTP, by the command line and in explain", async () => {
    const site = await serveSite();
    const wire = await rawAgent(await site.endpoint());
    for (const [params, code] of [
      [twist(0.6), "VELOCITY_LIMIT"],
      [twist(0, 2), "ANGULAR_VELOCITY_LIMIT"],
      [{ linear: { x: "0.1" } }, "UNREADABLE_COMMAND"],
    ]) {
      const request = { tokenId: site.token.id, resource: "ros2://rover/cmd_vel", action: "publish", params };
      const agent = site.as("agent");
      const typed = await site.sint(
        `execute ros2:///cmd_vel publish ${JSON.stringify(params)} --token ${site.token.id} --key keys/site/agent.key --json`,
      );
      const decisions = [
        await agent.intercept(request),
        await agent.execute(request),
        await agent.explain(request),
        JSON.parse(typed.stdout),
      ];
      expect(decisions.map(verdict)).toEqual(Array(4).fill(code));
      wire.publish(params);
      await expect.poll(() => wire.errors().at(-1)).toBe(`${code}: ${decisions[0].denial.reason}`);
    }
    expect(site.received).toEqual([]);
    expect([verdict(await site.drive(0.2)), await site.records({ decision: "deny" })]).toMatchObject([
      "allow",
      { length: 12 },
    ]);
    await expect.poll(() => site.speeds[0]).toBe(0.2);
  });
});

describe("I-G2: the e-stop is unconditional", () => {
  it("so an agent with a revoked token raises it, and every action under way is rolled back", async () => {
    const [site] = await driving();
    const revoked = await site.issue({ subject: "other" });
    await site.as("root").tokens.revoke(revoked.id);
    const { requestId } = await site.note("open");
    await site.as("other").estop.raise();
    await expectStoppedFor(site, "ESTOP");
    expect([(await site.as("agent").actions.get(requestId)).state, await site.as("op1").leases.list()]).toEqual([
      "ROLLEDBACK",
      [],
    ]);
    expect(site.speeds.slice(site.speeds.lastIndexOf(0.1) + 1)).toEqual(site.speeds.slice(site.speeds.indexOf(0)));
  });
});

describe("I-G3: the ledger only grows", () => {
  it("so each checkpoint is consistent with the last, and every command that arrived can be proved", async () => {
    const site = await serveSite();
    const key = "--key keys/site/verifier.key";
    await site.sint.json(`ledger checkpoint ${key} --out before.txt`);
    const { requestId } = await site.drive(0.25);
    const { seq } = (await site.records({ type: "decision" })).find((record) => record.requestId === requestId);
    expect(
      JSON.parse((await site.sint.json(`ledger prove ${seq} ${key} --public-key keys/gateway.pub`)).record).params,
    ).toEqual(site.received[0].value);
    expect((await site.sint(`ledger prove --since before.txt ${key}`)).stdout).toContain("unchanged");
    expect((await site.sint(`ledger prove ${seq} ${key} --public-key ${site.keys.root.id}`)).code).toBe(1);
  });
});

describe("I-G4: motion ends with its authority", () => {
  it.each([
    ["the agent goes silent", (_site, agent) => agent.fallSilent(), "WATCHDOG"],
    ["the agent disconnects", (_site, agent) => [agent.fallSilent(), agent.ros.close()], "DISCONNECTED"],
    ["its token is revoked", (site) => site.as("op1").tokens.revoke(site.token.id), "TOKEN_REVOKED"],
    ["its lease expires", (site) => site.lease({ durationMs: 300 }), "LEASE_EXPIRED"],
    ["odometry stops", (site) => Object.assign(site.rover, { reporting: false }), "STATE_STALE"],
  ])("so the rover is stopped when %s", async (_name, end, cause) => {
    const [site, agent] = await driving();
    await end(site, agent);
    await expectStoppedFor(site, cause);
  });

  it("so the rover is stopped when its token expires", async () => {
    const [site] = await driving({ leased: false }, { expiresIn: "2s" });
    await expectStoppedFor(site, "TOKEN_EXPIRED");
  });

  it("so a lost link gets the safe command first when it returns", async () => {
    const [site, agent] = await driving();
    await site.rover.close();
    await expect
      .poll(() => site.view())
      .toMatchObject({ link: "down", stop: { cause: "LINK_DOWN", status: "unconfirmed" } });
    await expect.poll(() => agent.errors).toContainEqual(expect.stringContaining("LINK_DOWN"));
    site.received.length = 0;
    await site.startRover({ port: site.rover.port });
    await expect.poll(() => site.speeds.length).toBeGreaterThan(0);
    expect(site.speeds[0]).toBe(0);
  });

  it("so the caller of an asset with no bridge hears of the stop on the event stream", async () => {
    const site = await serveSite();
    const [agent, sensor] = [site.as("agent"), site.as("sensor")];
    await sensor.assets.report("cart", {
      position: { frame: "map", x: 2, y: 2, headingRad: 0 },
      speed: { linearMps: 0.3 },
    });
    const heard = [];
    for await (const { type, cause, status } of agent.events()) {
      heard.push(cause ?? status ?? type);
      if (type === "ready")
        heard.push(
          verdict(
            await agent.intercept({
              tokenId: site.token.id,
              resource: "http://cart/drive",
              action: "post",
              params: { vx: 0.3 },
            }),
          ),
        );
      if (type === "stop") await sensor.assets.report("cart", { speed: { linearMps: 0 } });
      if (type === "stop.settled") break;
    }
    expect([...new Set(heard)]).toEqual(["ready", "allow", "WATCHDOG", "confirmed"]);
  });
});

describe("I-G5: it fails closed", () => {
  it("so what is unknown, not finite or makes a plugin throw is denied, and a stop still passes", async () => {
    const plugin = `export default { name: "picky", check(request) { if (request.params?.linear?.x === 0.13) throw new Error("unlucky"); } };`;
    const site = await serveSite({ config: { plugins: ["picky.mjs"] }, files: { "picky.mjs": plugin } });
    const refused = [
      await site.drive(0.13),
      await site.drive(Number.NaN),
      await site.drive(0.1, { resource: "ros2://rover/robot1/cmd_vel" }),
      await site.drive(0.1, { resource: "ros2://rover/odom" }),
    ];
    expect([refused.map(verdict), site.received]).toEqual([["PLUGIN", "UNREADABLE_COMMAND", "NO_RULE", "NO_RULE"], []]);
    expect([verdict(await site.drive(0.12)), verdict(await site.drive(0))]).toEqual(["allow", "allow"]);
    await expect.poll(() => site.speeds.slice(0, 2)).toEqual([0.12, 0]);
  });
});

describe("I-T1: delegation only narrows", () => {
  it("so a wider child is refused, and a narrower one is held to both", async () => {
    const site = await serveSite({ leased: false });
    const child = (constraints) =>
      must(delegateToken(site.token, { constraints }, { key: site.keys.agent, subject: site.keys.other.id }));
    await expect(site.as("agent").tokens.register(child({ maxVelocityMps: 0.6 }))).rejects.toThrow(
      "a speed of 0.6 m/s",
    );
    const token = child({ maxVelocityMps: 0.2 });
    await site.as("agent").tokens.register(token);
    await site.lease({}, token);
    const send = async (params) =>
      verdict(
        await site.as("other").execute({ tokenId: token.id, resource: "ros2:///cmd_vel", action: "publish", params }),
      );
    expect([await send(twist(0.3)), await send(twist(0.1, 1.1)), await send(twist(0.2, 1))]).toEqual([
      "VELOCITY_LIMIT",
      "ANGULAR_VELOCITY_LIMIT",
      "allow",
    ]);
  });
});

describe("I-T2: a token needs its chain and its holder", () => {
  it("so a self-made token is refused, and a stolen one is of no use", async () => {
    const site = await serveSite();
    await expect(site.as("other").me()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
    await expect(site.as("op1").tokens.register(site.sign({ issuer: "op1" }))).rejects.toThrow(
      "not a configured issuer",
    );
    await site.issue({ subject: "other" });
    const stolen = { tokenId: site.token.id, resource: "ros2:///cmd_vel", action: "publish", params: twist(0.1) };
    const thief = site.as("other");
    expect([
      verdict(await thief.execute(stolen)),
      verdict(await thief.execute({ ...stolen, agentId: site.keys.agent.id })),
    ]).toEqual(["TOKEN_UNKNOWN", "IDENTITY_MISMATCH"]);
    await expect(thief.credentials.create(site.token.id)).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect([site.received.length, verdict(await site.as("agent").execute(stolen))]).toEqual([0, "allow"]);
  });
});

describe("I-T3: limits live in the signed token", () => {
  it("so neither an edit, a lease nor a rule can widen them", async () => {
    const site = await serveSite({
      leased: false,
      config: { rules: [{ resource: "ros2:///cmd_vel", actions: ["publish"], tier: "T2_ACT", humanSpeedMps: 9 }] },
    });
    await expect(
      site.as("root").tokens.register({ ...site.sign(), constraints: { ...LIMITS, maxVelocityMps: 5 } }),
    ).rejects.toThrow("signature");
    await expect(site.lease({ limits: { maxVelocityMps: 5 } })).rejects.toThrow("only be tightened");
    await site.lease({ limits: { maxVelocityMps: 0.25 } });
    const near = { physicalContext: { humanDetected: true } };
    expect([verdict(await site.drive(0.6, near)), verdict(await site.drive(0.5, near))]).toEqual([
      "VELOCITY_LIMIT",
      "transform",
    ]);
    await expect.poll(() => site.speeds[0]).toBe(0.25);
  });
});
