/** One joint at one point of a trajectory. What a point leaves out, the controller does not match. */
export interface Knot {
  readonly position: number;
  readonly velocity: number | undefined;
  readonly acceleration: number | undefined;
}

const TOLERANCE = 1 + 1e-9;

/**
 * The highest speed between two knots, or `floor` if that is higher. joint_trajectory_controller joins them by a line, by
 * a cubic where both have a velocity, and by a quintic where both also have an acceleration. Other controllers stop at
 * the cubic, so each that applies is counted.
 */
export function peakSpeed(from: Knot, to: Knot, seconds: number, floor: number): number {
  const mean = (to.position - from.position) / seconds;
  const [v0, v1, a0, a1] = [from.velocity, to.velocity, from.acceleration, to.acceleration];
  const linear = Math.max(floor, Math.abs(mean));
  if (v0 === undefined || v1 === undefined) return linear;
  const cubic = peakOf([v0, 3 * mean - v0 - v1, v1], linear);
  if (a0 === undefined || a1 === undefined) return cubic;
  const [lead, trail] = [(a0 * seconds) / 4, (a1 * seconds) / 4];
  return peakOf([v0, v0 + lead, 5 * mean - 2 * (v0 + v1) + trail - lead, v1 - trail, v1], cubic);
}

/** A Bézier curve lies within its control values, and passes through the first and the last. Halving closes the gap. */
function peakOf(controls: readonly number[], floor: number): number {
  let bound = 0;
  for (const control of controls) bound = Math.max(bound, Math.abs(control));
  if (!(bound < 1e100)) return Infinity;
  const reached = Math.max(floor, Math.abs(controls[0] as number), Math.abs(controls.at(-1) as number));
  if (bound <= reached * TOLERANCE + 1e-12) return reached;
  const [left, right] = [[] as number[], [...controls]];
  for (let size = right.length; size > 0; size--) {
    left.push(right[0] as number);
    for (let i = 0; i < size - 1; i++) right[i] = ((right[i] as number) + (right[i + 1] as number)) / 2;
  }
  return peakOf(right, peakOf(left, Math.max(reached, Math.abs(right[0] as number))));
}
