import { voteStatement } from "@sint/core";
import { must, why } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { grant, keys, openSite, rule, verdict, verdicts, ZERO } from "./site.fixture.js";

const step = (path) => ({ resource: `fake://${path}`, actions: ["send"] });
const forbidding = (...paths) => ({ sequences: [{ name: "forbidden", steps: paths.map(step), withinMs: 10_000 }] });

describe("a motion", () => {
  it("makes one approval of 500 commands, and none of them reaches the machine, then or later", async () => {
    const site = await openSite({ leased: false });
    const decisions = await Promise.all(await site.stream(0.3, 10_000));
    expect(decisions).toHaveLength(500);
    expect(new Set(decisions.map(({ escalation }) => escalation.approvalId))).toEqual(
      new Set(site.waiting().map(({ id }) => id)),
    );
    expect(site.waiting()).toMatchObject([
      {
        tier: "T2_ACT",
        quorum: 1,
        failsafes: { rover: "none" },
        terms: { durationMs: 60_000, limits: { maxVelocityMps: 0.5 } },
      },
    ]);
    await site.approve(decisions[0]);
    await site.pass(1000);
    expect(site.rover.received).toEqual([]);
    expect([verdict(await site.drive(0.2)), site.rover.speeds]).toEqual(["allow", [0.2]]);
  });

  it("gets a lease that starts at the last vote, and covers no setpoint and no other asset", async () => {
    const site = await openSite({ leased: false, policy: { rules: [rule("rover/horn", "T2_ACT")] } });
    const asked = await site.drive(0.3);
    await site.pass(100_000);
    await site.approve(asked);
    await site.pass(59_000);
    site.report("cart", { position: site.rover.pose, speed: { linearMps: 0 } });
    expect([
      verdict(await site.drive(0.3)),
      verdict(await site.send("rover/horn", {})),
      verdict(await site.send("cart/drive", { ...ZERO, x: 0.1 })),
    ]).toEqual(["allow", "escalate", "escalate"]);
  });

  it("gets a lease long enough for its goal, up to the maximum", async () => {
    const site = await openSite({ leased: false, policy: { maxLeaseMs: 200_000 } });
    const durationFor = async (speed) => {
      await site.send("rover/goal", { x: 9, y: 2, speed }, { token: await site.issue() });
      return site.waiting().at(-1).terms.durationMs;
    };
    expect([await durationFor(0.5), await durationFor(0.1), await durationFor(0.01)]).toEqual([
      60_000, 115_000, 200_000,
    ]);
  });

  it("goes on without a gap when its lease is renewed", async () => {
    const site = await openSite({ leased: false });
    await site.lease({ durationMs: 2000 });
    const each = async () => {
      for (const { id } of site.waiting()) must(await site.vote(id));
    };
    expect(await verdicts(await site.stream(0.3, 6000, { each }))).toEqual(["allow"]);
    expect(site.rover.speeds).toEqual(Array(300).fill(0.3));
    expect((await site.records({ type: "lease" })).filter(({ renews }) => renews).length).toBeGreaterThanOrEqual(3);
  });

  it("is never the work of two agents at once", async () => {
    const site = await openSite({ leased: false });
    const token = await site.issue({ subject: keys.other });
    const [mine, theirs] = [await site.drive(0.3), await site.drive(-0.2, { token })];
    await site.approve(mine);
    expect(why(await site.vote(theirs.escalation.approvalId))).toContain("leased to another agent");
    expect(
      await verdicts(
        await site.stream(0.3, 200, {
          each: async () => expect(verdict(await site.drive(-0.2, { token }))).toBe("ASSET_LEASED"),
        }),
      ),
    ).toEqual(["allow"]);
    expect(new Set(site.rover.speeds)).toEqual(new Set([0.3]));
    must(await site.gateway.leases.release(keys.op1, site.leases()[0].id));
    await site.approve(theirs);
    expect([verdict(await site.drive(-0.2, { token })), verdict(await site.drive(0.3))]).toEqual([
      "allow",
      "ASSET_LEASED",
    ]);
  });

  it("passes to the same agent's renewed token once that is approved", async () => {
    const site = await openSite();
    const token = await site.issue();
    await site.approve(await site.drive(0.2, { token }));
    expect([verdict(await site.drive(0.2, { token })), site.leases().map(({ tokenId }) => tokenId)]).toEqual([
      "allow",
      [token.id],
    ]);
  });

  it("that the rules make T3 gets one use, and is stopped when that authority ends", async () => {
    const site = await openSite({ leased: false, policy: { rules: [rule("rover/goal", "T3_COMMIT")] } });
    const goal = () => site.send("rover/goal", { x: 9, y: 2, speed: 0.5 });
    await site.approve(await goal());
    expect([verdict(await goal()), site.stops()]).toEqual(["allow", []]);
    await site.pass(60_000);
    expect([site.stops(), verdict(await goal()), verdict(await site.drive(0.1))]).toEqual([
      ["LEASE_EXPIRED"],
      "escalate",
      "escalate",
    ]);
  });
});

