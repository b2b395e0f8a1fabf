import { err, fail, isErr, ok, type Result, type Scope } from "@sint/core";
import type { Store } from "@sint/persistence";
import { Frontier, type Hash, leafHash, rootOfPeaks, type Span, splitPoint } from "./merkle.js";

/** Subtrees from this level up are stored. Smaller ones are hashed again from their records, 256 at most. */
export const LOWEST_STORED_LEVEL = 8;

/** Reads one scope's records and subtree hashes from a store. */
export class StoredTree {
  constructor(
    private readonly store: Store,
    private readonly scope: Scope,
  ) {}

  /** Some lines from the start of a span, at least one. */
  async readSome([start, end]: Span): Promise<Result<string[]>> {
    const blocks = await this.store.readBlocks(this.scope, start, end - start);
    if (isErr(blocks)) return err(blocks.failure);
    const lines: string[] = [];
    for (const { firstSeq, count, text } of blocks.success) {
      if (firstSeq > start + lines.length) break;
      lines.push(...text.split("\n", count).slice(Math.max(0, start - firstSeq), end - firstSeq));
    }
    return lines.length > 0 ? ok(lines) : fail("UNAVAILABLE", `The store has lost the record ${start}`);
  }

  async readAll([start, end]: Span): Promise<Result<string[]>> {
    let lines: string[] = [];
    while (start + lines.length < end) {
      const some = await this.readSome([start + lines.length, end]);
      if (isErr(some)) return some;
      lines = lines.concat(some.success);
    }
    return ok(lines);
  }

  /** The hash of each span, in order. Spans start on a multiple of their largest subtree, as in every proof. */
  async hashes(spans: readonly Span[]): Promise<Result<Hash[]>> {
    const hashes: Hash[] = [];
    for (const span of spans) {
      const peaks = await this.peaks(span);
      if (isErr(peaks)) return peaks;
      hashes.push(rootOfPeaks(peaks.success));
    }
    return ok(hashes);
  }

  async peaks([from, end]: Span): Promise<Result<Hash[]>> {
    const peaks: Hash[] = [];
    let start = from;
    while (end - start >= 2 ** LOWEST_STORED_LEVEL) {
      const width = splitPoint(end - start + 1);
      const node = await this.store.readNode(this.scope, Math.round(Math.log2(width)), start / width);
      if (isErr(node)) return err(node.failure);
      if (!node.success) return fail("UNAVAILABLE", `The store has lost the hash of the records from ${start}`);
      peaks.push(node.success);
      start += width;
    }
    const lines = await this.readAll([start, end]);
    if (isErr(lines)) return lines;
    const rest = new Frontier();
    for (const line of lines.success) rest.push(leafHash(line));
    return ok([...peaks, ...rest.peaks]);
  }
}
