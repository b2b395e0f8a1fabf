import { encodeSegment, err, isErr, makeReading, ok, type Part, type Reading, type Result } from "@sint/core";
import type { Vda5050Settings } from "../settings.js";
import type { Action, Edge, Node, Order } from "./messages.js";
import { FLAT_M, flatten, type Point } from "./nurbs.js";

const MAX_POINTS = 5000;
/** A vehicle takes an order only at its first node, and what is left of the way there is a shuffle. */
const SHUFFLE_MPS = 0.01;
const SHUFFLE_M = 1;

/** A node, and the edge that leads to it. The first leg of an order has no edge. */
export interface Leg {
  readonly node: Node;
  /** The way to the node, without the one that it starts from. */
  readonly points: readonly Point[];
  readonly strayM: number;
  readonly speedMps: number;
  readonly turnRadps: number;
  readonly actions: readonly Action[];
}

/** The names of an edge's limits in the vehicle's version. 3.0's text and schema differ on the second, so it gets both. */
export function limitNames({ version }: Vda5050Settings): {
  speed: "maxSpeed" | "maximumSpeed";
  turn: readonly ("maxRotationSpeed" | "maximumRotationSpeed")[];
} {
  return String(version).startsWith("2")
    ? { speed: "maxSpeed", turn: ["maxRotationSpeed"] }
    : { speed: "maximumSpeed", turn: ["maxRotationSpeed", "maximumRotationSpeed"] };
}

/** Puts on each edge the limits that it is judged by. With none, the standard lets the vehicle go as fast as it can. */
export function limitEdges(order: Order, settings: Vda5050Settings): Result<Order, string> {
  const { speed, turn } = limitNames(settings);
  const edges: Edge[] = [];
  for (const { maxSpeed, maximumSpeed, maxRotationSpeed, maximumRotationSpeed, ...edge } of order.edges) {
    const refuse = (why: string) => err(`The edge ${JSON.stringify(edge.edgeId)} ${why}`);
    const [given, foreign] = speed === "maxSpeed" ? [maxSpeed, maximumSpeed] : [maximumSpeed, maxSpeed];
    if (foreign !== undefined) return refuse(`names its speed as another version does; this vehicle reads ${speed}`);
    const [speedMps, turnRadps] = [
      given ?? settings.speedMps,
      maximumRotationSpeed ?? maxRotationSpeed ?? settings.rotationRadps,
    ];
    if (speedMps === undefined) return refuse(`has no ${speed}, which means no limit`);
    if (turnRadps === undefined)
      return refuse(`has no ${turn.at(-1)}, which means no limit, and the vehicle has no rotationRadps configured`);
    edges.push({ ...edge, [speed]: speedMps, ...Object.fromEntries(turn.map((name) => [name, turnRadps])) });
  }
  return ok({ ...order, edges });
}

/** How far from a node the vehicle may pass, and so cut the corner there. */
function deviationM({ nodePosition: at }: Node): number {
  const given = at?.allowedDeviationXY ?? 0;
  return Math.max(at?.allowedDeviationXy ?? 0, typeof given === "number" ? given : Math.max(given.a, given.b));
}

/** For an order whose edges have their limits. `offsetM` is how far the vehicle is from its first node, if it starts there. */
export function legsOf({ nodes, edges }: Order, offsetM: number | undefined): Result<Leg[], string> {
  if (edges.length !== nodes.length - 1) return err("An order has one edge fewer than it has nodes");
  if (edges.length === 0 && (offsetM ?? 0) > SHUFFLE_M) {
    return err(
      `An order of one node has no edge to limit its speed, so that node must be within ${SHUFFLE_M} m of the vehicle`,
    );
  }
  const legs: Leg[] = [];
  let pointsLeft = MAX_POINTS;
  for (const [index, node] of nodes.entries()) {
    const [from, edge, at] = [nodes[index - 1], edges[index - 1], node.nodePosition];
    const end: Point[] = at ? [[at.x, at.y]] : [];
    if (!from || !edge) {
      legs.push({ node, points: end, strayM: 0, speedMps: SHUFFLE_MPS, turnRadps: 0, actions: node.actions });
      continue;
    }
    const inSequence = edge.sequenceId === from.sequenceId + 1 && node.sequenceId === edge.sequenceId + 1;
    if (
      !inSequence ||
      (edge.startNodeId ?? from.nodeId) !== from.nodeId ||
      (edge.endNodeId ?? node.nodeId) !== node.nodeId
    ) {
      return err(
        `The edge ${JSON.stringify(edge.edgeId)} does not join the nodes before and after it, by id and sequenceId`,
      );
    }
    const curve = edge.trajectory ? flatten(edge.trajectory, pointsLeft) : ok([]);
    if (isErr(curve)) return err(curve.failure);
    pointsLeft -= curve.success.length;
    const corridorM = Math.max(edge.corridor?.leftWidth ?? 0, edge.corridor?.rightWidth ?? 0);
    const startM = Math.min(deviationM(from), index === 1 ? (offsetM ?? Infinity) : Infinity);
    legs.push({
      node,
      points: [...curve.success, ...end],
      strayM: Math.max(corridorM, startM, deviationM(node)) + (edge.trajectory ? FLAT_M : 0),
      speedMps: edge.maxSpeed ?? (edge.maximumSpeed as number),
      turnRadps: edge.maxRotationSpeed as number,
      actions: [...edge.actions, ...node.actions],
    });
  }
  return ok(legs);
}

export function partsOf(resource: string, actions: readonly Action[]): Part[] {
  const types = new Set(actions.map(({ actionType }) => actionType));
  return [...types].map((type) => ({ resource: `${resource}/${encodeSegment(type)}`, action: "publish" }));
}

/** A route that no fence can be laid over gets a frame that no fence has, so only a token with none allows it. */
export function readingOf(legs: readonly Leg[], params: unknown, parts: readonly Part[]): Reading {
  const maps = new Set(legs.map(({ node }) => node.nodePosition?.mapId));
  const frame = maps.has(undefined)
    ? "(a node with no position)"
    : maps.size > 1
      ? "(several maps)"
      : ([...maps][0] as string);
  const path = {
    frame,
    points: legs.flatMap(({ points }) => points),
    straysM: legs.flatMap(({ points, strayM }) => points.map(() => strayM)),
  };
  return makeReading("motion", params, {
    speedMps: Math.max(0, ...legs.map(({ speedMps }) => speedMps)),
    angularRadps: Math.max(0, ...legs.map(({ turnRadps }) => turnRadps)),
    path: legs.length > 0 ? path : undefined,
    parts,
  });
}
