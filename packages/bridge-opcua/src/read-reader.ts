import { allOk, err, isErr, makeReading, ok, type Reader, type Result } from "@sint/core";
import { NODES_A_READ } from "./messages.js";
import { type NodeName, nodeOf, parseNodeName, resourceOf } from "./node-names.js";

const UNFIT = err(`A read has no params, or { also } with the names of up to ${NODES_A_READ} more nodes`);

/** The resource's node, then those of `also`, whose usual namespace is that of the first. */
export function nodesRead(resource: string, params: unknown): Result<NodeName[], string> {
  const first = nodeOf(resource) as NodeName;
  const { also = [], ...rest } = Object(params ?? {});
  if (!Array.isArray(also) || also.length > NODES_A_READ || Object.keys(rest).length > 0) return UNFIT;
  const others = allOk(also.map((text) => (typeof text === "string" ? parseNodeName(text, first[0]) : UNFIT)));
  return isErr(others) ? UNFIT : ok([first, ...others.success]);
}

/** Each further node is a part, with a grant and a tier of its own. */
export function readReader(asset: string): Reader {
  return {
    moves: false,
    linear: "none",
    read(params, resource) {
      const nodes = nodesRead(resource, params);
      if (isErr(nodes)) return err(nodes.failure);
      const parts = nodes.success.slice(1).map((node) => ({ resource: resourceOf(asset, node), action: "read" }));
      if (parts.length === 0) return ok(makeReading("opaque", null));
      return ok(makeReading("opaque", { also: [...Object(params).also] }, { parts }));
    },
  };
}
