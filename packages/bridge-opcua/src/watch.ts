import { type Flag, type ReportReader, reportReader } from "@sint/bridging";
import { err, invalidAt, isErr, ok, type Result, type SetpointValue, type StateReport, within } from "@sint/core";
import type { BridgedAsset } from "@sint/gate-policy-gateway";
import { formatNodeName, type NodeName } from "./node-names.js";
import { nodeAt, type Operation, type Operations } from "./operations.js";
import type { OpcuaEntry } from "./settings.js";

const USUAL_PERIOD_MS = 100;
const POLLS_PER_AGE = 4;

type Polled = readonly (SetpointValue | null)[];

/** The nodes that an asset's state is read from, flags first. */
export class Watch {
  readonly nodes: NodeName[] = [];
  readonly periodMs: number;
  flagCount = 0;
  /** By a node's full name, and by each way in which the configuration writes it. */
  readonly #indexes = new Map<string, number>();
  readonly #readBack: (readonly [name: string, index: number, Operation])[] = [];

  private constructor(
    private readonly reader: ReportReader,
    private readonly maxAgeMs: number,
  ) {
    this.periodMs = Math.min(USUAL_PERIOD_MS, maxAgeMs / POLLS_PER_AGE);
  }

  static compile({ reports, namespace }: OpcuaEntry, operations: Operations): Result<Watch> {
    const { permit, ...settings } = reports;
    const permits = [permit ?? []].flat().map((at): Flag => ({ at, unless: true }));
    const interlock = [...[settings.interlock ?? []].flat(), ...permits];
    const reader = reportReader({ ...settings, interlock: interlock.length > 0 ? interlock : undefined });
    if (isErr(reader)) return within(["reports"], reader.failure);
    const watch = new Watch(reader.success, reports.maxAgeMs);
    const { estop, human, speed, force, obstacle, position } = reports;
    const flags = { estop, interlock: settings.interlock, permit, human };
    const amounts = {
      speed,
      force,
      obstacle,
      position: position && [position.x, position.y, position.heading ?? []].flat(),
    };
    for (const [input, given] of Object.entries({ ...flags, ...amounts })) {
      for (const place of [given ?? []].flat()) {
        const text = typeof place === "string" ? place : place.at;
        const node = nodeAt(text, namespace, "reports", input);
        if (isErr(node)) return err(node.failure);
        const writer = operations.writerOf(node.success);
        if (writer)
          return invalidAt(["reports", input], `is what the write ${writer.name} sets; an agent's word is never state`);
        watch.#indexes.set(text, watch.#add(node.success));
      }
      if (input in flags) watch.flagCount = watch.nodes.length;
    }
    for (const operation of operations.byName.values())
      for (const [name, node] of operation.readBack) watch.#readBack.push([name, watch.#add(node), operation]);
    return ok(watch);
  }

  #add(node: NodeName): number {
    const name = formatNodeName(node);
    const index = this.#indexes.get(name) ?? this.nodes.push(node) - 1;
    this.#indexes.set(name, index);
    return index;
  }

  get state(): BridgedAsset["state"] {
    const readBack = this.#readBack.length > 0 ? [{ reports: ["setpoints"] as const, maxAgeMs: this.maxAgeMs }] : [];
    return [...this.reader.state, ...readBack];
  }

  /** `isSettled` tells the operations whose nodes no command can have changed since they were read. */
  polled(values: Polled, isSettled: (operation: Operation) => boolean): StateReport {
    const report = this.#read((index) => values[index], false);
    const shown = this.#readBack.filter(([, index]) => values[index] !== null);
    if (shown.length === 0) return report;
    const settled = shown.filter(([, , operation]) => isSettled(operation));
    return {
      ...report,
      setpoints: Object.fromEntries(settled.map(([name, index]) => [name, values[index] as SetpointValue])),
    };
  }

  unreadable(values: Polled): string[] {
    return this.#readBack.filter(([, index]) => values[index] === null).map(([name]) => name);
  }

  /** A notification may be late, so it can say only that something is unsafe. */
  notified(flag: number, value: SetpointValue): StateReport {
    return this.#read((index) => (index === flag ? value : null), true);
  }

  #read(valueAt: (index: number) => Polled[number] | undefined, isOld: boolean): StateReport {
    const state: StateReport = {};
    const lookup = (at: string) => valueAt(this.#indexes.get(at) as number) ?? undefined;
    this.reader.read(lookup, { report: (read) => Object.assign(state, read), readBack: () => undefined }, 0, isOld);
    return state;
  }
}
