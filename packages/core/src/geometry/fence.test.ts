import fc from "fast-check";
import geographiclib from "geographiclib-geodesic";
import { describe, expect, it } from "vitest";
import { must, why } from "../result.fixture.js";
import { noVectors, readVector } from "../vectors.fixture.js";
import { compileFence } from "./fence.js";
import { orientation } from "./segments.js";

const box = (x0, y0, x1, y1) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];
const local = (include, exclude) => compileFence({ frame: "map", include, exclude });
const depthAt = ({ plane, region }, x, y) => region.depth(plane.x(x), plane.y(y));

it.each([
  ["counter-clockwise", box(0, 0, 10, 10), box(4, 4, 6, 6)],
  ["clockwise", box(0, 0, 10, 10).reverse(), box(4, 4, 6, 6)],
  ["closed, with a repeated point", [[0, 0], ...box(0, 0, 10, 10), [0, 0]], box(4, 4, 6, 6).reverse()],
])("reads a ring with a hole, %s", async (_name, polygon, hole) => {
  const fence = must(await local([{ polygon, holes: [hole] }]));
  expect([depthAt(fence, 1, 5), depthAt(fence, 3.5, 5), depthAt(fence, 5, 5), depthAt(fence, 12, 5)]).toEqual([
    1, 0.5, -1, -2,
  ]);
});

it("has no wall where included areas meet, and lets one fill another's hole", async () => {
  const fence = must(
    await local([
      { polygon: box(0, 0, 10, 10), holes: [box(4, 4, 6, 6)] },
      { polygon: box(10, 0, 20, 10) },
      { polygon: box(3, 3, 7, 7) },
    ]),
  );
  expect([depthAt(fence, 10, 5), depthAt(fence, 5, 5)]).toEqual([5, 5]);
  expect(fence.region.clears([1, 5, 19, 5], 0.9)).toBe(true);
  expect(fence.region.clears([1, 5, 19, 5], 1.1)).toBe(false);
});

it("errs toward less room on circles, by a centimetre at most", async () => {
  const fence = must(
    await local([{ circle: { center: [0, 0], radiusM: 100 } }], [{ circle: { center: [0, 0], radiusM: 10 } }]),
  );
  for (let angle = 0; angle < 7; angle += 0.01) {
    const inside = (radiusM) => depthAt(fence, radiusM * Math.cos(angle), radiusM * Math.sin(angle)) > 0;
    expect([inside(9.9999), inside(10.011), inside(99.989), inside(100.0001)]).toEqual([false, true, true, false]);
  }
});

it.each([
  [
    "a bow tie",
    [
      {
        polygon: [
          [0, 0],
          [4, 4],
          [4, 0],
          [0, 4],
        ],
      },
    ],
    [],
    "crosses itself at (2, 2)",
  ],
  [
    "a ring that crosses at a vertex",
    [
      {
        polygon: [
          [0, 0],
          [2, 2],
          [4, 4],
          [4, 0],
          [2, 2],
          [0, 4],
        ],
      },
    ],
    [],
    "crosses itself at (2, 2)",
  ],
  [
    "points on one line",
    [
      {
        polygon: [
          [0, 0],
          [1, 0],
          [2, 0],
        ],
      },
    ],
    [],
    "crosses itself",
  ],
  ["a hole across its ring", [{ polygon: box(0, 0, 4, 4), holes: [box(3, 1, 5, 2)] }], [], "crosses itself"],
  [
    "two distinct points",
    [
      {
        polygon: [
          [0, 0],
          [1, 0],
          [0, 0],
        ],
      },
    ],
    [],
    "fewer than three",
  ],
  ["an exclusion over all of it", [{ polygon: box(0, 0, 1, 1) }], [{ polygon: box(-1, -1, 2, 2) }], "leave nothing"],
])("refuses %s", async (_name, include, exclude, cause) => {
  expect(why(await local(include, exclude))).toContain(cause);
});

