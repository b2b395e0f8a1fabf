import { type Finding, isLoopback, urlHost } from "@sint/bridging";
import { isErr } from "@sint/core";
import { AttributeIds, NodeClass } from "node-opcua";
import { formatNodeName } from "../node-names.js";
import type { Plc } from "../plc.js";
import { rejectedFiles } from "../stack/pki.js";
import { stateOf } from "../stack/variants.js";
import { isAmong, NUMBER_TYPES } from "../values.js";
import { connect, howToTrust } from "./connect.js";
import { Survey } from "./survey.js";

const MAX_LISTED = 10;

/** Whether the PLC can be reached, and has what the configuration says. */
export async function probePlc(plc: Plc): Promise<Finding[]> {
  const { name: subject, access } = plc;
  const findings: Finding[] = [];
  const find = (status: Finding["status"], message: string) => findings.push({ subject, status, message });
  if (access.security === "none" && !isLoopback(urlHost(new URL(access.url))))
    find("warning", "its link is neither signed nor encrypted, so anyone on that network can speak as either end");
  for (const file of rejectedFiles(access.pki, "agents").slice(0, MAX_LISTED))
    find("warning", `a client was refused for its certificate; to trust it, ${howToTrust(access.pki, "agents", file)}`);
  const opened = await connect(access);
  if (isErr(opened)) return [...findings, { subject, status: "failed", message: opened.failure.message }];
  const survey = new Survey(opened.success);
  const faults = [
    ...(await writeFaults(plc, survey)),
    ...(await callFaults(plc, survey)),
    ...(await stateFaults(plc, survey)),
  ];
  await opened.success.close();
  for (const fault of faults.slice(0, MAX_LISTED)) find("failed", fault);
  if (faults.length > MAX_LISTED)
    find("failed", `${faults.length - MAX_LISTED} more of its nodes are not as configured`);
  if (faults.length === 0) find("ok", `${access.url} answers, and has every node that is configured`);
  return findings;
}

async function writeFaults({ operations, heartbeat }: Plc, survey: Survey): Promise<string[]> {
  const written = [...operations.byName.values()].flatMap(({ places, fields }) =>
    places.flatMap(({ node, attribute }, index) => (attribute ? [] : [{ node, field: fields[index] }])),
  );
  if (heartbeat) written.push({ node: heartbeat, field: undefined });
  const variables = await survey.variables(written.map(({ node }) => survey.plc.nodeIdOf(node)));
  return variables.flatMap(({ type, array, isWritable }, index) => {
    const { node, field } = written[index] as (typeof written)[number];
    const name = formatNodeName(node);
    if (!type) return `the PLC has no variable ${name}`;
    if (!isWritable) return `SINT's login may not write ${name}`;
    const fits = field
      ? type === field.type && array === field.array
      : !array && isAmong(["Boolean", ...NUMBER_TYPES], type);
    return fits || type === "Variant"
      ? []
      : `${name} is ${array ? "an array" : "a single value"} of ${type} in the PLC`;
  });
}

async function callFaults({ operations }: Plc, survey: Survey): Promise<string[]> {
  const nodes = [...operations.byName.values()].flatMap(({ method }) => (method ? [method.object, method.method] : []));
  const classes = await survey.read(
    nodes.map((node) => survey.plc.nodeIdOf(node)),
    AttributeIds.NodeClass,
  );
  return nodes.flatMap((node, index) => {
    const [isMethod, found] = [index % 2 === 1, classes[index]];
    const fits = found && isMethod === (found.value.value === NodeClass.Method);
    return fits ? [] : `the PLC has no ${isMethod ? "method" : "object"} ${formatNodeName(node)}`;
  });
}

async function stateFaults({ watch }: Plc, survey: Survey): Promise<string[]> {
  const values = await survey.read(watch.nodes.map((node) => survey.plc.nodeIdOf(node)));
  return watch.nodes.flatMap((node, index) =>
    values[index] && stateOf(values[index]) !== null ? [] : `${formatNodeName(node)} has no good single value to read`,
  );
}
