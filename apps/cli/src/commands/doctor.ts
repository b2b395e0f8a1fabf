import { closeSync, existsSync, fdatasyncSync, openSync, rmSync, statfsSync, statSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Finding } from "@sint/bridging";
import { isErr, messageOf } from "@sint/core";
import type { AssetPolicy } from "@sint/gate-policy-gateway";
import { type Config, loadConfig, loadPlugins, readSigningKey, readText, type ScopeConfig } from "@sint/gateway-server";
import { configPath } from "../config-path.js";
import { must, type Options, type Report, table } from "../report.js";

const SYNCS = 50;
/** A motion's permit lasts 100 ms, and a command may wait for two syncs. */
const SLOW_SYNC_MS = 10;
const TOO_SLOW_SYNC_MS = 50;
const STREAM_BYTES_A_DAY = 400 * 50 * 86_400;

export async function doctor(options: Options): Promise<Report> {
  const path = configPath(options);
  must(readText(path));
  const loaded = await loadConfig(path);
  const findings: Finding[] = isErr(loaded)
    ? [{ subject: "configuration", status: "failed", message: loaded.failure.message }]
    : [
        { subject: "configuration", status: "ok", message: "it is valid" },
        checkKey(loaded.success),
        ...(await Promise.all(loaded.success.scopes.map(checkScope))).flat(),
        ...checkDisk(loaded.success),
      ];
  const rows = findings.map(({ status, subject, message }) => [status, subject, message]);
  return {
    json: findings,
    text: table(["STATUS", "OF", "FINDING"], rows, ""),
    no: findings.some(({ status }) => status === "failed"),
  };
}

function checkKey({ gatewayKeyPath: path }: Config): Finding {
  const [subject, key] = ["gateway key", readSigningKey(path)];
  if (isErr(key)) return { subject, status: "failed", message: key.failure.message };
  if (statSync(path).mode & 0o077)
    return { subject, status: "failed", message: `others can read it; run chmod 600 ${path}` };
  return { subject, status: "ok", message: key.success.id };
}

async function checkScope({ policy, bridges, pluginPaths }: ScopeConfig): Promise<Finding[]> {
  const { scope, operators, quorum } = policy.spec;
  const findings: Finding[] = [];
  const voters = new Set(operators).size;
  if (voters < quorum) {
    findings.push({
      subject: scope,
      status: "warning",
      message: `${voters} operators cannot make a quorum of ${quorum}, so no T3 command can pass unless more are enrolled`,
    });
  }
  if (policy.assets.size === 0) findings.push({ subject: scope, status: "warning", message: "it has no asset yet" });
  const plugins = await loadPlugins(pluginPaths);
  if (isErr(plugins)) findings.push({ subject: scope, status: "failed", message: plugins.failure.message });

  const probed = (await Promise.all(bridges.map((bridge) => bridge.probe()))).flat();
  const declared = Object.keys(policy.spec.assets).flatMap((name) => checkAsset(name, policy.sampleOf(name)));
  const ofAssets = [...probed, ...declared].map((finding) => ({ ...finding, subject: `${scope}/${finding.subject}` }));
  return [...findings, ...ofAssets.sort((a, b) => a.subject.localeCompare(b.subject))];
}

function checkAsset(subject: string, { bridge, failsafe, travels, sources }: AssetPolicy): Finding[] {
  const findings: Finding[] = [];
  const find = (status: Finding["status"], message: string) => findings.push({ subject, status, message });
  if (!bridge) find("ok", "it has no bridge; its caller acts");
  if (failsafe === "none") find("warning", "it has no failsafe, and runs on if SINT cannot reach it");
  else if (failsafe)
    find(
      "ok",
      `its ${failsafe.kind} of ${failsafe.timeoutMs} ms is declared; only a trial on the machine can prove it`,
    );
  if (travels && !sources.has("position")) find("warning", "it has no position source, so no fenced token can move it");
  return findings;
}

function checkDisk({ storePath, scopes }: Config): Finding[] {
  const subject = "disk";
  let folder = dirname(storePath);
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    const slowestMs = slowestSyncMs(join(folder, `.sint-doctor-${process.pid}`));
    const { bavail, bsize } = statfsSync(folder);
    const streams = Math.max(
      1,
      scopes.flatMap(({ policy }) => [...policy.assets.values()]).filter(({ drives }) => drives).length,
    );
    const days = (bavail * bsize) / (streams * STREAM_BYTES_A_DAY);
    return [
      {
        subject,
        status: slowestMs > TOO_SLOW_SYNC_MS ? "failed" : slowestMs > SLOW_SYNC_MS ? "warning" : "ok",
        message: `the slowest of ${SYNCS} syncs took ${slowestMs.toFixed(2)} ms; streams need under ${TOO_SLOW_SYNC_MS} ms`,
      },
      {
        subject,
        status: days < 1 / 24 ? "failed" : days < 7 ? "warning" : "ok",
        message: `${((bavail * bsize) / 1e9).toFixed(1)} GB is free: ${days.toFixed(1)} days of ${streams} × 50 Hz without a pause`,
      },
    ];
  } catch (thrown) {
    return [{ subject, status: "failed", message: `${folder} cannot be written: ${messageOf(thrown)}` }];
  }
}

/** Leaves out the single slowest, which may be the one that made the file. */
function slowestSyncMs(path: string): number {
  const descriptor = openSync(path, "wx");
  try {
    const timesMs = Array.from({ length: SYNCS + 1 }, () => {
      const startMs = performance.now();
      writeSync(descriptor, Buffer.alloc(4096));
      fdatasyncSync(descriptor);
      return performance.now() - startMs;
    });
    return timesMs.sort((a, b) => b - a)[1] as number;
  } finally {
    closeSync(descriptor);
    rmSync(path);
  }
}
