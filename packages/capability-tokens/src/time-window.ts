import { fail, ok, type Result, type TimeWindow } from "@sint/core";

const MINUTE_MS = 60_000;

export interface Window {
  readonly spec: TimeWindow;
  isOpen(nowMs: number): boolean;
  /** For a window that is open: a time until which it surely stays so. */
  openUntilMs(nowMs: number): number;
}

export function compileWindow(spec: TimeWindow): Result<Window> {
  if ("start" in spec) {
    const [startMs, endMs] = [Date.parse(spec.start), Date.parse(spec.end)];
    if (startMs >= endMs) return fail("INVALID", "timeWindow: start must come before end");
    return ok({ spec, isOpen: (nowMs) => nowMs >= startMs && nowMs < endMs, openUntilMs: () => endMs });
  }
  if (spec.from === spec.to) return fail("INVALID", "timeWindow: from and to must differ");
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat("en-GB", { timeZone: spec.timeZone, timeStyle: "short", hourCycle: "h23" });
  } catch {
    return fail("INVALID", `timeWindow: "${spec.timeZone}" is not an IANA time zone, such as Europe/Berlin or UTC`);
  }
  let knownMinute = Number.NaN;
  let open = false;
  return ok({
    spec,
    isOpen(nowMs) {
      const minute = Math.floor(nowMs / MINUTE_MS);
      if (minute !== knownMinute) open = includes(spec, format.format(nowMs));
      knownMinute = minute;
      return open;
    },
    openUntilMs: (nowMs) => (Math.floor(nowMs / MINUTE_MS) + 1) * MINUTE_MS,
  });
}

/** A time that `child` allows and `parent` does not. Windows of different kinds both apply, so neither widens. */
export function timeOutside(child: TimeWindow, parent: TimeWindow): string | undefined {
  if ("start" in child && "start" in parent) {
    if (Date.parse(child.start) < Date.parse(parent.start)) return child.start;
    return Date.parse(child.end) > Date.parse(parent.end) ? parent.end : undefined;
  }
  if ("start" in child || "start" in parent) return undefined;
  if (child.timeZone !== parent.timeZone)
    return `hours in ${child.timeZone}, as the parent's are in ${parent.timeZone}`;
  return [child.from, parent.to].find((time) => includes(child, time) && !includes(parent, time));
}

/** `HH:MM` sorts as it counts. A window whose end comes first runs past midnight. */
function includes({ from, to }: { from: string; to: string }, time: string): boolean {
  return from < to ? time >= from && time < to : time >= from || time < to;
}
