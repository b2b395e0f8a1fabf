import { pointerFollower, reportReader } from "@sint/bridging";
import { invalidAt, isErr, norm, ok, type Result, type StateInput, within } from "@sint/core";
import type { AssetPort, BridgedAsset } from "@sint/gate-policy-gateway";
import { fullType } from "../names.js";
import type { Ros2Entry } from "../settings.js";
import { stampToMs } from "../stamps.js";
import { Frames } from "./frames.js";
import { Joints } from "./joints.js";
import { type Odometry, readOdometry } from "./odometry.js";
import { vectorSchema } from "./poses.js";
import { RobotClock } from "./robot-clock.js";
import { readRoute } from "./route.js";

export type StatePort = Pick<AssetPort, "report" | "planned">;

/** A topic that SINT reads for itself. */
export interface Watch {
  readonly topic: string;
  readonly type: string;
  /** What the kernel learns from it, and counts as unsafe while it is silent. */
  readonly reports: readonly StateInput[];
  readonly maxAgeMs?: number;
  hear(message: unknown, port: StatePort): void;
}

const TF = "tf2_msgs/msg/TFMessage";

/** What the robot says of itself. */
export class RobotState {
  readonly frames: Frames;
  readonly joints: Joints;
  readonly watches: Watch[] = [];
  /** tf can be a robot's busiest topic, so it is read only once a goal or the odometry needs it. */
  needsTf: boolean;
  readonly tfWatches: readonly Watch[] = [
    { topic: "/tf", type: TF, reports: [], hear: (message) => this.frames.hear(message, false) },
    { topic: "/tf_static", type: TF, reports: [], hear: (message) => this.frames.hear(message, true) },
  ];
  readonly #odometryClock: RobotClock;
  readonly #wrenchClock: RobotClock;
  #base: { readonly speed: Odometry["speed"]; readonly madeAtMs: number } | undefined;

  private constructor(
    readonly settings: Ros2Entry,
    jointNames: readonly string[],
    plans: readonly string[],
  ) {
    const { odometry, jointStates, wrench, simulatedTime, stateMaxAgeMs, tfMaxAgeMs, frame } = settings;
    this.frames = new Frames(tfMaxAgeMs);
    this.joints = new Joints(jointNames, stateMaxAgeMs, simulatedTime);
    this.#odometryClock = new RobotClock(simulatedTime);
    this.#wrenchClock = new RobotClock(simulatedTime);
    this.needsTf = plans.length > 0;
    const watch = (topic: string, type: string, reports: StateInput[], hear: Watch["hear"]) =>
      this.watches.push({ topic, type, reports, hear });
    if (odometry !== "none") watch(odometry, "nav_msgs/msg/Odometry", ["position", "speed"], this.#hearOdometry);
    else this.#base = { speed: { linearMps: 0 }, madeAtMs: Infinity };
    if (jointNames.length > 0) watch(jointStates, "sensor_msgs/msg/JointState", ["speed"], this.#hearJoints);
    if (wrench) watch(wrench, "geometry_msgs/msg/WrenchStamped", ["force"], this.#hearWrench);
    for (const topic of new Set(plans))
      watch(topic, "nav_msgs/msg/Path", [], (message, port) => port.planned(readRoute(message, frame, this.frames)));
  }

  static compile(settings: Ros2Entry, jointNames: readonly string[], plans: readonly string[]): Result<RobotState> {
    const state = new RobotState(settings, jointNames, plans);
    const follow = pointerFollower();
    for (const [topic, given] of Object.entries(settings.reports)) {
      const compiled = reportReader(given);
      if (isErr(compiled)) return within(["reports", topic], compiled.failure);
      const reports = compiled.success.state.flatMap((source) => source.reports);
      const twice = reports.find((input) => state.watches.some((other) => other.reports.includes(input)));
      if (twice) return invalidAt(["reports", topic, twice], "has a source already, and one would hide the other");
      const hear: Watch["hear"] = (message, port) => {
        const machine = { report: (report: object) => port.report(report), readBack: () => undefined };
        compiled.success.read((pointer) => follow(message, pointer), machine, 0, false);
      };
      state.watches.push({ topic, type: fullType(given.type), reports, maxAgeMs: given.maxAgeMs, hear });
    }
    return ok(state);
  }

  get sources(): BridgedAsset["state"] {
    return this.watches.map(({ reports, maxAgeMs = this.settings.stateMaxAgeMs }) => ({ reports, maxAgeMs }));
  }

  /** The robot's time, or this machine's until it has told it. */
  timeMs(): number {
    const nowMs = performance.now();
    return this.#odometryClock.timeAt(nowMs) ?? this.joints.clock?.timeAt(nowMs) ?? Date.now();
  }

  /** The robot may have restarted, with another time and another map. */
  forget(): void {
    for (const each of [this.#odometryClock, this.#wrenchClock, this.joints, this.frames]) each.forget();
  }

  readonly #hearOdometry: Watch["hear"] = (message, port) => {
    const nowMs = performance.now();
    const odometry = readOdometry(message, this.settings.frame, this.frames);
    const timing = odometry && this.#odometryClock.observe(stampToMs(odometry.stamp), nowMs);
    if (!odometry || !timing) return;
    const { position, speed } = odometry;
    this.needsTf ||= position.frame !== this.settings.frame;
    if (!this.joints.clock) return port.report({ position, speed }, timing);
    this.#base = { speed, madeAtMs: nowMs - timing.ageMs };
    this.#reportSpeed(port, nowMs);
    port.report({ position }, timing);
  };

  readonly #hearJoints: Watch["hear"] = (message, port) => {
    const nowMs = performance.now();
    if (this.joints.hear(message, nowMs)) this.#reportSpeed(port, nowMs);
  };

  /** A base and its arm have one speed, which is as old as the older of the two. */
  #reportSpeed(port: StatePort, nowMs: number): void {
    const { radps, madeAtMs } = this.joints.fastest();
    const ageMs = nowMs - Math.min(madeAtMs, this.#base?.madeAtMs ?? -Infinity);
    if (!this.#base || ageMs === Infinity) return;
    const timing = { ageMs, deviceTimeMs: this.timeMs() - ageMs };
    port.report({ speed: { ...this.#base.speed, jointRadps: radps } }, timing);
  }

  readonly #hearWrench: Watch["hear"] = (message, port) => {
    const { header, wrench } = Object(message);
    const { data: force } = vectorSchema.safeParse(wrench?.force);
    const timing = force && this.#wrenchClock.observe(stampToMs(header?.stamp), performance.now());
    // A sensor may have a clock of its own.
    if (force && timing) port.report({ force: norm(force.x, force.y, force.z) }, { ageMs: timing.ageMs });
  };
}
