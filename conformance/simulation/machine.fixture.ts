import { Transit } from "./chance.fixture.js";

export const AT_REST = { x: 0, yaw: 0 };
export const FAILSAFE_MS = 500;
export const MAX_AGE_MS = 500;
export const MAX_DELAY_MS = 150;

/** A machine that obeys whatever reaches it, and the wire to it. `watch` hears of all that the gateway sends. */
export class Machine {
  /** Of the wire: `sound`, `slow`, `lossy`, `deaf`, `mute` or `down`. Only the last is known to the gateway. */
  mode = "sound";
  pose = { frame: "map", x: 2, y: 2, headingRad: 0 };
  speedMps = 0;
  velocity = AT_REST;
  open = 0;
  inputs = { human: false, interlock: false };
  /** The ids of the requests that have arrived. */
  arrived = new Set();
  #obeyedAtMs = 0;
  #port;

  constructor(name, { clock, chance, watch, hasFailsafe }) {
    Object.assign(this, { name, clock, chance, watch, hasFailsafe });
    this.reports = name === "valve" ? ["setpoints"] : ["position", "speed", "human", "interlock"];
    [this.inward, this.outward] = [new Transit(clock), new Transit(clock)];
    // As over a session that is reserved for it, so that an older command can land after a stop.
    this.stopsOvertake = chance.is(0.5);
  }

  /** For one run of the gateway. */
  bridge() {
    let port;
    const isCurrent = () => port === this.#port;
    const link = {
      open: (opened) => {
        [port, this.#port] = [opened, opened];
        this.#tell((each) => each.linkChanged(this.mode !== "down"));
      },
      deliver: async (command, permit) => {
        if (!isCurrent() || this.mode === "down" || !port.admits(permit)) return { status: "failed" };
        this.watch.left(this, command);
        return new Promise((resolve) =>
          this.#carry(
            command,
            true,
            () => isCurrent() && resolve({ status: this.mode === "down" ? "unknown" : "done" }),
          ),
        );
      },
      makeSafe: (commands) => {
        if (!isCurrent()) return false;
        this.watch.toldToStop(this, commands);
        for (const command of this.mode === "down" ? [] : commands) this.#carry(command, !this.stopsOvertake);
        return this.mode !== "down";
      },
      feed: () => undefined,
      close: async () => undefined,
    };
    return {
      scheme: "sim",
      rules: [],
      safeCommands: [],
      state: [{ reports: this.reports, maxAgeMs: MAX_AGE_MS }],
      carries: () => true,
      link,
    };
  }

  #tell(say) {
    if (this.#port) say(this.#port);
  }

  #delayMs() {
    return this.mode === "slow" ? this.chance.between(0, MAX_DELAY_MS) : 0;
  }

  #isLost(modes) {
    return modes.includes(this.mode) || (this.mode === "lossy" && this.chance.is(0.4));
  }

  #carry({ resource, params, envelope }, inOrder, ended) {
    const arrive = () => {
      if (!this.#isLost(["down", "deaf"])) this.#obey(resource.split("/").at(-1), params, envelope?.id);
      ended?.();
    };
    this.inward.send(inOrder ? this.#delayMs() : 0, arrive, inOrder);
  }

  #obey(name, params, id) {
    this.arrived.add(id);
    if (name === "drive") [this.velocity, this.#obeyedAtMs] = [params, this.clock.mono];
    if (name === "set") this.open = params.open;
  }

  setMode(mode) {
    this.mode = mode;
    this.#tell((port) => port.linkChanged(mode !== "down"));
  }

  disconnect() {
    this.#port = undefined;
  }

  step(seconds) {
    const { pose, clock } = this;
    this.inward.step();
    if (this.hasFailsafe && clock.mono - this.#obeyedAtMs > FAILSAFE_MS) this.velocity = AT_REST;
    // It brakes at 1 m/s², as its configuration says.
    this.speedMps += Math.max(-seconds, Math.min(seconds, this.velocity.x - this.speedMps));
    pose.x += this.speedMps * Math.cos(pose.headingRad) * seconds;
    pose.y += this.speedMps * Math.sin(pose.headingRad) * seconds;
    pose.headingRad += this.velocity.yaw * seconds;
    if (clock.mono % 40 === 0 && !this.#isLost(["down", "mute"])) this.#report();
    this.outward.step();
  }

  #report() {
    const { pose, speedMps, clock } = this;
    const speed = {
      linearMps: Math.abs(speedMps),
      angularRadps: Math.abs(this.velocity.yaw),
      courseRad: pose.headingRad + (speedMps < 0 ? Math.PI : 0),
    };
    const state =
      this.name === "valve" ? { setpoints: { open: this.open } } : { position: { ...pose }, speed, ...this.inputs };
    const madeAtMs = clock.mono;
    const arrive = (port) => {
      this.watch.reported(this, state, madeAtMs);
      port.report(state, { ageMs: clock.mono - madeAtMs });
    };
    this.outward.send(this.#delayMs(), () => this.#tell(arrive));
  }
}
