import { mkdir, open } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Worker } from "node:worker_threads";
import { fail, isErr, messageOf, ok, type Result, type Scope } from "@sint/core";
import { readLatchFile, writeLatchFile } from "./latch-file.js";
import type { Call, Reply } from "./sqlite-worker.js";
import type { Block, Commit, Store } from "./store.js";

/** SQLite on a worker thread, so that no sync blocks the event loop. Latches lie in files beside the database. */
export class SqliteStore implements Store {
  readonly #path: string;
  readonly #worker = new Worker(createRequire(import.meta.url).resolve("#sqlite-worker"), { execArgv: [] });
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #gone: string | undefined;

  private constructor(path: string) {
    this.#path = path;
    this.#worker.on("message", (reply: Reply) => this.#waiting.shift()?.(reply));
    this.#worker.on("error", (thrown) => this.#abandon(messageOf(thrown)));
    this.#worker.on("exit", () => this.#abandon("The store is closed"));
  }

  static async open(path: string): Promise<Result<SqliteStore>> {
    try {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      // Only a new file may be opened here: closing one that this process has locked would drop the lock.
      await (await open(path, "wx", 0o600)).close();
    } catch (thrown) {
      const exists = (thrown as NodeJS.ErrnoException).code === "EEXIST";
      if (!exists) return fail("UNAVAILABLE", `The store ${path} cannot be made: ${messageOf(thrown)}`);
    }
    const store = new SqliteStore(path);
    const opened = await store.#call(["open", path]);
    if (!isErr(opened)) return ok(store);
    await store.#worker.terminate();
    const { message } = opened.failure;
    const cause = /locked/.test(message) ? "another gateway has it open; stop that one first" : message;
    return fail("UNAVAILABLE", `The store ${path} cannot be opened: ${cause}`);
  }

  #abandon(why: string): void {
    this.#gone ??= why;
    for (const settle of this.#waiting.splice(0)) settle([true, why]);
  }

  #call<T>(call: Call): Promise<Result<T>> {
    if (this.#gone) return Promise.resolve(fail("UNAVAILABLE", this.#gone));
    this.#worker.postMessage(call);
    return new Promise((resolve) => {
      this.#waiting.push((reply) => resolve(reply[0] ? fail("UNAVAILABLE", reply[1]) : ok(reply[1] as T)));
    });
  }

  commit(scope: Scope, commit: Commit): Promise<Result<void>> {
    return this.#call(["commit", scope, commit]);
  }

  size(scope: Scope): Promise<Result<number>> {
    return this.#call(["size", scope]);
  }

  readBlocks(scope: Scope, fromSeq: number, count: number): Promise<Result<Block[]>> {
    return this.#call(["readBlocks", scope, fromSeq, count]);
  }

  readNode(scope: Scope, level: number, index: number): Promise<Result<string | undefined>> {
    return this.#call(["readNode", scope, level, index]);
  }

  readDocuments(scope: Scope, kind: string): Promise<Result<[string, string][]>> {
    return this.#call(["readDocuments", scope, kind]);
  }

  readLatches(scope: Scope): Promise<Result<string | undefined>> {
    return readLatchFile(`${this.#path}.${scope}.latches`);
  }

  writeLatches(scope: Scope, text: string): Promise<Result<void>> {
    return writeLatchFile(`${this.#path}.${scope}.latches`, text);
  }

  async close(): Promise<void> {
    await this.#call(["close"]);
    await this.#worker.terminate();
  }
}
