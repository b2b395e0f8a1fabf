import type { IncomingHttpHeaders } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { isErr, type Problem, type ProblemCode, validate } from "@sint/core";
import { type Context, Hono } from "hono";
import { serveDashboard } from "./dashboard.js";
import { MAX_BODY_BYTES, readJsonBody } from "./request-body.js";
import { ROUTES } from "./routes/registry.js";
import { type Route, type Site, Stream } from "./routes/route.js";
import type { Session } from "./sessions.js";

type Env = { Bindings: HttpBindings };
type Guard = (headers: IncomingHttpHeaders) => Problem | undefined;

export const STATUS: Readonly<Record<ProblemCode, number>> = {
  INVALID: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  REFUSED: 409,
  TOO_LARGE: 413,
  BUSY: 429,
  UNAVAILABLE: 503,
};

export function createApp(site: Site, guard: Guard, onError: (error: Error) => void, dashboardDir?: string): Hono<Env> {
  const app = new Hono<Env>();
  for (const route of ROUTES) {
    const param = /:(\w+)/.exec(route.path)?.[1];
    app.on(route.method, route.path, (context) => answer(route, param, context, site, guard));
  }
  if (dashboardDir) {
    const files = serveDashboard(dashboardDir);
    app.on("GET", ["/", "/static/:file"], async (context, next) => {
      const foreign = guard(context.env.incoming.headers);
      return foreign ? refuse(foreign) : files(context, next);
    });
  }
  app.notFound(({ env }) =>
    refuse(
      guard(env.incoming.headers) ?? {
        code: "NOT_FOUND",
        message: "There is no such route; /v1/openapi.json lists them",
      },
    ),
  );
  app.onError((error) => {
    onError(error);
    return refuse({ code: "UNAVAILABLE", message: "The gateway failed to answer; its log has the cause" });
  });
  return app;
}

async function answer(
  route: Route,
  paramName: string | undefined,
  context: Context<Env>,
  site: Site,
  guard: Guard,
): Promise<Response> {
  const { incoming, outgoing } = context.env;
  const { headers } = incoming;
  const foreign = guard(headers);
  if (foreign) return refuse(foreign);
  const session = route.open ? undefined : site.sessions.authenticate(headers.authorization);
  if (session && isErr(session)) return refuse(session.failure);

  const query = route.query && validate(route.query, context.req.query());
  if (query && isErr(query)) return refuse(query.failure);
  const sent = route.body && (await readJsonBody(incoming, route.maxBodyBytes ?? MAX_BODY_BYTES));
  if (sent && isErr(sent)) return refuse(sent.failure);
  const body = route.body && !route.checkedByKernel ? validate(route.body, sent?.success) : sent;
  if (body && isErr(body)) return refuse(body.failure);

  const param = paramName ? (context.req.param(paramName) ?? "") : "";
  const header = (name: string) => headers[name] as string | undefined;
  const result = await route.handle(
    { site, body: body?.success, query: query?.success, param, header },
    session?.success as Session,
  );
  if (isErr(result)) return refuse(result.failure);
  if (!(result.success instanceof Stream && "mediaType" in route)) return json(200, result.success);
  outgoing.writeHead(200, { "content-type": `${route.mediaType}; charset=utf-8`, "cache-control": "no-store" });
  result.success.write(outgoing);
  return RESPONSE_ALREADY_SENT;
}

function refuse(error: Problem): Response {
  return json(STATUS[error.code], { error });
}

function json(status: number, value: unknown): Response {
  return new Response(JSON.stringify(value), { status, headers: { "content-type": "application/json" } });
}
