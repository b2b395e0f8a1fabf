import { canonicalJson, err, isErr, norm, ok, type Result } from "@sint/core";
import type { Action, Node, Order, State } from "./messages.js";
import type { Point } from "./nurbs.js";
import { type Leg, legsOf } from "./route.js";

const KEPT_ORDERS = 8;
const UNKNOWN_ORDER = "SINT has not judged the order that the vehicle is on; cancel it, and send a new one";

interface Sent {
  readonly orderId: string;
  readonly orderUpdateId: number;
  /** The order as JSON, but for its speeds, which scaling changes. */
  readonly shape: string;
  /** With what was left of the order that it continues. */
  readonly legs: readonly Leg[];
}

function shapeOf({ nodes, edges }: Order): string {
  const ways = edges.map((edge) => ({
    ...edge,
    maxSpeed: 0,
    maximumSpeed: 0,
    maxRotationSpeed: 0,
    maximumRotationSpeed: 0,
  }));
  return canonicalJson([nodes, ways]);
}

function isSame(a: Pick<Order, "orderId" | "orderUpdateId">, b: Pick<Order, "orderId" | "orderUpdateId">): boolean {
  return a.orderId === b.orderId && a.orderUpdateId === b.orderUpdateId;
}

function placeOf({ nodePosition: at }: Node): string {
  return JSON.stringify([at?.mapId, at?.x, at?.y]);
}

/**
 * The orders that one vehicle was sent, and how far it says it has come. An update and a `stopPause` both set it going
 * along a way that they do not hold, and are judged on that way.
 */
export class Vehicle {
  state: State | undefined;
  position: Point | undefined;
  /** Oldest first. */
  #sent: Sent[] = [];
  readonly #headerIds = new Map<string, number>();

  /** The client's own, or else the next after the last. */
  headerId(topic: string, given: number | undefined): number {
    const id = given ?? (this.#headerIds.get(topic) ?? -1) + 1;
    this.#headerIds.set(topic, id);
    return id;
  }

  /** All the way that the vehicle would go from here if it took this order. */
  routeOf(order: Order): Result<Leg[], string> {
    const before = this.#sent.find((sent) => isSame(sent, order));
    // The vehicle ignores an order whose ids it has, so SINT would believe in one way while it drives another.
    if (before ? before.shape !== shapeOf(order) : this.state && isSame(this.state, order)) {
      return err("This orderId and orderUpdateId were sent before, with other content");
    }
    const first = order.nodes[0] as Node;
    const base = this.#baseOf(order, first);
    if (isErr(base)) return base;
    const [at, here] = [first.nodePosition, this.position];
    const starts = base.success.length === 0;
    const legs = legsOf(order, starts && at && here ? norm(at.x - here[0], at.y - here[1]) : Infinity);
    if (isErr(legs) || starts) return legs;
    const [stitch, second, ...rest] = legs.success as [Leg, ...Leg[]];
    // The vehicle reaches the stitching node on the terms of the earlier order.
    const last = base.success.at(-1) as Leg;
    const joined = { ...last, actions: [...last.actions, ...stitch.actions] };
    return ok([
      ...base.success.slice(0, -1),
      joined,
      ...(second ? [{ ...second, strayM: Math.max(second.strayM, last.strayM) }] : []),
      ...rest,
    ]);
  }

  /** What is left to drive of the order that an update continues, up to the node that they share. */
  #baseOf({ orderId, orderUpdateId }: Order, first: Node): Result<Leg[], string> {
    const { state } = this;
    const isUnderWay = state?.orderId === orderId && state.nodeStates.length > 0;
    const since = state?.orderId === orderId ? state.orderUpdateId : 0;
    const bases = this.#sent
      .filter(
        (sent) =>
          sent.orderId === orderId &&
          sent.orderUpdateId < orderUpdateId &&
          sent.orderUpdateId >= Math.min(since, orderUpdateId - 1),
      )
      .map(({ legs }) => legs.filter(({ node }) => node.released))
      .filter((legs) => legs.at(-1)?.node.sequenceId === first.sequenceId);
    if (bases.some((legs) => placeOf((legs.at(-1) as Leg).node) !== placeOf(first))) {
      return err("An update must start at the very node with which the base of its order ends");
    }
    const base = bases.at(-1);
    if (base) return ok(state?.orderId === orderId ? base.filter(({ node }) => this.#isAhead(node)) : base);
    return isUnderWay ? err(`It continues no base that SINT has sent. ${UNKNOWN_ORDER}`) : ok([]);
  }

  #isAhead({ sequenceId }: Node): boolean {
    const { nodeStates, lastNodeSequenceId } = this.state as State;
    return sequenceId > lastNodeSequenceId || nodeStates.some((each) => each.sequenceId === sequenceId);
  }

  /** What it would go on with after a pause. */
  remaining(): Result<{ legs: Leg[]; actions: Action[] }, string> {
    const { state } = this;
    if (!state) return err("The vehicle has not told its state, so nobody knows what it would resume");
    const sent = this.#sent.find((each) => isSame(each, state));
    if (!sent) return state.nodeStates.length > 0 ? err(UNKNOWN_ORDER) : ok({ legs: [], actions: [] });
    const legs = state.nodeStates.length > 0 ? sent.legs.filter(({ node }) => this.#isAhead(node)) : [];
    const open = new Set(state.actionStates.filter(isOpen).map(({ actionId }) => actionId));
    const waiting = sent.legs.flatMap(({ actions }) => actions).filter(({ actionId }) => open.has(actionId));
    return ok({ legs, actions: [...waiting, ...legs.flatMap(({ actions }) => actions)] });
  }

  sent(order: Order): void {
    const route = this.routeOf(order);
    if (isErr(route)) return;
    const { orderId, orderUpdateId } = order;
    const before = this.#sent.find((sent) => isSame(sent, order));
    // Either copy of an order may be the one that arrived.
    const earlier = new Map(before?.legs.map((leg) => [leg.node.sequenceId, leg]));
    const legs = route.success.map((leg) => {
      const { speedMps, turnRadps } = earlier.get(leg.node.sequenceId) ?? leg;
      return { ...leg, speedMps: Math.max(speedMps, leg.speedMps), turnRadps: Math.max(turnRadps, leg.turnRadps) };
    });
    const others = this.#sent.filter((sent) => sent !== before);
    const kept = others.filter(
      (sent, index) => index > others.length - KEPT_ORDERS || (this.state && isSame(sent, this.state)),
    );
    this.#sent = [...kept, { orderId, orderUpdateId, shape: shapeOf(order), legs }];
  }

  /** Whether it has done all of the last order that it was sent. */
  get isDone(): boolean {
    const [{ state }, last] = [this, this.#sent.at(-1)];
    if (!state || state.driving || state.nodeStates.length > 0 || state.actionStates.some(isOpen)) return false;
    return !last || isSame(last, state);
  }
}

function isOpen({ actionStatus }: State["actionStates"][number]): boolean {
  return actionStatus !== "FINISHED" && actionStatus !== "FAILED";
}
