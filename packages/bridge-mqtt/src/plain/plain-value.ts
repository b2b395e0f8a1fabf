import type { SetpointValue } from "@sint/core";

/** Only what every parser reads as the same number. `010` and `0x10` stay text, and so fail a range. */
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

export function plainValue(payload: string): SetpointValue {
  const text = payload.trim();
  if (text === "true" || text === "false") return text === "true";
  return NUMBER.test(text) ? Number(text) : text;
}
