import { generateUUIDv7 } from "@sint/core";
import { must, why } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { grant, keys, openSite, verdict, verdicts, ZERO } from "./site.fixture.js";

describe("identity", () => {
  it("denies another agent's agentId and tokenId under one's own login", async () => {
    const site = await openSite();
    await site.issue({ subject: keys.other });
    const request = () => site.request("rover/drive", { ...ZERO, x: 0.3 });
    expect(verdict(await site.gateway.execute(request(), keys.other))).toBe("IDENTITY_MISMATCH");
    expect(verdict(await site.gateway.execute({ ...request(), agentId: keys.other.id }, keys.other))).toBe(
      "TOKEN_UNKNOWN",
    );
    expect(site.rover.received).toEqual([]);
    expect(verdict(await site.gateway.execute(request(), keys.agent))).toBe("allow");
  });

  it("holds a credential to its one token, until a renewed token takes it over", async () => {
    const site = await openSite();
    const { credentials } = site.gateway;
    const renewed = await site.issue();
    const { username, password } = must(await credentials.create(keys.agent, site.token.id));
    expect(credentials.authenticate(username, `${password}0`)).toBeUndefined();
    const read = (token) =>
      site.gateway.intercept(
        site.request("tools/read", {}, { token }),
        site.gateway.credentials.authenticate(username, password),
      );
    expect([verdict(await read(site.token)), verdict(await read(renewed))]).toEqual(["allow", "IDENTITY_MISMATCH"]);
    expect(why(await credentials.renew(keys.root, username, (await site.issue({ subject: keys.other })).id))).toContain(
      "same subject",
    );
    must(await credentials.renew(keys.agent, username, renewed.id));
    await site.crash();
    expect([verdict(await read(site.token)), verdict(await read(renewed))]).toEqual(["IDENTITY_MISMATCH", "allow"]);
    expect(JSON.stringify([await site.records(), await site.store.readDocuments("site", "credential")])).not.toContain(
      password,
    );
  });

  it("gives an operator no credential, and a credential no operator's powers", async () => {
    const site = await openSite();
    expect(why(await site.gateway.credentials.create(keys.op1, site.token.id))).toContain("subject or issuer");
    const token = await site.issue({ subject: keys.op2 });
    expect(site.gateway.keys.roles({ id: keys.op2.id, tokenId: token.id })).toEqual(["agent"]);
    expect(site.gateway.keys.roles(keys.op2)).toEqual(["operator", "agent"]);
  });

  it.each([
    ["a v4 id", { requestId: crypto.randomUUID() }],
    ["an unknown field", { approved: true }],
    ["a context that is not a number", { physicalContext: { currentVelocityMps: Number.NaN } }],
  ])("refuses a request with %s", async (_name, change) => {
    const site = await openSite();
    expect(verdict(await site.send("tools/read", {}, change))).toBe("MALFORMED_REQUEST");
  });

  it("shows an agent its own records, tokens and leases alone", async () => {
    const site = await openSite();
    const token = await site.issue({ subject: keys.other, grants: [grant("tools/read")] });
    await site.stream(0.3, 60);
    await site.send("tools/read", "theirs", { token });
    const { records, tokens, leases, assets, approvals } = site.gateway;
    const seenBy = async (key) =>
      JSON.stringify([must(await records.query(key, {})), tokens.list(key), leases.list(key), approvals.list(key)]);
    expect((await seenBy(keys.agent)).match(/"type":"command"/g)).toHaveLength(2);
    expect(await seenBy(keys.agent)).not.toContain(keys.other.id);
    expect(await seenBy(keys.other)).toContain("theirs");
    expect(await seenBy(keys.other)).not.toMatch(new RegExp(`${keys.agent.id}|rover`));
    expect(assets.list(keys.other).map(({ name }) => name)).toEqual(["tools"]);
    const [{ seq }] = await site.records({ type: "command" });
    expect([
      why(await records.proveInclusion(keys.other, seq)),
      why(await records.proveInclusion(keys.agent, seq)),
    ]).toEqual(["There is no such record", undefined]);
    expect(why(await records.export(keys.agent))).toContain("Only an issuer");
  });
});

