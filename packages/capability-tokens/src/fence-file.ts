import { type Area, err, type FenceSpec, fail, isErr, ok, type Point, type Result, validate, WGS84 } from "@sint/core";
import { z } from "zod";

type Drawn = readonly [area: Area, included: boolean];

/** Reads the areas of a GeoJSON document, a QGroundControl plan, or the `geoFence` part of one. */
export function readFenceFile(document: unknown): Result<FenceSpec> {
  const keys = typeof document === "object" && document !== null ? Object.keys(document) : [];
  const isPlan = ["fileType", "geoFence", "polygons", "circles"].some((key) => keys.includes(key));
  const drawn = isPlan
    ? readPlan(document, keys.includes("fileType") || keys.includes("geoFence"))
    : readGeoJson(document);
  if (isErr(drawn)) return err(drawn.failure);
  const pick = (wanted: boolean) => drawn.success.filter(([, included]) => included === wanted).map(([area]) => area);
  const [include, exclude] = [pick(true), pick(false)];
  if (include.length === 0) return fail("INVALID", "The file has no included area, so it allows no place at all");
  return ok({ frame: WGS84, include, ...(exclude.length > 0 && { exclude }) });
}

const position = z.tuple([z.number(), z.number()], z.number());

/** QGroundControl writes [latitude, longitude]. */
const planPoint = position.transform(([lat, lon]): Point => [lon, lat]);

const planFence = z.object({
  version: z.literal([1, 2]),
  polygon: z.array(planPoint).default([]),
  polygons: z.array(z.object({ inclusion: z.boolean(), polygon: z.array(planPoint) })).default([]),
  circles: z
    .array(z.object({ inclusion: z.boolean(), circle: z.object({ center: planPoint, radius: z.number() }) }))
    .default([]),
});
const plan = z.object({ version: z.literal(1), geoFence: planFence }).transform(({ geoFence }) => geoFence);

function readPlan(document: unknown, whole: boolean): Result<Drawn[]> {
  const fence = validate(whole ? plan : planFence, document);
  if (isErr(fence)) return err(fence.failure);
  const { polygon, polygons, circles } = fence.success;
  return ok([
    ...(polygon.length > 0 ? [[{ polygon }, true] as const] : []),
    ...polygons.map((each): Drawn => [{ polygon: each.polygon }, each.inclusion]),
    ...circles.map(
      ({ circle, inclusion }): Drawn => [{ circle: { center: circle.center, radiusM: circle.radius } }, inclusion],
    ),
  ]);
}

const WGS84_NAME = /(CRS:*84|EPSG[:/]+([\d.]+[:/])?4326)$/i;

const crs = z
  .object({ properties: z.object({ name: z.string() }) })
  .refine(({ properties }) => WGS84_NAME.test(properties.name), {
    error: ({ input }) =>
      `the file is in the projected or foreign CRS ${JSON.stringify(Object(input).properties.name)}; export it as WGS 84 (EPSG:4326)`,
  })
  .nullish();

const ring = z.array(position.transform(([lon, lat]): Point => [lon, lat]));
const rings = z.tuple([ring], ring);

/** A mark that is nearly right would turn an exclusion into an inclusion without a word. */
const properties = z
  .looseObject({ exclude: z.boolean().nullish() })
  .refine(
    (all) =>
      Object.keys(all).every((key) => key === "exclude" || !/^\s*(exclu|inclu|keep.?out|no.?(fly|go)\b)/i.test(key)),
    'the only property that marks an exclusion is "exclude": true; rename or remove the one that resembles it',
  );

type GeoJson =
  | { type: "Polygon"; coordinates: z.infer<typeof rings> }
  | { type: "MultiPolygon"; coordinates: z.infer<typeof rings>[] }
  | { type: "GeometryCollection"; geometries: GeoJson[] }
  | { type: "Feature"; geometry: GeoJson; properties?: { exclude?: boolean | null | undefined } | null | undefined }
  | { type: "FeatureCollection"; features: GeoJson[] };

/** Points and lines are refused rather than skipped: one of them may have been meant as an exclusion. */
const geoJson: z.ZodType<GeoJson> = z.lazy(() =>
  z.discriminatedUnion(
    "type",
    [
      z.object({ crs, type: z.literal("Polygon"), coordinates: rings }),
      z.object({ crs, type: z.literal("MultiPolygon"), coordinates: z.array(rings) }),
      z.object({ crs, type: z.literal("GeometryCollection"), geometries: z.array(geoJson) }),
      z.object({
        crs,
        type: z.literal("Feature"),
        geometry: geoJson,
        properties: properties.nullish(),
      }),
      z.object({ crs, type: z.literal("FeatureCollection"), features: z.array(geoJson) }),
    ],
    { error: "a fence is made of GeoJSON Polygons and MultiPolygons, and this is neither; remove or redraw it" },
  ),
);

function readGeoJson(document: unknown): Result<Drawn[]> {
  const parsed = validate(geoJson, document);
  return isErr(parsed) ? err(parsed.failure) : ok(collect(parsed.success, true));
}

function collect(node: GeoJson, included: boolean): Drawn[] {
  switch (node.type) {
    case "Polygon": {
      const [polygon, ...holes] = node.coordinates;
      return [[{ polygon, ...(holes.length > 0 && { holes }) }, included]];
    }
    case "MultiPolygon":
      return node.coordinates.flatMap((coordinates) => collect({ type: "Polygon", coordinates }, included));
    case "GeometryCollection":
      return node.geometries.flatMap((geometry) => collect(geometry, included));
    case "Feature":
      return collect(node.geometry, !node.properties?.exclude);
    case "FeatureCollection":
      return node.features.flatMap((feature) => collect(feature, included));
  }
}