it("lets the event loop run while it checks a large fence, and refuses one past the limit", async () => {
  const ring = (count, radius) =>
    Array.from({ length: count }, (_, i) => [
      radius * Math.cos((2 * Math.PI * i) / count),
      radius * Math.sin((2 * Math.PI * i) / count),
    ]);
  const checked = local([{ polygon: ring(20_000, 500) }]);
  expect(await Promise.race([checked, new Promise((resolve) => setImmediate(resolve, "a turn"))])).toBe("a turn");
  const [outer, inner] = [must(await checked), must(await local([{ polygon: ring(20_000, 499) }]))];
  expect(must(await inner.region.pointOutside(outer.region))).toBeUndefined();
  expect(why(await local([{ polygon: ring(30_000, 5) }, { polygon: ring(30_000, 6) }]))).toContain(
    "the limit is 50000",
  );
});

describe("on the earth", () => {
  const earth = (include) => compileFence({ frame: "wgs84", include });

  it.each([
    ["as one ring", [{ polygon: box(179.9, -17.1, -179.9, -16.9) }]],
    ["past 180", [{ polygon: box(179.9, -17.1, 180.1, -16.9) }]],
    [
      "cut in two, as RFC 7946 advises",
      [{ polygon: box(179.9, -17.1, 180, -16.9) }, { polygon: box(-180, -17.1, -179.9, -16.9) }],
    ],
  ])("crosses the antimeridian %s", async (_name, include) => {
    const fence = must(await earth(include));
    expect([179.95, -179.95, 180, 179.8, -179.8, 0].map((lon) => depthAt(fence, lon, -17) > 1000)).toEqual([
      true,
      true,
      true,
      false,
      false,
      false,
    ]);
    expect(depthAt(fence, 180, -17)).toBeGreaterThan(10_000);
  });

  it.each([0, 47, -60, 80])("measures metres at latitude %d, and never too many", async (lat) => {
    const fence = must(await earth([{ circle: { center: [8, lat], radiusM: 500 } }]));
    for (let azimuth = 0; azimuth < 360; azimuth += 15) {
      const { lon2, lat2 } = geographiclib.Geodesic.WGS84.Direct(lat, 8, azimuth, 400);
      expect(depthAt(fence, lon2, lat2)).toBeGreaterThan(99.8);
      expect(depthAt(fence, lon2, lat2)).toBeLessThanOrEqual(100);
    }
  });

  it("refuses projected coordinates, and a fence that spans a continent", async () => {
    expect(why(await earth([{ polygon: box(797_494, 5_827_300, 797_600, 5_827_400) }]))).toContain("projected CRS");
    expect(why(await earth([{ polygon: box(0, 0, 40, 10) }]))).toContain("spans more than");
  });
});

