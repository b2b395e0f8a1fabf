import type { ServerResponse } from "node:http";
import { fail, ok } from "@sint/core";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { z } from "zod";
import type { Session, Sessions } from "../sessions.js";
import { type Route, route, Stream } from "./route.js";

const HEARTBEAT_MS = 1000;
const MAX_STREAMS_EACH = 1024;
/** A listener this far behind is dropped. It comes back with its cursor. */
const MAX_BUFFERED_BYTES = 8 << 20;

/** By scope and key. */
const openStreams = new WeakMap<PolicyGateway, Map<string, number>>();

function countStreams({ gateway, caller }: Session, change: number): number {
  const counts = openStreams.get(gateway) ?? new Map<string, number>();
  const count = (counts.get(caller.id) ?? 0) + change;
  openStreams.set(gateway, counts.set(caller.id, count));
  return count;
}

function stream(response: ServerResponse, sessions: Sessions, session: Session, cursor: string | undefined): void {
  const { socket } = response.req;
  const write = (text: string) => {
    if (response.writableLength > MAX_BUFFERED_BYTES) socket.destroy();
    else if (!response.writableEnded) response.write(text);
  };
  const stop = session.gateway.events.listen(session.caller, cursor, (event) =>
    write(`id: ${event.cursor}\ndata: ${JSON.stringify(event)}\n\n`),
  );
  countStreams(session, 1);
  // The login is looked at here and not for each event, so a key that was barred still hears of the stop that follows.
  const heartbeat = setInterval(() => {
    if (!socket.destroyed && sessions.isLive(session)) return write(":\n\n");
    stop();
    clearInterval(heartbeat);
    countStreams(session, -1);
    response.end(": bearer expired\n\n");
  }, HEARTBEAT_MS);
  heartbeat.unref();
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
      countStreams(session, 0) >= MAX_STREAMS_EACH
        ? fail("BUSY", `A key may follow ${MAX_STREAMS_EACH} event streams`)
        : ok(
            new Stream((response) => stream(response, site.sessions, session, header("last-event-id") ?? query.cursor)),
          ),
  ),
];
