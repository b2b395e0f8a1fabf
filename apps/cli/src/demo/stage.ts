import { setTimeout as delay } from "node:timers/promises";
import type { Approval } from "@sint/client";
import { describeApproval } from "../commands/approvals.js";
import { Halt } from "../report.js";
import type { DemoSite } from "./site.js";

const PATIENCE_MS = 20_000;

export interface Audience {
  say(text: string): void;
  /** Whether the operator of this name approves. */
  consents(operator: string): Promise<boolean>;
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

  async vote({ id }: Pick<Approval, "id">, operator: "operator-1" | "operator-2"): Promise<boolean> {
    const { approvals } = this.site.as(operator);
    const approval = await approvals.get(id);
    this.say(describeApproval(approval));
    const consents = await this.audience.consents(operator);
    await (consents ? approvals.approve(approval) : approvals.deny(approval));
    this.say(`${operator} signs ${consents ? "an approval" : "a refusal, and the command never leaves"}.`);
    return consents;
  }
}
