import type { Result, Scope } from "@sint/core";

/** Consecutive ledger records, each a line that ends with a newline. */
export interface Block {
  readonly firstSeq: number;
  readonly count: number;
  readonly text: string;
}

/** The hash of the `index`th complete Merkle subtree of 2^`level` records. */
export type TreeNode = readonly [level: number, index: number, hash: string];

/** Sets a document, or removes it with null. */
export type DocumentChange = readonly [kind: string, id: string, json: string | null];

export interface Commit extends Block {
  readonly nodes: readonly TreeNode[];
  readonly documents: readonly DocumentChange[];
}

/** Every call names its scope, and sees nothing of another. Calls take effect in the order that they are made. */
export interface Store {
  /**
   * All or nothing, and durable once it resolves. The block must start where the ledger ends. The repeat of a commit
   * that is already stored succeeds, since a caller cannot always know whether a failed one landed.
   */
  commit(scope: Scope, commit: Commit): Promise<Result<void>>;
  size(scope: Scope): Promise<Result<number>>;
  /** From the block that holds `fromSeq`, until they hold `count` records from there or about a megabyte. */
  readBlocks(scope: Scope, fromSeq: number, count: number): Promise<Result<Block[]>>;
  readNode(scope: Scope, level: number, index: number): Promise<Result<string | undefined>>;
  /** In the order of their first writing. */
  readDocuments(scope: Scope, kind: string): Promise<Result<[id: string, json: string][]>>;
  /** Undefined if none was ever written; a failure if it cannot be read whole. */
  readLatches(scope: Scope): Promise<Result<string | undefined>>;
  /** Waits for no commit, and needs no new disk space for a text no longer than an earlier one. One at a time. */
  writeLatches(scope: Scope, text: string): Promise<Result<void>>;
  close(): Promise<void>;
}

export const READ_LIMIT_CHARS = 1 << 20;

/** Takes blocks up to the limits of `readBlocks`. */
export function takeBlocks(blocks: Iterable<Block>, endSeq: number): Block[] {
  const taken: Block[] = [];
  let chars = 0;
  for (const block of blocks) {
    taken.push(block);
    chars += block.text.length;
    if (block.firstSeq + block.count >= endSeq || chars >= READ_LIMIT_CHARS) break;
  }
  return taken;
}

export function misplaced(firstSeq: number, size: number): string {
  return `A block at ${firstSeq} does not continue a ledger of ${size} records`;
}
