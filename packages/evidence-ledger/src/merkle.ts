import { hash } from "node:crypto";

/** The Merkle tree of RFC 9162 section 2.1, with SHA-256. Hashes are in base64. */
export type Hash = string;

export function sha256(data: string | Uint8Array): Hash {
  return hash("sha256", data, "base64");
}

export const EMPTY_ROOT: Hash = sha256("");
export const LEAF_PREFIX = "\0";

export function leafHash(entry: string): Hash {
  return sha256(LEAF_PREFIX + entry);
}

const pair = Buffer.alloc(65, 1);

export function nodeHash(left: Hash, right: Hash): Hash {
  pair.write(left, 1, 32, "base64");
  pair.write(right, 33, 32, "base64");
  return sha256(pair);
}

/** The roots of a tree's complete subtrees, largest first: all that is needed to extend it. */
export class Frontier {
  constructor(
    public size = 0,
    readonly peaks: Hash[] = [],
  ) {}

  /** `completed` hears of each subtree above the leaves that this leaf completes. */
  push(leaf: Hash, completed?: (level: number, index: number, hash: Hash) => void): void {
    let peak = leaf;
    for (let index = this.size++, level = 1; index % 2 === 1; level++) {
      index = (index - 1) / 2;
      peak = nodeHash(this.peaks.pop() as Hash, peak);
      completed?.(level, index, peak);
    }
    this.peaks.push(peak);
  }

  root(): Hash {
    return rootOfPeaks(this.peaks);
  }
}

export function rootOfPeaks(peaks: readonly Hash[]): Hash {
  return peaks.length === 0 ? EMPTY_ROOT : peaks.reduceRight((right, left) => nodeHash(left, right));
}

/** The leaves from `start` up to `end`. */
export type Span = readonly [start: number, end: number];

/** The RFC's k: the largest power of two below n. */
export function splitPoint(n: number): number {
  let k = 1;
  while (k * 2 < n) k *= 2;
  return k;
}

/** PATH of section 2.1.3.1, as the spans whose hashes make up the proof. */
export function inclusionSpans(index: number, [start, end]: Span): Span[] {
  if (end - start === 1) return [];
  const middle = start + splitPoint(end - start);
  const [left, right]: [Span, Span] = [
    [start, middle],
    [middle, end],
  ];
  return index < middle ? [...inclusionSpans(index, left), right] : [...inclusionSpans(index, right), left];
}

/** SUBPROOF of section 2.1.4.1, likewise. The old tree's own root is left out where it is a node of the new one. */
export function consistencySpans(oldSize: number, [start, end]: Span): Span[] {
  if (oldSize === end) return start === 0 ? [] : [[start, end]];
  const middle = start + splitPoint(end - start);
  return oldSize <= middle
    ? [...consistencySpans(oldSize, [start, middle]), [middle, end]]
    : [...consistencySpans(oldSize, [middle, end]), [start, middle]];
}

export interface TreeHead {
  readonly size: number;
  readonly root: Hash;
}

const isHash = (text: string) => /^[A-Za-z0-9+/]{43}=$/.test(text);
const isCount = (count: number) => Number.isSafeInteger(count) && count >= 0;

export function verifyInclusion(leaf: Hash, index: number, proof: readonly Hash[], tree: TreeHead): boolean {
  if (!isCount(index) || !isCount(tree.size) || index >= tree.size) return false;
  const spans = inclusionSpans(index, [0, tree.size]);
  if (spans.length !== proof.length || !isHash(leaf) || !proof.every(isHash)) return false;
  let root = leaf;
  for (const [i, [start]] of spans.entries()) {
    root = start > index ? nodeHash(root, proof[i] as Hash) : nodeHash(proof[i] as Hash, root);
  }
  return root === tree.root;
}

export function verifyConsistency(older: TreeHead, newer: TreeHead, proof: readonly Hash[]): boolean {
  if (!isCount(older.size) || !isCount(newer.size) || older.size === 0 || older.size > newer.size) return false;
  if (older.size === newer.size) return proof.length === 0 && older.root === newer.root;
  const spans = consistencySpans(older.size, [0, newer.size]);
  if (spans.length !== proof.length || !isHash(older.root) || !proof.every(isHash)) return false;
  let [oldRoot, newRoot] = [older.root, older.root];
  for (const [i, [start, end]] of spans.entries()) {
    const node = proof[i] as Hash;
    if (end === older.size) [oldRoot, newRoot] = [node, node];
    else if (start >= older.size) newRoot = nodeHash(newRoot, node);
    else [oldRoot, newRoot] = [nodeHash(node, oldRoot), nodeHash(node, newRoot)];
  }
  return oldRoot === older.root && newRoot === newer.root;
}
