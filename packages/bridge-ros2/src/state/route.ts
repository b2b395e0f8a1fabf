import type { Path, Waypoint } from "@sint/core";
import { z } from "zod";
import { type Frames, frameName, reportedHeader } from "./frames.js";
import { compose, IDENTITY, vectorSchema } from "./poses.js";

/** Planners give a pose for each cell of their map. Closer than this, they tell the fence nothing new. */
const SPACING_M = 0.02;

const pathSchema = z.compile(
  z.object({ header: reportedHeader, poses: z.array(z.object({ pose: z.object({ position: vectorSchema }) })) }),
);

/** A nav_msgs/Path, in the frame `wanted` if fresh tf leads there. One that cannot be read is in no frame, and so fits no fence. */
export function readRoute(message: unknown, wanted: string, frames: Frames): Path {
  const { data } = pathSchema.safeParse(message);
  if (!data) return { frame: "", points: [] };
  const own = data.poses.length === 0 ? wanted : frameName(data.header.frame_id);
  const transform = frames.between(own, wanted);
  const points: Waypoint[] = [];
  for (const { pose } of data.poses) {
    const { x, y } = compose(transform ?? IDENTITY, { ...IDENTITY, position: pose.position }).position;
    const last = points.at(-1);
    if (!last || Math.abs(x - last[0]) + Math.abs(y - last[1]) >= SPACING_M) points.push([x, y]);
  }
  return { frame: transform ? wanted : own, points };
}
