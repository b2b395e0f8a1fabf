import { SimulatedArm } from "@sint/simulators";
import { Action } from "roslib";
import { expect, it } from "vitest";
import { rawAgent, roslibAgent } from "./agents.fixture.js";
import {
  CANCELED,
  FOLLOW,
  NAVIGATE,
  poseAt,
  SUCCEEDED,
  serveRobot,
  TRAJECTORY,
  trajectoryOf,
} from "./ros2-site.fixture.js";

// What is the same on every transport, and is staged over rosbridge alone.

const serve = (asset, options) => serveRobot({ agent: "rosbridge", robot: "simulated" }, asset, options);
const CANCEL = `${NAVIGATE[0]}/_action/cancel_goal`;

async function navigating(site) {
  const agent = await rawAgent(await site.endpoint());
  agent.send({ op: "send_action_goal", id: "far", action: NAVIGATE[0], args: { pose: poseAt(9, 2) } });
  await expect.poll(() => site.robot.body.speedMps).toBeCloseTo(0.5);
  return agent;
}

it("cancels the goal of an agent that vanishes without closing its connection", async () => {
  const site = await serve("rover");
  (await navigating(site)).socket.pause();
  await expect.poll(() => site.stopped()).toBe("DISCONNECTED");
  expect(site.robot.body.x).toBeLessThan(6.5);
});

it("lets an agent cancel, over a new connection, the goal that it sent over an old one", async () => {
  const site = await serve("rover");
  await navigating(site);
  await site.agent.call(CANCEL);
  await expect.poll(() => site.stopped()).toBe("AGENT_STOP");
});

it("cancels a goal whose server was out of reach for long, once that is back, and sends no other before", async () => {
  const site = await serve("rover");
  const { graph, body } = site.robot;
  await navigating(site);
  // Its goal runs on where nothing shows it, as behind a broken network.
  const { step } = body;
  Object.assign(body, { step: () => undefined }).velocity.x = 0;
  graph.isCutOff = true;
  await site.agent.call(CANCEL);
  await expect.poll(() => site.notices()).toEqual([expect.stringContaining("GOAL_FAILED")]);
  const early = site.agent.goal(...NAVIGATE, { pose: poseAt(3, 2) });
  await expect.poll(() => early.values).toContain("has yet to answer the last cancel");
  Object.assign(body, { step });
  graph.isCutOff = false;
  await expect.poll(() => site.got(CANCEL).length).toBe(1);
  await expect.poll(() => body.speedMps).toBe(0);
  const later = site.agent.goal(...NAVIGATE, { pose: poseAt(body.x + 0.2, 2) });
  await expect.poll(() => later.status).toBe(SUCCEEDED);
});

it("calls a safe service again for a motion that left while its last call was open", async () => {
  const BELT = ["/belt", "std_msgs/msg/Float64"];
  const entry = {
    topics: { "/belt": { type: BELT[1], fields: { "/data": { quantity: "speed", unit: "m/s" } } } },
    services: {
      "/halt": { type: "std_srvs/srv/Trigger", stop: "always", safe: {}, stops: ["/belt"], timeoutMs: 60_000 },
    },
  };
  const equip = (robot, site) => {
    robot.listen(...BELT);
    robot.graph.serve("/halt", "std_srvs/srv/Trigger", () => new Promise(() => site.received.push({ name: "/halt" })));
  };
  const site = await serve("rover", { entry, equip });
  for (const count of [1, 2]) {
    site.agent.publish(...BELT, { data: 0.25 });
    await expect.poll(() => [site.got("/belt").length, site.got("/halt").length]).toEqual([count, count]);
  }
});

it("keeps watching a trajectory that ends where it starts, since a paused controller looks the same", async () => {
  const site = await serve("arm");
  site.agent.publish(...TRAJECTORY, trajectoryOf(["joint1"], [200, 0.15], [400, 0]));
  const states = site.agent.subscribe("/joint_states", "sensor_msgs/msg/JointState");
  await expect.poll(() => states.length).toBeGreaterThan(50);
  expect([site.robot.peakRadps, (await site.view()).moving]).toEqual([expect.closeTo(0.75), true]);
});

it("stops an arm whose joints are measured faster than the token allows, and moves it no more until it rests", async () => {
  const site = await serve("arm");
  const { robot, agent } = site;
  let radps = 1.05;
  robot.reporting = false;
  robot.repeat("/wrench", "geometry_msgs/msg/WrenchStamped", () => ({ wrench: { force: { x: 0, y: 0, z: 0 } } }));
  robot.repeat("/joint_states", "sensor_msgs/msg/JointState", () => ({
    name: SimulatedArm.JOINTS,
    position: robot.positions,
    velocity: [0, 0, 0, 0, 0, radps],
  }));
  const goal = agent.goal(...FOLLOW, { trajectory: trajectoryOf(["joint1"], [10_000, 1]) });
  await expect.poll(() => goal.feedback.length).toBeGreaterThan(5);
  radps = 1.2;
  await expect.poll(() => goal.status).toBe(CANCELED);
  agent.goal(...FOLLOW, { trajectory: trajectoryOf(["joint1"], [10_000, 1]) });
  await expect.poll(agent.said).toContain("STOP_UNCONFIRMED");
  radps = 0;
  await expect.poll(() => site.stopped()).toBe("JOINT_VELOCITY_LIMIT");
});

it("serves roslib's own actions and rosapi calls", async () => {
  const site = await serve("rover");
  const { ros } = await roslibAgent(await site.endpoint());
  const action = new Action({ ros, name: NAVIGATE[0], actionType: NAVIGATE[1] });
  const heard = [];
  const send = (x) =>
    action.sendGoal(
      { pose: poseAt(x, 2) },
      () => heard.push("result"),
      () => heard.push("feedback"),
      (why) => heard.push(why),
    );
  send(2.3);
  await expect.poll(() => [heard[0], heard.at(-1)]).toEqual(["feedback", "result"]);
  send(20);
  await expect.poll(() => heard.at(-1)).toContain("GEOFENCE");
  const id = send(9);
  await expect.poll(() => site.robot.body.speedMps).toBeCloseTo(0.5);
  action.cancelGoal(id);
  await expect.poll(() => site.stopped()).toBe("AGENT_STOP");
  expect((await new Promise((resolve) => ros.getTopics(resolve))).topics).toContain("/odom");
});
