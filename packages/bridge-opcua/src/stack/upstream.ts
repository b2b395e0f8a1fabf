import type { Socket } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { fail, messageOf, ok, type Result } from "@sint/core";
import {
  AttributeIds,
  type ClientSession,
  coerceNodeId,
  MessageSecurityMode,
  NodeId,
  NodeIdType,
  OPCUAClient,
  ReadRequest,
  type ReadResponse,
  type Request,
  type Response,
  SecurityPolicy,
  type ServiceFault,
  TimestampsToReturn,
  UserTokenType,
  VariableIds,
} from "node-opcua";
import type { Access } from "../messages.js";
import { MAX_ID_CHARS, type NodeName } from "../node-names.js";
import { CLIENT_CHUNKS } from "./chunks.js";
import { trustStore } from "./pki.js";

const CONNECT_MS = 10_000;
const CLOSE_MS = 1000;
/** A PLC frees the session of a gateway that was cut off after this. */
const SESSION_TIMEOUT_MS = 15_000;
const KEEP_ALIVE_MS = 4000;
const SESSION_ENDED = /^Bad(Session(IdInvalid|Closed|NotActivated)|SecureChannel|ServerHalted|Shutdown)/;

/** What node-opcua has on its client, and does not declare. */
interface Inner {
  performMessageTransaction(
    request: Request,
    done: (error: (Error & { response?: ServiceFault }) | null, response?: Response) => void,
  ): void;
  readonly _secureChannel: { getTransport(): { readonly _socket: Socket | null } | undefined } | null;
}

export function readRequest(nodeIds: readonly (NodeId | number)[], attributeId = AttributeIds.Value): ReadRequest {
  const nodesToRead = nodeIds.map((nodeId) => ({ nodeId, attributeId }));
  return new ReadRequest({ maxAge: 0, timestampsToReturn: TimestampsToReturn.Neither, nodesToRead });
}

