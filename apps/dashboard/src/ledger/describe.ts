import type { LedgerRecord } from "@sint/client";
import type { Approval, Denial, RecordType } from "@sint/core";
import { inert } from "@sint/core/portable";
import type { Tone } from "../parts/status.js";
import { capitalised, clipped, counted, duration, shortId } from "../words/amounts.js";
import { causeWords } from "../words/causes.js";
import { limitWords } from "../words/limits.js";
import type { Names } from "../words/names.js";

export interface Description {
  readonly tone: Tone;
  readonly title: string;
  readonly detail: string;
}

type Words = readonly [tone: Tone, title: string, ...detail: unknown[]];

const DECISIONS: Readonly<Record<string, readonly [Tone, string]>> = {
  allow: ["good", "Allowed"],
  transform: ["warn", "Slowed"],
  escalate: ["plain", "Asked"],
  deny: ["bad", "Denied"],
};

function decision({ decision, stop, action, resource, params, denial, ratio }: LedgerRecord): Words {
  const [tone, title] = DECISIONS[String(decision)] ?? ["plain", String(decision)];
  const why = (denial as Denial | undefined)?.reason ?? (ratio && `to ${Math.round(100 * Number(ratio))}%`);
  return [
    tone,
    stop ? "Agent's stop" : title,
    resource && `${action} ${resource}`,
    why ?? (params != null && JSON.stringify(params)),
  ];
}

function termsWords(terms: unknown): string {
  const given = terms as Approval["terms"];
  if (given.kind === "use") return `once: ${given.action} ${given.resource}`;
  return [`for ${duration(given.durationMs)}`, ...limitWords(given.limits)].join(", ");
}

const by = (record: LedgerRecord, nameOf: Names) => record.by !== undefined && `by ${nameOf(record.by)}`;
const agent = ({ agentId }: LedgerRecord, nameOf: Names) => `for ${nameOf(agentId, "agent")}`;
const outcomeTone = ({ status }: LedgerRecord) => (status === "done" ? "good" : status === "failed" ? "bad" : "warn");

const WORDS: Partial<Record<RecordType, (record: LedgerRecord, nameOf: Names) => Words>> = {
  decision,
  command: decision,
  withheld: ({ cause }) => ["bad", "Withheld", "it never left", causeWords(cause)],
  outcome: (record) => [outcomeTone(record), `Outcome: ${record.status}`, record.detail],
  done: ({ commands }) => ["good", "Done", counted(Object(commands).length, "setpoint")],
  approval: (record, nameOf) => [
    "plain",
    `${String(record.tier).slice(0, 2)} approval opened`,
    agent(record, nameOf),
    termsWords(record.terms),
    record.reason,
  ],
  "approval.terms": (record, nameOf) => ["plain", "Terms tightened", by(record, nameOf), termsWords(record.terms)],
  vote: (record, nameOf) => [
    record.approve ? "good" : "bad",
    record.approve ? "Vote for" : "Vote against",
    by(record, nameOf),
    record.reason,
  ],
  "approval.end": ({ status, cause }) => [
    status === "approved" ? "good" : "warn",
    capitalised(String(status)),
    cause && causeWords(cause),
  ],
  lease: ({ renews, terms }) => ["active", renews ? "Lease renewed" : "Lease began", termsWords(terms)],
  "lease.end": ({ cause }) => ["plain", "Lease ended", causeWords(cause)],
  stop: ({ cause }) => ["warn", "Safe command sent", causeWords(cause)],
  "stop.settled": ({ status }) => [status === "confirmed" ? "good" : "warn", `Stop ${status}`],
  slow: ({ maxVelocityMps }) => ["warn", "Told to slow", `to ${maxVelocityMps} m/s`],
  estop: (record, nameOf) => ["bad", "E-stop", !record.asset && "of all", by(record, nameOf), record.reason],
  "estop.reset": (record, nameOf) => ["plain", "E-stop reset", by(record, nameOf)],
  link: ({ up }) => (up ? ["good", "Link up"] : ["bad", "Link down"]),
  notice: ({ code, resource, detail }) => ["plain", "Notice", causeWords(code), resource, detail],
  takeover: ({ detail }) => ["warn", "Taken over", detail],
  retreat: (record, nameOf) => ["active", `Told to ${record.kind}`, by(record, nameOf)],
  "retreat.end": (record) => [outcomeTone(record), `Order to ${record.kind}: ${record.status}`, record.detail],
  token: (record, nameOf) => ["plain", "Token registered", shortId(String(record.tokenId)), agent(record, nameOf)],
  revocation: (record, nameOf) => [
    "bad",
    "Token revoked",
    shortId(String(record.tokenId)),
    by(record, nameOf),
    record.reason,
  ],
  credential: (record, nameOf) => ["plain", "Credential made", agent(record, nameOf)],
  operator: (record, nameOf) => ["plain", "Operator enrolled", record.name, by(record, nameOf)],
  breaker: (record, nameOf) => [
    record.state === "open" ? "bad" : "good",
    `Circuit breaker ${record.state}`,
    agent(record, nameOf),
  ],
  start: () => ["plain", "Gateway started"],
  shutdown: () => ["warn", "Gateway shut down"],
  genesis: () => ["plain", "Ledger begun"],
  seal: () => ["plain", "Sealed", "the gateway signs all before this"],
  "ledger.fault": ({ fault }) => ["bad", "Ledger fault", fault],
};

/** A record in a line. Any of its text may be an agent's. */
export function describe(record: LedgerRecord, nameOf: Names): Description {
  const plain: Words = [
    "plain",
    capitalised(record.type.replace(/[.-]/, " ")),
    record.name,
    record.agentId && agent(record, nameOf),
    by(record, nameOf),
  ];
  const [tone, title, ...detail] = WORDS[record.type as RecordType]?.(record, nameOf) ?? plain;
  return { tone, title: inert(title), detail: inert(clipped(detail.filter(Boolean).join(" · "), 240)) };
}

export interface Run {
  /** The oldest of them. */
  record: LedgerRecord;
  count: number;
}

/** Commands that follow each other sooner are taken for a stream. */
const STREAM_MS = 500;

/** A stream that waits for its approval asks fifty times a second. Its neighbouring records are shown as one. */
export function runsOf(records: readonly LedgerRecord[]): Run[] {
  const runs: Run[] = [];
  for (const [index, record] of records.entries()) {
    const [run, last] = [runs.at(-1), records[index - 1]];
    if (run && last && isRepeat(record, last))
      Object.assign(run, { count: run.count + 1, record: record.seq < run.record.seq ? record : run.record });
    else runs.push({ record, count: 1 });
  }
  return runs;
}

function isRepeat(a: LedgerRecord, b: LedgerRecord): boolean {
  const repeats = (a.type === "command" && !a.discrete) || a.decision === "escalate" || a.decision === "deny";
  const same = ["type", "decision", "tokenId", "resource", "approvalId", "leaseId"].every(
    (field) => a[field] === b[field],
  );
  if (!repeats || !same || Object(a.denial).policyViolated !== Object(b.denial).policyViolated) return false;
  return Math.abs(a.at - b.at) <= STREAM_MS || JSON.stringify(a.params) === JSON.stringify(b.params);
}
