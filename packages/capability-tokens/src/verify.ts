import { err, fail, isErr, type Result, type Token, tokenSchema, validate } from "@sint/core";
import { signedPart } from "./issue.js";
import { verifySignature } from "./keys.js";
import { checkNarrows } from "./narrowing.js";
import { compileToken, type VerifiedToken } from "./verified-token.js";

export const MAX_CHAIN_DEPTH = 8;

export interface Trust {
  readonly scope: string;
  readonly issuers: readonly string[];
  /** Finds a parent among the tokens verified so far. */
  find(id: string): VerifiedToken | undefined;
}

/** I-T2: the signature, an unbroken chain to a configured issuer, and narrowing at the new link. */
export async function verifyToken(input: unknown, trust: Trust): Promise<Result<VerifiedToken>> {
  const parsed = validate(tokenSchema, input);
  if (isErr(parsed)) return err(parsed.failure);
  const token = parsed.success;
  if (!isSigned(token)) return fail("REFUSED", "The token's signature does not match its content and issuer");
  const compiled = await restoreToken(token, trust);
  if (isErr(compiled) || !compiled.success.parent) return compiled;
  const narrows = await checkNarrows(compiled.success, compiled.success.parent);
  return isErr(narrows) ? err(narrows.failure) : compiled;
}

export function isSigned(token: Token): boolean {
  return verifySignature(token.issuer, signedPart(token), token.signature);
}

/** For a token that `verifyToken` once accepted. Its chain is checked again, since issuers come and go. */
export async function restoreToken(token: Token, trust: Trust): Promise<Result<VerifiedToken>> {
  if (token.scope !== trust.scope) return fail("REFUSED", `The token is not for the scope ${trust.scope}`);
  if (token.parent === null) {
    if (trust.issuers.includes(token.issuer)) return compileToken(token, undefined);
    return fail("REFUSED", `The token is signed by ${token.issuer}, which is not a configured issuer`);
  }
  const parent = trust.find(token.parent);
  if (!parent) return fail("REFUSED", `The parent token ${token.parent} is unknown; register it first`);
  if (token.issuer !== parent.token.subject) return fail("REFUSED", "A child must be signed by its parent's subject");
  if (parent.depth >= MAX_CHAIN_DEPTH) return fail("REFUSED", `A chain may be at most ${MAX_CHAIN_DEPTH} tokens deep`);
  return compileToken(token, parent);
}
