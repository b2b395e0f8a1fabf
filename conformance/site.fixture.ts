import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SintClient } from "@sint/client";
import { ELL, must } from "@sint/core/testing";
import { issueToken, SigningKey } from "@sint/gate-capability-tokens";
import { SimulatedRover } from "@sint/simulators";
import { onTestFinished, vi } from "vitest";
import { stringify } from "yaml";
import { launch, SINT, scratchFolder, shellIn } from "./shell.fixture.js";

export const LIMITS = {
  maxVelocityMps: 0.5,
  maxAngularVelocityRadps: 1,
  geofence: { frame: "map", include: [{ polygon: ELL }] },
};
export const GRANTS = [
  { resource: "ros2://rover/*", actions: ["publish", "subscribe"] },
  { resource: "http://cart/**", actions: ["post"] },
];

/**
 * For a test that allows no stop but its own. The default watchdog of 300 ms also goes off when a busy machine holds up
 * the test's agent.
 */
export const PATIENT = { watchdogMs: 1500 };

export const twist = (x, z = 0) => ({ linear: { x, y: 0, z: 0 }, angular: { x: 0, y: 0, z } });
export const verdict = ({ action, denial }) => denial?.policyViolated ?? action;

/** One scope: its keys, a simulated rover behind a bridge, and a cart that its caller works. */
export class Scope {
  keys = Object.fromEntries(
    ["root", "op1", "op2", "verifier", "sensor", "agent", "other"].map((name) => [name, SigningKey.generate()]),
  );
  /** Each command as the rover received it. */
  received = [];
  #clients = new Map();

  constructor(name = "site") {
    this.name = name;
  }

  async startRover(options, cleanUp = onTestFinished) {
    const rover = await SimulatedRover.start({ ...options, onCommand: (command) => this.received.push(command) });
    cleanUp(() => rover.close());
    this.rover = rover;
  }

  /** The forward speed of every velocity that the rover was sent. */
  get speeds() {
    return this.received.filter(({ name }) => name === "/cmd_vel").map(({ value }) => (value.twist ?? value).linear.x);
  }

  get roles() {
    const { root, op1, op2, verifier, sensor } = this.keys;
    return { issuers: [root.id], operators: [op1.id, op2.id], verifiers: [verifier.id], sensors: { eye: sensor.id } };
  }

  section({ rover, rules = [], ...more } = {}) {
    const base = { radiusM: 0.3, brakingMps2: 1, failsafe: "none" };
    const fields = { "/vx": { quantity: "velocityX", unit: "m/s" } };
    return {
      ...this.roles,
      assets: {
        rover: { ...base, bridge: "ros2", device: this.rover.url, ...rover },
        cart: { ...base, state: [{ sensor: "eye", reports: ["position", "speed"], maxAgeMs: 3_600_000 }] },
      },
      rules: [
        { resource: "http://cart/drive", actions: ["post"], tier: "T2_ACT", fields },
        { resource: "http://cart/note", actions: ["post"], tier: "T1_PREPARE" },
        { resource: "http://cart/dump", actions: ["post"], tier: "T3_COMMIT" },
        ...rules,
      ],
      ...more,
    };
  }

