import { err, fail, isErr, ok, type Result } from "@sint/core";
import { verifySignature } from "@sint/gate-capability-tokens";
import { type Checkpoint, openCheckpoint } from "./checkpoint.js";
import { Frontier, sha256 } from "./merkle.js";
import { linkOf, MAX_RECORD_BYTES, NO_PREVIOUS, SEAL_LINE, sealStatement } from "./record-line.js";

export interface Verification {
  readonly origin: string;
  readonly records: number;
  /** How many of them the checkpoint covers. The export's final seal covers the rest. */
  readonly checkpointed: number;
}

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");

/** Checks an export against a checkpoint and the gateway's public key, offline and in constant memory. */
export async function verifyExport(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  note: string,
  keyId: string,
): Promise<Result<Verification>> {
  const checkpoint = openCheckpoint(note, keyId);
  if (isErr(checkpoint)) return err(checkpoint.failure);
  const chain = new ChainCheck(checkpoint.success, keyId);
  // Each line has a spare byte before it, for the leaf's prefix, so that it is hashed where it lies.
  let rest = Buffer.alloc(1);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([rest, chunk]);
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE, rest.length); end > 0; end = bytes.indexOf(NEWLINE, end + 1)) {
      const fault = chain.take(bytes.subarray(start, bytes[end - 1] === RETURN ? end - 1 : end));
      if (fault) return fail("REFUSED", fault);
      start = end;
    }
    rest = bytes.subarray(start);
    if (rest.length > MAX_RECORD_BYTES) return fail("REFUSED", `Line ${chain.lines + 1} is longer than any record`);
  }
  const fault = chain.take(rest) ?? chain.finish();
  if (fault) return fail("REFUSED", fault);
  return ok({ origin: checkpoint.success.origin, records: chain.tree.size, checkpointed: checkpoint.success.size });
}

class ChainCheck {
  readonly tree = new Frontier();
  lines = 0;
  #prev = NO_PREVIOUS;
  #last: Buffer = Buffer.alloc(0);

  constructor(
    private readonly checkpoint: Checkpoint,
    private readonly keyId: string,
  ) {}

  /** Takes a line with its spare byte, and returns what is wrong with it. */
  take(padded: Buffer): string | undefined {
    const marked = this.lines++ === 0 && padded.subarray(1, 4).equals(BYTE_ORDER_MARK);
    const entry = marked ? padded.subarray(3) : padded;
    if (entry.length === 1) return undefined;
    const link = linkOf(this.tree.size, this.#prev);
    if (entry.toString("latin1", 1, 1 + link.length) !== link) return this.#describeBreak(entry);
    entry[0] = 0;
    this.#prev = sha256(entry);
    this.#last = entry;
    this.tree.push(this.#prev);
    if (this.tree.size !== this.checkpoint.size || this.tree.root() === this.checkpoint.root) return undefined;
    return (
      `The first ${this.tree.size} records are not those of the checkpoint: line ${this.lines} was changed, ` +
      "the chain was hashed again after a change, or the checkpoint is of another ledger"
    );
  }

  #describeBreak(entry: Buffer): string {
    const wanted = this.tree.size;
    const seq = /^\{"seq":(\d+),"prev":"/.exec(entry.toString("latin1", 1, 40))?.[1];
    if (seq === undefined)
      return `Line ${this.lines} is not a record as SINT writes them; the record ${wanted} belongs there`;
    if (Number(seq) !== wanted) {
      return `Line ${this.lines} holds the record ${seq} where ${wanted} belongs: a record was removed, added or moved`;
    }
    return `The chain breaks at line ${this.lines}: its link, or the record ${Math.max(0, wanted - 1)} before it, was changed`;
  }

  finish(): string | undefined {
    const { size, origin } = this.checkpoint;
    if (this.tree.size < size) {
      return `The export ends after ${this.tree.size} records, but the checkpoint covers ${size}: its tail was cut, or it is older than the checkpoint`;
    }
    if (this.tree.size === size) return undefined;
    const [, seq, prev = "", at, signature] = SEAL_LINE.exec(this.#last.toString("latin1", 1)) ?? [];
    if (signature && verifySignature(this.keyId, sealStatement(origin, Number(seq), prev, Number(at)), signature)) {
      return undefined;
    }
    return `The records after the checkpoint's ${size} do not end with the gateway's seal: the tail was cut or changed`;
  }
}
