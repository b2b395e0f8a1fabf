import type { IncomingMessage } from "node:http";
import { fail, ok, parseStrictJson, type Result } from "@sint/core";

export const MAX_BODY_BYTES = 256 << 10;

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** The body as strict JSON. An empty one is `{}`. Past the limit, the answer comes at once and the rest is not kept. */
export function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<Result<unknown>> {
  return new Promise((resolve) => {
    const refuse = () => resolve(fail("TOO_LARGE", `The body is over the limit of ${maxBytes} bytes`));
    if (Number(request.headers["content-length"]) > maxBytes) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxBytes) refuse();
      else chunks.push(chunk);
    });
    request.on("error", () => resolve(fail("INVALID", "The body was cut short")));
    request.on("end", () => {
      if (size <= maxBytes)
        resolve(size === 0 ? ok({}) : parse(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)));
    });
  });
}

function parse(bytes: Buffer): Result<unknown> {
  try {
    return parseStrictJson(UTF8.decode(bytes));
  } catch {
    return fail("INVALID", "The body is not UTF-8");
  }
}
