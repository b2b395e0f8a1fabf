import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PatternIndex } from "./pattern-index.js";
import { covers, formatResource, overlaps, parsePattern, parseResource, resourceOutside } from "./resource.js";
import { must, why } from "./result.fixture.js";

it.each([
  ["ros2:///cmd_vel", "ros2://rover/cmd_vel"],
  ["ROS2://rover/cmd%5fvel", "ros2://rover/cmd_vel"],
  ["opcua://mixer/urn:sint:demo/s%3dMixer.Speed", "opcua://mixer/urn%3Asint%3Ademo/s=Mixer.Speed"],
  ["mqtt://valve/a%2fb/*", "mqtt://valve/a%2Fb/%2A"],
  ["mcp://files/é", "mcp://files/%C3%A9"],
])("spells %s as %s", (uri, normal) => {
  expect(formatResource(must(parseResource(uri, { ros2: "rover" })))).toBe(normal);
});

it.each([
  "x://a/camera/../arm",
  "x://a/camera/%2e%2e/arm",
  "x://a/camera/..%2farm",
  "x://a/camera/..%5carm",
  "x://a/./b",
  "x://a//b",
  "x://a/b/",
  "x://a/b?c",
  "x://a/b#c",
  "x://a/%zz",
  "x://user@a/b",
  "x://*/b",
  "x:///b",
  "constructor:///b",
  "/cmd_vel",
  `x://a${"/b".repeat(33)}`,
])("refuses the resource %s", (uri) => {
  expect(why(parseResource(uri))).toContain("The resource");
});

it.each(["x://a/b*", "x://a/**/b", "x://**/b", "x://a/b ", "x://a/b\u00a0", "x://a/\u200bb"])(
  "refuses the pattern %s",
  (uri) => {
    expect(why(parsePattern(uri))).toContain("The resource");
  },
);

describe("against a regular expression", () => {
  const matches = (pattern, resource) => {
    const source = pattern
      .map((part) => ({ "*": "/[^/]+", "**": "(/[^/]+)*", f: "/f(:[^/]+)?" })[part] ?? `/${part.replace(".", ":")}`)
      .join("");
    return new RegExp(`^${source}$`).test(`/${resource.join("/").replace(".", ":")}`);
  };
  const part = fc.constantFrom("a", "b", "ab", "*");
  /** `f` is a fleet, and `ff` is not. */
  const assets = ["f", "f.1", "f.2", "ff", "ff.1"];
  const patternOn = (asset) =>
    fc
      .tuple(asset, fc.array(part, { maxLength: 2 }), fc.boolean())
      .map(([asset, path, open]) => ["x", asset, ...path, ...(open ? ["**"] : [])]);
  const pattern = patternOn(fc.constantFrom("a", "*", "f", "f.1", "f.2", "ff.1"));
  const extend = (resources) =>
    resources.flatMap((resource) => ["a", "b", "ab", "z"].map((name) => [...resource, name]));
  const levels = [[...extend([["x"]]), ...[...assets, "f.3"].map((asset) => ["x", asset])]];
  while (levels.length < 4) levels.push(extend(levels.at(-1)));
  const resources = levels.flat();
  const check = (...args) => fc.assert(fc.property(...args), { seed: 3, numRuns: 150 });

  it("the index finds exactly the patterns that match", () => {
    check(fc.array(patternOn(part), { maxLength: 12 }), (patterns) => {
      const index = new PatternIndex();
      for (const [number, each] of patterns.entries()) index.add(each, number);
      const found = resources.map((resource) => index.match(resource).sort().join());
      expect(found).toEqual(
        resources.map((resource) =>
          [...patterns.keys()]
            .filter((n) => matches(patterns[n], resource))
            .sort()
            .join(),
        ),
      );
    });
  });

  it("covers and overlaps agree with it", () => {
    check(pattern, pattern, (a, b) => {
      const ofB = resources.filter((resource) => matches(b, resource));
      expect(covers(a, b)).toBe(ofB.every((resource) => matches(a, resource)));
      expect(overlaps(a, b)).toBe(ofB.some((resource) => matches(a, resource)));
    });
  });

  it("finds a resource outside a set of patterns whenever there is one", () => {
    check(pattern, fc.array(pattern, { maxLength: 8 }), (own, others) => {
      const escapes = (resource) => matches(own, resource) && !others.some((other) => matches(other, resource));
      const example = resourceOutside(own, others);
      expect(example ? escapes(example) : !resources.some(escapes)).toBe(true);
    });
  });
});
