import { execFile } from "node:child_process";
import { hash } from "node:crypto";
import { createReadStream, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { SigningKey } from "@sint/gate-capability-tokens";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { type LibrarySite, openGatewaySite } from "./library-site.js";
import {
  atLeastTimes,
  atMost,
  atMostTimes,
  concurrentRate,
  inScratchFolder,
  must,
  type Row,
  takeTurns,
} from "./measure.js";
import { SINT, startChild, writeConfig } from "./served-site.js";
import { expectPassed, SCOPE } from "./standard-request.js";

const RECORDS = 10_000_000;
const EXPORTED = 1_000_000;

const sint = (dir: string, ...args: string[]) => promisify(execFile)(process.execPath, [SINT, ...args], { cwd: dir });

function streamFor({ gateway, caller, request }: LibrarySite<PolicyGateway>, durationMs: number): Promise<number> {
  return concurrentRate(256, { durationMs }, (index) => gateway.intercept(request(index), caller), expectPassed);
}

async function fill(site: LibrarySite<PolicyGateway>, records: number): Promise<void> {
  while (must(await site.gateway.records.checkpoint()).size < records) await streamFor(site, 1000);
}

async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** Parses and hashes each record, on one thread. */
async function readAndHash(path: string): Promise<void> {
  let rest = "";
  for await (const text of createReadStream(path, { encoding: "utf8", highWaterMark: 1 << 20 })) {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines)
      if (JSON.parse(line).prev === hash("sha256", line, "base64")) throw new Error("A record links to itself");
  }
}

export function verify(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const key = SigningKey.generate();
    const site = await openGatewaySite(dir, { assets: 64, key });
    await fill(site, EXPORTED);
    const { size, checkpoint } = must(await site.gateway.records.checkpoint());
    const texts = must(await site.gateway.records.export(site.operator));
    await writeFile(
      join(dir, "export"),
      (async function* () {
        for await (const text of texts) yield must(text);
      })(),
    );
    writeFileSync(join(dir, "checkpoint"), checkpoint);
    await site.close();
    const [floorMs, verifyMs] = await takeTurns(3, [
      () => elapsedMs(() => readAndHash(join(dir, "export"))),
      () =>
        elapsedMs(() => sint(dir, "ledger", "verify", "export", "--checkpoint", "checkpoint", "--public-key", key.id)),
    ]);
    return [
      atLeastTimes("sint ledger verify", (1000 * size) / verifyMs, "/s", ["floor", (1000 * size) / floorMs], 0.6),
    ];
  });
}

export function tenMillion(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const key = SigningKey.generate();
    const long = await openGatewaySite(dir, { assets: 64, key });
    await fill(long, RECORDS);
    const short = await openGatewaySite(join(dir, "short"), { assets: 64 });
    const [before, after] = await takeTurns(7, [() => streamFor(short, 500), () => streamFor(long, 500)]);
    await Promise.all([short.close(), long.close()]);

    writeConfig(dir, key, { issuers: [key.id], assets: { cart: {} } });
    const start = () => startChild([SINT, "serve", "--json"], dir);
    const [readyMs] = await takeTurns(3, [
      async () => {
        const startMs = performance.now();
        const server = await start();
        const readyAfterMs = performance.now() - startMs;
        await server.stop();
        return readyAfterMs;
      },
    ]);
    const server = await start();
    const [nodeMs, estopMs] = await takeTurns(15, [
      () => elapsedMs(() => promisify(execFile)(process.execPath, ["--eval", ""])),
      () => elapsedMs(() => sint(dir, "estop", "--scope", SCOPE)),
    ]);
    await server.stop();
    return [
      atMostTimes("a durable decision with 10 million records", 1e6 / after, "µs", ["new ledger", 1e6 / before], 1.2),
      atMost("sint serve ready, 10 million records", readyMs, "ms", 1000),
      { ...atMost("sint estop done", estopMs, "ms", 150), baseline: { name: "bare Node", value: nodeMs } },
    ];
  });
}
