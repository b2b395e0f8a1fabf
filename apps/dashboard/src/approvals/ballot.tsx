import type { Approval } from "@sint/client";
import type { Tightening } from "@sint/core";
import { type ReactNode, useEffect, useState } from "react";
import { useIsLive, useNames, useSession, useTask } from "../live/hooks.js";
import { Failure } from "../parts/status.js";
import { counted, duration } from "../words/amounts.js";
import type { Proposed } from "./draft.js";

/** A press that comes sooner after new terms appear was meant for what stood there before. */
const ARMING_MS = 500;
const REARMING_MS = 2000;

interface Props {
  readonly approval: Approval;
  readonly proposed: Proposed;
  readonly once: Approval | undefined;
  /** Changes whenever the gateway's terms do. */
  readonly statement: string;
  /** The statement that approving signs. */
  readonly signed: string;
  /** Whether somebody else changed them. */
  readonly isChanged: boolean;
  onTightening(approval: Approval): void;
  onAnswered(approval: Approval): void;
}

export function Ballot({
  approval,
  proposed,
  once,
  statement,
  signed,
  isChanged,
  onTightening,
  onAnswered,
}: Props): ReactNode {
  const [{ client, me, isOperator }, isLive, task, nameOf] = [useSession(), useIsLive(), useTask(), useNames()];
  const isArmed = useSteady(statement, isChanged ? REARMING_MS : ARMING_MS);
  const isOnceArmed = useSteady(approval.revision, approval.revision > 0 ? REARMING_MS : ARMING_MS);
  const [reason, setReason] = useState("");
  const digest = useDigest(signed);

  /** It signs what it was given, never what the gateway answers. If the two differ, the vote does not count. */
  function approve(shown: Approval, wanted: Tightening | undefined): void {
    task.run(async () => {
      if (wanted) {
        onTightening(shown);
        await client.approvals.tighten(shown.id, wanted);
      }
      onAnswered(await client.approvals.approve(shown));
    });
  }

  if (!isOperator) return <p className="ballot quiet">This key is no operator's, so it can only look.</p>;
  const { wanted, faults, approval: shown } = proposed;
  const isReady = isLive && isArmed && !task.isBusy;
  const hasVoted = approval.votes.includes(me.id) && !wanted;
  const others = approval.votes.filter((key) => key !== me.id).length;
  return (
    <div className="ballot stack tight">
      <Failure of={task.failure} />
      <div className="row">
        <button
          type="button"
          className="primary large"
          disabled={!isReady || hasVoted || faults.size > 0}
          onClick={() => approve(shown, wanted)}
        >
          {hasVoted
            ? "You have voted"
            : shown.terms.kind === "use"
              ? "Approve once"
              : `Approve for ${duration(shown.terms.durationMs)}`}
          {wanted && ", tightened"}
        </button>
        {once && (
          <button
            type="button"
            className="large"
            disabled={!isReady || !isOnceArmed || faults.size > 0}
            onClick={() => approve(once, { once: true })}
          >
            Approve once
          </button>
        )}
        <form
          className="refusal"
          onSubmit={(event) => {
            event.preventDefault();
            task.run(() => client.approvals.deny(approval, reason.trim() || undefined).then(onAnswered));
          }}
        >
          <input
            aria-label="Reason for denying"
            placeholder="Reason for denying"
            maxLength={200}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <button type="submit" className="large" disabled={!isReady}>
            Deny
          </button>
        </form>
      </div>
      <p className="quiet small">
        {(wanted || once) && others > 0 && <strong>Other terms clear {counted(others, "earlier vote")}. </strong>}
        Signed in this browser as {nameOf(me.id)}, over the terms above: SHA-256{" "}
        <code data-digest={digest}>{digest.slice(0, 16)}…</code>
      </p>
    </div>
  );
}

/** Whether a value has been the same for this long. */
function useSteady(value: unknown, forMs: number): boolean {
  const [steady, setSteady] = useState<unknown>();
  useEffect(() => {
    const timer = setTimeout(() => setSteady(value), forMs);
    return () => clearTimeout(timer);
  }, [value, forMs]);
  return steady === value;
}

function useDigest(statement: string): string {
  const [digest, setDigest] = useState({ statement: "", hex: "" });
  useEffect(() => {
    void crypto.subtle.digest("SHA-256", new TextEncoder().encode(statement)).then((bytes) => {
      setDigest({
        statement,
        hex: Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join(""),
      });
    });
  }, [statement]);
  return digest.statement === statement ? digest.hex : "";
}
