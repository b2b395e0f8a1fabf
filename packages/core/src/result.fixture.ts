import { isErr } from "./result.js";

export function must(result) {
  if (isErr(result)) throw new Error(`Expected success, got ${JSON.stringify(result.failure)}`);
  return result.success;
}

/** The message of a failure, or undefined for a success. */
export const why = (result) => (isErr(result) ? (result.failure.message ?? result.failure) : undefined);
