import { must, why } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { keys, openSite } from "./site.fixture.js";

async function pages(site, query, caller = keys.op1) {
  const seqs = [];
  for (let page = { more: true }; page.more; seqs.push(...page.records.map(({ seq }) => seq)))
    page = must(await site.gateway.records.query(caller, { limit: 7, ...query, from: page.next ?? query.from }));
  return seqs;
}

describe("a search of the ledger", () => {
  it("finds, in either order and from any time, what a plain reading of every record finds", async () => {
    const site = await openSite();
    await site.stream(0.2, 600);
    // Long enough that one read of the store cannot hold them all.
    for (let index = 0; index < 12; index++) {
      await site.send("tools/write", { word: `Needle-${index % 2}`, padding: "x".repeat(200_000) });
      await site.pass(10);
    }
    await site.estop("rover");
    const all = await site.records();
    const middle = all.findLast(({ params }) => params?.word === "Needle-0");
    const queries = [
      [{}, () => true],
      [{ type: "command" }, ({ type }) => type === "command"],
      [{ streams: "omit" }, ({ type }) => type !== "command"],
      [{ text: "needle-1  WRITE" }, ({ params }) => params?.word === "Needle-1"],
      [{ asset: "rover", decision: "allow" }, ({ asset, decision }) => asset === "rover" && decision === "allow"],
    ];
    for (const [query, matches] of queries) {
      const seqs = (also = () => true) => all.filter((record) => matches(record) && also(record)).map(({ seq }) => seq);
      const back = { ...query, order: "newest" };
      expect(seqs().length).toBeGreaterThan(5);
      expect(await pages(site, query)).toEqual(seqs());
      expect(await pages(site, back)).toEqual(seqs().reverse());
      expect(await pages(site, { ...back, from: 1e9 })).toEqual(seqs().reverse());
      expect(await pages(site, { ...query, to: middle.seq })).toEqual(seqs(({ seq }) => seq <= middle.seq));
      expect(await pages(site, { ...back, to: middle.seq })).toEqual(seqs(({ seq }) => seq >= middle.seq).reverse());
      expect(await pages(site, { ...query, at: middle.at })).toEqual(seqs(({ at }) => at >= middle.at));
      expect(await pages(site, { ...back, at: middle.at })).toEqual(seqs(({ at }) => at <= middle.at).reverse());
    }
    expect(await pages(site, { order: "newest", at: 0 })).toEqual([]);
    expect(await pages(site, { text: all[5].prev })).toEqual([]);
  });

  it("tells an agent nothing of others' records, nor of their times", async () => {
    const site = await openSite();
    await site.send("tools/write", "secret", { token: await site.issue({ subject: keys.helper }) });
    const query = { type: "decision", order: "newest" };
    expect(await pages(site, query, keys.helper)).toHaveLength(1);
    expect(why(await site.gateway.records.query(keys.agent, { text: "secret" }))).toContain("Only an issuer");
    const page = must(await site.gateway.records.query(keys.agent, query));
    expect([page.records, page.reachedAt]).toEqual([[], undefined]);
    expect(why(await site.gateway.records.query(keys.agent, { at: 0 }))).toContain("Only an issuer");
  });
});
