import type { Approval } from "@sint/client";
import type { TokenDetail } from "@sint/core";
import { inert } from "@sint/core/portable";
import type { ReactNode } from "react";
import { markerOf } from "../assets/condition.js";
import { useSession } from "../live/hooks.js";
import { usePart } from "../live/signal.js";
import { distinctFences } from "../map/scene.js";
import { SiteMap } from "../map/site-map.js";
import { counted, figure, someOf } from "../words/amounts.js";

/** The machines that would move, their fence, and the way or the room that they would get. */
export function MotionMap({ approval, token }: { approval: Approval; token: TokenDetail }): ReactNode {
  const { assets, history } = useSession();
  const { terms, reading } = approval;
  const names = new Set(approval.assets);
  const all = usePart(assets, ({ data }) => data) ?? [];
  const own = all.filter(({ name, radiusM }) => names.has(name) && radiusM !== undefined);
  const markers = own.flatMap((asset) => markerOf(asset, history) ?? []);
  const fences = distinctFences([token.effective.geofence]);
  const frame = fences[0]?.frame ?? reading?.path?.frame ?? markers[0]?.position.frame;
  if (frame === undefined || own.length === 0) return null;

  const speedMps = terms.kind === "lease" ? terms.limits.maxVelocityMps : undefined;
  const reachM =
    speedMps !== undefined && terms.kind === "lease" && names.size === 1
      ? (speedMps * terms.durationMs) / 1000
      : undefined;
  const path = reading?.path?.frame === frame ? reading.path : undefined;
  const scene = {
    frame,
    fences,
    markers: markers.filter(({ position }) => position.frame === frame),
    chosen: names.size === 1 ? approval.assets[0] : undefined,
    asked: { path, velocity: reading?.velocity, reachM },
  };
  const goal = path?.points.at(-1)?.map((value, axis) => value.toFixed(frame === "wgs84" && axis < 2 ? 6 : 2));
  const heightM = fences[0]?.altitude && names.size === 1 ? markers[0]?.position.z : undefined;
  const climbMps = reading?.velocity?.z;
  const words = [
    path &&
      goal &&
      `${path.points.length > 1 ? `${counted(path.points.length, "point")}, ending` : "The goal is"} at (${goal.join(", ")}).`,
    climbMps && `It asks to go ${climbMps > 0 ? "up" : "down"} at ${figure(Math.abs(climbMps))} m/s.`,
    heightM !== undefined && `It is at ${heightM.toFixed(1)} m now.`,
    reachM !== undefined &&
      `On these terms it can travel ${figure(reachM)} m, in any direction${fences.length > 0 ? " within the fence" : ""}.`,
    scene.markers.length < own.length &&
      `${counted(own.length - scene.markers.length, "machine")} not drawn, with no position in ${inert(frame)}.`,
  ].filter(Boolean);
  return (
    <div className="stack tight">
      <SiteMap
        key={frame}
        scene={scene}
        label={`Map of ${someOf(approval.assets)}${fences.length > 0 ? " and the fence" : ""}`}
      />
      <p>{words.join(" ")}</p>
    </div>
  );
}
