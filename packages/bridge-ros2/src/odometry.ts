import { norm, type StateReport } from "@sint/core";
import { z } from "zod";
import { stampToMs } from "./twist.js";

export const ODOMETRY = "nav_msgs/msg/Odometry";

const vector = z.object({ x: z.number(), y: z.number(), z: z.number() });

const odometrySchema = z.compile(
  z.object({
    header: z.object({ stamp: z.unknown().optional(), frame_id: z.string() }),
    pose: z.object({ pose: z.object({ position: vector, orientation: vector.extend({ w: z.number() }) }) }),
    twist: z.object({ twist: z.object({ linear: vector, angular: vector }) }),
  }),
);

/** The pose is in the header's frame, and the twist in the robot's own. A stamp of 0 tells no time. */
export function readOdometry(message: unknown): { report: StateReport; stampMs: number | undefined } | undefined {
  const parsed = odometrySchema.safeParse(message);
  if (!parsed.success) return undefined;
  const { header, pose, twist } = parsed.data;
  const { position, orientation: q } = pose.pose;
  const { linear, angular } = twist.twist;
  const isRotation = Math.abs(Math.hypot(q.x, q.y, q.z, q.w) - 1) < 0.01;
  const headingRad = isRotation
    ? Math.atan2(2 * (q.w * q.z + q.x * q.y), q.w ** 2 + q.x ** 2 - q.y ** 2 - q.z ** 2)
    : undefined;
  const report = {
    position: { frame: header.frame_id.replace(/^\//, ""), ...position, headingRad },
    speed: {
      linearMps: norm(linear.x, linear.y, linear.z),
      angularRadps: norm(angular.x, angular.y, angular.z),
      courseRad: headingRad === undefined ? undefined : headingRad + Math.atan2(linear.y, linear.x),
    },
  };
  return { report, stampMs: stampToMs(header.stamp) || undefined };
}
