import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect } from "node:net";
import { commandId, commandName, decode, Framer, isSignedBy, packetOf, Signer, writeFrame } from "@sint/mavlink-wire";
import { SimulatedDrone } from "@sint/simulators";
import { expect, onTestFinished, vi } from "vitest";
import { Scope, serveScope } from "./site.fixture.js";

export const { HOME } = SimulatedDrone;
export const VEHICLE_KEY = Buffer.alloc(32, 0x5a);
export const [ACCEPTED, TRY_LATER, DENIED, FAILED, IN_PROGRESS] = [0, 1, 2, 4, 5];
export const px4 = (main, sub = 0) => main * 2 ** 16 + sub * 2 ** 24;
export const GUIDED = { copter: 4, px4: px4(6), rover: 15, plane: 15 };

/** So many metres north and east of home, as [longitude, latitude]. */
export const lonLat = (north, east) => [HOME.lon + east / 90_879, HOME.lat + north / 110_946];
/** The same as a command's x and y. */
export const at = (north, east) => ({
  x: Math.round(1e7 * lonLat(north, east)[1]),
  y: Math.round(1e7 * lonLat(north, east)[0]),
});
export const item = (name, fields) => ({ command: commandId(`MAV_CMD_${name}`), frame: 3, autocontinue: 1, ...fields });
export const waypoint = (north, east, z = 5, more) => item("NAV_WAYPOINT", { ...at(north, east), z, ...more });

/** 100 m around home and 30 m above it, without a circle of 10 m that lies 40 m to the east. */
export const FENCE = {
  frame: "wgs84",
  include: [{ circle: { center: lonLat(0, 0), radiusM: 100 } }],
  exclude: [{ circle: { center: lonLat(0, 40), radiusM: 10 } }],
  altitude: { maxM: HOME.altM + 30, reference: "amsl" },
};
export const grant = (path, actions = ["subscribe", "send"]) => ({ resource: `mavlink://${path}`, actions });

/** A client in the manner of the stock ones. It notes all that it hears. */
export async function mavlinkClient({
  port,
  signingKey,
  tcp = false,
  version = 2,
  system = 255,
  component = 190,
  target = 1,
}) {
  const key = signingKey && Buffer.from(signingKey, "hex");
  const [heard, signer] = [[], key && new Signer(key, Math.floor(Math.random() * 256))];
  const framer = new Framer((frame) => {
    const fields = frame.definition && decode(frame.definition, frame.payload);
    if (!key || isSignedBy(frame, key)) heard.push({ ...fields, name: frame.definition?.name, wire: frame });
    client.onMessage?.(heard.at(-1));
  });
  const socket = tcp ? connect({ port, host: "127.0.0.1", noDelay: true }) : createSocket("udp4");
  if (!tcp) socket.connect(port, "127.0.0.1");
  await once(socket, "connect");
  socket.on(tcp ? "data" : "message", (bytes) => framer.push(bytes)).on("error", () => undefined);
  const timers = new Set();
  let [seq, isOpen] = [0, true];
  const client = {
    socket,
    heard,
    signer,
    write: (...frames) => isOpen && socket[tcp ? "write" : "send"](Buffer.concat(frames)),
    frame: (name, fields, heading) =>
      writeFrame(
        packetOf(name, { target_system: target, target_component: 1, ...fields }),
        { version, system, component, ...heading },
        seq++ & 0xff,
        signer,
      ),
    send: (name, fields) => client.write(client.frame(name, fields)),
    named: (name) => heard.filter((each) => each.name === name),
    /** Its STATUSTEXTs, with their chunks joined. */
    texts: () =>
      client
        .named("STATUSTEXT")
        .map(({ text, chunk_seq }) => (chunk_seq ? text : `\n${text}`))
        .join(""),
    acks: (name) =>
      client
        .named("COMMAND_ACK")
        .filter(({ command }) => command === (commandId(`MAV_CMD_${name}`) ?? name))
        .map(({ result }) => result),
    /** Sends it once, and resolves to the next message of this name that fits. */
    async ask(send, name, fits = () => true) {
      const from = heard.length;
      send();
      return vi.waitUntil(() => heard.slice(from).find((each) => each.name === name && fits(each)), {
        timeout: 10_000,
        interval: 1,
      });
    },
    /** Resolves to its first MAV_RESULT. */
    async command(name, fields = {}) {
      const command = commandId(`MAV_CMD_${name}`) ?? name;
      const send = () => client.send("frame" in fields ? "COMMAND_INT" : "COMMAND_LONG", { command, ...fields });
      return (await client.ask(send, "COMMAND_ACK", (ack) => ack.command === command)).result;
    },
    /** Resolves to the MAV_MISSION_RESULT. */
    async upload(items, mission_type = 0, message = "MISSION_ITEM_INT") {
      client.onMessage = ({ name, seq }) =>
        name === "MISSION_REQUEST_INT" && client.send(message, { ...items[seq], seq, mission_type });
      return (
        await client.ask(() => client.send("MISSION_COUNT", { count: items.length, mission_type }), "MISSION_ACK")
      ).type;
    },
    every(periodMs, act) {
      act();
      const timer = setInterval(act, periodMs);
      timers.add(timer);
      return () => clearInterval(timer);
    },
    heartbeat: () => client.send("HEARTBEAT", { type: 6, autopilot: 8 }),
    velocity: (vx, vy = 0, vz = 0, more) =>
      client.send("SET_POSITION_TARGET_LOCAL_NED", { coordinate_frame: 1, type_mask: 0xdc7, vx, vy, vz, ...more }),
    position: (x, y, z, coordinate_frame = 1, more) =>
      client.send("SET_POSITION_TARGET_LOCAL_NED", { coordinate_frame, type_mask: 0xdf8, x, y, z, ...more }),
    close() {
      for (const timer of timers) clearInterval(timer);
      if (isOpen) socket[tcp ? "destroy" : "close"]();
      isOpen = false;
    },
  };
  onTestFinished(client.close);
  return client;
}

