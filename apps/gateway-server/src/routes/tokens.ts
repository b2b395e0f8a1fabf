import {
  agentViewSchema,
  credentialSchema,
  fleetOf,
  isErr,
  names,
  ok,
  tokenDetailSchema,
  tokenSchema,
  tokenSummarySchema,
} from "@sint/core";
import { z } from "zod";
import { type Route, route } from "./route.js";

const forToken = z.strictObject({ tokenId: names.uuidV7 });

export const tokenRoutes: Route[] = [
  route(
    {
      method: "POST",
      path: "/v1/tokens",
      summary: "Register a signed token",
      body: tokenSchema,
      checkedByKernel: true,
      maxBodyBytes: 4 << 20,
      response: tokenSummarySchema,
    },
    ({ gateway, caller }, { body }) => gateway.tokens.register(caller, body),
  ),
  route(
    {
      method: "GET",
      path: "/v1/tokens",
      summary: "Up to 1,000 tokens, in the order of their registration",
      query: z.strictObject({
        after: names.uuidV7.optional(),
        ended: z.literal("omit").optional().describe("Leave out those that are revoked or have expired"),
      }),
      response: z.array(tokenSummarySchema),
    },
    ({ gateway, caller }, { query }) => ok(gateway.tokens.list(caller, query.after, !query.ended)),
  ),
  route(
    {
      method: "GET",
      path: "/v1/tokens/:id",
      summary: "A token, with the limits in force",
      response: tokenDetailSchema,
    },
    ({ gateway, caller }, { param }) => gateway.tokens.get(caller, param),
  ),
  route(
    {
      method: "POST",
      path: "/v1/tokens/:id/revoke",
      urgent: true,
      summary: "Revoke a token and its descendants",
      body: z.strictObject({ reason: names.reasonText.optional() }),
      response: tokenSummarySchema,
    },
    ({ gateway, caller }, { param, body }) => gateway.tokens.revoke(caller, param, body.reason),
  ),
  route(
    {
      method: "POST",
      path: "/v1/credentials",
      summary: "Make a login for an ordinary client",
      body: forToken,
      response: credentialSchema,
    },
    async ({ gateway, caller }, { site, body, header }) => {
      const made = await gateway.credentials.create(caller, body.tokenId);
      if (isErr(made)) return made;
      const { username, password = "" } = made.success;
      const entries = gateway.assets
        .list(gateway.credentials.callerOf(username) ?? caller)
        .filter(({ name }) => !fleetOf(name));
      const endpoints = entries
        .map(({ name }) => [name, site.endpoint(gateway.scope, name, header("host") ?? "", { username, password })])
        .filter(([, endpoint]) => endpoint);
      const signs = entries.some(({ bridge }) => bridge === "mavlink");
      const signingKey = signs ? Buffer.from(gateway.credentials.signingKeyOf(username)).toString("hex") : undefined;
      return ok({ ...made.success, signingKey, endpoints: Object.fromEntries(endpoints) });
    },
  ),
  route(
    {
      method: "POST",
      path: "/v1/credentials/:username/renew",
      summary: "Hand a credential to a renewed token",
      body: forToken,
      response: credentialSchema,
    },
    ({ gateway, caller }, { param, body }) => gateway.credentials.renew(caller, param, body.tokenId),
  ),
  route(
    { method: "DELETE", path: "/v1/credentials/:username", summary: "Remove a credential", response: credentialSchema },
    ({ gateway, caller }, { param }) => gateway.credentials.remove(caller, param),
  ),
  route(
    {
      method: "GET",
      path: "/v1/agents/:id",
      summary: "An agent's circuit breaker, and whether it is barred",
      response: agentViewSchema,
    },
    ({ gateway, caller }, { param }) => gateway.keys.view(caller, param),
  ),
  route(
    {
      method: "POST",
      path: "/v1/agents/:id/orders",
      urgent: true,
      summary: "Trip or reset an agent's circuit breaker; bar or unbar its key",
      body: z.strictObject({ order: z.enum(["trip", "reset", "bar", "unbar"]) }),
      response: agentViewSchema,
    },
    ({ gateway, caller }, { param, body }) => gateway.keys.order(caller, param, body.order),
  ),
];
