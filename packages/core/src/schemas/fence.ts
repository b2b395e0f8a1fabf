import { z } from "zod";
import { label } from "./names.js";

/** In this frame a point is [longitude, latitude], in degrees. Every other frame is a plane, in metres. */
export const WGS84 = "wgs84";
export const MAX_FENCE_VERTICES = 50_000;

export const coordinate = z.number().min(-1e8).max(1e8);
const point = z.tuple([coordinate, coordinate], { error: "expected a point as [x, y]" });
const ring = z.array(point).min(3).max(MAX_FENCE_VERTICES);

const area = z.union(
  [
    z.strictObject({ polygon: ring, holes: z.array(ring).max(256).optional() }),
    z.strictObject({ circle: z.strictObject({ center: point, radiusM: z.number().min(0.01).max(500_000) }) }),
  ],
  { error: "expected { polygon: [[x, y], …] } or { circle: { center: [x, y], radiusM } }" },
);

/** Above mean sea level, above the WGS 84 ellipsoid, or the z of a local frame. Never a home point, which can move. */
export const altitudeReference = z.enum(["amsl", "ellipsoid", "frame"]);

export const altitudeSchema = z
  .strictObject({ minM: coordinate.optional(), maxM: coordinate.optional(), reference: altitudeReference })
  .refine(({ minM = -Infinity, maxM = Infinity }) => minM < maxM, "minM must be below maxM");

export const fenceSchema = z.strictObject({
  frame: label.refine(
    (name) => name === WGS84 || !/wgs.?84|epsg/i.test(name),
    `longitude and latitude are the frame ${WGS84}`,
  ),
  include: z.array(area).min(1).max(256),
  exclude: z.array(area).max(256).optional(),
  altitude: altitudeSchema.optional(),
});

export type Point = z.infer<typeof point>;
export type Area = z.infer<typeof area>;
export type FenceSpec = z.infer<typeof fenceSchema>;
