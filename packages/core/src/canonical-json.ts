/**
 * RFC 8785. Section 3.2.2 writes primitives as ECMAScript does, and 3.2.3 sorts keys by UTF-16 code unit, which is the
 * default order of `sort`. The value must be JSON data; properties that are `undefined` count as absent.
 */
export function canonicalJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  const fields = value as Record<string, unknown>;
  const members = Object.keys(fields)
    .filter((key) => fields[key] !== undefined)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(fields[key])}`);
  return `{${members.join(",")}}`;
}
