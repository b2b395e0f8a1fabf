import type { Approval } from "@sint/client";
import type { ApprovalBrief } from "@sint/core";
import { inert } from "@sint/core/portable";
import { clipped, counted, duration, someOf } from "../words/amounts.js";
import type { Names } from "../words/names.js";

/** What one line says of an approval. */
export type Gist = Pick<ApprovalBrief, "agentId" | "assets" | "lease" | "command" | "setpoints">;

/** From the terms that are signed. */
export function gistOf({ agentId, assets, terms, request, reading }: Approval): Gist {
  const setpoints = Object.entries(reading?.setpoints ?? {});
  const command = terms.kind === "use" ? terms : request;
  return {
    agentId,
    assets: { first: assets.slice(0, 3), count: assets.length },
    lease: terms.kind === "lease" ? terms : undefined,
    command: command && { resource: command.resource, action: command.action, kind: reading?.kind },
    setpoints: { first: setpoints.slice(0, 3), count: setpoints.length },
  };
}

/** A resource without its scheme and asset, as its protocol spells it. */
function pathOf(resource: string): string {
  const path = resource.split("/").slice(3).join("/");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** What would be allowed. */
export function deed({ assets, lease, command, setpoints }: Gist): string {
  const subject = assets.count > assets.first.length ? counted(assets.count, "asset") : someOf(assets.first);
  if (lease) return `${lease.covers === "all" ? "command" : "move"} ${subject} for ${duration(lease.durationMs)}`;
  const path = pathOf(command?.resource ?? "");
  if (command?.kind === "motion") return `move ${subject} once, by ${inert(clipped(path, 60))}`;
  if (setpoints.count === 0)
    return `${command?.action.replaceAll("_", " ")} ${inert(clipped(path, 60))} on ${subject}, once`;
  const changes = setpoints.first.map(([name, value]) => {
    const called = name === "value" ? (path.split("/").at(-1) ?? "").replace(/^s=/, "") : name;
    return inert(`${clipped(called, 60)} to ${clipped(JSON.stringify(value), 40)}`);
  });
  const more = setpoints.count - changes.length;
  return `set ${someOf(more > 0 ? [...changes, `${more} more`] : changes, 4)} on ${subject}, once`;
}

export function isRenewal({ command }: Gist): boolean {
  return command !== undefined && command.kind === undefined;
}

export function headline(gist: Gist, nameOf: Names): string {
  if (!gist.command) return `An operator offers to let ${nameOf(gist.agentId, "agent")} ${deed(gist)}`;
  return `${nameOf(gist.agentId, "Agent")} asks to ${deed(gist)}${isRenewal(gist) ? " more" : ""}`;
}

export function tierWords({ tier, reason, quorum }: Approval): string {
  const needs = `It needs ${quorum === 1 ? "one operator" : `${quorum} operators`}.`;
  if (!reason.startsWith("the rules make it")) return `It waits because ${inert(reason)}. ${needs}`;
  const kind = tier === "T3_COMMIT" ? "irreversible, or as weakening safety" : "a change of physical state";
  return `The rules count it as ${kind}. ${needs}`;
}
