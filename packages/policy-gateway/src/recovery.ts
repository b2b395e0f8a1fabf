import { allOk, err, isErr, type LedgerRecord, ok, type Result, rankOf, type SintRequest, type Tier } from "@sint/core";
import type { StoredCredential } from "./authority/credentials.js";
import type { StoredUsage } from "./authority/held-token.js";
import type { StoredKey } from "./authority/keys.js";
import { IdBits } from "./authority/replay-window.js";
import type { Progress } from "./authority/sequences.js";
import type { StoredToken } from "./authority/tokens.js";
import { checksumOf } from "./checksum.js";
import { REQUEST_WINDOW_MS } from "./decision/checks.js";
import { RATIO_STEPS } from "./decision/slowing.js";
import type { Kernel } from "./kernel.js";
import { payloadOf } from "./record/decision-record.js";

const MAX_RECALLED = 20_000;
const RECALLED_AT_ONCE = 1000;
/** The serial of a lease from before the restart. No live lease has it. */
const ENDED_LEASE = 2 ** 31 - 1;

/** Brings a kernel to where the store says it was. No lease or approval survives, and what may be moving is stopped. */
export async function recover(kernel: Kernel, storedSize: number): Promise<Result<void>> {
  const { journal, policy, assets, supervisor } = kernel;
  const loaded = await Promise.all([
    journal.load<StoredToken>("token"),
    journal.load<unknown>("revocation"),
    journal.load<StoredUsage>("usage"),
    journal.load<StoredCredential>("credential"),
    journal.load<StoredKey>("key"),
    journal.load<Progress>("sequence"),
    journal.load<boolean>("moving"),
    journal.load<string | number>("gateway"),
  ]);
  const all = allOk(loaded);
  if (isErr(all)) return err(all.failure);
  const [tokens, revocations, usages, credentials, keys, sequences, moving, gateway] = all.success;
  const lastAtMs = await recallRequests(kernel, storedSize, Number(gateway.get("aheadMs") ?? 0));
  if (isErr(lastAtMs)) return err(lastAtMs.failure);

  await kernel.estop.restore();
  const configuration = gateway.get("policy") === policy.digest ? undefined : policy.describe();
  void journal.record({
    type: "start",
    policy: policy.digest,
    configuration,
    plugins: kernel.plugins.map(({ name }) => name),
  });
  journal.keep("gateway", "policy", policy.digest);
  for (const asset of assets.all().filter(({ name }) => moving.has(name))) {
    asset.mayBeMoving = true;
    supervisor.halt(asset, "RESTART", { restrains: true });
  }
  kernel.keys.restore(keys);
  kernel.credentials.restore(credentials);
  kernel.sequences.restore(sequences);
  await kernel.tokens.restore(tokens, revocations, usages, lastAtMs.success);
  return ok(undefined);
}

/** Remembers the request ids that are still good. Returns the time of the last record. */
async function recallRequests(
  { ledger, records, replays, time }: Kernel,
  size: number,
  aheadMs: number,
): Promise<Result<number>> {
  const recent: LedgerRecord[] = [];
  const goodAfterMs = time.nowMs() - REQUEST_WINDOW_MS - aheadMs;
  for (let end = size; end > 0 && (recent.at(-1)?.at ?? Infinity) >= goodAfterMs; end -= RECALLED_AT_ONCE) {
    if (recent.length >= MAX_RECALLED) {
      // Reading on would hold up the start, so ids from before this point are refused instead.
      replays.horizonMs = Math.min(time.nowMs(), recent.at(-1)?.at ?? 0) + aheadMs;
      break;
    }
    const lines = await ledger.read([Math.max(0, end - RECALLED_AT_ONCE), end]);
    if (isErr(lines)) return err(lines.failure);
    for (const line of lines.success.reverse()) {
      const record = await records.parse(line);
      if (isErr(record)) return err(record.failure);
      recent.push(record.success);
    }
  }
  replays.aheadMs = aheadMs;
  const lastAtMs = recent[0]?.at ?? 0;
  for (const record of recent.reverse()) {
    const { requestId, tokenId, action, resource, params } = record as Partial<SintRequest>;
    if (!requestId || !tokenId || !action || !resource || record.stop || record.replayed) continue;
    const allowed = record.decision === "allow" || record.decision === "transform";
    const payload = payloadOf(JSON.stringify(params), record as Partial<SintRequest>);
    const id = new IdBits(requestId);
    if (!allowed && replays.find(id, record.at)) continue;
    replays.remember(id, {
      digest: checksumOf(tokenId) ^ checksumOf(`${action} ${resource}`) ^ checksumOf(payload),
      allowed,
      authority: record.leaseId ? ENDED_LEASE : 0,
      rank: rankOf(record.tier as Tier),
      scaled: typeof record.ratio === "number" ? Math.round(record.ratio * RATIO_STEPS) + 1 : 0,
    });
  }
  return ok(lastAtMs);
}