describe("a goal that is approved once", () => {
  const GOAL = { x: 9, y: 2, speed: 0.4 };
  const tighten = (site, { escalation }, terms) =>
    site.gateway.approvals.tighten(keys.op1, escalation.approvalId, terms);

  it("runs, and allows no other motion and no second run", async () => {
    const site = await openSite({ leased: false });
    const asked = await site.send("rover/goal", GOAL);
    expect(must(await tighten(site, asked, { once: true }))).toMatchObject({
      terms: { kind: "use", params: GOAL },
      reading: { kind: "motion", needs: { maxVelocityMps: 0.4 }, path: { frame: "map", points: [[9, 2]] } },
    });
    await site.approve(asked);
    for (const [params, action] of [
      [{ ...GOAL, x: 8 }, "escalate"],
      [GOAL, "allow"],
      [GOAL, "escalate"],
    ])
      expect(verdict(await site.send("rover/goal", params))).toBe(action);
    expect(verdict(await site.drive(0.1))).toBe("escalate");
    expect(site.rover.received.filter(({ name }) => name === "goal")).toMatchObject([{ params: GOAL }]);
  });

  it("is the newest that has asked, and leaves any later one to an approval of its own", async () => {
    const site = await openSite({ leased: false });
    await site.send("rover/goal", { ...GOAL, x: 5 });
    const asked = await site.send("rover/goal", GOAL);
    await site.send("rover/goal", GOAL);
    await site.drive(0.1);
    expect(site.waiting()).toMatchObject([{ request: { params: GOAL }, revision: 1 }]);
    must(await tighten(site, asked, { once: true }));
    for (const params of [GOAL, { ...GOAL, x: 6 }]) await site.send("rover/goal", params);
    expect(site.waiting()).toMatchObject([
      { terms: { kind: "use", params: GOAL } },
      { terms: { kind: "lease" }, request: { params: { x: 6 } } },
    ]);
    await site.approve(asked);
    expect([site.waiting().length, verdict(await site.send("rover/goal", GOAL))]).toEqual([1, "allow"]);
  });

  it("cannot shed limits that an operator has tightened, nor be a stream", async () => {
    const site = await openSite({ leased: false });
    const [asked, limits] = [await site.send("rover/goal", GOAL), { maxVelocityMps: 0.1 }];
    expect(why(await tighten(site, asked, { once: true, limits }))).toContain("have been tightened");
    must(await tighten(site, asked, { limits }));
    expect(why(await tighten(site, asked, { once: true }))).toContain("have been tightened");
    await site.approve(asked);
    const raised = await site.send("rover/goal", GOAL, { physicalContext: { humanDetected: true } });
    expect(why(await tighten(site, raised, { once: true }))).toContain("have been tightened");
    const other = await openSite({ leased: false });
    expect(why(await tighten(other, await other.drive(0.1), { once: true }))).toContain("A stream");
  });
});

it("keeps the queue small, and one token's family from burying another's question", async () => {
  const site = await openSite({ leased: false });
  for (let child = 0; child < 6; child++) {
    const token = await site.delegate(site.token);
    for (let index = 0; index < 16; index++) await site.send("tools/erase", [index, "x".repeat(20_000)], { token });
  }
  const { escalation } = await site.drive(0.1, { token: await site.issue({ subject: keys.other }) });
  const queue = site.gateway.approvals.queue(keys.op1);
  expect([queue.waiting, queue.briefs.length, queue.briefs.at(-1).id]).toEqual([97, 81, escalation.approvalId]);
  expect(JSON.stringify(queue).length).toBeLessThan(50_000);
  expect(site.gateway.approvals.queue(keys.other)).toEqual({ waiting: 1, briefs: [queue.briefs.at(-1)] });
});

