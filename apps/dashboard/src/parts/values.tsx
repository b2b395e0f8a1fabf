import type { Tier } from "@sint/core";
import { inert } from "@sint/core/portable";
import { memo, type ReactNode } from "react";
import { useSession } from "../live/hooks.js";
import { usePart } from "../live/signal.js";
import { capitalised, counted, roughly } from "../words/amounts.js";
import { Paged } from "./paged.js";
import { Tag } from "./status.js";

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

/** Laying out more text than this would keep the page from a stop. */
const CHARS_A_PART = 4000;

/** All of it, however long: what is signed is never cut. */
export const Json = memo(function Json({ value = null, label }: { value: unknown; label: string }): ReactNode {
  const compact = JSON.stringify(value);
  const text = compact.length > CHARS_A_PART / 2 ? compact : JSON.stringify(value, null, 2);
  const count = text === compact ? Math.ceil(text.length / CHARS_A_PART) : 1;
  const part = (index: number) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard has to reach it
    <section className="json" tabIndex={0} aria-label={label}>
      <pre>{inert(count > 1 ? text.slice(index * CHARS_A_PART, (index + 1) * CHARS_A_PART) : text)}</pre>
    </section>
  );
  if (count === 1) return part(0);
  return (
    <div>
      <Tag tone="warn">It is long: {counted(count, "part")}</Tag>
      <Paged items={[...Array(count).keys()]} label={`${label}, in parts`} empty="" size={1}>
        {(index) => <li key={index}>{part(index)}</li>}
      </Paged>
    </div>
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
