import { expect, it, onTestFinished, vi } from "vitest";
import { Frames } from "./frames.js";
import { Joints } from "./joints.js";

const QUARTER = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
const edge = (frame_id, child_frame_id, x, rotation = { x: 0, y: 0, z: 0, w: 1 }, sec = 1) => ({
  transforms: [
    { header: { frame_id, stamp: { sec } }, child_frame_id, transform: { translation: { x, y: 0, z: 0 }, rotation } },
  ],
});
const near = (x, y) => ({ position: { x: expect.closeTo(x), y: expect.closeTo(y) } });

function freeze() {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
}

it("leads up one branch and down another, over fresh transforms alone", () => {
  freeze();
  const frames = new Frames(1000);
  frames.hear(edge("/map", "odom", 10, QUARTER), false);
  frames.hear(edge("odom", "base", 2), true);
  frames.hear(edge("odom", "dock", 5, QUARTER), true);
  expect([frames.between("base", "map"), frames.between("map", "base"), frames.between("base", "dock")]).toMatchObject([
    near(10, 2),
    near(-2, 10),
    near(0, 3),
  ]);
  vi.advanceTimersByTime(900);
  frames.hear(edge("map", "odom", 10, QUARTER), false);
  vi.advanceTimersByTime(200);
  expect([frames.between("base", "map"), frames.between("base", "dock")]).toMatchObject([undefined, near(0, 3)]);
});

it("ends on a loop, and takes no transform that is not a rotation", () => {
  const frames = new Frames(1000);
  for (const each of [edge("a", "b", 1), edge("b", "a", 1), edge("map", "c", 1, { x: 0, y: 0, z: 0, w: 0 })])
    frames.hear(each, true);
  expect([frames.between("a", "map"), frames.between("c", "map")]).toEqual([undefined, undefined]);
});

it.each([[[]], [[0]], [[null]]])("sees a joint move whose driver gives %j for its velocity", (velocity) => {
  const joints = new Joints(["a"], 500, false);
  for (let ms = 0; ms <= 120; ms += 20)
    joints.hear(
      {
        header: { stamp: { sec: 5, nanosec: ms * 1e6 } },
        name: ["wheel", "a"],
        position: [ms, ms / 500],
        velocity: [9, ...velocity],
      },
      ms,
    );
  expect(joints.fastest()).toEqual({ radps: expect.closeTo(2), madeAtMs: 120 });
});
