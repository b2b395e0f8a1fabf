import { err, norm, ok, type Result } from "@sint/core";
import type { Trajectory } from "./messages.js";

/** No point of a curve is further than this from its polyline. */
export const FLAT_M = 0.02;
const MAX_HALVINGS = 24;

export type Point = readonly [x: number, y: number];
/** A control point, multiplied by its weight. */
type Weighted = readonly [x: number, y: number, weight: number];

const project = ([x, y, weight]: Weighted): Point => [x / weight, y / weight];

function between(a: Weighted, b: Weighted, part: number): Weighted {
  return [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part, a[2] + (b[2] - a[2]) * part];
}

function distanceToChord([x, y]: Point, [ax, ay]: Point, [bx, by]: Point): number {
  const [dx, dy] = [bx - ax, by - ay];
  const part = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
  return norm(x - ax - part * dx, y - ay - part * dy);
}

/**
 * A NURBS as a polyline of at most `maxPoints`. Each span is a Bézier curve, which lies in the hull of its control points,
 * so a piece whose control points are near its chord is near it all along. Sampling alone could step over a spike.
 */
export function flatten(
  { degree = 1, knotVector, controlPoints }: Trajectory,
  maxPoints: number,
): Result<Point[], string> {
  const spans = controlPoints.length - degree;
  const size = controlPoints.length + degree + 1;
  const knots = knotVector ?? Array.from({ length: size }, (_, i) => Math.max(0, Math.min(1, (i - degree) / spans)));
  const knot = (i: number) => knots[i] as number;
  const rises = knots.every((each, i) => i === 0 || each >= knot(i - 1)) && knot(degree) < knot(controlPoints.length);
  if (spans < 1 || knots.length !== size || !rises || !Number.isFinite(knot(size - 1) - knot(0))) {
    return err(
      "A trajectory needs more control points than its degree, and a rising knot for each, plus the degree, plus one",
    );
  }
  const weighted = controlPoints.map(({ x, y, weight = 1 }): Weighted => [x * weight, y * weight, weight]);

  /** De Boor's steps, the first `ends` of them taken at the span's end and the rest at its start. */
  function blossom(span: number, ends: number): Weighted {
    const column = weighted.slice(span - degree, span + 1);
    for (let round = 1; round <= degree; round++) {
      const at = knot(round <= ends ? span + 1 : span);
      for (let j = degree; j >= round; j--) {
        const [from, to] = [knot(span - degree + j), knot(span + 1 + j - round)];
        column[j] = between(column[j - 1] as Weighted, column[j] as Weighted, (at - from) / (to - from));
      }
    }
    return column[degree] as Weighted;
  }

  const points: Point[] = [];
  function follow(bezier: readonly Weighted[], halvings: number): boolean {
    const hull = bezier.map(project);
    const [start, end] = [hull[0] as Point, hull.at(-1) as Point];
    if (hull.every((point) => distanceToChord(point, start, end) <= FLAT_M)) return points.push(end) <= maxPoints;
    const [left, right]: [Weighted[], Weighted[]] = [[], []];
    for (
      let row = bezier;
      row.length > 0;
      row = row.slice(1).map((point, i) => between(row[i] as Weighted, point, 0.5))
    ) {
      left.push(row[0] as Weighted);
      right.unshift(row.at(-1) as Weighted);
    }
    return halvings < MAX_HALVINGS && follow(left, halvings + 1) && follow(right, halvings + 1);
  }

  for (let span = degree; span < controlPoints.length; span++) {
    if (knot(span) === knot(span + 1)) continue;
    const bezier = Array.from({ length: degree + 1 }, (_, ends) => blossom(span, ends));
    // A knot that is repeated beyond the degree lets the curve jump.
    if (points.length === 0 || knot(span) === knot(span - degree)) points.push(project(bezier[0] as Weighted));
    if (!follow(bezier, 0))
      return err("The order's trajectories are too long or too winding to be judged; send it in parts");
  }
  return ok(points);
}
