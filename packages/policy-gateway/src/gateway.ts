import {
  type Clock,
  type Command,
  type Execution,
  type Explanation,
  err,
  generateUUIDv7,
  isErr,
  MAX_RESOURCE_LENGTH,
  ok,
  type PolicyDecision,
  type PolicyInput,
  pause,
  type Result,
  requestSchema,
  type Scope,
  type SintRequest,
  statement,
  systemClock,
  validate,
} from "@sint/core";
import type { SigningKey } from "@sint/gate-capability-tokens";
import { EvidenceLedger } from "@sint/gate-evidence-ledger";
import type { Store } from "@sint/persistence";
import type { BoundCaller, Caller } from "./caller.js";
import { type Carriage, DECIDE, DELIVER, type Foreseen } from "./carriage.js";
import { decide } from "./decision/decide.js";
import { gather } from "./decision/gather.js";
import { Dispatcher } from "./dispatcher.js";
import { explain } from "./explain.js";
import { Kernel } from "./kernel.js";
import type { PolicyPlugin } from "./plugin.js";
import { type Bridges, Policy } from "./policy/policy.js";
import { recover } from "./recovery.js";
import { TICK_MS } from "./timing.js";

/** How long a shutdown waits for its safe commands to be confirmed. */
const SHUTDOWN_WAIT_MS = 1500;

export interface GatewayOptions {
  readonly policy: PolicyInput;
  readonly store: Store;
  /** Signs the ledger's checkpoints. */
  readonly key: SigningKey;
  /** By asset. An asset with none is worked by its caller. */
  readonly bridges?: Bridges;
  readonly plugins?: readonly PolicyPlugin[];
  /** What to call keys, by their ids. Operators' keys of one name have one vote. */
  readonly keyNames?: Readonly<Record<string, string>>;
  readonly clock?: Clock;
}

export interface Forwarding {
  /** False for what is only decided, such as a subscription. */
  readonly deliver?: boolean;
  /** Where the client may send the command again. Under the same id it is carried out and charged once. */
  readonly requestId?: string;
  readonly foreseen?: Foreseen;
}

type Face<Part extends keyof Kernel, Methods extends keyof Kernel[Part]> = Pick<Kernel[Part], Methods>;

/** The gateway of one scope. */
export class PolicyGateway {
  readonly scope: Scope;
  readonly keys: Face<"keys", "roles" | "identify" | "names" | "worksWith" | "knownSinceMs" | "view" | "order">;
  readonly operators: Face<"operators", "list" | "enrol" | "remove">;
  readonly tokens: Face<"tokens", "register" | "revoke" | "get" | "list" | "isLive" | "grants">;
  readonly credentials: Face<
    "credentials",
    "create" | "renew" | "remove" | "authenticate" | "callerOf" | "usernames" | "signingKeyOf"
  >;
  readonly approvals: Face<"approvals", "list" | "queue" | "get" | "propose" | "tighten" | "vote">;
  readonly leases: Face<"leases", "list" | "release">;
  readonly estop: Face<"estop", "raise" | "reset" | "list">;
  readonly assets: Face<"assets", "list" | "get" | "report" | "abandon" | "cancel" | "isHolder">;
  readonly retreats: Face<"retreats", "order">;
  readonly actions: Face<"actions", "get" | "report">;
  readonly records: Face<"records", "query" | "export" | "checkpoint" | "proveInclusion" | "proveConsistency">;
  readonly events: Face<"events", "listen">;
  readonly #kernel: Kernel;
  readonly #dispatcher: Dispatcher;
  readonly #stopTicking: () => void;
  #closed: Promise<void> | undefined;

  private constructor(kernel: Kernel) {
    this.#kernel = kernel;
    this.#dispatcher = new Dispatcher(kernel);
    this.scope = kernel.policy.spec.scope;
    this.keys = kernel.keys;
    this.operators = kernel.operators;
    this.tokens = kernel.tokens;
    this.credentials = kernel.credentials;
    this.approvals = kernel.approvals;
    this.leases = kernel.leases;
    this.estop = kernel.estop;
    this.assets = kernel.assets;
    this.retreats = kernel.retreats;
    this.actions = kernel.actions;
    this.records = kernel.records;
    this.events = kernel.events;
    this.#stopTicking = kernel.clock.every(TICK_MS, () => kernel.tick());
  }

  static async open(options: GatewayOptions): Promise<Result<PolicyGateway>> {
    const kernel = await openKernel(options);
    return isErr(kernel) ? err(kernel.failure) : ok(new PolicyGateway(kernel.success));
  }

  /** Why it can take nothing but stops at present. */
  get fault(): string | undefined {
    return this.#kernel.closing ? "the gateway is shutting down" : this.#kernel.ledger.fault;
  }

  /** The gateway's Unix time, which never steps back. */
  nowMs(): number {
    return this.#kernel.time.nowMs();
  }

