import { expect, it } from "vitest";
import { RobotClock } from "./robot-clock.js";

/** The age of each report, given as `[stamp, arrival]`. */
const agesOf = (reports, clock = new RobotClock(false)) =>
  reports.map(([stampMs, nowMs]) => clock.observe(stampMs, nowMs)?.ageMs).map((ageMs) => ageMs && Math.round(ageMs));

it("reads a growing delay from stamps, whatever the two clocks show", () => {
  expect(
    agesOf([
      [5000, 100],
      [5020, 120],
      [5040, 440],
      [5060, 860],
      [6000, 1100],
    ]),
  ).toEqual([0, 0, 300, 699, 0]);
});

it("takes no drift, step or simulation for a delay, and no repeat for news", () => {
  expect(
    agesOf([
      [0, 0],
      [3_599_640, 3_600_000],
      [1000, 3_600_020],
      [9e12, 3_600_040],
      [9e12, 3_600_060],
    ]),
  ).toEqual([0, 0, 0, 0, undefined]);
  expect(
    agesOf(
      [
        [0, 0],
        [100, 1000],
        [200, 2000],
      ],
      new RobotClock(true),
    ),
  ).toEqual([0, 0, 0]);
});
