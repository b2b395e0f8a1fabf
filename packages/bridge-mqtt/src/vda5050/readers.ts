import {
  encodeSegment,
  err,
  isErr,
  makeReading,
  ok,
  type Reader,
  type Reading,
  type Result,
  validate,
} from "@sint/core";
import type { Vda5050Settings } from "../settings.js";
import { mayMove, RESUME, STOPS } from "./actions.js";
import { HEADER, instantActionsSchema, type Order, orderSchema } from "./messages.js";
import { limitEdges, limitNames, partsOf, readingOf } from "./route.js";
import type { Vehicle } from "./vehicle.js";

type VehicleAt = (resource: string) => Vehicle;

/** Many serialisers write an optional field that is absent as null. A parameter's value is left as it is. */
function withoutNulls(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutNulls);
  const kept = Object.entries(value).filter(([key, each]) => each !== null || key === "value");
  return Object.fromEntries(kept.map(([key, each]) => [key, key === "value" ? each : withoutNulls(each)]));
}

function withoutHeader(params: unknown): unknown {
  const copy = withoutNulls(params);
  for (const key of HEADER) Reflect.deleteProperty(Object(copy), key);
  return copy;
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

function isOrderId({ key, value }: { key?: unknown; value?: unknown }): boolean {
  return key === "orderId" && typeof value === "string" && value.length <= 256;
}

/** Nothing else about a list of stops may stand in its way, so it is written anew from the little that is needed. */
function readStop(params: unknown): Reading | undefined {
  const { actions: listed, instantActions } = Object(params);
  const given: unknown = listed ?? instantActions;
  if (!Array.isArray(given) || given.length === 0) return undefined;
  const actions = given.map(Object).map(({ actionType, actionName, actionId, blockingType, actionParameters }) => ({
    actionType: actionType ?? actionName,
    actionId: typeof actionId === "string" ? actionId.slice(0, 256) : undefined,
    // 3.0 lets a cancel name its order, so that a late one spares the next.
    actionParameters: Array.isArray(actionParameters)
      ? actionParameters
          .map(Object)
          .filter(isOrderId)
          .map(({ key, value }) => ({ key, value }))
      : undefined,
    blockingType: ["NONE", "SOFT", "HARD"].includes(blockingType) ? blockingType : undefined,
  }));
  if (!actions.every(({ actionType }) => STOPS.includes(actionType))) return undefined;
  // A vehicle that only waits at a node is at rest too, and would drive on.
  const pauses = actions.some(({ actionType }) => actionType === "startPause");
  return makeReading("stop", JSON.parse(JSON.stringify({ actions })), {
    setpoints: pauses ? new Map([["paused", true]]) : undefined,
  });
}

export function instantActionsReader({ actions: tiers }: Vda5050Settings, vehicleAt: VehicleAt): Reader {
  function read(params: unknown, resource: string): Result<Reading, string> {
    const stop = readStop(params);
    if (stop) return ok(stop);
    const { instantActions, ...rest } = Object(withoutHeader(params));
    const parsed = validate(instantActionsSchema, { actions: instantActions, ...rest });
    if (isErr(parsed)) return err(parsed.failure.message);
    const { actions } = parsed.success;
    const [vehicle, parts] = [vehicleAt(resource), partsOf(resource, actions)];
    const moving = actions.filter(({ actionType }) => mayMove(actionType, tiers));
    if (moving.length === 0) return ok(makeReading("opaque", parsed.success, { parts }));
    // The end of the earlier one would be taken for its own.
    if (moving.some(({ actionId }) => vehicle.activity.isListed(actionId)))
      return err("The vehicle already has an action of this actionId");
    const resumes = moving.some(({ actionType }) => actionType === RESUME);
    const remaining = resumes ? vehicle.remaining() : ok({ legs: [], actions: [] });
    if (isErr(remaining)) return err(remaining.failure);
    const resumed = remaining.success.actions.map((kind) => ({
      resource: resource.replace(/[^/]+$/, () => kind.replace(/(?<=\/).*/s, encodeSegment)),
      action: "publish",
    }));
    return ok(readingOf(remaining.success.legs, parsed.success, [...parts, ...resumed]));
  }

  return { moves: true, linear: "directed", compound: { setpoints: new Set() }, read };
}