/** Notes each mode that an autopilot enters, and each step of its body, since a poll can miss what does not last. */
function logFlight(autopilot) {
  const { body, setMode, step } = autopilot;
  const log = { modes: [], trail: [] };
  autopilot.setMode = (mode) => {
    if (mode !== autopilot.mode) log.modes.push(mode);
    setMode.call(autopilot, mode);
  };
  autopilot.step = (seconds) => {
    step.call(autopilot, seconds);
    log.trail.push({ position: body.position, speedMps: body.speedMps });
  };
  return log;
}

export class DroneScope extends Scope {
  /** Every frame that the drone was sent. */
  frames = [];
  /** While it returns true, the drone loses a frame. */
  loses = () => false;

  async startDrone({ heightM, mode, parameters, ...options } = {}) {
    const onFrame = (frame) => this.frames.push(frame) && !this.loses(frame);
    const drone = await SimulatedDrone.start({
      key: VEHICLE_KEY,
      onFrame,
      onCommand: (command) => this.received.push(command),
      ...options,
    });
    onTestFinished(() => drone.close());
    const { autopilot } = drone;
    Object.assign(autopilot.parameters, parameters);
    if (heightM !== undefined) {
      autopilot.isArmed = true;
      autopilot.body.position = [0, 0, heightM];
      autopilot.setMode(mode ?? GUIDED[options.firmware ?? "copter"]);
    }
    return Object.assign(drone, logFlight(autopilot));
  }

  get autopilot() {
    return this.drone.autopilot;
  }

  get body() {
    return this.autopilot.body;
  }

  /** The highest speed that the drone has had, less the error of floating point. */
  get peakMps() {
    return Number(Math.max(...this.drone.trail.map(({ speedMps }) => speedMps)).toFixed(9));
  }

  /** Until the drone has been within half a metre of a place, from now on. */
  async passes(place) {
    const from = this.drone.trail.length;
    const distanceM = ({ position }) => Math.hypot(...position.map((each, axis) => each - place[axis]));
    await expect.poll(() => Math.min(...this.drone.trail.slice(from).map(distanceM))).toBeLessThan(0.5);
  }

