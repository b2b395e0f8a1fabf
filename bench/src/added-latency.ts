import { closeSync, fdatasyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { atMost, pacedLatencies, percentile, type Row, takeTurns } from "./measure.js";
import { type Child, startChild } from "./served-site.js";

/** The target of 1 ms is for a disk that syncs in this time. A slower one adds the difference. */
const ASSUMED_SYNC_MS = 0.16;
const COUNT = 500;
const WARM_UP_COMMANDS = 10_000;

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

/** Starts the floor of a durable bridge in front of a port. */
export async function startRelay(
  dir: string,
  port: number,
  transport: "tcp" | "udp" = "tcp",
): Promise<Child & { readonly port: number }> {
  const relay = await startChild(
    [fileURLToPath(new URL("durable-relay.js", import.meta.url)), String(port), transport],
    dir,
  );
  return { ...relay, port: Number(new URL(relay.hello.url).port) };
}

/** What a bridge adds to a direct link at 100 Hz. */
export async function addedLatency(
  name: string,
  dir: string,
  sends: readonly [direct: Send, relayed: Send, through: Send],
  relay: "syncing" | "forwarder" = "syncing",
): Promise<Row> {
  // As in a gateway that has run for some minutes, whose code is compiled by then.
  for (const send of sends) for (let index = 0; index < WARM_UP_COMMANDS; index++) await send(index % COUNT);
  const p99 = (send: Send) => async () => percentile(await pacedLatencies(10, COUNT, send), 0.99);
  const [syncMs, directMs, relayedMs, throughMs] = await takeTurns(5, [
    () => syncP99(dir),
    p99(sends[0]),
    p99(sends[1]),
    p99(sends[2]),
  ]);
  const limitMs = Number((1 + Math.max(0, syncMs - ASSUMED_SYNC_MS)).toFixed(2));
  if (relay === "forwarder") {
    return {
      ...atMost(`${name} at 100 Hz, added at p99 to a plain forwarder`, throughMs - relayedMs, "ms", limitMs),
      baseline: { name: "forwarder", value: relayedMs },
      note: `direct ${directMs.toFixed(2)}; one sync ${syncMs.toFixed(2)}`,
    };
  }
  return {
    ...atMost(`${name} at 100 Hz, added at p99`, throughMs - directMs, "ms", limitMs),
    baseline: { name: "direct link", value: directMs },
    note: `one sync ${syncMs.toFixed(2)}; a bare relay that syncs adds ${(relayedMs - directMs).toFixed(2)}`,
  };
}
