import { refusalOf, type Turns } from "@sint/bridging";
import type { Command, Execution } from "@sint/core";
import type { BoundCaller, PolicyGateway } from "@sint/gate-policy-gateway";
import { ABANDONED, Batch } from "../batch.js";
import type { Answer, Call, Verdict, Write } from "../messages.js";
import { resourceAt, resourceOf } from "../node-names.js";
import type { Plc } from "../plc.js";
import { bare } from "../values.js";

const GOOD: Answer = { status: "Good", code: 0 };
const LEFT_OUT: Verdict = { refusal: { code: "ABANDONED", reason: `Nothing was sent, as ${ABANDONED.detail}` } };

/** One command, and for each item of the request that is part of it, the index of its answer. */
export interface Order {
  readonly command: Command & { readonly params: Record<string, unknown> };
  readonly items: (readonly [item: number, answer: number])[];
}

/** Nodes that are written together become one command. One that comes again starts the next. */
export function writeOrders({ name, operations }: Plc, writes: readonly (Write | null)[]): Order[] {
  const orders: Order[] = [];
  const latest = new Map<string, Order>();
  for (const [item, write] of writes.entries()) {
    if (!write) continue;
    const own = resourceAt(name, write);
    const [operation, index = 0] = operations.find(own, "write") ?? [];
    const [resource, field] = [operation?.resource ?? own, operation?.fields[index]?.name ?? "value"];
    let order = latest.get(resource);
    if (!order || Object.hasOwn(order.command.params, field)) {
      order = { command: { resource, action: "write", params: {} }, items: [] };
      latest.set(resource, order);
      orders.push(order);
    }
    order.command.params[field] = bare(write.value);
    order.items.push([item, index]);
  }
  return orders;
}

export function callOrders({ name, operations }: Plc, calls: readonly (Call | null)[]): Order[] {
  return calls.flatMap((call, item): Order | [] => {
    if (!call) return [];
    const resource = resourceOf(name, call.object, call.method);
    const fields = operations.find(resource, "call")?.[0].fields ?? [];
    const named = call.arguments.map((value, index) => [fields[index]?.name ?? `argument ${index + 1}`, bare(value)]);
    return { command: { resource, action: "call", params: Object.fromEntries(named) }, items: [[item, 0]] };
  });
}

/**
 * Has each decided, and resolves once all have been, to what will become of each. They are sent together or not at all,
 * except that a stop always passes. All are tried first with no effect, so that a refusal spends no other's approval.
 */
export async function submit(
  gateway: PolicyGateway,
  caller: BoundCaller,
  orders: readonly Order[],
  { expiresAtMs, isRefused }: { expiresAtMs: number | undefined; isRefused: boolean },
  turns: Turns,
): Promise<(Promise<Execution> | undefined)[]> {
  const executions: (Promise<Execution> | undefined)[] = orders.map(() => undefined);
  let hasOthers = false;
  for (const [index, { command }] of orders.length > 1 || isRefused ? orders.entries() : []) {
    await turns.next();
    const foreseen = gateway.foresee(caller, command);
    isRefused ||= foreseen instanceof Promise;
    if (foreseen instanceof Promise) executions[index] = foreseen;
    else if (foreseen.isStop) {
      executions[index] = gateway.forward(caller, command);
      // What came before a stop must not follow it.
      isRefused ||= hasOthers;
    } else hasOthers = true;
  }
  if (isRefused) return executions;
  const batch = new Batch(executions.filter((each) => !each).length, expiresAtMs);
  for (const [index, { command }] of orders.entries()) {
    if (executions[index]) continue;
    await turns.next();
    // One that is held for the rest does not end before they leave.
    executions[index] = gateway.forward(caller, { ...command, envelope: batch }).finally(() => batch.abandon());
  }
  return executions;
}

/** For each item of the request. */
export function verdictsOf(
  count: number,
  orders: readonly Order[],
  executions: readonly (Execution | undefined)[],
): Verdict[] {
  const verdicts = Array.from({ length: count }, () => LEFT_OUT);
  for (const [index, { items }] of orders.entries())
    for (const [item, answer] of items) verdicts[item] = verdictOf(executions[index], answer);
  return verdicts;
}

function verdictOf(execution: Execution | undefined, index: number): Verdict {
  if (!execution || execution.outcome?.detail === ABANDONED.detail) return LEFT_OUT;
  const refusal = refusalOf(execution);
  if (refusal) return { refusal };
  const { outcome, result, action } = execution;
  const answer = (result as Answer[] | undefined)?.[index] ?? (outcome?.status === "done" ? GOOD : undefined);
  if (answer) return { answer, isScaled: action === "transform" };
  return outcome?.status === "failed"
    ? { refusal: { code: "NOT_SENT", reason: `It was not sent, as ${outcome.detail}` } }
    : { refusal: { code: "UNKNOWN", reason: `Its outcome is unknown: ${outcome?.detail}` } };
}
