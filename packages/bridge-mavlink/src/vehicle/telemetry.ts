import { norm, type StateReport, UNKNOWN_STATE, WGS84 } from "@sint/core";
import { type Autopilot, autopilotOf, type Purpose, purposeOf, SETTINGS, type Setting } from "../autopilots.js";
import { SILENCE_MS } from "../link/device-link.js";

export type Numbers = Readonly<Record<string, number>>;

const ARMED_FLAG = 128;
/** MAV_STATE_CRITICAL and MAV_STATE_EMERGENCY. */
const FAILSAFE_STATES = [5, 6];
const ON_GROUND = 1;
const UNKNOWN_HEADING = 65_535;
/** Of what comes a few times a second at most. */
const SLOW_MAX_AGE_MS = 2500;
/** A clock that steps back further than this has restarted. Less is a datagram out of order. */
const REBOOT_MS = 2000;

export interface Fix {
  readonly lon: number;
  readonly lat: number;
  /** Above mean sea level, as is `homeZ`. */
  readonly z: number;
  readonly homeZ: number;
  readonly northMps: number;
  readonly eastMps: number;
  readonly downMps: number;
  /** Clockwise from north. */
  readonly yawRad: number | undefined;
  readonly bootMs: number;
  readonly atMs: number;
}

/** What a vehicle's autopilot has said of itself. A getter that gives a string gives the reason why it is not known. */
export class Telemetry {
  autopilot: Autopilot | undefined;
  component = 1;
  mode: number | undefined;
  isArmed = false;
  isInFailsafe = false;
  heartbeatAtMs = -Infinity;
  /** By name, as they were read. */
  readonly parameters = new Map<string, number>();
  #fix: Fix | undefined;
  readonly #latest = new Map<string, { readonly fields: Numbers; readonly atMs: number }>();

  constructor(private readonly maxAgeMs: number) {}

  get isAlive(): boolean {
    return performance.now() - this.heartbeatAtMs < SILENCE_MS;
  }

  get purpose(): Purpose | undefined {
    return this.autopilot && purposeOf(this.autopilot, this.mode);
  }

  heartbeat(
    component: number,
    { autopilot = 0, type = 0, base_mode = 0, custom_mode, system_status = 0 }: Numbers,
  ): void {
    const known = autopilotOf(autopilot, type);
    if (known !== this.autopilot || !this.isAlive) this.parameters.clear();
    this.autopilot = known;
    this.component = component;
    this.mode = custom_mode;
    this.isArmed = (base_mode & ARMED_FLAG) !== 0;
    this.isInFailsafe = FAILSAFE_STATES.includes(system_status);
    this.heartbeatAtMs = performance.now();
  }

  note(name: string, fields: Numbers): void {
    this.#latest.set(name, { fields, atMs: performance.now() });
  }

  /** Takes a GLOBAL_POSITION_INT. One with no fix, or that is no newer than the last, is no report. */
  locate({
    time_boot_ms: bootMs = 0,
    lat = 0,
    lon = 0,
    alt = 0,
    relative_alt = 0,
    vx = 0,
    vy = 0,
    vz = 0,
    hdg = 0,
  }: Numbers): "rebooted" | StateReport | undefined {
    const stepMs = bootMs - (this.#fix?.bootMs ?? -Infinity);
    if (stepMs < -REBOOT_MS) {
      this.#fix = undefined;
      this.#latest.clear();
      this.parameters.clear();
      return "rebooted";
    }
    if (stepMs <= 0 || (lat === 0 && lon === 0)) return undefined;
    const yawRad = hdg === UNKNOWN_HEADING ? undefined : (hdg * Math.PI) / 18_000;
    const [northMps, eastMps, downMps] = [vx / 100, vy / 100, vz / 100];
    const fix = {
      lon: lon / 1e7,
      lat: lat / 1e7,
      z: alt / 1000,
      homeZ: (alt - relative_alt) / 1000,
      northMps,
      eastMps,
      downMps,
      yawRad,
      bootMs,
      atMs: performance.now(),
    };
    this.#fix = fix;
    const headingRad = yawRad === undefined ? undefined : Math.PI / 2 - yawRad;
    return {
      position: { frame: WGS84, x: fix.lon, y: fix.lat, z: fix.z, altitudeReference: "amsl", headingRad },
      // A climb has no course, and the noise in it must not be taken for one.
      speed: {
        linearMps: norm(northMps, eastMps, downMps),
        courseRad: norm(northMps, eastMps) > 0.2 * Math.abs(downMps) ? Math.atan2(northMps, eastMps) : undefined,
      },
    };
  }

  get fix(): Fix | string {
    return this.#fix && performance.now() - this.#fix.atMs <= this.maxAgeMs
      ? this.#fix
      : `${UNKNOWN_STATE}its position`;
  }

  ageMs(name: string): number {
    if (name === "HEARTBEAT") return performance.now() - this.heartbeatAtMs;
    const atMs = name === "GLOBAL_POSITION_INT" ? this.#fix?.atMs : this.#latest.get(name)?.atMs;
    return performance.now() - (atMs ?? -Infinity);
  }

  latest(name: string, maxAgeMs = name === "LOCAL_POSITION_NED" ? this.maxAgeMs : SLOW_MAX_AGE_MS): Numbers | string {
    return (this.ageMs(name) <= maxAgeMs && this.#latest.get(name)?.fields) || UNKNOWN_STATE + name;
  }

  /** Only the autopilot's own fresh word proves it. */
  get isLanded(): boolean {
    if (!this.isArmed || this.autopilot?.body === "rover") return true;
    const state = this.latest("EXTENDED_SYS_STATE");
    return typeof state !== "string" && state.landed_state === ON_GROUND;
  }

  get settings(): Readonly<Record<Setting, number>> | string {
    const settings = {} as Record<Setting, number>;
    for (const setting of SETTINGS) {
      const names = Object.entries(this.autopilot?.parameters[setting] ?? {});
      const [name = "", unit = 0] = names.find(([each]) => this.parameters.has(each)) ?? [];
      if (names.length > 0 && !name) return `${UNKNOWN_STATE}the parameter ${names.map(([each]) => each).join(" or ")}`;
      settings[setting] = unit * (this.parameters.get(name) ?? 0);
    }
    return settings;
  }
}
