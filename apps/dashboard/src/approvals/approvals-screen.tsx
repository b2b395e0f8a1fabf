import type { Approval } from "@sint/client";
import type { ApprovalBrief } from "@sint/core";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { AssetMap } from "../assets/asset-map.js";
import { hrefOf, type Route } from "../frame/route.js";
import { useNames, useSession } from "../live/hooks.js";
import { usePart } from "../live/signal.js";
import { Paged } from "../parts/paged.js";
import { Empty, Notice, Tag } from "../parts/status.js";
import { TierBadge, TimeLeft } from "../parts/values.js";
import { capitalised, counted } from "../words/amounts.js";
import { AlertSwitches } from "./alert-switches.js";
import { ApprovalCard } from "./approval-card.js";
import { deed, gistOf, isRenewal } from "./wording.js";

/** An approval that ends while it is being read leaves a gap this long, so that the next does not get its press. */
const GAP_MS = 2000;

export function ApprovalsScreen({ item }: Route): ReactNode {
  const { approvals, me } = useSession();
  const listed = usePart(approvals, ({ data }) => data);
  const [answered, setAnswered] = useState<Approval>();
  const [shownId, setShownId] = useState(item);
  const place = useRef<HTMLDivElement>(null);
  const latestId = useRef(shownId);
  latestId.current = shownId;
  const isOver = (id: string | undefined) =>
    answered !== undefined && id === answered.id && answered.status !== "waiting";
  const waiting = (listed?.briefs ?? []).filter(({ id }) => !isOver(id));
  const count = waiting.length + (listed ? listed.waiting - listed.briefs.length : 0);
  const shown = waiting.find(({ id }) => id === shownId);
  const isGap = listed !== undefined && shownId !== undefined && !shown;
  const nextId = (waiting.find(({ votes }) => !votes.includes(me.id)) ?? waiting[0])?.id;

  useEffect(() => setShownId((id) => item ?? id), [item]);
  useEffect(() => {
    if (!shownId) setShownId(nextId);
  }, [nextId, shownId]);
  useEffect(() => {
    const timer = isGap ? setTimeout(() => setShownId(undefined), GAP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isGap]);

  function onAnswered(approval: Approval): void {
    setAnswered(approval);
    approvals.refresh();
    // The operator may have opened another meanwhile.
    if (latestId.current !== approval.id) return;
    if (approval.status !== "waiting") setShownId(undefined);
    // The button that had the focus is gone.
    place.current?.focus({ preventScroll: true });
  }

  if (!listed) return null;
  return (
    <div className="split opened">
      <section className="panel flush" aria-labelledby="queue">
        <div className="padded stack tight">
          <h2 id="queue">{count > 0 ? `${counted(count, "approval")} waiting` : "Queue"}</h2>
          <AlertSwitches />
          {count > waiting.length && <p className="quiet small">The oldest {waiting.length} are listed.</p>}
        </div>
        <Paged items={waiting} label="Waiting approvals" empty="It is empty." size={8}>
          {(approval) => (
            <QueueRow key={approval.id} approval={approval} isShown={approval === shown} onOpen={setShownId} />
          )}
        </Paged>
      </section>
      <div className="stack" ref={place} tabIndex={-1}>
        {shown && <ApprovalCard key={shown.id} brief={shown} onAnswered={onAnswered} />}
        {isGap && (
          <Empty title="That approval has ended">It was answered elsewhere, was withdrawn, or ran out of time.</Empty>
        )}
        <div role="status">{answered && answered.status !== "waiting" && <Answered approval={answered} />}</div>
        {!shownId && waiting.length === 0 && <AllQuiet />}
      </div>
    </div>
  );
}

/** Most of a shift is spent here, so it shows the site. */
function AllQuiet(): ReactNode {
  const assets = usePart(useSession().assets, ({ data }) => data) ?? [];
  return (
    <>
      <div className="panel">
        <h2>Nothing waits for you</h2>
        <p className="quiet">When an agent asks for something that needs an operator, it appears here.</p>
      </div>
      {assets.some(({ radiusM }) => radiusM) && <AssetMap assets={assets} open={undefined} />}
    </>
  );
}

function QueueRow(props: { approval: ApprovalBrief; isShown: boolean; onOpen(id: string): void }): ReactNode {
  const { id, tier, agentId, votes, quorum, expiresAt, nearHumans } = props.approval;
  const nameOf = useNames();
  return (
    <li className="item">
      <a href={hrefOf("approvals", id)} aria-current={props.isShown || undefined} onClick={() => props.onOpen(id)}>
        <span className="line">
          <strong>{capitalised(deed(props.approval))}</strong> <TimeLeft until={expiresAt} />
        </span>
        <span className="tags">
          <TierBadge tier={tier} />
          {nearHumans && <Tag tone="warn">Human nearby</Tag>}
          <span className="quiet">
            {isRenewal(props.approval) ? `Renewal for ${nameOf(agentId, "agent")}` : nameOf(agentId, "Agent")}
            {quorum > 1 && ` · ${votes.length} of ${quorum} votes`}
          </span>
        </span>
      </a>
    </li>
  );
}

function Answered({ approval }: { approval: Approval }): ReactNode {
  const { id, agentId, assets, status } = approval;
  const nameOf = useNames();
  const isApproved = status === "approved";
  return (
    <Notice tone={isApproved ? "good" : "plain"}>
      Your last answer: {nameOf(agentId, "agent")} may {isApproved ? "" : "not "}
      {deed(gistOf(approval))}.{" "}
      {isApproved && <a href={hrefOf("assets", assets.length === 1 ? assets[0] : undefined)}>Watch it</a>}{" "}
      <a href={hrefOf("ledger", undefined, { text: id })}>Its records</a>
    </Notice>
  );
}
