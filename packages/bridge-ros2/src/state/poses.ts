import { z } from "zod";

export const vectorSchema = z.object({ x: z.number(), y: z.number(), z: z.number() });
export const quaternionSchema = vectorSchema.extend({ w: z.number() });
type Vector = z.infer<typeof vectorSchema>;
type Quaternion = z.infer<typeof quaternionSchema>;

/** A thing's place in a frame. It is also the transform from that thing's own frame. */
export interface Pose {
  readonly position: Vector;
  readonly orientation: Quaternion;
}

export const IDENTITY: Pose = { position: { x: 0, y: 0, z: 0 }, orientation: { x: 0, y: 0, z: 0, w: 1 } };

export function unit({ x, y, z, w }: Quaternion): Quaternion | undefined {
  const length = Math.hypot(x, y, z, w);
  return length > 1e-6 && length < Infinity
    ? { x: x / length, y: y / length, z: z / length, w: w / length }
    : undefined;
}

/** What a robot reports is a rotation, or a fault. */
export function asRotation(q: Quaternion): Quaternion | undefined {
  return Math.abs(Math.hypot(q.x, q.y, q.z, q.w) - 1) < 0.01 ? unit(q) : undefined;
}

function multiply(a: Quaternion, b: Quaternion): Quaternion {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

function conjugate({ x, y, z, w }: Quaternion): Quaternion {
  return { x: -x, y: -y, z: -z, w };
}

function rotate(q: Quaternion, { x, y, z }: Vector): Vector {
  return multiply(multiply(q, { x, y, z, w: 0 }), conjugate(q));
}

/** `inner`, which is given in the frame of `outer`, in the frame in which `outer` is given. */
export function compose(outer: Pose, inner: Pose): Pose {
  if (outer === IDENTITY) return inner;
  const [from, by] = [outer.position, rotate(outer.orientation, inner.position)];
  return {
    position: { x: from.x + by.x, y: from.y + by.y, z: from.z + by.z },
    orientation: multiply(outer.orientation, inner.orientation),
  };
}

export function invert(pose: Pose): Pose {
  if (pose === IDENTITY) return pose;
  const orientation = conjugate(pose.orientation);
  const { x, y, z } = rotate(orientation, pose.position);
  return { position: { x: -x, y: -y, z: -z }, orientation };
}

export function yawOf({ x, y, z, w }: Quaternion): number {
  return Math.atan2(2 * (w * z + x * y), w ** 2 + x ** 2 - y ** 2 - z ** 2);
}
