import { afterAll, expect, it } from "vitest";
import { World } from "./simulation/world.fixture.js";

const STORMS = 2;
/** One seed, or the first and the last. */
const [first, last = first] = (process.env.SINT_SEEDS ?? "1-20").split("-").map(Number);
const totals = {};

afterAll(() => process.env.SINT_SEEDS && console.log(totals));

it.each(Array.from({ length: last - first + 1 }, (_, index) => first + index))(
  "keeps every invariant, and serves again after each storm, from the seed %i",
  async (seed) => {
    const { counts } = await new World(seed).run(STORMS);
    for (const [what, count] of Object.entries(counts)) totals[what] = (totals[what] ?? 0) + count;
    expect(counts.drive).toBeGreaterThanOrEqual(4 * STORMS);
  },
);

it("replays a run from its seed", async () => {
  const outcomeOf = ({ counts, diary, sites }) => [counts, diary, sites.map(({ machines }) => machines.bare.pose)];
  const [once, again, other] = [
    await new World(first).run(1),
    await new World(first).run(1),
    await new World(last + 1).run(1),
  ];
  expect(outcomeOf(again)).toEqual(outcomeOf(once));
  expect(outcomeOf(other)).not.toEqual(outcomeOf(once));
});
