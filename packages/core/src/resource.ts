import { fail, ok, type Result } from "./result.js";

export const MAX_RESOURCE_LENGTH = 1024;
const MAX_SEGMENTS = 32;
const URI = /^([a-z][a-z0-9+.-]*):\/\/([^/?#]*)(?:\/([^?#]*))?$/i;
/** A device of a fleet is `FLEET.DEVICE`. */
export const ASSET_NAME = /^[A-Za-z0-9][\w-]{0,63}(\.[\w.:-]{1,128})?$/;

/** A normalised resource or pattern: its scheme, its asset, then its path segments. */
export type Segments = readonly [scheme: string, asset: string, ...path: string[]];

/** The asset that `scheme:///path` stands for, by scheme. */
export type DefaultAssets = Readonly<Record<string, string>>;

export function parseResource(uri: string, defaults: DefaultAssets = {}): Result<Segments> {
  return parse(uri, defaults, false);
}

/** As a resource, but `*` is any one segment or asset, and a final `**` is any number of segments. */
export function parsePattern(uri: string, defaults: DefaultAssets = {}): Result<Segments> {
  return parse(uri, defaults, true);
}

export function formatResource([scheme, ...rest]: Segments): string {
  return `${scheme}://${rest.join("/")}`;
}

function parse(uri: string, defaults: DefaultAssets, wildcards: boolean): Result<Segments> {
  const refuse = (why: string) => fail("INVALID", `The resource ${JSON.stringify(uri.slice(0, 200))} ${why}`);
  if (uri.length > MAX_RESOURCE_LENGTH) return refuse(`is longer than ${MAX_RESOURCE_LENGTH} characters`);
  // A stray space would make a rule or a grant miss what it was meant for, and nobody would see why.
  if (wildcards && /[\s\p{Cf}]/u.test(uri))
    return refuse("has a space or an invisible character; percent-encode it if it is meant");
  const [, rawScheme, host, path] = URI.exec(uri) ?? [];
  if (!rawScheme) return refuse("is not of the form scheme://asset/path, with no query or fragment");
  const scheme = rawScheme.toLowerCase();
  const asset = host || (Object.hasOwn(defaults, scheme) ? defaults[scheme] : undefined);
  if (!asset) return refuse(`names no asset, and there is no default ${scheme} asset`);
  if (!ASSET_NAME.test(asset) && !(wildcards && asset === "*")) return refuse("has no valid asset name");

  const raw = path ? path.split("/") : [];
  if (raw.length > MAX_SEGMENTS) return refuse(`has more than ${MAX_SEGMENTS} segments`);
  const segments: [string, string, ...string[]] = [scheme, asset];
  for (const [index, segment] of raw.entries()) {
    if (wildcards && segment.includes("*")) {
      if (segment !== "*" && !(segment === "**" && index === raw.length - 1)) {
        return refuse("may use * only as a whole segment, and ** only as the last");
      }
      segments.push(segment);
      continue;
    }
    const normal = normalise(segment);
    if (normal === undefined) return refuse("has an empty, relative or badly encoded segment");
    segments.push(normal);
  }
  return ok(segments);
}

/** One spelling for each segment. Dot segments are refused rather than resolved, as devices disagree on them. */
function normalise(segment: string): string | undefined {
  try {
    const text = decodeURIComponent(segment);
    if (text === "" || text.split(/[/\\]/).some((part) => part === "." || part === "..")) return undefined;
    return encodeSegment(text);
  } catch {
    return undefined;
  }
}

/** Text as one segment, which is never a wildcard. */
export function encodeSegment(text: string): string {
  return encodeURIComponent(text).replaceAll("%3D", "=").replaceAll("*", "%2A");
}

export function fleetOf(asset: string): string | undefined {
  const dot = asset.indexOf(".");
  return dot < 0 ? undefined : asset.slice(0, dot);
}

/** A fleet's name stands for its devices too. That is in the names, so no configuration can change what a token means. */
export function includesAsset(outer: string, inner: string): boolean {
  return outer === inner || outer === "*" || (inner.indexOf(".") === outer.length && inner.startsWith(outer));
}

function includes(outer: Segments, inner: Segments, i: number): boolean {
  return i === 1 ? includesAsset(outer[1], inner[1]) : outer[i] === inner[i] || outer[i] === "*";
}

/** Whether `pattern` matches everything that `other` does. `other` may be a plain resource. */
export function covers(pattern: Segments, other: Segments): boolean {
  for (let i = 0; i < pattern.length; i++) {
    if (pattern[i] === "**") return true;
    if (other[i] === undefined || other[i] === "**") return false;
    if (!includes(pattern, other, i)) return false;
  }
  return pattern.length === other.length;
}

/** Whether some resource matches both patterns. */
export function overlaps(a: Segments, b: Segments): boolean {
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    if (a[i] === "**" || b[i] === "**") return true;
    if (a[i] === undefined || b[i] === undefined) return false;
    if (!includes(a, b, i) && !includes(b, a, i)) return false;
  }
  return true;
}

/** A resource that `pattern` matches and none of `others` does, if there is one. */
export function resourceOutside(pattern: Segments, others: readonly Segments[]): Segments | undefined {
  // A name that no other pattern spells out is matched by wildcards alone, so it is the hardest case of each length.
  let fresh = "other";
  while (others.some((other) => other.includes(fresh))) fresh += "_";
  const example = pattern.filter((part) => part !== "**").map((part) => (part === "*" ? fresh : part));
  const longest = pattern.at(-1) === "**" ? Math.max(example.length, ...others.map((other) => other.length)) + 1 : 0;
  do {
    const candidate = example as unknown as Segments;
    if (!others.some((other) => covers(other, candidate))) return candidate;
  } while (example.push(fresh) <= longest);
  return undefined;
}

export function reachesAsset(pattern: Segments, asset: string): boolean {
  return includesAsset(pattern[1], asset);
}
