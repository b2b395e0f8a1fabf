/** A bridge and the machine behind it, on the test's clock. It obeys whatever reaches it. */
export class FakeMachine {
  scheme = "fake";
  fedFailsafe = "lockTopic";
  rules = [];
  safeCommands = [];
  link = this;
  /** Each command as it arrived: `{ name, params, at }`. */
  received = [];
  fed = [];
  up = true;
  reporting = true;
  /** While set, commands on the agent's path land only when this promise resolves. */
  slowPath = undefined;
  /** While set, whatever is sent is lost, and the link does not know. */
  deaf = false;
  /** In place of the true speed, in its reports. */
  claimedSpeed = undefined;
  /** How long its reports are on their way. */
  lagMs = 0;
  #sent = [];
  pose = { frame: "map", x: 2, y: 2, headingRad: 0 };
  command = { x: 0, y: 0, yaw: 0 };
  velocity = { x: 0, y: 0 };

  constructor(clock, reports = []) {
    this.clock = clock;
    this.state = reports.length > 0 ? [{ reports, maxAgeMs: 500 }] : [];
  }

  carries = () => true;

  open(port) {
    this.port = port;
    port.linkChanged(this.up);
    this.step(0);
    this.stopStepping = this.clock.every(20, () => this.step(0.02));
  }

  setUp(up) {
    this.up = up;
    this.port.linkChanged(up);
  }

  async deliver(command, permit) {
    if (!this.up || !this.port.admits(permit)) return { status: "failed" };
    if (this.slowPath) await this.slowPath;
    this.obey(command);
    return { status: this.up ? "done" : "unknown" };
  }

  makeSafe(commands) {
    if (this.up) for (const command of commands) this.obey(command);
    return this.up;
  }

  feed(healthy) {
    this.fed.push(healthy);
  }

  async close() {
    this.stopStepping();
  }

  obey({ resource, params }) {
    if (this.deaf) return;
    const name = resource.split("/").at(-1);
    this.received.push({ name, params, at: this.clock.mono });
    if (name === "drive") this.command = params;
  }

  get speed() {
    return Math.hypot(this.velocity.x, this.velocity.y);
  }

  /** The forward speed of every velocity that it was sent. */
  get speeds() {
    return this.received.filter(({ name }) => name === "drive").map(({ params }) => params.x);
  }

  step(seconds) {
    const { pose, velocity, command } = this;
    // It can brake no harder than its configuration says.
    const part = Math.min(1, seconds / Math.hypot(command.x - velocity.x, command.y - velocity.y) || 0);
    velocity.x += (command.x - velocity.x) * part;
    velocity.y += (command.y - velocity.y) * part;
    const courseRad = pose.headingRad + Math.atan2(velocity.y, velocity.x);
    pose.x += this.speed * Math.cos(courseRad) * seconds;
    pose.y += this.speed * Math.sin(courseRad) * seconds;
    pose.headingRad += command.yaw * seconds;
    const speed = { linearMps: this.claimedSpeed ?? this.speed, angularRadps: Math.abs(command.yaw), courseRad };
    if (this.up && this.reporting) this.#sent.push({ atMs: this.clock.mono, report: { position: { ...pose }, speed } });
    while (this.#sent[0]?.atMs + this.lagMs <= this.clock.mono) {
      const { atMs, report } = this.#sent.shift();
      this.port.report(report, { deviceTimeMs: atMs, ageMs: this.clock.mono - atMs });
    }
  }
}
