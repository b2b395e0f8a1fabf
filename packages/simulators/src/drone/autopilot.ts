import { DroneBody, REST, type Vector } from "./body.js";
import type { Doing, Firmware } from "./firmware.js";

export type Numbers = Readonly<Record<string, number>>;

/** ArduPilot's own test field, near Canberra. */
export const HOME = { lat: -35.363262, lon: 149.165237, altM: 584 };
/** Where home lies in the local frame, whose origin is elsewhere. */
export const HOME_IN_LOCAL = { x: 6, y: -4, z: -1 };
const NORTH_M = 110_946;
const EAST_M = 90_879;
const REACHED_M = 0.3;
const FALL: Vector = [0, 0, -10];
const INT32_MAX = 2 ** 31 - 1;
const OFFBOARD_LOSS_MS = 1000;
const [ACCEPTED, TEMPORARILY_REJECTED, UNSUPPORTED, FAILED] = [0, 1, 3, 4];

export const degreesOf = ([north, east]: Vector) => ({
  lat: HOME.lat + north / NORTH_M,
  lon: HOME.lon + east / EAST_M,
});

/** Flies a body by ArduPilot's or PX4's conventions. It keeps to no limit but the speeds that it is set to. */
export class Autopilot {
  readonly body = new DroneBody();
  readonly parameters: Record<string, number>;
  readonly isPx4: boolean;
  mode: number;
  isArmed = false;
  isInFailsafe = false;
  items: Numbers[] = [];
  current = 0;
  /** The places that it is flying to, in turn. One under the ground is a landing. */
  #way: Vector[] = [];
  #velocity: Vector | undefined;
  #yawRadps = 0;
  #setMps: number | undefined;
  #takeoffUp: number | undefined;
  #isOnItem = false;
  #setpointAtMs = -Infinity;
  readonly #jumps = new Map<number, number>();

  constructor(readonly firmware: Firmware) {
    this.parameters = { ...firmware.parameters };
    this.isPx4 = firmware.autopilot === 12;
    this.mode = this.#modeOf("sticks");
  }

  get doing(): Doing {
    return this.firmware.modes.find(([mode]) => mode === this.mode)?.[1] ?? "sticks";
  }

