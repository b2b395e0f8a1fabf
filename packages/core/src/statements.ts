import { canonicalJson } from "./canonical-json.js";
import type { Approval } from "./schemas/approval.js";
import type { Enrolment } from "./schemas/operator.js";
import type { Latch, Retreat } from "./schemas/views.js";

/** Every signature starts with a tag of its own, so that none can stand in for one of another kind. */
export function statement(
  kind: "token" | "login" | "vote" | "reset" | "retreat" | "enrolment" | "seal" | "credentials",
  content: object,
): Uint8Array {
  return new TextEncoder().encode(`sint/${kind}/v1\n${canonicalJson(content)}`);
}

export function loginStatement(challenge: string, scope: string | undefined): Uint8Array {
  return statement("login", { challenge, scope });
}

export function voteStatement(approval: Approval, approve: boolean): Uint8Array {
  const { id, scope, tokenId, assets, tier, terms } = approval;
  return statement("vote", { id, scope, tokenId, assets, tier, terms, approve });
}

export function resetStatement(latch: Latch): Uint8Array {
  return statement("reset", { id: latch.id, scope: latch.scope, asset: latch.asset });
}

export function retreatStatement(scope: string, asset: string, { id, kind }: Omit<Retreat, "signature">): Uint8Array {
  return statement("retreat", { id, scope, asset, kind });
}

export function enrolmentStatement(
  scope: string,
  { id, key, name }: Pick<Enrolment, "id" | "key" | "name">,
): Uint8Array {
  return statement("enrolment", { id, scope, key, name });
}
