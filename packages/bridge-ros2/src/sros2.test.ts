import fc from "fast-check";
import { expect, it } from "vitest";
import { allBut } from "./sros2.js";

const matches = (pattern, name) =>
  new RegExp(`^${pattern.replace("[!", "[^").replace("?", ".").replace("*", ".*")}$`).test(name);

it("has patterns for exactly the names that are not listed", () => {
  const name = fc.stringMatching(/^(\/[ab_]{1,3}){1,2}$/);
  fc.assert(
    fc.property(fc.array(name, { maxLength: 6 }), fc.array(name), (listed, others) => {
      const patterns = allBut(listed);
      for (const each of [...listed, ...others])
        expect(patterns.some((pattern) => matches(pattern, each))).toBe(!listed.includes(each));
    }),
    { seed: 2, numRuns: 300 },
  );
});
