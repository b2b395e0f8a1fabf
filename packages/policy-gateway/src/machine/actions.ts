import {
  type ActionState,
  type ActionView,
  advance,
  asReported,
  BoundedMap,
  err,
  fail,
  isErr,
  isTerminal,
  type Outcome,
  ok,
  type Rank,
  type Reading,
  type Result,
  TIERS,
} from "@sint/core";
import type { HeldToken } from "../authority/held-token.js";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import type { Target } from "../policy/target.js";
import type { Asset } from "./asset.js";

export const OUTCOME_WAIT_MS = 60_000;
const MAX_AWAITED = 100_000;
const KEPT_ENDED = 10_000;
/** A record of what is done goes with a later command's commit, which would otherwise have to wait behind its sync. */
const DONE_WITH_NEXT_MS = 100;
const DONE_ALONE_MS = 250;
const PLANNING = advance("IDLE", "receive", "identify", "allow");
const [PREPARING, ACTING] = [advance(PLANNING, "prepare"), advance(PLANNING, "act")];
const CONCLUDED = Promise.resolve(ok(undefined));

/** A discrete command, from the moment it is allowed until its outcome is durable. */
export interface Action {
  readonly requestId: string;
  readonly held: HeldToken;
  readonly asset: Asset;
  readonly target: Target;
  /** Of its payload only this is kept, and only where the command is what sets the machine. */
  setpoints: Reading["setpoints"];
  readonly rank: Rank;
  /** Whether the outcome is the link's to tell, rather than the caller's. */
  readonly delivered: boolean;
  /** That of its record, if it is a later setpoint of a stream. Nobody asks after it, and its link always ends it. */
  readonly seq: number | undefined;
  readonly dueAtMs: number;
  state: ActionState;
  outcome: Outcome | undefined;
  /** Whether whoever carried it out has had their say. */
  reported: boolean;
}

export class Actions {
  readonly #open = new Map<string, Action>();
  /** Those whose outcome is due by a time, oldest first. A motion lasts as long as its lease instead. */
  readonly #awaited = new Set<Action>();
  readonly #ended = new BoundedMap<string, Action>(KEPT_ENDED);
  /** The records of the streams' setpoints that are done, and are to share one record. */
  readonly #done = new Map<HeldToken, number[]>();
  #doneSinceMs = Infinity;

  constructor(private readonly kernel: Kernel) {}

