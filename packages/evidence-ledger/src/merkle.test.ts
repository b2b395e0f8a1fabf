import { createHash } from "node:crypto";
import { must, noVectors, readVector, why } from "@sint/core/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openNote } from "./checkpoint.js";
import {
  consistencySpans,
  Frontier,
  inclusionSpans,
  leafHash,
  sha256,
  verifyConsistency,
  verifyInclusion,
} from "./merkle.js";

/** MTH, straight from its definition. */
function treeHash(entries) {
  const digest = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();
  if (entries.length === 0) return digest();
  if (entries.length === 1) return digest(Buffer.of(0), Buffer.from(entries[0]));
  const k = 2 ** Math.ceil(Math.log2(entries.length) - 1);
  return digest(Buffer.of(1), treeHash(entries.slice(0, k)), treeHash(entries.slice(k)));
}
const headOf = (entries) => ({ size: entries.length, root: treeHash(entries).toString("base64") });

it("has the root of the definition at every size", () => {
  const [frontier, entries] = [new Frontier(), []];
  for (let size = 0; size < 140; size++) {
    expect(frontier.root()).toBe(headOf(entries).root);
    entries.push(`é${size}`);
    frontier.push(leafHash(entries.at(-1)));
  }
});

it("accepts each true proof, and none that is altered", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 70 }), fc.nat(), fc.nat(), (size, pick, flaw) => {
      const entries = Array.from({ length: size }, (_, i) => `entry ${i}`);
      const [head, index, wrong] = [headOf(entries), pick % (size - 1), leafHash("wrong")];
      const proofOf = (spans) => spans.map((span) => headOf(entries.slice(...span)).root);
      const spoilt = (proof) => [proof.with(flaw % proof.length, wrong), proof.slice(1), [...proof, wrong]];

      const [leaf, path] = [leafHash(entries[index]), proofOf(inclusionSpans(index, [0, size]))];
      expect(verifyInclusion(leaf, index, path, head)).toBe(true);
      expect([verifyInclusion(wrong, index, path, head), verifyInclusion(leaf, index + 1, path, head)]).toEqual([
        false,
        false,
      ]);
      expect(spoilt(path).some((proof) => verifyInclusion(leaf, index, proof, head))).toBe(false);

      const [older, bridge] = [headOf(entries.slice(0, index + 1)), proofOf(consistencySpans(index + 1, [0, size]))];
      expect(verifyConsistency(older, head, bridge)).toBe(true);
      expect(verifyConsistency({ ...older, root: wrong }, head, bridge)).toBe(false);
      expect(spoilt(bridge).some((proof) => verifyConsistency(older, head, proof))).toBe(false);
    }),
    { seed: 7, numRuns: 300 },
  );
});

describe.skipIf(noVectors)("public vectors", () => {
  const cases = (name) => Object.entries(JSON.parse(readVector(`merkle/${name}.json`)));

  it("has the published roots", () => {
    const { leafInputsHex, rootHashesHexBySize } = JSON.parse(readVector("merkle/rfc6962-roots.json"));
    const frontier = new Frontier();
    const roots = [frontier.root()];
    for (const hex of leafInputsHex) {
      frontier.push(sha256(Buffer.from(`00${hex}`, "hex")));
      roots.push(frontier.root());
    }
    expect(roots.map((root) => Buffer.from(root, "base64").toString("hex"))).toEqual(rootHashesHexBySize);
  });

  it("judges all 98 inclusion cases rightly", () => {
    expect(cases("inclusion")).toHaveLength(98);
    for (const [name, c] of cases("inclusion")) {
      expect(verifyInclusion(c.leafHash, c.leafIdx, c.proof ?? [], { size: c.treeSize, root: c.root }), name).toBe(
        !c.wantErr,
      );
    }
  });

  it("judges all 98 consistency cases rightly", () => {
    expect(cases("consistency")).toHaveLength(98);
    for (const [name, c] of cases("consistency")) {
      expect(
        verifyConsistency({ size: c.size1, root: c.root1 }, { size: c.size2, root: c.root2 }, c.proof ?? []),
        name,
      ).toBe(!c.wantErr);
    }
  });

  it("opens the signed note of the C2SP specification", () => {
    const { verifierKey, note } = JSON.parse(readVector("signed-note/example.json"));
    const [name, , key] = verifierKey.split("+");
    const keyId = Buffer.from(key, "base64").toString("hex", 1);
    expect(must(openNote(note, name, keyId))).toBe("This is an example message.\n");
    expect(why(openNote(note.replace("example m", "exemplary m"), name, keyId))).toContain("no valid signature");
  });
});
