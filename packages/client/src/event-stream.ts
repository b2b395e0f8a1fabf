import type { SintEvent } from "@sint/core";
import { type Connection, SintError } from "./connection.js";

/** The gateway speaks every second, so this much silence is a lost connection. */
const SILENCE_MS = 3000;
const RETRY_MS = 250;

export interface EventOptions {
  readonly cursor?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Follows the event stream across reconnections. Each loss of it is told as an event of type `disconnected`, even one after which it throws. */
export async function* followEvents(connection: Connection, options: EventOptions): AsyncGenerator<SintEvent> {
  let { cursor } = options;
  let told = false;
  while (!options.signal?.aborted) {
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    options.signal?.addEventListener("abort", abort);
    let timer = setTimeout(abort, SILENCE_MS);
    let renewing = false;
    let refusal: SintError | undefined;
    try {
      const response = await connection.send("GET", "/v1/events", { query: { cursor }, signal: attempt.signal });
      let rest = "";
      for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        clearTimeout(timer);
        const lines = (rest + text).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines) {
          renewing ||= line === ": bearer expired";
          if (!line.startsWith("data: ")) continue;
          const event: SintEvent = JSON.parse(line.slice("data: ".length));
          [cursor, told] = [event.cursor, false];
          yield event;
        }
        timer = setTimeout(abort, SILENCE_MS);
      }
    } catch (thrown) {
      if (thrown instanceof SintError && thrown.code !== "UNREACHABLE") refusal = thrown;
    } finally {
      clearTimeout(timer);
      options.signal?.removeEventListener("abort", abort);
      abort();
    }
    if (renewing || options.signal?.aborted) continue;
    if (!told) yield { cursor: cursor ?? "", at: Date.now(), type: "disconnected" };
    if (refusal) throw refusal;
    told = true;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
