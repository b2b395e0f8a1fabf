import { type Enrolment, enrolmentStatement, err, fail, isErr, type OperatorView, ok, type Result } from "@sint/core";
import { verifySignature } from "@sint/gate-capability-tokens";
import type { Durable } from "@sint/gate-evidence-ledger";
import type { Caller } from "../caller.js";
import type { Kernel } from "../kernel.js";
import { once } from "../record/journal.js";
import { OrderIds } from "./order-ids.js";

const MAX_ENROLLED = 1024;

export interface StoredOperator {
  readonly name: string;
  readonly by: string;
  readonly at: number;
}

/** The operators: those of the configuration, and those whom an issuer has enrolled. */
export class Operators {
  readonly #enrolled = new Map<string, StoredOperator>();
  readonly #ids = new OrderIds();

  constructor(private readonly kernel: Kernel) {}

  /** An enrolment ends for good when its issuer leaves the configuration, or its key enters it. */
  restore(stored: ReadonlyMap<string, StoredOperator>): void {
    const { issuers, operators } = this.kernel.policy.spec;
    for (const [key, operator] of stored) {
      if (issuers.includes(operator.by) && !operators.includes(key)) this.#enrolled.set(key, operator);
      else void this.#end(key, operator.name, "gateway");
    }
  }

  has(key: string): boolean {
    return this.#enrolled.has(key) || this.kernel.policy.spec.operators.includes(key);
  }

  enrolledAtMs(key: string): number | undefined {
    return this.#enrolled.get(key)?.at;
  }

  /** The same for all keys of one person, so that a laptop and a tablet are no quorum. */
  personOf(key: string): string {
    return personCalled(this.#view(key).name ?? key);
  }

  list(caller: Caller): OperatorView[] {
    const { keys, policy } = this.kernel;
    const all = new Set([...policy.spec.operators, ...this.#enrolled.keys()]);
    return keys.isStaff(caller) ? [...all].map((key) => this.#view(key)) : [];
  }

  async enrol(caller: Caller, enrolment: Enrolment): Promise<Result<OperatorView>> {
    const { journal, keys, policy, time } = this.kernel;
    const { id, key, name, signature } = enrolment;
    const permitted = this.#requireIssuer(caller);
    if (isErr(permitted)) return err(permitted.failure);
    if (!verifySignature(caller.id, enrolmentStatement(policy.spec.scope, enrolment), signature))
      return fail("REFUSED", "The signature is not this issuer's over this enrolment");
    const fresh = this.#ids.check(id, time.nowMs());
    if (isErr(fresh)) return err(fresh.failure);
    if (keys.isKnown(key))
      return fail("REFUSED", "This key has a role here already; an operator needs a key of their own");
    const mistaken = this.#mistakenName(caller, enrolment);
    if (mistaken) return fail("REFUSED", mistaken);
    if (this.#enrolled.size >= MAX_ENROLLED) return fail("REFUSED", `A scope may enrol ${MAX_ENROLLED} keys at most`);
    const writable = journal.writable();
    if (isErr(writable)) return err(writable.failure);
    const operator = { name, by: caller.id, at: time.nowMs() };
    this.#ids.spend(id);
    this.#enrolled.set(key, operator);
    const durable = journal.note({ type: "operator", id, key, name, by: caller.id, signature });
    journal.keep("operator", key, operator);
    return once(durable, this.#view(key));
  }

  /** Whoever asks to be enrolled chooses the name, and a second name would be a second vote. So the issuer must say. */
  #mistakenName(caller: Caller, { name, isNewPerson }: Enrolment): string | undefined {
    const all = this.list(caller);
    const isKnown = all.some(({ key }) => this.personOf(key) === personCalled(name));
    if (isKnown)
      return isNewPerson ? `An operator is called ${name} already; a new person needs another name` : undefined;
    if (isNewPerson || all.length === 0) return undefined;
    const names = [...new Set(all.map((each) => each.name ?? each.key))].slice(0, 20).join(", ");
    return `No operator is called ${name}. If the key is of one of these, use that name: ${names}. If not, say that it is a new person (--new-person).`;
  }

  /** It takes effect before it is durable, and takes the key's votes from the approvals that still wait. */
  async remove(caller: Caller, key: string): Promise<Result<OperatorView>> {
    const { approvals, policy } = this.kernel;
    const permitted = this.#requireIssuer(caller);
    if (isErr(permitted)) return err(permitted.failure);
    if (policy.spec.operators.includes(key))
      return fail("REFUSED", "This key is in the configuration; remove it there");
    const view = this.#view(key);
    if (!this.#enrolled.delete(key)) return fail("NOT_FOUND", "There is no such operator");
    approvals.dropVotes(key);
    return once(this.#end(key, view.name, caller.id), view);
  }

  #end(key: string, name: string | undefined, by: string): Durable {
    const durable = this.kernel.journal.note({ type: "operator.removed", key, name, by });
    this.kernel.journal.keep("operator", key, null);
    return durable;
  }

  #requireIssuer(caller: Caller): Result<void> {
    const isIssuer = this.kernel.keys.roles(caller).includes("issuer");
    return isIssuer ? ok(undefined) : fail("FORBIDDEN", "Only an issuer may enrol or remove an operator");
  }

  #view(key: string): OperatorView {
    const found = this.#enrolled.get(key);
    if (!found) return { key, name: this.kernel.keyNames[key] };
    return { key, name: found.name, enrolled: { by: found.by, at: found.at } };
  }
}

function personCalled(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}
