import { enrolmentStatement, generateUUIDv7 } from "@sint/core";
import { must, why } from "@sint/core/testing";
import { SigningKey } from "@sint/gate-capability-tokens";
import { describe, expect, it } from "vitest";
import { keys, openSite, verdict } from "./site.fixture.js";

const NEAR_A_HUMAN = { physicalContext: { humanDetected: true } };

function signed(site, key, name, { by = keys.root, scope = "site", atMs = site.gateway.nowMs() } = {}) {
  const enrolment = { id: generateUUIDv7(atMs), key: key.id, name, isNewPerson: true };
  return { ...enrolment, signature: by.sign(enrolmentStatement(scope, enrolment)) };
}

async function enrolled(site, name, isNewPerson = true) {
  const key = SigningKey.generate();
  must(await site.gateway.operators.enrol(keys.root, { ...signed(site, key, name), isNewPerson }));
  return key;
}

describe("an enrolled key", () => {
  it("votes as an operator's, also after a crash, and not once it is removed", async () => {
    const site = await openSite({ leased: false });
    const key = await enrolled(site, "night shift");
    await site.crash();
    must(await site.vote((await site.drive(0.1)).escalation.approvalId, key));
    expect(verdict(await site.drive(0.1))).toBe("allow");
    must(await site.gateway.operators.remove(keys.root, key.id));
    expect(site.gateway.keys.roles(key)).toEqual([]);
    await site.crash();
    expect(site.gateway.keys.roles(key)).toEqual([]);
    expect(await site.records({ text: key.id, type: "operator" })).toMatchObject([{ by: keys.root.id }]);
  });

  it("needs an issuer's fresh signature over this very key, name and scope", async () => {
    const site = await openSite({ leased: false });
    const [key, other] = [SigningKey.generate(), SigningKey.generate()];
    const good = signed(site, key, "a");
    const refused = [
      [keys.op1, signed(site, key, "a", { by: keys.op1 }), "Only an issuer"],
      [keys.op1, good, "Only an issuer"],
      [{ id: keys.root.id, tokenId: site.token.id }, good, "Only an issuer"],
      [keys.root, { ...good, key: other.id }, "signature"],
      [keys.root, { ...good, name: "b" }, "signature"],
      [keys.root, signed(site, key, "a", { scope: "other" }), "signature"],
      [keys.root, signed(site, key, "a", { atMs: site.gateway.nowMs() - 31_000 }), "good once"],
      ...["agent", "op1", "sensor", "root"].map((name) => [keys.root, signed(site, keys[name], "a"), "has a role"]),
    ];
    for (const [caller, enrolment, reason] of refused)
      expect(why(await site.gateway.operators.enrol(caller, enrolment))).toContain(reason);
    expect(site.gateway.keys.roles(key)).toEqual([]);
    must(await site.gateway.operators.enrol(keys.root, good));
    expect(site.gateway.keys.roles(key)).toEqual(["operator"]);
    expect(why(await site.gateway.operators.remove(keys.op1, key.id))).toContain("Only an issuer");
    must(await site.gateway.operators.remove(keys.root, key.id));
    expect(why(await site.gateway.operators.enrol(keys.root, good))).toContain("good once");
  });

  it("ends with its issuer", async () => {
    const site = await openSite({ leased: false });
    const key = await enrolled(site, "a");
    const { policy } = site;
    for (const issuers of [[SigningKey.generate().id], policy.issuers]) {
      site.policy = { ...policy, issuers };
      await site.crash();
      expect(site.gateway.keys.roles(key)).toEqual([]);
    }
  });

  it("gives way to the configuration, and does not come back when it is taken from there", async () => {
    const site = await openSite({ leased: false });
    const [key, { policy }] = [await enrolled(site, "a"), site];
    for (const [operators, roles] of [
      [[key.id], ["operator"]],
      [[], []],
    ]) {
      site.policy = { ...policy, operators };
      await site.crash();
      expect(site.gateway.keys.roles(key)).toEqual(roles);
    }
  });

  it("gets a name of its own, and with it a vote, only where the issuer says that it is a new person's", async () => {
    const site = await openSite({ leased: false });
    await enrolled(site, "day");
    await expect(enrolled(site, "dya", false)).rejects.toThrow(/No operator is called dya.* day\./);
    await expect(enrolled(site, "DAY", true)).rejects.toThrow("a new person needs another name");
  });

  it("makes no quorum with another key of the same person", async () => {
    const site = await openSite({ leased: false });
    const [laptop, tablet, colleague] = [
      await enrolled(site, "Day"),
      await enrolled(site, "day", false),
      await enrolled(site, "night"),
    ];
    const { approvalId } = (await site.drive(0.1, NEAR_A_HUMAN)).escalation;
    must(await site.vote(approvalId, laptop));
    expect(why(await site.vote(approvalId, tablet))).toContain("same person");
    expect(must(await site.vote(approvalId, colleague)).status).toBe("approved");
  });

  it("takes its vote with it when it is removed", async () => {
    const site = await openSite({ leased: false });
    const key = await enrolled(site, "a");
    const { approvalId } = (await site.drive(0.1, NEAR_A_HUMAN)).escalation;
    must(await site.vote(approvalId, key));
    must(await site.gateway.operators.remove(keys.root, key.id));
    expect(must(await site.vote(approvalId))).toMatchObject({ status: "waiting", votes: [keys.op1.id] });
  });

  it("is one of 1,024 at most", async () => {
    const site = await openSite({ leased: false });
    const enrol = (index) =>
      site.gateway.operators.enrol(keys.root, {
        ...signed(site, { id: `${index}`.padStart(64, "0") }, "a"),
        isNewPerson: index === 0,
      });
    const results = await Promise.all(Array.from({ length: 1025 }, (_, index) => enrol(index)));
    expect(results.map(why).filter(Boolean)).toEqual([expect.stringContaining("1024 keys at most")]);
  });

  it("is listed to operators, and to no agent", async () => {
    const site = await openSite({ leased: false });
    const key = await enrolled(site, "a");
    expect(site.gateway.operators.list(keys.op1).at(-1)).toMatchObject({ key: key.id, name: "a" });
    expect(site.gateway.operators.list(keys.agent)).toEqual([]);
  });
});
