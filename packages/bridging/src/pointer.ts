import { z } from "zod";

export const pointerSchema = z
  .string()
  .regex(/^(\/([^~/]|~[01])*)*$/, 'expected a JSON Pointer such as /speed, or "" for a plain value');

/** Follows the RFC 6901 pointers of a configuration, each of which it splits once. */
export function pointerFollower(): (value: unknown, pointer: string) => unknown {
  const keysOf = new Map<string, string[]>();
  return (value, pointer) => {
    const keys =
      keysOf.get(pointer) ??
      pointer
        .split("/")
        .slice(1)
        .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    keysOf.set(pointer, keys);
    let found = value;
    for (const key of keys) {
      found =
        typeof found === "object" && found !== null && Object.hasOwn(found, key) ? Reflect.get(found, key) : undefined;
    }
    return found;
  };
}
