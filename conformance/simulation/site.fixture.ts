import { generateUUIDv7, isErr, resetStatement, voteStatement } from "@sint/core";
import { ELL, must } from "@sint/core/testing";
import { delegateToken, issueToken, SigningKey } from "@sint/gate-capability-tokens";
import { verifyExport } from "@sint/gate-evidence-ledger";
import { PolicyGateway } from "@sint/gate-policy-gateway";
import { Auditor } from "./auditor.fixture.js";
import { AT_REST, FAILSAFE_MS, Machine } from "./machine.fixture.js";

export const ROVERS = ["guarded", "bare"];
export const ASSETS = [...ROVERS, "valve"];

const rule = (resource, tier, fields) => ({ resource: `sim://${resource}`, actions: ["send"], tier, fields });
const safe = (resource, params) => [{ resource: `sim://${resource}`, action: "send", params }];
const rover = (name, failsafe) => ({
  radiusM: 0.3,
  brakingMps2: 1,
  failsafe,
  safeCommands: safe(`${name}/drive`, AT_REST),
});
const VELOCITY = { "/x": { quantity: "velocityX", unit: "m/s" }, "/yaw": { quantity: "yawRate", unit: "rad/s" } };
const POLICY = {
  leaseMs: 4000,
  assets: {
    guarded: rover("guarded", { kind: "commandTimeout", timeoutMs: FAILSAFE_MS }),
    bare: rover("bare", "none"),
    valve: { safeCommands: safe("valve/set", { open: 0 }) },
  },
  rules: [
    ...ROVERS.map((name) => rule(`${name}/drive`, "T2_ACT", VELOCITY)),
    rule("valve/set", "T2_ACT", { "/open": { quantity: "setpoint" } }),
    rule("valve/purge", "T3_COMMIT"),
  ],
};

const keys = (count) => Array.from({ length: count }, () => SigningKey.generate());

/** One scope: the real gateway, its machines, and what people can do there. Each deed is told to the auditor. */
export class Site {
  /** Undefined while it is down. */
  gateway;
  operators = keys(3);
  /** Every token that was signed for it, whether or not the gateway took it. */
  tokens = [];
  #voters = new Map();
  #checkpoints = [];

  constructor(name, { clock, chance, disk, agents }) {
    Object.assign(this, { name, clock, disk, agents });
    [this.root, this.key] = keys(2);
    this.auditor = new Auditor(clock, disk);
    const machine = (asset) =>
      new Machine(asset, { clock, chance, watch: this.auditor, hasFailsafe: asset === "guarded" });
    this.machines = Object.fromEntries(ASSETS.map((asset) => [asset, machine(asset)]));
    Object.assign(this.machines.guarded.pose, {
      x: chance.between(0.5, 3.5),
      y: 0.6,
      headingRad: chance.between(0, 7),
    });
  }

  async start(store, clock) {
    const policy = {
      ...POLICY,
      scope: this.name,
      issuers: [this.root.id],
      operators: this.operators.map(({ id }) => id),
    };
    const bridges = Object.fromEntries(ASSETS.map((asset) => [asset, this.machines[asset].bridge()]));
    this.gateway = must(await PolicyGateway.open({ policy, store, clock, key: this.key, bridges }));
    const latched = this.gateway.estop.list(this.root).map(({ asset }) => asset);
    for (const asset of this.auditor.latches.keys())
      this.auditor.require(latched.includes(asset), "I-G2: a latch was lost in a restart");
  }

  crash() {
    this.gateway = undefined;
    this.auditor.crashed();
    for (const machine of Object.values(this.machines)) machine.disconnect();
  }

  /** A child may claim more than its parent, and a root may be signed by a key that is no issuer's. */
  sign(subject, { assets, maxMps, maxOpen, lifeMs }, { parent, by = this.root } = {}) {
    const nowMs = this.gateway.nowMs();
    const draft = {
      expiresAt: new Date(Math.min(nowMs + lifeMs, Date.parse(parent?.token.expiresAt) || Infinity)).toISOString(),
      grants: assets.map((asset) => ({
        resource: `sim://${asset}/*`,
        actions: ["send"],
        ...(asset === "valve" && { ranges: { open: { min: 0, max: maxOpen } } }),
      })),
      constraints: {
        maxVelocityMps: maxMps,
        maxAngularVelocityRadps: 1,
        geofence: { frame: "map", include: [{ polygon: ELL }] },
      },
    };
    const options = { scope: this.name, key: parent?.holder ?? by, subject: subject.id, nowMs };
    const token = must(parent ? delegateToken(parent.token, draft, options) : issueToken(draft, options));
    const signed = {
      token,
      holder: subject,
      assets,
      maxMps,
      maxOpen,
      parent: token.parent,
      subject: subject.id,
      expiresAtMs: Date.parse(token.expiresAt),
    };
    if (parent ? this.auditor.tokens.has(token.parent) : by === this.root) this.auditor.tokens.set(token.id, signed);
    this.tokens.push(signed);
    signed.registered = this.gateway.tokens.register(this.root, token);
    return signed;
  }

