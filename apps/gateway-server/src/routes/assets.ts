import {
  assetViewSchema,
  err,
  estopReceiptSchema,
  isErr,
  latchSchema,
  names,
  ok,
  outcomeSchema,
  retreatSchema,
  stateReportSchema,
} from "@sint/core";
import { z } from "zod";
import { count, type Route, route } from "./route.js";

export const assetRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/v1/assets",
      summary: "The assets, with their state: all, or a part of the list",
      query: z.strictObject({ from: count.optional(), limit: count.optional() }),
      response: z.array(assetViewSchema),
    },
    ({ gateway, caller }, { query }) => ok(gateway.assets.list(caller, query.from, query.limit)),
  ),
  route(
    { method: "GET", path: "/v1/assets/:name", summary: "One asset", response: assetViewSchema },
    ({ gateway, caller }, { param }) => gateway.assets.get(caller, param),
  ),
  route(
    {
      method: "POST",
      path: "/v1/assets/:name/state",
      urgent: true,
      summary: "Report state, as a sensor",
      body: stateReportSchema,
      checkedByKernel: true,
      response: z.strictObject({}),
    },
    ({ gateway, caller }, { param, body }) => {
      const taken = gateway.assets.report(caller, param, body);
      return isErr(taken) ? err(taken.failure) : ok({});
    },
  ),
  route(
    {
      method: "POST",
      path: "/v1/assets/:name/retreat",
      urgent: true,
      summary: "Land a vehicle or bring it home, with an operator's signature, also under the e-stop",
      body: retreatSchema,
      response: outcomeSchema,
    },
    ({ gateway, caller }, { param, body }) => gateway.retreats.order(caller, param, body),
  ),
  route(
    {
      method: "POST",
      path: "/v1/estop",
      urgent: true,
      summary: "Raise the e-stop of an asset, or of the whole scope",
      // Nothing about the reason, or a field too many, may stand in a stop's way.
      body: z.object({ asset: z.string().nullish(), reason: z.coerce.string().optional() }),
      response: estopReceiptSchema,
    },
    ({ gateway, caller }, { body }) => gateway.estop.raise(caller, body.asset ?? undefined, body.reason),
  ),
  route(
    { method: "GET", path: "/v1/estop", summary: "The latches that are set", response: z.array(latchSchema) },
    ({ gateway, caller }) => ok(gateway.estop.list(caller)),
  ),
  route(
    {
      method: "POST",
      path: "/v1/estop/reset",
      summary: "Reset one latch, with an operator's signature over it",
      body: z.strictObject({ latchId: names.uuidV7, signature: names.signature }),
      response: latchSchema,
    },
    ({ gateway, caller }, { body }) => gateway.estop.reset(caller, body.latchId, body.signature),
  ),
];
