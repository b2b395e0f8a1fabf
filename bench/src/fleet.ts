import { setTimeout as delay } from "node:timers/promises";
import { resetStatement } from "@sint/core";
import { tuneCollector } from "@sint/gateway-server";
import { openGatewaySite } from "./library-site.js";
import { atMost, inScratchFolder, must, percentile, type Row } from "./measure.js";
import { expectPassed } from "./standard-request.js";

const ASSETS = 1000;
const RATE_PER_MS = (ASSETS * 20) / 1000;
const WARM_UP_MS = 2000;
const DURATION_MS = 10_000;

/** Each asset reports and is commanded at 20 Hz. Links end in this process: a fleet's wire protocol is not in these rows. */
export function fleet(): Promise<Row[]> {
  // As `sint serve` does.
  tuneCollector();
  return inScratchFolder(async (dir) => {
    const { gateway, caller, operator, links, request, lease, close } = await openGatewaySite(dir, { assets: ASSETS });
    const latencies: number[] = [];
    const startMs = performance.now();
    let peakBytes = 0;
    for (let index = 0; performance.now() - startMs < WARM_UP_MS + DURATION_MS; await delay(1)) {
      for (const nowMs = performance.now(); startMs + index / RATE_PER_MS <= nowMs; index++) {
        const dueMs = startMs + index / RATE_PER_MS;
        links[index % ASSETS]?.report();
        if (index % 10_000 === 0) peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
        void gateway.execute(request(index), caller).then((execution) => {
          if (dueMs - startMs < WARM_UP_MS) return;
          latencies.push(expectPassed(execution) ? performance.now() - dueMs : Infinity);
        });
      }
    }

    const stopsMs: number[] = [];
    for (let trial = 0; trial < 10; trial++) {
      await Promise.all(links.map((_, index) => gateway.execute(request(index), caller).then(expectPassed)));
      const safeAtMs = new Map<number, number>();
      for (const [index, link] of links.entries())
        link.onSafe = () => safeAtMs.has(index) || safeAtMs.set(index, performance.now());
      const raisedMs = performance.now();
      const { latch } = must(await gateway.estop.raise("local", undefined));
      if (safeAtMs.size !== ASSETS) throw new Error("An asset got no safe command");
      stopsMs.push(Math.max(...safeAtMs.values()) - raisedMs);
      must(await gateway.estop.reset(operator, latch.id, operator.sign(resetStatement(latch))));
      await lease();
    }
    await close();
    return [
      {
        ...atMost("1,000 assets at 20 Hz, p99", percentile(latencies, 0.99), "ms", 10),
        note: `p50 ${percentile(latencies, 0.5).toFixed(1)} ms`,
      },
      atMost("1,000 assets at 20 Hz, memory", peakBytes / 1e6, "MB", 500),
      atMost("e-stop of 1,000 moving assets, worst of 10", Math.max(...stopsMs), "ms", 50),
    ];
  });
}
