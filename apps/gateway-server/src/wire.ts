import { type IncomingHttpHeaders, IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { isErr, type Problem } from "@sint/core";
import { WebSocketServer } from "ws";
import { STATUS } from "./app.js";
import type { ScopeConfig } from "./config/load.js";
import { MAX_BODY_BYTES } from "./request-body.js";
import type { Sessions } from "./sessions.js";

const MAX_CONNECTIONS_EACH = 2048;
const PING_MS = 15_000;

/**
 * Node takes any request with an Upgrade header away from the router, and some HTTP clients offer h2c with every one.
 * This is an upgrade only when it asks for a WebSocket.
 */
export class HttpRequest extends IncomingMessage {
  declare private asksUpgrade: boolean;

  get upgrade(): boolean {
    return this.asksUpgrade && this.headers.upgrade?.toLowerCase() === "websocket";
  }

  set upgrade(asks: boolean) {
    this.asksUpgrade = asks;
  }
}

export function wirePath(asset: string, login: { username: string; password: string }): string {
  return `/ros2/${asset}?${new URLSearchParams(login)}`;
}

/** Lets agents' WebSocket clients in, and hands each to the bridge of its asset. */
export class Wire {
  // One message a turn, so that an agent who floods cannot keep the event loop from a stop.
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: MAX_BODY_BYTES, allowSynchronousEvents: false });
  readonly #connections = new Map<string, number>();

  constructor(
    private readonly scopes: readonly ScopeConfig[],
    private readonly sessions: Sessions,
    private readonly guard: (headers: IncomingHttpHeaders) => Problem | undefined,
  ) {}

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    socket.on("error", () => undefined);
    const error = this.guard(request.headers) ?? this.#admit(request, socket, head);
    if (!error) return;
    const [status, body] = [STATUS[error.code], JSON.stringify({ error })];
    const headers = `connection: close\r\ncontent-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}`;
    socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`, () => socket.destroy());
  }

  #admit(request: IncomingMessage, socket: Duplex, head: Buffer): Problem | undefined {
    const [, asset = "", search] = /^\/ros2\/([^/?]+)\/?(?:\?(.*))?$/.exec(request.url ?? "") ?? [];
    const query = new URLSearchParams(search);
    const byHeader = this.sessions.authenticate(request.headers.authorization);
    const session = isErr(byHeader)
      ? this.sessions.withCredential(query.get("username") ?? "", query.get("password") ?? "")
      : byHeader.success;
    if (!session?.username)
      return { code: "UNAUTHENTICATED", message: "Connect to the endpoint that sint credential create prints" };
    const { gateway, caller, username } = session;
    const bridges = this.scopes.find(({ input }) => input.scope === gateway.scope)?.bridges;
    const bridge = isErr(gateway.assets.get(caller, asset)) ? undefined : bridges?.[asset];
    if (!bridge) return { code: "NOT_FOUND", message: "There is no such ROS 2 asset" };
    const agent = `${gateway.scope} ${caller.id}`;
    if ((this.#connections.get(agent) ?? 0) >= MAX_CONNECTIONS_EACH) {
      return { code: "BUSY", message: `An agent may have ${MAX_CONNECTIONS_EACH} connections` };
    }

    this.#server.handleUpgrade(request, socket, head, (client) => {
      const count = (change: number) => this.#connections.set(agent, (this.#connections.get(agent) ?? 0) + change);
      // Writing to a peer that has vanished is what lets TCP notice.
      const pinging = setInterval(() => client.ping(), PING_MS);
      count(1);
      client.on("close", () => {
        clearInterval(pinging);
        count(-1);
      });
      bridge.accept(client, gateway, () => gateway.credentials.callerOf(username));
    });
    return undefined;
  }

  close(): void {
    for (const client of this.#server.clients) client.terminate();
  }
}
