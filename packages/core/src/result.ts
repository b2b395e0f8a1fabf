import { inspect } from "node:util";
import * as EffectResult from "effect/Result";

export type ProblemCode =
  "INVALID" | "UNAUTHENTICATED" | "FORBIDDEN" | "NOT_FOUND" | "REFUSED" | "TOO_LARGE" | "BUSY" | "UNAVAILABLE";

export interface Problem {
  readonly code: ProblemCode;
  readonly message: string;
  /** Where in the input the fault lies, so that a caller who has the file can name its line. */
  readonly path?: readonly PropertyKey[];
}

export type Result<T, E = Problem> = EffectResult.Result<T, E>;

export const ok = EffectResult.succeed;
export const err = EffectResult.fail;
export const isOk = EffectResult.isSuccess;
export const isErr = EffectResult.isFailure;
/** All the values, or the first failure. */
export const allOk = EffectResult.all;

export function fail(code: ProblemCode, message: string, path?: readonly PropertyKey[]): Result<never> {
  return err(path ? { code, message, path } : { code, message });
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : inspect(thrown);
}
