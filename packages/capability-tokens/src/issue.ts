import {
  constraintsSchema,
  type DefaultAssets,
  err,
  fail,
  formatResource,
  type Grant,
  generateUUIDv7,
  grantsSchema,
  invalidAt,
  isErr,
  names,
  ok,
  parseDurationMs,
  parsePattern,
  type Result,
  statement,
  type Token,
  tokenSchema,
  validate,
} from "@sint/core";
import { z } from "zod";
import type { SigningKey } from "./keys.js";

/** What a person writes to have a token signed. */
export const draftSchema = z.strictObject({
  expiresIn: z.string({ error: "expected a duration with a unit, such as 8h" }).optional(),
  expiresAt: names.instant.optional(),
  notBefore: names.instant.optional(),
  grants: grantsSchema.optional(),
  constraints: constraintsSchema.optional(),
});
export type TokenDraft = z.input<typeof draftSchema>;

export interface SigningOptions {
  readonly key: SigningKey;
  readonly subject: string;
  /** Spells out resources such as `ros2:///cmd_vel`, so that no later configuration can move them. */
  readonly defaultAssets?: DefaultAssets;
  readonly nowMs?: number;
}

export function issueToken(draft: TokenDraft, options: SigningOptions & { readonly scope: string }): Result<Token> {
  return signDraft(draft, options, options.scope, undefined);
}

/** What the draft leaves out is inherited. That the child only narrows is checked by `verifyToken`. */
export function delegateToken(parent: Token, draft: TokenDraft, options: SigningOptions): Result<Token> {
  if (options.key.id !== parent.subject)
    return fail("FORBIDDEN", "Only the key that a token was issued to can delegate it");
  return signDraft(draft, options, parent.scope, parent);
}

export function signedPart({ signature: _signature, ...content }: Token): Uint8Array {
  return statement("token", content);
}

function signDraft(
  input: TokenDraft,
  options: SigningOptions,
  scope: string,
  parent: Token | undefined,
): Result<Token> {
  const parsed = validate(draftSchema, input);
  if (isErr(parsed)) return err(parsed.failure);
  const draft = parsed.success;
  const nowMs = options.nowMs ?? Date.now();

  let expiresAt = draft.expiresAt ?? parent?.expiresAt;
  if (draft.expiresIn !== undefined) {
    if (draft.expiresAt) return invalidAt(["expiresIn"], "give either expiresIn or expiresAt");
    const durationMs = parseDurationMs(draft.expiresIn);
    if (isErr(durationMs)) return invalidAt(["expiresIn"], durationMs.failure.message);
    expiresAt = new Date(nowMs + durationMs.success).toISOString();
  }
  if (!expiresAt) return invalidAt(["expiresIn"], "is missing; every token ends, so write for example expiresIn: 8h");

  const written = draft.grants ?? parent?.grants;
  if (!written) return invalidAt(["grants"], "is missing");
  const grants: Grant[] = [];
  for (const [index, grant] of written.entries()) {
    const pattern = parsePattern(grant.resource, options.defaultAssets);
    if (isErr(pattern)) return invalidAt(["grants", index, "resource"], pattern.failure.message);
    grants.push({ ...grant, resource: formatResource(pattern.success) });
  }

  const unsigned = validate(tokenSchema, {
    version: 1,
    id: generateUUIDv7(nowMs),
    scope,
    issuer: options.key.id,
    subject: options.subject,
    parent: parent?.id ?? null,
    ...(draft.notBefore && { notBefore: draft.notBefore }),
    expiresAt,
    grants,
    constraints: draft.constraints ?? {},
    signature: "0".repeat(128),
  });
  if (isErr(unsigned)) return unsigned;
  return ok({ ...unsigned.success, signature: options.key.sign(signedPart(unsigned.success)) });
}
