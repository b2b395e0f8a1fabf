import { expect, it } from "vitest";
import { duration, roughly, typedNumber } from "./amounts.js";

it("reads a number as people type it, and none that could be read two ways", () => {
  const read = {
    " 0.2 ": 0.2,
    "0,2": 0.2,
    ",5": 0.5,
    "0,125": 0.125,
    "1200": 1200,
    "1.200": 1.2,
    "5.": 5,
    "\u22123": -3,
  };
  expect(Object.keys(read).map(typedNumber)).toEqual(Object.values(read));
  for (const text of ["", " ", "1,200", "1,200.5", "1 200", "1e3", "0x10", "Infinity", "2 m/s", "-"])
    expect(typedNumber(text), text).toBeNaN();
});

it("gives a signed duration exactly, and never more time left than there is", () => {
  expect([1, 60_000, 119_500, 150_250, 3_600_000, 90_061_000].map(duration)).toEqual([
    "0.001 s",
    "60 s",
    "119.5 s",
    "2 min 30.25 s",
    "1 h",
    "1 d 1 h 1 min 1 s",
  ]);
  expect([-5, 1999, 3_599_999].map(roughly)).toEqual(["0 s", "1 s", "59 min"]);
});
