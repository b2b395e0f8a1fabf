export interface Stamp {
  readonly sec: number;
  readonly nanosec: number;
}

/** NaN for what is not a time or a duration. rosbridge also takes the ROS 1 field names, and the word `now`. */
export function stampToMs(stamp: unknown): number {
  if (stamp === undefined || stamp === "now") return 0;
  if (typeof stamp !== "object" || stamp === null || Array.isArray(stamp)) return Number.NaN;
  const { sec, secs, nanosec, nsecs, ...rest } = stamp as Record<string, unknown>;
  const [seconds, nanoseconds] = [sec === undefined ? secs : sec, nanosec === undefined ? nsecs : nanosec].map(
    (part) => (part === undefined ? 0 : Number.isSafeInteger(part) ? (part as number) : Number.NaN),
  ) as [number, number];
  return Object.keys(rest).length === 0 ? seconds * 1000 + nanoseconds / 1e6 : Number.NaN;
}

export function stampOf(ms: number): Stamp {
  const sec = Math.floor(ms / 1000);
  return { sec, nanosec: Math.min(999_999_999, Math.round((ms - sec * 1000) * 1e6)) };
}
