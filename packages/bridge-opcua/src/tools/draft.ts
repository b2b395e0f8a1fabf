import type { Draft } from "@sint/bridging";
import { encodeSegment, err, fail, isErr, messageOf, ok, type Range, type Result } from "@sint/core";
import { UNITS } from "@sint/gate-policy-gateway";
import { type Argument, NodeClass, ObjectIds, resolveNodeId } from "node-opcua";
import { Document, type Node } from "yaml";
import { formatNodeName, type NodeName, parseNodeName, resourceOf } from "../node-names.js";
import type { Plc } from "../plc.js";
import { MAX_OPERATIONS } from "../settings.js";
import { isAmong, NUMBER_TYPES, TYPES } from "../values.js";
import { connect } from "./connect.js";
import { crawl, type Found } from "./crawl.js";
import { Survey } from "./survey.js";

const MAX_GRANTS = 1000;
const PHYSICAL = ["speed", "force", "torque"] as const;

/** A write or a call, as the entry would have it. */
interface Item {
  readonly section: "writes" | "calls";
  readonly name: string;
  readonly nodes: readonly NodeName[];
  readonly settings: object;
  readonly range?: Range | undefined;
  readonly remark?: string | undefined;
}

export async function draftPlc(
  { name: asset, access, settings }: Plc,
  from: string | undefined,
): Promise<Result<Draft>> {
  const start = from === undefined ? undefined : parseNodeName(from, settings.namespace);
  if (start && isErr(start)) return fail("INVALID", `--from: ${start.failure}`);
  const opened = await connect(access);
  if (isErr(opened)) return fail("UNAVAILABLE", `${asset}: ${opened.failure.message}`);
  const plc = opened.success;
  try {
    const found = await crawl(
      plc,
      start ? (plc.nodeIdOf(start.success) ?? resolveNodeId(0)) : resolveNodeId(ObjectIds.ObjectsFolder),
    );
    if (isErr(found)) return err(found.failure);
    const drafter = new Drafter(new Survey(plc), settings.namespace);
    const items = [...(await drafter.writes(found.success)), ...(await drafter.calls(found.success))];
    if (!plc.isOpen) return fail("UNAVAILABLE", `${asset}: the link to the PLC dropped`);
    if (items.length > MAX_OPERATIONS || items.filter(({ range }) => range).length > MAX_GRANTS)
      return fail("TOO_LARGE", `${items.length} writes and calls are too many for one draft; start lower with --from`);
    const namespaces = new Set(found.success.flatMap(({ nodeId }) => plc.nameOf(nodeId)?.[0] ?? []));
    return ok(draftOf(asset, items, [...namespaces]));
  } catch (thrown) {
    return fail("UNAVAILABLE", `${asset}: the PLC could not be browsed: ${messageOf(thrown)}`);
  } finally {
    await plc.close();
  }
}

class Drafter {
  readonly #names = new Set<string>();

  constructor(
    private readonly survey: Survey,
    private readonly usual: string | undefined,
  ) {}

  #nameOf({ parent, browseName }: Found): string {
    const base =
      [parent?.browseName, browseName]
        .filter(Boolean)
        .join(".")
        .replace(/[^\w.-]+/g, "_")
        .slice(-56) || "node";
    let name = base;
    for (let count = 2; this.#names.has(name); count++) name = `${base}-${count}`;
    this.#names.add(name);
    return name;
  }