describe("tokens", () => {
  it("still count after being stored and loaded, unless their issuer has gone", async () => {
    const site = await openSite();
    const token = await site.delegate(site.token);
    await site.crash();
    expect(verdict(await site.send("tools/read", {}, { token }))).toBe("allow");
    site.policy.issuers = [keys.op3.id];
    await site.crash();
    expect(verdict(await site.send("tools/read", {}, { token }))).toBe("TOKEN_UNKNOWN");
  });

  it("stay revoked with all their descendants after a restart, and get no new ones", async () => {
    const site = await openSite();
    const child = await site.delegate(site.token);
    const grandchild = await site.delegate(child, {}, keys.other);
    const unrelated = await site.issue();
    must(await site.gateway.tokens.revoke(keys.root, site.token.id));
    await site.crash();
    expect(
      await verdicts([site.token, child, grandchild].map((token) => site.send("tools/read", {}, { token }))),
    ).toEqual(["TOKEN_REVOKED"]);
    for (const token of [site.token, site.sign(site.token), site.sign(grandchild)]) {
      expect(why(await site.gateway.tokens.register(keys.root, token))).toContain("is revoked");
    }
    expect(verdict(await site.send("tools/read", {}, { token: unrelated }))).toBe("allow");
  });

  it("can be revoked by a holder above them, and not by one below or beside", async () => {
    const site = await openSite();
    const child = await site.delegate(site.token);
    await site.issue({ subject: keys.other });
    const { tokens } = site.gateway;
    expect([
      why(await tokens.revoke(keys.helper, site.token.id)),
      why(await tokens.revoke(keys.other, child.id)),
    ]).toEqual(Array(2).fill("There is no such token"));
    expect(must(await tokens.revoke(keys.agent, child.id)).status).toBe("revoked");
    expect(must(tokens.get(keys.agent, site.token.id)).status).toBe("live");
  });

  it("share a rate limit of 2 among three children, across a restart too", async () => {
    const site = await openSite({ constraints: { rateLimit: { maxCalls: 2, windowMs: 60_000 } } });
    const children = [
      await site.delegate(site.token),
      await site.delegate(site.token),
      await site.delegate(site.token, {}, keys.other),
    ];
    const round = async () =>
      (await Promise.all(children.map((token) => site.send("tools/write", {}, { token })))).map(verdict);
    expect(await round()).toEqual(["allow", "allow", "RATE_LIMIT"]);
    await site.crash();
    await site.pass(59_900);
    expect(await round()).toEqual(Array(3).fill("RATE_LIMIT"));
    await site.pass(110);
    expect(await round()).toEqual(["allow", "allow", "RATE_LIMIT"]);
  });

  it("pay one use for a leased stream, and share their uses with children", async () => {
    const site = await openSite({ constraints: { maxUses: 2 } });
    expect(await verdicts(await site.stream(0.3, 200))).toEqual(["allow"]);
    expect(verdict(await site.send("tools/write", {}, { token: await site.delegate(site.token) }))).toBe("allow");
    expect(await verdicts(await site.stream(0.3, 200))).toEqual(["allow"]);
    await site.crash();
    expect(verdict(await site.send("tools/write", {}))).toBe("USES_SPENT");
  });

  it.each([
    ["rover/camera/front", "allow"],
    ["rover/camera/%66ront", "allow"],
    ["rover/camera/../arm", "NO_RULE"],
    ["rover/camera/%2e%2e/arm", "NO_RULE"],
    ["rover/camera/..%2Farm", "NO_RULE"],
    ["rover/camera2/x", "NOT_GRANTED"],
    ["rover/camera/front/raw", "NOT_GRANTED"],
    ["rover/Camera/front", "NO_RULE"],
  ])("with a grant on camera/* answer %s with %s", async (path, expected) => {
    const site = await openSite({ grants: [grant("rover/camera/*")], leased: false });
    expect(verdict(await site.send(path, {}))).toBe(expected);
  });

  it.each([
    ["daily hours", { from: "12:00", to: "13:01", timeZone: "Europe/Berlin" }],
    ["a span", { start: "2030-01-07T11:00:00Z", end: "2030-01-07T12:01:00Z" }],
  ])("hold only within %s, at whose end the machine stops", async (_name, timeWindow) => {
    const site = await openSite({ constraints: { timeWindow }, leased: false });
    await site.pass(59_000);
    await site.lease();
    expect(await verdicts(await site.stream(0.3, 1200))).toEqual(["allow", "TIME_WINDOW"]);
    expect([site.stops(), site.rover.command]).toEqual([["TIME_WINDOW"], ZERO]);
  });
});

