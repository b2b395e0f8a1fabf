import fc from "fast-check";
import { expect, it } from "vitest";
import { must, why } from "./result.fixture.js";
import { parseStrictJson } from "./strict-json.js";

it("reads what JSON.parse reads", () => {
  const plain = fc.json({ maxDepth: 6 }).filter((text) => !text.includes('"__proto__"'));
  fc.assert(
    fc.property(plain, (text) => {
      expect(must(parseStrictJson(text))).toEqual(JSON.parse(text));
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(must(parseStrictJson('{"a:":"\\\\","b":"\\":{[","c":{"a:":1}}'))).toEqual({
    "a:": "\\",
    b: '":{[',
    c: { "a:": 1 },
  });
});

it.each([
  ['{"v":999,"v":1}', 'key "v" is repeated'],
  ['{"v":999,"\\u0076":1}', 'key "v" is repeated'],
  ['[{"a":{"b":1},"c":{"b":1,"b":{"x":2}}}]', 'key "b" is repeated'],
  ['{"__proto__":{"admin":true}}', "__proto__"],
  ['{"a":1,}', "Not valid JSON"],
  ['{"a":NaN}', "Not valid JSON"],
  ["", "Not valid JSON"],
  [`${"[".repeat(33)}${"]".repeat(33)}`, "32 levels deep"],
  ["[".repeat(1e6), "32 levels deep"],
])("refuses bad JSON %#, naming the cause", (text, cause) => {
  expect(why(parseStrictJson(text))).toContain(cause);
});

it("takes JSON at the depth limit", () => {
  expect(why(parseStrictJson(`${"[".repeat(32)}${"]".repeat(32)}`))).toBeUndefined();
});
