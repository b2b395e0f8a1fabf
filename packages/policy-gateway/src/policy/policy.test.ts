import { must, why } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { policyWith, rule } from "../site.fixture.js";
import { fieldMapReader } from "./field-map.js";
import { Policy } from "./policy.js";

const field = (quantity, unit) => ({ quantity, unit });
const speed = { fields: { "/v": field("speed", "m/s") } };

describe("a configuration", () => {
  it("gives a resource the highest tier of the rules that match it, and keeps its field map", () => {
    const policy = must(
      Policy.compile(policyWith({ rules: [rule("*/drive", "T3_COMMIT"), rule("tools/**", "T1_PREPARE")] })),
    );
    const target = (path) => must(policy.targets.find(`fake://${path}`, "send"));
    expect(["rover/drive", "rover/goal", "tools/read", "tools/erase"].map((path) => target(path).rank)).toEqual([
      3, 2, 1, 3,
    ]);
    expect(target("rover/drive").reader.moves).toBe(true);
  });

  it.each([
    ["a motion below T2", { rules: [rule("cart/belt", "T1_PREPARE", speed)] }, "cannot be below T2_ACT"],
    [
      "a low rule over a motion",
      { rules: [rule("*/**", "T0_OBSERVE")] },
      "rules[13].tier: fake://rover/drive is a motion",
    ],
    ["two field maps for a resource", { rules: [rule("rover/*", "T2_ACT", speed)] }, "read in two ways"],
    [
      "a motion that is called a stop",
      { rules: [rule("rover/drive", "T2_ACT", { stop: "always" })] },
      "not all its commands are stops",
    ],
    ["a rule for no asset", { rules: [rule("rovre/x", "T2_ACT")] }, "there is no asset rovre"],
    [
      "a field with no unit",
      { rules: [rule("cart/x", "T2_ACT", { fields: { "/v": field("speed") } })] },
      "fields./v.unit: expected one of m/s",
    ],
    [
      "a goal with no frame",
      { rules: [rule("cart/x", "T2_ACT", { fields: { "/p": field("path", "m") } })] },
      "frame: is missing",
    ],
    [
      "a goal with no speed",
      { rules: [rule("cart/x", "T2_ACT", { frame: "map", fields: { "/p": field("path", "m") } })] },
      "needs either a speed field",
    ],
    [
      "a travelling asset with no braking",
      { assets: { cart: { brakingMps2: undefined } } },
      "assets.cart.brakingMps2: is missing",
    ],
    [
      "a moving asset with no failsafe",
      { assets: { arm: { failsafe: undefined } } },
      "assets.arm.failsafe: is missing",
    ],
    ["a fence switched off by configuration", { assets: { cart: { travels: false } } }, "cannot be false"],
    [
      "an unknown sensor",
      { assets: { cart: { state: [{ sensor: "ear", reports: ["human"] }] } } },
      "there is no sensor ear",
    ],
    [
      "a safe command that cannot be read",
      { assets: { valve: { safeCommands: [{ resource: "fake://valve/set", action: "send", params: {} }] } } },
      "/open is missing",
    ],
    [
      "a safe command that moves",
      {
        assets: {
          rover: { safeCommands: [{ resource: "fake://rover/drive", action: "send", params: { x: 1, y: 0, yaw: 0 } }] },
        },
      },
      "is itself a motion",
    ],
    [
      "a setpoint that reverts to nothing",
      { assets: { tools: { failsafe: "none" } }, rules: [rule("tools/heat", "T2_ACT", { reverts: true })] },
      "needs a command that makes",
    ],
    ["a physical limit", { assets: { cart: { maxVelocityMps: 1 } } }, "maxVelocityMps: unknown field"],
  ])("with %s is refused", (_name, change, cause) => {
    expect(why(Policy.compile(policyWith(change)))).toContain(cause);
  });
});

describe("a field map", () => {
  const readerOf = (fields, more) => must(fieldMapReader({ fields, ...more }));

  it("converts units, takes norms, and scales rates alone", () => {
    const reader = readerOf({
      "/v/0": field("velocityX", "mm/s"),
      "/v/1": field("velocityY", "km/h"),
      "/a~1b": field("yawRate", "deg/s"),
      "/j/0": field("jointVelocity", "rpm"),
      "/j/1": field("jointVelocity", "rad/s"),
      "/f": field("force", "kN"),
      "/note": field("ignore"),
    });
    const params = { v: [300, 1.44], "a/b": -180, j: [-30, 1], f: 0.02, note: { any: "thing" } };
    expect(must(reader.read(params))).toMatchObject({
      kind: "motion",
      streamed: true,
      speedMps: expect.closeTo(0.5),
      angularRadps: Math.PI,
      jointRadps: expect.closeTo(Math.PI),
      forceNewtons: 20,
    });
    expect(reader.scale(params, 0.5)).toEqual({ ...params, v: [150, 0.72], "a/b": -90, j: [-15, 0.5] });
  });

  it("reads a bare value", () => {
    expect(must(readerOf({ "": field("setpoint") }).read("ON")).setpoints).toEqual(new Map([["value", "ON"]]));
    expect(readerOf({ "": field("speed", "m/s") }).scale(0.4, 0.5)).toBe(0.2);
  });

  it("calls zero a stop only when the payload does nothing else", () => {
    const kindOf = (more, params) => must(readerOf({ ...speed.fields, ...more }).read({ v: 0, ...params })).kind;
    expect([
      kindOf(),
      kindOf({ "/f": field("force", "N") }, { f: 0 }),
      kindOf({ "/s": field("setpoint") }, { s: 1 }),
    ]).toEqual(["stop", "motion", "motion"]);
  });

  it.each([
    [{ v: 1, extra: 1 }, "/extra is not in the field map"],
    [{ v: 1, extra: {} }, "/extra is not in the field map"],
    [{ V: 1 }, "/v is missing"],
    [[1], "/v is missing"],
    [null, "/v is missing"],
    [{ v: "1" }, "/v must be a finite number"],
  ])("refuses %j", (params, reason) => {
    expect(why(readerOf(speed.fields).read(params))).toBe(reason);
  });

  it("finds no field on a prototype, and no goal's speed of zero", () => {
    expect(why(readerOf({ "/length": field("speed", "m/s") }).read([]))).toBe("/length is missing");
    expect(
      why(readerOf({ ...speed.fields, "/p": field("path", "m") }, { frame: "map" }).read({ v: 0, p: [[1, 1]] })),
    ).toContain("above zero");
  });
});