  /** What the drone received, with a command under its own name. */
  get commands() {
    return this.received.map(({ name, value }) => ({
      ...value,
      name: name.startsWith("COMMAND_") ? commandName(value.command).slice("MAV_CMD_".length) : name,
    }));
  }

  got(name) {
    return this.commands.filter((each) => each.name === name);
  }

  view(asset = "drone") {
    return super.view(asset);
  }

  /** Until each drone reports, and SINT has had its answers. */
  async ready() {
    const isUp = async () =>
      (await this.as("op1").assets.list()).every(({ link, silent }) => link === "up" && silent.length === 0);
    if (this.isAbsent) return;
    await vi.waitUntil(isUp, { timeout: 10_000, interval: 10 });
    // SINT asks for home and its other feeds as the link comes up, and the drone sends them with its next step.
    const steps = this.drone.trail.length;
    await vi.waitUntil(() => this.drone.trail.length > steps + 1, { timeout: 10_000, interval: 1 });
  }

  async login(token = this.token) {
    const { endpoints, ...login } = await this.as("root").credentials.create(token.id);
    return { ...login, port: Number(new URL(Object.values(endpoints)[0]).port) };
  }

  /** A client that has begun to hear the drone. */
  async agent({ token, login, hears = "GLOBAL_POSITION_INT", ...options } = {}) {
    const client = await mavlinkClient({ ...(login ?? (await this.login(token))), ...options });
    await client.ask(client.heartbeat, hears);
    return client;
  }

  /** Resolves to the outcome's status, or the code and reason of the refusal, or the tier that it waits at. */
  async send(name, params, token = this.token) {
    const resource = `mavlink://drone/${commandId(`MAV_CMD_${name}`) ? "MAV_CMD_" : ""}${name}`;
    const { denial, escalation, outcome } = await this.as("agent").execute({
      tokenId: token.id,
      resource,
      action: "send",
      params,
    });
    return denial ? `${denial.policyViolated}: ${denial.reason}` : (escalation?.requiredTier ?? outcome.status);
  }

  /** The same with no effect: the tier at which it would pass, or its refusal. */
  async judge(name, params, token = this.token) {
    const resource = `mavlink://drone/${commandId(`MAV_CMD_${name}`) ? "MAV_CMD_" : ""}${name}`;
    const { denial, assignedTier } = await this.as("agent").explain({
      tokenId: token.id,
      resource,
      action: "send",
      params,
    });
    return denial ? `${denial.policyViolated}: ${denial.reason}` : assignedTier.slice(0, 2);
  }

  async held(cause) {
    await expect.poll(async () => (await this.view()).stop).toEqual({ cause, status: "confirmed" });
    expect([this.autopilot.doing, this.autopilot.isArmed]).toEqual(["hold", true]);
  }
}

/** `sint serve` in front of a drone, which with `heightM` is in the air and guided. The agent has a token for 5 m/s. */
export async function serveDrone({
  drone,
  entry,
  others = () => ({}),
  token,
  leased = true,
  files,
  isAbsent,
  scope,
} = {}) {
  const site = Object.assign(new DroneScope(), { isAbsent });
  site.drone = await site.startDrone(drone);
  const base = {
    bridge: "mavlink",
    signingKey: { file: "vehicle.key" },
    port: 0,
    radiusM: 1,
    brakingMps2: 3,
    failsafe: "none",
  };
  const own = { ...base, device: site.drone.url, ...(typeof entry === "function" ? await entry(site) : entry) };
  const assets = { drone: own, ...(await others(site, base)) };
  await serveScope(
    site,
    { ...site.roles, assets, ...scope },
    { files: { "vehicle.key": `${VEHICLE_KEY.toString("hex")}\n`, ...files } },
  );
  const constraints = { maxVelocityMps: 5, maxAngularVelocityRadps: 1, geofence: FENCE, ...token?.constraints };
  site.draft = { grants: [grant("*/**")], ...token, constraints };
  site.token = await site.issue(site.draft);
  if (leased) await site.lease();
  return site;
}
