import { setFlagsFromString } from "node:v8";

/**
 * Each asset keeps its latest command and state until the next ones come. With many assets V8 takes that for long life,
 * and starts to make them in its old generation, whose collections then stall the event loop every few seconds.
 */
export function tuneCollector(): void {
  setFlagsFromString("--no-allocation-site-pretenuring");
}
