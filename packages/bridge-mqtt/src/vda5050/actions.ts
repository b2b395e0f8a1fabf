import type { Tier } from "@sint/core";

export const STOPS: readonly unknown[] = ["startPause", "cancelOrder"];
export const RESUME = "stopPause";

const BY_TIER: Readonly<Record<Tier, readonly string[]>> = {
  T0_OBSERVE: ["stateRequest", "factsheetRequest"],
  T1_PREPARE: [
    "startPause",
    "cancelOrder",
    "logReport",
    "detectObject",
    "waitForTrigger",
    "clearInstantActions",
    "clearZoneActions",
  ],
  T2_ACT: [
    "stopPause",
    "pick",
    "drop",
    "finePositioning",
    "startCharging",
    "stopCharging",
    "trigger",
    "retry",
    "skipRetry",
    "stopHibernation",
  ],
  // These move the position that the fence is judged on, change where the vehicle may go, or leave it deaf to a stop.
  T3_COMMIT: [
    "initPosition",
    "initializePosition",
    "enableMap",
    "downloadMap",
    "deleteMap",
    "enableZoneSet",
    "downloadZoneSet",
    "deleteZoneSet",
    "startHibernation",
    "shutdown",
    "updateCertificate",
  ],
};

/** The predefined actions of versions 2.0 to 3.0. */
export const STANDARD_TIERS: Readonly<Record<string, Tier>> = Object.fromEntries(
  Object.entries(BY_TIER).flatMap(([tier, types]) => types.map((type) => [type, tier as Tier])),
);

/** The standard's T3 actions move nothing, and one of them is for a vehicle that has no position yet. */
export function mayMove(type: string, tiers: Readonly<Record<string, Tier>>): boolean {
  const tier = Object.hasOwn(STANDARD_TIERS, type) ? STANDARD_TIERS[type] : undefined;
  return tier ? tier === "T2_ACT" : tiers[type] === "T2_ACT" || tiers[type] === "T3_COMMIT";
}
