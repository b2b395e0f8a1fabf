import { canonicalJson, err, isErr, norm, ok, type Result } from "@sint/core";
import { Activity, STATE_MAX_AGE_MS } from "./activity.js";
import type { Node, Order, State } from "./messages.js";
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
  readonly activity = new Activity();
  state: State | undefined;
  position: Point | undefined;
  /** Oldest first. */
  #sent: Sent[] = [];
  /** Those that it may yet take, as its state has shown neither them nor a later one. Oldest first. */
  #unseen: { readonly sent: Sent; readonly atMs: number }[] = [];
  readonly #headerIds = new Map<string, number>();

  /** The client's own, or else the next after the last. */
  headerId(topic: string, given: number | undefined): number {
    const id = given ?? ((this.#headerIds.get(topic) ?? -1) + 1) % 2 ** 32;
    this.#headerIds.set(topic, id);
    return id;
  }

  told(state: State, atMs: number): void {
    const isNews = !this.state || !isSame(this.state, state);
    const taken = isNews ? this.#unseen.findIndex(({ sent }) => isSame(sent, state)) : -1;
    this.#unseen = this.#unseen.slice(taken + 1).filter((each) => atMs - each.atMs <= STATE_MAX_AGE_MS);
    this.state = state;
    this.activity.told(state, atMs);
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
    const legs = legsOf(order, starts && at && here ? norm(at.x - here[0], at.y - here[1]) : undefined);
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

  /** What it may go on with after a pause: legs, and actions as `topic/type`. */
  remaining(): Result<{ legs: Leg[]; actions: string[] }, string> {
    const { state } = this;
    if (!state) return err("The vehicle has not told its state, so nobody knows what it would resume");
    const [sent, isUnderWay, unfinished] = [
      this.#sent.find((each) => isSame(each, state)),
      state.nodeStates.length > 0,
      this.activity.unfinished(),
    ];
    if ((isUnderWay && !sent) || !unfinished) return err(UNKNOWN_ORDER);
    const ahead = isUnderWay ? (sent?.legs.filter(({ node }) => this.#isAhead(node)) ?? []) : [];
    const legs = [...ahead, ...this.#unseen.flatMap((each) => each.sent.legs)];
    return ok({
      legs,
      actions: [
        ...unfinished,
        ...legs.flatMap(({ actions }) => actions.map(({ actionType }) => `order/${actionType}`)),
      ],
    });
  }

  /** False for an order that does not fit those that were sent since it was judged. */
  sent(order: Order): boolean {
    const route = this.routeOf(order);
    if (isErr(route)) return false;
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
    const sent = { orderId, orderUpdateId, shape: shapeOf(order), legs };
    this.#sent = [...kept, sent];
    for (const step of [...order.nodes, ...order.edges])
      for (const action of step.actions) this.activity.sent("order", action);
    const isIgnored = this.#unseen.length === 0 && this.state && isSame(this.state, order);
    const last = this.#unseen.at(-1);
    const isRepeat = last !== undefined && isSame(last.sent, order);
    if (!isIgnored)
      this.#unseen = [
        ...this.#unseen.slice(1 - KEPT_ORDERS, isRepeat ? -1 : undefined),
        { sent, atMs: performance.now() },
      ];
    return true;
  }

  /** Whether it has done, or been seen to pass over, all that it was sent. */
  get isDone(): boolean {
    const { state } = this;
    return !!state && !state.driving && state.nodeStates.length + this.#unseen.length === 0 && this.activity.isIdle;
  }
}
