import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { connectAsync } from "mqtt";
import { expect, onTestFinished, vi } from "vitest";
import { freePort, ROOT, run, scratchFolder } from "./shell.fixture.js";
import { Scope, serveScope } from "./site.fixture.js";

const PASSWORD = "not-a-secret";
const USERS = ["sint", "sint-agents", "device", "valve-7"];

/** The blocks of one language on a page of the docs. */
export function blocksOf(page, language) {
  const text = readFileSync(join(ROOT, "docs", page), "utf8");
  return [...text.matchAll(new RegExp(`\`\`\`${language}\n([^\`]+)`, "g"))].map(([, block]) => block);
}

/** A real Mosquitto on loopback, locked down as the docs say. The user `device` may do anything. */
export class Mosquitto {
  dir = scratchFolder();

  static async start(more = "") {
    const broker = new Mosquitto();
    broker.port = await freePort();
    broker.url = `mqtt://127.0.0.1:${broker.port}`;
    const [settings, acl] = blocksOf("mqtt.md", "conf");
    const write = (name, text) => writeFileSync(join(broker.dir, name), text, { mode: 0o600 });
    write("mosquitto.conf", `user ${userInfo().username}\n${settings}listener ${broker.port} 127.0.0.1\n${more}\n`);
    write(
      "acl",
      `${acl}\nuser device\ntopic readwrite #\n`.replace("topic read #", "topic read #\ntopic read $$SYS/#"),
    );
    write("passwords", USERS.map((user) => `${user}:${PASSWORD}\n`).join(""));
    await run(["mosquitto_passwd", "-U", "passwords"], { cwd: broker.dir });
    onTestFinished(() => broker.stop("SIGKILL"));
    await broker.run();
    return broker;
  }

  async run() {
    this.child = spawn("mosquitto", ["-c", "mosquitto.conf"], { cwd: this.dir, stdio: ["ignore", "ignore", "pipe"] });
    this.exited = once(this.child, "close");
    this.log = "";
    this.child.stderr.on("data", (text) => {
      this.log += text;
    });
    await expect.poll(() => this.log).toContain(" running");
  }

  async stop(signal = "SIGTERM") {
    this.child.kill(signal);
    await this.exited;
  }

  /** A client on the broker itself. */
  client(options) {
    return mqttClient(this.url, { username: "device", password: PASSWORD, ...options });
  }
}

/** An unmodified mqtt.js client, which notes what it hears. */
export async function mqttClient(url, options) {
  const heard = [];
  const connecting = connectAsync(url, { protocolVersion: 5, reconnectPeriod: 0, ...options }, false);
  const client = await connecting;
  client.on("message", (topic, payload, packet) => heard.push({ ...packet, topic, text: payload.toString() }));
  client.on("error", () => undefined);
  onTestFinished(() => client.end(true));
  return Object.assign(client, {
    heard,
    texts: (topic) => heard.filter((each) => each.topic === topic).map(({ text }) => text),
  });
}

export const SET = "plant/valve-1/set";
export const BELT = "plant/belt/speed";
export const NOTE = "plant/valve-1/note";
export const open = (openPercent) => JSON.stringify({ openPercent });
export const grant = (path, actions, ranges) => ({
  resource: `mqtt://${path}`,
  actions: [actions].flat(),
  ...(ranges && { ranges }),
});

export const VALVE = {
  bridge: "mqtt",
  topics: "plant/valve-1/#",
  commands: {
    [SET]: { fields: { "/openPercent": { quantity: "setpoint" } }, safe: { openPercent: 0 } },
    "plant/valve-1/lamp": { tier: "T1_PREPARE", fields: { "": { quantity: "setpoint" } } },
  },
  notes: NOTE,
};

export const CONVEYOR = {
  bridge: "mqtt",
  topics: "plant/belt/#",
  travels: false,
  failsafe: "none",
  commands: { [BELT]: { fields: { "": { quantity: "speed", unit: "m/s" } }, safe: 0 } },
};

export const GRANTS = [
  grant(`valve/${SET}`, "publish", { openPercent: { min: 0, max: 80 } }),
  grant("valve/plant/valve-1/lamp", "publish", { value: { values: ["ON", "OFF", 42, true] } }),
  grant(`valve/${NOTE}`, "publish"),
  grant("valve/plant/valve-1/**", "subscribe"),
  grant("belt/**", ["publish", "subscribe"]),
];

class MqttScope extends Scope {
  async ready() {
    const isUp = ({ name, link }) => link === "up" || this.absent?.(name);
    await vi.waitUntil(async () => (await this.as("op1").assets.list()).every(isUp), { timeout: 10_000, interval: 10 });
  }

  /** Starts the subscriber on the broker itself, by which the tests are judged. */
  async watch() {
    const earlier = this.device?.heard ?? [];
    this.device = await this.broker.client();
    this.device.heard.push(...earlier);
    await this.device.subscribeAsync("#", { qos: 2, rap: true });
  }

  /** The payloads on a topic, once all that the broker has taken so far has arrived. */
  async arrived(topic) {
    const mark = randomUUID();
    await this.device.publishAsync("test/mark", mark, { qos: 2 });
    await expect.poll(() => this.device.texts("test/mark"), { interval: 1 }).toContain(mark);
    return this.device.texts(topic);
  }

  async login(token = this.token) {
    const { username, password, endpoints } = await this.as("root").credentials.create(token.id);
    const [url] = Object.values(endpoints);
    return { url, port: Number(new URL(url).port), username, password };
  }

  /** An agent's client, which also follows its token's decisions. */
  async agent({ token = this.token, login, ...options } = {}) {
    const { url, username, password } = login ?? (await this.login(token));
    const client = await mqttClient(url, { username, password, ...options });
    await client.subscribeAsync("sint/decisions/+");
    client.notices = () => client.texts(`sint/decisions/${token.id}`).map((text) => JSON.parse(text));
    /** Resolves to "ok", or to the code and the reason of the refusal. */
    client.send = (topic, payload, more) =>
      new Promise((resolve) => {
        client.publish(topic, payload, { qos: 1, ...more }, (error, ack) =>
          resolve(error ? `${error.code} ${reasons.at(-1) ?? ack}` : "ok"),
        );
      });
    const reasons = [];
    client.on("packetreceive", ({ properties }) => properties?.reasonString && reasons.push(properties.reasonString));
    return client;
  }
}

/** `sint serve` in front of a Mosquitto. The agent has a token, and a lease unless `leased` is false. */
export async function serveBroker({
  assets = { valve: VALVE, belt: CONVEYOR },
  settings,
  mosquitto,
  scope,
  token,
  leased = true,
  absent,
  files,
  ...options
} = {}) {
  const site = Object.assign(new MqttScope(), { absent });
  site.broker = mosquitto instanceof Mosquitto ? mosquitto : await Mosquitto.start(mosquitto);
  await site.watch();
  const password = { file: "broker.password" };
  const plant = {
    url: site.broker.url,
    username: "sint",
    password,
    agents: { username: "sint-agents", password },
    port: await freePort(),
    ...settings,
  };
  await serveScope(
    site,
    { ...site.roles, brokers: { plant }, assets, ...scope },
    { ...options, files: { "broker.password": `${PASSWORD}\n`, ...files } },
  );
  site.token = await site.issue({ grants: GRANTS, ...token });
  if (leased) await site.lease();
  return site;
}
