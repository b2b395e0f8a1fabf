import type { Latch } from "@sint/client";
import { inert } from "@sint/core/portable";
import { type ReactNode, useState } from "react";
import { isMachine, STOP_STATUS, stopStatusOf } from "../assets/condition.js";
import { hrefOf } from "../frame/route.js";
import { useIsLive, useNames, useSession, useTask } from "../live/hooks.js";
import { usePart } from "../live/signal.js";
import { Paged } from "../parts/paged.js";
import { Failure, Mark, Tag } from "../parts/status.js";
import { clockTime } from "../words/amounts.js";

const MAX_NAMED = 12;

export function LatchBar(): ReactNode {
  const latches = usePart(useSession().latches, ({ data }) => data) ?? [];
  if (latches.length === 0) return null;
  const widestFirst = latches.toSorted((a, b) => Number(a.asset !== null) - Number(b.asset !== null) || b.at - a.at);
  return (
    <div className="latches">
      <Paged items={widestFirst} label="Latches" empty="" size={2}>
        {(latch) => <LatchRow key={latch.id} latch={latch} />}
      </Paged>
      <Confirmations />
    </div>
  );
}

/** A new press has a new id, and so closes a reset that was begun for the last. */
function LatchRow({ latch }: { latch: Latch }): ReactNode {
  const [{ me, isOperator }, nameOf] = [useSession(), useNames()];
  const [isResetting, setResetting] = useState(false);
  const subject = latch.asset ?? `all of ${me.scope}`;
  return (
    <li className="latch">
      <div className="row">
        <Mark tone="bad" />
        <p className="grow">
          <strong role="alert">E-stop latched on {subject}</strong>{" "}
          <span className="quiet">
            by {nameOf(latch.by)} at {clockTime(latch.at)}
            {latch.reason && <q>{inert(latch.reason)}</q>}
          </span>
        </p>
        {isOperator && (
          <button
            type="button"
            aria-expanded={isResetting}
            aria-label={isResetting ? undefined : `Reset ${subject}…`}
            onClick={() => setResetting(!isResetting)}
          >
            {isResetting ? "Cancel" : "Reset…"}
          </button>
        )}
      </div>
      {isResetting && <Reset latch={latch} />}
    </li>
  );
}

/** Of all latches together, so that none can be out of sight. Those that need a person come first, and by name. */
function Confirmations(): ReactNode {
  const assets = usePart(useSession().assets, ({ data }) => data) ?? [];
  // A view from before the latch may still show an earlier stop as confirmed.
  const covered = assets.filter((each) => isMachine(each) && each.latched);
  if (covered.length === 0) return <p className="confirmations quiet">Looking at its machines…</p>;
  return (
    <div className="confirmations">
      {(["unconfirmed", "unconfirmable", "confirmed"] as const).map((status) => {
        const names = covered.filter((each) => stopStatusOf(each) === status).map(({ name }) => name);
        const { tone, words, meaning } = STOP_STATUS[status];
        return (
          names.length > 0 && (
            <p key={status} className="tags" title={meaning}>
              <Tag tone={tone}>
                {names.length} {words}
              </Tag>{" "}
              {names.slice(0, MAX_NAMED).map((name) => (
                <span key={name}>
                  <a href={hrefOf("assets", name)}>{name}</a>{" "}
                </span>
              ))}
              {names.length > MAX_NAMED && (
                <a href={hrefOf("assets", undefined, { find: `stop ${words}` })}>and {names.length - MAX_NAMED} more</a>
              )}
            </p>
          )
        );
      })}
    </div>
  );
}

function Reset({ latch }: { latch: Latch }): ReactNode {
  const [{ client, me }, isLive, task] = [useSession(), useIsLive(), useTask()];
  const [isChecked, setChecked] = useState(false);
  const nameOf = useNames();
  return (
    <div className="row asking">
      <label className="inline grow">
        <input type="checkbox" checked={isChecked} onChange={({ target }) => setChecked(target.checked)} />
        The cause is dealt with, and it is safe to take commands again. No lease is restored.
      </label>
      <button
        type="button"
        className="danger"
        disabled={!isChecked || !isLive || task.isBusy}
        onClick={() => task.run(() => client.estop.reset(latch))}
      >
        Sign the reset as {nameOf(me.id)}
      </button>
      <Failure of={task.failure} />
    </div>
  );
}
