import type { AssetView } from "@sint/client";
import type { Quantity } from "@sint/core";
import { QUANTITIES } from "@sint/core/portable";
import type { ReactNode } from "react";
import { HISTORY_MS, type Sample } from "../live/history.js";
import { useSession } from "../live/hooks.js";
import { useSignal } from "../live/signal.js";
import { Tag } from "../parts/status.js";
import { capitalised, figure } from "../words/amounts.js";

/** Samples further apart are not joined, since nothing is known of the time between. */
const GAP_MS = 2500;
const HEADROOM = 1.2;
const LEAST_TOP = 0.1;

const MEASURES: Partial<Record<Quantity["name"], (state: AssetView["state"]) => number | undefined>> = {
  speedMps: (state) => (state?.speed?.jointRadps === undefined || state.position ? state?.speed?.linearMps : undefined),
  angularRadps: (state) => state?.speed?.angularRadps,
  jointRadps: (state) => state?.speed?.jointRadps,
  forceNewtons: (state) => state?.force,
};

/** The last minute of each quantity that the asset reports, against the limit of its lease at the time. */
export function Plots({ asset }: { asset: AssetView }): ReactNode {
  const { history, clock } = useSession();
  const [nowMs, { samples }] = [useSignal(clock), history.of(asset.name)];
  return (
    <div className="stack">
      {QUANTITIES.map((quantity) => {
        const { name, limit, noun, unit } = quantity;
        const measured = (sample: Sample) => MEASURES[name]?.(sample.state);
        const allowed = (sample: Sample) => sample.limits?.[limit];
        if (!samples.some((sample) => measured(sample) !== undefined)) return null;
        const top =
          HEADROOM * Math.max(LEAST_TOP, ...samples.flatMap((each) => [measured(each) ?? 0, allowed(each) ?? 0]));
        const [value, most] = [MEASURES[name]?.(asset.state), asset.leases[0]?.limits[limit]];
        return (
          <figure key={name} className="plot">
            <figcaption className="line">
              <span>
                {capitalised(noun)}{" "}
                <strong className="figure">{value === undefined ? "unknown" : `${value.toFixed(2)} ${unit}`}</strong>{" "}
                {Number(value) > Number(most) * 1.01 && <Tag tone="bad">Over</Tag>}
              </span>
              <span className={most === undefined ? "quiet" : "key limit"}>
                {most === undefined ? (asset.leases.length > 0 ? "No limit" : "No lease") : `Limit ${most} ${unit}`}
              </span>
            </figcaption>
            <div className="view">
              <svg
                viewBox="0 0 1000 100"
                preserveAspectRatio="none"
                role="img"
                aria-label={`The ${noun} in the last minute`}
              >
                <path className="limit" d={trace(samples, allowed, nowMs, top)} />
                <path className="measured" d={trace(samples, measured, nowMs, top)} />
              </svg>
              <span className="axis high">{figure(top)}</span>
              <span className="axis low">0, a minute ago</span>
            </div>
          </figure>
        );
      })}
    </div>
  );
}

function trace(
  samples: readonly Sample[],
  read: (sample: Sample) => number | undefined,
  nowMs: number,
  top: number,
): string {
  let lastAtMs = -Infinity;
  const steps = samples.map((sample) => {
    const [value, isJoined] = [read(sample), sample.atMs - lastAtMs < GAP_MS];
    lastAtMs = value === undefined ? -Infinity : sample.atMs;
    if (value === undefined) return "";
    const [x, y] = [1000 * (1 - (nowMs - sample.atMs) / HISTORY_MS), 98 - (96 * value) / top];
    return `${isJoined ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`;
  });
  return steps.join("");
}
