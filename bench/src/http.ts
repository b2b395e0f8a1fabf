import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Load } from "./load-generator.js";
import { atLeastTimes, inScratchFolder, type Row, takeTurns } from "./measure.js";
import { ServedSite, startChild } from "./served-site.js";

const sibling = (name: string) => fileURLToPath(new URL(`./${name}.js`, import.meta.url));

export async function loadOn(site: ServedSite, durationMs: number): Promise<Load> {
  const { agent, tokenId } = await site.enrol("loaded");
  const bearer = await site.as(agent).bearer();
  return {
    url: site.server.hello.url,
    bearer,
    agentId: agent.id,
    tokenId,
    resource: "ros2://loaded/cmd_vel",
    connections: 64,
    durationMs,
  };
}

/** Resolves to the rate of allowed requests, after the load's time or an earlier `stop`. */
export function generate(load: Load): { rate: Promise<number>; stop(): void } {
  const run = promisify(execFile)(process.execPath, [sibling("load-generator"), JSON.stringify(load)]);
  const rate = run.then(({ stdout }) => {
    const result: { rate: number; refused: number } = JSON.parse(stdout);
    if (result.refused > 0) console.error(`${result.refused} requests of the load were refused, and are not counted`);
    return result.rate;
  });
  return { rate, stop: () => run.child.kill() };
}

export function http(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const [site, bare] = [await ServedSite.start(dir), await startChild([sibling("bare-hono")])];
    const load = await loadOn(site, 2000);
    const [hono, rate] = await takeTurns(5, [
      () => generate({ ...load, url: bare.hello.url }).rate,
      () => generate(load).rate,
    ]);
    await Promise.all([site.close(), bare.stop()]);
    return [atLeastTimes("POST /v1/intercept, 64 connections", rate, "/s", ["bare Hono", hono], 0.4)];
  });
}
