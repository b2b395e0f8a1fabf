import type { AssetView } from "@sint/client";
import type { LeaseTerms, Position } from "@sint/core";

export const HISTORY_MS = 60_000;
/** Of all assets together. A large site keeps a shorter past for each. */
const MAX_SAMPLES = 150_000;

export interface Sample {
  readonly atMs: number;
  readonly state: AssetView["state"];
  /** Those of its lease. */
  readonly limits: LeaseTerms["limits"] | undefined;
}

export interface Past {
  readonly samples: Sample[];
  /** It outlasts the samples, so that an asset which falls silent stays on the map. */
  lastSeen: { readonly atMs: number; readonly position: Position } | undefined;
}

/** What this page has seen of each asset in the last minute. */
export class History {
  readonly #byAsset = new Map<string, Past>();

  add(assets: readonly AssetView[], atMs: number): void {
    const most = MAX_SAMPLES / assets.length;
    for (const { name, state, leases } of assets) {
      const past = this.of(name);
      const { samples } = past;
      samples.push({ atMs, state, limits: leases[0]?.limits });
      while (samples.length > most || (samples[0] as Sample).atMs < atMs - HISTORY_MS) samples.shift();
      if (state?.position) past.lastSeen = { atMs, position: state.position };
    }
  }

  of(name: string): Past {
    const past = this.#byAsset.get(name) ?? { samples: [], lastSeen: undefined };
    this.#byAsset.set(name, past);
    return past;
  }
}