describe("against brute force", () => {
  const rings = (area) => [area.polygon, ...(area.holes ?? [])];
  const edges = (ring) => ring.map((from, i) => [from, ring[(i + 1) % ring.length]]);
  const angle = ([x, y], [px, py]) => Math.atan2(py - y, px - x);
  const winds = (ring, point) =>
    Math.abs(
      edges(ring).reduce(
        (sum, [a, b]) => sum + ((angle(point, b) - angle(point, a) + 3 * Math.PI) % (2 * Math.PI)) - Math.PI,
        0,
      ),
    ) > 1;
  const allows = ({ include, exclude }, point) =>
    include.some(({ polygon }) => winds(polygon, point)) && !exclude.some(({ polygon }) => winds(polygon, point));

  // Whole-number corners make shared edges and touching corners common. The samples lie on none of them.
  const whole = (min, max) => fc.integer({ min, max });
  const boxes = fc
    .tuple(whole(0, 7), whole(0, 7), whole(1, 6), whole(1, 6))
    .map(([x, y, w, h]) => ({ polygon: box(x, y, x + w, y + h) }));
  const stars = fc
    .tuple(whole(4, 9), whole(4, 9), fc.array(whole(1, 4), { minLength: 4, maxLength: 14 }))
    .map(([x, y, radii]) => ({
      polygon: radii.map((r, i) => [
        x + r * Math.cos((2 * Math.PI * i) / radii.length),
        y + r * Math.sin((2 * Math.PI * i) / radii.length),
      ]),
    }));
  const area = fc.oneof(boxes, stars);
  const specs = fc.record({
    frame: fc.constant("map"),
    include: fc.array(area, { minLength: 1, maxLength: 3 }),
    exclude: fc.array(area, { maxLength: 2 }),
  });
  const samples = Array.from({ length: 900 }, (_, i) => [(i % 30) * 0.47 - 0.3313, Math.floor(i / 30) * 0.47 - 0.2717]);
  const check = (numRuns, ...args) => fc.assert(fc.asyncProperty(...args), { seed: 4, numRuns });
  const regionOf = async (spec) => {
    const fence = await compileFence(spec);
    fc.pre(!why(fence)?.includes("leave nothing"));
    return must(fence).region;
  };

  it("knows inside from outside, and how far the other side is", async () => {
    await check(60, specs, async (spec) => {
      const region = await regionOf(spec);
      const shores = [...spec.include, ...spec.exclude]
        .flatMap(rings)
        .flatMap(edges)
        .flatMap(([a, b]) =>
          Array.from({ length: 60 }, (_, i) =>
            [0, 1].map((axis) => a[axis] + ((i + 0.4567) / 60) * (b[axis] - a[axis])),
          ).filter(([x, y]) => {
            const [nx, ny] = [(a[1] - b[1]) * 1e-5, (b[0] - a[0]) * 1e-5];
            return allows(spec, [x + nx, y + ny]) !== allows(spec, [x - nx, y - ny]);
          }),
        );
      const wrong = samples.filter(([x, y]) => {
        const depth = region.depth(x, y);
        const nearest = Math.min(...shores.map(([sx, sy]) => Math.hypot(sx - x, sy - y)));
        const [bounded, sided] = [region.depthAtLeast(x, y) <= depth, depth > 0 === allows(spec, [x, y])];
        return !bounded || !sided || Math.abs(depth) > nearest + 1e-4 || Math.abs(depth) < nearest - 0.35;
      });
      expect(wrong).toEqual([]);
    });
  });

  it("clears a leg only if every point of it keeps the margin", async () => {
    const verdicts = new Set();
    await check(100, specs, fc.array(whole(0, 899), { minLength: 40, maxLength: 40 }), async (spec, picks) => {
      const region = await regionOf(spec);
      const inner = samples.filter((point) => allows(spec, point));
      for (let i = 0; inner.length > 0 && i < picks.length; i += 2) {
        const [[ax, ay], [bx, by]] = [inner[picks[i] % inner.length], inner[picks[i + 1] % inner.length]];
        const least = Math.min(
          ...Array.from({ length: 401 }, (_, k) =>
            region.depth(ax + ((bx - ax) * k) / 400, ay + ((by - ay) * k) / 400),
          ),
        );
        const clear = region.clears([ax, ay, bx, by], 0.3);
        verdicts.add(clear);
        expect(clear ? least >= 0.3 - 1e-9 : least < 0.33).toBe(true);
      }
    });
    expect(verdicts.size).toBe(2);
  });

  it("finds a point of one region outside another whenever there is one", async () => {
    const verdicts = new Set();
    await check(300, specs, specs, fc.boolean(), async (inner, other, nested) => {
      const outer = nested
        ? { ...other, include: [...other.include, ...inner.include], exclude: inner.exclude.slice(1) }
        : other;
      const example = must(await (await regionOf(inner)).pointOutside(await regionOf(outer)));
      const escapes = (point) => allows(inner, point) && !allows(outer, point);
      verdicts.add(example === undefined);
      if (nested) expect(example).toBeUndefined();
      // An example may lie on an edge, where brute force is undecided, so its neighbours count too.
      const near = ([x, y]) =>
        [
          [1e-8, 2e-8],
          [-2e-8, 1e-8],
          [-1e-8, -2e-8],
          [2e-8, -1e-8],
        ].map(([dx, dy]) => [x + dx, y + dy]);
      expect(example ? near(example).some(escapes) : !samples.some(escapes)).toBe(true);
    });
    expect(verdicts.size).toBe(2);
  });
});

