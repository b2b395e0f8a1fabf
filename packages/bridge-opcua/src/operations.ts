import { allOk, err, invalidAt, isErr, ok, type Reader, type Result, type Rule, within } from "@sint/core";
import type { Job } from "./messages.js";
import { type NodeName, type Place, parseNodeName, resourceAt, resourceOf } from "./node-names.js";
import { type Field, operationReader, type Values } from "./operation-reader.js";
import type { OpcuaEntry, PlacedSettings, RuleSettings } from "./settings.js";
import { isAmong, PLAIN_TYPES, typed } from "./values.js";

/** A write or a call that the configuration names. Nothing else reaches the PLC. */
export interface Operation {
  readonly name: string;
  readonly action: "write" | "call";
  readonly resource: string;
  readonly fields: readonly Field[];
  /** Of a write, for each field. */
  readonly places: readonly (Place & { readonly resource: string })[];
  readonly method: { readonly object: NodeName; readonly method: NodeName } | undefined;
  readonly rule: RuleSettings;
  readonly reader: Reader;
  /** The nodes that show its values, by their names in reports. */
  readonly readBack: ReadonlyMap<string, NodeName>;
}

export function nodeAt(text: string, namespace: string | undefined, ...path: PropertyKey[]): Result<NodeName> {
  const name = parseNodeName(text, namespace);
  return isErr(name) ? invalidAt(path, name.failure) : ok(name.success);
}

/** Whether its commands end with their authority. */
export function holds({ reader, rule }: Operation): boolean {
  return reader.moves || rule.reverts === true;
}

export function jobOf({ fields, places, method }: Operation, values: Values): Job {
  const all = fields.map((field) => typed(values[field.name] as Values[string], field));
  if (method) return { calls: [{ ...method, arguments: all }] };
  return {
    writes: places.map(({ node, attribute, indexRange }, index) => ({
      node,
      attribute,
      indexRange,
      value: all[index] as never,
    })),
  };
}

export function rulesOf({ action, resource, places, rule, reader }: Operation): (Rule & { reader?: Reader })[] {
  const stop = rule.stop === "always" ? undefined : rule.stop;
  const parts = places.slice(1).map((place) => ({ resource: place.resource, actions: [action], tier: rule.tier }));
  return [{ ...rule, stop, resource, actions: [action], reader }, ...parts];
}

export class Operations {
  readonly byName = new Map<string, Operation>();
  /** By action and resource, with the index of the field that a node is. */
  readonly #byResource = new Map<string, readonly [Operation, field: number]>();

  static compile(asset: string, { writes, calls, namespace }: OpcuaEntry): Result<Operations> {
    const operations = new Operations();
    const attempts = [
      ...Object.entries(writes).map(
        ([name, each]) => ["writes", name, compileWrite(asset, name, each, namespace)] as const,
      ),
      ...Object.entries(calls).map(
        ([name, each]) => ["calls", name, compileCall(asset, name, each, namespace)] as const,
      ),
    ];
    for (const [section, name, attempt] of attempts) {
      if (isErr(attempt)) return within([section, name], attempt.failure);
      const twin = operations.#add(attempt.success);
      if (twin) return invalidAt([section, name], `has the name or a node of the ${twin.action} ${twin.name}`);
    }
    return ok(operations);
  }

  /** Returns the one that it clashes with. */
  #add(operation: Operation): Operation | undefined {
    const { name, action, resource, places } = operation;
    if (this.byName.has(name)) return this.byName.get(name);
    this.byName.set(name, operation);
    for (const [index, each] of (places.length > 0 ? places : [{ resource }]).entries()) {
      const twin = this.find(each.resource, action);
      if (twin) return twin[0];
      this.#byResource.set(`${action} ${each.resource}`, [operation, index]);
    }
    return undefined;
  }

  /** One that writes the node, or a part of it. */
  writerOf([namespace, id]: NodeName): Operation | undefined {
    return [...this.byName.values()].find(({ places }) =>
      places.some(({ node }) => node[0] === namespace && node[1] === id),
    );
  }

  find(resource: string, action: string): readonly [Operation, field: number] | undefined {
    return this.#byResource.get(`${action} ${resource}`);
  }
}

function ruleOf({
  tier,
  frame,
  altitudeReference,
  speedMps,
  humanSpeedMps,
  stop,
  reverts,
}: RuleSettings): RuleSettings {
  return { tier, frame, altitudeReference, speedMps, humanSpeedMps, stop, reverts };
}

function compileWrite(
  asset: string,
  name: string,
  settings: OpcuaEntry["writes"][string],
  namespace: string | undefined,
): Result<Operation> {
  const members: (PlacedSettings & Field)[] =
    "nodes" in settings
      ? Object.entries(settings.nodes).map(([key, each]) => ({ ...each, name: key, path: ["nodes", key] }))
      : [{ ...settings, name: "value", path: [] }];
  const places = allOk(
    members.map(({ node: text, attribute, indexRange, path }) => {
      const node = nodeAt(text, namespace, ...path, "node");
      if (isErr(node)) return err(node.failure);
      const place = { node: node.success, attribute, indexRange };
      return ok({ ...place, resource: resourceAt(asset, place) });
    }),
  );
  if (isErr(places)) return err(places.failure);
  const [first] = places.success;
  if (!first) return invalidAt(["nodes"], "needs at least one");
  const fields = members.map((each) => {
    const showsItself = isSetpoint(each) && !each.attribute && !each.indexRange;
    return { ...each, readBack: each.readBack ?? (showsItself && each.node) };
  });
  const known = { name, action: "write", resource: first.resource, places: places.success, method: undefined } as const;
  return finish({ ...known, fields, rule: ruleOf(settings) }, namespace);
}

function compileCall(
  asset: string,
  name: string,
  settings: OpcuaEntry["calls"][string],
  namespace: string | undefined,
): Result<Operation> {
  const method = allOk({
    object: nodeAt(settings.object, namespace, "object"),
    method: nodeAt(settings.method, namespace, "method"),
  });
  if (isErr(method)) return err(method.failure);
  const fields = Object.entries(settings.arguments).map(([key, each]) => ({
    ...each,
    name: key,
    path: ["arguments", key],
  }));
  const resource = resourceOf(asset, method.success.object, method.success.method);
  return finish(
    { name, action: "call", resource, places: [], method: method.success, fields, rule: ruleOf(settings) },
    namespace,
  );
}

function isSetpoint({ type, array }: Field): boolean {
  return !array && isAmong(PLAIN_TYPES, type);
}

function finish(known: Omit<Operation, "reader" | "readBack">, namespace: string | undefined): Result<Operation> {
  const [readBack, reportedAs] = [new Map<string, NodeName>(), new Map<string, string>()];
  for (const field of known.fields) {
    if (!field.readBack) continue;
    if (!isSetpoint(field)) return invalidAt([...field.path, "readBack"], "needs a single number, string or Boolean");
    const node = nodeAt(field.readBack, namespace, ...field.path, "readBack");
    if (isErr(node)) return err(node.failure);
    const name = field.name === "value" ? known.name : `${known.name}/${field.name}`;
    reportedAs.set(field.name, name);
    readBack.set(name, node.success);
  }
  const parts = known.places.slice(1).map(({ resource }) => ({ resource, action: "write" }));
  const reader = operationReader(known.fields, known.rule, parts.length > 0 ? parts : undefined, reportedAs);
  return isErr(reader) ? err(reader.failure) : ok({ ...known, reader: reader.success, readBack });
}