  open(
    parts: Pick<Action, "requestId" | "held" | "asset" | "target" | "rank" | "delivered" | "seq">,
    reading: Reading,
    nowMs: number,
  ): Action {
    const { requestId, held, asset, target, rank, delivered, seq } = parts;
    const state = rank === 1 ? PREPARING : ACTING;
    const setpoints = delivered || !asset.link ? asReported(target.reader, reading.setpoints) : undefined;
    const dueAtMs = nowMs + OUTCOME_WAIT_MS;
    const action = {
      requestId,
      held,
      asset,
      target,
      rank,
      delivered,
      seq,
      setpoints,
      dueAtMs,
      state,
      outcome: undefined,
      reported: false,
    };
    asset.actions.add(action);
    if (seq === undefined) this.#open.set(requestId, action);
    if (seq === undefined && reading.kind !== "motion") this.#awaited.add(action);
    if (setpoints) asset.setpoints.sent(target.resource, setpoints);
    if (nowMs - this.#doneSinceMs >= DONE_WITH_NEXT_MS) this.#recordDone();
    return action;
  }

  /** Ends an action from outside. Whether the command reached the machine is then unknown. */
  abort(action: Action, event: "abort" | "estop", detail: string): void {
    void this.#end(action, event, { status: "unknown", detail });
  }

  /** The outcome, from the link or the caller. It is never retried. */
  conclude(action: Action, outcome: Outcome): Promise<Result<void>> {
    if (action.reported) return CONCLUDED;
    action.reported = true;
    if (action.seq !== undefined && !action.outcome && outcome.status === "done")
      return this.#noteDone(action, action.seq);
    if (!action.outcome) return this.#end(action, outcome.status === "done" ? "finish" : "abort", outcome);
    action.outcome = outcome;
    return this.#record(action, action.state);
  }

  #noteDone(action: Action, seq: number): Promise<Result<void>> {
    const { asset, held, target, setpoints } = action;
    asset.actions.delete(action);
    if (setpoints) asset.setpoints.ended(target.resource, setpoints, true);
    if (this.#done.size === 0) this.#doneSinceMs = this.kernel.clock.monotonicMs();
    if (!this.#done.get(held)?.push(seq)) this.#done.set(held, [seq]);
    return CONCLUDED;
  }

  #recordDone(): void {
    for (const [{ agent, id }, commands] of this.#done) {
      void this.kernel.journal.record({ type: "done", agentId: agent.id, tokenId: id, commands });
    }
    this.#done.clear();
    this.#doneSinceMs = Infinity;
  }

  async report(caller: Caller, requestId: string, outcome: Outcome): Promise<Result<ActionView>> {
    const found = this.#find(caller, requestId);
    if (isErr(found)) return err(found.failure);
    const action = found.success;
    const { asset, target, held } = action;
    if (held.agent.id !== caller.id || action.delivered)
      return fail("FORBIDDEN", "Only whoever carried a command out reports its outcome");
    if (action.reported) return fail("REFUSED", "The outcome was reported already");
    const { supervisor } = this.kernel;
    const running = [...asset.motions.values()].some(({ command }) => command.action === action);
    const late = action.outcome !== undefined;
    const concluded = this.conclude(action, outcome);
    if (running && outcome.status !== "done") supervisor.stopMotion(asset, "COMMAND_FAILED");
    // It may have landed after the safe command.
    else if (late && outcome.status !== "failed" && (target.holds || asset.stop.emergency))
      supervisor.landedLate(asset, target);
    const written = await concluded;
    return isErr(written) ? err(written.failure) : ok(view(action));
  }

  get(caller: Caller, requestId: string): Result<ActionView> {
    const action = this.#find(caller, requestId);
    return isErr(action) ? err(action.failure) : ok(view(action.success));
  }

  /** I-G2: every action that is not terminal is rolled back, even one whose outcome is being written. */
  estop(asset: Asset): void {
    for (const action of asset.actions) {
      if (!action.outcome) this.abort(action, "estop", "ESTOP");
      else {
        action.state = advance(action.state, "estop");
        void this.#record(action, action.state);
      }
    }
    asset.actions.clear();
  }

  abortAll(detail: string): void {
    this.#recordDone();
    for (const { actions } of this.kernel.assets.all())
      for (const action of actions) this.abort(action, "abort", detail);
  }

  tick(nowMs: number): void {
    if (nowMs - this.#doneSinceMs >= DONE_ALONE_MS) this.#recordDone();
    for (const action of this.#awaited) {
      if (nowMs < action.dueAtMs && this.#awaited.size <= MAX_AWAITED) return;
      this.abort(action, "abort", "no outcome was reported in time");
    }
  }

  async #end(action: Action, event: "finish" | "abort" | "estop", outcome: Outcome): Promise<Result<void>> {
    if (action.outcome) return ok(undefined);
    const { requestId, asset, target, setpoints } = action;
    action.outcome = outcome;
    action.state = advance(action.state, event);
    this.#open.delete(requestId);
    this.#awaited.delete(action);
    this.#ended.set(requestId, action);
    if (setpoints) asset.setpoints.ended(target.resource, setpoints, event === "finish");
    action.setpoints = undefined;
    if (isTerminal(action.state)) asset.actions.delete(action);
    const written = await this.#record(action, advance(action.state, "commit"));
    if (!isErr(written)) action.state = advance(action.state, "commit");
    asset.actions.delete(action);
    return written;
  }

  #record({ requestId, held, asset, outcome }: Action, state: ActionState): Promise<Result<void>> {
    const names = { requestId, agentId: held.agent.id, tokenId: held.id, asset: asset.name };
    return this.kernel.journal.record({ type: "outcome", ...names, ...outcome, state });
  }

  #find(caller: Caller, requestId: string): Result<Action> {
    const { keys } = this.kernel;
    const action = this.#open.get(requestId) ?? this.#ended.get(requestId);
    const own = action && keys.owns(caller, { agentId: action.held.agent.id, tokenId: action.held.id });
    if (action && (own || keys.isStaff(caller))) return ok(action);
    return fail("NOT_FOUND", "There is no such action; reads, stops and streamed velocities have none");
  }
}

function view({ requestId, held, asset, rank, state, outcome }: Action): ActionView {
  return { requestId, agentId: held.agent.id, asset: asset.name, tier: TIERS[rank], state, outcome };
}
