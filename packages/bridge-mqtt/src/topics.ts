import { covers, encodeSegment, type Segments } from "@sint/core";

/** The level of a fleet's topics that names the device. */
export const DEVICE = "{device}";
export const DECISIONS = "sint/decisions";

/**
 * MQTT 5, 1.5.4 forbids NUL and bad UTF-8, which the parser turns into U+FFFD. It lets a receiver close on controls and
 * non-characters too, as Mosquitto does, and no agent may have that done to a link that others share.
 */
export const TEXT = /^[^\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\uFFFD]*$/u;

export function isTopic(text: string): boolean {
  return text !== "" && TEXT.test(text) && !/[+#]/.test(text);
}

/** 4.7.1: a wildcard is a whole level, and `#` is the last. */
export function isFilter(text: string): boolean {
  return text !== "" && TEXT.test(text) && !/[^/][+#]|\+[^/]|#./.test(text);
}

/** With no device, the filter for all of them. */
export function fill(template: string, device = "+"): string {
  return template.replace(DEVICE, () => device);
}

/** Which level of a template names the device, or -1. */
export function deviceLevel(template: string): number {
  return template.split("/").indexOf(DEVICE);
}

/** A resource has no empty or relative segment. A topic has no NUL, so one in front spells such a level. */
function segmentOf(level: string): string {
  if (level === "+") return "*";
  if (level === "#") return "**";
  return encodeSegment(/^\.{0,2}$/.test(level) ? `\0${level}` : level);
}

/** A topic or filter as a pattern, for comparing it with others. 4.7.2: no wildcard matches a leading `$`. */
export function shapeOf(filter: string): Segments {
  return [filter.startsWith("$") ? "$" : "_", "_", ...filter.split("/").map(segmentOf)];
}

export function within(filter: string, outer: string): boolean {
  return covers(shapeOf(outer), shapeOf(filter));
}

export function resourceOf(asset: string, filter: string): string {
  return `mqtt://${asset}/${filter.split("/").map(segmentOf).join("/")}`;
}

export function assetOf(resource: string): string {
  return resource.slice("mqtt://".length, resource.indexOf("/", "mqtt://".length));
}

/** Undefined for a resource that no topic or filter has. */
export function filterOf(resource: string): string | undefined {
  const [scheme, , asset = "", ...path] = resource.split("/");
  const levels = path.map((each) =>
    each === "*" ? "+" : each === "**" ? "#" : decodeURIComponent(each).replace(/^\0/, ""),
  );
  const filter = levels.join("/");
  return scheme === "mqtt:" && isFilter(filter) && resourceOf(asset, filter) === resource ? filter : undefined;
}
