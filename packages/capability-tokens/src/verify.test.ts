import { isOk, parseResource } from "@sint/core";
import { ELL as ELL_RING, must, why } from "@sint/core/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { delegateToken, issueToken, signedPart } from "./issue.js";
import { SigningKey } from "./keys.js";
import { inRange } from "./ranges.js";
import { rangesFor } from "./verified-token.js";
import { verifyToken } from "./verify.js";

const [root, agent, helper] = [SigningKey.generate(), SigningKey.generate(), SigningKey.generate()];
const box = (x0, y0, x1, y1) => ({
  polygon: [
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
  ],
});
const ELL = { polygon: ELL_RING };
const FENCE = {
  frame: "map",
  include: [ELL],
  exclude: [box(6, 1, 7, 2)],
  altitude: { minM: 0, maxM: 30, reference: "frame" },
};
const RANGES = { open: { min: 0, max: 80, maxStep: 10 }, mode: { values: ["eco", "off"] } };
const PARENT = {
  notBefore: "2030-01-01T00:00:00Z",
  expiresAt: "2030-02-01T00:00:00Z",
  grants: [
    { resource: "ros2://rover/camera/*", actions: ["subscribe"] },
    { resource: "mqtt://valve/set", actions: ["publish"], ranges: RANGES },
  ],
  constraints: {
    maxVelocityMps: 0.5,
    geofence: FENCE,
    quorum: 3,
    maxUses: 10,
    rateLimit: { maxCalls: 10, windowMs: 1000 },
    timeWindow: { from: "22:00", to: "06:00", timeZone: "Europe/Berlin" },
  },
};

const trusting = (...known) => ({
  scope: "site",
  issuers: [root.id],
  find: (id) => known.find(({ token }) => token.id === id),
});
const issue = (draft = PARENT, options = {}) =>
  must(issueToken(draft, { scope: "site", key: root, subject: agent.id, ...options }));
const resign = (token, key) => ({
  ...token,
  issuer: key.id,
  signature: key.sign(signedPart({ ...token, issuer: key.id })),
});

async function delegate(draft, parentDraft = PARENT) {
  const parent = must(await verifyToken(issue(parentDraft), trusting()));
  return verifyToken(must(delegateToken(parent.token, draft, { key: agent, subject: helper.id })), trusting(parent));
}

