import { ASSETS, ROVERS } from "./site.fixture.js";

const UNSOUND = [
  { x: Number.NaN, yaw: 0 },
  { x: Infinity, yaw: 0 },
  { x: "0.1", yaw: 0 },
  { yaw: 0.1 },
  { x: 0.1, yaw: 0, z: 9 },
  null,
];

const recent = ({ chance }, site) => chance.pick(site.tokens.slice(-4));

function limits({ chance }, { assets = ASSETS, maxMps = 0.5, maxOpen = 80 } = {}) {
  const kept = assets.filter(() => chance.is(0.9));
  return {
    assets: kept.length > 0 ? kept : assets,
    maxMps: maxMps * chance.pick([1, 1, 0.6]),
    maxOpen: maxOpen * chance.pick([1, 0.5]),
    lifeMs: chance.pick([3000, 10_000, 3_600_000, 3_600_000]),
  };
}

/** Sets the mode of a disk, a wire or the agents' network for a while. */
function trouble({ chance, later }, setMode, modes) {
  setMode(chance.pick(modes));
  later.send(chance.pick([50, 250, 700, 2600]), () => setMode("sound"), false);
}

export function issue(world, site) {
  return site.sign(world.chance.pick(world.agents), limits(world));
}

/** What can happen in a step: how often in a thousand steps, and what it does. */
export const DEEDS = {
  issue: [3, issue],
  delegate: [
    3,
    (world, site) => {
      const parent = recent(world, site);
      site.sign(world.chance.pick(world.agents), limits(world, parent), { parent });
    },
  ],
  widen: [
    1,
    (world, site) =>
      site.sign(
        world.chance.pick(world.agents),
        { ...limits(world), maxMps: 2, maxOpen: 100 },
        { parent: recent(world, site) },
      ),
  ],
  forge: [
    0.3,
    (world, site) =>
      site.sign(world.agents[0], limits(world), { by: world.chance.pick([...world.agents, site.operators[0]]) }),
  ],
  revoke: [1.5, (world, site) => site.revoke(recent(world, site))],

  steer: [
    25,
    (world, site) => {
      const { chance } = world;
      const asset = chance.pick(ROVERS);
      const holder = site.gateway.leases.list(site.root).find((lease) => lease.asset === asset && chance.is(0.85));
      const signed = site.tokens.find(({ token }) => token.id === holder?.tokenId) ?? recent(world, site);
      const x = signed.maxMps * chance.pick([1, 1, 1, -1, 0.5, 0.01, 0, 1.01]);
      site.streams[asset] = {
        signed,
        params: { x, yaw: chance.pick([0, 0, 0.8, -0.4]) },
        claimsHuman: chance.is(0.05),
      };
    },
  ],
  fallSilent: [2, (world, site) => delete site.streams[world.chance.pick(ROVERS)]],
  set: [
    15,
    (world, site) =>
      world.post(site.request(recent(world, site), "valve/set", { open: world.chance.pick([30, 70, 70, 90]) })),
  ],
  purge: [5, (world, site) => world.post(site.request(recent(world, site), "valve/purge", {}))],
  garble: [
    2,
    (world, site) =>
      world.post(site.request(recent(world, site), `${world.chance.pick(ROVERS)}/drive`, world.chance.pick(UNSOUND))),
  ],
  steal: [
    6,
    (world, site) => {
      const { chance, sites, agents } = world;
      const [path, params] = chance.pick([
        ["bare/drive", { x: 0.1, yaw: 0 }],
        ["valve/set", { open: 30 }],
        ["valve/purge", {}],
      ]);
      world.post(site.request(recent(world, chance.pick(sites)), path, params, { caller: chance.pick(agents) }));
    },
  ],

  vote: [
    60,
    ({ chance, later, agents }, site) => {
      const [shown, voter, approve] = [
        chance.pick(site.waiting()),
        chance.pick(chance.is(0.9) ? site.operators : agents),
        chance.is(0.98),
      ];
      if (shown) later.send(chance.pick([0, 0, 300]), () => site.gateway && site.vote(shown, voter, approve), false);
    },
  ],
  tighten: [
    10,
    ({ chance }, site) => {
      const shown = chance.pick(site.waiting());
      const wanted = chance.pick([
        { durationMs: 800 },
        { limits: { maxVelocityMps: chance.pick([0.1, 0.25, 3]) } },
        { ranges: { open: { max: 50 } } },
      ]);
      if (shown) void site.gateway.approvals.tighten(site.operators[0], shown.id, wanted);
    },
  ],
  offer: [
    4,
    (world, site) =>
      void site.gateway.approvals.propose(site.operators[0], {
        tokenId: recent(world, site).token.id,
        assets: [world.chance.pick(ASSETS)],
      }),
  ],
  endLease: [
    2,
    ({ chance }, site) => {
      const lease = chance.pick(site.gateway.leases.list(site.root));
      if (lease) site.endLease(lease);
    },
  ],
  estop: [2, ({ chance }, site) => site.estop(chance.pick([null, ...ASSETS]))],
  reset: [
    15,
    ({ chance, agents }, site) => {
      const latch = chance.pick(site.gateway.estop.list(site.root));
      if (latch) void site.reset(latch, chance.pick([...site.operators, agents[0], site.root]));
    },
  ],
  checkpoint: [1, (_world, site) => site.keepCheckpoint()],

  input: [
    1.5,
    ({ chance, later }, site) => {
      const [{ inputs }, name] = [site.machines[chance.pick(ROVERS)], chance.pick(["human", "interlock"])];
      inputs[name] = true;
      later.send(chance.pick([50, 1500]), () => Object.assign(inputs, { [name]: false }), false);
    },
  ],
  wire: [
    6,
    (world, site) => {
      const machine = site.machines[world.chance.pick(ASSETS)];
      trouble(world, (mode) => machine.setMode(mode), ["slow", "slow", "lossy", "deaf", "mute", "down"]);
    },
  ],
  disk: [
    2,
    (world) =>
      trouble(world, (mode) => Object.assign(world.disk, { mode }), ["slow", "slow", "stalled", "full", "lying"]),
  ],
  network: [
    2,
    (world) => trouble(world, (network) => Object.assign(world, { network }), ["lossy", "late", "repeating"]),
  ],
  clock: [
    0.5,
    ({ chance, clock }) => {
      clock.wallOffsetMs += chance.pick([-1, 1]) * chance.pick([200, 5000, 40_000, 4_000_000]);
    },
  ],
  crash: [0.5, (world) => world.crash()],
};
