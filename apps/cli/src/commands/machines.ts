import type { RequestDraft, SintClient, StateReport } from "@sint/client";
import { parseStrictJson, type RetreatKind } from "@sint/core";
import { connect, connectFor, inFile } from "../connect.js";
import { type Options, print, type Report, table } from "../report.js";

type RequestOptions = Options & { token: string; human?: boolean };

async function prepare(
  resource: string,
  action: string,
  params: string | undefined,
  options: RequestOptions,
): Promise<[SintClient, RequestDraft]> {
  const parsed = params === undefined ? undefined : inFile("PARAMS", parseStrictJson(params));
  const [client, tokenId] = await connectFor(options.token, options);
  return [
    client,
    { tokenId, resource, action, params: parsed, ...(options.human && { physicalContext: { humanDetected: true } }) },
  ];
}

export async function explain(
  resource: string,
  action: string,
  params: string | undefined,
  options: RequestOptions,
): Promise<Report> {
  const [client, request] = await prepare(resource, action, params, options);
  const { subject } = await client.tokens.get(request.tokenId);
  const explanation = await client.explain({ ...request, agentId: subject });
  const { checks, assignedTier, reason, denial } = explanation;
  const steps = table(
    ["CHECK", "RESULT"],
    checks.map(({ name, result }) => [name, result]),
    "",
  );
  const verdict = [`${explanation.action} at ${assignedTier}`, denial?.policyViolated, reason]
    .filter(Boolean)
    .join(": ");
  return {
    json: explanation,
    text: `${steps}\n\n${verdict}`,
    no: explanation.action === "deny" || explanation.action === "escalate",
  };
}

export async function execute(
  resource: string,
  action: string,
  params: string | undefined,
  options: RequestOptions,
): Promise<Report> {
  const [client, request] = await prepare(resource, action, params, options);
  const execution = await client.execute(request);
  const { denial, escalation, transformations, outcome, result } = execution;
  const lines = [
    `${execution.action} at ${execution.assignedTier}`,
    denial && `${denial.policyViolated}: ${denial.reason}`,
    escalation &&
      `The approval ${escalation.approvalId} is waiting, as ${escalation.reason}; once it is granted, run this again`,
    transformations && `${transformations.reason}: ${JSON.stringify(transformations.params)}`,
    outcome && [outcome.status, outcome.detail].filter(Boolean).join(": "),
    !outcome &&
      !denial &&
      !escalation &&
      "The asset has no bridge, so nothing was sent: carry the command out yourself",
    result !== undefined && JSON.stringify(result),
  ];
  const failed =
    denial !== undefined || escalation !== undefined || (outcome !== undefined && outcome.status !== "done");
  return { json: execution, text: lines.filter(Boolean).join("\n"), no: failed };
}

export async function assets(options: Options): Promise<Report> {
  const views = await (await connect(options)).assets.list();
  const rows = views.map(({ name, devices, link, moving, latched, stop, state, silent }) => [
    name,
    link,
    latched ? "E-STOP" : devices !== undefined ? `fleet of ${devices}` : moving ? "moving" : "idle",
    stop && `${stop.status} (${stop.cause})`,
    state?.position &&
      `${state.position.x.toFixed(state.position.frame === "wgs84" ? 6 : 2)}, ${state.position.y.toFixed(state.position.frame === "wgs84" ? 6 : 2)}`,
    state?.speed && `${state.speed.linearMps.toFixed(2)} m/s`,
    silent.join(", "),
  ]);
  return {
    json: views,
    text: table(["ASSET", "LINK", "STATUS", "STOP", "POSITION", "SPEED", "SILENT"], rows, "There is no asset"),
  };
}

export async function retreat(kind: RetreatKind, asset: string, options: Options): Promise<Report> {
  const outcome = await (await connect(options)).assets.retreat(asset, kind);
  const isDone = outcome.status === "done";
  const text = isDone
    ? `${asset} has begun to ${kind}, and its leases have ended`
    : `${asset} has NOT begun to ${kind}: ${outcome.detail}`;
  return { json: outcome, text, no: !isDone };
}

export async function report(asset: string, state: string, options: Options): Promise<Report> {
  const parsed = inFile("STATE", parseStrictJson(state)) as StateReport;
  await (await connect(options)).assets.report(asset, parsed);
  return { json: {}, text: "" };
}

export async function events(options: Options & { cursor?: string }): Promise<undefined> {
  const client = await connect(options);
  await client.bearer();
  for await (const event of client.events({ cursor: options.cursor })) {
    const { at, type, cursor: _cursor, ...rest } = event;
    print({ json: event, text: `${new Date(at).toISOString()}  ${type}  ${JSON.stringify(rest)}` }, options);
  }
}