  #modeOf(wanted: Doing): number {
    return this.firmware.modes.find(([, doing]) => doing === wanted)?.[0] ?? this.mode;
  }

  /** As a pilot's switch does too. Asking for the mode that it is in changes nothing, not even a reposition. */
  setMode(mode: number): void {
    if (mode === this.mode) return;
    this.mode = mode;
    this.#velocity = this.#setMps = undefined;
    this.#yawRadps = 0;
    this.#isOnItem = false;
    const { doing, body } = this;
    const [north, east, up] = body.position;
    const takeoffUp = this.#takeoffUp ?? up + (this.parameters.MIS_TAKEOFF_ALT ?? 0);
    const ways: Partial<Record<Doing, Vector[]>> = {
      land: [[north, east, -1]],
      takeoff: [[north, east, takeoffUp]],
      return: this.#wayHome(),
    };
    this.#way = ways[doing] ?? [];
  }

  #wayHome(): Vector[] {
    const [north, east, up] = this.body.position;
    const highM = Math.max(up, this.firmware.pace(this.parameters)[3]);
    return [[north, east, highM], [0, 0, highM], ...(this.firmware.type === 2 ? [[0, 0, -1] as const] : [])];
  }

  /** Degrees are times 10^7. What is not given stays as it is. */
  #placeOf(lat: number, lon: number, altM: number, isAboveHome: boolean): Vector {
    const [north, east, up] = this.body.position;
    const stays = Number.isNaN(lat) || lat === INT32_MAX || (!this.isPx4 && lat === 0 && lon === 0);
    const level = stays ? [north, east] : [(lat / 1e7 - HOME.lat) * NORTH_M, (lon / 1e7 - HOME.lon) * EAST_M];
    const keepsHeight = Number.isNaN(altM) || (!this.isPx4 && altM === 0) || this.firmware.type === 10;
    return [level[0] as number, level[1] as number, keepsHeight ? up : altM - (isAboveHome ? 0 : HOME.altM)];
  }

  #itemPlace({ x = 0, y = 0, z = 0, frame }: Numbers): Vector {
    return this.#placeOf(x, y, z, frame === 3 || frame === 6);
  }

  /** ArduPilot goes back to its parameter's speed when it starts on positions. */
  #goTo(place: Vector): void {
    if (!this.isPx4 && (this.#velocity || this.#way.length === 0)) this.#setMps = undefined;
    this.#velocity = undefined;
    this.#way = [place];
  }

  guidedItem(item: Numbers): void {
    if (this.doing === "guided") this.#goTo(this.#itemPlace(item));
  }

  setpoint(fields: Numbers): void {
    const {
      type_mask: mask = 0,
      coordinate_frame: frame,
      x = 0,
      y = 0,
      z = 0,
      vx = 0,
      vy = 0,
      vz = 0,
      yaw_rate = 0,
    } = fields;
    this.#setpointAtMs = performance.now();
    if (this.doing !== "guided") return;
    const turnRad = frame === 8 || frame === 9 ? this.body.yawRad : 0;
    const turned = (ahead: number, right: number, down: number): Vector => [
      ahead * Math.cos(turnRad) - right * Math.sin(turnRad),
      ahead * Math.sin(turnRad) + right * Math.cos(turnRad),
      -down,
    ];
    this.#yawRadps = mask & 0x800 ? 0 : yaw_rate;
    if (mask & 0x7) this.#velocity = turned(vx, vy, vz);
    else if (fields.lat_int !== undefined)
      this.#goTo(this.#itemPlace({ x: fields.lat_int, y: fields.lon_int ?? 0, z: fields.alt ?? 0, frame: frame ?? 0 }));
    else if (frame === 1) this.#goTo([x - HOME_IN_LOCAL.x, y - HOME_IN_LOCAL.y, HOME_IN_LOCAL.z - z]);
    else
      this.#goTo(turned(x, y, z).map((each, axis) => each + (this.body.position[axis] as number)) as unknown as Vector);
  }

  /** Returns the MAV_RESULT. A COMMAND_LONG comes with its degrees in x and y, and with no frame. */
  command(fields: Numbers): number {
    const { command, param1 = 0, param2 = 0, param3 = 0, x = 0, y = 0, z = 0, frame } = fields;
    // PX4 reads a command's altitude as above sea level whatever its frame.
    const place = this.#placeOf(x, y, z, !this.isPx4 && frame !== 0 && frame !== 5);
    const enter = (doing: Doing) => {
      this.setMode(this.#modeOf(doing));
      return this.doing === doing ? ACCEPTED : UNSUPPORTED;
    };
    switch (command) {
      case 400:
        if (param1 === 1 && !this.isPx4 && this.mode === 17) return FAILED;
        this.isArmed = param1 === 1;
        return ACCEPTED;
      case 176:
        return this.requestMode(this.isPx4 ? param2 * 2 ** 16 + param3 * 2 ** 24 : param2);
      case 22:
        if (!this.isPx4 && (this.doing !== "guided" || !this.isArmed)) return FAILED;
        this.#takeoffUp = Number.isNaN(z) ? undefined : place[2];
        if (this.isPx4) return enter("takeoff");
        this.#goTo([this.body.position[0], this.body.position[1], z]);
        return ACCEPTED;
      case 21:
        return enter("land");
      case 20:
        return enter("return");
      case 192: {
        const doing = this.isPx4 ? "hold" : "guided";
        if (this.doing !== doing && !(param2 & 1)) return FAILED;
        enter(doing);
        if (Number.isNaN(x) && Number.isNaN(z)) this.#way = [];
        else this.#goTo(place);
        return ACCEPTED;
      }
      case 178:
        // To ArduPlane a ground speed is only the least that it will fly.
        if (this.isPx4 || param1 < (this.firmware.type === 1 ? 1 : 2)) this.#setMps = param2 > 0 ? param2 : undefined;
        return ACCEPTED;
      case 300:
        this.isArmed ||= this.isPx4;
        return enter("mission");
      case 224:
        this.setCurrent(param1);
        return ACCEPTED;
      case 185:
        this.isArmed &&= param1 < 0.5;
        return ACCEPTED;
      default:
        return ACCEPTED;
    }
  }

  /** PX4 wants a stream of setpoints before OFFBOARD. */
  requestMode(mode: number): number {
    const lacksStream =
      this.isPx4 && mode === this.#modeOf("guided") && performance.now() - this.#setpointAtMs > OFFBOARD_LOSS_MS;
    if (!lacksStream) this.setMode(mode);
    return lacksStream ? TEMPORARILY_REJECTED : ACCEPTED;
  }

  setCurrent(seq: number): void {
    this.current = seq;
    this.#isOnItem = false;
    if (this.doing === "mission") this.#way = [];
  }

  /** Does the next item, once the last one's way is flown. */
  #runMission(): void {
    if (this.#isOnItem) this.current++;
    // ArduPilot's first item is its home.
    this.current = Math.max(this.current, this.isPx4 ? 0 : 1);
    const item = this.items[this.current];
    this.#isOnItem = item !== undefined;
    if (!item && this.firmware.type === 1) this.setMode(this.#modeOf("return"));
    if (!item) return void (this.isPx4 && this.setMode(this.#modeOf("hold")));
    const { command = 0, param1 = 0, param2 = 0 } = item;
    const [[north, east, up], place] = [this.body.position, this.#itemPlace(item)];
    if (command === 22) this.#way = [[north, east, place[2]]];
    else if (command === 21)
      this.#way = [
        [place[0], place[1], up],
        [place[0], place[1], -1],
      ];
    else if (command === 20 && this.isPx4) this.setMode(this.#modeOf("return"));
    else if (command === 20) [this.#way, this.#setMps] = [this.#wayHome(), undefined];
    else if (command >= 16 && command <= 19) this.#way = [place];
    else if (command === 178) this.command(item);
    else if (command === 177 && (this.#jumps.get(this.current) ?? 0) !== param2) {
      this.#jumps.set(this.current, (this.#jumps.get(this.current) ?? 0) + 1);
      this.setCurrent(param1);
    }
  }

  step(seconds: number): void {
    const { body, isArmed, doing } = this;
    if (isArmed && doing === "mission" && this.#way.length === 0) this.#runMission();
    const [next] = this.#way;
    const [cruiseMps, upMps, downMps] = this.firmware.pace(this.parameters);
    const levelMps =
      this.isPx4 && doing === "guided" ? (this.parameters.MPC_XY_VEL_MAX ?? 0) : (this.#setMps ?? cruiseMps);
    const wanted = this.#velocity ?? (next ? body.toward(next, levelMps, upMps, downMps) : REST);
    body.step(isArmed ? wanted : body.isOnGround ? REST : FALL, seconds);
    body.yawRad += isArmed ? this.#yawRadps * seconds : 0;
    if (!isArmed || !next) return;
    const hasLanded = next[2] < 0 && body.isOnGround && doing !== "guided";
    if (!hasLanded && body.distanceTo(next) > REACHED_M) return;
    if (hasLanded) this.isArmed = false;
    if (doing === "guided") return;
    this.#way.shift();
    if (doing === "takeoff") this.setMode(this.#modeOf("hold"));
  }
}
