import type { ServerResponse } from "node:http";
import { ok } from "@sint/core";
import { z } from "zod";
import type { Session, Sessions } from "../sessions.js";
import { type Route, route, Stream } from "./route.js";

const HEARTBEAT_MS = 1000;
/** A listener this far behind is dropped. It comes back with its cursor. */
const MAX_BUFFERED_BYTES = 8 << 20;

function stream(response: ServerResponse, sessions: Sessions, session: Session, cursor: string | undefined): void {
  const write = (text: string) => {
    if (response.writableEnded) return;
    if (response.writableLength > MAX_BUFFERED_BYTES) response.destroy();
    else if (sessions.isLive(session)) response.write(text);
    else response.end(": bearer expired\n\n");
  };
  const stop = session.gateway.events.listen(session.caller, cursor, (event) =>
    write(`id: ${event.cursor}\ndata: ${JSON.stringify(event)}\n\n`),
  );
  const heartbeat = setInterval(write, HEARTBEAT_MS, ":\n\n");
  response.on("close", () => {
    stop();
    clearInterval(heartbeat);
  });
}

export const eventRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/v1/events",
      summary: "Server-sent events: stops, approvals, leases and more, from a cursor",
      query: z.strictObject({ cursor: z.string().max(64).optional() }),
      mediaType: "text/event-stream",
    },
    (session, { site, query, header }) =>
      ok(new Stream((response) => stream(response, site.sessions, session, header("last-event-id") ?? query.cursor))),
  ),
];
