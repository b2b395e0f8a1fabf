import { statement } from "@sint/core";
import { EMPTY_ROOT, type Hash } from "./merkle.js";

export const LEDGER_VERSION = 1;
export const MAX_RECORD_BYTES = 8 << 20;

/** What the first record links to. */
export const NO_PREVIOUS: Hash = EMPTY_ROOT;

/** How every line starts. `prev` is the leaf hash of the line before, so one hash serves the chain and the tree. */
export function linkOf(seq: number, prev: Hash): string {
  return `{"seq":${seq},"prev":"${prev}"`;
}

export function recordLine(seq: number, prev: Hash, atMs: number, members: string): string {
  return `${linkOf(seq, prev)},"at":${atMs},${members}}`;
}

/** A seal signs its own link, and through it every record before. */
export function sealStatement(origin: string, seq: number, prev: Hash, at: number): Uint8Array {
  return statement("seal", { origin, seq, prev, at });
}

export function sealMembers(signature: string): string {
  return `"type":"seal","signature":"${signature}"`;
}

export const SEAL_LINE =
  /^\{"seq":(\d+),"prev":"([^"]+)","at":(0|[1-9]\d*),"type":"seal","signature":"([0-9a-f]{128})"\}$/;
