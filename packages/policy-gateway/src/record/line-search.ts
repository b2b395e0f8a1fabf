import { err, isErr, type LedgerQuery, ok, type Result } from "@sint/core";
import type { EvidenceLedger } from "@sint/gate-evidence-ledger";

/** Few enough that reading never holds up a stop. */
const LINES_AT_ONCE = 500;
const TIME = '"at":';
const TYPE = '"type":"';

/** The part of a query that a stored line answers without being parsed. */
export function lineFilter({ type, streams, text = "" }: LedgerQuery): (line: string) => boolean {
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  return (line) => {
    const start = line.indexOf(TYPE) + TYPE.length;
    const own = line.slice(start, line.indexOf('"', start));
    if ((type && own !== type) || (streams && (own === "command" || own === "done"))) return false;
    // The link before the type is a hash, which spells short words by chance.
    const lower = words.length > 0 ? line.slice(start).toLowerCase() : "";
    return words.every((word) => lower.includes(word));
  };
}

export function timeOf(line: string): number {
  return Number.parseFloat(line.slice(line.indexOf(TIME) + TIME.length));
}

/** Some lines from `seq` on, in the direction of `step`: one at least, and `most` at most. */
export async function linesFrom(
  ledger: EvidenceLedger,
  seq: number,
  step: 1 | -1,
  most: number,
): Promise<Result<string[]>> {
  let count = Math.min(most, LINES_AT_ONCE);
  if (step > 0) return ledger.readSome([seq, seq + count]);
  for (;;) {
    const lines = await ledger.readSome([seq + 1 - count, seq + 1]);
    if (isErr(lines)) return lines;
    if (lines.success.length === count) return ok(lines.success.reverse());
    // Long records filled the read before it came to `seq`.
    count = lines.success.length;
  }
}

/** How many records are older than a time. Where the clock was set back between two runs, it finds one such place. */
export async function countBefore(ledger: EvidenceLedger, size: number, atMs: number): Promise<Result<number>> {
  let [low, high] = [0, size];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const lines = await ledger.read([middle, middle + 1]);
    if (isErr(lines)) return err(lines.failure);
    if (timeOf(lines.success[0] as string) < atMs) low = middle + 1;
    else high = middle;
  }
  return ok(low);
}
