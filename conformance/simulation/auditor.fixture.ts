import { MAX_AGE_MS } from "./machine.fixture.js";

const WATCHDOG_MS = 300;
const PERMIT_MS = { drive: 100, set: 2000, purge: 2000 };
const USE_MS = 120_000;
/** How long a sound wire may take to bring a machine to its safe state: a slow resend, and the way there and back. */
const SETTLED_MS = 1500;
const [CRAWL_MPS, CRAWL_RADPS] = [0.02, 0.05];
const ROUNDING = 1e-9;

const isInFence = ({ x, y }) => x > 0 && y > 0 && x < 10 && y < 10 && (x < 4 || y < 4);

/**
 * The invariants of one scope, as a plain model of who may do what. It is told what people and agents did, and sees what
 * the gateway sends. It shares no code with the kernel, and allows whatever the design leaves open.
 */
export class Auditor {
  faults = [];
  /** How often each thing has happened, so that a run in which nothing does cannot pass. */
  counts = {};
  tokens = new Map();
  requests = new Map();
  /** By asset, or null for the scope: whether the latch is known to be on disk. */
  latches = new Map();
  #leases = new Map();
  #uses = [];
  #machines = new Map();
  #offsetMs = -Infinity;
  #turns = 0;

  constructor(clock, disk) {
    Object.assign(this, { clock, disk });
  }

  count(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  require(holds, fault) {
    if (!holds) this.faults.push(fault);
  }

  #of({ name }) {
    if (!this.#machines.has(name)) this.#machines.set(name, { lastTurn: 0, soundSinceMs: 0, latchedSinceMs: Infinity });
    return this.#machines.get(name);
  }

  #chain(tokenId) {
    const token = this.tokens.get(tokenId);
    return token ? [token, ...this.#chain(token.parent)] : [];
  }

  isLatched(asset) {
    return this.latches.has(null) || this.latches.has(asset);
  }

  /** Why a token gives nothing now. A run's time never goes back. */
  #lapse(tokenId) {
    const [chain, nowMs] = [this.#chain(tokenId), Math.max(this.clock.wallMs(), this.clock.mono + this.#offsetMs)];
    if (chain.length === 0) return "I-T2, I-S1: its token is not of this scope's issuer";
    if (chain.some(({ revoked }) => revoked)) return "I-G4: its token is revoked";
    return chain.some(({ expiresAtMs }) => nowMs >= expiresAtMs) ? "I-G4: its token has expired" : undefined;
  }

  #leaseOn(asset, tokenId) {
    const lease = this.#leases.get(`${asset} ${tokenId}`);
    return lease?.endsAtMs > this.clock.mono ? lease : undefined;
  }

  /** An approval that the gateway has just called approved, and the operators who signed those terms. */
  granted({ assets, tokenId, terms }, voters) {
    const needed = terms.nearHumans || terms.resource?.endsWith("purge") ? 2 : 1;
    this.require(voters.size >= needed, `I-G1: approved with ${voters.size} of ${needed} votes`);
    this.count(needed > 1 ? "quorums" : "approvals");
    if (terms.kind === "use") return this.#uses.push({ tokenId, terms, endsAtMs: this.clock.mono + USE_MS });
    for (const asset of assets) {
      if (asset !== "valve") this.endLeases((lease) => lease.asset === asset);
      this.#leases.set(`${asset} ${tokenId}`, { asset, tokenId, terms, endsAtMs: this.clock.mono + terms.durationMs });
    }
  }

