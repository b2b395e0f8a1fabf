import type { LedgerQuery } from "@sint/core";
import { type FormEvent, type ReactNode, useMemo } from "react";
import { hrefOf, type Route } from "../frame/route.js";
import { useSession } from "../live/hooks.js";
import { useSignal } from "../live/signal.js";
import { Paged } from "../parts/paged.js";
import { Failure } from "../parts/status.js";
import { clockTime } from "../words/amounts.js";
import { runsOf } from "./describe.js";
import { EvidencePanel } from "./evidence-panel.js";
import { RecordLine } from "./record-line.js";
import { Search } from "./search.js";
import { StoryPanel } from "./story-panel.js";

const KINDS: Readonly<Record<string, LedgerQuery>> = {
  "All but streams": { streams: "omit" },
  "Every record": {},
  Denied: { decision: "deny", type: "decision" },
  Slowed: { decision: "transform" },
  Approvals: { type: "approval" },
  Votes: { type: "vote" },
  Leases: { type: "lease" },
  Stops: { type: "stop" },
  "E-stops": { type: "estop" },
  Outcomes: { type: "outcome" },
  Revocations: { type: "revocation" },
};

/** A search is in the address, so that it can be kept and sent. */
function queryOf(search: string): LedgerQuery {
  const { kind = "All but streams", text, asset, until } = Object.fromEntries(new URLSearchParams(search));
  // A minute that is typed means up to its end.
  const at = until ? new Date(until).getTime() + 59_999 : undefined;
  return { ...KINDS[kind], text: text?.replaceAll("…", ""), asset, at };
}

export function LedgerScreen({ item, query }: Route): ReactNode {
  return (
    <div className={item ? "split wide opened" : "split wide"}>
      <section className="panel flush" aria-label="Records">
        <SearchForm key={query} query={query} />
        <Results key={`results ${query}`} query={query} open={item} />
      </section>
      <div className="stack">
        {item && <StoryPanel key={item} seq={Number(item)} closeHref={hrefOf("ledger", undefined, query)} />}
        <EvidencePanel />
      </div>
    </div>
  );
}

function SearchForm({ query }: { query: string }): ReactNode {
  const { kind, text, asset, until } = Object.fromEntries(new URLSearchParams(query));
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]);
    location.assign(hrefOf("ledger", undefined, Object.fromEntries(typed.filter(([, value]) => value))));
  }
  return (
    <search>
      <form className="padded fields" onSubmit={submit}>
        <label className="grow">
          Words or an id
          <input type="search" name="text" maxLength={256} defaultValue={text} />
        </label>
        <label>
          Asset
          <input name="asset" size={10} defaultValue={asset} />
        </label>
        <label>
          Kind
          <select name="kind" defaultValue={kind}>
            {Object.keys(KINDS).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Until
          <input type="datetime-local" name="until" defaultValue={until} />
        </label>
        <button type="submit" className="primary">
          Search
        </button>
      </form>
    </search>
  );
}

function Results({ query, open }: { query: string; open: string | undefined }): ReactNode {
  const { client } = useSession();
  const search = useMemo(() => new Search(client, queryOf(query)), [client, query]);
  const { records, older, reachedAt, isLooking, isFollowing, failure } = useSignal(search);
  const isFolded = new URLSearchParams(query).get("kind") !== "Every record";
  const runs = useMemo(
    () => (isFolded ? runsOf(records) : records.map((record) => ({ record, count: 1 }))),
    [records, isFolded],
  );
  const hasEnd = new URLSearchParams(query).has("until");
  return (
    <>
      <div className="padded row status">
        {!hasEnd && (
          <label className="inline">
            <input type="checkbox" checked={isFollowing} onChange={({ target }) => search.follow(target.checked)} />
            Follow new records
          </label>
        )}
        <span className="quiet grow">
          {isLooking ? "Looking… " : ""}
          {older !== undefined
            ? reachedAt && `Back to ${clockTime(reachedAt)}`
            : !isLooking && !failure && "Back to the ledger's start"}
        </span>
        {older !== undefined && (
          <button type="button" disabled={isLooking} onClick={() => search.lookFurther()}>
            Look further back
          </button>
        )}
        <Failure of={failure} />
      </div>
      {/* Rows must hold still under whoever reaches for one. */}
      <div onPointerDownCapture={() => search.follow(false)} onFocusCapture={() => search.follow(false)}>
        <Paged items={runs} label="Records" empty={isLooking || failure ? "" : "No record matches."} size={25}>
          {(run) => (
            <li key={run.record.seq} className="item">
              <a
                href={hrefOf("ledger", run.record.seq, query)}
                aria-current={String(run.record.seq) === open || undefined}
              >
                <RecordLine {...run} />
              </a>
            </li>
          )}
        </Paged>
      </div>
    </>
  );
}
