import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type SintClient, SintError } from "@sint/client";
import {
  type Constraints,
  type DefaultAssets,
  type FenceSpec,
  isErr,
  type ProblemCode,
  type Result,
  type Token,
} from "@sint/core";
import { compileToken, delegateToken, isSigned, issueToken } from "@sint/gate-capability-tokens";
import { loadConfig, readKeyId, type WrittenFile } from "@sint/gateway-server";
import { connect, connectFor, isId, keyOf, readToken } from "../connect.js";
import { Halt, must, type Options, type Report, shortKey, table } from "../report.js";
import { readDraft } from "../token-file.js";
import { writeWhole } from "../write-file.js";

type SignOptions = Options & { subject: string; out: string; offline?: boolean };

export async function issue(file: string, options: SignOptions): Promise<Report> {
  const draft = readDraft(file);
  const [key, subject] = [keyOf(options), must(readKeyId(options.subject))];
  const client = options.offline ? undefined : await connect(options);
  const site = client ? await client.me() : await siteOffline(options, key.id, options.scope);
  return finish(issueToken(draft.value, { ...site, key, subject }), draft, client, options);
}

export async function delegate(parentName: string, file: string, options: SignOptions): Promise<Report> {
  if (resolve(options.out) === resolve(parentName))
    throw new Halt("INVALID", "--out names the parent's own file; choose another");
  const draft = readDraft(file);
  const [key, subject] = [keyOf(options), must(readKeyId(options.subject))];
  const [client] = options.offline ? [] : await connectFor(parentName, options);
  const parent = client && isId(parentName) ? (await client.tokens.get(parentName)).token : readToken(parentName);
  const { defaultAssets } = client ? await client.me() : await siteOffline(options, key.id, parent.scope);
  return finish(delegateToken(parent, draft.value, { key, subject, defaultAssets }), draft, client, options);
}

/** With no gateway to ask, the configuration knows the scope and its default assets, if it is at hand. */
async function siteOffline(
  options: Options,
  keyId: string,
  scope: string | undefined,
): Promise<{ scope: string; defaultAssets: DefaultAssets }> {
  const path = options.config ?? (existsSync("sint.yaml") ? "sint.yaml" : undefined);
  const policies = path ? must(await loadConfig(path)).scopes.map(({ policy }) => policy) : [];
  const policy = policies.find(({ spec }) => (scope ? spec.scope === scope : spec.issuers.includes(keyId)));
  const name = scope ?? policy?.spec.scope;
  if (!name) throw new Halt("INVALID", "Give --scope, or a configuration in which this key is an issuer");
  return { scope: name, defaultAssets: policy?.defaultAssets ?? {} };
}

async function finish(
  signed: Result<Token>,
  draft: WrittenFile,
  client: SintClient | undefined,
  { out }: SignOptions,
): Promise<Report> {
  const located = <T>(result: Result<T>) =>
    must(isErr(result) && result.failure.code !== "FORBIDDEN" ? draft.locate(result.failure) : result);
  const token = located(signed);
  located(await compileToken(token, undefined));
  // Registering comes between writing and renaming, so that a token is never live without its file.
  const register = () =>
    client?.tokens.register(token).catch((thrown) => {
      if (!(thrown instanceof SintError && thrown.path)) throw thrown;
      must(draft.locate({ code: thrown.code as ProblemCode, message: thrown.message, path: thrown.path }));
    });
  await writeWhole(out, "token", `${JSON.stringify(token)}\n`, register);
  const { geofence } = token.constraints;
  const fence = typeof geofence === "object" ? `, fenced by ${describeFence(geofence)}` : "";
  const next = client ? "" : `\nIt counts once it is registered: sint token register ${out} --key KEY`;
  return { json: token, text: `Wrote ${out}: the token ${token.id}, until ${token.expiresAt}${fence}${next}` };
}

export async function register(file: string, options: Options): Promise<Report> {
  const [client] = await connectFor(file, options);
  const summary = await client.tokens.register(readToken(file));
  return { json: summary, text: `Registered the token ${summary.id}` };
}

export async function revoke(name: string, options: Options & { reason?: string }): Promise<Report> {
  const [client, id] = await connectFor(name, options);
  return {
    json: await client.tokens.revoke(id, options.reason),
    text: `Revoked the token ${id}, and every token delegated from it`,
  };
}

/** A file is read offline. With a key, the gateway adds the token's status and what it inherits. */
export async function inspect(name: string, options: Options): Promise<Report> {
  const token = isId(name) ? undefined : readToken(name);
  const signed = token !== undefined && isSigned(token);
  if (token && !(options.key && signed)) {
    const status = signed ? "signature valid; give --key to ask the gateway whether it is live" : "SIGNATURE INVALID";
    return { json: { ...token, signed }, text: describe(token, token.constraints, status), no: !signed };
  }
  const [client, id] = await connectFor(name, options);
  const detail = await client.tokens.get(id);
  const uses = detail.usesLeft === undefined ? "" : `, ${detail.usesLeft} uses left`;
  return { json: detail, text: describe(detail.token, detail.effective, detail.status + uses) };
}

function describeFence({ include, exclude = [], frame, altitude }: FenceSpec): string {
  const band = altitude ? `, altitude ${JSON.stringify(altitude)}` : "";
  return `${include.length} included and ${exclude.length} excluded areas in ${frame}${band}`;
}

function describe(token: Token, { geofence, ...limits }: Constraints, status: string): string {
  const fence = typeof geofence === "object" ? describeFence(geofence) : geofence;
  const rows = [
    ["status", status],
    ...(["scope", "issuer", "subject", "parent", "notBefore", "expiresAt"] as const).map((key) => [key, token[key]]),
    ...token.grants.map(({ actions, resource, ranges }) => [
      "grant",
      `${actions.join(", ")} on ${resource} ${ranges ? JSON.stringify(ranges) : ""}`,
    ]),
    ...Object.entries(limits).map(([key, value]) => [key, JSON.stringify(value)]),
    ["geofence", fence],
  ];
  return table(
    ["token", token.id],
    rows.filter(([, value]) => value),
    "",
  );
}

export async function list(options: Options): Promise<Report> {
  const tokens = await (await connect(options)).tokens.list();
  const rows = tokens.map(({ id, status, subject, expiresAt, parent }) => [
    id,
    status,
    shortKey(subject),
    expiresAt,
    parent,
  ]);
  return {
    json: tokens,
    text: table(["TOKEN", "STATUS", "SUBJECT", "EXPIRES", "PARENT"], rows, "No token is registered"),
  };
}
