import { norm, type Position, type StateReport } from "@sint/core";
import { z } from "zod";
import { type Frames, frameName, reportedHeader } from "./frames.js";
import { asRotation, compose, IDENTITY, quaternionSchema, vectorSchema, yawOf } from "./poses.js";

const odometrySchema = z.compile(
  z.object({
    header: reportedHeader,
    pose: z.object({ pose: z.object({ position: vectorSchema, orientation: quaternionSchema }) }),
    twist: z.object({ twist: z.object({ linear: vectorSchema, angular: vectorSchema }) }),
  }),
);

export interface Odometry {
  readonly position: Position;
  readonly speed: NonNullable<StateReport["speed"]>;
  readonly stamp: unknown;
}

/** The pose is in the header's frame, and stays there unless fresh tf leads to `wanted`. The twist is in the robot's own. */
export function readOdometry(message: unknown, wanted: string, frames: Frames): Odometry | undefined {
  const { data } = odometrySchema.safeParse(message);
  if (!data) return undefined;
  const { header, pose, twist } = data;
  const { linear, angular } = twist.twist;
  const own = frameName(header.frame_id);
  const transform = own === wanted ? IDENTITY : frames.between(own, wanted);
  const rotation = asRotation(pose.pose.orientation);
  const { position, orientation } = compose(transform ?? IDENTITY, {
    position: pose.pose.position,
    orientation: rotation ?? IDENTITY.orientation,
  });
  const headingRad = rotation && yawOf(orientation);
  return {
    position: { frame: transform ? wanted : own, ...position, headingRad },
    speed: {
      linearMps: norm(linear.x, linear.y, linear.z),
      angularRadps: norm(angular.x, angular.y, angular.z),
      courseRad: headingRad === undefined ? undefined : headingRad + Math.atan2(linear.y, linear.x),
    },
    stamp: header.stamp,
  };
}
