import { setFlagsFromString } from "node:v8";

/**
 * Each asset keeps its latest command and state until the next ones come. With many assets V8 takes that for long life,
 * and starts to make them in its old generation, whose collections then stall the event loop every few seconds.
 * Little of the young generation survives, so helper threads cost its collection more than they save.
 */
export function tuneCollector(): void {
  setFlagsFromString("--no-allocation-site-pretenuring");
  setFlagsFromString("--no-parallel-scavenge");
}
