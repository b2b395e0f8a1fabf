import type { Server, Socket } from "node:net";
import { hostname } from "node:os";
import { isLoopback } from "@sint/bridging";
import { isErr } from "@sint/core";
import {
  CreateSessionRequest,
  get_mini_nodeset_filename,
  MessageSecurityMode,
  OPCUAServer,
  SecurityPolicy,
  type ServerSecureChannelLayer,
  type ServerSession,
  type StatusCode,
  StatusCodes,
  type UserIdentityToken,
  UserNameIdentityToken,
} from "node-opcua";
import type { DoorPlan } from "../messages.js";
import { POLICIES } from "../settings.js";
import { SERVER_CHUNKS } from "../stack/chunks.js";
import { pruneRejected, trustStore } from "../stack/pki.js";
import { Upstream } from "../stack/upstream.js";
import { faultOf } from "./statuses.js";
import { Visit } from "./visit.js";
import type { Ask } from "./visitor.js";

const MAX_CONNECTIONS = 512;
/** A client that vanishes without closing its connection keeps a session of the PLC's for so long. */
const MAX_SESSION_TIMEOUT_MS = 60_000;
const MAX_UNREAD_BYTES = 64 << 20;
const CHECK_MS = 250;
/** By then the keeper has noticed too, if the whole PLC has gone. */
const LOST_MS = 500;
const LOCAL = new Set(
  ["GetEndpoints", "FindServers", "CreateSession", "ActivateSession", "CloseSession"].map((name) => `${name}Request`),
);

type Message = Parameters<OPCUAServer["on_request"]>[0];

/**
 * The server that agents see. It answers only for channels and sessions, and its own address space is never shown.
 * `on_request` is not public API, and later versions of node-opcua answer Read and Write before it.
 */
export class Door extends OPCUAServer {
  #isLinkUp = false;
  readonly #visits = new Map<ServerSession, Visit>();
  readonly #sockets = new Set<Socket>();
  /** The PLC's sessions that are open, or being opened or closed. */
  #upstreams = 0;
  #lastVisit = 0;

