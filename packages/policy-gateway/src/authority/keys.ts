import { type AgentView, err, fail, fleetOf, type Identity, isErr, ok, type Result, type Role } from "@sint/core";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import { once } from "../record/journal.js";
import { ByteBudget } from "./byte-budget.js";
import { CircuitBreaker } from "./circuit-breaker.js";
import type { HeldToken } from "./held-token.js";

/** What the gateway remembers of one key. */
export class Agent {
  readonly tokens: HeldToken[] = [];
  /** The same tokens, by each asset that they name, or `*`. `FLEET.` has those that name any one of its devices. */
  readonly tokensByAsset = new Map<string, HeldToken[]>();
  readonly breaker = new CircuitBreaker();
  /** For its refusals, delegations and credentials. */
  readonly budget = new ByteBudget(4 << 20, 32);
  barred = false;
  /** Its requests whose records are not yet durable. */
  waiting = 0;

  constructor(readonly id: string) {}

  hold(held: HeldToken): void {
    this.tokens.push(held);
    const named = held.verified.grants.map(({ pattern }) => pattern[1]);
    for (const asset of new Set([...named, ...named.filter(fleetOf).map((device) => `${fleetOf(device)}.`)])) {
      const others = this.tokensByAsset.get(asset) ?? [];
      others.push(held);
      this.tokensByAsset.set(asset, others);
    }
  }
}

export type AgentOrder = "trip" | "reset" | "bar" | "unbar";

export interface StoredKey {
  readonly barred: boolean;
  readonly tripped: boolean;
}

/** Who is known to the scope, in which roles, and in what standing. */
export class Keys {
  readonly #agents = new Map<string, Agent>();

  constructor(private readonly kernel: Kernel) {}

  restore(stored: ReadonlyMap<string, StoredKey>): void {
    for (const [id, { barred, tripped }] of stored) {
      this.agent(id).barred = barred;
      if (tripped) this.agent(id).breaker.trip();
    }
  }

  agent(id: string): Agent {
    const known = this.#agents.get(id);
    if (known) return known;
    const agent = new Agent(id);
    this.#agents.set(id, agent);
    return agent;
  }

  /** Empty for a key that the scope does not know, or has barred. Barring a key bars those it delegated to. */
  roles({ id, tokenId }: Caller): Role[] {
    const { issuers, verifiers, sensors } = this.kernel.policy.spec;
    const agent = this.#agents.get(id);
    if (agent?.barred) return [];
    const configured: [Role, boolean][] = [
      ["issuer", issuers.includes(id)],
      ["operator", this.kernel.operators.has(id)],
      ["verifier", verifiers.includes(id)],
      ["sensor", Object.values(sensors).includes(id)],
    ];
    const roles = tokenId ? [] : configured.filter(([, held]) => held).map(([role]) => role);
    return agent?.tokens.some((held) => !held.barred) ? [...roles, "agent"] : roles;
  }

