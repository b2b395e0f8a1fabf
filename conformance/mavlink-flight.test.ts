import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  ACCEPTED,
  at,
  DENIED,
  FAILED,
  HOME,
  IN_PROGRESS,
  item,
  mavlinkClient,
  px4,
  serveDrone,
  TRY_LATER,
  waypoint,
} from "./mavlink-site.fixture.js";
import { launch, SINT, scratchFolder, shellIn } from "./shell.fixture.js";

const FLYING = { heightM: 10 };
const OPERATOR = "--key keys/site/op1.key";
const BRAKE = { param1: 1, param2: 17 };
const GUIDED = { param1: 1, param2: 4 };

describe("a whole flight", () => {
  it("on ArduCopter takes one lease, keeps to the token, and ends in BRAKE on an e-stop", async () => {
    const site = await serveDrone({ leased: false });
    const agent = await site.agent();
    expect(await agent.command("DO_SET_MODE", GUIDED)).toBe(IN_PROGRESS);
    await site.approve();
    await expect.poll(() => agent.acks("DO_SET_MODE").at(-1)).toBe(ACCEPTED);
    expect([
      await agent.command("COMPONENT_ARM_DISARM", { param1: 1 }),
      await agent.command("NAV_TAKEOFF", { param7: 31 }),
    ]).toEqual([ACCEPTED, DENIED]);
    // The refusal has held it, so it asks for GUIDED again.
    await site.held("GEOFENCE");
    expect([await agent.command("DO_SET_MODE", GUIDED), await agent.command("NAV_TAKEOFF", { param7: 3 })]).toEqual([
      ACCEPTED,
      ACCEPTED,
    ]);
    await site.passes([0, 0, 3]);

    const endStream = agent.every(500, () => agent.velocity(2));
    await expect.poll(() => site.body.position[0]).toBeGreaterThan(1);
    endStream();
    agent.position(6 + 20, -4, -1 - 6);
    await site.passes([20, 0, 6]);
    expect(await agent.upload([waypoint(0, 0), waypoint(20, 0), waypoint(0, 80)])).toBe(14);
    expect(await agent.upload([waypoint(0, 0), waypoint(12, 0), waypoint(-60, 0, 8)])).toBe(0);
    expect(await agent.command("MISSION_START")).toBe(ACCEPTED);
    await expect.poll(() => site.body.position[0]).toBeLessThan(8);

    expect(await agent.command("COMPONENT_ARM_DISARM", { param1: 0, param2: 21_196 })).toBe(IN_PROGRESS);
    const [disarm] = await site.as("op1").approvals.list();
    await site.as("op1").approvals.approve(disarm);
    await site.sint.json("estop");
    await site.held("ESTOP");
    await expect.poll(() => [site.body.speedMps, agent.acks("COMPONENT_ARM_DISARM").at(-1)]).toEqual([0, FAILED]);
    expect([
      disarm.quorum,
      site.autopilot.mode,
      site.body.position[2] > 4,
      site.got("COMPONENT_ARM_DISARM"),
      site.got("MISSION_COUNT").length,
    ]).toMatchObject([2, 17, true, [{ param1: 1 }], 1]);
    expect([site.peakMps > 4, site.peakMps <= 5, (await site.records({ type: "lease" })).length]).toEqual([
      true,
      true,
      1,
    ]);
    await site.verifiedExport();
  });

  it("on PX4 goes through its take-off, OFFBOARD and a mission that lands, with no takeover", async () => {
    const site = await serveDrone({ drone: { firmware: "px4" } });
    const agent = await site.agent();
    const nothing = {
      param1: null,
      param2: null,
      param3: null,
      param4: null,
      param5: null,
      param6: null,
      param7: null,
    };
    expect([
      await agent.command("NAV_TAKEOFF", nothing),
      await agent.command("COMPONENT_ARM_DISARM", { param1: 1 }),
    ]).toEqual([ACCEPTED, ACCEPTED]);
    await expect.poll(() => site.autopilot.mode).toBe(px4(4, 3));

    let north = 0;
    const endStream = agent.every(50, () => agent.velocity(north));
    await expect.poll(() => site.got("SET_POSITION_TARGET_LOCAL_NED").length).toBeGreaterThan(1);
    expect(await agent.command("DO_SET_MODE", { param1: 129, param2: 6 })).toBe(ACCEPTED);
    north = 2;
    await expect.poll(() => site.body.position[0]).toBeGreaterThan(1);
    expect(await agent.upload([waypoint(12, 0, 3), item("NAV_LAND", at(12, 0))])).toBe(0);
    endStream();
    expect(await agent.command("DO_SET_MODE", { param1: 129, param2: 4, param3: 4 })).toBe(ACCEPTED);
    await expect.poll(() => site.autopilot.isArmed).toBe(false);
    await expect.poll(() => site.view()).toMatchObject({ moving: false });
    expect([
      site.body.distanceTo([12, 0, 0]) < 0.5,
      site.peakMps <= 5,
      await site.records({ type: "takeover" }),
      await site.records({ type: "stop" }),
    ]).toEqual([true, true, [], []]);
  });

  it("works in the demo, as demo.json says", async () => {
    const dir = scratchFolder();
    for (const run of ["first", "second"]) {
      const demo = await launch([...SINT, ..."demo --idle --port 0 --assets drone --dir".split(" "), dir]);
      const { drone } = JSON.parse(readFileSync(join(dir, "demo.json"), "utf8")).assets;
      expect(drone, run).toEqual({
        endpoint: expect.stringMatching(/^udp:\/\/127.0.0.1:\d+$/),
        tokenId: expect.any(String),
        signingKey: expect.stringMatching(/^[0-9a-f]{64}$/),
      });
      await shellIn(dir).json("lease grant --token tokens/drone.json --for 60s --key keys/operator-1.key");
      const agent = await mavlinkClient({ ...drone, port: Number(new URL(drone.endpoint).port) });
      expect(await agent.command("DO_SET_MODE", GUIDED)).toBe(ACCEPTED);
      expect(
        JSON.parse(readFileSync(join(dir, "devices/drone.jsonl"), "utf8").trim().split("\n").at(-1)),
      ).toMatchObject({ name: "COMMAND_LONG", value: { command: 176, param2: 4 } });
      await demo.stop();
    }
  });
});

