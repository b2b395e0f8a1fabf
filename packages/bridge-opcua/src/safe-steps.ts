import { type AssetSpec, allOk, err, hasRates, invalidAt, isErr, ok, type Result, within } from "@sint/core";
import type { Values } from "./operation-reader.js";
import { holds, type Operation, type Operations } from "./operations.js";
import type { OpcuaEntry } from "./settings.js";

export interface SafeStep {
  readonly operation: Operation;
  readonly values: Values;
  readonly stops: readonly Operation[];
  readonly tolerance: number | undefined;
}

export function compileSafeSteps(written: OpcuaEntry["safe"], operations: Operations): Result<SafeStep[]> {
  const compiled = allOk(
    written.map((each, index) => {
      const step = compileStep(each, operations);
      return isErr(step) ? within(["safe", index], step.failure) : step;
    }),
  );
  if (isErr(compiled)) return compiled;
  const steps = compiled.success;
  for (const [index, { operation, values }] of steps.entries()) {
    const earlier = steps.slice(0, index).filter((step) => step.operation === operation);
    if (earlier.some((step) => JSON.stringify(step.values) === JSON.stringify(values)))
      return invalidAt(["safe", index], "repeats an earlier step");
    if (earlier.length > 0 && operation.readBack.size > 0)
      return invalidAt(
        ["safe", index],
        `both of its values cannot be read back; give ${operation.name} readBack: false`,
      );
  }
  for (const each of operations.byName.values()) {
    const needsOne = holds(each) || each.rule.stop === "safeValue";
    if (needsOne && !steps.some(({ operation, stops }) => operation === each || stops.includes(each)))
      return invalidAt(["safe"], `needs a step that ends ${each.name}, or names it in its stops`);
  }
  return compiled;
}

function compileStep(
  { write, call, value, values, stops, tolerance }: OpcuaEntry["safe"][number],
  { byName }: Operations,
): Result<SafeStep> {
  if ((write === undefined) === (call === undefined)) return invalidAt([], "expected either write or call");
  const action = write === undefined ? "call" : "write";
  const operation = byName.get((write ?? call) as string);
  if (operation?.action !== action) return invalidAt([action], `is not among the ${action}s`);
  if (value !== undefined && values) return invalidAt(["values"], "give either value or values");
  const key = value === undefined ? "values" : "value";
  const reading = operation.reader.read(values ?? (value === undefined ? {} : { value }), operation.resource);
  if (isErr(reading)) return invalidAt([key], reading.failure);
  if (hasRates(reading.success)) return invalidAt([key], "is itself a motion");
  const others = allOk(
    stops.map((name, index) => {
      const other = byName.get(name);
      return other ? ok(other) : invalidAt(["stops", index], "is not among the writes and calls");
    }),
  );
  if (isErr(others)) return err(others.failure);
  return ok({ operation, values: reading.success.params as Values, stops: others.success, tolerance });
}

/** Whether it is sent whenever authority ends, and not only on an e-stop. */
export function endsMotion({ operation, stops }: SafeStep): boolean {
  return holds(operation) || operation.rule.stop === "always" || stops.length > 0;
}

export function safeCommandOf({ operation, values, stops, tolerance }: SafeStep): AssetSpec["safeCommands"][number] {
  const { resource, action } = operation;
  return { resource, action, params: values, stops: stops.map((each) => each.resource), tolerance };
}
