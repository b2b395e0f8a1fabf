import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { SintRequest } from "@sint/core";
import { Floor } from "./floor.js";
import { openGatewaySite } from "./library-site.js";
import {
  atLeastTimes,
  atMost,
  atMostTimes,
  concurrentRate,
  inScratchFolder,
  pacedLatencies,
  percentile,
  type Row,
  takeTurns,
} from "./measure.js";
import { expectPassed } from "./standard-request.js";

const ROUND_REQUESTS = 100_000;

export function durable(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const { gateway, caller, request, close } = await openGatewaySite(dir, { assets: 64 });
    const floor = new Floor(join(dir, "floor.db"));
    const bare = (each: SintRequest) => floor.record(each);
    const judged = (each: SintRequest) => gateway.intercept(each, caller);
    const rateOf = async <T>(call: (each: SintRequest) => Promise<T>, check: (answer: T) => boolean) => {
      // Made beforehand, so that making them does not pad both sides. The pause lets the watchdogs of the last round fire.
      const requests = Array.from({ length: ROUND_REQUESTS }, (_, index) => JSON.parse(JSON.stringify(request(index))));
      await delay(600);
      return concurrentRate(256, { calls: ROUND_REQUESTS }, (index) => call(requests[index]), check);
    };
    const [floorRate, rate] = await takeTurns(7, [
      () => rateOf(bare, () => true),

      () => rateOf(judged, expectPassed),
    ]);
    const [floorP99, p99] = await takeTurns(5, [
      async () => percentile(await pacedLatencies(2, 1000, (index) => bare(request(index))), 0.99),
      async () => percentile(await pacedLatencies(2, 1000, (index) => judged(request(index)).then(expectPassed)), 0.99),
    ]);
    await Promise.all([floor.close(), close()]);
    return [
      atLeastTimes("intercept(), durable, 256 in flight", rate, "/s", ["floor", floorRate], 0.6),

      atMostTimes("intercept(), durable, one in flight, p99", p99, "ms", ["floor", floorP99], 2),
    ];
  });
}

/** One command to a commit, as a single robot gives them, which is the costliest way to store them. */
export function disk(): Promise<Row[]> {
  const commands = 30_000;
  return inScratchFolder(async (dir) => {
    const { gateway, caller, request, close } = await openGatewaySite(dir, { assets: 1 });
    for (let index = 0; index < commands; index++) expectPassed(await gateway.intercept(request(index), caller));
    await close();
    return [atMost("disk for a streamed command", statSync(join(dir, "data/sint.db")).size / commands, "bytes", 400)];
  });
}