  as(name) {
    const key = `${name} ${this.url}`;
    if (!this.#clients.has(key))
      this.#clients.set(key, new SintClient({ url: this.url, key: this.keys[name], scope: this.name }));
    return this.#clients.get(key);
  }

  sign({ subject = "agent", issuer = "root", constraints, ...draft } = {}) {
    const options = { scope: this.name, key: this.keys[issuer], subject: this.keys[subject].id };
    return must(
      issueToken({ expiresIn: "1h", grants: GRANTS, constraints: { ...LIMITS, ...constraints }, ...draft }, options),
    );
  }

  async issue(draft) {
    const token = this.sign(draft);
    await this.as("root").tokens.register(token);
    return token;
  }

  lease(terms, token = this.token) {
    return this.as("op1").leases.grant({ tokenId: token.id, ...terms });
  }

  drive(x, more) {
    return this.as("agent").execute({
      tokenId: this.token.id,
      resource: "ros2:///cmd_vel",
      action: "publish",
      params: twist(x),
      ...more,
    });
  }

  note(params, more) {
    return this.as("agent").intercept({
      tokenId: this.token.id,
      resource: "http://cart/note",
      action: "post",
      params,
      ...more,
    });
  }

  async endpoint(token = this.token) {
    return (await this.as("root").credentials.create(token.id)).endpoints.rover;
  }

  view(asset = "rover") {
    return this.as("op1").assets.get(asset);
  }

  async ready() {
    await vi.waitUntil(
      async () => {
        const { silent, link } = await this.view();
        return silent.length === 0 && link !== "down";
      },
      { timeout: 10_000, interval: 10 },
    );
  }

  /** Gives the approval that is waiting as many votes as it needs. */
  async approve() {
    const [waiting] = await vi.waitUntil(
      async () => {
        const all = await this.as("op1").approvals.list();
        return all.length > 0 && all;
      },
      { timeout: 10_000, interval: 10 },
    );
    for (const operator of ["op1", "op2"].slice(0, waiting.quorum)) await this.as(operator).approvals.approve(waiting);
    return waiting;
  }

  async reset() {
    for (const latch of await this.as("op1").estop.list()) await this.as("op1").estop.reset(latch);
  }

  /** The records of an export that the shipped command has verified. */
  async verifiedExport() {
    await this.sint.json("ledger checkpoint --key keys/site/op1.key --out checkpoint.txt");
    await this.sint.json("ledger export --key keys/site/op1.key --out ledger.jsonl");
    await this.sint.json("ledger verify ledger.jsonl --checkpoint checkpoint.txt --public-key keys/gateway.pub");
    return readFileSync(join(this.dir, "ledger.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  }

  async records(query) {
    const records = [];
    for (let page = { next: 0, more: true }; page.more; records.push(...page.records)) {
      page = await this.as("op1").ledger.query({ ...query, from: page.next, limit: 1000 });
    }
    return records;
  }
}

/** Writes a configuration, and each key as keys/SCOPE/NAME.key. */
export function writeSite(dir, sections, listen) {
  const gateway = SigningKey.generate();
  for (const [scope] of sections) {
    mkdirSync(join(dir, "keys", scope.name), { recursive: true });
    for (const [name, key] of Object.entries(scope.keys))
      writeFileSync(join(dir, "keys", scope.name, `${name}.key`), key.privatePem());
  }
  writeFileSync(join(dir, "keys/gateway.key"), gateway.privatePem(), { mode: 0o600 });
  writeFileSync(join(dir, "keys/gateway.pub"), gateway.publicPem());
  const scopes = Object.fromEntries(sections.map(([scope, section]) => [scope.name, section]));
  writeFileSync(join(dir, "sint.yaml"), stringify({ listen: { port: 0, ...listen }, scopes }));
}

/** The shipped `sint serve` in front of one scope. `site.serve()` starts it again. */
export async function serveScope(
  site,
  section,
  { listen, files = {}, dir = scratchFolder(), outerDir = dir, prefix = [] } = {},
) {
  writeSite(outerDir, [[site, section]], listen);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(outerDir, name), text);
  const command = [...prefix, ...SINT, "--config", join(dir, "sint.yaml")];
  site.dir = dir;
  site.sint = shellIn(dir, command);
  site.serve = async () => {
    site.server = await launch([...command, "serve", "--json"]);
    site.url = JSON.parse(site.server.stdout).url;
    await site.ready();
  };
  await site.serve();
}

/** A rover's site. The agent has a token, and a lease unless `leased` is false. */
export async function serveSite({ config, simulator, leased = true, ...options } = {}) {
  const site = new Scope();
  await site.startRover(simulator);
  await serveScope(site, site.section(config), options);
  site.token = await site.issue();
  if (leased) await site.lease();
  return site;
}
