import { type Segment, squaredDistance } from "./segments.js";

const EDGES_PER_LEAF = 6;

/** A tree of bounding boxes over edges. Edges that follow each other lie close together, so it needs no sorting. */
export class EdgeTree {
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;
  readonly #halves: readonly [EdgeTree, EdgeTree] | undefined;

  constructor(
    readonly edges: readonly Segment[],
    private readonly start = 0,
    private readonly end = edges.length,
  ) {
    if (end - start > EDGES_PER_LEAF) {
      const middle = (start + end) >>> 1;
      this.#halves = [new EdgeTree(edges, start, middle), new EdgeTree(edges, middle, end)];
      for (const half of this.#halves) this.#grow([half.minX, half.minY, half.maxX, half.maxY]);
    } else {
      for (let i = start; i < end; i++) this.#grow(edges[i] as Segment);
    }
  }

  #grow([ax, ay, bx, by]: Segment): void {
    this.minX = Math.min(this.minX, ax, bx);
    this.minY = Math.min(this.minY, ay, by);
    this.maxX = Math.max(this.maxX, ax, bx);
    this.maxY = Math.max(this.maxY, ay, by);
  }

  /** Visits every edge that meets the box, and some that lie near it. */
  visit(minX: number, minY: number, maxX: number, maxY: number, each: (edge: Segment, index: number) => void): void {
    if (minX > this.maxX || maxX < this.minX || minY > this.maxY || maxY < this.minY) return;
    if (this.#halves) {
      this.#halves[0].visit(minX, minY, maxX, maxY, each);
      this.#halves[1].visit(minX, minY, maxX, maxY, each);
    } else {
      for (let i = this.start; i < this.end; i++) each(this.edges[i] as Segment, i);
    }
  }

  /** Visits every edge within `reach` of a segment, and some others. */
  visitNear([ax, ay, bx, by]: Segment, reach: number, each: (edge: Segment, index: number) => void): void {
    const [minX, maxX] = ax < bx ? [ax, bx] : [bx, ax];
    const [minY, maxY] = ay < by ? [ay, by] : [by, ay];
    this.visit(minX - reach, minY - reach, maxX + reach, maxY + reach, each);
  }

  /** The squared distance to the nearest edge, or `best` if none is nearer than that. */
  nearest(x: number, y: number, best: number): number {
    let found = best;
    if (!this.#halves) {
      for (let i = this.start; i < this.end; i++) {
        const distance = squaredDistance(this.edges[i] as Segment, x, y);
        if (distance < found) found = distance;
      }
      return found;
    }
    const first = this.#halves[0];
    const second = this.#halves[1];
    const toFirst = first.#toBox(x, y);
    const toSecond = second.#toBox(x, y);
    if (toSecond < toFirst && toSecond < found) found = second.nearest(x, y, found);
    if (toFirst < found) found = first.nearest(x, y, found);
    if (toSecond >= toFirst && toSecond < found) found = second.nearest(x, y, found);
    return found;
  }

  #toBox(x: number, y: number): number {
    const dx = x < this.minX ? this.minX - x : x > this.maxX ? x - this.maxX : 0;
    const dy = y < this.minY ? this.minY - y : y > this.maxY ? y - this.maxY : 0;
    return dx * dx + dy * dy;
  }
}
