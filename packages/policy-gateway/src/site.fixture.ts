import { generateUUIDv7, resetStatement, voteStatement } from "@sint/core";
import { ELL, ManualClock, must, settle } from "@sint/core/testing";
import { delegateToken, issueToken, SigningKey } from "@sint/gate-capability-tokens";
import { FaultyStore } from "@sint/persistence/testing";
import { PolicyGateway } from "./gateway.js";
import { FakeMachine } from "./machine.fixture.js";

export const keys = Object.fromEntries(
  ["gateway", "root", "agent", "other", "helper", "op1", "op2", "op3", "sensor"].map((name) => [
    name,
    SigningKey.generate(),
  ]),
);

export const ZERO = { x: 0, y: 0, yaw: 0 };
const field = (quantity, unit) => ({ quantity, unit });
const VELOCITY = {
  "/x": field("velocityX", "m/s"),
  "/y": field("velocityY", "m/s"),
  "/yaw": field("yawRate", "rad/s"),
};
const GOAL = { "/x": field("goalX", "m"), "/y": field("goalY", "m"), "/speed": field("speed", "m/s") };
export const rule = (resource, tier, more) => ({ resource: `fake://${resource}`, actions: ["send"], tier, ...more });
const BASE = { radiusM: 0.3, brakingMps2: 1, failsafe: "none" };

/** `rover` and `valve` have bridges. `cart`, `arm` and `tools` are worked by their caller. */
export function policyWith({ assets = {}, rules = [], ...rest }) {
  const defaults = {
    rover: { ...BASE, safeCommands: [{ resource: "fake://rover/drive", action: "send", params: ZERO }] },
    valve: { safeCommands: [{ resource: "fake://valve/set", action: "send", params: { open: 0 } }] },
    cart: { ...BASE, state: [{ sensor: "eye", reports: ["position", "speed"], maxAgeMs: 3_600_000 }] },
    arm: { failsafe: "none" },
    tools: {},
  };
  return {
    scope: "site",
    issuers: [keys.root.id],
    operators: [keys.op1.id, keys.op2.id, keys.op3.id],
    sensors: { eye: keys.sensor.id },
    assets: Object.fromEntries(Object.entries(defaults).map(([name, asset]) => [name, { ...asset, ...assets[name] }])),
    rules: [
      ...["rover", "cart"].flatMap((name) => [
        rule(`${name}/drive`, "T2_ACT", { fields: VELOCITY }),
        rule(`${name}/goal`, "T2_ACT", { fields: GOAL, frame: "map" }),
      ]),
      rule("rover/camera/**", "T0_OBSERVE"),
      rule("rover/camera2/**", "T0_OBSERVE"),
      rule("rover/arm", "T0_OBSERVE"),
      rule("valve/set", "T2_ACT", { fields: { "/open": { quantity: "setpoint" } } }),
      rule("arm/grip", "T2_ACT", { fields: { "/force": field("force", "N") } }),
      rule("tools/read", "T0_OBSERVE"),
      rule("tools/write", "T1_PREPARE"),
      rule("tools/run", "T1_PREPARE"),
      rule("tools/erase", "T3_COMMIT"),
      ...rules,
    ],
    ...rest,
  };
}

export const LIMITS = {
  maxVelocityMps: 0.5,
  maxAngularVelocityRadps: 1,
  geofence: { frame: "map", include: [{ polygon: ELL }] },
};
export const grant = (resource, ranges) => ({
  resource: `fake://${resource}`,
  actions: ["send"],
  ...(ranges && { ranges }),
});

/** One scope, with the agent's token registered. It has a lease on the rover unless `leased` is false. */
export async function openSite({ policy = {}, plugins, constraints, grants, leased = true } = {}) {
  const site = new Site();
  Object.assign(site, { policy: policyWith(policy), plugins });
  await site.start();
  site.token = await site.issue({ constraints, grants });
  if (leased) await site.lease();
  return site;
}

class Site {
  clock = new ManualClock();
  store = new FaultyStore();
  rover = new FakeMachine(this.clock, ["position", "speed"]);
  valve = new FakeMachine(this.clock);
  #heard = [];
  #cursor;