describe("the safe command", () => {
  it.each([
    ["copter", 17],
    ["px4", px4(4, 3)],
    ["rover", 4],
    ["plane", 12],
  ])("of a %s is the mode %i", async (firmware, mode) => {
    const site = await serveDrone({
      drone: {
        firmware,
        heightM: firmware === "rover" ? 0 : 10,
        parameters: { WP_LOITER_RAD: 10, AIRSPEED_CRUISE: 4 },
      },
      entry: { radiusM: firmware === "plane" ? 20 : 1, verticalMarginM: 1 },
    });
    const agent = await site.agent();
    expect(
      await agent.command("DO_REPOSITION", { frame: 0, param1: -1, param2: 1, ...at(60, 0), z: HOME.altM + 10 }),
    ).toBe(ACCEPTED);
    await expect.poll(() => site.body.speedMps).toBeGreaterThan(1.5);
    await site.as("op1").estop.raise();
    await site.held("ESTOP");
    await expect.poll(() => site.body.speedMps).toBe(0);
    expect([site.autopilot.mode, site.body.position[0] < 15, site.got("COMPONENT_ARM_DISARM")]).toEqual([
      mode,
      true,
      [],
    ]);
  });

  it("of a plane needs room for its circle", async () => {
    const site = await serveDrone({
      drone: { firmware: "plane", ...FLYING },
      token: { constraints: { maxVelocityMps: 20 } },
    });
    expect(await site.judge("DO_REPOSITION", { frame: 3, ...at(10, 0), z: 10 })).toContain(
      "radiusM must be at least 120",
    );
  });

  it("is resent until a heartbeat shows it, whatever was acknowledged, and then no more", async () => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    agent.every(200, () => agent.velocity(1));
    await expect.poll(() => site.body.speedMps).toBe(1);
    site.autopilot.requestMode = () => ACCEPTED;
    await site.as("op1").estop.raise();
    await expect.poll(() => site.got("DO_SET_MODE").length).toBeGreaterThan(4);
    expect((await site.view()).stop.status).toBe("unconfirmed");
    delete site.autopilot.requestMode;
    await site.held("ESTOP");
    const sent = site.got("DO_SET_MODE").length;
    await agent.ask(() => undefined, "SYS_STATUS");
    expect(site.got("DO_SET_MODE")).toHaveLength(sent);
  });

  it("leaves a vehicle to its pilot, whose change of mode ends the lease and the resends", async () => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    agent.velocity(1);
    await expect.poll(() => site.body.speedMps).toBe(1);
    site.autopilot.requestMode = () => ACCEPTED;
    await expect.poll(() => site.got("DO_SET_MODE").length).toBeGreaterThan(0);
    site.autopilot.setMode(5);
    await expect.poll(() => site.as("op1").leases.list()).toEqual([]);
    const sent = site.got("DO_SET_MODE").length;
    // Nor can an agent take it from the pilot by calling that a stop.
    expect(await agent.command("DO_SET_MODE", BRAKE)).toBe(IN_PROGRESS);
    await site.as("op1").estop.raise();
    await expect.poll(async () => (await site.view()).stop).toEqual({ cause: "ESTOP", status: "unconfirmable" });
    expect([site.got("DO_SET_MODE").length, await site.records({ type: "lease.end" })]).toMatchObject([
      sent,
      [{ cause: "TAKEN_OVER" }],
    ]);
  });

  it("is not sent over what a failsafe did while the link was down", async () => {
    const site = await serveDrone({ drone: FLYING });
    await site.send("DO_REPOSITION", { frame: 3, ...at(60, 0), z: 10 });
    site.loses = () => true;
    for (const name of site.drone.periodsMs.keys()) site.drone.muted.add(name);
    await expect
      .poll(() => site.view())
      .toMatchObject({ link: "down", stop: { cause: "STATE_STALE", status: "unconfirmed" } });
    site.autopilot.setMode(9);
    site.loses = () => false;
    site.drone.muted.clear();
    await expect.poll(() => site.records({ type: "takeover" })).toHaveLength(1);
    await site.ready();
    expect([site.autopilot.mode, site.got("DO_SET_MODE")]).toEqual([9, []]);
  });

  it("leaves a copter on the ground as it is", async () => {
    const site = await serveDrone();
    await site.send("DO_SET_MODE", GUIDED);
    await site.as("op1").estop.raise();
    await expect.poll(async () => (await site.view()).stop.status).toBe("confirmed");
    expect(site.autopilot.mode).toBe(4);
  });

  it("follows a refused setpoint, and only the agent brings the vehicle out of it", async () => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    agent.velocity(1);
    await expect.poll(() => site.body.speedMps).toBe(1);
    agent.velocity(4, 3.1);
    await site.held("VELOCITY_LIMIT");
    agent.every(200, () => agent.velocity(0, 1));
    await expect.poll(() => site.got("SET_POSITION_TARGET_LOCAL_NED").length).toBeGreaterThan(3);
    expect([site.autopilot.mode, site.got("SET_POSITION_TARGET_LOCAL_NED").filter(({ vx }) => vx > 1)]).toEqual([
      17,
      [],
    ]);
    expect(await agent.command("DO_SET_MODE", GUIDED)).toBe(ACCEPTED);
    await expect.poll(() => site.body.velocity[1]).toBe(1);
  });

  it("does not replace a zero velocity, nor a stream of 1 Hz", async () => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    const endStream = agent.every(1000, () => agent.velocity(1));
    await expect.poll(() => site.got("SET_POSITION_TARGET_LOCAL_NED")).toHaveLength(3);
    endStream();
    agent.velocity(0);
    for (const _second of [1, 2, 3]) await agent.ask(() => undefined, "SYS_STATUS");
    expect([site.commands.at(-1), site.autopilot.mode, site.body.speedMps]).toMatchObject([
      { name: "SET_POSITION_TARGET_LOCAL_NED", vx: 0 },
      4,
      0,
    ]);
  });

  it("still ends a stream that only other commands follow", async () => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    agent.velocity(1);
    expect([
      await agent.command("DO_CHANGE_SPEED", { param1: 1, param2: 2 }),
      await agent.command("DO_SET_MODE", GUIDED),
    ]).toEqual([ACCEPTED, ACCEPTED]);
    await site.held("WATCHDOG");
  });

  it("is an agent's own stop too, under the latch and with no lease", async () => {
    const site = await serveDrone({ drone: FLYING });
    const [agent, other] = [
      await site.agent(),
      await site.agent({ token: await site.issue({ ...site.draft, subject: "other" }) }),
    ];
    agent.position(60, 0, -10);
    await expect.poll(() => site.body.speedMps).toBeGreaterThan(1);
    expect([
      await other.command("DO_SET_MODE", BRAKE),
      site.autopilot.mode,
      await site.as("op1").leases.list(),
    ]).toEqual([ACCEPTED, 17, []]);
    await site.as("op1").estop.raise();
    expect([await agent.command("DO_PAUSE_CONTINUE"), await agent.command("DO_PAUSE_CONTINUE", { param1: 1 })]).toEqual(
      [ACCEPTED, DENIED],
    );
  });

  it("stops a vehicle that flies faster than it was set to", async () => {
    const site = await serveDrone({ drone: FLYING });
    const { command } = site.autopilot;
    site.autopilot.command = (fields) => (fields.command === 178 ? ACCEPTED : command.call(site.autopilot, fields));
    expect(await site.send("DO_REPOSITION", { frame: 3, ...at(-90, 0), z: 10 })).toBe("done");
    await site.held("VELOCITY_LIMIT");
  });

  it("follows a goal whose speed the vehicle refuses to lower", async () => {
    const site = await serveDrone({ drone: FLYING });
    const { command } = site.autopilot;
    site.autopilot.command = (fields) => (fields.command === 178 ? FAILED : command.call(site.autopilot, fields));
    expect(await (await site.agent()).command("DO_REPOSITION", { frame: 3, ...at(-90, 0), z: 10 })).toBe(FAILED);
    await site.held("COMMAND_FAILED");
  });

  it("keeps a stream inside the fence and under the ceiling", async () => {
    const site = await serveDrone({ drone: { heightM: 24 } });
    site.body.position = [88, 0, 24];
    await expect.poll(async () => (await site.view()).state.position.y).toBeGreaterThan(HOME.lat + 7e-4);
    const agent = await site.agent();
    for (const velocity of [
      [0, 0, -3],
      [5, 0, 0],
    ]) {
      const endStream = agent.every(100, () => agent.velocity(...velocity));
      await expect.poll(() => site.body.speedMps).toBeGreaterThan(1);
      await expect.poll(() => site.body.speedMps).toBeLessThan(0.4);
      endStream();
    }
    expect(site.body.position.map(Math.floor)).toEqual([98, 0, 28]);
  });
});

