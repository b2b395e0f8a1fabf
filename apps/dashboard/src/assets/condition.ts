import type { AssetView } from "@sint/client";
import type { StopStatus } from "@sint/core";
import type { History } from "../live/history.js";
import type { Marker } from "../map/scene.js";
import type { Tone } from "../parts/status.js";

/** Above what the kernel counts as rest. */
const MOVING_MPS = 0.05;
const MOVING_RADPS = 0.15;

export const STOP_STATUS: Readonly<Record<StopStatus, { tone: Tone; words: string; meaning: string }>> = {
  confirmed: { tone: "good", words: "confirmed", meaning: "Its telemetry has shown the safe state" },
  unconfirmed: {
    tone: "bad",
    words: "UNCONFIRMED",
    meaning: "Nothing has shown the safe state yet; SINT keeps sending",
  },
  unconfirmable: {
    tone: "warn",
    words: "unconfirmable",
    meaning: "No telemetry could show the safe state; go and look",
  },
};

/** A fleet is only a name for its devices. */
export function isMachine({ devices }: AssetView): boolean {
  return devices === undefined;
}

/** Under a latch, an asset with no safe command has no stop to confirm. */
export function stopStatusOf({ stop, latched }: AssetView): StopStatus | undefined {
  return stop?.status ?? (latched ? "unconfirmable" : undefined);
}

/** By command, or by what it reports: a machine may coast, or be driven by hand. */
export function isMoving({ moving, state }: AssetView): boolean {
  return moving || isSeenMoving(state);
}

function isSeenMoving(state: AssetView["state"]): boolean {
  const { linearMps = 0, angularRadps = 0, jointRadps = 0 } = state?.speed ?? {};
  return linearMps > MOVING_MPS || Math.max(angularRadps, jointRadps) > MOVING_RADPS;
}

export type Condition = readonly [tone: Tone, words: string];

/** What there is to say of an asset, the gravest first. */
export function conditionsOf(asset: AssetView): Condition[] {
  const { link, latched, silent, state, leases, devices } = asset;
  const status = isMachine(asset) ? stopStatusOf(asset) : undefined;
  const stop = status && (latched || status === "unconfirmed") && STOP_STATUS[status];
  const all: (Condition | false | undefined)[] = [
    stop ? [stop.tone, `${latched ? "E-stop" : "Stop"} ${stop.words}`] : latched && ["bad", "E-stop"],
    link === "down" && ["bad", "Link down"],
    link !== "down" && silent.length > 0 && ["warn", `Stale ${silent.join(", ")}`],
    state?.estop && ["bad", "Button pressed"],
    state?.human && ["warn", "Human nearby"],
    state?.interlock && ["warn", "Interlock"],
    isMoving(asset) && ["active", isSeenMoving(state) ? "Moving" : "Commanded"],
    leases.length > 0 && ["plain", "Leased"],
    devices !== undefined && ["plain", `Fleet of ${devices}`],
  ];
  const said = all.filter((each) => each !== false && each !== undefined);
  // A mixer runs on at its setpoint, so only a speed that is reported can show that a machine is idle.
  return said.length > 0 ? said : [["plain", state?.speed ? "Idle" : "No lease"]];
}

export function needsAttention(asset: AssetView): boolean {
  return asset.latched || conditionsOf(asset).some(([tone]) => tone === "bad" || tone === "warn");
}

export function markerOf(asset: AssetView, history: History): Marker | undefined {
  const { name, radiusM = 0, latched, state } = asset;
  const { samples, lastSeen } = history.of(name);
  if (!lastSeen) return undefined;
  const { position } = lastSeen;
  return {
    name,
    position,
    radiusM,
    look: !state?.position ? "silent" : isMoving(asset) ? "moving" : latched ? "latched" : "idle",
    // Of a crowd's trails, none is drawn.
    get trail() {
      return samples.map(({ state }) => (state?.position?.frame === position.frame ? state.position : undefined));
    },
  };
}
