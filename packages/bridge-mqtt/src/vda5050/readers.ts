import { err, isErr, makeReading, ok, type Reader, type Reading, type Result, validate } from "@sint/core";
import type { Vda5050Settings } from "../settings.js";
import { RESUME, STOPS } from "./actions.js";
import { HEADER, instantActionsSchema, type Order, orderSchema } from "./messages.js";
import { limitEdges, limitNames, partsOf, readingOf } from "./route.js";
import type { Vehicle } from "./vehicle.js";

type VehicleAt = (resource: string) => Vehicle;

function withoutHeader(params: unknown): unknown {
  if (typeof params !== "object" || params === null || Array.isArray(params)) return params;
  return Object.fromEntries(Object.entries(params).filter(([key]) => !(HEADER as readonly string[]).includes(key)));
}

export function orderReader(settings: Vda5050Settings, vehicleAt: VehicleAt): Reader {
  function read(params: unknown, resource: string): Result<Reading, string> {
    const parsed = validate(orderSchema, withoutHeader(params));
    if (isErr(parsed)) return err(parsed.failure.message);
    const order = limitEdges(parsed.success, settings);
    if (isErr(order)) return err(order.failure);
    const route = vehicleAt(resource).routeOf(order.success);
    if (isErr(route)) return err(route.failure);
    const actions = route.success.flatMap((leg) => leg.actions);
    // Inside an order it would lift a pause that nobody had judged it under.
    if (actions.some(({ actionType }) => actionType === RESUME)) return err(`${RESUME} is an instant action only`);
    return ok(readingOf(route.success, order.success, partsOf(resource, actions)));
  }

  function scale(params: unknown, ratio: number): Order {
    const { speed, turn } = limitNames(settings);
    const edges = (params as Order).edges.map((edge) => ({
      ...edge,
      ...Object.fromEntries([speed, ...turn].map((name) => [name, (edge[name] as number) * ratio])),
    }));
    return { ...(params as Order), edges };
  }

  return { moves: true, linear: "directed", read, scale };
}

/** Nothing else about a list of stops may stand in its way, so it is written anew from the little that is needed. */
function readStop(params: unknown): Reading | undefined {
  const { actions: listed, instantActions } = Object(params);
  const given: unknown = listed ?? instantActions;
  if (!Array.isArray(given) || given.length === 0) return undefined;
  const actions = given.map(Object).map(({ actionType, actionName, actionId, blockingType }) => ({
    actionType: actionType ?? actionName,
    actionId: typeof actionId === "string" ? actionId : undefined,
    blockingType: ["NONE", "SOFT", "HARD"].includes(blockingType) ? blockingType : undefined,
  }));
  if (!actions.every(({ actionType }) => STOPS.includes(actionType))) return undefined;
  // A vehicle that only waits at a node is at rest too, and would drive on.
  const pauses = actions.some(({ actionType }) => actionType === "startPause");
  return makeReading("stop", JSON.parse(JSON.stringify({ actions })), {
    setpoints: pauses ? new Map([["paused", true]]) : undefined,
  });
}

export function instantActionsReader(vehicleAt: VehicleAt): Reader {
  function read(params: unknown, resource: string): Result<Reading, string> {
    const stop = readStop(params);
    if (stop) return ok(stop);
    const { instantActions, ...rest } = Object(withoutHeader(params));
    const parsed = validate(instantActionsSchema, { actions: instantActions, ...rest });
    if (isErr(parsed)) return err(parsed.failure.message);
    const { actions } = parsed.success;
    if (!actions.some(({ actionType }) => actionType === RESUME)) {
      return ok(makeReading("opaque", parsed.success, { parts: partsOf(resource, actions) }));
    }
    const remaining = vehicleAt(resource).remaining();
    if (isErr(remaining)) return err(remaining.failure);
    const ofOrder = partsOf(resource.replace(/[^/]+$/, "order"), remaining.success.actions);
    return ok(readingOf(remaining.success.legs, parsed.success, [...partsOf(resource, actions), ...ofOrder]));
  }

  return { moves: true, linear: "directed", compound: { setpoints: new Set() }, read };
}