describe("a vote", () => {
  it("is not counted twice, from the requester, from a non-operator, or on another approval", async () => {
    const site = await openSite();
    const token = await site.issue({ subject: keys.op3 });
    const ask = async (params, from) => (await site.send("tools/erase", params, { token: from })).escalation.approvalId;
    const [id, another, delegated] = [
      await ask(1, token),
      await ask(2, token),
      await ask(3, await site.delegate(token)),
    ];
    must(await site.vote(id, keys.op1));
    expect(why(await site.vote(id, keys.op1))).toContain("voted already");
    expect(why(await site.vote(id, keys.op3))).toContain("a token that it holds");
    expect(why(await site.vote(delegated, keys.op3))).toContain("a token that it holds");
    expect(why(await site.vote(id, keys.root))).toContain("Only an operator");
    const { approvals } = site.gateway;
    for (const [of, approve] of [
      [another, true],
      [id, false],
    ]) {
      const signature = keys.op2.sign(voteStatement(must(approvals.get(keys.op2, of)), approve));
      expect(why(await approvals.vote(keys.op2, id, { approve: true, signature }))).toContain("not over this approval");
    }
    expect([must(approvals.get(keys.op1, id)).votes, verdict(await site.send("tools/erase", 1, { token }))]).toEqual([
      [keys.op1.id],
      "escalate",
    ]);
    must(await site.vote(id, keys.op2));
    expect(verdict(await site.send("tools/erase", 1, { token }))).toBe("allow");
  });

  it.each([
    [3, 2, 3],
    [1, 2, 2],
    [2, 3, 3],
  ])("needs the larger of the token's quorum of %d and the scope's of %d", async (ofToken, ofScope, needed) => {
    const site = await openSite({ constraints: { quorum: ofToken }, policy: { quorum: ofScope } });
    await site.send("tools/erase", {});
    expect(site.waiting()[0].quorum).toBe(needed);
  });

  it("is cleared by tighter terms, which can never be wider", async () => {
    const site = await openSite({ leased: false });
    const near = { physicalContext: { humanDetected: true } };
    const { approvalId: id } = (await site.drive(0.4, near)).escalation;
    const { approvals } = site.gateway;
    const stale = keys.op2.sign(voteStatement(must(await site.vote(id)), true));
    for (const wider of [{ limits: { maxVelocityMps: 0.6 } }, { durationMs: 61_000 }])
      expect(why(await approvals.tighten(keys.op2, id, wider))).toContain("only be tightened");
    expect(must(await approvals.tighten(keys.op2, id, { limits: { maxVelocityMps: 0.1 } })).votes).toEqual([]);
    expect(why(await approvals.vote(keys.op2, id, { approve: true, signature: stale }))).toContain("present terms");
    await site.approve({ escalation: { approvalId: id } });
    await site.drive(0.4, near);
    expect(site.rover.speeds).toEqual([0.1]);
  });

  it("against ends the approval, and the token and its children cannot ask again for 30 s", async () => {
    const site = await openSite();
    const token = await site.delegate(site.token);
    const { approvalId } = (await site.send("tools/erase", 1)).escalation;
    must(await site.vote(approvalId, keys.op1));
    expect(must(await site.vote(approvalId, keys.op2, false))).toMatchObject({ status: "refused", state: "FAILED" });
    await site.pass(29_990);
    expect(await verdicts([site.send("tools/erase", 2), site.send("tools/erase", 1, { token })])).toEqual([
      "APPROVAL_REFUSED",
    ]);
    await site.pass(10);
    expect(verdict(await site.send("tools/erase", 1))).toBe("escalate");
  });

  it("comes too late after 120 s", async () => {
    const site = await openSite();
    const { approvalId, timeoutMs } = (await site.send("tools/erase", 1)).escalation;
    await site.pass(timeoutMs);
    expect([timeoutMs, why(await site.vote(approvalId))]).toEqual([120_000, "The approval is expired already"]);
  });
});

