import { expect, it } from "vitest";
import { ManualClock } from "./clock.fixture.js";
import { SteadyTime } from "./clock.js";
import { parseDurationMs } from "./duration.js";
import { must, why } from "./result.fixture.js";
import { uuidV7 } from "./schemas/names.js";
import { generateUUIDv7, uuidTimeMs } from "./uuid.js";

it("follows the wall clock forward, and counts on when it steps back", () => {
  const clock = new ManualClock();
  const time = new SteadyTime(clock);
  const start = time.nowMs();
  clock.wallOffsetMs += 5000;
  expect(time.nowMs()).toBe(start + 5000);
  clock.wallOffsetMs -= 3_600_000;
  clock.mono += 70;
  expect(time.nowMs()).toBe(start + 5070);
});

it("makes distinct UUID v7 that carry their time", () => {
  expect(uuidTimeMs("017f22e2-79b0-7cc3-98c4-dc0c0c07398f")).toBe(Date.parse("2022-02-22T19:22:22Z"));
  const ids = Array.from({ length: 1000 }, () => generateUUIDv7(2 ** 47 + 12_345));
  expect(new Set(ids).size).toBe(1000);
  expect(ids.every((id) => uuidV7.safeParse(id).success && uuidTimeMs(id) === 2 ** 47 + 12_345)).toBe(true);
  expect(uuidV7.safeParse(crypto.randomUUID()).success).toBe(false);
});

it.each([
  ["500ms", 500],
  ["60s", 60_000],
  ["1.5 h", 5_400_000],
  ["1h 30m", 5_400_000],
  ["30d", 2_592_000_000],
])("reads the duration %s", (text, ms) => {
  expect(must(parseDurationMs(text))).toBe(ms);
});

it.each(["60", "", "0s", "-5s", "1,5h", "1M", "8hours ago", "99999999d"])("refuses the duration '%s'", (text) => {
  expect(why(parseDurationMs(text))).toContain("is not a duration");
});