describe("a flight that SINT began", () => {
  const silence = (site, isSilent) => {
    for (const name of [...site.drone.periodsMs.keys(), "COMMAND_ACK"])
      site.drone.muted[isSilent ? "add" : "delete"](name);
  };

  it.each(["px4", "plane", "copter"])(
    "stays its own, and as slow, when the mission of a %s turns for home",
    async (firmware) => {
      const parameters = { MPC_XY_CRUISE: 10, RTL_RETURN_ALT: 10, RTL_ALTITUDE: 10, RTL_ALT: 1000, WP_LOITER_RAD: 1 };
      const site = await serveDrone({ drone: { firmware, ...FLYING, parameters }, entry: { radiusM: 2 } });
      site.body.position = [-60, 0, 10];
      await expect.poll(async () => (await site.view()).state.position.y).toBeLessThan(HOME.lat);
      const items = [
        waypoint(-60, 0, 10),
        waypoint(-55, 0, 10),
        ...(firmware === "plane" ? [] : [item("NAV_RETURN_TO_LAUNCH")]),
      ];
      await site.send("MISSION", { items });
      await expect.poll(() => site.send("MISSION_START")).toBe("done");
      await expect.poll(() => site.body.position[0]).toBeGreaterThan(-40);
      expect(site.body.speedMps).toBeLessThan(5 + 1e-9);
      expect(await site.records({ type: "takeover" })).toEqual([]);
      await site.as("op1").estop.raise();
      await site.held("ESTOP");
    },
  );

  it("is held when the link returns, though no heartbeat had shown its mode, and then lands in time", async () => {
    const site = await serveDrone({ drone: FLYING, entry: { afterHold: { afterMs: 1500 } } });
    await site.send("MISSION", { items: [waypoint(0, 0), waypoint(-90, 0, 10)] });
    site.loses = ({ payload }) => {
      if (payload[28] !== 44 || payload[29] !== 1) return false;
      silence(site, true);
      site.loses = () => true;
      return false;
    };
    expect(await site.send("MISSION_START")).toBe("unknown");
    await expect.poll(() => site.body.position[0]).toBeLessThan(-35);
    site.loses = () => false;
    silence(site, false);
    // The hold's time runs from the first one, which was lost, so BRAKE lasts only a moment.
    await expect.poll(() => site.drone.modes).toEqual([3, 17, 9]);
    expect(await site.records({ type: "takeover" })).toEqual([]);
  });

  it("lands though setpoints trail after the order", async () => {
    const site = await serveDrone({ drone: { firmware: "px4", heightM: 3 } });
    const agent = await site.agent();
    const endStream = agent.every(50, () => agent.velocity(1));
    await expect.poll(() => site.body.speedMps).toBe(1);
    expect(await agent.command("NAV_LAND")).toBe(ACCEPTED);
    await expect.poll(() => site.body.position[2]).toBeLessThan(2.8);
    endStream();
    await expect.poll(() => site.autopilot.isArmed).toBe(false);
    expect(await site.records({ type: "stop" })).toEqual([]);
  });

  it("is left to a failsafe that wants the landing which it is making", async () => {
    const site = await serveDrone({ drone: FLYING });
    await site.send("NAV_LAND");
    site.autopilot.isInFailsafe = true;
    await expect.poll(() => site.as("op1").leases.list()).toEqual([]);
    await site.as("op1").estop.raise();
    await expect.poll(async () => (await site.view()).stop.status).toBe("unconfirmable");
    expect(site.autopilot.mode).toBe(9);
  });

  it("is held on PX4 before OFFBOARD's own failsafe, and takes the next command once a stop is accepted", async () => {
    const site = await serveDrone({
      drone: { firmware: "px4", ...FLYING, parameters: { COM_OF_LOSS_T: 3 } },
      entry: { watchdogMs: 10_000 },
    });
    const agent = await site.agent();
    agent.velocity(1);
    await site.held("WATCHDOG");
    // On the drone's own clock, since its failsafe runs on that.
    const [setpoint, hold] = site.received;
    expect(hold.t - setpoint.t).toBeLessThan(1000 * site.autopilot.parameters.COM_OF_LOSS_T);
    const goto = () => agent.command("DO_REPOSITION", { frame: 0, param2: 1, ...at(-90, 0), z: HOME.altM + 10 });
    expect(await goto()).toBe(ACCEPTED);
    await expect.poll(() => site.body.speedMps).toBe(5);
    expect(await agent.command("DO_SET_MODE", { param1: 129, param2: 4, param3: 3 })).toBe(IN_PROGRESS);
    await expect.poll(() => agent.acks("DO_SET_MODE").at(-1), { interval: 1 }).toBe(ACCEPTED);
    expect(await goto()).toBe(ACCEPTED);
  });

  it("keeps to its speed though the first of its setpoints is lost", async () => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    let sent = 0;
    site.loses = ({ id }) => id === 84 && sent++ === 0;
    for (const count of [1, 2]) {
      await agent.ask(() => agent.position(-80, -4, -11), "GLOBAL_POSITION_INT");
      // Of two that wait for the ledger together, only the newer is sent.
      await expect.poll(() => sent, { interval: 1 }).toBe(count);
    }
    await expect.poll(() => site.body.position[0]).toBeLessThan(-8);
    expect(site.peakMps).toBeCloseTo(5);
  });

  it("ends with the client that is flying it, even one that goes before its answer, and not with an earlier one", async () => {
    const site = await serveDrone({ drone: FLYING });
    const [first, second] = [await site.agent({ tcp: true }), await site.agent({ tcp: true })];
    for (const client of [first, second]) client.every(450, client.heartbeat);
    await expect
      .poll(() => site.frames.filter(({ id, system }) => id === 0 && system === 255).length)
      .toBeGreaterThan(9);
    const goal = { command: 192, frame: 3, ...at(-90, 0), z: 10 };
    await first.command("DO_SET_MODE", GUIDED);
    await second.command("DO_REPOSITION", goal);
    first.close();
    await expect.poll(() => site.body.speedMps).toBe(5);

    const third = await site.agent({ tcp: true });
    third.every(450, third.heartbeat);
    for (const _second of [1, 2, 3]) await third.ask(() => undefined, "SYS_STATUS");
    third.socket.end(third.frame("COMMAND_INT", goal));
    await site.held("DISCONNECTED");
  });

  it("is not disturbed by an agent whose reads go unanswered", async () => {
    const site = await serveDrone({ drone: FLYING });
    const login = await site.login(await site.issue({ ...site.draft, subject: "other" }));
    site.loses = ({ id, payload }) => id === 76 && payload[31] === 99;
    for (let component = 1; component <= 9; component++) {
      const reader = await site.agent({ login, component });
      reader.write(
        ...Array.from({ length: 32 }, (_, param1) =>
          reader.frame("COMMAND_LONG", { command: 512, param1, target_component: 99 }),
        ),
      );
    }
    expect(await site.send("SET_POSITION_TARGET_LOCAL_NED", { coordinate_frame: 1, type_mask: 0xdc7, vx: 1 })).toBe(
      "done",
    );
  });
});

