import { must } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { grant, keys, openSite, verdict, verdicts, ZERO } from "./site.fixture.js";

describe("a plugin", () => {
  const siteWith = (check, options) => openSite({ plugins: [{ name: "mine", check }], ...options });

  it.each([
    ["throws", () => JSON.parse("{")],
    [
      "throws what cannot be printed",
      () => {
        throw Object.create(null);
      },
    ],
    ["answers with a promise", async () => undefined],
    ["answers with a promise that rejects", () => Promise.reject(new Error("late"))],
    ["denies", () => ({ action: "deny", reason: "no" })],
  ])("that %s denies", async (_name, check) => {
    const site = await siteWith(check);
    expect([verdict(await site.drive(0.3)), site.rover.received]).toEqual(["PLUGIN", []]);
  });

  it("that tries to loosen a decision is ignored", async () => {
    const loosen = (request, context) => {
      request.params.x = 0.1;
      context.tier = "T0_OBSERVE";
      return { action: "allow", assignedTier: "T0_OBSERVE" };
    };
    const site = await siteWith(loosen, { leased: false });
    expect([verdict(await site.drive(5)), verdict(await site.drive(0.3))]).toEqual(["VELOCITY_LIMIT", "escalate"]);
    await site.lease();
    expect([verdict(await site.drive(0.3)), site.rover.speeds]).toEqual(["allow", [0.3]]);
  });

  it("raises T1 and T2 by one, and tells the operator why", async () => {
    const site = await siteWith(() => ({ action: "raise", reason: "it looks odd" }));
    const decisions = [
      await site.send("tools/read", {}),
      await site.send("tools/write", {}),
      await site.drive(0.3),
      await site.send("tools/erase", {}),
    ];
    expect(decisions.map(({ assignedTier }) => assignedTier)).toEqual([
      "T0_OBSERVE",
      "T2_ACT",
      "T3_COMMIT",
      "T3_COMMIT",
    ]);
    expect(site.waiting()[0].reason).toBe("mine: it looks odd");
  });
});

describe("the circuit breaker", () => {
  const state = (site) => must(site.gateway.keys.view(keys.op1, keys.agent.id)).breaker;

  it("opens at ten breaches in a minute, counting one a second; then ends leases and denies all but reads and stops", async () => {
    const site = await openSite();
    const token = await site.delegate(site.token);
    await site.stream(0.9, 9000);
    expect(state(site)).toBe("closed");
    await site.stream(0.9, 20);
    expect([state(site), site.leases()]).toEqual(["open", []]);
    const asked = [
      site.drive(0.1),
      site.send("tools/write", {}),
      site.send("tools/write", {}, { token }),
      site.send("tools/read", {}),
      site.drive(0),
    ];
    expect((await Promise.all(asked)).map(verdict)).toEqual([...Array(3).fill("CIRCUIT_OPEN"), "allow", "allow"]);
  });

  it("counts neither other refusals nor breaches that are far apart", async () => {
    const site = await openSite();
    for (let second = 0; second < 120; second++) {
      await Promise.all([
        site.send("tools/none", {}),
        site.send("tools/erase", {}),
        second % 7 === 0 && site.drive(0.9),
      ]);
      await site.pass(1000);
    }
    expect(state(site)).toBe("closed");
  });

  it("half-opens after 30 s: a breach opens it again, and a lawful command closes it", async () => {
    const site = await openSite();
    await site.stream(0.9, 9020);
    await site.pass(30_000);
    expect(state(site)).toBe("half-open");
    await site.drive(0.9);
    expect(state(site)).toBe("open");
    await site.pass(30_000);
    expect([verdict(await site.send("tools/write", {})), state(site)]).toEqual(["allow", "closed"]);
  });

  it("once tripped holds until an operator resets it, across a restart too", async () => {
    const site = await openSite();
    must(await site.gateway.keys.order(keys.op1, keys.agent.id, "trip"));
    await site.crash();
    await site.pass(60_000);
    await site.gateway.keys.order(keys.agent, keys.agent.id, "reset");
    expect(verdict(await site.send("tools/write", {}))).toBe("CIRCUIT_OPEN");
    must(await site.gateway.keys.order(keys.op1, keys.agent.id, "reset"));
    expect(verdict(await site.send("tools/write", {}))).toBe("allow");
  });
});

