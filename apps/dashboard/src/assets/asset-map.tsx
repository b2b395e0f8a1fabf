import type { AssetView } from "@sint/client";
import { inert } from "@sint/core/portable";
import { type ReactNode, useState } from "react";
import { hrefOf } from "../frame/route.js";
import { useSession, useTokenDetails } from "../live/hooks.js";
import { usePart } from "../live/signal.js";
import { distinctFences, withinBudget } from "../map/scene.js";
import { SiteMap } from "../map/site-map.js";
import { Empty } from "../parts/status.js";
import { counted } from "../words/amounts.js";
import { markerOf } from "./condition.js";

/** Beside the fences of leases, the map has those of the newest tokens. */
const UNLEASED_TOKENS = 64;

/** Frames have no known relation to each other, so each has a map of its own. */
export function AssetMap({ assets, open }: { assets: readonly AssetView[]; open: AssetView | undefined }): ReactNode {
  const { history, tokens } = useSession();
  const [chosen, choose] = useState<string>();
  const live = usePart(tokens, ({ data }) => data) ?? [];
  const leased = (open?.leases.length ? [open] : assets).flatMap(({ leases }) => leases.map(({ tokenId }) => tokenId));
  const others = open?.leases.length ? [] : live.slice(-UNLEASED_TOKENS).map(({ id }) => id);
  const details = useTokenDetails([...new Set([...leased, ...others])]);
  const reaches = (resource: string) =>
    !open || [open.name, open.name.split(".")[0], "*"].includes(resource.split("/")[2]);
  const fences = distinctFences(
    details
      .filter(({ grants }) => grants.some(({ resource }) => reaches(resource)))
      .map(({ effective }) => effective.geofence),
  );
  const markers = assets.flatMap((asset) => markerOf(asset, history) ?? []);
  const frames = [...new Set(markers.map(({ position }) => position.frame))].sort();
  const frame = open
    ? history.of(open.name).lastSeen?.position.frame
    : (frames.find((each) => each === chosen) ?? frames[0]);
  if (frame === undefined)
    return open ? null : (
      <Empty title="Nothing to map">No asset has reported a position. Open one to see its state.</Empty>
    );
  const inFrame = fences.filter((fence) => fence.frame === frame);
  const scene = {
    frame,
    fences: withinBudget(inFrame),
    markers: markers.filter(({ position }) => position.frame === frame),
    chosen: open?.name,
  };
  return (
    <section className={open ? "panel stack half" : "panel stack tall"} aria-label="Map">
      {!open && frames.length > 1 && (
        <div className="choices">
          {frames.slice(0, 20).map((each) => (
            <button key={each} type="button" aria-pressed={each === frame} onClick={() => choose(each)}>
              Frame {inert(each)}
            </button>
          ))}
        </div>
      )}
      <SiteMap
        key={frame}
        scene={scene}
        label={`Map of ${counted(scene.markers.length, "asset")} and ${counted(scene.fences.length, "fence")}. The list has the same assets.`}
        onPick={(name) => location.assign(hrefOf("assets", name))}
      />
      {inFrame.length > scene.fences.length && (
        <p className="quiet small">
          {counted(inFrame.length - scene.fences.length, "more fence")} not drawn. Open an asset to see its own.
        </p>
      )}
    </section>
  );
}
