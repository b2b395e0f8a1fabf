import {
  allOk,
  err,
  fleetOf,
  isErr,
  type LedgerRecord,
  ok,
  type Result,
  rankOf,
  type SintRequest,
  type Tier,
} from "@sint/core";
import type { StoredCredential } from "./authority/credentials.js";
import type { StoredUsage } from "./authority/held-token.js";
import type { StoredKey } from "./authority/keys.js";
import type { StoredOperator } from "./authority/operators.js";
import { IdBits } from "./authority/replay-window.js";
import type { Progress } from "./authority/sequences.js";
import type { StoredToken } from "./authority/tokens.js";
import { checksumOf, digestOf, targetChecksum } from "./checksum.js";
import { REQUEST_WINDOW_MS } from "./decision/checks.js";
import type { Kernel } from "./kernel.js";
import { OUTCOME_WAIT_MS } from "./machine/actions.js";
import type { RestartMark } from "./machine/asset.js";
import { payloadOf } from "./record/decision-record.js";

const MAX_RECALLED = 20_000;
const RECALLED_AT_ONCE = 1000;
/** As long as an id can be good, or an outcome awaited. */
const RECALL_MS = Math.max(2 * REQUEST_WINDOW_MS, OUTCOME_WAIT_MS);
/** No live lease has this serial. */
const ENDED_AUTHORITY = 2 ** 31 - 1;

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
    journal.load<RestartMark>("owed"),
    journal.load<string | number>("gateway"),
    journal.load<unknown>("device"),
    journal.load<StoredOperator>("operator"),
  ]);
  const all = allOk(loaded);
  if (isErr(all)) return err(all.failure);
  const [tokens, revocations, usages, credentials, keys, sequences, owed, gateway, devices, operators] = all.success;
  assets.restore(devices.keys());
  kernel.replays.aheadMs = Number(gateway.get("aheadMs") ?? 0);
  const recent = await readRecent(kernel, storedSize);
  if (isErr(recent)) return err(recent.failure);
  recallRequests(kernel, recent.success);

  await kernel.estop.restore();
  const configuration = gateway.get("policy") === policy.digest ? undefined : policy.describe();
  void journal.record({
    type: "start",
    policy: policy.digest,
    configuration,
    plugins: kernel.plugins.map(({ name }) => name),
  });
  journal.keep("gateway", "policy", policy.digest);
  for (const asset of assets.all().filter(({ name }) => owed.has(name))) {
    asset.mark = owed.get(asset.name);
    supervisor.halt(asset, "RESTART", { restrains: asset.policy.moves, emergency: asset.mark === "emergency" });
  }
  closeOpenActions(kernel, recent.success);
  kernel.keys.restore(keys);
  kernel.operators.restore(operators);
  kernel.credentials.restore(credentials);
  kernel.sequences.restore(sequences);
  await kernel.tokens.restore(tokens, revocations, usages, recent.success[0]?.at ?? 0);
  return ok(undefined);
}

/** The records whose requests may still be repeated or lack an outcome, newest first. */
async function readRecent({ ledger, records, replays, time }: Kernel, size: number): Promise<Result<LedgerRecord[]>> {
  const recent: LedgerRecord[] = [];
  const wanted = () => (recent.at(-1)?.at ?? 0) >= Math.min(time.nowMs(), recent[0]?.at ?? 0) - RECALL_MS;
  for (let end = size; end > 0 && wanted(); end -= RECALLED_AT_ONCE) {
    if (recent.length >= MAX_RECALLED) {
      // Reading on would hold up the start, so ids from before this point are refused instead.
      replays.horizonMs = Math.min(time.nowMs(), recent.at(-1)?.at ?? 0) + replays.aheadMs;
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
  return ok(recent);
}

/** Remembers how each recent request was answered, and whether the authority for that has ended since. */
function recallRequests({ replays }: Kernel, newestFirst: readonly LedgerRecord[]): void {
  const [withheld, estopped] = [new Set<unknown>(), new Set<unknown>()];
  for (const record of newestFirst) {
    if (record.type === "withheld") withheld.add(record.requestId);
    if (record.type === "estop") estopped.add(record.asset);
    const { requestId, tokenId, action, resource, params } = record as Partial<SintRequest>;
    if (!requestId || !tokenId || !action || !resource || record.stop || record.replayed) continue;
    const id = new IdBits(requestId);
    const known = replays.find(id, record.at);
    if (typeof known === "object" && known.allowed) continue;
    const payload = payloadOf(JSON.stringify(params), record as Partial<SintRequest>, record.envelope);
    const ended =
      record.leaseId ||
      estopped.has(null) ||
      [record.asset, fleetOf(String(record.asset))].some((each) => each && estopped.has(each));
    replays.remember(id, {
      digest: digestOf(checksumOf(tokenId), targetChecksum(action, resource), payload),
      allowed: (record.decision === "allow" || record.decision === "transform") && !withheld.delete(requestId),
      authority: ended ? ENDED_AUTHORITY : 0,
      rank: rankOf(record.tier as Tier),
      ratio: record.ratio as number | undefined,
    });
  }
}

/** Nobody can say any longer what became of the commands that were under way at a crash. */
function closeOpenActions({ journal }: Kernel, newestFirst: readonly LedgerRecord[]): void {
  const concluded = new Set(newestFirst.filter(({ type }) => type === "outcome").map(({ requestId }) => requestId));
  const done = new Set(newestFirst.flatMap(({ type, commands }) => (type === "done" ? (commands as number[]) : [])));
  for (const { seq, discrete, requestId, agentId, tokenId, asset } of newestFirst) {
    if (!discrete || concluded.has(requestId) || done.has(seq)) continue;
    const names = { requestId, agentId: agentId as string, tokenId, asset: asset as string };
    void journal.record({ type: "outcome", ...names, status: "unknown", detail: "RESTART", state: "ROLLEDBACK" });
  }
}