describe.skipIf(noVectors)("public vectors", () => {
  it("orients all 1,000 near-degenerate triples", () => {
    const rows = readVector("geometry/orient2d.txt")
      .trim()
      .split("\n")
      .map((line) => line.trim().split(/\s+/).map(Number));
    expect(rows).toHaveLength(1000);
    expect(rows.map((row) => orientation(...row.slice(1, 7)))).toEqual(rows.map((row) => row[7]));
  });

  function parseWkt(wkt) {
    const [, kind, body] = /^\s*(\w+)\s*([\s\S]*)$/.exec(wkt.replace(/EMPTY\s*,|,\s*EMPTY/g, ""));
    if (body.startsWith("EMPTY")) return { kind, parts: [] };
    const json = body
      .replace(/(-?[\d.]+)\s+(-?[\d.]+)/g, "[$1,$2]")
      .replaceAll("(", "[")
      .replaceAll(")", "]");
    const coordinates = JSON.parse(json);
    return {
      kind: kind.replace("MULTI", "").replace("LINEARRING", "LINESTRING"),
      parts: kind.startsWith("MULTI") ? coordinates : [coordinates],
    };
  }

  /** Each case with an area that is not empty as its second shape, with the DE-9IM matrix of the pair. */
  function relations(file) {
    const cases = readVector(`geometry/jts/${file}`)
      .replace(/<!--[\s\S]*?-->/g, "")
      .split("<case>")
      .slice(1);
    return cases.flatMap((text) => {
      const [a, b] = ["a", "b"].map((tag) => parseWkt(new RegExp(`<${tag}>([^<]*)`).exec(text)[1]));
      const matrix = /arg3="(\w{9})"/.exec(text)[1];
      const flipped = [0, 3, 6, 1, 4, 7, 2, 5, 8].map((index) => matrix[index]).join("");
      return [
        { a, b, matrix },
        { a: b, b: a, matrix: flipped },
      ].filter((pair) => pair.b.kind === "POLYGON" && pair.b.parts.length > 0);
    });
  }
  const regionOf = async ({ parts }) =>
    must(await local(parts.map(([polygon, ...holes]) => ({ polygon, holes })))).region;

  it("agrees with JTS on which areas cover which", async () => {
    const pairs = relations("TestRelateAA.xml");
    expect(pairs).toHaveLength(214);
    for (const { a, b, matrix } of pairs) {
      const example = must(await (await regionOf(a)).pointOutside(await regionOf(b)));
      expect(example === undefined, JSON.stringify({ a, b })).toBe(matrix[2] === "F");
    }
  });

  it("agrees with JTS on points inside, on and outside an area", async () => {
    const pairs = relations("TestRelatePA.xml");
    expect(pairs).toHaveLength(11);
    for (const { a, b, matrix } of pairs) {
      const region = await regionOf(b);
      const sides = a.parts
        .flat(2)
        .flatMap((x, i, all) => (i % 2 ? [] : Math.sign(Number(region.depth(x, all[i + 1]).toFixed(9))) + 0));
      expect([1, 0, -1].map((side) => (sides.includes(side) ? "0" : "F")).join("")).toBe(matrix.slice(0, 3));
    }
  });

  it("agrees with JTS on which lines stay wholly inside an area", async () => {
    const pairs = relations("TestRelateLA.xml");
    expect(pairs).toHaveLength(11);
    for (const { a, b, matrix } of pairs) {
      const region = await regionOf(b);
      const clear = a.parts.every((line) => line.slice(1).every((to, i) => region.clears([...line[i], ...to], 0)));
      expect(clear, JSON.stringify({ a, b })).toBe(/^.FF.FF/.test(matrix));
    }
  });
});
