import { setTimeout as delay } from "node:timers/promises";
import { norm, type StopStatus, type Waypoint } from "@sint/core";
import { type Autopilot, type Purpose, purposeOf } from "../autopilots.js";
import type { Effect } from "../readers/order.js";
import { metresBetween } from "../readers/places.js";
import type { Sender } from "./sender.js";
import type { Telemetry } from "./telemetry.js";

/** A mode or an arming may still come until a heartbeat this much later lacks it. Silence proves nothing. */
const EXPECTED_MS = 3000;
/** A heartbeat that comes sooner after a hold may have left before it. */
const SETTLE_MS = 50;
const POLL_MS = 100;
const HOVER_MPS = 0.5;
const ARRIVED_M = 3;
/** An autopilot counts a waypoint as reached from some way off. */
const TURNED_M = 15;
/** After a restart, these are taken to be what the last run left behind. */
const DRIVEN: readonly (Purpose | undefined)[] = ["guided", "mission", "takeoff", "hold"];
/** All NaN: stay where the brakes bring it. */
const PX4_PAUSE = { param1: -1, param2: 1, param4: null, param5: null, param6: null, param7: null };

/** Whose a vehicle's mode is, and its hold. SINT never fights a pilot or a failsafe for it. */
export class Control {
  /** Counts holds and takeovers, so that what is under way can tell that it has been overtaken. */
  turn = 0;
  /** Undefined until its first heartbeat. */
  #isOurs: boolean | undefined;
  #isOwed = false;
  /** Until when each mode that was asked for may come. */
  readonly #expected = new Map<number, number>();
  #lastAsked: number | undefined;
  #armingUntilMs: number | undefined;
  #leavingUntilMs = -Infinity;
  /** Of the first hold since any other command. */
  #heldAtMs: number | undefined;
  /** Unlike that, it outlasts setpoints which the hold's mode ignores. */
  #holdingSinceMs: number | undefined;
  #isPaused = false;
  #course: Pick<Effect, "goal" | "returnsFrom"> = {};

  constructor(
    private readonly telemetry: Telemetry,
    private readonly sender: Sender,
    private readonly radiusM: number,
    private readonly events: { takenOver(detail: string): void; turnedHome(): void },
  ) {}

  get mayBeArmed(): boolean {
    return this.telemetry.isArmed || this.#armingUntilMs !== undefined;
  }

  /** A disarmed ArduCopter has nothing to stop, and cannot be armed in BRAKE. */
  get mayHold(): boolean {
    const { autopilot } = this.telemetry;
    if (!autopilot || (autopilot.name === "ArduCopter" && !this.mayBeArmed)) return false;
    return this.#isOurs === true || this.#expected.size > 0;
  }

