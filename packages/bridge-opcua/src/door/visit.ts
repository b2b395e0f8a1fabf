import { setTimeout as delay } from "node:timers/promises";
import {
  CallRequest,
  CreateMonitoredItemsRequest,
  CreateSubscriptionResponse,
  DeleteSubscriptionsRequest,
  HistoryReadRequest,
  MethodIds,
  type NodeId,
  PublishRequest,
  ReadRequest,
  RegisterNodesRequest,
  RegisterNodesResponse,
  RepublishResponse,
  type Request,
  RequestHeader,
  type Response,
  type StatusCode,
  StatusCodes,
  UnregisterNodesRequest,
  UnregisterNodesResponse,
  WriteRequest,
} from "node-opcua";
import { formatNodeName, type NodeName } from "../node-names.js";
import type { Upstream } from "../stack/upstream.js";
import { call, write } from "./commands.js";
import { type Judged, judge, monitor, read, readHistory } from "./reads.js";
import { faultOf } from "./statuses.js";
import type { Ask, Visitor } from "./visitor.js";

const MAX_UNANSWERED = 256;
const MAX_MONITORED = 200_000;
/** A Publish waits for as long as its subscriptions have nothing to say. */
const LONGEST_WAIT_MS = 3_600_000;
/** Some clients send the next Publish the moment that one fails. */
const PUBLISH_FAULT_MS = 1000;
/** These show only the address space, or steer the session's own subscriptions. */
// biome-ignore format: a list reads better than a column
const FORWARDED = new Set([
  "Browse", "BrowseNext", "TranslateBrowsePathsToNodeIds", "CreateSubscription", "ModifySubscription", "DeleteSubscriptions",
  "SetPublishingMode", "ModifyMonitoredItems", "DeleteMonitoredItems", "SetMonitoringMode", "SetTriggering", "Publish", "Republish",
]);
/** Each only has a subscription, which is its first argument, report again. */
const REFRESHES: readonly unknown[] = [
  MethodIds.ConditionType_ConditionRefresh,
  MethodIds.ConditionType_ConditionRefresh2,
  MethodIds.Server_ResendData,
  MethodIds.Server_GetMonitoredItems,
];

/** One agent's session under one login, with a session of its own at the PLC. */
export class Visit implements Visitor {
  /** Set once it has lost that session, to the answer for all but commands. It never gets another. */
  lost: { readonly status: StatusCode; readonly atMs: number } | undefined;
  readonly #subscriptions = new Set<number>();
  /** What its subscriptions may report on, and the token that allowed all of it. */
  readonly #monitored = new Map<string, NodeName>();
  #monitoredUnder: string | undefined;
  #reviewing: Promise<boolean> | undefined;
  /** Commands are counted apart, so that waiting reads keep no stop out. */
  readonly #unanswered = { commands: 0, others: 0 };

  constructor(
    readonly id: number,
    readonly username: string,
    readonly ask: Ask,
    private readonly upstream: Upstream,
  ) {
    void upstream.ended.then(() => this.lose(StatusCodes.BadNoCommunication));
  }

  lose(status: StatusCode): Promise<void> {
    this.lost ??= { status, atMs: performance.now() };
    return this.upstream.close();
  }