  /**
   * I-G1: makes every decision on a request. It resolves once the decision is durable, and never rejects.
   * `caller` is who the transport has proved is asking.
   */
  intercept(input: SintRequest, caller: Caller, carriage: Carriage = DECIDE): Promise<PolicyDecision> {
    const request = checked(input, carriage);
    if (isErr(request))
      return this.#dispatcher.malformed(this.#kernel.keys.agent(caller.id), input, request.failure.message);
    const facts = gather(this.#kernel, request.success, caller, carriage);
    return this.#dispatcher.carryOut(request.success, facts, decide(request.success, facts), carriage);
  }

  /** As `intercept`, and then delivers an allowed command through the asset's bridge, if it has one. */
  execute(request: SintRequest, caller: Caller): Promise<Execution> {
    return this.intercept(request, caller, DELIVER);
  }

  /** For a bridge: what an ordinary client sent under a credential. */
  forward(caller: BoundCaller, command: Command, how: Forwarding = {}): Promise<Execution> {
    const { deliver = true, foreseen, requestId = foreseen?.requestId } = how;
    const carriage = { deliver, ownId: !requestId, onWire: true, envelope: command.envelope, foreseen } as const;
    return this.intercept(this.#requestOf(caller, command, requestId), caller, carriage);
  }

  /**
   * For a protocol that answers a command before its client releases it. A refusal is recorded like any other. What would
   * pass has no effect yet: `forward` judges it again, and denies it if its asset has been stopped in between.
   */
  foresee(caller: BoundCaller, command: Command): Foreseen | Promise<PolicyDecision> {
    const request = this.#requestOf(caller, command, undefined);
    const carriage = { deliver: false, ownId: true, onWire: true, envelope: command.envelope } as const;
    if (isErr(checked(request, carriage))) return this.intercept(request, caller, carriage);
    const facts = gather(this.#kernel, request, caller, carriage);
    const verdict = decide(request, facts);
    if (verdict.action === "deny" || verdict.action === "escalate")
      return this.#dispatcher.carryOut(request, facts, verdict, DECIDE);
    const isStop = verdict.action === "stop";
    return { requestId: request.requestId, epoch: facts.asset?.epoch, isStop, atMs: facts.monotonicMs } as Foreseen;
  }

  #requestOf(
    { id, tokenId }: BoundCaller,
    { resource, action, params }: Command,
    given: string | undefined,
  ): SintRequest {
    return { requestId: given ?? generateUUIDv7(this.nowMs()), agentId: id, tokenId, resource, action, params };
  }

  /** Judges a request without effect. Issuers, operators and verifiers may ask on any agent's behalf. */
  explain(input: SintRequest, caller: Caller): Result<Explanation> {
    const parsed = validate(requestSchema, input);
    if (isErr(parsed)) return err(parsed.failure);
    return ok(explain(this.#kernel, parsed.success, caller));
  }

  /** Stops what is moving, waits a little for that to be confirmed, and writes out the ledger. The store stays open. */
  close(): Promise<void> {
    this.#closed ??= this.#shutDown();
    return this.#closed;
  }

  async #shutDown(): Promise<void> {
    const { supervisor, leases, actions, assets, journal, ledger, estop, clock } = this.#kernel;
    this.#kernel.closing = true;
    supervisor.haltAllMoving("SHUTDOWN");
    leases.endAll("SHUTDOWN");
    const deadlineMs = clock.monotonicMs() + SHUTDOWN_WAIT_MS;
    while (!supervisor.settled && clock.monotonicMs() < deadlineMs) await pause(clock, TICK_MS);
    actions.abortAll("SHUTDOWN");
    await Promise.all(assets.all().map(({ link }) => link?.close()));
    void journal.note({ type: "shutdown" });
    await Promise.all([ledger.drained(), estop.saved()]);
    this.#stopTicking();
  }
}

/** Of a request that a bridge had made, a client wrote only the resource and the params. */
function checked(input: SintRequest, { onWire }: Carriage): Result<SintRequest> {
  return onWire && input.resource.length <= MAX_RESOURCE_LENGTH ? ok(input) : validate(requestSchema, input);
}

export async function openKernel({
  store,
  key,
  bridges,
  plugins = [],
  keyNames = {},
  clock = systemClock,
  ...options
}: GatewayOptions): Promise<Result<Kernel>> {
  const policy = Policy.compile(options.policy, bridges);
  if (isErr(policy)) return err(policy.failure);
  const { scope } = policy.success.spec;
  const size = await store.size(scope);
  if (isErr(size)) return err(size.failure);
  // Before the first record, so that a crash between the two cannot leave a ledger without its latches.
  const latches = await store.readLatches(scope);
  if (size.success === 0 && !isErr(latches) && latches.success === undefined) await store.writeLatches(scope, "[]");
  const ledger = await EvidenceLedger.open({ store, scope, key, clock });
  if (isErr(ledger)) return err(ledger.failure);
  const kernel = new Kernel(
    policy.success,
    store,
    ledger.success,
    clock,
    plugins,
    key.id,
    key.sign(statement("credentials", { scope })),
    keyNames,
  );
  ledger.success.onFault = (fault) => {
    if (fault) kernel.supervisor.haltAllMoving("LEDGER_UNAVAILABLE");
    void kernel.journal.note({ type: fault ? "ledger.fault" : "ledger.recovered", fault });
  };
  const recovered = await recover(kernel, size.success);
  if (isErr(recovered)) return err(recovered.failure);
  kernel.assets.openLinks();
  return ok(kernel);
}
