import { fail, ok, type Result } from "./result.js";

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000 };
const PART = /(\d+(?:\.\d+)?) *(ms|min|s|m|h|d) */g;
const MAX_DURATION_MS = 100 * 366 * UNIT_MS.d;

/** Reads `500ms`, `60s`, `8h` or `1h 30m`. A bare number has no unit, and is refused. */
export function parseDurationMs(text: string): Result<number> {
  let totalMs = 0;
  const rest = text.trim().replace(PART, (_part, amount: string, unit: keyof typeof UNIT_MS) => {
    totalMs += Number(amount) * UNIT_MS[unit];
    return "";
  });
  if (rest === "" && totalMs >= 1 && totalMs <= MAX_DURATION_MS) return ok(Math.round(totalMs));
  return fail("INVALID", `"${text}" is not a duration; write a number and a unit, such as 60s, 15m, 8h or 30d`);
}
