import { BODY_FRAME, err, makeReading, norm, ok, type Reader, type Reading, type Result } from "@sint/core";

export const TWIST = "geometry_msgs/msg/Twist";
export const TWIST_STAMPED = "geometry_msgs/msg/TwistStamped";

interface Vector3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Twist {
  readonly linear: Vector3;
  readonly angular: Vector3;
}

type Fields = Readonly<Record<string, unknown>>;

const NOTHING: Fields = {};

/** A message's fields, or what is wrong with it. As in rosbridge, whatever is left out takes its default. */
function fieldsOf(value: unknown, where: string, a: string, b: string, c = b): Fields | string {
  if (value === undefined) return NOTHING;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return `${where} must be an object`;
  for (const key in value) {
    if (key !== a && key !== b && key !== c) return `${where} has no field ${JSON.stringify(key.slice(0, 64))}`;
  }
  return value as Fields;
}

function vectorOf(value: unknown, where: string): Vector3 | string {
  const fields = fieldsOf(value, where, "x", "y", "z");
  if (typeof fields === "string") return fields;
  const { x = 0, y = 0, z = 0 } = fields;
  const finite = Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z);
  return finite ? ({ x, y, z } as Vector3) : `${where}.x, y and z must be finite numbers`;
}

function twistOf(value: unknown): Twist | string {
  const fields = fieldsOf(value, "A Twist", "linear", "angular");
  if (typeof fields === "string") return fields;
  const linear = vectorOf(fields.linear, "linear");
  if (typeof linear === "string") return linear;
  const angular = vectorOf(fields.angular, "angular");
  return typeof angular === "string" ? angular : { linear, angular };
}

function readingOf({ linear, angular }: Twist, params: unknown, stampMs?: number): Reading {
  const speedMps = norm(linear.x, linear.y, linear.z);
  const angularRadps = norm(angular.x, angular.y, angular.z);
  const velocity = { frame: BODY_FRAME, x: linear.x, y: linear.y, z: linear.z, yawRadps: angular.z };
  const kind = speedMps === 0 && angularRadps === 0 ? "stop" : "motion";
  return makeReading(kind, params, { streamed: true, speedMps, angularRadps, velocity, stampMs });
}

function scaleTwist({ linear, angular }: Twist, ratio: number): Twist {
  const scale = ({ x, y, z }: Vector3) => ({ x: x * ratio, y: y * ratio, z: z * ratio });
  return { linear: scale(linear), angular: scale(angular) };
}

export const twistReader: Reader = {
  moves: true,
  linear: "directed",
  read(params) {
    const twist = twistOf(params);
    return typeof twist === "string" ? err(twist) : ok(readingOf(twist, twist));
  },
  scale: (params, ratio) => scaleTwist(params as Twist, ratio),
};

/** Its readings keep only the twist. The link writes a new header as it sends. */
export function twistStampedReader(baseFrame: string): Reader {
  function read(params: unknown): Result<Reading, string> {
    const message = fieldsOf(params, "A TwistStamped", "header", "twist");
    if (typeof message === "string") return err(message);
    const twist = twistOf(message.twist);
    if (typeof twist === "string") return err(twist);
    const reading = readingOf(twist, { twist });
    // Rest is the same in every frame and at every time.
    if (reading.kind === "stop") return ok(reading);
    const header = fieldsOf(message.header, "header", "stamp", "frame_id", "seq");
    if (typeof header === "string") return err(header);
    const { frame_id: frame = "", stamp } = header;
    if (frame !== "" && frame !== baseFrame) return err(`header.frame_id must be ${baseFrame}, or empty`);
    const stampMs = stampToMs(stamp);
    if (Number.isNaN(stampMs)) return err("header.stamp must be { sec, nanosec }, in whole numbers");
    return ok(readingOf(twist, reading.params, stampMs || undefined));
  }
  const scale: Reader["scale"] = (params, ratio) => ({ twist: scaleTwist((params as { twist: Twist }).twist, ratio) });
  return { moves: true, linear: "directed", read, scale };
}

/** NaN for what is not a stamp. rosbridge also takes the ROS 1 field names, and the word `now`. */
export function stampToMs(stamp: unknown): number {
  if (stamp === undefined || stamp === "now") return 0;
  if (typeof stamp !== "object" || stamp === null) return Number.NaN;
  const { sec, secs, nanosec, nsecs, ...rest } = stamp as Fields;
  const [seconds, nanoseconds] = [sec ?? secs ?? 0, nanosec ?? nsecs ?? 0];
  const whole = Number.isInteger(seconds) && Number.isInteger(nanoseconds) && Object.keys(rest).length === 0;
  return whole ? (seconds as number) * 1000 + (nanoseconds as number) / 1e6 : Number.NaN;
}
