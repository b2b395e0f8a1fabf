import { must, settle } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { keys, openSite, verdict } from "./site.fixture.js";

// What the gateway does for a bridge's clients beyond what it does for a request over HTTP.

async function onTheWire() {
  const site = await openSite();
  await site.lease({ everywhere: true });
  const caller = { id: keys.agent.id, tokenId: site.token.id };
  const command = (path, params) => ({ resource: `fake://${path}`, action: "send", params });
  site.forward = (path, params, how) => site.gateway.forward(caller, command(path, params), how);
  site.foresee = (path, params) => site.gateway.foresee(caller, command(path, params));
  site.ofValve = async () =>
    (await site.records()).filter(({ type }) => ["decision", "command", "outcome", "done"].includes(type));
  return site;
}

describe("a leased stream of setpoints", () => {
  it("has one full record, and one for all that were done, and each failure has its own", async () => {
    const site = await onTheWire();
    for (const open of [1, 2, 3]) await site.forward("valve/set", { open });
    site.valve.up = false;
    const { requestId } = await site.forward("valve/set", { open: 4 });
    await site.pass(300);
    const records = await site.ofValve();
    expect(records).toMatchObject([
      { type: "decision", params: { open: 1 } },
      { type: "outcome", status: "done" },
      ...[2, 3, 4].map((open) => ({ type: "command", resource: "fake://valve/set", params: { open } })),
      { type: "outcome", requestId, status: "failed" },
      { type: "done", tokenId: site.token.id, commands: [records[2].seq, records[3].seq] },
    ]);
  });

  it("after a crash has an unknown outcome for each that was not recorded as done, and for no other", async () => {
    const site = await onTheWire();
    for (const open of [1, 2]) await site.forward("valve/set", { open });
    await site.pass(300);
    const { requestId } = await site.forward("valve/set", { open: 3 });
    await site.crash();
    expect((await site.records({ type: "outcome" })).filter(({ detail }) => detail === "RESTART")).toMatchObject([
      { requestId, status: "unknown" },
    ]);
  });

  it("is rolled back by an e-stop while it is on its way, and closed by the safe command once it has landed", async () => {
    const site = await onTheWire();
    await site.forward("valve/set", { open: 1 });
    let land;
    site.valve.slowPath = new Promise((resolve) => {
      land = resolve;
    });
    const slow = site.forward("valve/set", { open: 2 });
    await settle();
    await site.estop("valve");
    land();
    const { requestId } = await slow;
    expect((await site.records({ type: "outcome" })).find((each) => each.requestId === requestId).state).toBe(
      "ROLLEDBACK",
    );
    expect(site.valve.received.map(({ params }) => params.open)).toEqual([1, 0, 2, 0]);
  });

  it("has all its outcomes once the gateway has shut down", async () => {
    const site = await onTheWire();
    for (const open of [1, 2]) await site.forward("valve/set", { open });
    await site.gateway.close();
    expect((await site.ofValve()).map(({ type }) => type)).toEqual(["decision", "outcome", "command", "done"]);
  });
});

describe("a command that is foreseen", () => {
  const GOAL = { x: 3, y: 2, speed: 0.2 };

  it("has no effect until it is forwarded, and a refusal is recorded at once", async () => {
    const site = await onTheWire();
    const foreseen = site.foresee("valve/set", { open: 1 });
    expect(verdict(await site.foresee("rover/goal", { ...GOAL, speed: 9 }))).toBe("VELOCITY_LIMIT");
    expect([site.valve.received, await site.ofValve()]).toMatchObject([[], [{ decision: "deny" }]]);
    expect([verdict(await site.forward("valve/set", { open: 1 }, { foreseen })), site.valve.received.length]).toEqual([
      "allow",
      1,
    ]);
  });

  it.each([
    ["a motion after 1.9 s", "rover/goal", GOAL, 1900, "allow"],
    ["a motion after 2.1 s", "rover/goal", GOAL, 2100, "AUTHORITY_ENDED"],
    ["a setpoint after 29 s", "valve/set", { open: 1 }, 29_000, "allow"],
    ["a setpoint after 31 s", "valve/set", { open: 1 }, 31_000, "REQUEST_ID_STALE"],
  ])("is answered as it should be for %s", async (_name, path, params, waitMs, expected) => {
    const site = await onTheWire();
    const foreseen = site.foresee(path, params);
    site.clock.mono += waitMs;
    await site.pass(20);
    expect(verdict(await site.forward(path, params, { foreseen }))).toBe(expected);
  });

  it("never follows the agent's own later stop, while a foreseen stop always passes", async () => {
    const site = await onTheWire();
    const [goal, cancel] = [site.foresee("rover/goal", GOAL), site.foresee("rover/cancel", null)];
    await site.forward("rover/cancel", null);
    expect(verdict(await site.forward("rover/goal", GOAL, { foreseen: goal }))).toBe("AUTHORITY_ENDED");
    must(await site.gateway.tokens.revoke(keys.root, site.token.id));
    expect(verdict(await site.forward("rover/cancel", null, { foreseen: cancel }))).toBe("allow");
    expect(site.rover.received.map(({ name }) => name)).not.toContain("goal");
  });
});

it("refuses a resource from the wire that is too long, without keeping it", async () => {
  const site = await onTheWire();
  const path = `valve/${"x".repeat(5000)}`;
  expect([verdict(await site.forward(path, 1)), verdict(await site.foresee(path, 1))]).toEqual([
    "MALFORMED_REQUEST",
    "MALFORMED_REQUEST",
  ]);
  expect(JSON.stringify(await site.ofValve())).not.toContain("x".repeat(2000));
});
