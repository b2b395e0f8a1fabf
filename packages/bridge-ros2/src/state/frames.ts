import { z } from "zod";
import { stampToMs } from "../stamps.js";
import { asRotation, compose, IDENTITY, invert, type Pose, quaternionSchema, vectorSchema } from "./poses.js";

const MAX_FRAMES = 4096;
const MAX_DEPTH = 128;

export const reportedHeader = z.object({ stamp: z.unknown().optional(), frame_id: z.string() });

const transformSchema = z.compile(
  z.object({
    header: reportedHeader,
    child_frame_id: z.string(),
    transform: z.object({ translation: vectorSchema, rotation: quaternionSchema }),
  }),
);

interface Edge {
  readonly parent: string;
  readonly pose: Pose;
  readonly stampMs: number;
  readonly freshUntilMs: number;
}

/** tf2 ignores a leading slash. */
export function frameName(name: string): string {
  return name.startsWith("/") ? name.slice(1) : name;
}

/** The robot's tf tree, as it is now. */
export class Frames {
  readonly #edges = new Map<string, Edge>();

  constructor(private readonly maxAgeMs: number) {}

  /** Age counts from arrival, since a localiser stamps its transform ahead of time. A repeated stamp is not news. */
  hear(message: unknown, isStatic: boolean): void {
    const { transforms } = Object(message);
    const freshUntilMs = isStatic ? Infinity : performance.now() + this.maxAgeMs;
    for (const each of Array.isArray(transforms) ? transforms : []) {
      const { data } = transformSchema.safeParse(each);
      const orientation = data && asRotation(data.transform.rotation);
      if (!data || !orientation) continue;
      const [child, stampMs] = [frameName(data.child_frame_id), stampToMs(data.header.stamp)];
      const known = this.#edges.get(child);
      if (known ? !isStatic && stampMs !== 0 && known.stampMs === stampMs : this.#edges.size >= MAX_FRAMES) continue;
      const pose = { position: data.transform.translation, orientation };
      this.#edges.set(child, { parent: frameName(data.header.frame_id), pose, stampMs, freshUntilMs });
    }
  }

  /** Undefined unless each transform on the way between the two is fresh. */
  between(from: string, to: string): Pose | undefined {
    const above = this.#ancestry(frameName(to));
    for (const [frame, pose] of this.#ancestry(frameName(from))) {
      const other = above.get(frame);
      if (other) return compose(invert(other), pose);
    }
    return undefined;
  }

  /** A frame's pose in itself, and in each frame above it as far as the transforms are fresh. */
  #ancestry(start: string): Map<string, Pose> {
    const [poses, nowMs] = [new Map<string, Pose>(), performance.now()];
    let [frame, pose] = [start, IDENTITY];
    while (!poses.has(frame) && poses.size < MAX_DEPTH) {
      poses.set(frame, pose);
      const edge = this.#edges.get(frame);
      if (!edge || nowMs > edge.freshUntilMs) break;
      [frame, pose] = [edge.parent, compose(edge.pose, pose)];
    }
    return poses;
  }

  forget(): void {
    this.#edges.clear();
  }
}
