// A worker that runs what `sint ledger verify` runs, so that the page stays free for a stop.
import { type ConsistencyProof, isErr } from "@sint/core";
import { verifyConsistencyProof, verifyExport } from "@sint/gate-evidence-ledger/verify";

export interface Job {
  readonly gatewayKey: string;
  readonly checkpoint: string;
  /** A checkpoint that this browser kept, and the gateway's proof that leads from it to the present one. */
  readonly kept: { readonly checkpoint: string; readonly proof: ConsistencyProof } | undefined;
  readonly lines: ReadableStream<Uint8Array>;
}

export type Finding =
  { readonly bytes: number } | { readonly records: number } | { readonly fault: string } | { readonly failure: string };

const tell = (finding: Finding) => postMessage(finding);

async function* counting(lines: Job["lines"]): AsyncGenerator<Uint8Array> {
  let [bytes, toldAtMs] = [0, performance.now()];
  const reader = lines.getReader();
  for (let { value } = await reader.read(); value; { value } = await reader.read()) {
    bytes += value.length;
    yield value;
    if (performance.now() - toldAtMs < 250) continue;
    toldAtMs = performance.now();
    tell({ bytes });
  }
}

async function judge({ gatewayKey, checkpoint, kept, lines }: Job): Promise<Finding> {
  const grown = kept && verifyConsistencyProof({ ...kept.proof, checkpoint }, kept.checkpoint, gatewayKey);
  if (grown && isErr(grown)) return { fault: grown.failure.message };
  const verified = await verifyExport(counting(lines), checkpoint, gatewayKey);
  return isErr(verified) ? { fault: verified.failure.message } : { records: verified.success.records };
}

addEventListener("message", ({ data }: MessageEvent<Job>) =>
  judge(data).then(tell, ({ message }: Error) => tell({ failure: message })),
);
