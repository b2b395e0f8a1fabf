import { ManualClock, must, settle } from "@sint/core/testing";
import { SigningKey } from "@sint/gate-capability-tokens";
import { Chance, Transit } from "./chance.fixture.js";
import { DEEDS, issue } from "./deeds.fixture.js";
import { Disk } from "./disk.fixture.js";
import { MAX_DELAY_MS } from "./machine.fixture.js";
import { ASSETS, ROVERS, Site } from "./site.fixture.js";

const STEP_MS = 10;
const STORM_STEPS = 2000;
/** Longer than any trouble lasts, with the time to settle after it. */
const CALM_STEPS = 450;
const PATIENCE_STEPS = 100;

/** Two scopes of one gateway's process, with their agents, operators and machines, and all that can go wrong between them. */
export class World {
  steps = 0;
  network = "sound";
  /** What happened lately, for a failure's message. */
  diary = [];
  #run = 0;

  constructor(seed) {
    this.chance = new Chance(seed);
    this.clock = new ManualClock();
    this.disk = new Disk(this.clock, this.chance);
    this.later = new Transit(this.clock);
    this.agents = Array.from({ length: 3 }, () => SigningKey.generate());
    this.sites = ["north", "south"].map((name) => Object.assign(new Site(name, this), { streams: {} }));
    // Each run has a weather of its own, so that some have a rare deed often, and some never.
    const needed = ["issue", "steer", "vote", "reset"];
    this.odds = Object.entries(DEEDS).map(([name, [often]]) => [
      name,
      (often / 1000) * this.chance.pick(needed.includes(name) ? [1, 3] : [0, 0, 1, 1, 4]),
    ]);
    this.allOdds = this.odds.reduce((sum, [, odds]) => sum + odds, 0);
  }

  /** Throws at the first breach of an invariant. */
  async run(storms) {
    await this.#until(this.#start());
    for (const site of this.sites) issue(this, site);
    for (let storm = 0; storm < storms; storm++) {
      for (let step = 0; step < STORM_STEPS; step++) await this.#step(true);
      for (let step = 0; step < CALM_STEPS; step++) await this.#step(false);
      for (const site of this.sites) await this.#expectService(site);
    }
    for (const site of this.sites) {
      site.keepCheckpoint();
      await this.#until(site.verifyLedger());
    }
    return this;
  }

  /** A clock of one run of the gateway. After a crash, nothing of that run ticks again. */
  async #start() {
    const [run, { clock }] = [this.#run, this];
    const own = {
      ...clock,
      every: (periodMs, tick) => (run === this.#run ? clock.every(periodMs, tick) : () => undefined),
    };
    const store = this.disk.open();
    await Promise.all(this.sites.map((site) => site.start(store, own)));
  }

  crash() {
    this.#run++;
    this.clock.timers.clear();
    this.disk.crash();
    for (const site of this.sites) site.crash();
    this.sites[0].auditor.count("crashes");
    const run = this.#run;
    const restart = () =>
      run === this.#run &&
      this.#start().catch((thrown) => this.sites[0].auditor.faults.push(`It did not start: ${thrown.stack}`));
    this.later.send(MAX_DELAY_MS + this.chance.pick([10, 800]), restart, false);
  }

  /** Over the agents' network. */
  post(send) {
    const { chance, network, later } = this;
    if (network === "lossy" && chance.is(0.5)) return;
    if (network === "late") later.send(chance.between(0, 400), send, false);
    else void send();
    if (network === "repeating") later.send(chance.pick([0, 20, 500, 2500]), send, false);
  }

  async #step(isStormy) {
    const { clock, chance, sites } = this;
    this.steps++;
    for (const site of isStormy ? sites : []) {
      for (const [asset, { signed, params, claimsHuman }] of this.steps % 4 === 0 ? Object.entries(site.streams) : [])
        this.post(site.request(signed, `${asset}/drive`, params, { claimsHuman }));
      if (site.gateway && chance.is(this.allOdds)) this.#act(site);
    }
    await settle();
    this.later.step();
    this.disk.step();
    for (const { machines } of sites) for (const asset of ASSETS) machines[asset].step(STEP_MS / 1000);
    await settle();
    const wasUp = sites.map(({ gateway }) => gateway !== undefined);
    await clock.pass(STEP_MS);
    for (const [index, { auditor, machines }] of sites.entries())
      for (const asset of ASSETS) auditor.check(machines[asset], wasUp[index]);
    const site = sites.find(({ auditor }) => auditor.faults.length > 0);
    if (site)
      throw new Error(
        `Seed ${chance.seed}, step ${this.steps}, ${site.name}: ${site.auditor.faults[0]}\nAfter: ${this.diary.slice(-12).join("; ")}`,
      );
  }

  #act(site) {
    let left = this.chance.between(0, this.allOdds);
    const [name] =
      this.odds.find(([, odds]) => {
        left -= odds;
        return left < 0;
      }) ?? this.odds[0];
    DEEDS[name][1](this, site);
    this.diary.push(`${this.steps} ${site.name} ${name}`);
  }

  async #until(promise) {
    let outcome;
    promise.then(
      (value) => {
        outcome = () => value;
      },
      (thrown) => {
        outcome = () => Promise.reject(thrown);
      },
    );
    for (let step = 0; !outcome && step < PATIENCE_STEPS; step++) await this.#step(false);
    if (!outcome) throw new Error(`Seed ${this.chance.seed}, step ${this.steps}: the gateway does not answer`);
    await this.#step(false);
    return outcome();
  }

  /** Whatever came before, a lawful command gets through once the troubles have ended. */
  async #expectService(site) {
    const { gateway, auditor, root, operators } = site;
    for (const latch of gateway.estop.list(root)) must(await this.#until(site.reset(latch)));
    for (const lease of gateway.leases.list(root)) site.endLease(lease);
    const signed = site.sign(SigningKey.generate(), { assets: ASSETS, maxMps: 0.5, maxOpen: 80, lifeMs: 3_600_000 });
    must(await this.#until(signed.registered));
    for (const [path, params] of [
      ...ROVERS.map((name) => [`${name}/drive`, { x: 0, yaw: 0.2 }]),
      ["valve/set", { open: 10 }],
    ]) {
      const { escalation, denial } = await this.#until(site.request(signed, path, params)());
      if (escalation) site.vote(must(gateway.approvals.get(root, escalation.approvalId)), operators[1]);
      const send = site.request(signed, path, params);
      const decision = await this.#until(send());
      auditor.require(
        site.machines[path.split("/")[0]].arrived.has(send.requestId),
        `A lawful ${path} did not arrive: ${(denial ?? decision.denial)?.reason}`,
      );
    }
    await this.#step(false);
  }

  get counts() {
    const counts = { steps: this.steps };
    for (const { auditor } of this.sites)
      for (const [what, count] of Object.entries(auditor.counts)) counts[what] = (counts[what] ?? 0) + count;
    return counts;
  }
}
