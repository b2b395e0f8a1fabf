import { isUtf8 } from "node:buffer";
import { err, isErr, makeReading, ok, parseStrictJson, type Reader, type Result } from "@sint/core";
import type { Channel, Decoded } from "../profile.js";
import { plainValue } from "./plain-value.js";

export type Codec = Pick<Channel, "decode" | "encode">;

const NOT_TEXT = err("The payload is not UTF-8 text");

/** Whether writing a value out again would change a number in it. */
function losesDigits(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== "object" || value === null) return false;
  for (const key in value) if (losesDigits((value as Record<string, unknown>)[key])) return true;
  return false;
}

function exactly(params: unknown): Result<Decoded, string> {
  return losesDigits(params) ? err("A number is beyond 2^53, and would not be sent as it was written") : ok({ params });
}

/** It is sent as written out from the judged value, so a device's own parser meets no odd spelling. */
export const json: Codec = {
  decode(payload) {
    if (!isUtf8(payload)) return NOT_TEXT;
    const parsed = parseStrictJson(payload.toString());
    return isErr(parsed) ? err(parsed.failure.message) : exactly(parsed.success);
  },
  encode: (params) => JSON.stringify(params),
};

export const plain: Codec = {
  decode: (payload) => (isUtf8(payload) ? exactly(plainValue(payload.toString())) : NOT_TEXT),
  encode: (params) => (typeof params === "object" ? JSON.stringify(params) : String(params)),
};

type Bytes = string | { readonly base64: string };

export function bytesOf(payload: Buffer): Bytes {
  return isUtf8(payload) ? payload.toString() : { base64: payload.toString("base64") };
}

/** For a payload with no field map: its very bytes. */
export const opaque: Codec = {
  decode: (payload) => ok({ params: bytesOf(payload) }),
  encode: (params) => (typeof params === "string" ? params : Buffer.from(Object(params).base64, "base64")),
};

export function bytesReader(kind: "opaque" | "stop"): Reader {
  return {
    moves: false,
    linear: "none",
    read(params) {
      const { base64, ...rest } = Object(params);
      if (typeof params === "string") return ok(makeReading(kind, params));
      if (typeof base64 === "string" && Object.keys(rest).length === 0) return ok(makeReading(kind, { base64 }));
      return err("This topic has no field map, so its payload is a string, or { base64 }");
    },
  };
}
