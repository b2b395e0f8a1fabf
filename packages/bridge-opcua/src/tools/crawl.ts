import { fail, ok, type Result } from "@sint/core";
import {
  BrowseDirection,
  browseAll,
  NodeClass,
  type NodeId,
  type ReferenceDescription,
  ReferenceTypeIds,
} from "node-opcua";
import type { Upstream } from "../stack/upstream.js";
import { NODES_A_REQUEST } from "./survey.js";

const MAX_NODES = 50_000;
const ALL_MEMBERS = 0x3f;

export interface Found {
  readonly nodeId: NodeId;
  readonly nodeClass: NodeClass;
  readonly parent: Found | undefined;
  readonly browseName: string;
  /** By browse name. */
  readonly properties: Map<string, NodeId>;
}

/** All that lies under a node, level by level, without the server's standard nodes. */
export async function crawl(plc: Upstream, nodeId: NodeId): Promise<Result<Found[]>> {
  const all: Found[] = [
    { nodeId, nodeClass: NodeClass.Object, parent: undefined, browseName: "", properties: new Map() },
  ];
  const seen = new Set([nodeId.toString()]);

  function add(parent: Found, { nodeId, nodeClass, browseName, referenceTypeId }: ReferenceDescription): void {
    const name = browseName.name ?? "";
    if (nodeId.serverIndex || nodeId.namespaceUri) return;
    if (referenceTypeId.namespace === 0 && referenceTypeId.value === ReferenceTypeIds.HasProperty) {
      parent.properties.set(name, nodeId);
      return;
    }
    // One method can belong to many objects.
    const key = nodeClass === NodeClass.Method ? `${parent.nodeId} ${nodeId}` : nodeId.toString();
    if (nodeId.namespace === 0 || seen.has(key)) return;
    seen.add(key);
    all.push({ nodeId, nodeClass, parent, browseName: name, properties: new Map() });
  }

  for (let done = 0; done < all.length; ) {
    const some = all.slice(done, done + NODES_A_REQUEST);
    const results = await browseAll(
      plc.session,
      some.map((each) => ({
        nodeId: each.nodeId,
        browseDirection: BrowseDirection.Forward,
        referenceTypeId: ReferenceTypeIds.HierarchicalReferences,
        includeSubtypes: true,
        nodeClassMask: NodeClass.Object | NodeClass.Variable | NodeClass.Method,
        resultMask: ALL_MEMBERS,
      })),
    );
    if (done === 0 && results[0]?.statusCode.isBad())
      return fail("NOT_FOUND", "The PLC has no such node to start from");
    for (const [index, { references }] of results.entries())
      for (const each of references ?? []) add(some[index] as Found, each);
    done += some.length;
    if (all.length > MAX_NODES)
      return fail("TOO_LARGE", `The PLC has over ${MAX_NODES} nodes there; start lower with --from`);
  }
  return ok(all.slice(1));
}
