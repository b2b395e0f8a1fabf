import { fail, isErr, ok, type Result } from "../result.js";
import { type Area, type FenceSpec, MAX_FENCE_VERTICES, type Point, WGS84 } from "../schemas/fence.js";
import type { Polygon } from "./outline.js";
import { earthPlane, LOCAL_PLANE, offsetOnEarth, type Plane } from "./plane.js";
import { Region } from "./region.js";

const CIRCLE_ERROR_M = 0.01;
const MAX_CIRCLE_SIDES = 1024;
const MAX_LATITUDE = 85;
const MAX_SPAN_M = 2_000_000;

export interface Fence {
  readonly frame: string;
  readonly plane: Plane;
  readonly region: Region;
  readonly altitude: { readonly minM: number; readonly maxM: number; readonly reference: string } | undefined;
}

/** Under a `parent` in the same frame, the fence shares its plane, and the parts of its altitude band that it omits. */
export async function compileFence(spec: FenceSpec, parent?: Fence): Promise<Result<Fence>> {
  const areas = [...spec.include, ...(spec.exclude ?? [])];
  const vertexCount = areas.reduce((sum, area) => sum + countVertices(area), 0);
  if (vertexCount > MAX_FENCE_VERTICES) {
    return fail("TOO_LARGE", `The fence has ${vertexCount} vertices; the limit is ${MAX_FENCE_VERTICES}`);
  }
  const own = spec.frame === WGS84 ? planeOnEarth(areas) : ok(LOCAL_PLANE);
  if (isErr(own)) return fail("INVALID", own.failure.message);
  const inherited = parent?.frame === spec.frame ? parent : undefined;
  const plane = inherited?.plane ?? own.success;

  const included = spec.include.map((area) => toPolygon(area, plane, false));
  const excluded = (spec.exclude ?? []).map((area) => toPolygon(area, plane, true));
  if ([...included, ...excluded].flat().some((ring) => ring.length < 3)) {
    return fail("INVALID", "A ring of the fence has fewer than three distinct points");
  }
  const region = await Region.from(included, excluded);
  if (isErr(region)) {
    const { message, at } = region.failure;
    return fail("INVALID", at ? `${message} at ${formatPoint(plane.toFrame(at))}` : message);
  }
  const altitude = spec.altitude
    ? {
        minM: spec.altitude.minM ?? inherited?.altitude?.minM ?? -Infinity,
        maxM: spec.altitude.maxM ?? inherited?.altitude?.maxM ?? Infinity,
        reference: spec.altitude.reference,
      }
    : inherited?.altitude;
  return ok({ frame: spec.frame, plane, region: region.success, altitude });
}

export function formatPoint(point: readonly (number | undefined)[]): string {
  return `(${point.flatMap((value) => (value === undefined ? [] : Number(value.toFixed(7)))).join(", ")})`;
}

function countVertices(area: Area): number {
  if ("circle" in area) return circleSides(area.circle.radiusM);
  return (area.holes ?? []).reduce((sum, hole) => sum + hole.length, area.polygon.length);
}

/** A power of two, so that concentric circles share their directions and nest as polygons too. */
function circleSides(radiusM: number): number {
  let sides = 32;
  while (sides < MAX_CIRCLE_SIDES && radiusM * (1 - Math.cos(Math.PI / sides)) > CIRCLE_ERROR_M) sides *= 2;
  return sides;
}

/** A circle becomes the polygon that errs toward less room: inside it when included, around it when excluded. */
function toPolygon(area: Area, plane: Plane, excluded: boolean): Polygon {
  const project = (ring: readonly Point[]) => withoutRepeats(ring.map(([x, y]) => [plane.x(x), plane.y(y)]));
  if ("polygon" in area) return [area.polygon, ...(area.holes ?? [])].map(project);
  const { center, radiusM } = area.circle;
  const sides = circleSides(radiusM);
  const reachM = excluded ? radiusM / Math.cos(Math.PI / sides) : radiusM;
  return [project(Array.from({ length: sides }, (_, i) => plane.offset(center, (2 * Math.PI * i) / sides, reachM)))];
}

function withoutRepeats(ring: Point[]): Point[] {
  return ring.filter(([x, y], i) => {
    const [nextX, nextY] = ring[(i + 1) % ring.length] as Point;
    return Math.abs(x - nextX) + Math.abs(y - nextY) > 1e-8;
  });
}

function planeOnEarth(areas: readonly Area[]): Result<Plane> {
  const drawn = areas.flatMap((area) =>
    "circle" in area ? [area.circle.center] : area.polygon.concat(...(area.holes ?? [])),
  );
  const stray = drawn.find(([lon, lat]) => Math.abs(lon) > 360 || Math.abs(lat) > MAX_LATITUDE);
  if (stray) {
    return fail(
      "INVALID",
      `${formatPoint(stray)} is not [longitude, latitude] in degrees within ${MAX_LATITUDE}° of the equator; ` +
        "a fence in a projected CRS must be converted to WGS 84",
    );
  }
  const poleward = areas.flatMap((area) =>
    "circle" in area
      ? [1, -1].map((sign) => offsetOnEarth(area.circle.center, (sign * Math.PI) / 2, area.circle.radiusM))
      : [],
  );
  const latitudes = [...drawn, ...poleward].map(([, lat]) => lat);
  const south = latitudes.reduce((a, b) => Math.min(a, b));
  const north = latitudes.reduce((a, b) => Math.max(a, b));
  const plane = earthPlane(drawn[0] as Point, south, north);
  const tooFar = ([lon, lat]: Point) => Math.hypot(plane.x(lon) / plane.stretchX(0), plane.y(lat)) > MAX_SPAN_M;
  if (drawn.some(tooFar)) return fail("INVALID", "The fence spans more than 18° of longitude and latitude");
  return ok(plane);
}
