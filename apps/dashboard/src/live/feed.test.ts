import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Feed } from "./feed.js";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Each question stays open until the test answers it. */
function followed() {
  const asked = [];
  const feed = new Feed(() => new Promise((resolve, reject) => asked.push({ resolve, reject })), 1000);
  const leave = feed.subscribe(() => undefined);
  const answer = (data) => {
    asked.at(-1).resolve(data);
    return vi.advanceTimersByTimeAsync(0);
  };
  return { feed, asked, answer, leave };
}

it("is live for its period and two seconds, counted from the question", async () => {
  const { feed, answer } = followed();
  await vi.advanceTimersByTimeAsync(500);
  await answer("a");
  await vi.advanceTimersByTimeAsync(2499);
  expect(feed.get()).toMatchObject({ data: "a", isLive: true });
  await vi.advanceTimersByTimeAsync(1);
  expect(feed.get()).toMatchObject({ data: "a", isLive: false });
  await vi.advanceTimersByTimeAsync(5000);
  await answer("late");
  expect(feed.get()).toMatchObject({ data: "late", isLive: false });
});

it("is not live after a failure, or when the machine wakes from sleep with its timers behind", async () => {
  const { feed, asked, answer } = followed();
  await answer("a");
  vi.setSystemTime(Date.now() + 60_000);
  feed.refresh();
  expect(feed.get().isLive).toBe(false);
  await vi.advanceTimersByTimeAsync(0);
  await answer("b");
  expect(feed.get().isLive).toBe(true);
  await vi.advanceTimersByTimeAsync(1000);
  asked.at(-1).reject(new Error("gone"));
  await vi.advanceTimersByTimeAsync(0);
  expect(feed.get()).toMatchObject({ data: "b", isLive: false, failure: "gone" });
});

it("asks once more for any number of changes during a question, and no more once it is left", async () => {
  const { feed, asked, answer, leave } = followed();
  for (let count = 0; count < 100; count++) feed.refresh();
  await answer("before the changes");
  await answer("after");
  expect(asked).toHaveLength(2);
  leave();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(asked).toHaveLength(2);
});
