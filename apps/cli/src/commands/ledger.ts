import { open } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";
import type { SintClient } from "@sint/client";
import type { LedgerQuery, LedgerRecord } from "@sint/core";
import { openCheckpoint, verifyConsistencyProof, verifyExport, verifyInclusionProof } from "@sint/gate-evidence-ledger";
import { readKeyId, readText } from "@sint/gateway-server";
import { connect, inFile } from "../connect.js";
import { Halt, must, type Options, print, type Report, withProgress } from "../report.js";
import { writeWhole } from "../write-file.js";

const PAGE = 1000;
const FOLLOW_MS = 200;

/** A note's lines end in LF, whatever an editor or a mail has made of them. */
function readCheckpoint(path: string): string {
  return `${must(readText(path)).replaceAll("\r\n", "\n").trim()}\n`;
}

export async function exportAll(options: Options & { out: string }): Promise<Report> {
  const { ledger } = await connect(options);
  await writeWhole(options.out, "export", withProgress(await ledger.export(), "Exported"));
  return { json: { file: options.out }, text: `Wrote ${options.out}` };
}

export async function checkpoint(options: Options & { out: string }): Promise<Report> {
  const sealed = await (await connect(options)).ledger.checkpoint();
  await writeWhole(options.out, "checkpoint", sealed.checkpoint);
  return {
    json: sealed,
    text: `Wrote ${options.out}, a checkpoint of ${sealed.size} records. Keep it away from the gateway.`,
  };
}

export async function verify(
  path: string,
  options: Options & { checkpoint: string; publicKey: string },
): Promise<Report> {
  const [note, keyId] = [readCheckpoint(options.checkpoint), must(readKeyId(options.publicKey))];
  inFile(options.checkpoint, openCheckpoint(note, keyId));
  const file = await open(path).catch((thrown) => {
    throw new Halt("INVALID", `${path} cannot be read: ${thrown.code}`);
  });
  const found = await file.stat();
  if (found.isDirectory()) throw new Halt("INVALID", `${path} is a folder, not an export`);
  const chunks = withProgress(file.createReadStream({ highWaterMark: 1 << 20 }), "Verified", found.size);
  const verified = inFile(path, await verifyExport(chunks, note, keyId), "NOT verified. ");
  const sealed = verified.records - verified.checkpointed;
  const split =
    sealed > 0 ? `: ${verified.checkpointed} by the checkpoint, and ${sealed} later ones by the gateway's seal` : "";
  return { json: { verified: true, ...verified }, text: `Verified ${verified.records} records${split}` };
}

export async function prove(
  seq: number | undefined,
  options: Options & { since?: string; publicKey?: string; out?: string },
): Promise<Report> {
  if ((seq === undefined) === (options.since === undefined))
    throw new Halt("INVALID", "Give either a record's number or --since CHECKPOINT");
  const client = await connect(options);
  const keyId = options.publicKey ? must(readKeyId(options.publicKey)) : (await client.me()).gatewayKey;
  let report: Report;
  if (seq === undefined) {
    const earlier = readCheckpoint(options.since ?? "");
    const { size } = inFile(options.since ?? "", openCheckpoint(earlier, keyId));
    const proof = await client.ledger.proveConsistency(size);
    const now = must(verifyConsistencyProof(proof, earlier, keyId));
    report = { json: proof, text: `The ledger of ${now.size} records begins with the checkpoint's ${size}, unchanged` };
  } else {
    const proof = await client.ledger.proveInclusion(seq);
    const now = must(verifyInclusionProof(proof, keyId));
    report = {
      json: proof,
      text: `${proof.record}\nThis record is number ${proof.seq} of the ${now.size} that the gateway has signed for`,
    };
  }
  if (options.out) await writeWhole(options.out, "proof", `${JSON.stringify(report.json)}\n`);
  return report;
}

interface Filters extends Options {
  readonly type?: LedgerQuery["type"];
  readonly text?: string;
  readonly agent?: string;
  readonly asset?: string;
  readonly decision?: LedgerQuery["decision"];
}

/** Prints a record a line, as it comes, so that no answer has to fit in memory. Returns where it stopped. */
async function printRecords(
  client: SintClient,
  start: LedgerQuery,
  options: Filters,
  limit = Infinity,
): Promise<number> {
  const { type, asset, decision, text } = options;
  const filters = { type, asset, decision, text, agentId: options.agent && must(readKeyId(options.agent)) };
  for (let [position, left] = [start, limit]; ; ) {
    const { records, next, more } = await client.ledger.query({ ...filters, ...position, limit: Math.min(PAGE, left) });
    for (const record of records) print({ json: record, text: describe(record) }, options);
    [position, left] = [{ from: next }, left - records.length];
    if (!more || left <= 0) return next;
  }
}

function describe({ seq, at, type, ...record }: LedgerRecord): string {
  const { decision, resource, asset, params, denial, cause, status, reason } = record;
  const words = [
    decision ?? status,
    resource ?? asset,
    params != null && JSON.stringify(params),
    Object(denial).reason ?? cause ?? reason,
  ];
  return [seq, new Date(at).toISOString(), type, ...words.filter(Boolean)]
    .join("  ")
    .replaceAll("\n", "\\n")
    .slice(0, 400);
}

export async function query(options: Filters & { from?: number; limit?: number }): Promise<undefined> {
  await printRecords(await connect(options), { from: options.from ?? 0 }, options, options.limit);
}

export async function tail(options: Filters & { lines: number; follow?: boolean }): Promise<undefined> {
  const client = await connect(options);
  let from = await printRecords(
    client,
    { last: options.lines },
    options,
    options.follow ? Infinity : Math.max(1, options.lines),
  );
  while (options.follow) {
    await delay(FOLLOW_MS);
    from = await printRecords(client, { from }, options);
  }
}
