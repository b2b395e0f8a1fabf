import type { SintError } from "@sint/client";
import type { Session } from "../live/session.js";
import type { Finding, Job } from "./verifier.js";

/** The build gives the worker this name. */
const VERIFIER_URL = "static/verifier.js";

interface TrustedTypes {
  createPolicy(name: string, rules: { createScriptURL(): string }): { createScriptURL(url: string): string };
}

// The one script that the page may start.
const policy = (globalThis as { trustedTypes?: TrustedTypes }).trustedTypes?.createPolicy("verifier", {
  createScriptURL: () => VERIFIER_URL,
});

/** A checkpoint in the browser is one that is kept away from the gateway, so it can show a rewritten past. */
export interface Kept {
  readonly checkpoint: string;
  readonly size: number;
  readonly atMs: number;
}

// By the operator's key and not the gateway's, which whoever rewrites the ledger could replace.
const placeOf = ({ me }: Session) => `sint checkpoint ${me.scope} ${me.id}`;

export function keptBy(session: Session): Kept | undefined {
  return JSON.parse(localStorage.getItem(placeOf(session)) ?? "null") ?? undefined;
}

export function forgetKept(session: Session): void {
  localStorage.removeItem(placeOf(session));
}

export type Verdict = { readonly records: number; readonly since: Kept | undefined } | { readonly fault: string };

/** Checks every record here, and that the ledger has only grown since the last time. It throws if it could not look. */
export async function verifyLedger(
  session: Session,
  signal: AbortSignal,
  progress: (bytes: number) => void,
): Promise<Verdict> {
  const { client, me } = session;
  const since = keptBy(session);
  const proof = await (since && client.ledger.proveConsistency(since.size).catch((thrown: SintError) => thrown));
  if (proof instanceof Error) {
    if (proof.code === "REFUSED") return { fault: proof.message };
    throw proof;
  }
  const checkpoint = proof?.checkpoint ?? (await client.ledger.checkpoint()).checkpoint;
  const lines = (await client.ledger.export(signal)) as ReadableStream<Uint8Array>;
  const job: Job = {
    gatewayKey: me.gatewayKey,
    checkpoint,
    kept: since && proof && { checkpoint: since.checkpoint, proof },
    lines,
  };

  const worker = new Worker(policy?.createScriptURL("") ?? VERIFIER_URL, { type: "module" });
  const verdict = await new Promise<Verdict>((resolve, reject) => {
    worker.onerror = () => reject(new Error("The verifier did not start"));
    worker.onmessage = ({ data }: MessageEvent<Finding>) => {
      if ("bytes" in data) progress(data.bytes);
      else if ("failure" in data) reject(new Error(data.failure));
      else resolve("fault" in data ? data : { ...data, since });
    };
    signal.addEventListener("abort", () => reject(new Error("It was cancelled")));
    worker.postMessage(job, [lines]);
  }).finally(() => worker.terminate());

  const kept: Kept = { checkpoint, size: Number(checkpoint.split("\n")[1]), atMs: Date.now() };
  if ("records" in verdict) localStorage.setItem(placeOf(session), JSON.stringify(kept));
  return verdict;
}
