import type { FenceSpec, Position, ReadingView } from "@sint/core";

export type Point = readonly [x: number, y: number];

export interface Marker {
  readonly name: string;
  readonly position: Position;
  readonly radiusM: number;
  readonly look: "moving" | "idle" | "latched" | "silent";
  /** Its past positions, oldest first. Undefined stands where it was not heard. */
  readonly trail: readonly (Position | undefined)[];
}

/** What a map shows, all in one frame. */
export interface Scene {
  readonly frame: string;
  readonly fences: readonly FenceSpec[];
  readonly markers: readonly Marker[];
  readonly chosen?: string | undefined;
  /** What is asked for the chosen marker: a way or a velocity, and how far the terms would let it go. */
  readonly asked?: Pick<ReadingView, "path" | "velocity"> & { readonly reachM: number | undefined };
}

export type Projection = (x: number, y: number) => Point;

const MAX_VERTICES = 50_000;
/** What an area costs beside its vertices. */
const VERTICES_AN_AREA = 50;
const METRES_A_DEGREE = 111_195;

/** From the frame to metres. For longitude and latitude it is good to 1% over a site, which is enough to draw. */
export function projectionOf(frame: string, [lon, lat]: Point): Projection {
  if (frame !== "wgs84") return (x, y) => [x, y];
  const eastM = METRES_A_DEGREE * Math.cos((lat * Math.PI) / 180);
  return (x, y) => [(x - lon - 360 * Math.round((x - lon) / 360)) * eastM, (y - lat) * METRES_A_DEGREE];
}

/** Places in the frame, each with the room that it needs around it. */
export function* placesOf({
  fences,
  markers,
  asked,
}: Scene): Generator<readonly [x: number, y: number, roomM: number]> {
  for (const area of fences.flatMap(({ include }) => include)) {
    if ("circle" in area) yield [...area.circle.center, area.circle.radiusM];
    else for (const [x, y] of area.polygon) yield [x, y, 0];
  }
  const reachM = fences.length === 0 ? (asked?.reachM ?? 0) : 0;
  for (const { position, radiusM } of markers) yield [position.x, position.y, Math.max(2 * radiusM, reachM, 0.5)];
  for (const [x = 0, y = 0] of asked?.path?.points ?? []) yield [x, y, 0.5];
}

/** Tokens of one site mostly have the same fence. */
export function distinctFences(fences: readonly (FenceSpec | "unlimited" | undefined)[]): FenceSpec[] {
  const drawn = fences.filter((fence) => typeof fence === "object");
  return [...new Map(drawn.map((fence) => [textOf(fence), fence])).values()];
}

/** The first of them that together are no more to draw than one fence can be. Any agent can delegate more. */
export function withinBudget(fences: readonly FenceSpec[]): FenceSpec[] {
  let left = MAX_VERTICES;
  return fences.filter(({ include, exclude = [] }, index) => {
    for (const area of [...include, ...exclude])
      left -=
        VERTICES_AN_AREA +
        ("polygon" in area ? [area.polygon, ...(area.holes ?? [])].reduce((sum, ring) => sum + ring.length, 0) : 0);
    return left >= 0 || index === 0;
  });
}

const texts = new WeakMap<FenceSpec, string>();

function textOf(fence: FenceSpec): string {
  const text = texts.get(fence) ?? JSON.stringify(fence);
  texts.set(fence, text);
  return text;
}