/** One session with the PLC. It is never repaired, and sends no request twice. */
export class Upstream {
  /** Resolves when it has ended, for whatever reason, and the PLC has been told. */
  readonly ended: Promise<void>;
  isOpen = true;
  #namespaces: readonly string[] = [];
  #end!: () => void;
  readonly #unanswered = new Set<(response: undefined) => void>();
  readonly #keepAlive = setInterval(
    () => void this.ask(readRequest([VariableIds.Server_ServerStatus_State])),
    KEEP_ALIVE_MS,
  );

  private constructor(
    private readonly client: OPCUAClient,
    readonly session: ClientSession,
  ) {
    this.ended = new Promise((resolve) => {
      this.#end = resolve;
    });
    client.on("close", () => this.cut());
  }

  static async open({ url, security, login, pki }: Access, clientName: string): Promise<Result<Upstream>> {
    let client: OPCUAClient | undefined;
    try {
      client = OPCUAClient.create({
        applicationName: "SINT",
        clientName,
        clientCertificateManager: trustStore(pki, "plc"),
        securityMode: security === "none" ? MessageSecurityMode.None : MessageSecurityMode.SignAndEncrypt,
        securityPolicy: security === "none" ? SecurityPolicy.None : SecurityPolicy[security],
        connectionStrategy: { maxRetry: 0 },
        endpointMustExist: false,
        transportSettings: CLIENT_CHUNKS,
        requestedSessionTimeout: SESSION_TIMEOUT_MS,
      });
      const opening = client
        .connect(url)
        .then(() => client?.createSession(login ? { type: UserTokenType.UserName, ...login } : undefined));
      const session = await Promise.race([opening, delay(CONNECT_MS, undefined, { ref: false })]);
      const upstream = session && new Upstream(client, session);
      if (upstream && (await upstream.readNamespaces())) return ok(upstream);
      await upstream?.close();
      void client.disconnect().catch(() => undefined);
      return fail("UNAVAILABLE", "it does not answer");
    } catch (thrown) {
      void client?.disconnect().catch(() => undefined);
      return fail("UNAVAILABLE", messageOf(thrown).replace(/\s+/g, " "));
    }
  }

  /** Within a session the table can only grow. */
  async readNamespaces(): Promise<boolean> {
    const response = await this.ask<ReadResponse>(readRequest([VariableIds.Server_NamespaceArray]), CONNECT_MS);
    const table = response && "results" in response ? response.results?.[0]?.value.value : undefined;
    if (Array.isArray(table)) this.#namespaces = table;
    return Array.isArray(table);
  }

  get namespaces(): readonly string[] {
    return this.#namespaces;
  }

  nodeIdOf([namespace, id]: NodeName): NodeId | undefined {
    const index = this.#namespaces.indexOf(namespace);
    if (index < 0) return undefined;
    const value = id.slice(2);
    if (id[0] === "s") return new NodeId(NodeIdType.STRING, value, index);
    return id[0] === "b"
      ? new NodeId(NodeIdType.BYTESTRING, Buffer.from(value, "base64"), index)
      : coerceNodeId(`ns=${index};${id}`);
  }

  /** Undefined unless the name leads back to the same node. */
  nameOf({ namespace, identifierType, value }: NodeId): NodeName | undefined {
    const uri = this.#namespaces[namespace];
    if (!uri || this.#namespaces.indexOf(uri) !== namespace || value === null) return undefined;
    const id =
      identifierType === NodeIdType.BYTESTRING
        ? `b=${(value as Buffer).toString("base64")}`
        : identifierType === NodeIdType.GUID
          ? `g=${String(value).toLowerCase()}`
          : `${identifierType === NodeIdType.STRING ? "s" : "i"}=${value}`;
    return id.length > 2 && id.length <= MAX_ID_CHARS + 2 ? [uri, id] : undefined;
  }

  /**
   * Sends it in this tick. Undefined if no answer came, and then whatever is still on its way is cut off after `limitMs`.
   * It goes past the session's own methods, which send a request again under a new session.
   */
  ask<R extends Response>(request: Request, limitMs?: number): Promise<R | ServiceFault | undefined> {
    if (!this.isOpen) return Promise.resolve(undefined);
    request.requestHeader.authenticationToken = this.session.authenticationToken as NodeId;
    return new Promise((resolve) => {
      const impatient = limitMs === undefined ? undefined : setTimeout(() => this.cut(), limitMs);
      const settle = (response: Response | undefined) => {
        clearTimeout(impatient);
        this.#unanswered.delete(settle);
        resolve(response as R | undefined);
      };
      this.#unanswered.add(settle);
      (this.client as unknown as Inner).performMessageTransaction(request, (error, response) => {
        const answer = response ?? error?.response;
        settle(answer);
        if (answer ? SESSION_ENDED.test(answer.responseHeader.serviceResult.name) : limitMs !== undefined) this.cut();
      });
    });
  }

  /** With a reset, so that the system does not go on sending what it has buffered. */
  cut(): void {
    const socket = (this.client as unknown as Inner)._secureChannel?.getTransport()?._socket;
    if (socket && !socket.destroyed) socket.resetAndDestroy();
    if (this.#stop()) void this.client.disconnect().catch(() => undefined);
    this.#end();
  }

  /** False if it was stopped before. */
  #stop(): boolean {
    const wasOpen = this.isOpen;
    this.isOpen = false;
    clearInterval(this.#keepAlive);
    for (const settle of this.#unanswered) settle(undefined);
    return wasOpen;
  }

  /** Frees the PLC's session. */
  async close(): Promise<void> {
    if (!this.#stop()) return this.ended;
    const closing = this.session.close(true).then(() => this.client.disconnect());
    await Promise.race([closing.catch(() => undefined), delay(CLOSE_MS, undefined, { ref: false })]);
    this.cut();
  }
}
