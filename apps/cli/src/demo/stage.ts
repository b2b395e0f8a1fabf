import { setTimeout as delay } from "node:timers/promises";
import type { Approval } from "@sint/client";
import { describeApproval } from "../commands/approvals.js";
import { Halt } from "../report.js";
import type { DemoSite } from "./site.js";

const PATIENCE_MS = 20_000;

export interface Audience {
  say(text: string): void;
  /** Whether the operator of this name approves. */
  consents(operator: string, signal: AbortSignal): Promise<boolean>;
}

export async function until<T>(what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const startMs = performance.now(); performance.now() - startMs < PATIENCE_MS; await delay(10)) {
    const found = await look();
    if (found) return found;
  }
  throw new Halt("UNAVAILABLE", `The demo waited in vain for ${what}`);
}

/** What every part of the tour has: the site, an audience to tell, and its operators to ask. */
export class Stage {
  #steps = 0;

  constructor(
    readonly site: DemoSite,
    private readonly audience: Audience,
  ) {}

  step(title: string): void {
    this.audience.say(`\n${++this.#steps}. ${title}`);
  }

  say(text: string): void {
    this.audience.say(text.replace(/^/gm, "   "));
  }

  /** Asks the first operator who has yet to vote. */
  async vote({ id }: Pick<Approval, "id">): Promise<boolean> {
    const approval = await this.site.as("root").approvals.get(id);
    const operator = approval.votes.includes((await this.site.as("operator-1").me()).id) ? "operator-2" : "operator-1";
    const { approvals } = this.site.as(operator);
    this.say(describeApproval(approval));
    const asking = new AbortController();
    const consents = await Promise.race([
      this.audience.consents(operator, asking.signal),
      this.#answeredElsewhere(approval, asking.signal),
    ]).finally(() => asking.abort());
    if (typeof consents === "object") {
      this.say(`\nIt is now ${consents.status}, with ${consents.votes.length} of ${consents.quorum} votes.`);
      return consents.status === "approved" || consents.status === "waiting";
    }
    await (consents ? approvals.approve(approval) : approvals.deny(approval));
    this.say(`${operator} signs ${consents ? "an approval" : "a refusal, and the command never leaves"}.`);
    return consents;
  }

  /** By a vote in the dashboard, or by the end of its time. */
  async #answeredElsewhere({ id, votes }: Approval, signal: AbortSignal): Promise<Approval> {
    for (;;) {
      await delay(100, undefined, { signal });
      const approval = await this.site.as("root").approvals.get(id);
      if (approval.status !== "waiting" || approval.votes.length > votes.length) return approval;
    }
  }
}
