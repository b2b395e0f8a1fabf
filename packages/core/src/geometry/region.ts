import { Pace } from "../pace.js";
import { err, ok, type Result } from "../result.js";
import type { Point } from "../schemas/fence.js";
import { EdgeTree } from "./edge-tree.js";
import { Outline, type Polygon } from "./outline.js";
import {
  cross,
  crossingFraction,
  nearestFraction,
  pointAlong,
  type Segment,
  segmentGap,
  squaredDistance,
} from "./segments.js";

/** Gaps and overlaps thinner than this are rounding, not geometry. */
const HAIR_M = 1e-6;
const GRID_CELLS = 48;
const TOO_INTRICATE = "The fence has too many edges close to one another to be checked; simplify it";

export interface RegionFault {
  readonly message: string;
  readonly at?: Point;
}

/** A part of the plane: the union of some polygons, less the union of others. In metres. */
export class Region {
  readonly #outline: Outline;
  /** The edges that have the region on one side only. Where two included polygons meet there is none. */
  readonly #boundary: EdgeTree;
  readonly #cellM: number;
  /** The depth of each cell's centre, worked out when first needed. */
  #depths: Float64Array | undefined;

  private constructor(outline: Outline, boundary: EdgeTree) {
    this.#outline = outline;
    this.#boundary = boundary;
    this.#cellM = Math.max(boundary.maxX - boundary.minX, boundary.maxY - boundary.minY) / GRID_CELLS;
  }

  static async from(included: readonly Polygon[], excluded: readonly Polygon[]): Promise<Result<Region, RegionFault>> {
    const outline = new Outline(included, excluded);
    const pace = new Pace();
    const boundary: Segment[] = [];
    for (const [index, edge] of outline.tree.edges.entries()) {
      const knot = outline.knotOn(index, pace);
      if (knot) return err({ message: "The fence crosses itself", at: knot });
      for (const piece of outline.ringCount > 1 ? cut(edge, outline.tree, pace) : []) {
        const left = outline.allows(...beside(piece, HAIR_M), pace);
        if (left !== outline.allows(...beside(piece, -HAIR_M), pace)) boundary.push(piece);
        if (pace.due && !(await pace.rest())) return err({ message: TOO_INTRICATE });
      }
      if (pace.due && !(await pace.rest())) return err({ message: TOO_INTRICATE });
    }
    if (outline.ringCount === 1) return ok(new Region(outline, outline.tree));
    if (boundary.length === 0) return err({ message: "The fence's exclusions leave nothing of it" });
    return ok(new Region(outline, new EdgeTree(boundary)));
  }

  /** The distance to the boundary: positive inside, negative outside. */
  depth(x: number, y: number): number {
    const distance = this.distance(x, y);
    return distance === 0 || this.depthAtLeast(x, y) > 0 || this.#outline.allows(x, y) ? distance : -distance;
  }

  distance(x: number, y: number): number {
    return Math.sqrt(this.#boundary.nearest(x, y, Infinity));
  }

  /** A lower bound on `depth`, at a cost that does not depend on the number of edges. */
  depthAtLeast(x: number, y: number): number {
    const { minX, minY } = this.#boundary;
    const column = Math.floor((x - minX) / this.#cellM);
    const row = Math.floor((y - minY) / this.#cellM);
    if (!(column >= 0 && column < GRID_CELLS && row >= 0 && row < GRID_CELLS)) return -Infinity;
    const centreX = minX + (column + 0.5) * this.#cellM;
    const centreY = minY + (row + 0.5) * this.#cellM;
    this.#depths ??= new Float64Array(GRID_CELLS * GRID_CELLS).fill(Number.NaN);
    let depth = this.#depths[row * GRID_CELLS + column] as number;
    if (Number.isNaN(depth)) {
      depth = this.distance(centreX, centreY) * (this.#outline.allows(centreX, centreY) ? 1 : -1);
      this.#depths[row * GRID_CELLS + column] = depth;
    }
    return depth - Math.sqrt((x - centreX) ** 2 + (y - centreY) ** 2) - HAIR_M;
  }

  /** Whether all of a straight leg is inside, and at least `marginM` from the boundary. */
  clears(leg: Segment, marginM: number): boolean {
    const margin = Math.max(marginM, HAIR_M);
    let clear = this.depth(leg[0], leg[1]) > 0;
    this.#boundary.visitNear(leg, margin, (edge) => {
      clear &&= segmentGap(leg, edge) >= margin;
    });
    return clear;
  }

  /**
   * A point of this region that `other` lacks, if there is one. The two boundaries cut the plane into faces, each of
   * which lies beside some piece of an edge, so it is enough to look on both sides of every piece.
   */
  async pointOutside(other: Region): Promise<Result<Point | undefined, RegionFault>> {
    const pace = new Pace();
    const escapes = (point: Point) => this.#outline.allows(...point, pace) && !other.#outline.allows(...point, pace);
    for (const [own, foreign] of [
      [this.#boundary, other.#boundary],
      [other.#boundary, this.#boundary],
    ] as const) {
      for (const edge of own.edges) {
        for (const piece of cut(edge, foreign, pace)) {
          const side = [1, -1].find((sign) => escapes(beside(piece, sign * HAIR_M)));
          // A point well clear of the edge makes the plainer example.
          if (side) return ok([1, 0.1, 0.01, 0.001, HAIR_M].map((m) => beside(piece, side * m)).find(escapes));
          if (pace.due && !(await pace.rest())) return err({ message: TOO_INTRICATE });
        }
      }
    }
    return ok(undefined);
  }
}

/** An edge in pieces, cut wherever one of `others` crosses it or ends on it. */
function cut(edge: Segment, others: EdgeTree, pace: Pace): Segment[] {
  const fractions = [1];
  others.visitNear(edge, HAIR_M, (other) => {
    pace.steps += 4;
    if (cross(edge, other)) fractions.push(crossingFraction(edge, other));
    for (const [x, y] of [pointAlong(other, 0), pointAlong(other, 1)]) {
      if (squaredDistance(edge, x, y) <= HAIR_M * HAIR_M) fractions.push(nearestFraction(edge, x, y));
    }
  });
  const shortest = HAIR_M / Math.hypot(edge[2] - edge[0], edge[3] - edge[1]);
  const pieces: Segment[] = [];
  let start = 0;
  for (const end of fractions.sort((a, b) => a - b)) {
    if (end - start <= shortest) continue;
    pieces.push([...pointAlong(edge, start), ...pointAlong(edge, end)]);
    start = end;
  }
  return pieces;
}

/** The point `offsetM` to the left of a piece's middle. */
function beside([ax, ay, bx, by]: Segment, offsetM: number): Point {
  const scale = offsetM / Math.hypot(bx - ax, by - ay);
  return [(ax + bx) / 2 - (by - ay) * scale, (ay + by) / 2 + (bx - ax) * scale];
}
