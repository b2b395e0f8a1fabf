import type { PolicySpec, Rank, Reader, Reading, Segments } from "@sint/core";
import type { AssetPolicy } from "./asset-policy.js";

export interface SequenceStep {
  readonly sequence: PolicySpec["sequences"][number];
  readonly index: number;
}

/** One action on one resource, with all that the configuration says of it. */
export interface Target {
  readonly resource: string;
  readonly segments: Segments;
  readonly action: string;
  readonly checksum: number;
  readonly asset: AssetPolicy;
  readonly rank: Rank;
  readonly reader: Reader;
  readonly moves: boolean;
  /** Whether its commands end with their authority: motions, and setpoints that revert. */
  readonly holds: boolean;
  readonly humanSpeedMps: number | undefined;
  readonly safeValueStops: boolean;
  /** The steps of forbidden sequences that it matches, later steps first. */
  readonly steps: readonly SequenceStep[];
  /** Those of one payload. */
  readonly parts: readonly Target[];
  /** What a lease has to cover for it. */
  readonly leased: readonly Segments[];
}

/** The target of a payload that has parts: as strict as the strictest of them. */
export function withParts(whole: Target, parts: readonly Target[], kind: Reading["kind"]): Target {
  const all = [whole, ...parts];
  const moves = whole.reader.compound ? kind === "motion" : whole.moves;
  const leased = all.filter(({ rank }) => rank === 2).map(({ segments }) => segments);
  return {
    ...whole,
    rank: Math.max(moves ? 2 : 0, ...all.map(({ rank }) => rank)) as Rank,
    moves,
    holds: moves || all.some((each) => each.holds && !each.moves),
    steps: [...new Set(all.flatMap(({ steps }) => steps))].sort((a, b) => b.index - a.index),
    parts,
    leased: leased.length > 0 ? leased : whole.leased,
  };
}