describe("a chain", () => {
  it("verifies after its JSON was reordered and indented again", async () => {
    const reversed = (_key, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const token = issue();
    const text = JSON.stringify(token, reversed, 4);
    expect(text.indexOf("signature")).toBeLessThan(text.indexOf("version"));
    expect(must(await verifyToken(JSON.parse(text), trusting())).token).toEqual(token);
  });

  it.each([
    ["signed by no configured issuer", () => issue(PARENT, { key: helper }), "not a configured issuer"],
    ["for another scope", () => issue(PARENT, { scope: "other" }), "not for the scope site"],
    [
      "with an unknown parent",
      () => must(delegateToken(issue(), {}, { key: agent, subject: helper.id })),
      "is unknown",
    ],
    ["changed after signing", () => ({ ...issue(), expiresAt: "2040-01-01T00:00:00Z" }), "signature does not match"],
    [
      "with an unknown constraint",
      () => resign({ ...issue(), constraints: { maxJerk: 1 } }, root),
      "constraints.maxJerk: unknown field",
    ],
    ["of a later version", () => resign({ ...issue(), version: 2 }, root), "version"],
    [
      "whose resource names no asset",
      () => resign({ ...issue(), grants: [{ resource: "ros2:///odom", actions: ["subscribe"] }] }, root),
      "names no asset",
    ],
    [
      "with an unknown time zone",
      () => issue({ ...PARENT, constraints: { timeWindow: { from: "08:00", to: "09:00", timeZone: "Mars" } } }),
      "IANA",
    ],
  ])("is refused when a token is %s", async (_name, make, cause) => {
    expect(why(await verifyToken(make(), trusting()))).toContain(cause);
  });

  it("is refused when a child is not signed by its parent's subject", async () => {
    const parent = must(await verifyToken(issue(), trusting()));
    const child = must(delegateToken(parent.token, {}, { key: agent, subject: helper.id }));
    expect(why(await verifyToken(resign(child, helper), trusting(parent)))).toContain("parent's subject");
    expect(why(await verifyToken(child, trusting(parent)))).toBeUndefined();
  });

  it("may be 8 deep, and no deeper", async () => {
    let last = await verifyToken(issue(), trusting());
    for (let depth = 1; depth <= 8; depth++) {
      const parent = must(last);
      last = await verifyToken(
        must(delegateToken(parent.token, {}, { key: agent, subject: agent.id })),
        trusting(parent),
      );
    }
    expect(why(last)).toContain("at most 8");
  });

  it("spells out the default asset before signing", () => {
    const token = issue(
      { expiresIn: "1h", grants: [{ resource: "ros2:///odom", actions: ["subscribe"] }] },
      { defaultAssets: { ros2: "rover" }, nowMs: 0 },
    );
    expect([token.grants[0].resource, token.expiresAt]).toEqual(["ros2://rover/odom", "1970-01-01T01:00:00.000Z"]);
  });
});

describe("a child", () => {
  const fenced = (change) => ({ constraints: { geofence: { ...FENCE, ...change } } });
  const ranged = (ranges) => ({ grants: [{ resource: "mqtt://valve/set", actions: ["publish"], ranges }] });
  const hours = (from, to, timeZone = "Europe/Berlin") => ({ constraints: { timeWindow: { from, to, timeZone } } });

  it.each([
    ["a larger fence", fenced({ include: [ELL, box(9, 0, 13, 4)] }), /the point \(1[0-3]/],
    [
      "a fence that bridges the notch",
      fenced({
        include: [
          {
            polygon: [
              [1, 1],
              [9, 3],
              [3, 9],
            ],
          },
        ],
      }),
      /the point \([4-8][.\d]*, [4-8]/,
    ],
    ["a dropped exclusion", fenced({ exclude: [] }), /the point \([67][.\d]*, [12]/],
    ["a higher ceiling", fenced({ altitude: { maxM: 31, reference: "frame" } }), /an altitude of 31 m/],
    ["another altitude reference", fenced({ altitude: { maxM: 20, reference: "amsl" } }), /measured from amsl/],
    ["another frame", fenced({ frame: "odom" }), /frame odom/],
    ["no fence", { constraints: { geofence: "unlimited" } }, /travel anywhere/],
    ["a wider range", ranged({ open: { max: 81 } }), /81 for open/],
    ["a lower minimum", ranged({ open: { min: -1 } }), /-1 for open/],
    ["a larger step", ranged({ open: { maxStep: 11 } }), /a step of 11 for open/],
    ["another allowed value", ranged({ mode: { values: ["eco", "boost"] } }), /"boost" for mode/],
    ["a later expiry", { expiresAt: "2030-02-01T00:00:01Z" }, /use until 2030-02-01T00:00:01Z/],
    ["an earlier start", { notBefore: "2029-12-31T00:00:00Z" }, /use at 2029-12-31/],
    ["longer hours", hours("23:00", "07:00"), /use at 06:00/],
    ["hours elsewhere", hours("23:00", "05:00", "Asia/Tokyo"), /Asia\/Tokyo/],
    ["a smaller quorum", { constraints: { quorum: 2 } }, /a quorum of 2/],
    ["more speed", { constraints: { maxVelocityMps: 0.51 } }, /a speed of 0.51 m\/s/],
    ["unlimited speed", { constraints: { maxVelocityMps: "unlimited" } }, /a speed of any amount/],
    ["a force that its parent never had", { constraints: { maxForceNewtons: 1 } }, /a force of 1 N/],
    ["more uses", { constraints: { maxUses: 11 } }, /11 uses/],
    ["a higher rate", { constraints: { rateLimit: { maxCalls: 6, windowMs: 500 } } }, /12 calls in 1000 ms/],
    [
      "a wider pattern",
      { grants: [{ resource: "ros2://rover/camera/**", actions: ["subscribe"] }] },
      /subscribe on ros2:\/\/rover\/camera$/,
    ],
    [
      "another action",
      { grants: [{ resource: "ros2://rover/camera/a", actions: ["publish"] }] },
      /publish on ros2:\/\/rover\/camera\/a/,
    ],
  ])("with %s is refused, with an example", async (_name, draft, example) => {
    expect(why(await delegate(draft))).toMatch(example);
  });

  it.each([
    ["all that its parent has", PARENT],
    ["a part of the fence that shares its edges", fenced({ include: [box(0, 0, 4, 10)], exclude: [] })],
    [
      "a circle inside the fence",
      fenced({ include: [{ circle: { center: [2, 2], radiusM: 2 } }], altitude: undefined }),
    ],
    ["a narrower range", ranged({ open: { max: 50 }, mode: { values: ["off"] } })],
    ["shorter hours", hours("23:00", "05:00")],
    [
      "less of everything",
      { constraints: { maxVelocityMps: 0.1, quorum: 4, maxUses: 1, rateLimit: { maxCalls: 5, windowMs: 500 } } },
    ],
  ])("with %s is accepted", async (_name, draft) => {
    expect(why(await delegate(draft))).toBeUndefined();
  });

  it("with a thousand grants lets the event loop run while it is checked", async () => {
    const grants = Array.from({ length: 1024 }, (_, n) => ({ resource: `x://a/${n}`, actions: ["set"] }));
    let turns = 0;
    const counting = setInterval(() => turns++, 0);
    expect(why(await delegate({}, { ...PARENT, grants }))).toBeUndefined();
    clearInterval(counting);
    expect(turns).toBeGreaterThan(0);
  });

  it("inherits each limit that it leaves out", async () => {
    const child = must(
      await delegate({ ...ranged({ open: { max: 50 } }), ...fenced({ altitude: { maxM: 9, reference: "frame" } }) }),
    );
    expect(child.limits.speedMps).toBe(0.5);
    expect(child.fence.altitude).toEqual({ minM: 0, maxM: 9, reference: "frame" });
    expect([child.effective.quorum, child.notBeforeMs, child.windows.length]).toEqual([
      3,
      Date.parse(PARENT.notBefore),
      1,
    ]);
    expect(rangesFor(child, must(parseResource("mqtt://valve/set")), "publish")).toEqual([
      ...Object.entries(RANGES),
      ["open", { max: 50 }],
    ]);
  });

  it("never allows what its parent does not, whatever it asks for", async () => {
    const small = fc.integer({ min: 0, max: 3 });
    const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
    const grant = fc.record({
      resource: fc.constantFrom("x://a/**", "x://a/*", "x://a/p", "x://*/**", "x://a/p/**"),
      actions: fc.constantFrom(["set"], ["set", "get"]),
      ranges: optional(
        fc.record({ v: fc.record({ min: optional(fc.constantFrom(0, 1)), max: optional(fc.constantFrom(1, 2, 3)) }) }),
      ),
    });
    const fence = fc.tuple(small, small).map(([w, h]) => ({ frame: "map", include: [box(0, 0, w + 1, h + 1)] }));
    const draft = fc.record({
      expiresAt: fc.constant("2030-01-01T00:00:00Z"),
      grants: fc.array(grant, { minLength: 1, maxLength: 2 }),
      constraints: fc.record({
        maxVelocityMps: optional(fc.oneof(small, fc.constant("unlimited"))),
        geofence: optional(fence),
      }),
    });
    const resources = ["x://a", "x://a/p", "x://a/q", "x://a/p/q", "x://b/p"];
    const requests = resources.flatMap((resource) =>
      ["set", "get"].flatMap((action) =>
        [-1, 0, 1, 2, 3, 4].flatMap((v) =>
          [0, 1, 4].flatMap((speed) => [0.5, 2.5].map((at) => ({ resource, action, v, speed, at }))),
        ),
      ),
    );

    /** What one token's own words allow, read plainly. */
    function says({ grants, constraints }, { resource, action, v, speed, at }, isRoot) {
      const matching = grants.filter(
        (g) =>
          g.actions.includes(action) &&
          new RegExp(`^${g.resource.replace("/**", "(/.+)?").replaceAll("*", "[^/]+")}$`).test(resource),
      );
      const { maxVelocityMps: top = isRoot ? 0 : "unlimited", geofence } = constraints;
      const corner = geofence?.include[0].polygon[2];
      const placed = speed === 0 || (corner ? at < corner[0] && at < corner[1] : !isRoot);
      const ranged = matching.every(({ ranges }) => v >= (ranges?.v.min ?? -9) && v <= (ranges?.v.max ?? 9));
      return matching.length > 0 && ranged && (top === "unlimited" || speed <= top) && placed;
    }
    function compiledAllows(token, { resource, action, v, speed, at }) {
      const ranges = rangesFor(token, must(parseResource(resource)), action);
      const placed = speed === 0 || (token.fence !== undefined && token.fence.region.depth(at, at) > 0);
      return ranges?.every(([, range]) => inRange(range, v)) === true && speed <= token.limits.speedMps && placed;
    }

    let accepted = 0;
    await fc.assert(
      fc.asyncProperty(draft, draft, async (parent, own) => {
        const child = await delegate(own, parent);
        if (!isOk(child)) return void expect(why(child)).toContain("may only narrow");
        accepted++;
        expect(requests.map((request) => compiledAllows(child.success, request))).toEqual(
          requests.map((request) => says(parent, request, true) && says(own, request, false)),
        );
      }),
      { seed: 6, numRuns: 500 },
    );
    expect(accepted).toBeGreaterThan(30);
  });
});
