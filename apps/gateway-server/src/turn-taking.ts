import type { RequestListener } from "node:http";
import { Turns } from "@sint/bridging";
import type { Route } from "./routes/route.js";

const REQUESTS_A_TURN = 12;
const MAX_QUEUED = 32_768;

/** Takes only a few ordinary requests in each turn of the event loop, and queues the rest. An urgent one never waits. */
export function takingTurns(listener: RequestListener, routes: readonly Route[]): RequestListener {
  const paths = routes.filter(({ urgent }) => urgent).map(({ path }) => path.replace(/:\w+/, "[^/]+"));
  const urgent = new RegExp(`^(?:${paths.join("|")})(?:\\?|$)`);
  const turns = new Turns(REQUESTS_A_TURN);
  return (request, response) => {
    if (turns.take() || urgent.test(request.url ?? "")) listener(request, response);
    else if (turns.waiting >= MAX_QUEUED) request.destroy();
    else turns.wait(() => turns.take() && !request.socket.destroyed && listener(request, response));
  };
}
