import { describe, expect, it } from "vitest";
import { canonicalJson } from "./canonical-json.js";
import { listVectors, noVectors, readVector } from "./vectors.fixture.js";

it("gives the same text whatever the order of keys, and leaves out undefined", () => {
  expect(canonicalJson({ b: [1, { d: 1, c: 2 }], a: null, 10: 1, 9: 2, gone: undefined })).toBe(
    '{"10":1,"9":2,"a":null,"b":[1,{"c":2,"d":1}]}',
  );
});

describe.skipIf(noVectors)("RFC 8785 vectors", () => {
  it("writes each input as its published output", () => {
    const names = listVectors("jcs/input");
    expect(names).toHaveLength(6);
    for (const name of names)
      expect(canonicalJson(JSON.parse(readVector(`jcs/input/${name}`)))).toBe(readVector(`jcs/output/${name}`));
  });

  it("writes numbers as ECMAScript does", () => {
    for (const line of readVector("jcs/es6-numbers-sample.csv").trim().split(/\r?\n/)) {
      const [bits, text] = line.split(",");
      expect(canonicalJson(Buffer.from(bits.padStart(16, "0"), "hex").readDoubleBE())).toBe(text);
    }
  });
});
