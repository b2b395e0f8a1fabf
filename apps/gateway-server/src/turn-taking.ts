import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Route } from "./routes/route.js";

const REQUESTS_A_TURN = 12;
const MAX_QUEUED = 32_768;

/**
 * Takes only a few ordinary requests in each turn of the event loop, and queues the rest. Urgent routes, device links
 * and watchdogs then wait for those few, however many connections are busy.
 */
export function takingTurns(listener: RequestListener, routes: readonly Route[]): RequestListener {
  const paths = routes.filter(({ urgent }) => urgent).map(({ path }) => path.replace(/:\w+/, "[^/]+"));
  const urgent = new RegExp(`^(?:${paths.join("|")})(?:\\?|$)`);
  const queue: [IncomingMessage, ServerResponse][] = [];
  let taken = 0;

  function nextTurn(): void {
    const due = queue.splice(0, REQUESTS_A_TURN);
    taken = due.length;
    if (taken > 0) setImmediate(nextTurn);
    for (const [request, response] of due) if (!request.socket.destroyed) listener(request, response);
  }

  return (request, response) => {
    if (taken < REQUESTS_A_TURN && queue.length === 0) {
      if (taken++ === 0) setImmediate(nextTurn);
      listener(request, response);
    } else if (urgent.test(request.url ?? "")) listener(request, response);
    else if (queue.length < MAX_QUEUED) queue.push([request, response]);
    else request.destroy();
  };
}
