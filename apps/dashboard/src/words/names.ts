import { inert } from "@sint/core/portable";
import { shortId } from "./amounts.js";

/** What to call a key, or whoever else a record names. With a `role`, a key that has no name is called by that too. */
export type Names = (key: unknown, role?: string) => string;

const OTHERS = { local: "the gateway's own machine", input: "a device's input", gateway: "the gateway" };

export function namesFrom(given: Readonly<Record<string, string>> = {}): Names {
  const names = new Map<unknown, string>(Object.entries({ ...given, ...OTHERS }));
  return (key, role) => inert(names.get(key) ?? [role, shortId(String(key))].filter(Boolean).join(" "));
}