  async writes(all: readonly Found[]): Promise<Item[]> {
    const { survey } = this;
    const found = all.filter(({ nodeClass }) => nodeClass === NodeClass.Variable);
    const variables = await survey.variables(found.map(({ nodeId }) => nodeId));
    const writable = found.flatMap((each, index) => {
      const [{ type = "", array = false, isWritable = false } = {}, node] = [
        variables[index],
        survey.plc.nameOf(each.nodeId),
      ];
      return isWritable && node && isAmong(TYPES, type) ? { ...each, node, type, array } : [];
    });
    const ranges = await survey.read(writable.map(({ properties }) => properties.get("EURange")));
    const units = await survey.read(writable.map(({ properties }) => properties.get("EngineeringUnits")));
    return writable.map((each, index) => {
      const { node, type, array } = each;
      const { low, high } = Object(ranges[index]?.value.value);
      const unit: string | undefined = units[index]?.value.value?.displayName?.text?.slice(0, 128) || undefined;
      const isRanged =
        !array && isAmong(NUMBER_TYPES, type) && Number.isFinite(low) && Number.isFinite(high) && low < high;
      const quantity = PHYSICAL.find((name) => Object.hasOwn(UNITS[name] ?? {}, unit ?? ""));
      const isWhole = array || type === "ExtensionObject";
      return {
        section: "writes",
        name: this.#nameOf(each),
        nodes: [node],
        settings: {
          node: formatNodeName(node, this.usual),
          type,
          array: array || undefined,
          unit,
          tier: isWhole ? "T3_COMMIT" : undefined,
        },
        range: isRanged ? { min: low, max: high } : undefined,
        remark: isWhole
          ? "it may hold nodes that have limits of their own"
          : quantity && `if it moves the machine, add quantity: ${quantity}`,
      };
    });
  }

  async calls(all: readonly Found[]): Promise<Item[]> {
    const { survey } = this;
    const found = all.filter(({ nodeClass }) => nodeClass === NodeClass.Method);
    const inputs = await survey.read(found.map(({ properties }) => properties.get("InputArguments")));
    const items: Item[] = [];
    for (const [index, each] of found.entries()) {
      const [object, method] = [each.parent && survey.plc.nameOf(each.parent.nodeId), survey.plc.nameOf(each.nodeId)];
      const fields: Record<string, { type: string; array: true | undefined }> = {};
      for (const [place, { name, dataType, valueRank }] of (
        (inputs[index]?.value.value ?? []) as Argument[]
      ).entries()) {
        const key =
          name && /^[A-Za-z]\w{0,59}$/.test(name) && !Object.hasOwn(fields, name) ? name : `argument${place + 1}`;
        fields[key] = { type: await survey.builtIn(dataType), array: valueRank >= 0 || undefined };
      }
      if (!object || !method || !Object.values(fields).every(({ type }) => isAmong(TYPES, type))) continue;
      const named = { object: formatNodeName(object, this.usual), method: formatNodeName(method, this.usual) };
      const settings = { ...named, arguments: Object.keys(fields).length > 0 ? fields : undefined, tier: "T3_COMMIT" };
      items.push({ section: "calls", name: this.#nameOf(each), nodes: [object, method], settings });
    }
    return items;
  }
}

/** The token grants a write only where the PLC gives a range. The others are there as comments. */
function draftOf(asset: string, items: readonly Item[], namespaces: readonly string[]): Draft {
  const style = { lineWidth: 0 };
  const entry = new Document({});
  entry.commentBefore = ` For the entry of ${asset} in sint.yaml. Keep only what agents may do, check each tier, and add safe and reports.`;
  for (const { section, name, settings, remark } of items) {
    const node: Node = entry.createNode(settings, { flow: true });
    node.comment = remark && ` ${remark}`;
    entry.setIn([section, name], node);
  }
  const grantOf = ({ section, nodes, range }: Item) => ({
    resource: resourceOf(asset, ...nodes),
    actions: [section === "writes" ? "write" : "call"],
    ranges: range && { value: range },
  });
  const reads = namespaces.map((uri) => ({ resource: `opcua://${asset}/${encodeSegment(uri)}/*`, actions: ["read"] }));
  const line = (grant: object) => `- ${new Document(grant, { flow: true }).toString(style).trim()}\n`;
  const ranged = items.filter(({ range }) => range);
  const token = [
    "# The ranges are the PLC's own. Narrow them to what this agent needs.\nexpiresIn: 8h\ngrants:\n",
    ...[...reads, ...ranged.map(grantOf)].map((grant) => `  ${line(grant)}`),
    ...items.filter(({ range }) => !range).map((item) => `  # ${line(grantOf(item))}`),
  ].join("");
  const writes = items.filter(({ section }) => section === "writes").length;
  const summary = `${writes} writes, ${ranged.length} of them with a range, and ${items.length - writes} calls`;
  return { entry: entry.toString(style), token, summary };
}
