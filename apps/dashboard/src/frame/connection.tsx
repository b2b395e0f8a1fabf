import type { ReactNode } from "react";
import type { Answer } from "../live/feed.js";
import { useIsLive, useSession } from "../live/hooks.js";
import { useSignal } from "../live/signal.js";
import { Mark, Tag } from "../parts/status.js";
import { clockTime, roughly } from "../words/amounts.js";

export function Liveness(): ReactNode {
  return useIsLive() ? <Tag tone="good">Live</Tag> : <Tag tone="bad">Not live</Tag>;
}

export function LostBanner(): ReactNode {
  return useIsLive() ? null : <Lost />;
}

function Lost(): ReactNode {
  const { assets, latches, approvals, clock } = useSession();
  useSignal(clock);
  const answers: Answer<unknown>[] = [useSignal(assets), useSignal(latches), useSignal(approvals)];
  const failure = answers.find((answer) => answer.failure)?.failure;
  const sinceMs = Math.min(...answers.map(({ askedAtMs }) => askedAtMs));
  if (sinceMs === 0 && !failure) return null;
  return (
    <div className="banner lost">
      <Mark tone="warn" />
      <p>
        <strong role="alert">
          No connection to the gateway. Machines may be moving, and this page may not stop them.
        </strong>{" "}
        {sinceMs > 0 && `All that it shows is from ${clockTime(sinceMs)}, ${roughly(Date.now() - sinceMs)} ago. `}
        <span className="wide-only">{failure}</span>
      </p>
    </div>
  );
}
