import { IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { Host } from "@sint/bridging";
import { isErr, type Problem } from "@sint/core";
import { WebSocketServer } from "ws";
import { STATUS } from "./app.js";
import { bridgeOf, type ScopeConfig } from "./config/load.js";
import { MAX_BODY_BYTES } from "./request-body.js";
import type { Sessions } from "./sessions.js";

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

/** Lets agents' WebSocket clients in, and hands each to the bridge of its asset. */
export class Wire {
  // One message a turn, so that an agent who floods cannot keep the event loop from a stop.
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: MAX_BODY_BYTES, allowSynchronousEvents: false });

  constructor(
    private readonly scopes: readonly ScopeConfig[],
    private readonly sessions: Sessions,
    private readonly host: Host,
  ) {}

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    socket.on("error", () => undefined);
    const error = this.host.guard(request.headers) ?? this.#admit(request, socket, head);
    if (!error) return;
    const [status, body] = [STATUS[error.code], JSON.stringify({ error })];
    const headers = `connection: close\r\ncontent-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}`;
    socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`, () => socket.destroy());
  }

  #admit(request: IncomingMessage, socket: Duplex, head: Buffer): Problem | undefined {
    const [, scheme, asset = "", search] = /^\/(\w+)\/([^/?]+)\/?(?:\?(.*))?$/.exec(request.url ?? "") ?? [];
    const query = new URLSearchParams(search);
    const byHeader = this.sessions.authenticate(request.headers.authorization);
    const session = isErr(byHeader)
      ? this.sessions.withCredential(query.get("username") ?? "", query.get("password") ?? "")
      : byHeader.success;
    if (!session?.username)
      return { code: "UNAUTHENTICATED", message: "Connect to the endpoint that sint credential create prints" };
    const { gateway, caller, username } = session;
    const view = gateway.assets.get(caller, asset);
    const isThere = !isErr(view) && view.success.bridge === scheme;
    const bridge = isThere ? bridgeOf(this.scopes, gateway.scope, asset) : undefined;
    if (!bridge?.accept) return { code: "NOT_FOUND", message: "There is no such asset at this address" };
    const leave = this.host.connections.admit(gateway.scope, caller.id);
    if (isErr(leave)) return leave.failure;
    socket.once("close", leave.success);

    this.#server.handleUpgrade(request, socket, head, (client) => {
      // Writing to a peer that has vanished is what lets TCP notice.
      const pinging = setInterval(() => client.ping(), PING_MS);
      client.on("close", () => clearInterval(pinging));
      bridge.accept?.(client, asset, { gateway, caller: () => gateway.credentials.callerOf(username) });
    });
    return undefined;
  }

  close(): void {
    for (const client of this.#server.clients) client.terminate();
  }
}
