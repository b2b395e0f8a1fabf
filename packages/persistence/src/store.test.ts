import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { must, why } from "@sint/core/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { MemoryStore } from "./memory-store.js";
import { SqliteStore } from "./sqlite-store.js";

function scratchPath() {
  const dir = mkdtempSync(join(tmpdir(), "sint-store-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return join(dir, "sint.db");
}

async function openSqlite(path = scratchPath()) {
  const store = must(await SqliteStore.open(path));
  onTestFinished(() => store.close());
  return store;
}

const commit = (firstSeq, lines, extra = {}) => ({
  firstSeq,
  count: lines.length,
  text: `${lines.join("\n")}\n`,
  nodes: [],
  documents: [],
  ...extra,
});
const texts = async (store, ...args) => must(await store.readBlocks(...args)).map(({ text }) => text);

describe.each([
  ["memory", async () => new MemoryStore()],
  ["SQLite", () => openSqlite()],
])("the %s store", (_name, open) => {
  it("gives back blocks exactly, from the one that holds a record", async () => {
    const store = await open();
    expect([must(await store.size("a")), await texts(store, "a", 0, 9)]).toEqual([0, []]);
    const results = await Promise.all([
      store.commit("a", commit(0, ["0", "1"])),
      store.commit("a", commit(2, ["é\u2028🤖"])),
      store.commit("a", commit(3, ["3", "4"])),
    ]);
    expect(results.map(why)).toEqual([undefined, undefined, undefined]);
    expect(must(await store.size("a"))).toBe(5);
    expect(must(await store.readBlocks("a", 1, 2))).toEqual([
      { firstSeq: 0, count: 2, text: "0\n1\n" },
      { firstSeq: 2, count: 1, text: "é\u2028🤖\n" },
    ]);
    expect([await texts(store, "a", 4, 99), await texts(store, "a", 5, 1)]).toEqual([["3\n4\n"], []]);
  });

  it("reads about a megabyte at a time", async () => {
    const store = await open();
    for (let seq = 0; seq < 5; seq++) must(await store.commit("a", commit(seq, ["x".repeat(400_000)])));
    expect(await texts(store, "a", 0, 5)).toHaveLength(3);
  });

  it("takes a repeated commit, and refuses a gap or a rewrite whole", async () => {
    const store = await open();
    must(await store.commit("a", commit(0, ["0"])));
    expect(why(await store.commit("a", commit(0, ["0"])))).toBeUndefined();
    const extra = { nodes: [[8, 0, "h"]], documents: [["token", "t", "{}"]] };
    expect(why(await store.commit("a", commit(0, ["other"], extra)))).toContain("does not continue");
    expect(why(await store.commit("a", commit(2, ["2"], extra)))).toContain("does not continue");
    expect([
      await texts(store, "a", 0, 9),
      must(await store.readNode("a", 8, 0)),
      must(await store.readDocuments("a", "token")),
    ]).toEqual([["0\n"], undefined, []]);
  });

  it("keeps documents in the order of their first writing", async () => {
    const store = await open();
    must(
      await store.commit(
        "a",
        commit(0, ["0"], {
          documents: [
            ["k", "z", "1"],
            ["k", "a", "2"],
            ["k", "m", "3"],
            ["other", "z", "4"],
          ],
        }),
      ),
    );
    must(
      await store.commit(
        "a",
        commit(1, ["1"], {
          documents: [
            ["k", "z", "5"],
            ["k", "a", null],
          ],
        }),
      ),
    );
    expect(must(await store.readDocuments("a", "k"))).toEqual([
      ["z", "5"],
      ["m", "3"],
    ]);
  });

  it("keeps the last latches, even when they are shorter than earlier ones", async () => {
    const store = await open();
    expect(must(await store.readLatches("a"))).toBeUndefined();
    must(await store.writeLatches("a", "long é".padEnd(5000)));
    must(await store.writeLatches("a", "short 🤖"));
    expect(must(await store.readLatches("a"))).toBe("short 🤖");
  });

  it("keeps scopes apart", async () => {
    const store = await open();
    for (const scope of ["a", "b"]) {
      must(await store.commit(scope, commit(0, [scope], { nodes: [[8, 0, scope]], documents: [["k", "id", scope]] })));
      must(await store.writeLatches(scope, scope));
    }
    must(await store.commit("a", commit(1, ["a"], { documents: [["k", "gone", null]] })));
    const all = async (scope) => [
      await texts(store, scope, 0, 1),
      ...(
        await Promise.all([
          store.size(scope),
          store.readNode(scope, 8, 0),
          store.readDocuments(scope, "k"),
          store.readLatches(scope),
        ])
      ).map(must),
    ];
    expect(await all("a")).toEqual([["a\n"], 2, "a", [["id", "a"]], "a"]);
    expect(await all("b")).toEqual([["b\n"], 1, "b", [["id", "b"]], "b"]);
    expect(await all("c")).toEqual([[], 0, undefined, [], undefined]);
  });
});

describe("a SQLite file", () => {
  async function written() {
    const path = scratchPath();
    const store = await openSqlite(path);
    must(await store.commit("a", commit(0, ["0"])));
    must(await store.writeLatches("a", "[]"));
    await store.close();
    return path;
  }

  it("has one owner at a time, who finds what the last one left", async () => {
    const path = await written();
    const first = await openSqlite(path);
    expect(why(await SqliteStore.open(path))).toContain("another gateway has it open");
    expect(await texts(first, "a", 0, 1)).toEqual(["0\n"]);
    expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  it("refuses to change or delete a record, even in SQL", async () => {
    const database = new DatabaseSync(await written());
    expect(() => database.exec(`UPDATE "ledger:a" SET text = 'x'`)).toThrow("append-only");
    expect(() => database.exec(`DELETE FROM "ledger:a"`)).toThrow("append-only");
    database.close();
  });

  it.each([
    ["PRAGMA user_version = 2", "needs a newer SINT"],
    ["PRAGMA application_id = 7", "not a SINT store"],
  ])("is left alone after %s", async (sql, cause) => {
    const path = await written();
    const database = new DatabaseSync(path);
    database.exec(sql);
    database.close();
    const before = readFileSync(path);
    expect(why(await SqliteStore.open(path))).toContain(cause);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  it.each([(text) => text.slice(0, -1), (text) => text.replace("[]", "[1"), () => ""])(
    "knows damaged latches %#",
    async (damage) => {
      const path = await written();
      writeFileSync(`${path}.a.latches`, damage(readFileSync(`${path}.a.latches`, "utf8")));
      expect(why(await (await openSqlite(path)).readLatches("a"))).toContain("damaged");
    },
  );
});
