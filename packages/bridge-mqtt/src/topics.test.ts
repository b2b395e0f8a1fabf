import { formatResource, PatternIndex, parsePattern } from "@sint/core";
import { must } from "@sint/core/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { filterOf, isFilter, resourceOf, shapeOf, within } from "./topics.js";

/** MQTT 4.7, level by level. */
function matches(filter, topic) {
  const [wanted, levels] = [filter.split("/"), topic.split("/")];
  if (topic.startsWith("$") && /^[+#]/.test(filter)) return false;
  for (const [i, level] of wanted.entries()) {
    if (level === "#") return true;
    if (i >= levels.length || (level !== "+" && level !== levels[i])) return false;
  }
  return wanted.length === levels.length;
}

const NAMES = ["a", "", "*", "$s"];
const filters = fc
  .tuple(fc.array(fc.constantFrom(...NAMES, "+"), { minLength: 1, maxLength: 3 }), fc.boolean())
  .map(([levels, rest]) => [...levels, ...(rest ? ["#"] : [])].join("/"))
  .filter(isFilter);
const longer = (topics) => topics.flatMap((topic) => [...NAMES, "other"].map((name) => `${topic}/${name}`));
const ONE = [...NAMES, "other"];
const TOPICS = [...ONE, ...longer(ONE), ...longer(longer(ONE)), ...longer(longer(longer(ONE)))];

it("compares filters as matching every topic would", () => {
  fc.assert(
    fc.property(filters, filters, (a, b) => {
      const index = new PatternIndex();
      index.add(shapeOf(b), true);
      expect([within(a, b), index.meeting(shapeOf(a)).length > 0]).toEqual([
        TOPICS.every((topic) => !matches(a, topic) || matches(b, topic)),
        TOPICS.some((topic) => matches(a, topic) && matches(b, topic)),
      ]);
    }),
    { seed: 1883, numRuns: 2000 },
  );
});

it("gives each filter one resource, which the kernel leaves as it is", () => {
  const level = fc.oneof(
    fc.constantFrom("", ".", "..", "*", "**", "%2F", "+", "a b", "a=b", "?"),
    fc.string({ unit: "grapheme", maxLength: 4 }),
  );
  fc.assert(
    fc.property(
      fc
        .array(level, { minLength: 1, maxLength: 5 })
        .map((levels) => levels.join("/"))
        .filter((text) => isFilter(text) && !text.includes("\\")),
      (filter) => {
        const resource = resourceOf("x", filter);
        expect([formatResource(must(parsePattern(resource))), filterOf(resource)]).toEqual([resource, filter]);
      },
    ),
    { seed: 1883, numRuns: 1000 },
  );
  expect(["mqtt://x/a%2Fb", "mqtt://x/%2B", "mqtt://x/%00a", "mqtt://x", "http://x/a"].map(filterOf)).toEqual(
    Array(5).fill(undefined),
  );
});
