import fc from "fast-check";
import { expect, it } from "vitest";
import { peakSpeed } from "./spline.js";

/** The speed of the polynomial through two knots, from its coefficients, at many instants. */
function sampled(from, to, T) {
  const [d, v0, v1, a0, a1] = [
    to.position - from.position,
    from.velocity,
    to.velocity,
    from.acceleration,
    to.acceleration,
  ];
  const cubic = [v0, (3 * d - (2 * v0 + v1) * T) / T ** 2, (-2 * d + (v0 + v1) * T) / T ** 3];
  const quintic = [
    v0,
    a0 / 2,
    (20 * d - (8 * v1 + 12 * v0) * T - (3 * a0 - a1) * T ** 2) / (2 * T ** 3),
    (-30 * d + (14 * v1 + 16 * v0) * T + (3 * a0 - 2 * a1) * T ** 2) / (2 * T ** 4),
    (12 * d - 6 * (v1 + v0) * T + (a1 - a0) * T ** 2) / (2 * T ** 5),
  ];
  const speeds = [[d / T], cubic, quintic]
    .filter((terms) => terms.every(Number.isFinite))
    .flatMap((terms) =>
      Array.from({ length: 2001 }, (_, i) =>
        Math.abs(terms.reduce((sum, c, n) => sum + (n + 1) * c * ((T * i) / 2000) ** n, 0)),
      ),
    );
  return Math.max(...speeds);
}

it("finds the peak that sampling finds, for lines, cubics and quintics", () => {
  const amount = fc.integer({ min: -5000, max: 5000 }).map((n) => n / 1000);
  const maybe = fc.option(amount, { nil: undefined });
  const knot = fc.record({ position: amount, velocity: maybe, acceleration: maybe });
  fc.assert(
    fc.property(knot, knot, fc.integer({ min: 1, max: 20_000 }), (from, to, ms) => {
      const expected = sampled(from, to, ms / 1000);
      expect(Math.abs(peakSpeed(from, to, ms / 1000, 0) - expected)).toBeLessThanOrEqual(1e-4 * expected + 1e-9);
    }),
    { seed: 5, numRuns: 500 },
  );
});

it("takes what overflows to be infinitely fast", () => {
  const knot = (position) => ({ position, velocity: 1e308, acceleration: -1e308 });
  expect(peakSpeed(knot(-1e308), knot(1e308), 1e-9, 0)).toBe(Infinity);
});
