import {
  AttributeIds,
  BrowseDirection,
  type BrowseResult,
  DataType,
  DataTypeIds,
  type DataValue,
  type NodeId,
  type ReadResponse,
  ReferenceTypeIds,
} from "node-opcua";
import { readRequest, type Upstream } from "../stack/upstream.js";

export const NODES_A_REQUEST = 100;
const ANSWER_MS = 10_000;
const CURRENT_WRITE = 2;
const MAX_SUPERTYPES = 32;

/** What a PLC says of one variable. */
export interface Variable {
  /** Undefined if it has no such node. */
  readonly type: string | undefined;
  readonly array: boolean;
  readonly isWritable: boolean;
}

function chunksOf<T>(all: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(all.length / NODES_A_REQUEST) }, (_chunk, index) =>
    all.slice(index * NODES_A_REQUEST, (index + 1) * NODES_A_REQUEST),
  );
}

/** Asks a PLC about its nodes, and writes nothing. */
export class Survey {
  readonly #types = new Map<string, Promise<string>>();

  constructor(readonly plc: Upstream) {}

  async read(
    nodeIds: readonly (NodeId | undefined)[],
    attribute = AttributeIds.Value,
  ): Promise<(DataValue | undefined)[]> {
    const values: (DataValue | undefined)[] = [];
    for (const some of chunksOf(nodeIds)) {
      const response = await this.plc.ask<ReadResponse>(
        readRequest(
          some.map((each) => each ?? 0),
          attribute,
        ),
        ANSWER_MS,
      );
      const results = (response && "results" in response && response.results) || [];
      values.push(...some.map((_id, index) => (results[index]?.statusCode.isBad() ? undefined : results[index])));
    }
    return values;
  }

  /** The built-in type in which values of a data type travel. An abstract one is Variant. */
  builtIn(dataType: NodeId): Promise<string> {
    const key = dataType.toString();
    const type = this.#types.get(key) ?? this.#climb(dataType);
    this.#types.set(key, type);
    return type;
  }

  async #climb(dataType: NodeId): Promise<string> {
    let nodeId: NodeId | undefined = dataType;
    for (let depth = 0; nodeId && depth < MAX_SUPERTYPES; depth++) {
      const standard = nodeId.namespace === 0 ? Number(nodeId.value) : Infinity;
      if (standard <= DataTypeIds.Enumeration)
        return standard === DataTypeIds.Enumeration ? "Int32" : (DataType[standard] ?? "Variant");
      const { references }: BrowseResult = await this.plc.session.browse({
        nodeId,
        browseDirection: BrowseDirection.Inverse,
        referenceTypeId: ReferenceTypeIds.HasSubtype,
      });
      nodeId = references?.[0]?.nodeId;
    }
    return "Variant";
  }

  async variables(nodeIds: readonly (NodeId | undefined)[]): Promise<Variable[]> {
    const dataTypes = await this.read(nodeIds, AttributeIds.DataType);
    const ranks = await this.read(nodeIds, AttributeIds.ValueRank);
    const levels = await this.read(nodeIds, AttributeIds.UserAccessLevel);
    const variables: Variable[] = [];
    for (const [index, dataType] of dataTypes.entries()) {
      variables.push({
        type: dataType && (await this.builtIn(dataType.value.value)),
        array: ranks[index]?.value.value >= 0,
        isWritable: (levels[index]?.value.value & CURRENT_WRITE) !== 0,
      });
    }
    return variables;
  }
}
