import { ManualClock, must, settle, why } from "@sint/core/testing";
import { SigningKey } from "@sint/gate-capability-tokens";
import { FaultyStore } from "@sint/persistence/testing";
import { describe, expect, it } from "vitest";
import { EvidenceLedger } from "./evidence-ledger.js";
import { leafHash } from "./merkle.js";
import { verifyExport } from "./verify-export.js";
import { verifyConsistencyProof, verifyInclusionProof } from "./verify-proofs.js";

const key = SigningKey.generate();

async function open(store = new FaultyStore()) {
  const clock = new ManualClock();
  const ledger = must(await EvidenceLedger.open({ store, scope: "site", key, clock }));
  clock.every(10, () => ledger.tick(clock.mono));
  const add = (count) =>
    Promise.all(Array.from({ length: count }, () => ledger.append(5, { type: "note", text: `é ${ledger.size}` })));
  const lines = async () => must(await ledger.read([0, must(await ledger.durableSize())]));
  return { ledger, store, clock, add, lines };
}

const verify = (text, checkpoint, keyId = key.id) => verifyExport([Buffer.from(text)], checkpoint, keyId);
const asText = (lines) => `${lines.join("\n")}\n`;

describe("writing", () => {
  it("carries on one chain and one tree across restarts, with proofs from any point", async () => {
    const { store } = await open();
    await settle();
    const checkpoints = [];
    for (const count of [0, 3, 249, 1, 700, 68, 1500]) {
      const { ledger, add } = await open(store);
      await add(count);
      checkpoints.push(must(await ledger.seal(6)));
    }
    const { ledger, lines } = await open(store);
    const last = must(await ledger.seal(7));
    expect(last).toEqual(checkpoints.at(-1));
    for (const { size, checkpoint } of checkpoints) {
      expect(must(await verify(asText(await lines()), checkpoint))).toMatchObject({
        records: last.size,
        checkpointed: size,
      });
      expect(
        why(verifyConsistencyProof(must(await ledger.proveConsistency(size, last)), checkpoint, key.id)),
      ).toBeUndefined();
      const proof = must(await ledger.proveInclusion(size - 1, last));
      expect(why(verifyInclusionProof(proof, key.id))).toBeUndefined();
      expect(why(verifyInclusionProof({ ...proof, record: `${proof.record} ` }, key.id))).toContain(
        "is not in the ledger",
      );
    }
  });

  it("shows a ledger that was begun again as inconsistent with its old checkpoint", async () => {
    const [old, anew] = [await open(), await open()];
    await Promise.all([old.add(3), anew.add(9)]);
    const { size, checkpoint } = must(await old.ledger.seal(6));
    const proof = must(await anew.ledger.proveConsistency(size, must(await anew.ledger.seal(6))));
    expect(why(verifyConsistencyProof(proof, checkpoint, key.id))).toContain("does not begin with");
  });

  it("gives a slow disk many records in few commits", async () => {
    const { store, add, lines } = await open();
    const resume = store.stall();
    const waiting = [];
    for (let turn = 0; turn < 50; turn++) {
      waiting.push(add(100));
      await settle();
    }
    resume();
    expect((await Promise.all(waiting)).flat().map(why).filter(Boolean)).toEqual([]);
    expect([(await lines()).length, store.commits <= 4]).toEqual([5001, true]);
  });

  it.each(["full", "failsAfterWriting"])(
    "fails its callers when the store is %s, and later writes each record once",
    async (fault) => {
      const { ledger, store, clock, add, lines } = await open();
      await add(2);
      store[fault] = true;
      expect(new Set((await add(300)).map(why)).size).toBe(1);
      await clock.pass(600);
      expect(why((await add(1))[0])).toContain("The ledger cannot be written");
      store[fault] = false;
      await clock.pass(600);
      expect(ledger.fault).toBeUndefined();
      const { checkpoint } = must(await ledger.seal(6));
      expect(must(await verify(asText(await lines()), checkpoint)).records).toBe(305);
    },
  );

  it("gives up waiting after 2 s", async () => {
    const { ledger, store, clock, add } = await open();
    await add(1);
    const resume = store.stall();
    const waiting = add(1);
    await clock.pass(1990);
    expect(ledger.fault).toBeUndefined();
    await clock.pass(10);
    expect(why((await waiting)[0])).toContain("waited 2000 ms");
    resume();
    await settle();
    expect(why((await add(1))[0])).toBeUndefined();
  });

  it("refuses to go on under another key, or after damage to its tail", async () => {
    const { store, add, clock } = await open();
    await add(5);
    expect(why(await EvidenceLedger.open({ store, scope: "site", key: SigningKey.generate(), clock }))).toContain(
      "another gateway key",
    );
    const [block] = must(await store.readBlocks("site", 3, 1));
    block.text = block.text.replace("é 3", "é 4");
    expect(why(await EvidenceLedger.open({ store, scope: "site", key, clock }))).toContain(
      "damaged before the record 4",
    );
  });
});

