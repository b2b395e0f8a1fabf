import {
  actionViewSchema,
  decisionSchema,
  executionSchema,
  explanationSchema,
  fail,
  ok,
  outcomeSchema,
  type PolicyDecision,
  type Result,
  requestSchema,
} from "@sint/core";
import { type Route, route } from "./route.js";

const request = { method: "POST", body: requestSchema, checkedByKernel: true } as const;

/** Every decision is a 200. What was not a request at all is a 400. */
function answer<T extends PolicyDecision>(decision: T): Result<T> {
  return decision.denial?.policyViolated === "MALFORMED_REQUEST"
    ? fail("INVALID", decision.denial.reason)
    : ok(decision);
}

export const commandRoutes: Route[] = [
  route(
    {
      ...request,
      path: "/v1/intercept",
      summary: "Decide a request; the caller acts, and reports the outcome",
      response: decisionSchema,
    },
    ({ gateway, caller }, { body }) => gateway.intercept(body, caller).then(answer),
  ),
  route(
    {
      ...request,
      path: "/v1/execute",
      summary: "Decide a request, and deliver it through the asset's bridge",
      response: executionSchema,
    },
    ({ gateway, caller }, { body }) => gateway.execute(body, caller).then(answer),
  ),
  route(
    {
      ...request,
      path: "/v1/explain",
      summary: "Judge a request without effect, check by check",
      response: explanationSchema,
    },
    ({ gateway, caller }, { body }) => gateway.explain(body, caller),
  ),
  route(
    {
      method: "GET",
      path: "/v1/actions/:requestId",
      summary: "The state of a discrete command",
      response: actionViewSchema,
    },
    ({ gateway, caller }, { param }) => gateway.actions.get(caller, param),
  ),
  route(
    {
      method: "POST",
      path: "/v1/actions/:requestId/outcome",
      summary: "Report how a discrete command ended",
      body: outcomeSchema,
      response: actionViewSchema,
    },
    ({ gateway, caller }, { param, body }) => gateway.actions.report(caller, param, body),
  ),
];
