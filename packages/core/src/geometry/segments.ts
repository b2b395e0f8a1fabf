import { orient2d } from "robust-predicates";

export type Segment = readonly [ax: number, ay: number, bx: number, by: number];

/** Exact: 1 when a, b, c turn counter-clockwise, -1 when clockwise, 0 when they lie on one line. */
export function orientation(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  // The library's y axis points down.
  const turn = orient2d(ax, ay, bx, by, cx, cy);
  return turn < 0 ? 1 : turn > 0 ? -1 : 0;
}

/** How far along the segment, from 0 to 1, its nearest point to (x, y) lies. */
export function nearestFraction(segment: Segment, x: number, y: number): number {
  const dx = segment[2] - segment[0];
  const dy = segment[3] - segment[1];
  const along = (x - segment[0]) * dx + (y - segment[1]) * dy;
  return along <= 0 ? 0 : Math.min(1, along / (dx * dx + dy * dy));
}

export function squaredDistance(segment: Segment, x: number, y: number): number {
  const fraction = nearestFraction(segment, x, y);
  const dx = segment[0] + fraction * (segment[2] - segment[0]) - x;
  const dy = segment[1] + fraction * (segment[3] - segment[1]) - y;
  return dx * dx + dy * dy;
}

/** Whether each passes through the other's interior. Touching does not count. */
export function cross([ax, ay, bx, by]: Segment, [cx, cy, dx, dy]: Segment): boolean {
  return (
    orientation(ax, ay, bx, by, cx, cy) * orientation(ax, ay, bx, by, dx, dy) < 0 &&
    orientation(cx, cy, dx, dy, ax, ay) * orientation(cx, cy, dx, dy, bx, by) < 0
  );
}

/** How far along the first of two crossing segments they cross. */
export function crossingFraction([ax, ay, bx, by]: Segment, [cx, cy, dx, dy]: Segment): number {
  const fromStart = Math.abs(orient2d(cx, cy, dx, dy, ax, ay));
  return fromStart / (fromStart + Math.abs(orient2d(cx, cy, dx, dy, bx, by)));
}

export function segmentGap(a: Segment, b: Segment): number {
  if (cross(a, b)) return 0;
  return Math.sqrt(
    Math.min(
      squaredDistance(a, b[0], b[1]),
      squaredDistance(a, b[2], b[3]),
      squaredDistance(b, a[0], a[1]),
      squaredDistance(b, a[2], a[3]),
    ),
  );
}

export function pointAlong([ax, ay, bx, by]: Segment, fraction: number): [number, number] {
  return [ax + fraction * (bx - ax), ay + fraction * (by - ay)];
}