  revoke(signed) {
    if (isErr(this.gateway.tokens.get(this.root, signed.token.id))) return;
    signed.revoked = true;
    this.auditor.count("revocations");
    void this.gateway.tokens.revoke(this.operators[0], signed.token.id).then((result) => {
      signed.isRevocationDurable ||= !isErr(result);
    });
  }

  /** Returns what hands the request to the gateway, which a network may call late, twice or never. */
  request({ token, holder }, path, params, { caller = holder, claimsHuman = false } = {}) {
    const requestId = generateUUIDv7(this.gateway?.nowMs() ?? this.clock.wallMs());
    const request = {
      requestId,
      agentId: caller.id,
      tokenId: token.id,
      resource: `sim://${path}`,
      action: "send",
      params,
    };
    if (claimsHuman) request.physicalContext = { humanDetected: true };
    const send = async () => {
      if (!this.gateway) return undefined;
      this.auditor.taken(this.machines[path.split("/")[0]], requestId, {
        tokenId: token.id,
        callerId: caller.id,
        claimsHuman,
      });
      const decision = await this.gateway.intercept(
        request,
        { id: caller.id },
        { deliver: true, envelope: { id: requestId } },
      );
      this.auditor.count(decision.denial?.policyViolated ?? (decision.replayed ? "replayed" : decision.action));
      return decision;
    };
    return Object.assign(send, { requestId });
  }

  waiting() {
    return this.gateway.approvals.list(this.root);
  }

  /** `shown` is the approval as the voter read it, which may be out of date. The voter may be no operator. */
  vote(shown, voter, approve = true) {
    const before = this.gateway.approvals.get(this.root, shown.id).success;
    void this.gateway.approvals.vote(voter, shown.id, {
      approve,
      signature: voter.sign(voteStatement(shown, approve)),
    });
    if (before?.status !== "waiting") return;
    const terms = `${shown.id} ${JSON.stringify(shown.terms)}`;
    if (!this.#voters.has(terms)) this.#voters.set(terms, new Set());
    if (approve && this.operators.includes(voter)) this.#voters.get(terms).add(voter);
    const after = must(this.gateway.approvals.get(this.root, shown.id));
    if (after.status === "approved")
      this.auditor.granted(after, this.#voters.get(`${after.id} ${JSON.stringify(after.terms)}`) ?? new Set());
  }

  endLease({ id, asset, tokenId }) {
    void this.gateway.leases.release(this.operators[0], id);
    this.auditor.endLeases((lease) => lease.asset === asset && lease.tokenId === tokenId);
  }

  estop(asset) {
    const { auditor, gateway } = this;
    const covered = Object.values(this.machines).filter(({ name }) => asset === null || name === asset);
    const wasLatched = gateway.estop.list(this.root).some((latch) => latch.asset === asset);
    const before = covered.map((machine) => auditor.stopsOf(machine));
    const latch = auditor.estopped(asset);
    void gateway.estop.raise(this.operators[0], asset ?? undefined).then((receipt) => {
      latch.isDurable ||= must(receipt).durable;
    });
    auditor.count("e-stops");
    auditor.require(
      wasLatched || covered.every((machine, index) => auditor.stopsOf(machine) > before[index]),
      "I-G2: an e-stop did not send its safe commands at once",
    );
  }

  /** From an operator's signature on, the latch may go at any moment. */
  reset(latch, signer = this.operators[0]) {
    if (this.operators.includes(signer) && this.gateway.estop.list(this.root).some(({ id }) => id === latch.id))
      this.auditor.latches.delete(latch.asset);
    return this.gateway.estop.reset(signer, latch.id, signer.sign(resetStatement(latch)));
  }

  keepCheckpoint() {
    void this.gateway.records
      .checkpoint()
      .then((sealed) => isErr(sealed) || this.#checkpoints.push(sealed.success.checkpoint));
  }

  /** Against the first and the last checkpoint that any run has given out. */
  async verifyLedger() {
    const lines = [];
    for await (const text of must(await this.gateway.records.export(this.root))) lines.push(Buffer.from(must(text)));
    for (const checkpoint of new Set([this.#checkpoints[0], this.#checkpoints.at(-1)])) {
      const verified = await verifyExport(lines, checkpoint, this.key.id);
      this.auditor.require(!isErr(verified), `I-G3: ${verified.failure?.message}`);
    }
  }
}