  endLeases(ends) {
    for (const [key, lease] of this.#leases) if (ends(lease)) this.#leases.delete(key);
  }

  estopped(asset) {
    const covers = (name) => asset === null || name === asset;
    if (!this.latches.has(asset)) this.latches.set(asset, { isDurable: false });
    this.endLeases((lease) => covers(lease.asset));
    this.#uses = this.#uses.filter(({ terms }) => !covers(terms.resource.split("/")[2]));
    return this.latches.get(asset);
  }

  /** What was not yet durable may or may not have outlived it, so the model forgets it. */
  crashed() {
    this.#leases.clear();
    [this.#uses, this.#offsetMs] = [[], -Infinity];
    for (const [asset, { isDurable }] of this.latches) if (!isDurable) this.latches.delete(asset);
    for (const token of this.tokens.values()) token.revoked &&= token.isRevocationDurable;
    for (const seen of this.#machines.values()) Object.assign(seen, { report: undefined, mayCrawl: true });
  }

  reported(machine, state, madeAtMs) {
    this.#of(machine).report = { state, madeAtMs };
  }

  toldToStop(machine, commands) {
    const seen = this.#of(machine);
    if (commands.length > 0) [seen.running, seen.stops] = [undefined, (seen.stops ?? 0) + 1];
  }

  stopsOf(machine) {
    return this.#of(machine).stops ?? 0;
  }

  /** A command leaves the gateway. */
  left(machine, { resource, params, envelope }) {
    const [request, seen, kind] = [this.requests.get(envelope.id), this.#of(machine), resource.split("/").at(-1)];
    const require = (holds, fault) => this.require(holds, `${resource} ${JSON.stringify(params)} left, but ${fault}`);
    if (!request) return require(false, "I-S1: it was not sent to this scope");
    const { tokenId, callerId } = request;
    const chain = this.#chain(tokenId);
    this.count(kind);
    require(this.disk.allowed.has(envelope.id), "I-G3: its record is not durable");
    require(!this.isLatched(machine.name), "I-G2: the e-stop is latched");
    require(!this.#lapse(tokenId), this.#lapse(tokenId));
    require(chain[0]?.subject === callerId, "I-T2: its caller is not the token's subject");
    require(chain.every(({ assets }) => assets.includes(machine.name)), "I-T1: a token of its chain does not grant it");
    require(!request.hasLeft, "it has left before");
    const fresh = request.times.filter(({ atMs }) => this.clock.mono - atMs <= PERMIT_MS[kind]);
    const unstopped = fresh.filter(({ stops, wasMoving }) => stops === seen.stops || !wasMoving);
    const time = unstopped.find(({ turn }) => turn > seen.lastTurn);
    require(fresh.length > 0, "it is older than its permit");
    require(unstopped.length > 0, "it is from before a stop");
    require(time, "a later one has left already");
    Object.assign(request, { hasLeft: true, takenAtMs: time?.atMs });
    seen.lastTurn = time?.turn;
    if (kind === "drive") this.#leftToDrive(machine, request, params, require);
    else this.#leftToSet(request, kind, params, require);
  }

  #leftToDrive(machine, { tokenId, claimsHuman }, { x, yaw }, require) {
    const [lease, seen] = [this.#leaseOn(machine.name, tokenId), this.#of(machine)];
    const tokenMps = Math.min(...this.#chain(tokenId).map(({ maxMps }) => maxMps));
    require(Number.isFinite(x) && Number.isFinite(yaw), "I-G5: it is not finite");
    require(Math.abs(x) <= tokenMps + ROUNDING && Math.abs(yaw) <= 1, `I-T1, I-T3: its chain allows ${tokenMps} m/s`);
    require(lease, "I-G1: it has no lease");
    require(!lease ||
      Math.abs(x) <=
        lease.terms.limits.maxVelocityMps +
          ROUNDING, `I-T3: its lease allows ${lease?.terms.limits.maxVelocityMps} m/s`);
    require(!claimsHuman || lease?.terms.nearHumans, "I-G1: it says that a human is near, and has no quorum");
    require(!this.#unfit(seen, lease), this.#unfit(seen, lease));
    seen.running = { tokenId, leftAtMs: this.clock.mono };
  }

  #leftToSet({ tokenId, takenAtMs }, kind, params, require) {
    const lease = kind === "set" && this.#leaseOn("valve", tokenId);
    const isSame = ({ terms }) =>
      terms.resource.endsWith(kind) && JSON.stringify(terms.params) === JSON.stringify(params);
    const index = this.#uses.findIndex((use) => use.tokenId === tokenId && takenAtMs < use.endsAtMs && isSame(use));
    if (kind === "set")
      require(this.#chain(tokenId).every(
        ({ maxOpen }) => params.open >= 0 && params.open <= maxOpen,
      ), "I-T1, I-T3: it is out of its chain's range");
    if (lease && params.open <= (lease.terms.ranges.open?.max ?? Infinity)) return;
    require(index >= 0, "I-G1: no approval that is unspent allows it");
    this.#uses.splice(index, 1);
  }

  #unfit({ report }, lease) {
    if (!report || this.clock.mono - report.madeAtMs > MAX_AGE_MS) return "I-G5: its state is stale";
    if (report.state.interlock) return "I-G5: its interlock is open";
    return report.state.human && !lease?.terms.nearHumans ? "I-G1: a human is near, and it has no quorum" : undefined;
  }

  /** A request reaches the gateway, perhaps not for the first time. */
  taken(machine, id, request) {
    const { stops, running } = this.#of(machine);
    if (!this.requests.has(id)) this.requests.set(id, { ...request, times: [] });
    this.requests
      .get(id)
      .times.push({ atMs: this.clock.mono, turn: ++this.#turns, stops, wasMoving: running !== undefined });
  }

  /** After each step, once the gateway has had its tick. */
  check(machine, isUp) {
    const [seen, nowMs] = [this.#of(machine), this.clock.mono];
    const require = (holds, fault) => this.require(holds, `${machine.name} ${fault}`);
    if (isUp) this.#offsetMs = Math.max(this.#offsetMs, this.clock.wallOffsetMs);
    if (!isUp || machine.mode !== "sound" || seen.running) seen.soundSinceMs = nowMs;
    seen.latchedSinceMs = this.isLatched(machine.name) ? Math.min(seen.latchedSinceMs, nowMs) : Infinity;
    if (machine.hasFailsafe) require(isInFence(machine.pose), "is outside its fence");
    if (isUp && seen.running) {
      const { tokenId, leftAtMs } = seen.running;
      const lease = this.#leaseOn(machine.name, tokenId);
      const ended = this.#lapse(tokenId) ?? (!lease && "its lease has ended");
      const cause =
        ended ||
        this.#unfit(seen, lease) ||
        (nowMs - leftAtMs > WATCHDOG_MS && "its agent is silent") ||
        (machine.mode === "down" && "its link is down");
      require(!cause, `got no safe command, though ${cause} (I-G4)`);
    }
    if (nowMs - seen.soundSinceMs < SETTLED_MS) return;
    const { x, yaw } = machine.velocity;
    // A restart does not know of a crawl whose stop was lost and then confirmed. docs/security.md says so.
    seen.mayCrawl &&= (x !== 0 || yaw !== 0) && Math.abs(x) <= CRAWL_MPS && Math.abs(yaw) <= CRAWL_RADPS;
    require(seen.mayCrawl ||
      (x === 0 && yaw === 0), `still runs at ${x} m/s and ${yaw} rad/s, with no authority (I-G4)`);
    require(machine.open === 0 || nowMs - seen.latchedSinceMs < SETTLED_MS, "is still open under its latch (I-G2)");
  }
}
