import type { Fence, Position } from "@sint/core";

const MAX_STEPS = 24;
const SHORTEST_STEP_M = 1e-4;

/** The distance covered at full speed during `reactionS`, and then while braking. */
export function stoppingDistanceM(speedMps: number, reactionS: number, brakingMps2: number): number {
  return speedMps * reactionS + (speedMps * speedMps) / (2 * brakingMps2);
}

/** The inverse: the highest speed that can stop within `roomM`. */
export function speedToStopWithin(roomM: number, reactionS: number, brakingMps2: number): number {
  if (!(roomM > 0)) return 0;
  return roomM === Infinity
    ? Infinity
    : brakingMps2 * (Math.sqrt(reactionS ** 2 + (2 * roomM) / brakingMps2) - reactionS);
}

/** A way across a fence's plane: straight, or an arc of constant curvature. */
export class Track {
  readonly #x: number;
  readonly #y: number;
  readonly #stretchX: number;

  constructor(
    private readonly fence: Fence,
    from: Position,
    private readonly courseRad: number,
    private readonly radiansPerM: number,
  ) {
    this.#x = fence.plane.x(from.x);
    this.#y = fence.plane.y(from.y);
    this.#stretchX = fence.plane.stretchX(from.y);
  }

  /** The depth inside the fence after `distanceM`. Past `enoughM` it may be a lower bound. */
  depthAfter(distanceM: number, enoughM = Infinity): number {
    const halfTurn = (this.radiansPerM * distanceM) / 2;
    const chordM = halfTurn === 0 ? distanceM : (distanceM * Math.sin(halfTurn)) / halfTurn;
    const x = this.#x + chordM * Math.cos(this.courseRad + halfTurn) * this.#stretchX;
    const y = this.#y + chordM * Math.sin(this.courseRad + halfTurn);
    const bound = this.fence.region.depthAtLeast(x, y);
    return bound >= enoughM ? bound : this.fence.region.depth(x, y);
  }

  /**
   * How far, up to `wantedM`, the track surely stays `marginM` inside. No step is longer than the room around its start,
   * so none can jump an edge. The steps are few, so a tight passage comes out short, and is taken slowly.
   */
  freeRunM(startDepthM: number, marginM: number, wantedM: number): number {
    let runM = 0;
    let roomM = startDepthM - marginM;
    for (let step = 0; step < MAX_STEPS && roomM > SHORTEST_STEP_M; step++) {
      runM += roomM;
      if (runM >= wantedM) return wantedM;
      roomM = this.depthAfter(runM, marginM + wantedM - runM) - marginM;
    }
    return runM;
  }

  /** Whether the depth never falls along `distanceM`. From outside, it has to rise. */
  recedes(startDepthM: number, distanceM: number): boolean {
    let depthM = startDepthM;
    for (let quarter = 1; quarter <= 4; quarter++) {
      const nextM = this.depthAfter((distanceM * quarter) / 4);
      if (nextM - depthM < (depthM < 0 ? distanceM / 100 : -1e-9)) return false;
      depthM = nextM;
    }
    return true;
  }
}