describe("an export", async () => {
  const { ledger, add, lines: read } = await open();
  await add(5);
  const early = must(await ledger.seal(6)).checkpoint;
  await add(3);
  const late = must(await ledger.seal(7)).checkpoint;
  const lines = await read();
  const rehashed = (forged) => {
    for (let i = 1; i < forged.length; i++)
      forged[i] = forged[i].replace(/"seq":\d+,"prev":"[^"]+"/, `"seq":${i},"prev":"${leafHash(forged[i - 1])}"`);
    return forged;
  };

  it.each([
    ["as written", asText(lines)],
    ["with Windows line ends and a byte order mark", `\uFEFF${lines.join("\r\n")}\r\n`],
    ["with no last newline", lines.join("\n")],
    ["with blank lines after it", `${asText(lines)}\n\n`],
  ])("verifies %s, in chunks of any size", async (_name, text) => {
    const bytes = Buffer.from(text);
    for (const size of [1, 2, 7, 100, 1 << 20]) {
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
        bytes.subarray(i * size, (i + 1) * size),
      );
      expect(must(await verifyExport(chunks, late, key.id)).records).toBe(11);
    }
  });

  it.each([
    ["edited", lines.with(3, lines[3].replace("é", "e")), "breaks at line 5: its link, or the record 3"],
    ["removed", lines.toSpliced(3, 1), "Line 4 holds the record 4 where 3 belongs"],
    ["moved", lines.with(3, lines[4]).with(4, lines[3]), "Line 4 holds the record 4 where 3 belongs"],
    ["repeated", lines.toSpliced(3, 0, lines[2]), "Line 4 holds the record 2 where 3 belongs"],
    [
      "written again by another program",
      lines.with(3, JSON.stringify(JSON.parse(lines[3]), null, 1).replaceAll("\n", "")),
      "Line 4 is not a record",
    ],
    ["cut from the tail", lines.slice(0, -1), "ends after 10 records, but the checkpoint covers 11"],
    [
      "edited, and the chain hashed again",
      rehashed(lines.with(3, lines[3].replace("é", "e"))),
      "not those of the checkpoint",
    ],
  ])("fails with a record %s, naming the place", async (_name, forged, place) => {
    expect(why(await verify(asText(forged), late))).toContain(place);
  });

  it.each([
    ["covers all", late],
    ["is older", early],
  ])("fails with any one byte changed, when its checkpoint %s", async (_name, checkpoint) => {
    const bytes = Buffer.from(asText(lines));
    const passed = [];
    for (let at = 0; at < bytes.length; at++) {
      if (!why(await verifyExport([bytes.with(at, bytes[at] ^ 1)], checkpoint, key.id))) passed.push(at);
    }
    expect(passed).toEqual([]);
  });

  it("fails when records after the checkpoint were cut or rewritten", async () => {
    expect(why(await verify(asText(lines.slice(0, -1)), early))).toContain("do not end with the gateway's seal");
    expect(why(await verify(asText(rehashed(lines.with(8, lines[8].replace("é", "e")))), early))).toContain(
      "do not end with the gateway's seal",
    );
  });

  it("fails under another key, or a checkpoint that was changed", async () => {
    expect(why(await verify(asText(lines), late, SigningKey.generate().id))).toContain("no valid signature");
    expect(why(await verify(asText(lines.slice(0, -1)), late.replace("\n11\n", "\n10\n")))).toContain(
      "no valid signature",
    );
  });
});
