import { type Approval, type LeaseView, parseDurationMs, QUANTITIES, type Range, type Tightening } from "@sint/core";
import { connect, connectFor } from "../connect.js";
import { Halt, must, type Options, type Report, shortKey, someOf, table, timeLeft } from "../report.js";

const ENDED_AT_ONCE = 64;

interface TermOptions extends Options {
  readonly for?: string;
  readonly resource?: string[];
  readonly limit?: string[];
  readonly range?: string[];
}

function tighteningOf(options: TermOptions): Tightening {
  const limits = options.limit?.map((text) => {
    const [, name, amount] = /^(\w+)=(\d*\.?\d+)$/.exec(text) ?? [];
    const known = QUANTITIES.map(({ limit }) => limit as string);
    if (name && known.includes(name)) return [name, Number(amount)];
    throw new Halt("INVALID", `--limit ${text}: write NAME=NUMBER, where NAME is one of ${known.join(", ")}`);
  });
  const ranges = options.range?.map((text): [string, Range] => {
    const [, name, min, max] = /^(.+)=(-?\d*\.?\d+)\.\.(-?\d*\.?\d+)$/.exec(text) ?? [];
    if (name) return [name, { min: Number(min), max: Number(max) }];
    throw new Halt("INVALID", `--range ${text}: write NAME=MIN..MAX`);
  });
  return {
    ...(options.for !== undefined && { durationMs: must(parseDurationMs(options.for)) }),
    ...(options.resource && { resources: options.resource }),
    ...(limits && { limits: Object.fromEntries(limits) }),
    ...(ranges && { ranges: Object.fromEntries(ranges) }),
  };
}

function describeTerms(terms: Approval["terms"]): string {
  const humans = terms.nearHumans ? ", with humans nearby" : "";
  if (terms.kind === "use") return `once: ${terms.action} ${terms.resource} ${JSON.stringify(terms.params)}${humans}`;
  const bounds = [
    ...QUANTITIES.flatMap(({ limit, noun, unit }) =>
      terms.limits[limit] === undefined ? [] : `${noun} up to ${terms.limits[limit]} ${unit}`,
    ),
    ...Object.entries(terms.ranges).map(([name, range]) => `${name} ${JSON.stringify(range)}`),
  ];
  const what = `${terms.covers === "all" ? "T2 commands" : "motion"} on ${terms.resources.join(", ") || "the approved command"}`;
  return [`for ${terms.durationMs / 1000} s: ${what}${humans}`, ...bounds].join("; ");
}

export function describeApproval(approval: Approval): string {
  const failsafes = Object.entries(approval.failsafes).map(([asset, failsafe]) =>
    failsafe === "none"
      ? `${asset} has NONE, and runs on if SINT cannot reach it`
      : `${asset} stops by itself in ${failsafe.timeoutMs} ms`,
  );
  const rows = [
    ["  agent", `${approval.agentId}, with the token ${approval.tokenId}`],
    ["  asks", describeTerms(approval.terms)],
    ["  assets", approval.assets.length > 1 ? someOf(approval.assets) : ""],
    ["  because", approval.reason],
    ["  failsafe", failsafes.slice(0, 5).join("; ")],
    ["  votes", `${approval.votes.length} of ${approval.quorum}, ${timeLeft(approval.expiresAt)} left`],
  ];
  return table(
    [approval.tier, approval.id],
    rows.filter(([, text]) => text),
    "",
  );
}

export async function list(options: Options): Promise<Report> {
  const approvals = await (await connect(options)).approvals.list();
  return { json: approvals, text: approvals.map(describeApproval).join("\n\n") || "No approval is waiting" };
}

export async function approve(id: string, options: TermOptions & { once?: true }): Promise<Report> {
  const { approvals } = await connect(options);
  const wanted = { ...tighteningOf(options), ...(options.once && { once: true as const }) };
  const approval = await approvals.approve(
    await (Object.keys(wanted).length > 0 ? approvals.tighten(id, wanted) : approvals.get(id)),
  );
  const verdict =
    approval.status === "approved" ? "Approved" : `Counted ${approval.votes.length} of ${approval.quorum} votes`;
  return { json: approval, text: `${verdict}, ${describeTerms(approval.terms)}` };
}

export async function deny(id: string, options: Options & { reason?: string }): Promise<Report> {
  const { approvals } = await connect(options);
  return { json: await approvals.deny(await approvals.get(id), options.reason), text: `Refused the approval ${id}` };
}

function leaseReport(leases: readonly LeaseView[]): Report {
  const rows = leases.map(({ id, asset, agentId, expiresAt, terms }) => [
    id,
    asset,
    shortKey(agentId),
    timeLeft(expiresAt),
    describeTerms(terms),
  ]);
  return { json: leases, text: table(["LEASE", "ASSET", "AGENT", "LEFT", "TERMS"], rows, "No lease is live") };
}

export async function grantLease(options: TermOptions & { token: string; asset?: string[] }): Promise<Report> {
  const [client, tokenId] = await connectFor(options.token, options);
  return leaseReport(await client.leases.grant({ tokenId, assets: options.asset, ...tighteningOf(options) }));
}

export async function listLeases(options: Options): Promise<Report> {
  return leaseReport(await (await connect(options)).leases.list());
}

export async function endLease(id: string | undefined, options: Options & { token?: string }): Promise<Report> {
  if ((id === undefined) === (options.token === undefined))
    throw new Halt("INVALID", "Give either a lease's id or --token");
  const [client, tokenId] = options.token ? await connectFor(options.token, options) : [await connect(options)];
  const ids = id
    ? [id]
    : (await client.leases.list()).filter((lease) => lease.tokenId === tokenId).map((lease) => lease.id);
  if (ids.length === 0) throw new Halt("NOT_FOUND", "The token has no live lease");
  const ended: LeaseView[] = [];
  for (let from = 0; from < ids.length; from += ENDED_AT_ONCE) {
    ended.push(...(await Promise.all(ids.slice(from, from + ENDED_AT_ONCE).map((each) => client.leases.end(each)))));
  }
  return { json: ended, text: `Ended the lease on ${someOf(ended.map(({ asset }) => asset))}` };
}