describe("an aircraft that is held", () => {
  it.each([
    ["land", 9],
    ["return", 6],
  ])("can %s on an operator's signature, under the latch", async (kind, mode) => {
    // High enough to be in the air still after the restart.
    const site = await serveDrone({ drone: { heightM: 25 } });
    await site.send("SET_POSITION_TARGET_LOCAL_NED", { coordinate_frame: 1, type_mask: 0xdc7, vx: 1 });
    await site.sint.json("estop");
    await site.held("ESTOP");
    expect([(await site.sint(`${kind} drone --key keys/site/agent.key`)).code, site.autopilot.mode]).toEqual([1, 17]);
    expect([await site.sint.json(`${kind} drone ${OPERATOR}`), site.autopilot.mode]).toEqual([
      { status: "done" },
      mode,
    ]);
    expect(await site.records({ type: "retreat" })).toMatchObject([
      { kind, by: site.keys.op1.id, signature: expect.any(String) },
    ]);

    // It goes on across a restart, and a new e-stop before that would have held it again.
    await site.server.stop("SIGKILL");
    await site.serve();
    await expect.poll(async () => (await site.view()).stop.status).toBe("unconfirmable");
    expect(site.autopilot.mode).toBe(mode);
  });

  it.each([
    ["copter", 9],
    ["plane", 11],
  ])("too long as a %s takes the mode %i, and a new e-stop holds it again", async (firmware, mode) => {
    const site = await serveDrone({
      drone: { firmware, heightM: 20, parameters: { WP_LOITER_RAD: 1, AIRSPEED_CRUISE: 4 } },
      entry: { radiusM: 2, afterHold: { afterMs: 1500 } },
    });
    await site.send("DO_REPOSITION", { frame: 3, ...at(20, 0), z: 20 });
    await site.as("op1").tokens.revoke(site.token.id);
    await site.held("TOKEN_REVOKED");
    await expect.poll(() => site.records({ type: "retreat.end" })).toMatchObject([{ status: "done" }]);
    expect(site.autopilot.mode).toBe(mode);
    await site.as("op1").estop.raise();
    await site.held("ESTOP");
  });
});

