import type { Sender } from "./sender.js";
import type { Telemetry } from "./telemetry.js";

// SPEED_TYPE. To ArduPlane a ground speed is the least that it will fly.
const [AIRSPEED, GROUND_SPEED] = [0, 1];
const STREAM_PERIOD_MS = 200;

/** Keeps a goal at the speed that it was judged at. An autopilot goes back to its parameter whenever it starts on a new way. */
export class Pacer {
  #levelMps: number | undefined;
  #setAtMs = -Infinity;
  #trailing: NodeJS.Timeout | undefined;

  constructor(
    private readonly telemetry: Telemetry,
    private readonly sender: Sender,
  ) {}

  /** Resolves to whether the vehicle took it. */
  async set(levelMps: number): Promise<boolean> {
    this.#levelMps = levelMps;
    this.#setAtMs = performance.now();
    const param1 = this.telemetry.autopilot?.body === "plane" ? AIRSPEED : GROUND_SPEED;
    return (
      (await this.sender.command("MAV_CMD_DO_CHANGE_SPEED", { param1, param2: levelMps, param3: -1 }))?.result === 0
    );
  }

  /** Any one of a stream's setpoints may be the first to arrive, so the speed follows them a few times a second. */
  async follow(levelMps: number): Promise<boolean> {
    const dueMs = this.#setAtMs + STREAM_PERIOD_MS - performance.now();
    if (dueMs <= 0 || levelMps !== this.#levelMps) return this.set(levelMps);
    this.#trailing ??= setTimeout(() => {
      this.#trailing = undefined;
      this.repeat();
    }, dueMs).unref();
    return true;
  }

  /** If the vehicle does not take it, the watch on its speed holds it. */
  repeat(): void {
    if (this.#levelMps !== undefined) void this.set(this.#levelMps);
  }

  end(): void {
    this.#levelMps = undefined;
  }
}
