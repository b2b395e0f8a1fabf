import type { Tier } from "@sint/core";
import { inert } from "@sint/core/portable";
import { memo, type ReactNode } from "react";
import { useSession } from "../live/hooks.js";
import { usePart } from "../live/signal.js";
import { capitalised, roughly } from "../words/amounts.js";

/** A countdown runs on with no gateway, so it is right even while all else is stale. */
export function TimeLeft({ until }: { until: number }): ReactNode {
  return <span className="figure">{usePart(useSession().clock, (nowMs) => roughly(until - nowMs))}</span>;
}

export function TierBadge({ tier }: { tier: Tier }): ReactNode {
  const [rank = "", name = ""] = tier.split("_");
  return (
    <span className={`tier ${rank}`}>
      {rank} {capitalised(name.toLowerCase())}
    </span>
  );
}

/** All of it, however long: what is signed is never cut. */
export const Json = memo(function Json({ value, label }: { value: unknown; label: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard has to reach it
    <section className="json" tabIndex={0} aria-label={label}>
      <pre>{inert(JSON.stringify(value ?? null, null, 2))}</pre>
    </section>
  );
});

export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className="facts">{children}</dl>;
}

/** Left out where there is nothing to say. */
export function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    (children || undefined) && (
      <>
        <dt>{name}</dt>
        <dd>{children}</dd>
      </>
    )
  );
}
