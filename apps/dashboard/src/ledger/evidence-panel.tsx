import { inert } from "@sint/core/portable";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useSession, useTask } from "../live/hooks.js";
import { Confirm } from "../parts/confirm.js";
import { Failure, Notice } from "../parts/status.js";
import { clockTime, counted } from "../words/amounts.js";
import { forgetKept, keptBy, type Verdict, verifyLedger } from "./verification.js";

/** Long enough for a browser to have begun saving it. */
const SAVE_MS = 60_000;

function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVE_MS);
}

export function EvidencePanel(): ReactNode {
  const [session, task] = [useSession(), useTask()];
  const [verdict, setVerdict] = useState<Verdict>();
  const [megabytes, setMegabytes] = useState(0);
  const running = useRef<AbortController>(undefined);
  const { client, me } = session;
  const kept = keptBy(session);
  useEffect(() => () => running.current?.abort(), []);

  function start(work: (signal: AbortSignal, progress: (bytes: number) => void) => Promise<void>): void {
    const own = new AbortController();
    running.current = own;
    setMegabytes(0);
    task.run(() => work(own.signal, (bytes) => setMegabytes(Math.floor(bytes / 1e6))).finally(() => own.abort()));
  }

  async function verify(signal: AbortSignal, progress: (bytes: number) => void): Promise<void> {
    setVerdict(undefined);
    setVerdict(await verifyLedger(session, signal, progress));
  }

  /** The checkpoint comes first, since one that is newer than its export looks like a cut tail. */
  async function exportAll(signal: AbortSignal, progress: (bytes: number) => void): Promise<void> {
    const { size, checkpoint } = await client.ledger.checkpoint();
    let bytes = 0;
    const counting = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, out) {
        bytes += chunk.length;
        progress(bytes);
        out.enqueue(chunk);
      },
    });
    const lines = (await client.ledger.export(signal)) as ReadableStream<Uint8Array>;
    save(`${me.scope}-${size}.jsonl`, await new Response(lines.pipeThrough(counting)).blob());
    save(`${me.scope}-${size}.checkpoint`, new Blob([checkpoint]));
  }

  return (
    <section className="panel stack" aria-labelledby="evidence">
      <h2 id="evidence">Evidence</h2>
      <p className="quiet">
        Verifying reads every record and checks it in this browser, which then keeps a checkpoint.{" "}
        {kept ? `It has one of ${counted(kept.size, "record")}, from ${clockTime(kept.atMs)}.` : "It has none yet."} An
        export is the records and a checkpoint, for <code>sint ledger verify</code>.
      </p>
      <div className="row">
        <button type="button" className="primary" disabled={task.isBusy} onClick={() => start(verify)}>
          Verify
        </button>
        <button type="button" disabled={task.isBusy} onClick={() => start(exportAll)}>
          Export
        </button>
        {task.isBusy && (
          <>
            <span className="quiet figure">{megabytes} MB read</span>
            <button type="button" onClick={() => running.current?.abort()}>
              Cancel
            </button>
          </>
        )}
      </div>
      <Failure of={task.failure && `It could not finish: ${task.failure}`} />
      <div role="status">{verdict && <Finding verdict={verdict} />}</div>
      {kept && verdict && "fault" in verdict && (
        <div className="row">
          <Confirm
            label="Forget"
            of="the checkpoint"
            question={`It may be your only evidence of the change. Copy it first: ${kept.checkpoint}`}
            act={async () => {
              forgetKept(session);
              setVerdict(undefined);
            }}
          />
        </div>
      )}
    </section>
  );
}

function Finding({ verdict }: { verdict: Verdict }): ReactNode {
  if ("fault" in verdict) {
    return (
      <Notice tone="bad">
        <strong>NOT verified.</strong> {inert(verdict.fault)}
      </Notice>
    );
  }
  const { records, since } = verdict;
  return (
    <Notice tone="good">
      <strong>Verified {counted(records, "record")}.</strong> Every link holds, and the gateway has signed them.{" "}
      {since && `The first ${since.size} are unchanged since ${clockTime(since.atMs)}.`}
    </Notice>
  );
}
