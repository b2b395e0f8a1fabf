import { generateUUIDv7, retreatStatement } from "@sint/core";
import { must, why } from "@sint/core/testing";
import { SigningKey } from "@sint/gate-capability-tokens";
import { describe, expect, it } from "vitest";
import { grant, keys, openSite, verdict } from "./site.fixture.js";

describe("a lease ahead of time", () => {
  const propose = (site, terms) => site.gateway.approvals.propose(keys.op1, { tokenId: site.token.id, ...terms });

  it("is refused beyond the longest time, on an asset that the token lacks, under a latch, and for an ended token", async () => {
    const site = await openSite({ leased: false, grants: [grant("rover/**")] });
    expect(why(await propose(site, { durationMs: 3_600_001 }))).toContain("maxLeaseMs");
    expect(why(await propose(site, { assets: ["rover", "valve"] }))).toContain("no T2 grant on valve");
    const latch = await site.estop("rover");
    expect(why(await propose(site))).toContain("is latched");
    must(await site.reset(latch));
    expect(must(await propose(site, { durationMs: 3_600_000 })).assets).toEqual(["rover"]);
    must(await site.gateway.tokens.revoke(keys.root, site.token.id));
    expect(why(await propose(site))).toContain("TOKEN_REVOKED");
  });

  it("cannot be tightened to another resource or a wider range", async () => {
    const site = await openSite({ leased: false });
    const { id } = must(await propose(site, { resources: ["fake://valve/set"], ranges: { open: { max: 50 } } }));
    const tighten = (terms) => site.gateway.approvals.tighten(keys.op1, id, terms);
    expect(why(await tighten({ resources: ["fake://rover/drive"] }))).toContain("allow fake://rover/drive");
    expect(why(await tighten({ ranges: { open: { max: 51 } } }))).toContain("for open");
    expect(why(await tighten({ once: true }))).toContain("No single command");
    expect(must(await tighten({ ranges: { open: { max: 49 } } })).terms.ranges).toEqual({ open: { max: 49 } });
  });

  it.each([
    [["fake://rover/goal"], []],
    [["fake://rover/drive"], ["LEASE_NARROWED"]],
  ])("on %s, in place of the one that a goal runs under, gives the stops %j", async (resources, stops) => {
    const site = await openSite();
    await site.send("rover/goal", { x: 9, y: 2, speed: 0.4 });
    await site.lease({ resources });
    expect(site.stops()).toEqual(stops);
  });
});

it("has no terms to tighten in one use", async () => {
  const site = await openSite();
  const { escalation } = await site.send("valve/set", { open: 10 });
  expect(why(await site.gateway.approvals.tighten(keys.op1, escalation.approvalId, { durationMs: 1 }))).toContain(
    "no terms",
  );
});

it("makes no credential for a revoked token", async () => {
  const site = await openSite();
  must(await site.gateway.credentials.create(keys.agent, site.token.id));
  must(await site.gateway.tokens.revoke(keys.root, site.token.id));
  expect(why(await site.gateway.credentials.create(keys.agent, site.token.id))).toBe("The token is revoked");
});

describe("barring a key", () => {
  it("stops what it moves, and ends what it reads", async () => {
    const site = await openSite();
    expect([verdict(await site.drive(0.2)), site.gateway.tokens.isLive(site.token.id)]).toEqual(["allow", true]);
    must(await site.gateway.keys.order(keys.op1, keys.agent.id, "bar"));
    expect([site.stops(), site.rover.speeds, site.gateway.tokens.isLive(site.token.id)]).toEqual([
      ["KEY_BARRED"],
      [0.2, 0],
      false,
    ]);
  });

  it("cannot lock out an operator who also holds a token", async () => {
    const site = await openSite();
    await site.issue({ subject: keys.op2 });
    expect(why(await site.gateway.keys.order(keys.op1, keys.op2.id, "bar"))).toContain("another role");
    expect(site.gateway.keys.roles(keys.op2)).toEqual(["operator", "agent"]);
  });
});

it("sends an issuer to the configuration to remove an operator of it", async () => {
  const site = await openSite();
  expect(why(await site.gateway.operators.remove(keys.root, keys.op1.id))).toContain("remove it there");
});

describe("an order to land", () => {
  async function flying(status) {
    const site = await openSite();
    const landings = [];
    Object.assign(site.rover, { retreats: ["land"], retreat: async (kind) => landings.push(kind) && { status } });
    function signed(kind, { key = keys.op1, asset = "rover", ageMs = 0 } = {}) {
      const order = { id: generateUUIDv7(site.gateway.nowMs() - ageMs), kind };
      return { ...order, signature: key.sign(retreatStatement("site", asset, order)) };
    }
    return { site, landings, signed, order: (each) => site.gateway.retreats.order(keys.op1, "rover", each) };
  }

  it("needs the caller's fresh signature over it, is good once, and is only for what can", async () => {
    const { site, landings, signed, order } = await flying("done");
    const good = signed("land");
    expect(why(await order(signed("land", { key: SigningKey.generate() })))).toContain("signature");
    expect(why(await order(signed("land", { asset: "cart" })))).toContain("signature");
    expect(why(await order(signed("land", { ageMs: 31_000 })))).toContain("good once");
    expect(why(await order(signed("return")))).toContain("has no way to return");
    must(await order(good));
    expect(why(await order(good))).toContain("good once");
    expect([landings, site.stops()]).toEqual([["land"], []]);
  });

  it("is followed by the safe command if it was not seen to work", async () => {
    const { site, signed, order } = await flying("unknown");
    must(await order(signed("land")));
    expect([site.stops(), site.rover.speeds]).toEqual([["COMMAND_FAILED"], [0]]);
  });
});