  /** Every event so far, without waiting for the turn in which listeners hear of it. */
  get events() {
    this.gateway.events.listen(keys.op1, this.#cursor, (event) => {
      this.#cursor = event.cursor;
      if (event.type !== "ready" && event.type !== "gap") this.#heard.push(event);
    })();
    return this.#heard;
  }

  async start() {
    const { policy, store, clock, plugins, rover, valve } = this;
    const cancel = rule("rover/cancel", "T2_ACT", { stop: "always" });
    rover.rules = [cancel];
    rover.safeCommands = [
      { resource: cancel.resource, action: "send", params: null, stops: ["fake://rover/goal", "fake://rover/route"] },
    ];
    this.gateway = must(
      await PolicyGateway.open({ policy, store, clock, plugins, key: keys.gateway, bridges: { rover, valve } }),
    );
    this.#cursor = undefined;
    void this.events;
    await settle();
  }

  /** As after `kill -9`: the old gateway gets no chance to do anything. */
  async crash() {
    await settle();
    this.clock.timers.clear();
    await this.start();
  }

  pass(durationMs) {
    return this.clock.pass(durationMs);
  }

  async issue({ constraints, grants = [grant("*/**")], subject = keys.agent, ...draft } = {}) {
    const options = { scope: "site", key: keys.root, subject: subject.id, nowMs: this.gateway.nowMs() };
    const token = must(
      issueToken({ expiresIn: "8h", grants, constraints: { ...LIMITS, ...constraints }, ...draft }, options),
    );
    must(await this.gateway.tokens.register(keys.root, token));
    return token;
  }

  sign(parent, draft = {}, subject = keys.helper) {
    const key = Object.values(keys).find(({ id }) => id === parent.subject);
    return must(delegateToken(parent, draft, { key, subject: subject.id, nowMs: this.gateway.nowMs() }));
  }

  async delegate(...args) {
    const token = this.sign(...args);
    must(await this.gateway.tokens.register(keys.root, token));
    return token;
  }

  request(path, params, { token = this.token, ...more } = {}) {
    const requestId = generateUUIDv7(this.gateway.nowMs());
    return {
      requestId,
      agentId: token.subject,
      tokenId: token.id,
      resource: `fake://${path}`,
      action: "send",
      params,
      ...more,
    };
  }

  submit(request) {
    return this.gateway.execute(request, { id: request.agentId });
  }

  send(...args) {
    return this.submit(this.request(...args));
  }

  drive(x, { y = 0, yaw = 0, ...more } = {}) {
    return this.send("rover/drive", { x, y, yaw }, more);
  }

  /** Sends a velocity at 50 Hz, and returns the decisions. `each` runs between commands. */
  async stream(x, durationMs, { each, ...more } = {}) {
    const decisions = [];
    for (let ms = 0; ms < durationMs; ms += 20) {
      decisions.push(this.drive(x, more));
      await settle();
      await this.pass(20);
      await each?.();
    }
    return decisions;
  }

  waiting() {
    return this.gateway.approvals.list(keys.op1);
  }

  vote(id, operator = keys.op1, approve = true) {
    const signature = operator.sign(voteStatement(must(this.gateway.approvals.get(keys.op1, id)), approve));
    return this.gateway.approvals.vote(operator, id, { approve, signature });
  }

  /** Gives an escalated decision as many votes as it needs. */
  async approve({ escalation }) {
    for (const operator of [keys.op1, keys.op2, keys.op3]) {
      if (must(await this.vote(escalation.approvalId, operator)).status === "approved") return;
    }
  }

  async lease({ token = this.token, everywhere = false, assets = everywhere ? undefined : ["rover"], ...terms } = {}) {
    const { id } = must(await this.gateway.approvals.propose(keys.op1, { tokenId: token.id, assets, ...terms }));
    must(await this.vote(id));
  }

  leases() {
    return this.gateway.leases.list(keys.op1);
  }

  async estop(asset) {
    return must(await this.gateway.estop.raise("local", asset)).latch;
  }

  reset(latch, operator = keys.op1) {
    return this.gateway.estop.reset(operator, latch.id, operator.sign(resetStatement(latch)));
  }

  report(asset, state) {
    must(this.gateway.assets.report(keys.sensor, asset, state));
  }

  view(asset) {
    return must(this.gateway.assets.get(keys.op1, asset));
  }

  /** The causes of the stops so far. */
  stops(asset = "rover") {
    return this.events
      .filter((event) => event.type === "stop" && event.asset === asset && !event.again)
      .map(({ cause }) => cause);
  }

  async records(query = {}) {
    const records = [];
    for (let page = { next: 0, more: true }; page.more; records.push(...page.records)) {
      page = must(await this.gateway.records.query(keys.op1, { ...query, from: page.next, limit: 1000 }));
    }
    return records;
  }
}

/** The denial's code, or else the action. */
export const verdict = ({ action, denial }) => denial?.policyViolated ?? action;
export const verdicts = async (decisions) => [...new Set((await Promise.all(decisions)).map(verdict))];
