import type { Pace } from "../pace.js";
import type { Point } from "../schemas/fence.js";
import { EdgeTree } from "./edge-tree.js";
import { cross, crossingFraction, orientation, pointAlong, type Segment, squaredDistance } from "./segments.js";

/** A ring, and the rings of the holes in it. Rings are open, and may wind either way. */
export type Polygon = readonly (readonly Point[])[];

interface Ring {
  readonly polygon: number;
  readonly hole: boolean;
  readonly firstEdge: number;
  readonly edgeCount: number;
}

/** The rings of included and excluded polygons as they were drawn, and which points they allow. */
export class Outline {
  readonly tree: EdgeTree;
  readonly ringCount: number;
  readonly #ringOfEdge: Ring[] = [];
  readonly #includedCount: number;

  constructor(included: readonly Polygon[], excluded: readonly Polygon[]) {
    const edges: Segment[] = [];
    const polygons = [...included, ...excluded];
    for (const [polygon, rings] of polygons.entries()) {
      for (const [index, points] of rings.entries()) {
        const ring = { polygon, hole: index > 0, firstEdge: edges.length, edgeCount: points.length };
        for (const [i, from] of points.entries()) {
          const to = points[(i + 1) % points.length] as Point;
          edges.push([from[0], from[1], to[0], to[1]]);
          this.#ringOfEdge.push(ring);
        }
      }
    }
    this.tree = new EdgeTree(edges);
    this.ringCount = polygons.flat().length;
    this.#includedCount = included.length;
  }

  /** Counts crossings of a ray toward +x, ring by ring. A point on an edge may fall either way. */
  allows(x: number, y: number, pace?: Pace): boolean {
    // Edges come in order, so the crossings of one ring are adjacent, and a polygon's holes follow its outer ring.
    const around: Ring[] = [];
    this.tree.visit(x, y, Infinity, y, (edge, index) => {
      if (pace) pace.steps++;
      if (edge[1] > y === edge[3] > y) return;
      if (orientation(edge[0], edge[1], edge[2], edge[3], x, y) > 0 !== edge[3] > edge[1]) return;
      const ring = this.#ringOfEdge[index] as Ring;
      if (around[around.length - 1] === ring) around.pop();
      else around.push(ring);
    });
    let allowed = false;
    for (let i = 0; i < around.length; i++) {
      const ring = around[i] as Ring;
      if (ring.hole || around[i + 1]?.polygon === ring.polygon) continue;
      if (ring.polygon >= this.#includedCount) return false;
      allowed = true;
    }
    return allowed;
  }

  /** Where a ring crosses or touches itself, or crosses another ring of its polygon, along this edge. */
  knotOn(index: number, pace: Pace): Point | undefined {
    const edge = this.tree.edges[index] as Segment;
    const ring = this.#ringOfEdge[index] as Ring;
    const previous = ring.firstEdge + ((index - ring.firstEdge + ring.edgeCount - 1) % ring.edgeCount);
    let knot: Point | undefined;
    this.tree.visitNear(edge, 0, (other, otherIndex) => {
      pace.steps += 4;
      const otherRing = this.#ringOfEdge[otherIndex] as Ring;
      if (otherIndex === index || otherRing.polygon !== ring.polygon) return;
      if (cross(edge, other)) knot = pointAlong(edge, crossingFraction(edge, other));
      else if (otherRing === ring && otherIndex !== previous && squaredDistance(other, edge[0], edge[1]) < 1e-18) {
        knot = [edge[0], edge[1]];
      }
    });
    return knot;
  }
}
