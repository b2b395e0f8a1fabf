import {
  AttributeIds,
  CallMethodRequest,
  CallRequest,
  type CallResponse,
  NumericRange,
  type ReadResponse,
  type Request,
  type StatusCode,
  Variant,
  WriteRequest,
  type WriteResponse,
  WriteValue,
} from "node-opcua";
import type { Answer, Conclusion, Job } from "../messages.js";
import type { NodeName } from "../node-names.js";
import { readRequest, type Upstream } from "../stack/upstream.js";
import { holding, typedOf, variantOf } from "../stack/variants.js";
import type { Typed } from "../values.js";

const answerOf = ({ name, value }: StatusCode): Answer => ({ status: name, code: value });

/** Sends it in this tick. A PLC that has not answered within the limit is cut off. */
export async function run(plc: Upstream, job: Job, limitMs: number): Promise<Conclusion> {
  const request = requestOf(plc, job);
  if (typeof request === "string") return { status: "failed", detail: request };
  if (!plc.isOpen) return { status: "failed", detail: "the link to the PLC is down" };
  request.requestHeader.timeoutHint = limitMs;
  const response = await plc.ask<WriteResponse | CallResponse | ReadResponse>(request, limitMs);
  if (!response) return { status: "unknown", detail: "the link dropped before the PLC answered" };
  const { length } = Object.values(job)[0];
  const { serviceResult } = response.responseHeader;
  if (serviceResult.isBad()) return { answers: Array.from({ length }, () => answerOf(serviceResult)) };
  const results = ("results" in response && response.results) || [];
  if (results.length !== length) return { status: "unknown", detail: "the PLC's answer does not fit the request" };
  return {
    answers: results.map((result): Answer => {
      if (!("statusCode" in result)) return answerOf(result);
      if ("value" in result) return { ...answerOf(result.statusCode), values: [typedOf(result.value)] };
      const argumentCodes = result.inputArgumentResults?.map(({ value }) => value);
      return { ...answerOf(result.statusCode), values: result.outputArguments?.map(typedOf), argumentCodes };
    }),
  };
}

/** Or why there can be none. */
function requestOf(plc: Upstream, job: Job): Request | string {
  let fault: string | undefined;
  const id = (node: NodeName) => {
    const nodeId = plc.nodeIdOf(node);
    if (!nodeId) fault = `the PLC has no namespace ${node[0]}`;
    return nodeId ?? 0;
  };
  const variant = (typed: Typed) => {
    const made = variantOf(typed);
    if (!made) fault = `its bytes are not one ${typed.type}`;
    return made ?? new Variant();
  };
  if ("reads" in job) {
    const nodeIds = job.reads.map(id);
    return fault ?? readRequest(nodeIds);
  }
  if ("calls" in job) {
    const methodsToCall = job.calls.map((call) =>
      holding(new CallMethodRequest({ objectId: id(call.object), methodId: id(call.method) }), {
        inputArguments: call.arguments.map(variant),
      }),
    );
    return fault ?? holding(new CallRequest(), { methodsToCall });
  }
  // The value alone: a Siemens S7 refuses a write that has a timestamp or a status.
  const nodesToWrite = job.writes.map(({ node, attribute = "Value", indexRange, value }) => {
    const item = new WriteValue({
      nodeId: id(node),
      attributeId: AttributeIds[attribute as keyof typeof AttributeIds],
      indexRange: indexRange === undefined ? undefined : new NumericRange(indexRange),
    });
    holding(item.value, { value: variant(value) });
    return item;
  });
  return fault ?? holding(new WriteRequest(), { nodesToWrite });
}
