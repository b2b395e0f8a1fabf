import { enrolmentSchema, ok, operatorSchema } from "@sint/core";
import { z } from "zod";
import { type Route, route } from "./route.js";

export const operatorRoutes: Route[] = [
  route(
    { method: "GET", path: "/v1/operators", summary: "The operators' keys", response: z.array(operatorSchema) },
    ({ gateway, caller }) => ok(gateway.operators.list(caller)),
  ),
  route(
    {
      method: "POST",
      path: "/v1/operators",
      summary: "Enrol an operator's key, with an issuer's signature",
      body: enrolmentSchema,
      response: operatorSchema,
    },
    ({ gateway, caller }, { body }) => gateway.operators.enrol(caller, body),
  ),
  route(
    { method: "DELETE", path: "/v1/operators/:key", summary: "Remove an enrolled key", response: operatorSchema },
    ({ gateway, caller }, { param }) => gateway.operators.remove(caller, param),
  ),
];