  async serve(request: Request): Promise<Response> {
    const kind = request instanceof WriteRequest || request instanceof CallRequest ? "commands" : "others";
    if (this.#unanswered[kind] >= MAX_UNANSWERED) return faultOf(StatusCodes.BadTooManyOperations);
    this.#unanswered[kind]++;
    const response = await this.#route(request).catch(() => faultOf(StatusCodes.BadInternalError));
    if (this.lost && request instanceof PublishRequest) await delay(PUBLISH_FAULT_MS);
    this.#unanswered[kind]--;
    return response;
  }

  async #route(request: Request): Promise<Response> {
    if (request instanceof WriteRequest) return write(this, request);
    if (request instanceof CallRequest && !isRefresh(request)) return call(this, request);
    // An alias of the PLC's would escape what is said of the node.
    if (request instanceof RegisterNodesRequest)
      return new RegisterNodesResponse({ registeredNodeIds: request.nodesToRegister });
    if (request instanceof UnregisterNodesRequest) return new UnregisterNodesResponse();
    if (this.lost) return faultOf(this.lost.status);
    if (request instanceof ReadRequest) return read(this, request);
    if (request instanceof HistoryReadRequest) return readHistory(this, request);
    const name = request.schema.name.replace(/Request$/, "");
    if (!FORWARDED.has(name) && !(request instanceof CallRequest || request instanceof CreateMonitoredItemsRequest)) {
      await this.ask("service", { username: this.username, name });
      return faultOf(StatusCodes.BadServiceUnsupported);
    }
    // Not every server checks whose a subscription is.
    if (!subscriptionsOf(request).every((id) => this.#subscriptions.has(id)))
      return faultOf(StatusCodes.BadSubscriptionIdInvalid);
    if (!(request instanceof CreateMonitoredItemsRequest)) return this.#relay(request);
    if (this.#monitored.size >= MAX_MONITORED) return faultOf(StatusCodes.BadTooManyMonitoredItems);
    return monitor(this, request, (judged) => this.#monitor(judged));
  }

  /** The login is looked at when the answer is there, which for a Publish is long after the question. */
  async #relay(request: Request): Promise<Response> {
    if (request instanceof PublishRequest)
      request.subscriptionAcknowledgements = (request.subscriptionAcknowledgements ?? []).map((each) =>
        this.#subscriptions.has(each.subscriptionId) ? each : Object.assign(each, { subscriptionId: 0 }),
      );
    const response = await this.forward(request);
    // asyncua answers for a message that it lacks with an empty one, and node-opcua's client then asks for ever.
    if (response instanceof RepublishResponse && !response.notificationMessage.notificationData?.length)
      return faultOf(StatusCodes.BadMessageNotAvailable);
    if (response instanceof CreateSubscriptionResponse) this.#subscriptions.add(response.subscriptionId);
    if (request instanceof DeleteSubscriptionsRequest)
      for (const id of subscriptionsOf(request)) this.#subscriptions.delete(id);
    return (await this.stands()) && !this.lost
      ? response
      : faultOf(this.lost?.status ?? StatusCodes.BadUserAccessDenied);
  }

  #monitor({ tokenId, granted }: Judged): void {
    this.#monitoredUnder = this.#monitored.size === 0 || this.#monitoredUnder === tokenId ? tokenId : undefined;
    for (const node of granted) this.#monitored.set(formatNodeName(node), node);
  }

  /** Whether its token is live, and covers all that it has monitored. If not, its subscriptions end. */
  async stands(): Promise<boolean> {
    const { tokenId } = await this.ask("read", { username: this.username, nodes: [] });
    const isJudged = this.#monitored.size === 0 || tokenId === this.#monitoredUnder;
    const stands = tokenId !== undefined && (isJudged || !!this.lost || (await this.#review()));
    if (!stands) void this.lose(StatusCodes.BadUserAccessDenied);
    return stands;
  }

  /** A renewed token has taken over the credential. */
  #review(): Promise<boolean> {
    const nodes = this.#reviewing ? [] : [...this.#monitored.values()];
    this.#reviewing ??= judge(this, nodes).then(({ tokenId, refusals }) => {
      this.#reviewing = undefined;
      this.#monitoredUnder = nodes.length === this.#monitored.size ? tokenId : undefined;
      return tokenId !== undefined && !refusals.some(Boolean);
    });
    return this.#reviewing;
  }

  async namesOf(nodeIds: readonly NodeId[]): Promise<(NodeName | undefined)[]> {
    const { upstream } = this;
    if (nodeIds.some(({ namespace }) => namespace >= upstream.namespaces.length)) await upstream.readNamespaces();
    return nodeIds.map((nodeId) => upstream.nameOf(nodeId));
  }

  async forward<R extends Request>(request: R, changes?: Partial<R>): Promise<Response> {
    const { timeoutHint, returnDiagnostics } = request.requestHeader;
    const requestHeader = new RequestHeader({
      timestamp: new Date(),
      timeoutHint: Math.min(timeoutHint || LONGEST_WAIT_MS, LONGEST_WAIT_MS),
      returnDiagnostics,
    });
    const copy = Object.assign(Object.create(Object.getPrototypeOf(request)), request, changes, { requestHeader });
    const response = await this.upstream.ask(copy);
    if (!this.upstream.isOpen) return faultOf(this.lost?.status ?? StatusCodes.BadNoCommunication);
    return response ?? faultOf(StatusCodes.BadTimeout);
  }
}

function isRefresh({ methodsToCall }: CallRequest): boolean {
  const all = methodsToCall ?? [];
  return all.length > 0 && all.every(({ methodId }) => methodId.namespace === 0 && REFRESHES.includes(methodId.value));
}

function subscriptionsOf(request: Request): number[] {
  if (request instanceof CallRequest)
    return (request.methodsToCall ?? []).map(({ inputArguments }) => inputArguments?.[0]?.value);
  if ("subscriptionId" in request) return [request.subscriptionId as number];
  return "subscriptionIds" in request ? [...((request.subscriptionIds as number[] | null) ?? [])] : [];
}
