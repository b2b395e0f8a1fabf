import { fail, identitySchema, loginSchema, names, ok } from "@sint/core";
import { z } from "zod";
import { openRoute, type Route, route, Stream } from "./route.js";

const status = z.strictObject({ status: z.literal("ok") });
const OK = ok({ status: "ok" as const });

let metrics: Promise<{ metrics(): Promise<string> }> | undefined;

/** Of the process alone. Even a count of decisions would tell one scope about another. */
async function startMetrics(): Promise<{ metrics(): Promise<string> }> {
  const { Registry, collectDefaultMetrics } = await import("prom-client");
  const register = new Registry();
  collectDefaultMetrics({ register });
  return register;
}

export const serviceRoutes: Route[] = [
  openRoute({ method: "GET", path: "/v1/health", summary: "Whether the process answers", response: status }, () => OK),
  openRoute(
    { method: "GET", path: "/v1/ready", summary: "Whether commands can be recorded", response: status },
    ({ site }) =>
      site.gateways.some(({ fault }) => fault)
        ? fail("UNAVAILABLE", "The gateway takes nothing but stops at present")
        : OK,
  ),
  openRoute(
    { method: "GET", path: "/metrics", summary: "Process metrics for Prometheus", mediaType: "text/plain" },
    async () => {
      metrics ??= startMetrics();
      const text = await (await metrics).metrics();
      return ok(new Stream((response) => response.end(text)));
    },
  ),
  openRoute({ method: "GET", path: "/v1/openapi.json", summary: "This document", response: z.unknown() }, ({ site }) =>
    ok(site.openApi()),
  ),
  openRoute(
    {
      method: "POST",
      path: "/v1/login/challenge",
      urgent: true,
      summary: "A challenge to sign, good once and for a minute",
      response: z.strictObject({ challenge: z.string() }),
    },
    ({ site }) => ok({ challenge: site.sessions.challenge() }),
  ),
  openRoute(
    {
      method: "POST",
      path: "/v1/login",
      urgent: true,
      summary: "Trade a signed challenge for a bearer",
      body: z.strictObject({
        id: names.keyId,
        challenge: z.string().max(256),
        scope: z.string().max(64).optional(),
        signature: names.signature,
      }),
      response: loginSchema,
    },
    ({ site, body }) => site.sessions.login(body),
  ),
  route(
    { method: "GET", path: "/v1/me", summary: "The caller's key, scope and roles", response: identitySchema },
    ({ gateway, caller }) => ok(gateway.keys.identify(caller)),
  ),
  route(
    { method: "GET", path: "/v1/names", summary: "What keys are called", response: z.record(names.keyId, z.string()) },
    ({ gateway, caller }) => ok(gateway.keys.names(caller)),
  ),
];