describe("heartbeats", () => {
  const fromGroundStation = (site) =>
    site.frames.filter(({ id, system, payload }) => id === 0 && (system === 255 || payload[4] === 6)).length;

  it("of a ground station end at the vehicle when the agent that flies it dies, and its goal ends too", async () => {
    const site = await serveDrone({ drone: FLYING });
    const [agent, watcher] = [
      await site.agent(),
      await site.agent({ token: await site.issue({ ...site.draft, subject: "other" }) }),
    ];
    const [endHeartbeats] = [agent, watcher].map((client) => client.every(450, client.heartbeat));
    agent.position(-80, 0, -10);
    await expect.poll(() => fromGroundStation(site)).toBeGreaterThan(7);
    endHeartbeats();
    // Once this is answered, none of its heartbeats is on its way.
    await agent.command("REQUEST_MESSAGE");
    agent.close();
    const before = fromGroundStation(site);
    await site.held("DISCONNECTED");
    expect(fromGroundStation(site)).toBe(before);
  });
});

describe("the answers to commands", () => {
  it("are IN_PROGRESS each second while a quorum gathers, and then the vehicle's own, to retries as one", async () => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    const disarm = { param1: 0, param2: 21_196 };
    for (const confirmation of [0, 0, 1])
      expect(await agent.command("COMPONENT_ARM_DISARM", { ...disarm, confirmation })).toBe(IN_PROGRESS);
    const [approval, ...others] = await site.as("op1").approvals.list();
    await site.as("op1").approvals.approve(approval);
    await expect.poll(() => agent.acks("COMPONENT_ARM_DISARM").length).toBeGreaterThan(4);
    expect([others, new Set(agent.acks("COMPONENT_ARM_DISARM")), site.commands]).toEqual([
      [],
      new Set([IN_PROGRESS]),
      [],
    ]);
    await site.as("op2").approvals.approve(approval);
    await expect.poll(() => agent.acks("COMPONENT_ARM_DISARM").at(-1), { interval: 1 }).toBe(ACCEPTED);
    expect([await agent.command("COMPONENT_ARM_DISARM", disarm), site.commands.length, site.autopilot.isArmed]).toEqual(
      [ACCEPTED, 1, false],
    );
    expect(agent.named("COMMAND_ACK")).toEqual(
      agent.named("COMMAND_ACK").map(() =>
        expect.objectContaining({
          target_system: 255,
          target_component: 190,
          wire: expect.objectContaining({ system: 1, component: 1 }),
        }),
      ),
    );
  });

  it("are FAILED for what an operator refuses, and never ACCEPTED unless the vehicle says so", async () => {
    const site = await serveDrone();
    const agent = await site.agent();
    await agent.command("DO_GRIPPER", { param1: 1 });
    await site.as("op1").approvals.deny((await site.as("op1").approvals.list())[0]);
    await expect.poll(() => agent.acks("DO_GRIPPER").at(-1)).toBe(FAILED);
    expect(await agent.command("NAV_TAKEOFF", { param7: 5 })).toBe(FAILED);
    site.drone.muted.add("COMMAND_ACK");
    agent.send("COMMAND_LONG", { command: 2000 });
    await expect
      .poll(async () => (await site.records({ type: "outcome" })).map(({ status }) => status))
      .toEqual(["failed", "unknown"]);
    expect([agent.acks(2000), site.commands.map(({ name }) => name)]).toEqual([
      [],
      ["NAV_TAKEOFF", "IMAGE_START_CAPTURE"],
    ]);
  });

  it("tell stale state from policy, with the reason in words once a second", async () => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    for (let i = 0; i < 5; i++)
      expect(await agent.command("DO_CHANGE_SPEED", { param1: 1, param2: 6 + i })).toBe(DENIED);
    expect(agent.texts()).toMatch(/^\nSINT VELOCITY_LIMIT MAV_CMD_DO_CHANGE_SPEED: The speed .*6 m\/s.*$/);
    site.drone.muted.add("GLOBAL_POSITION_INT");
    await expect.poll(async () => (await site.view()).silent).toContain("position");
    expect([
      await agent.command("DO_REPOSITION", { frame: 3, ...at(5, 0), z: 10 }),
      await agent.command("DO_SET_MODE", GUIDED),
      site.commands,
    ]).toEqual([TRY_LATER, TRY_LATER, []]);
  });

  it.each([
    ["a takeover", (site) => site.autopilot.setMode(5)],
    ["an operator's landing", (site) => site.as("op1").assets.retreat("drone", "land")],
    ["a stop over HTTP", (site) => site.send("HOLD")],
  ])("are FAILED for one that still waits at %s, and it never leaves", async (_name, act) => {
    const site = await serveDrone({ drone: FLYING, leased: false });
    const agent = await site.agent();
    await site.send("HOLD");
    await expect.poll(async () => (await site.view()).stop.status).toBe("unconfirmable");
    expect(await agent.command("DO_REPOSITION", { frame: 3, param2: 1, ...at(50, 0), z: 10 })).toBe(IN_PROGRESS);
    await act(site);
    await expect.poll(() => agent.acks("DO_REPOSITION").at(-1)).toBe(FAILED);
    await site.lease();
    await agent.command("IMAGE_START_CAPTURE");
    expect(site.got("DO_REPOSITION")).toEqual([]);
  });

  it("are FAILED for an approved one that the vehicle does not answer, in the name of the component that it was for", async () => {
    const site = await serveDrone();
    const agent = await site.agent();
    site.drone.muted.add("COMMAND_ACK");
    await agent.command("DO_GRIPPER", { target_component: 100 });
    await site.approve();
    await expect
      .poll(() => agent.named("COMMAND_ACK").at(-1))
      .toMatchObject({ result: FAILED, wire: { component: 100 } });
  });

  it("reach only the client that asked, of two with the same ids", async () => {
    const site = await serveDrone();
    const [one, other] = [await site.agent(), await site.agent()];
    site.loses = ({ id, payload }) => id === 76 && payload.readFloatLE() === 1;
    one.send("COMMAND_LONG", { command: 2000, param1: 1 });
    await expect.poll(() => site.frames.some(({ id, system }) => id === 76 && system === 255)).toBe(true);
    expect([await other.command("IMAGE_START_CAPTURE", { param1: 2 }), one.acks(2000)]).toEqual([ACCEPTED, []]);
  });
});
