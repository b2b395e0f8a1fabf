import geographiclib from "geographiclib-geodesic";
import type { Point } from "../schemas/fence.js";

const EARTH = geographiclib.Geodesic.WGS84;
const RADIANS = Math.PI / 180;
const ECCENTRICITY_SQUARED = EARTH.f * (2 - EARTH.f);

/** Maps a frame's coordinates to metres. No distance in the plane is longer than the true one. */
export interface Plane {
  x(x: number): number;
  y(y: number): number;
  /** The plane's metres for one true metre along x, at this y of the frame. At most 1 within the fence. */
  stretchX(y: number): number;
  toFrame(point: Point): Point;
  /** The point `distanceM` from `centre`, counter-clockwise from +x, in the frame's coordinates. */
  offset(centre: Point, angleRad: number, distanceM: number): Point;
}

export const LOCAL_PLANE: Plane = {
  x: (x) => x,
  y: (y) => y,
  stretchX: () => 1,
  toFrame: (point) => point,
  offset: ([x, y], angleRad, distanceM) => [x + distanceM * Math.cos(angleRad), y + distanceM * Math.sin(angleRad)],
};

/**
 * Longitude and latitude, each scaled by a constant. An edge is then straight exactly as RFC 7946 section 3.1.1 draws it.
 * Longitudes are taken the short way round from the origin, which carries a fence across the antimeridian.
 */
export function earthPlane([originLon, originLat]: Point, southLat: number, northLat: number): Plane {
  const eastM = metresPerDegreeEast(Math.max(Math.abs(southLat), Math.abs(northLat)));
  const northM = metresPerDegreeNorth(Math.max(0, southLat, -northLat));
  return {
    x: (lon) => wrap(lon - originLon) * eastM,
    y: (lat) => (lat - originLat) * northM,
    stretchX: (lat) => eastM / metresPerDegreeEast(lat),
    toFrame: ([x, y]) => [wrap(originLon + x / eastM), originLat + y / northM],
    offset: offsetOnEarth,
  };
}

export function offsetOnEarth([lon, lat]: Point, angleRad: number, distanceM: number): Point {
  const { lon2, lat2 } = EARTH.Direct(lat, lon, 90 - angleRad / RADIANS, distanceM);
  return [lon2 as number, lat2 as number];
}

function wrap(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

function curvature(lat: number): number {
  return Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(lat * RADIANS) ** 2);
}

function metresPerDegreeEast(lat: number): number {
  return (EARTH.a * Math.cos(lat * RADIANS) * RADIANS) / curvature(lat);
}

function metresPerDegreeNorth(lat: number): number {
  return (EARTH.a * (1 - ECCENTRICITY_SQUARED) * RADIANS) / curvature(lat) ** 3;
}
