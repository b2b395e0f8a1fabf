import { closeSync, fdatasyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { atMost, pacedLatencies, percentile, type Row, takeTurns } from "./measure.js";

/** The target of 1 ms is for a disk that syncs in this time. A slower one adds the difference. */
const ASSUMED_SYNC_MS = 0.16;

/** Resolves when the machine has received the command. */
type Send = (index: number) => Promise<unknown>;

/** One page written and synced, at the stream's own rate. */
async function syncP99(dir: string): Promise<number> {
  const [file, page] = [openSync(join(dir, "sync"), "w"), Buffer.alloc(4096)];
  writeSync(file, Buffer.alloc(page.length * 500));
  fdatasyncSync(file);
  const latencies = await pacedLatencies(10, 500, async (index) => {
    writeSync(file, page, 0, page.length, index * page.length);
    fdatasyncSync(file);
  });
  closeSync(file);
  return percentile(latencies, 0.99);
}

/** What a bridge adds to a direct link at 100 Hz. */
export async function addedLatency(name: string, dir: string, direct: Send, through: Send): Promise<Row> {
  const medians: number[] = [];
  const p99 = (send: Send) => async () => {
    const latencies = await pacedLatencies(10, 500, send);
    medians.push(percentile(latencies, 0.5));
    return percentile(latencies, 0.99);
  };
  const [syncMs, directMs, throughMs] = await takeTurns(5, [() => syncP99(dir), p99(direct), p99(through)]);
  const addedMs = medians.flatMap((median, index) => (index % 2 ? median - (medians[index - 1] as number) : []));
  const limitMs = Number((1 + Math.max(0, syncMs - ASSUMED_SYNC_MS)).toFixed(2));
  return {
    ...atMost(`${name} at 100 Hz, added at p99`, throughMs - directMs, "ms", limitMs),
    baseline: { name: "direct link", value: directMs },
    note: `one sync ${syncMs.toFixed(2)}; added at p50 ${percentile(addedMs, 0.5).toFixed(2)}`,
  };
}
