import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const COLLECT_BYTES = 1 << 20;
let spentBytes = 0;
let collect: ((options: { type: "minor" }) => void) | undefined;

/**
 * Buffers do not fill V8's young generation, so a camera's pile up until they set off a full collection, which holds every
 * command and stop for 15 ms, three times a second. A young collection frees them in a fraction of one.
 */
export function noteSpent(bytes: number): void {
  spentBytes += bytes;
  if (spentBytes < COLLECT_BYTES) return;
  spentBytes = 0;
  if (!collect) setFlagsFromString("--expose-gc");
  collect ??= runInNewContext("gc");
  setImmediate(() => collect?.({ type: "minor" }));
}