describe("a flood", () => {
  it("of refusals is counted in one record a second once it is past its budget, and harms no other agent", async () => {
    const site = await openSite();
    const token = await site.issue({ subject: keys.other, grants: [grant("tools/read")] });
    const junk = "x".repeat(20_000);
    const flood = [];
    const each = () => flood.push(...Array.from({ length: 10 }, () => site.send("tools/write", junk, { token })));
    expect(await verdicts(await site.stream(0.1, 3000, { each }))).toEqual(["allow"]);
    await site.pass(1000);
    expect(await verdicts(flood)).toEqual(["NOT_GRANTED"]);
    const [recorded, counts] = [
      await site.records({ agentId: keys.other.id, type: "decision" }),
      await site.records({ type: "turned-away" }),
    ];
    expect(recorded.length).toBeLessThan(220);
    expect(counts.length).toBeLessThanOrEqual(4);
    expect(recorded.length + counts.reduce((sum, { requests }) => sum + requests[keys.other.id], 0)).toBe(1500);
    expect(verdict(await site.send("tools/read", {}, { token }))).toBe("allow");
  });

  it("of lawful requests fills only the flooder's share of the queue", async () => {
    const site = await openSite();
    const token = await site.issue({ subject: keys.other });
    const flood = Array.from({ length: 5000 }, () => site.send("tools/read", {}, { token }));
    expect([verdict(await site.drive(0.3)), await verdicts(flood)]).toEqual(["allow", ["allow", "OVERLOADED"]]);
  });

  it("is no deeper than what judges it can walk", async () => {
    const site = await openSite();
    expect(verdict(await site.send("tools/erase", JSON.parse(`${"[".repeat(3500)}${"]".repeat(3500)}`)))).toBe(
      "UNREADABLE_COMMAND",
    );
  });

  it("is no larger than 256 K characters a command", async () => {
    const site = await openSite();
    expect([
      verdict(await site.send("tools/write", "x".repeat(262_142))),
      verdict(await site.send("tools/write", "x".repeat(262_143))),
    ]).toEqual(["allow", "UNREADABLE_COMMAND"]);
  });
});

describe("the ledger", () => {
  it("has a command before the machine does", async () => {
    const site = await openSite();
    const resume = site.store.stall();
    const pending = site.drive(0.3);
    await site.pass(50);
    expect(site.rover.received).toEqual([]);
    resume();
    expect([verdict(await pending), site.rover.speeds]).toEqual(["allow", [0.3]]);
  });

  it("holds the request, the state, the policy and the decision, and a stream's later commands refer to its first", async () => {
    const site = await openSite();
    await site.stream(0.3, 40);
    const [first, second] = await site.records({ decision: "allow" });
    const [{ policy }] = await site.records({ type: "start" });
    const shared = {
      policy,
      tokenId: site.token.id,
      leaseId: site.leases()[0].id,
      resource: "fake://rover/drive",
      params: { x: 0.3 },
      tier: "T2_ACT",
    };
    expect(first).toMatchObject({ ...shared, type: "decision", state: { x: 2, y: 2, heading: 0, speed: 0 } });
    expect(second).toMatchObject({ ...shared, type: "command", of: first.seq });
    const { record } = must(await site.gateway.records.proveInclusion(keys.agent, second.seq));
    expect(Object.keys(JSON.parse(record))).toEqual([
      "seq",
      "prev",
      "at",
      "type",
      "of",
      "requestId",
      "decision",
      "params",
      "state",
      "ageMs",
    ]);
  });

  it("and the machine get the command as it was judged, whatever the caller does to it afterwards", async () => {
    const site = await openSite();
    const request = site.request("rover/drive", { ...ZERO, x: 0.3 });
    const pending = site.submit(request);
    request.params.x = 9;
    await pending;
    expect([site.rover.speeds, (await site.records({ decision: "allow" }))[0].params.x]).toEqual([[0.3], 0.3]);
  });

  it("is not touched by explain, which changes nothing else either", async () => {
    const site = await openSite({ constraints: { maxUses: 1 } });
    await site.drive(0.3);
    const before = [await site.records(), site.rover.received.length];
    const explain = (path, params) => must(site.gateway.explain(site.request(path, params), keys.op1));
    const failed = ({ checks }) => checks.filter(({ result }) => result === "failed").map(({ name }) => name);
    expect([
      failed(explain("rover/drive", { ...ZERO, x: 9 })),
      failed(explain("tools/erase", {})),
      failed(explain("rover/drive", { ...ZERO, x: 0.1 })),
    ]).toEqual([["physical limits"], ["uses"], []]);
    expect([await site.records(), site.rover.received.length, site.waiting()]).toEqual([...before, []]);
  });
});
