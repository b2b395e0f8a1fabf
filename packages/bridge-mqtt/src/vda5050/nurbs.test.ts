import { must, why } from "@sint/core/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { FLAT_M, flatten } from "./nurbs.js";

/** Cox and de Boor's definition, term by term. */
function basis(knots, i, degree, u) {
  if (degree === 0) return knots[i] <= u && u < knots[i + 1] ? 1 : 0;
  const share = (above, below) => (below === 0 ? 0 : above / below);
  return (
    share(u - knots[i], knots[i + degree] - knots[i]) * basis(knots, i, degree - 1, u) +
    share(knots[i + degree + 1] - u, knots[i + degree + 1] - knots[i + 1]) * basis(knots, i + 1, degree - 1, u)
  );
}

function pointAt({ degree, knotVector, controlPoints }, u) {
  const weights = controlPoints.map(({ weight }, i) => weight * basis(knotVector, i, degree, u));
  const sum = (of) => controlPoints.reduce((total, point, i) => total + of(point) * weights[i], 0);
  return [sum(({ x }) => x) / sum(() => 1), sum(({ y }) => y) / sum(() => 1)];
}

function distanceTo(polyline, [x, y]) {
  return Math.min(
    ...polyline.slice(1).map(([bx, by], i) => {
      const [ax, ay] = polyline[i];
      const part = Math.max(
        0,
        Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / Math.hypot(bx - ax, by - ay) ** 2 || 0),
      );
      return Math.hypot(x - ax - part * (bx - ax), y - ay - part * (by - ay));
    }),
  );
}

const coordinate = fc.integer({ min: -2000, max: 2000 }).map((cm) => cm / 100);
const curves = fc
  .record({
    degree: fc.integer({ min: 1, max: 4 }),
    controlPoints: fc.array(fc.record({ x: coordinate, y: coordinate, weight: fc.constantFrom(1, 0.1, 0.7, 3, 200) }), {
      minLength: 5,
      maxLength: 9,
    }),
    steps: fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 14, maxLength: 14 }),
  })
  .map(({ degree, controlPoints, steps }) => {
    const knotVector = steps
      .slice(0, controlPoints.length + degree + 1)
      .map((_, i) => steps.slice(0, i + 1).reduce((a, b) => a + b) / 42);
    return { degree, controlPoints, knotVector };
  })
  .filter(({ degree, controlPoints, knotVector }) => knotVector[degree] < knotVector[controlPoints.length]);

it("keeps every point of a curve near its polyline, whatever its weights and knots", () => {
  fc.assert(
    fc.property(curves, (curve) => {
      const polyline = must(flatten(curve, 5000));
      const [from, to] = [curve.knotVector[curve.degree], curve.knotVector[curve.controlPoints.length]];
      const samples = Array.from({ length: 200 }, (_, i) => pointAt(curve, from + ((to - from) * i) / 200));
      expect(Math.max(...samples.map((point) => distanceTo(polyline, point)))).toBeLessThanOrEqual(FLAT_M + 1e-9);
    }),
    { seed: 5050, numRuns: 300 },
  );
});

it("follows a quarter circle, and takes control points alone for a polyline", () => {
  const controlPoints = [
    { x: 10, y: 0 },
    { x: 10, y: 10, weight: Math.SQRT1_2 },
    { x: 0, y: 10 },
  ];
  for (const point of must(flatten({ degree: 2, controlPoints }, 100))) expect(Math.hypot(...point)).toBeCloseTo(10, 9);
  expect(must(flatten({ controlPoints }, 100)).map((point) => point.map(Math.round))).toEqual([
    [10, 0],
    [10, 10],
    [0, 10],
  ]);
  expect(why(flatten({ degree: 2, controlPoints }, 5))).toContain("too long or too winding");
  for (const knotVector of [
    [0, 0, 1, 1],
    [0, 0, 1, 0, 1, 1],
    [0, 0, 0, 0, 0, 0],
  ])
    expect(why(flatten({ degree: 2, controlPoints, knotVector }, 100))).toContain("rising knot");
});
