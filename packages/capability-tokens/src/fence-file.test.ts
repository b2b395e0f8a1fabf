import { compileFence, fenceSchema, isErr, validate } from "@sint/core";
import { listVectors, must, noVectors, readVector, why } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { readFenceFile } from "./fence-file.js";

async function load(document) {
  const read = readFenceFile(document);
  const spec = isErr(read) ? read : validate(fenceSchema, read.success);
  return isErr(spec) ? spec : compileFence(spec.success);
}
const inside = ({ plane, region }, lon, lat) => region.depth(plane.x(lon), plane.y(lat)) > 0;
const square = (lon, lat, size) => [
  [lon, lat],
  [lon + size, lat],
  [lon + size, lat + size],
  [lon, lat + size],
  [lon, lat],
];
const feature = (ring, properties) => ({
  type: "Feature",
  properties,
  geometry: { type: "Polygon", coordinates: [ring] },
});

it("reads GeoJSON as longitude first, with features marked as exclusions", async () => {
  const crs = { type: "name", properties: { name: "urn:ogc:def:crs:OGC:1.3:CRS84" } };
  const features = [feature(square(8, 47, 0.1), null), feature(square(8.04, 47.04, 0.02), { exclude: true })];
  const fence = must(await load({ type: "FeatureCollection", crs, features }));
  expect([inside(fence, 8.01, 47.01), inside(fence, 8.05, 47.05), inside(fence, 47.01, 8.01)]).toEqual([
    true,
    false,
    false,
  ]);
});

it("reads a QGroundControl plan as latitude first, with its exclusions", async () => {
  const polygons = [{ inclusion: true, polygon: square(47, 8, 0.1).slice(1), version: 1 }];
  const circles = [{ inclusion: false, circle: { center: [47.05, 8.05], radius: 100 }, version: 1 }];
  const fence = must(await load({ fileType: "Plan", version: 1, geoFence: { version: 2, polygons, circles } }));
  expect([inside(fence, 8.01, 47.01), inside(fence, 8.05, 47.05), inside(fence, 47.01, 8.01)]).toEqual([
    true,
    false,
    false,
  ]);
});

it.each([{ Exclude: true }, { exclusion: true }, { inclusion: false }, { no_fly: 1 }, { exclude: "yes" }])(
  "does not take a feature marked %o for an inclusion",
  async (properties) => {
    expect(why(await load(feature(square(8, 47, 0.1), properties)))).toMatch(/properties.*exclude/);
  },
);

it("refuses a projected CRS, whether or not the file names it", async () => {
  const crs = { type: "name", properties: { name: "urn:ogc:def:crs:EPSG::32632" } };
  expect(why(await load({ ...feature(square(8, 47, 0.1)), crs }))).toContain("EPSG::32632");
  expect(why(await load(feature(square(797_494, 5_827_300, 100))))).toContain("projected CRS");
});

describe.skipIf(noVectors)("public fence files", () => {
  const geojson = (name) => load(JSON.parse(readVector(`geofence/geojson/${name}`)));

  /** The files that draw an area without doubt, even where they break RFC 7946 in some way that does not touch it. */
  const AREAS = `invalid_exterior_not_ccw invalid_interior_not_cw invalid_unclosed invalid_feature_no_properties
    problematic_3d_coordinates problematic_4d_coordinates problematic_crosses_antimeridian problematic_duplicate_nodes
    problematic_excessive_coordinate_precision problematic_holes problematic_multitype_geometry_with_just_one_geometry
    problematic_wrong_bbox_coordinate_order problematic_geometry_not_wrapped valid_feature_null_properties
    valid_featurecollection valid_featurecollection_bboxes valid_geometry_bbox valid_geometry_polygon`.split(/\s+/);

  it("reads every GeoJSON file that is an area, and refuses every other", async () => {
    const files = listVectors("geofence/geojson")
      .filter((name) => !name.endsWith(".txt"))
      .flatMap((folder) => listVectors(`geofence/geojson/${folder}`).map((name) => `${folder}/${name}`));
    expect(files.length).toBeGreaterThan(70);
    const accepted = [];
    for (const file of files) if (!why(await geojson(file))) accepted.push(/\/(\w+)\./.exec(file)[1]);
    expect(accepted.sort()).toEqual(AREAS.sort());
  });

  it.each([
    ["problematic_geometries/problematic_self_intersection_small", "crosses itself at (13.3"],
    ["problematic_geometries/problematic_self_intersection_large", "crosses itself at (13.3"],
    ["problematic_geometries/problematic_inner_and_exterior_ring_intersect", "crosses itself"],
    ["problematic_structure/problematic_crs_defined", "EPSG::32632"],
    ["valid/valid_geometry_point", "Polygons and MultiPolygons"],
    ["valid/valid_featurecollection_empty_features", "no included area"],
  ])("names what is wrong with %s", async (name, cause) => {
    expect(why(await geojson(`${name}.geojson`))).toContain(cause);
  });

  it("takes the short way across the antimeridian", async () => {
    const fence = must(await geojson("problematic_geometries/problematic_crosses_antimeridian.geojson"));
    expect([179, -179.9, 0, -179].map((lon) => inside(fence, lon, -17))).toEqual([true, true, false, false]);
  });

  it("reads QGroundControl's own example, and refuses plans that have no fence", async () => {
    const fence = must(await load(JSON.parse(readVector("geofence/qgc/docs-geofence.json"))));
    expect([inside(fence, 8.5446, 47.3975), inside(fence, 8.5498, 47.3997), inside(fence, 8.55, 47.395)]).toEqual([
      true,
      true,
      false,
    ]);
    const plan = (name) => load(JSON.parse(readVector(`geofence/qgc/qgroundcontrol_sample${name}.plan`)));
    expect(why(await plan(""))).toContain("no included area");
    expect(why(await plan("_without_mission"))).toContain("no included area");
    expect(why(await plan("_wrong_overall_version"))).toContain("version");
  });
});