describe("one use", () => {
  const opened = (site) => site.valve.received.map(({ params }) => params.open).filter(Boolean);

  it("is of the exact command: 100 approved is not 1200", async () => {
    const site = await openSite();
    const asked = await site.send("valve/set", { open: 100 });
    await site.approve(asked);
    const { escalation } = await site.send("valve/set", { open: 1200 });
    expect(escalation.approvalId).not.toBe(asked.escalation.approvalId);
    expect([verdict(await site.send("valve/set", { open: 100 })), opened(site)]).toEqual(["allow", [100]]);
  });

  it("is one, when a T3 grant is used twice at once", async () => {
    const site = await openSite({ policy: { rules: [rule("valve/set", "T3_COMMIT")] } });
    await site.approve(await site.send("valve/set", { open: 5 }));
    const both = await Promise.all([site.send("valve/set", { open: 5 }), site.send("valve/set", { open: 5 })]);
    expect([both.map(verdict), opened(site)]).toEqual([["allow", "escalate"], [5]]);
  });

  it("is not changed when the waiting request's id comes again with other content", async () => {
    const site = await openSite();
    const request = site.request("valve/set", { open: 10 });
    const asked = await site.submit(request);
    const before = site.waiting();
    expect(verdict(await site.submit({ ...request, params: { open: 99 } }))).toBe("REQUEST_ID_REUSED");
    expect(site.waiting()).toEqual(before);
    await site.approve(asked);
    expect([verdict(await site.submit(request)), opened(site)]).toEqual(["allow", [10]]);
  });

  it.each([
    ["the token is revoked", (site) => site.gateway.tokens.revoke(keys.root, site.token.id)],
    ["an e-stop is raised", (site) => site.estop()],
    ["an e-stop is raised and reset", async (site) => must(await site.reset(await site.estop("valve")))],
    ["120 s pass", (site) => site.pass(120_000)],
    ["the gateway restarts", (site) => site.crash()],
  ])("sends nothing when %s between approval and use", async (_name, interrupt) => {
    const site = await openSite();
    await site.approve(await site.send("valve/set", { open: 10 }));
    await interrupt(site);
    expect((await site.send("valve/set", { open: 10 })).action).not.toBe("allow");
    expect(opened(site)).toEqual([]);
  });

  it("is not needed within the ranges of a lease granted ahead of time", async () => {
    const site = await openSite({
      grants: [grant("valve/set", { open: { max: 80 } }), grant("tools/*")],
      leased: false,
    });
    await site.lease({ everywhere: true, ranges: { open: { min: 0, max: 50 } } });
    expect(site.leases().map(({ asset }) => asset)).toEqual(["valve"]);
    const set = async (open) => verdict(await site.send("valve/set", { open }));
    expect([
      await set(50),
      await set(20),
      await set(60),
      await set(90),
      verdict(await site.send("tools/erase", {})),
    ]).toEqual(["allow", "allow", "escalate", "SETPOINT_RANGE", "escalate"]);
  });

  it("cannot be asked for without end", async () => {
    const site = await openSite();
    expect(await verdicts(Array.from({ length: 40 }, (_, open) => site.send("valve/set", { open })))).toEqual([
      "escalate",
      "OVERLOADED",
    ]);
    expect(site.waiting()).toHaveLength(16);
  });
});

describe("a forbidden sequence", () => {
  it("raises its last step, though recentActions is left out and other requests come between", async () => {
    const site = await openSite({ policy: forbidding("tools/write", "tools/run") });
    expect(verdict(await site.send("tools/run", {}))).toBe("allow");
    await site.send("tools/write", {});
    await Promise.all(Array.from({ length: 1000 }, () => site.send("tools/read", {})));
    expect((await site.send("tools/run", {}, { recentActions: [] })).escalation).toMatchObject({
      requiredTier: "T2_ACT",
      reason: expect.stringContaining("forbidden"),
    });
    await site.pass(10_300);
    expect(verdict(await site.send("tools/run", {}))).toBe("allow");
  });

  it("is seen when split between parent and children, and across a restart", async () => {
    const site = await openSite({ policy: forbidding("tools/read", "tools/write", "tools/run") });
    const [first, second, stranger] = [
      await site.delegate(site.token),
      await site.delegate(site.token, {}, keys.other),
      await site.issue(),
    ];
    await site.send("tools/write", {});
    await site.send("tools/read", {}, { token: first });
    expect(verdict(await site.send("tools/run", {}, { token: second }))).toBe("allow");
    await site.send("tools/write", {});
    await site.crash();
    expect([
      verdict(await site.send("tools/run", {}, { token: second })),
      verdict(await site.send("tools/run", {}, { token: stranger })),
    ]).toEqual(["escalate", "allow"]);
  });

  it.each([["fake://tools/write"], [{ resource: "fake://tools/write", action: "send" }]])(
    "takes the agent's own word %o against it",
    async (told) => {
      const site = await openSite({ policy: forbidding("tools/write", "tools/run") });
      expect(verdict(await site.send("tools/run", {}, { recentActions: [told] }))).toBe("escalate");
    },
  );

  it("that an overspeed completes is denied, not escalated; and a stop is never raised", async () => {
    const site = await openSite({ policy: forbidding("tools/write", "rover/drive") });
    await site.send("tools/write", {});
    expect([verdict(await site.drive(0.6)), verdict(await site.drive(0)), site.waiting()]).toEqual([
      "VELOCITY_LIMIT",
      "allow",
      [],
    ]);
    expect((await site.drive(0.3)).escalation.requiredTier).toBe("T3_COMMIT");
  });
});
