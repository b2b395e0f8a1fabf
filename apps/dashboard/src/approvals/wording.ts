import type { Approval } from "@sint/client";
import { inert } from "@sint/core/portable";
import { clipped, counted, duration, someOf } from "../words/amounts.js";
import type { Names } from "../words/names.js";

/** A resource without its scheme and asset, as its protocol spells it. */
export function pathOf(resource: string): string {
  const path = resource.split("/").slice(3).join("/");
  try {
    return inert(decodeURIComponent(path));
  } catch {
    return inert(path);
  }
}

/** What would be allowed, from the terms that are signed. */
export function deed({ terms, assets, reading }: Approval): string {
  const subject = assets.length > 3 ? counted(assets.length, "asset") : someOf(assets);
  if (terms.kind === "lease")
    return `${terms.covers === "all" ? "command" : "move"} ${subject} for ${duration(terms.durationMs)}`;
  const setpoints = Object.entries(reading?.setpoints ?? {}).map(([name, value]) => {
    const called = name === "value" ? pathOf(terms.resource).split("/").at(-1)?.replace(/^s=/, "") : name;
    return inert(`${clipped(called ?? "", 60)} to ${clipped(JSON.stringify(value), 40)}`);
  });
  if (reading?.kind === "motion") return `move ${subject} once, by ${clipped(pathOf(terms.resource), 60)}`;
  if (setpoints.length > 0) return `set ${someOf(setpoints)} on ${subject}, once`;
  return `${terms.action.replaceAll("_", " ")} ${clipped(pathOf(terms.resource), 60)} on ${subject}, once`;
}

export function isRenewal({ request, reading }: Approval): boolean {
  return request !== undefined && reading === undefined;
}

export function headline(approval: Approval, nameOf: Names): string {
  const { agentId } = approval;
  if (!approval.request) return `An operator offers to let ${nameOf(agentId, "agent")} ${deed(approval)}`;
  return `${nameOf(agentId, "Agent")} asks to ${deed(approval)}${isRenewal(approval) ? " more" : ""}`;
}

export function tierWords({ tier, reason, quorum }: Approval): string {
  const needs = `It needs ${quorum === 1 ? "one operator" : `${quorum} operators`}.`;
  if (!reason.startsWith("the rules make it")) return `It waits because ${inert(reason)}. ${needs}`;
  const kind = tier === "T3_COMMIT" ? "irreversible, or as weakening safety" : "a change of physical state";
  return `The rules count it as ${kind}. ${needs}`;
}
