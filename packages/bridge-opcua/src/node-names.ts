import { encodeSegment, err, isOk, ok, type Result } from "@sint/core";

/** A node by its namespace's URI, since an index can move when the PLC restarts. The id is such as `s=Speed` or `i=7`. */
export type NodeName = readonly [namespace: string, id: string];

/** What a write goes to. */
export interface Place {
  readonly node: NodeName;
  /** Where it is not Value. */
  readonly attribute?: string | undefined;
  readonly indexRange?: string | undefined;
}

export const STANDARD_NAMESPACE = "http://opcfoundation.org/UA/";
export const MAX_ID_CHARS = 512;
const NAME = /^(?:nsu=([^;]+);)?([isgb])=(.+)$/s;
const GUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Part 6, 5.3.1.11: the text of an ExpandedNodeId, in which a URI's `;` and `%` are escaped. */
export function parseNodeName(text: string, usual: string | undefined): Result<NodeName, string> {
  if (/^ns=\d/.test(text)) return err("has a namespace index, which a restart can move; write nsu=URI in its place");
  const [, uri, kind, value = ""] = NAME.exec(text) ?? [];
  const namespace = uri?.replace(/%3B|%25/gi, decodeURIComponent) ?? usual;
  const id = kind && spelling(kind, value);
  if (!id || id.length > MAX_ID_CHARS) return err("expected a node such as s=Speed, i=7 or nsu=urn:plant;s=Speed");
  return namespace ? ok([namespace, `${kind}=${id}`]) : err("needs nsu=URI; before it, or a namespace in the entry");
}

/** The one way to write an id. */
function spelling(kind: string, value: string): string | undefined {
  if (kind === "i") return /^\d{1,10}$/.test(value) && Number(value) < 2 ** 32 ? String(Number(value)) : undefined;
  if (kind === "g") return GUID.test(value) ? value.toLowerCase() : undefined;
  return kind === "s" || Buffer.from(value, "base64").toString("base64") === value ? value : undefined;
}

export function formatNodeName([namespace, id]: NodeName, usual?: string): string {
  return namespace === usual ? id : `nsu=${namespace.replace(/[;%]/g, encodeURIComponent)};${id}`;
}

/** Of one node, or of an object and its method. */
export function resourceOf(asset: string, ...nodes: readonly NodeName[]): string {
  return `opcua://${asset}/${nodes.flat().map(encodeSegment).join("/")}`;
}

export function resourceAt(asset: string, { node, attribute, indexRange }: Place): string {
  const more = [attribute && `attribute=${attribute}`, indexRange && `range=${indexRange}`];
  return resourceOf(asset, node) + more.map((segment) => (segment ? `/${encodeSegment(segment)}` : "")).join("");
}

/** Undefined unless the resource is that of one node, as `resourceOf` spells it. */
export function nodeOf(resource: string): NodeName | undefined {
  const [namespace, id, ...rest] = resource.split("/").slice(3).map(decodeURIComponent);
  const name = id && rest.length === 0 ? parseNodeName(id, namespace) : undefined;
  return name && isOk(name) && name.success[1] === id ? name.success : undefined;
}
