import { createServer as createHttpServer, type Server as HttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { createServer, type Server, type Socket } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { type Host, listenOn } from "@sint/bridging";
import { isErr, type Result } from "@sint/core";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { createWebSocketStream, WebSocketServer } from "ws";
import type { Broker } from "../broker.js";
import { AgentSession, CONNECT_MS, MAX_PACKET_BYTES } from "./agent-session.js";
import { Door } from "./door.js";

const TCP = { noDelay: true, keepAlive: true, keepAliveInitialDelay: 30_000 };

/** Opens a broker's ports for agents, and resolves to the one for TCP or TLS. What closes them goes into `closers`. */
export async function openDoor(
  broker: Broker,
  gateway: PolicyGateway,
  host: Host,
  closers: (() => void)[],
): Promise<Result<number>> {
  const door = new Door(broker, gateway, host.connections);
  const sockets = new Set<Socket>();
  closers.push(() => {
    door.close();
    for (const socket of sockets) socket.destroySoon();
  });
  function listen(server: Server, port: number): Promise<Result<number>> {
    server.on("connection", (socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));
    closers.push(() => server.close());
    return listenOn(server, host.address, port);
  }

  const { port, websocketPort } = broker.settings;
  const overWebSocket =
    websocketPort === undefined ? undefined : await listen(webSocketServer(door, host), websocketPort);
  if (overWebSocket && isErr(overWebSocket)) return overWebSocket;
  const accept = (socket: Socket) => new AgentSession(socket, door);
  return listen(
    host.tls
      ? createTlsServer({ ...TCP, ...host.tls, handshakeTimeout: CONNECT_MS }, accept)
      : createServer(TCP, accept),
    port,
  );
}

/** Any path will do, since clients differ in the one they ask for. */
function webSocketServer(door: Door, { tls, guard }: Host): HttpServer {
  const options = { ...TCP, headersTimeout: CONNECT_MS, requestTimeout: CONNECT_MS };
  const server = tls
    ? createHttpsServer({ ...options, ...tls, handshakeTimeout: CONNECT_MS })
    : createHttpServer(options);
  const upgrader = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    // One frame may hold several packets.
    maxPayload: 4 * MAX_PACKET_BYTES,
    handleProtocols: (offered) => offered.has("mqtt") && "mqtt",
    verifyClient: ({ req }, answer) => {
      const foreign = guard(req.headers);
      answer(!foreign, 403, foreign?.message);
    },
  });
  server.on("request", (_request, response) =>
    response.writeHead(426, { connection: "close" }).end("This port takes MQTT over WebSocket"),
  );
  server.on("upgrade", (request, socket, head) =>
    upgrader.handleUpgrade(request, socket, head, (client) => new AgentSession(createWebSocketStream(client), door)),
  );
  return server;
}
