import { hash } from "node:crypto";
import { Worker } from "node:worker_threads";
import { requestSchema } from "@sint/core";

const BATCH = 128;

interface Batch {
  readonly lines: string[];
  readonly durable: Promise<void>;
  readonly settle: () => void;
}

/**
 * The least that a durable decision can cost: a zod parse, JSON, two SHA-256 and a group commit on a worker, with no
 * policy. It stores a commit to a row and overlaps commits, as the ledger does, so the ledger gains nothing by layout.
 */
export class Floor {
  readonly #worker: Worker;
  readonly #waiting: Batch[] = [];
  readonly #writing: Batch[] = [];
  readonly #written: Batch[] = [];
  #chain = "";
  #scheduled = false;

  constructor(path: string) {
    this.#worker = new Worker(new URL("./floor-worker.js", import.meta.url), { workerData: path });
    this.#worker.on("message", () => {
      this.#written.push(...this.#writing.splice(0, 1));
      this.#schedule();
    });
  }

  record(input: unknown): Promise<void> {
    const line = JSON.stringify(requestSchema.parse(input));
    this.#chain = hash("sha256", this.#chain + hash("sha256", line, "base64"), "base64");
    let batch = this.#waiting.at(-1);
    if (!batch || batch.lines.length >= BATCH) {
      let settle = (): void => undefined;
      const durable = new Promise<void>((resolve) => {
        settle = resolve;
      });
      batch = { lines: [], durable, settle };
      this.#waiting.push(batch);
      this.#schedule();
    }
    batch.lines.push(`${this.#chain} ${line}`);
    return batch.durable;
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      for (const batch of this.#waiting.splice(0, 2 - this.#writing.length)) {
        this.#writing.push(batch);
        this.#worker.postMessage(batch.lines.join("\n"));
      }
      this.#written.shift()?.settle();
      if (this.#written.length > 0) this.#schedule();
    });
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }
}
