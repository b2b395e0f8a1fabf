import {
  AttributeIds,
  type CreateMonitoredItemsRequest,
  CreateMonitoredItemsResponse,
  DataValue,
  type HistoryReadRequest,
  HistoryReadResponse,
  HistoryReadResult,
  MonitoredItemCreateResult,
  type NodeId,
  ReadProcessedDetails,
  type ReadRequest,
  ReadResponse,
  type Request,
  type Response,
  type StatusCode,
  StatusCodes,
  VariableIds,
} from "node-opcua";
import { NODES_A_READ, type Refusal } from "../messages.js";
import type { NodeName } from "../node-names.js";
import { diagnosticsOf, faultOf, NO_SUCH_NODE, statusOf } from "./statuses.js";
import type { Visitor } from "./visitor.js";

const MAX_ITEMS = 100_000;
/** The standard variables that a client needs to work at all. They say nothing of the machine, or of other sessions. */
const STANDARD =
  /^Server_(NamespaceArray|ServerArray|ServerStatus|ServiceLevel|ServerCapabilities_(?!Role)|ServerRedundancy_RedundancySupport|Auditing)|_(EnumStrings|EnumValues|OptionSetValues)$|^OpcUa_BinarySchema/;

function isStandard({ namespace, value }: NodeId): boolean {
  return namespace === 0 && typeof value === "number" && STANDARD.test(VariableIds[value] ?? "");
}

export interface Judged {
  /** That under which all were decided. Undefined if the login no longer stands. */
  readonly tokenId: string | undefined;
  readonly refusals: readonly (Refusal | undefined)[];
  /** The nodes that needed a grant, and have it. */
  readonly granted: readonly NodeName[];
}

/** Null stands for an item that needs no grant, and undefined for one with no name. */
export async function judge(
  { ask, username }: Visitor,
  names: readonly (NodeName | null | undefined)[],
): Promise<Judged> {
  const refusals: (Refusal | undefined)[] = names.map((name) => (name === undefined ? NO_SUCH_NODE : undefined));
  const asked = names.flatMap((name, index) => (name ? [index] : []));
  const tokenIds = new Set<string | undefined>();
  for (let at = 0; at === 0 || at < asked.length; at += NODES_A_READ) {
    const some = asked.slice(at, at + NODES_A_READ);
    const standing = await ask("read", { username, nodes: some.map((index) => names[index] as NodeName) });
    tokenIds.add(standing.tokenId);
    for (const [index, refusal] of standing.refusals) refusals[some[index] as number] = refusal;
    if (!standing.tokenId) break;
  }
  const granted = asked.filter((index) => !refusals[index]).map((index) => names[index] as NodeName);
  return { tokenId: tokenIds.size === 1 ? [...tokenIds][0] : undefined, refusals, granted };
}

/** A service whose items are each about one node. */
interface Service<R extends Request> {
  /** `isOpen` marks what is only a name or a type. */
  readonly items: readonly { readonly nodeId: NodeId; readonly isOpen: boolean }[];
  /** The members of a request for some of them. */
  only(keep: <T>(all: readonly T[] | null) => T[]): Partial<R>;
  refused(statusCode: StatusCode): unknown;
  readonly Answer: new () => Response;
  judged?(judged: Judged): void;
}

/** Forwards the items that pass, and answers the others in their places. */
async function sift<R extends Request>(visitor: Visitor, request: R, service: Service<R>): Promise<Response> {
  const { items } = service;
  if (items.length === 0) return faultOf(StatusCodes.BadNothingToDo);
  if (items.length > MAX_ITEMS) return faultOf(StatusCodes.BadTooManyOperations);
  const names = await visitor.namesOf(items.map(({ nodeId }) => nodeId));
  const judged = await judge(
    visitor,
    items.map(({ isOpen }, index) => (isOpen ? null : names[index])),
  );
  const { tokenId, refusals } = judged;
  if (!tokenId) return faultOf(StatusCodes.BadUserAccessDenied);
  service.judged?.(judged);
  if (!refusals.some(Boolean)) return visitor.forward(request);

  const keep = <T>(all: readonly T[] | null) => (all ?? []).filter((_item, index) => !refusals[index]);
  const response = refusals.every(Boolean) ? new service.Answer() : await visitor.forward(request, service.only(keep));
  if (!("results" in response) || response.responseHeader.serviceResult.isBad()) return response;
  const theirs = ((response.results ?? []) as unknown[]).values();
  const results = refusals.map((refusal) =>
    refusal
      ? service.refused(statusOf(refusal))
      : (theirs.next().value ?? service.refused(StatusCodes.BadUnknownResponse)),
  );
  return Object.assign(response, { results, diagnosticInfos: diagnosticsOf(request, refusals) });
}

export function read(visitor: Visitor, request: ReadRequest): Promise<Response> {
  const { nodesToRead } = request;
  return sift(visitor, request, {
    items: (nodesToRead ?? []).map(({ nodeId, attributeId }) => ({
      nodeId,
      isOpen: attributeId !== AttributeIds.Value || isStandard(nodeId),
    })),
    only: (keep) => ({ nodesToRead: keep(nodesToRead) }),
    refused: (statusCode) => new DataValue({ statusCode }),
    Answer: ReadResponse,
  });
}

export function readHistory(visitor: Visitor, request: HistoryReadRequest): Promise<Response> {
  const { nodesToRead, historyReadDetails: details } = request;
  return sift(visitor, request, {
    items: (nodesToRead ?? []).map(({ nodeId }) => ({ nodeId, isOpen: false })),
    only(keep) {
      // Part 11, 6.5.4: it has an aggregate for each node.
      if (details instanceof ReadProcessedDetails) details.aggregateType = keep(details.aggregateType);
      return { nodesToRead: keep(nodesToRead) };
    },
    refused: (statusCode) => new HistoryReadResult({ statusCode }),
    Answer: HistoryReadResponse,
  });
}

/** Any attribute needs the grant, since that of EventNotifier stands for the node's events. */
export function monitor(
  visitor: Visitor,
  request: CreateMonitoredItemsRequest,
  judged: (judged: Judged) => void,
): Promise<Response> {
  const { itemsToCreate } = request;
  return sift(visitor, request, {
    items: (itemsToCreate ?? []).map(({ itemToMonitor: { nodeId } }) => ({ nodeId, isOpen: isStandard(nodeId) })),
    only: (keep) => ({ itemsToCreate: keep(itemsToCreate) }),
    refused: (statusCode) => new MonitoredItemCreateResult({ statusCode }),
    Answer: CreateMonitoredItemsResponse,
    judged,
  });
}
