import { describe, expect, it } from "vitest";
import { ABORTED, FOLLOW, GRIP, SUCCEEDED, serveRobot, TRAJECTORY, trajectoryOf, WAYS } from "./ros2-site.fixture.js";

// An arm on each transport, judged by what it received and did.

const hears = (agent, text) => expect.poll(agent.said).toContain(text);

describe.for(WAYS)("$name", (way) => {
  const test = it.skipIf(way.skip);
  const arm = (options) => serveRobot(way, "arm", options);
  const isStill = ({ velocities }) => velocities.every((radps) => Math.abs(radps) < 1e-6);

  test("a trajectory is judged from the measured position, by joint name, and one too fast never arrives", async () => {
    const site = await arm({ equip: (robot) => Object.assign(robot, { positions: [0, 2, 0, 0, 0, 0] }) });
    const resting = (point) => ({ ...point, velocities: [0] });
    const smooth = trajectoryOf(["joint1"], [1200, 1]);
    const refused = [
      [trajectoryOf(["joint1"], [10, 1]), "JOINT_VELOCITY_LIMIT"],
      [trajectoryOf(["joint1"], [0, 1], [5000, 1.1]), "A point at time 0"],
      // Slow for the joints in their usual order, and 4 rad/s in this one.
      [trajectoryOf(["joint2", "joint1"], [500, 0, 2]), "JOINT_VELOCITY_LIMIT"],
      // 0.83 rad/s on average, and half as much again in the middle.
      [{ ...smooth, points: smooth.points.map(resting) }, "JOINT_VELOCITY_LIMIT"],
      [trajectoryOf(["wheel"], [5000, 1]), "joint_names must be among"],
    ];
    for (const [index, [trajectory, reason]] of refused.entries()) {
      site.agent.publish(...TRAJECTORY, trajectory);
      const goal = site.agent.goal(...FOLLOW, { trajectory });
      await expect.poll(() => goal.status).toBe(ABORTED);
      await expect.poll(async () => (await site.records({ decision: "deny" })).length).toBe(2 * index + 2);
      for (const { denial } of (await site.records({ decision: "deny" })).slice(-2))
        expect(JSON.stringify(denial)).toContain(reason);
    }
    expect(site.received).toEqual([]);

    const goal = site.agent.goal(...FOLLOW, {
      trajectory: trajectoryOf(["joint2", "joint1"], [0, 2, 0], [600, 2.3, 0.5]),
    });
    await expect.poll(() => goal.status).toBe(SUCCEEDED);
    expect([site.robot.positions, site.robot.peakRadps <= 1, goal.feedback.length > 0]).toEqual([
      [0.5, 2.3, 0, 0, 0, 0],
      true,
      true,
    ]);
  });

  test("a trajectory on the topic is slowed to its lease, and runs to its end though its publisher leaves", async () => {
    const site = await arm({ leased: false });
    await site.lease({ limits: { maxJointVelocityRadps: 0.4 } });
    site.agent.publish(...TRAJECTORY, trajectoryOf(["joint3"], [500, 0.4]));
    await expect.poll(() => site.robot.peakRadps).toBeCloseTo(0.4);
    await site.agent.leave();
    await expect.poll(() => site.robot.positions[2]).toBe(0.4);
    await expect.poll(() => site.view()).toMatchObject({ moving: false });
    expect([site.robot.peakRadps, site.received.length]).toEqual([expect.closeTo(0.4), 1]);
  });

  test.for([
    ["a goal", "an e-stop", "ESTOP", (site) => site.sint.json("estop")],
    ["a topic's trajectory", "an e-stop", "ESTOP", (site) => site.sint.json("estop")],
    ["a topic's trajectory", "an empty one", "AGENT_STOP", (site) => site.agent.publish(...TRAJECTORY, {})],
    ["a goal", "stale joint states", "STATE_STALE", (site) => Object.assign(site.robot, { reporting: false })],
    [
      "a goal",
      "a measured force above the limit",
      "FORCE_LIMIT",
      (site) => Object.assign(site.robot, { forceNewtons: 45 }),
    ],
  ])("%s is ended by %s, and the arm holds where it is", async ([kind, , cause, end]) => {
    const site = await arm();
    const { robot, agent } = site;
    const trajectory = trajectoryOf(["joint1"], [10_000, 3]);
    robot.forceNewtons = 35;
    if (kind === "a goal") agent.goal(...FOLLOW, { trajectory });
    else agent.publish(...TRAJECTORY, trajectory);
    await expect.poll(() => robot.positions[0]).toBeGreaterThan(0.1);
    await end(site);
    await expect.poll(() => isStill(robot)).toBe(true);
    const [heldRad] = robot.positions;
    Object.assign(robot, { reporting: true, forceNewtons: 0 });
    await expect.poll(() => site.stopped()).toBe(cause);
    expect([robot.positions[0], heldRad < 1, robot.peakRadps]).toEqual([
      expect.closeTo(heldRad, 4),
      true,
      expect.closeTo(0.3),
    ]);
  });

  test("a grip of 80 N, or of no limit, never arrives, and one of 40 N does", async () => {
    const site = await arm();
    for (const [max_effort, reason] of [
      [80, "FORCE_LIMIT"],
      [0, "no limit"],
      [-1, "no limit"],
    ]) {
      const goal = site.agent.goal(...GRIP, { command: { position: 0.06, max_effort } });
      await expect.poll(() => goal.status).toBe(ABORTED);
      await hears(site.agent, reason);
    }
    const goal = site.agent.goal(...GRIP, { command: { position: 0.06, max_effort: 40 } });
    await expect.poll(() => goal).toMatchObject({ status: SUCCEEDED, values: { reached_goal: true } });
    expect([site.received.length, site.robot.gripper]).toEqual([1, { gapM: 0.06, effortNewtons: 40 }]);
  });

  test("a wrench is held to the token's force and torque, and ends with a zero", async () => {
    const WRENCH = ["/target_wrench", "geometry_msgs/msg/WrenchStamped"];
    const site = await arm({
      entry: { topics: Object.fromEntries([WRENCH]) },
      equip: (robot) => robot.listen(...WRENCH),
    });
    const sent = () =>
      site.got(WRENCH[0]).map(({ header, wrench }) => `${header.frame_id} ${wrench.force.x} ${wrench.torque.z}`);
    for (const [wrench, code] of [
      [{ force: { x: 30, y: 30 } }, "FORCE_LIMIT"],
      [{ torque: { z: 6 } }, "TORQUE_LIMIT"],
    ]) {
      site.agent.stream(...WRENCH, { header: { frame_id: "tool0" }, wrench: { force: { x: 30 }, torque: { z: 2 } } });
      await expect.poll(() => sent().at(-1)).toBe("tool0 30 2");
      site.agent.stream(...WRENCH, { wrench });
      await hears(site.agent, code);
      await expect.poll(() => sent().at(-1)).toBe("base_link 0 0");
    }
    expect(new Set(sent()).size).toBe(2);
  });
});