  constructor(
    private readonly plan: DoorPlan,
    private readonly ask: Ask,
  ) {
    const { address, port, access } = plan;
    const store = trustStore(access.pki, "agents");
    const { None, Sign, SignAndEncrypt } = MessageSecurityMode;
    super({
      host: address,
      hostname:
        address === "0.0.0.0" || address === "::" ? hostname() : address.includes(":") ? `[${address}]` : address,
      port,
      serverInfo: { applicationName: "SINT", applicationUri: `urn:${hostname()}:SINT`, productUri: "urn:sint" },
      securityModes: isLoopback(address) ? [None, Sign, SignAndEncrypt] : [SignAndEncrypt],
      securityPolicies: POLICIES.map((name) => SecurityPolicy[name]),
      nodeset_filename: get_mini_nodeset_filename(),
      allowAnonymous: false,
      transportSettings: SERVER_CHUNKS,
      serverCertificateManager: store,
      userCertificateManager: store,
      maxConnectionsPerEndpoint: MAX_CONNECTIONS,
      serverCapabilities: { maxSessions: MAX_CONNECTIONS },
      userManager: {
        isValidUserAsync: (username, password, done) =>
          void ask("login", { username: username.slice(0, 256), password: password.slice(0, 256) }).then(
            ({ tokenId }) => done(null, tokenId !== undefined),
          ),
      },
    });
    this.on("session_closed", (session) => void this.#leave(session));
    // A session does not outlast its connection, or clients that drop theirs would use up the PLC's.
    this.on("create_session", (session) => session.once("channel_aborted", () => this.#end(session)));
    this.on("openSecureChannelFailure", () => pruneRejected(access.pki));
  }

  /** Resolves to the port. */
  async open(): Promise<number> {
    await this.start();
    const [endpoint] = this.endpoints;
    (Reflect.get(Object(endpoint), "_server") as Server).on("connection", (socket) => {
      this.#sockets.add(socket);
      socket.on("close", () => this.#sockets.delete(socket));
    });
    setInterval(() => this.#check(), CHECK_MS);
    return endpoint?.port ?? 0;
  }

  linkChanged(isUp: boolean): void {
    this.#isLinkUp = isUp;
    if (!isUp) for (const visit of this.#visits.values()) void visit.lose(StatusCodes.BadNoCommunication);
  }

  override on_request(message: Message, channel: ServerSecureChannelLayer): void {
    const { request } = message;
    if (request instanceof CreateSessionRequest) {
      request.requestedSessionTimeout = Math.min(request.requestedSessionTimeout || Infinity, MAX_SESSION_TIMEOUT_MS);
      // A client may know it by any name, and the small address space lacks the event that another name would raise.
      request.endpointUrl = this.getEndpointUrl();
    }
    if (LOCAL.has(request.schema.name)) {
      super.on_request(message, channel);
      return;
    }
    this.prepare(message, channel);
    const [session, status] = [message.session as ServerSession | undefined, message.session_statusCode];
    const visit =
      session && status === StatusCodes.Good && session.status === "active" ? this.#visits.get(session) : undefined;
    if (visit) session?.keepAlive();
    const response = visit?.serve(request) ?? faultOf(status?.isBad() ? status : StatusCodes.BadSessionNotActivated);
    void Promise.resolve(response).then((answer) => channel.send_response("MSG", answer, message));
  }

  protected override isUserAuthorized(
    channel: ServerSecureChannelLayer,
    session: ServerSession,
    token: UserIdentityToken,
    done: (error: Error | null, isAuthorized?: boolean, status?: StatusCode) => void,
  ): void {
    if (!(token instanceof UserNameIdentityToken)) {
      done(null, false, StatusCodes.BadIdentityTokenRejected);
      return;
    }
    super.isUserAuthorized(channel, session, token, async (error, isAuthorized, status) => {
      const refusal = isAuthorized ? await this.#admit(session, token.userName ?? "") : status;
      done(error, isAuthorized && !refusal, refusal);
    });
  }

  /** Another login gets another session at the PLC, so that it inherits no subscription. */
  async #admit(session: ServerSession, username: string): Promise<StatusCode | undefined> {
    const before = this.#visits.get(session);
    if (before?.username === username && !before.lost) return undefined;
    await this.#leave(session);
    if (!this.#isLinkUp) return StatusCodes.BadServerNotConnected;
    if (this.#upstreams >= this.plan.maxSessions) return StatusCodes.BadTooManySessions;
    this.#upstreams++;
    const opened = await Upstream.open(this.plan.access, `SINT for ${username}`);
    void Promise.resolve(isErr(opened) || opened.success.ended).then(() => this.#upstreams--);
    if (isErr(opened))
      return /TooManySessions|MaxConnections/.test(opened.failure.message)
        ? StatusCodes.BadTooManySessions
        : StatusCodes.BadServerNotConnected;
    if (this.getSession(session.authenticationToken) !== session || this.#visits.has(session)) {
      void opened.success.close();
      return StatusCodes.BadSessionClosed;
    }
    this.#visits.set(session, new Visit(++this.#lastVisit, username, this.ask, opened.success));
    return undefined;
  }

  async #leave(session: ServerSession): Promise<void> {
    const visit = this.#visits.get(session);
    if (!visit) return;
    this.#visits.delete(session);
    void this.ask("left", { visit: visit.id });
    await visit.lose(StatusCodes.BadSessionClosed);
  }

  #end(session: ServerSession): void {
    if (this.getSession(session.authenticationToken) === session)
      this.engine.closeSession(session.authenticationToken, true, "Terminated");
  }

  /** Once it could have a session at the PLC again, a client is made to start anew, since namespaces may have moved. */
  #check(): void {
    for (const socket of this.#sockets) if (socket.writableLength > MAX_UNREAD_BYTES) socket.destroy();
    for (const [session, visit] of this.#visits) {
      void visit.stands().then((stands) => {
        const isDue = visit.lost && performance.now() - visit.lost.atMs > LOST_MS;
        if (!stands || !isDue || !this.#isLinkUp || this.#visits.get(session) !== visit) return;
        const { channel } = session;
        this.#end(session);
        channel?.close();
      });
    }
  }

  close(): Promise<unknown> {
    for (const socket of this.#sockets) socket.destroy();
    (Reflect.get(Object(this.endpoints[0]), "_server") as Server | undefined)?.close();
    return Promise.all([...this.#visits.keys()].map((session) => this.#leave(session)));
  }
}
