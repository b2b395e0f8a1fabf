import {
  AttributeIds,
  CallMethodResult,
  type CallRequest,
  CallResponse,
  coerceStatusCode,
  type Request,
  type Response,
  type StatusCode,
  StatusCodes,
  Variant,
  type WriteRequest,
  WriteResponse,
} from "node-opcua";
import type { Call, Refusal, Verdict, Write } from "../messages.js";
import { holding, typedOf, variantOf } from "../stack/variants.js";
import { diagnosticsOf, faultOf, NO_SUCH_NODE, statusOf } from "./statuses.js";
import type { Visitor } from "./visitor.js";

const MAX_ITEMS = 1000;
const MAX_BYTES = 256 << 10;
const NOT_A_VALUE: Refusal = { code: "NOT_A_VALUE", reason: "Only a value can be written, with no status" };

export async function write(visitor: Visitor, request: WriteRequest): Promise<Response> {
  const nodes = request.nodesToWrite ?? [];
  const expiresAtMs = expiryOf(request);
  const fault = sizeFault(request, nodes.length);
  if (fault) return fault;
  const names = await visitor.namesOf(nodes.map(({ nodeId }) => nodeId));
  const items = nodes.map(({ attributeId, indexRange, value }, index): Write | Refusal => {
    const node = names[index];
    if (!node) return NO_SUCH_NODE;
    if (value.statusCode.value !== 0) return NOT_A_VALUE;
    const attribute =
      attributeId === AttributeIds.Value ? undefined : (AttributeIds[attributeId] ?? String(attributeId));
    return { node, attribute, indexRange: indexRange.toEncodeableString() || undefined, value: typedOf(value.value) };
  });
  const { id: visit, username } = visitor;
  const verdicts = await withUnfit(items, (fit) => visitor.ask("write", { visit, username, items: fit, expiresAtMs }));
  return new WriteResponse({ results: verdicts.map(statusIn), diagnosticInfos: diagnosticsIn(request, verdicts) });
}

export async function call(visitor: Visitor, request: CallRequest): Promise<Response> {
  const methods = request.methodsToCall ?? [];
  const expiresAtMs = expiryOf(request);
  const fault = sizeFault(request, methods.length);
  if (fault) return fault;
  const names = await visitor.namesOf(methods.flatMap(({ objectId, methodId }) => [objectId, methodId]));
  const items = methods.map(({ inputArguments }, index): Call | Refusal => {
    const [object, method] = [names[2 * index], names[2 * index + 1]];
    return object && method ? { object, method, arguments: (inputArguments ?? []).map(typedOf) } : NO_SUCH_NODE;
  });
  const { id: visit, username } = visitor;
  const verdicts = await withUnfit(items, (fit) => visitor.ask("call", { visit, username, items: fit, expiresAtMs }));
  const results = verdicts.map((verdict) => {
    const { values = [], argumentCodes = [] } = "answer" in verdict ? verdict.answer : {};
    const inputArgumentResults = argumentCodes.map((code) => coerceStatusCode(code));
    return holding(new CallMethodResult({ statusCode: statusIn(verdict), inputArgumentResults }), {
      outputArguments: values.map((value) => variantOf(value) ?? new Variant()),
    });
  });
  return holding(new CallResponse({ diagnosticInfos: diagnosticsIn(request, verdicts) }), { results });
}

function expiryOf({ requestHeader: { timeoutHint } }: Request): number | undefined {
  return timeoutHint > 0 ? Date.now() + timeoutHint : undefined;
}

function sizeFault(request: WriteRequest | CallRequest, count: number): Response | undefined {
  if (count === 0) return faultOf(StatusCodes.BadNothingToDo);
  if (count > MAX_ITEMS) return faultOf(StatusCodes.BadTooManyOperations);
  return request.binaryStoreSize() > MAX_BYTES ? faultOf(StatusCodes.BadRequestTooLarge) : undefined;
}

/** An item that cannot even be put as a command keeps its refusal. The kernel still hears the rest, which may hold a stop. */
async function withUnfit<Item extends Write | Call>(
  items: readonly (Item | Refusal)[],
  ask: (fit: (Item | null)[]) => Promise<Verdict[]>,
): Promise<Verdict[]> {
  const verdicts = await ask(items.map((item) => ("code" in item ? null : item)));
  return items.map((item, index) => ("code" in item ? { refusal: item } : (verdicts[index] as Verdict)));
}

function statusIn(verdict: Verdict): StatusCode {
  if ("refusal" in verdict) return statusOf(verdict.refusal);
  return verdict.isScaled && verdict.answer.code === 0
    ? StatusCodes.GoodClamped
    : coerceStatusCode(verdict.answer.code);
}

function diagnosticsIn(request: Request, verdicts: readonly Verdict[]): ReturnType<typeof diagnosticsOf> {
  return diagnosticsOf(
    request,
    verdicts.map((verdict) => ("refusal" in verdict ? verdict.refusal : undefined)),
  );
}