  /** In any role, barred or not. */
  isKnown(id: string): boolean {
    return this.roles({ id }).length > 0 || (this.#agents.get(id)?.tokens.length ?? 0) > 0;
  }

  /** Issuers, operators and verifiers may read all of the scope. */
  isStaff(caller: Caller): boolean {
    return this.roles(caller).some((role) => role !== "agent" && role !== "sensor");
  }

  requireOperator(caller: Caller): Result<void> {
    return this.roles(caller).includes("operator") ? ok(undefined) : fail("FORBIDDEN", "Only an operator may do this");
  }

  owns(caller: Caller, item: Readonly<Record<string, unknown>>): boolean {
    return item.agentId === caller.id && (!caller.tokenId || item.tokenId === caller.tokenId);
  }

  /** Whether the caller holds a token that names an asset and passes a test. */
  holdsTokenOn(caller: Caller, asset: string, test: (held: HeldToken) => boolean = () => true): boolean {
    const byAsset = this.#agents.get(caller.id)?.tokensByAsset;
    return [asset, fleetOf(asset) ?? `${asset}.`, "*"].some((name) =>
      byAsset?.get(name)?.some((held) => (caller.tokenId ?? held.id) === held.id && test(held)),
    );
  }

  /** As a sensor, or as an agent, even one whose token has ended: it still has to hear of the stop. */
  worksWith(caller: Caller, asset: string): boolean {
    const sources = this.kernel.policy.assets.get(asset)?.sources.values() ?? [];
    return this.holdsTokenOn(caller, asset) || [...sources].some(({ sensor }) => sensor === caller.id);
  }

  /** When the scope first knew a key: always, if it is configured. */
  knownSinceMs(id: string): number | undefined {
    const roles = this.roles({ id });
    if (roles.length === 0) return undefined;
    return roles[0] === "agent"
      ? this.agent(id).tokens[0]?.registeredAtMs
      : (this.kernel.operators.enrolledAtMs(id) ?? 0);
  }

  identify(caller: Caller): Identity {
    const { policy, gatewayKeyId } = this.kernel;
    const { spec, defaultAssets } = policy;
    return { id: caller.id, scope: spec.scope, roles: this.roles(caller), defaultAssets, gatewayKey: gatewayKeyId };
  }

  /** What keys are called. Only the configuration and issuers give names, so no agent can pose as another. */
  names(caller: Caller): Record<string, string> {
    const { keyNames, operators } = this.kernel;
    const named = operators.list(caller).flatMap(({ key, name }) => (name ? [[key, name]] : []));
    return this.isStaff(caller) ? { ...keyNames, ...Object.fromEntries(named) } : {};
  }

  /** Charges an agent for a record that it asks for, so that no agent can fill the disk. */
  charge(caller: Caller, bytes: number): Result<void> {
    const writable = this.kernel.journal.writable();
    if (isErr(writable) || this.isStaff(caller)) return writable;
    const [{ budget }, nowMs] = [this.agent(caller.id), this.kernel.clock.monotonicMs()];
    if (budget.isSpent(nowMs)) return fail("BUSY", "This key has caused too many records lately; wait, then try again");
    budget.spend(bytes, nowMs);
    return writable;
  }

  countBreach(agent: Agent): void {
    if (!agent.breaker.recordDenial(this.kernel.clock.monotonicMs())) return;
    this.kernel.enforce();
    void this.kernel.journal.note({ type: "breaker", agentId: agent.id, state: "open" });
  }

  view(caller: Caller, id: string): Result<AgentView> {
    const agent = this.#agents.get(id);
    const visible = agent && agent.tokens.length > 0 && (id === caller.id || this.isStaff(caller));
    if (!visible) return fail("NOT_FOUND", "There is no such agent");
    return ok({ id, breaker: agent.breaker.state(this.kernel.clock.monotonicMs()), barred: agent.barred });
  }

  async order(caller: Caller, id: string, order: AgentOrder): Promise<Result<AgentView>> {
    const permitted = this.requireOperator(caller);
    if (isErr(permitted)) return err(permitted.failure);
    const known = this.view(caller, id);
    if (isErr(known)) return known;
    const writable = this.kernel.journal.writable();
    if (isErr(writable) && (order === "reset" || order === "unbar")) return err(writable.failure);
    if (order === "bar" && this.roles({ id }).some((role) => role !== "agent")) {
      return fail("REFUSED", "This key has another role than an agent's; take that from it instead");
    }
    const agent = this.agent(id);
    if (order === "trip") agent.breaker.trip();
    else if (order === "reset") agent.breaker.reset();
    else agent.barred = order === "bar";
    this.kernel.enforce();
    const durable = this.kernel.journal.note({ type: `agent.${order}`, agentId: id, by: caller.id });
    this.kernel.journal.keep("key", id, { barred: agent.barred, tripped: agent.breaker.tripped });
    return once(durable, { id, breaker: agent.breaker.state(this.kernel.clock.monotonicMs()), barred: agent.barred });
  }
}
