import { must } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { keys, openSite, verdict } from "./site.fixture.js";

describe("a command that waits for its record", () => {
  /** What becomes of it when something happens meanwhile. */
  async function overtakenBy(change) {
    const site = await openSite();
    const { id } = must(
      await site.gateway.approvals.propose(keys.op1, {
        tokenId: site.token.id,
        assets: ["rover"],
        limits: { maxVelocityMps: 0.1 },
      }),
    );
    const decision = site.drive(0.5);
    change(site, id);
    return [verdict(await decision), site.rover.speeds];
  }

  it("leaves if nothing has changed", async () => {
    expect(await overtakenBy(() => undefined)).toEqual(["allow", [0.5]]);
  });

  it("does not leave under a lease that has become slower", async () => {
    expect(await overtakenBy((site, id) => site.vote(id))).toEqual(["AUTHORITY_ENDED", []]);
  });

  it("does not leave once the clock has jumped past its token's end", async () => {
    const jump = ({ clock }) => Object.assign(clock, { wallOffsetMs: clock.wallOffsetMs + 9 * 3_600_000 });
    expect(await overtakenBy(jump)).toEqual(["TOKEN_EXPIRED", []]);
  });
});

it("does not let one operator's lease prolong a goal that only a quorum could allow near a human", async () => {
  const rover = { state: [{ sensor: "eye", reports: ["human"], maxAgeMs: 3_600_000 }] };
  const site = await openSite({ leased: false, policy: { assets: { rover } } });
  const goal = () => site.send("rover/goal", { x: 9, y: 2, speed: 0.4 });
  site.report("rover", { human: true });
  await site.approve(await goal());
  await goal();
  await site.pass(1000);
  expect(site.stops()).toEqual([]);
  await site.lease({ durationMs: 3_600_000 });
  expect(site.stops()).toEqual(["HUMAN"]);
});

describe("a crawl, which telemetry takes for rest", () => {
  it("is ended though its stop was lost and then confirmed", async () => {
    const site = await openSite();
    await site.stream(0.01, 200);
    site.rover.deaf = true;
    await site.pass(2500);
    expect([site.view("rover").stop.status, site.rover.command.x]).toEqual(["confirmed", 0.01]);
    site.rover.deaf = false;
    await site.pass(1100);
    expect(site.rover.speed).toBe(0);
  });

  it.each([
    [0.005, 10],
    [0, 0],
  ])("of %f m/s that is only noise gets %i more zeros, and none once someone drives it", async (noiseMps, more) => {
    const site = await openSite();
    site.rover.claimedSpeed = noiseMps;
    await site.drive(0.2);
    await site.pass(600);
    const before = site.rover.received.length;
    await site.pass(1500);
    site.rover.claimedSpeed = 0.3;
    const byHand = site.rover.received.length;
    await site.pass(5000);
    expect(site.rover.received).toHaveLength(byHand);
    site.rover.claimedSpeed = noiseMps;
    await site.pass(30_000);
    expect(site.rover.received.length - before).toBe(more);
  });
});
