export const TIERS = ["T0_OBSERVE", "T1_PREPARE", "T2_ACT", "T3_COMMIT"] as const;
export type Tier = (typeof TIERS)[number];

/** A tier as a number, for comparing and raising. */
export type Rank = 0 | 1 | 2 | 3;

export function rankOf(tier: Tier): Rank {
  return TIERS.indexOf(tier) as Rank;
}