describe("when the wall clock steps back an hour", () => {
  it("no expired token returns, after a restart either", async () => {
    const site = await openSite();
    const token = await site.issue({ expiresIn: "1s" });
    await site.pass(1000);
    site.clock.wallOffsetMs -= 3_600_000;
    expect(verdict(await site.send("tools/read", {}, { token }))).toBe("TOKEN_EXPIRED");
    for (const _restart of [1, 2]) {
      await site.crash();
      expect((await site.send("tools/read", {}, { token })).action).toBe("deny");
      expect(verdict(await site.send("tools/read", {}))).toBe("allow");
    }
  });

  it("no watchdog and no lease grows longer", async () => {
    const site = await openSite();
    await site.drive(0.3);
    site.clock.wallOffsetMs -= 3_600_000;
    await site.pass(300);
    expect(site.rover.command).toEqual(ZERO);
    await site.pass(59_690);
    expect(site.leases()).toHaveLength(1);
    await site.pass(10);
    expect(site.leases()).toEqual([]);
  });
});

describe("a request's id", () => {
  it.each([
    [-30_001, "deny"],
    [-29_999, "allow"],
    [29_999, "allow"],
    [30_001, "deny"],
  ])("from %d ms away gets %s", async (skewMs, action) => {
    const site = await openSite();
    const decision = await site.send("tools/write", {}, { requestId: generateUUIDv7(site.gateway.nowMs() + skewMs) });
    expect([decision.action, decision.denial?.value]).toEqual([action, action === "deny" ? skewMs : undefined]);
  });

  it("is acted on once, is marked when repeated, and is denied once its authority has ended", async () => {
    const site = await openSite();
    const request = site.request("rover/drive", { ...ZERO, x: 0.3 });
    const answers = await Promise.all([site.submit(request), site.submit(request)]);
    expect(answers.map(({ action, replayed }) => [action, replayed])).toEqual([
      ["allow", undefined],
      ["allow", true],
    ]);
    await site.pass(1000);
    expect((await site.submit(request)).replayed).toBe(true);
    expect(site.rover.speeds.filter(Boolean)).toEqual([0.3]);
    must(await site.gateway.leases.release(keys.agent, site.leases()[0].id));
    await site.lease();
    expect(verdict(await site.submit(request))).toBe("AUTHORITY_ENDED");
  });

  it("is never answered as allowed once its command was withheld or an e-stop has come, across a restart too", async () => {
    const site = await openSite();
    const [before, withheld] = [site.request("tools/write", 1), site.request("tools/write", 2)];
    await site.submit(before);
    const both = [site.submit(withheld), site.submit(withheld)];
    must(await site.reset(await site.estop()));
    expect((await Promise.all(both)).map(verdict)).toEqual(["ESTOP", "AUTHORITY_ENDED"]);
    await site.crash();
    expect([verdict(await site.submit(before)), (await site.submit(withheld)).replayed]).toEqual([
      "AUTHORITY_ENDED",
      undefined,
    ]);
  });

  it("is remembered among thousands, and across a restart", async () => {
    const site = await openSite();
    const requests = Array.from({ length: 3000 }, (_, n) => site.request("tools/read", { n }));
    const unsent = site.request("tools/read", {});
    expect((await Promise.all(requests.map((request) => site.submit(request)))).some(({ replayed }) => replayed)).toBe(
      false,
    );
    await site.pass(29_000);
    expect((await site.submit(requests[7])).replayed).toBe(true);
    await site.crash();
    expect((await Promise.all(requests.map((request) => site.submit(request)))).every(({ replayed }) => replayed)).toBe(
      true,
    );
    expect(verdict(await site.submit({ ...requests[0], params: "other" }))).toBe("REQUEST_ID_REUSED");
    expect(await site.submit(unsent)).toEqual({
      requestId: unsent.requestId,
      action: "allow",
      assignedTier: "T0_OBSERVE",
    });
  });

  it("is refused after a restart when it is older than the gateway can recall", async () => {
    const site = await openSite();
    const first = site.request("tools/write", {}, { requestId: generateUUIDv7(site.gateway.nowMs() + 900) });
    await site.submit(first);
    for (let round = 0; round < 7; round++)
      await Promise.all(Array.from({ length: 3000 }, () => site.send("tools/read", {})));
    await site.crash();
    expect(verdict(await site.submit(first))).toBe("REQUEST_ID_STALE");
    await site.pass(1010);
    expect(verdict(await site.send("tools/write", {}))).toBe("allow");
  });
});
