import type { LedgerRecord } from "@sint/client";
import { type ReactNode, useEffect, useState } from "react";
import { useSession } from "../live/hooks.js";
import { Paged } from "../parts/paged.js";
import { Failure } from "../parts/status.js";
import { Json } from "../parts/values.js";
import { clockTime } from "../words/amounts.js";
import { type Run, runsOf } from "./describe.js";
import { RecordLine } from "./record-line.js";
import { Story } from "./story.js";

interface Told {
  readonly records: readonly LedgerRecord[];
  readonly note: string;
  readonly failure?: string;
}

export function StoryPanel({ seq, closeHref }: { seq: number; closeHref: string }): ReactNode {
  const { client } = useSession();
  const [readings, setReadings] = useState(0);
  const [told, tell] = useState<Told>({ records: [], note: "Reading…" });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new reading is asked for by counting them
  useEffect(() => {
    const reading = new AbortController();
    const show = (note: string, failure?: string) =>
      reading.signal.aborted || tell({ records: story.records, note, ...(failure && { failure }) });
    const story = new Story(client.ledger, reading.signal, () => show("Reading…"));
    story.gather(seq).then(
      () =>
        show(
          `${story.isCutShort ? "Cut short, as it is too long. " : ""}As it stood at ${clockTime(Date.now())}. Of a stream, only the first command is here.`,
        ),
      (thrown: Error) => show("Incomplete.", thrown.message),
    );
    return () => reading.abort();
  }, [client, seq, readings]);
  return (
    <section className="panel stack" aria-labelledby="story">
      <div className="row">
        <h2 id="story" className="grow">
          The story of record {seq}
        </h2>
        <button type="button" onClick={() => setReadings(readings + 1)}>
          Read again
        </button>
        <a className="button" href={closeHref}>
          Close
        </a>
      </div>
      <Failure of={told.failure} />
      <Paged items={runsOf(told.records)} label="Story" empty="" size={40}>
        {(run) => <Step key={run.record.seq} {...run} isSeed={run.record.seq === seq} />}
      </Paged>
      <p className="quiet small" role="status">
        {told.note}
      </p>
    </section>
  );
}

function Step({ record, count, isSeed }: Run & { isSeed: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <li className="step" aria-current={isSeed || undefined}>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <RecordLine record={record} count={count} />
        </summary>
        {isOpen && <Json value={record} label={`Record ${record.seq}`} />}
      </details>
    </li>
  );
}