  /** That of the mode which was last asked for, while it may still come. */
  get nextPurpose(): Purpose | undefined {
    const { autopilot, purpose } = this.telemetry;
    return autopilot && this.isExpected(this.#lastAsked) ? purposeOf(autopilot, this.#lastAsked) : purpose;
  }

  /** Whether it was told to fly so lately that its word of being on the ground may be older. */
  get mayHaveLeft(): boolean {
    return (
      this.telemetry.isArmed && this.telemetry.autopilot?.body !== "rover" && performance.now() < this.#leavingUntilMs
    );
  }

  /** How long an aircraft has been held in the air. */
  get heldForMs(): number {
    const isHeld = this.#isOurs && this.telemetry.purpose === "hold" && !this.telemetry.isLanded;
    return isHeld ? performance.now() - (this.#holdingSinceMs ?? Infinity) : 0;
  }

  isExpected(mode: number | undefined): boolean {
    return this.#expected.has(mode ?? -1);
  }

  #expect(mode: number): void {
    this.#expected.set(mode, performance.now() + EXPECTED_MS);
    this.#lastAsked = mode;
  }

  /** For a command that can set the vehicle going, as it leaves. */
  sending({ mode, inMode, arms, goal, returnsFrom }: Effect): void {
    const nowMs = performance.now();
    const takesEffect = mode !== undefined || inMode === this.telemetry.mode || this.isExpected(inMode);
    if (arms) this.#armingUntilMs = nowMs + EXPECTED_MS;
    if (mode !== undefined) this.#expect(mode);
    if (goal) this.#leavingUntilMs = nowMs + EXPECTED_MS;
    if ((mode ?? inMode) === this.telemetry.mode) this.#isOurs = true;
    if (takesEffect) this.#holdingSinceMs = undefined;
    if (takesEffect && goal) this.#course = { goal, returnsFrom };
    this.ended();
  }

  /** A hold from before this may have been overtaken. */
  ended(): void {
    this.#heldAtMs = undefined;
  }

  /** The vehicle has said no, so a pilot who picks that mode next is not taken for SINT. */
  refused({ mode, arms }: Effect): void {
    if (arms) this.#armingUntilMs = undefined;
    if (mode !== undefined && mode !== this.telemetry.autopilot?.modes.hold) this.#expected.delete(mode);
  }

  /** After each heartbeat, with the mode of the one before. */
  heard(before: number | undefined): void {
    const { autopilot, mode, purpose, isArmed, isInFailsafe, heartbeatAtMs } = this.telemetry;
    if (!autopilot) return;
    if (this.#isOurs === undefined) this.#isOurs = this.#isOwed && DRIVEN.includes(purpose);
    else if (mode !== before) this.#changed(autopilot, before);
    // A failsafe that wants the mode which the vehicle is in already changes none.
    if (this.#isOurs && isInFailsafe && (purpose === "return" || purpose === "land"))
      this.#yield(`${autopilot.name} is in a failsafe`);

    if (isArmed || heartbeatAtMs > (this.#armingUntilMs ?? Infinity)) this.#armingUntilMs = undefined;
    if (!isArmed) this.#holdingSinceMs = undefined;
    for (const [each, untilMs] of this.#expected) if (heartbeatAtMs > untilMs) this.#expected.delete(each);
  }

  #changed(autopilot: Autopilot, before: number | undefined): void {
    const { mode, purpose } = this.telemetry;
    if (this.isExpected(mode)) {
      this.#isOurs = true;
      // Going back to the mode that it has left is somebody else's doing.
      this.#expected.delete(before ?? -1);
      if (this.#heldAtMs !== undefined && purpose !== "hold") this.hold();
    } else if (this.#isOurs && this.#wentOn(autopilot, purposeOf(autopilot, before))) {
      this.#isOurs = purpose !== undefined;
      this.#expected.delete(before ?? -1);
      if (purpose === "return") this.events.turnedHome();
    } else this.#yield(`${autopilot.name} went from mode ${before} to ${mode}`);
  }

  #yield(detail: string): void {
    this.#isOurs = false;
    this.#expected.clear();
    this.#heldAtMs = this.#holdingSinceMs = undefined;
    this.turn++;
    this.events.takenOver(detail);
  }

  /** Some autopilots change mode by themselves: at the end of a take-off, a mission or a landing, and for a mission's return. */
  #wentOn({ name }: Autopilot, before: Purpose | undefined): boolean {
    const { fix, purpose, isArmed } = this.telemetry;
    if (name === "ArduCopter" || before === "guided" || before === "hold") return false;
    if (!isArmed) return true;
    if (typeof fix === "string") return false;
    const { goal, returnsFrom = [] } = this.#course;
    const metresTo = (place: Waypoint) => norm(metresBetween([fix.lon, fix.lat], place), (place[2] ?? fix.z) - fix.z);
    if (purpose === "return")
      return before === "mission" && returnsFrom.some((place) => metresTo(place) < TURNED_M + this.radiusM);
    return purpose === "hold" && name !== "ArduPlane" && goal !== undefined && metresTo(goal) < ARRIVED_M;
  }

  /** False if the vehicle is not heard. Its failsafe may then have it, and a hold sent blind would undo that. */
  hold(): boolean {
    const { autopilot, isAlive } = this.telemetry;
    this.turn++;
    this.#isOwed = true;
    if (!isAlive) return false;
    if (!autopilot || !this.mayHold || this.status === "confirmed") return true;
    const nowMs = performance.now();
    if (this.#heldAtMs === undefined) this.#isPaused = false;
    const heldAtMs = this.#heldAtMs ?? nowMs;
    this.#heldAtMs = heldAtMs;
    this.#holdingSinceMs ??= nowMs;
    this.#expect(autopilot.modes.hold);
    this.sender.setMode(autopilot.modes.hold);
    // HOLD is also the mode in which PX4 flies to a reposition's target.
    if (autopilot.isPx4 && !this.#isPaused) {
      void this.sender.command("MAV_CMD_DO_REPOSITION", PX4_PAUSE).then((ack) => {
        this.#isPaused ||= ack?.result === 0 && this.#heldAtMs === heldAtMs;
      });
    }
    this.sender.askHeartbeat();
    return true;
  }

  /** Only a heartbeat shows a hold. An ACK says that the command came, and no more. */
  get isShown(): boolean {
    const { purpose, heartbeatAtMs } = this.telemetry;
    return purpose === "hold" && heartbeatAtMs > (this.#heldAtMs ?? Infinity) + SETTLE_MS;
  }

  get status(): StopStatus {
    const { autopilot, isAlive, fix, isLanded } = this.telemetry;
    if (!isAlive) return "unconfirmed";
    if (!this.mayHold) return this.mayBeArmed ? "unconfirmable" : "confirmed";
    const hovers =
      this.#isPaused && typeof fix !== "string" && norm(fix.northMps, fix.eastMps, fix.downMps) < HOVER_MPS;
    return this.isShown && (!autopilot?.isPx4 || hovers || isLanded) ? "confirmed" : "unconfirmed";
  }

  /** Resolves to whether a heartbeat has shown the mode. `again` is called at each look that does not. */
  async untilIn(mode: number, withinMs: number, again?: () => void): Promise<boolean> {
    const [{ telemetry, turn }, sinceMs] = [this, performance.now()];
    const isShown = () => telemetry.mode === mode && telemetry.heartbeatAtMs > sinceMs;
    for (let askedAtMs = -Infinity; this.turn === turn && performance.now() - sinceMs < withinMs; await delay(5)) {
      if (isShown()) return true;
      if (performance.now() - askedAtMs < POLL_MS) continue;
      askedAtMs = performance.now();
      again?.();
      this.sender.askHeartbeat();
    }
    return isShown();
  }
}
