import { describe, expect, it } from "vitest";
import { rosbridgeAgent } from "./ros2-peers.fixture.js";
import { ABORTED, SUCCEEDED, serveRobot, TWIST, WAYS } from "./ros2-site.fixture.js";

// Services, other types, and what an agent can see and reach, on each transport.

const ODOMETRY = ["/odom", "nav_msgs/msg/Odometry"];
const LAMP = ["/lamp", "std_srvs/srv/SetBool"];
const hears = (agent, text) => expect.poll(agent.said).toContain(text);

/** Gives a robot a service that logs its requests. */
function serving(service, type, answer) {
  return ({ graph }, site) =>
    graph.serve(service, type, (value) => {
      site.received.push({ name: service, value });
      return answer(value);
    });
}

describe.for(WAYS)("$name", (way) => {
  const test = it.skipIf(way.skip);
  const rover = (options) => serveRobot(way, "rover", options);
  const lamp = { type: LAMP[1], fields: { "/data": { quantity: "setpoint", name: "lit" } } };

  test("a service is called once it is approved, and its own answer comes back", async () => {
    const equip = serving(...LAMP, ({ data }) => ({ success: true, message: `lit: ${data}` }));
    const site = await rover({ entry: { services: { "/lamp": lamp } }, equip, leased: false });
    const refused = await site.agent.call(...LAMP, { data: true });
    expect([JSON.stringify(refused.values), site.got("/lamp")]).toEqual([
      expect.stringContaining("APPROVAL_NEEDED"),
      [],
    ]);
    expect(refused.result && refused.values.success).toBe(false);
    await site.approve();
    expect((await site.agent.call(...LAMP, { data: true })).values).toEqual({ success: true, message: "lit: true" });
    await expect.poll(() => site.records({ type: "outcome" })).toMatchObject([{ status: "done" }]);
    expect(site.got("/lamp")).toEqual([{ data: true }]);
  });

  test("a service that never answers has an unknown outcome, is not called again, and holds up no stop", async () => {
    const services = { "/lamp": { ...lamp, tier: "T1_PREPARE", timeoutMs: 2500 } };
    const site = await rover({ entry: { services }, equip: serving(...LAMP, () => new Promise(() => undefined)) });
    site.agent.stream("/cmd_vel", TWIST, { linear: { x: 0.1 } });
    let isAnswered = false;
    const answer = site.agent.call(...LAMP, { data: true }).finally(() => {
      isAnswered = true;
    });
    await expect.poll(() => [site.got("/lamp").length, site.speeds.at(-1)]).toEqual([1, 0.1]);
    await site.as("op1").estop.raise("rover");
    await expect.poll(() => site.speeds.at(-1)).toBe(0);
    expect(isAnswered).toBe(false);
    expect([JSON.stringify((await answer).values), site.got("/lamp").length]).toEqual([
      expect.stringContaining("OUTCOME_UNKNOWN"),
      1,
    ]);
  });

  test("a service can be the safe command of a topic", async () => {
    const BELT = ["/belt", "std_msgs/msg/Float64"];
    const entry = {
      topics: { "/belt": { type: BELT[1], fields: { "/data": { quantity: "speed", unit: "m/s" } } } },
      services: { "/halt": { type: "std_srvs/srv/Trigger", stop: "always", safe: {}, stops: ["/belt"] } },
    };
    const equip = (robot, site) => {
      robot.listen(...BELT);
      serving("/halt", "std_srvs/srv/Trigger", () => ({ success: true }))(robot, site);
    };
    const site = await rover({ entry, equip });
    site.agent.stream(...BELT, { data: 0.25 });
    await expect.poll(() => site.got("/belt").length).toBeGreaterThan(3);
    site.agent.stream(...BELT, { data: 0.75 });
    await expect.poll(() => site.stopped()).toBe("VELOCITY_LIMIT");
    expect([site.got("/halt").length > 0, new Set(site.got("/belt").map(({ data }) => data))]).toEqual([
      true,
      new Set([0.25]),
    ]);
  });

  test("an action of another type takes only its mapped fields, and is cancelled when its authority ends", async () => {
    const SPIN = ["/spin", "nav2_msgs/action/Spin"];
    const fields = { "/target_yaw": { quantity: "setpoint" }, "/time_allowance": { quantity: "ignore" } };
    const equip = ({ graph }, site) =>
      graph.act(...SPIN, (goal) => {
        site.received.push({ name: "/spin", value: goal.args });
        goal.onCancel = () => goal.end(5);
        if (goal.args.target_yaw === 0.5) goal.end(SUCCEEDED);
      });
    const grants = [{ resource: "ros2://rover/spin", actions: ["send_goal"], ranges: { target_yaw: { max: 2 } } }];
    const site = await rover({ entry: { actions: { "/spin": { type: SPIN[1], fields } } }, equip, token: { grants } });
    const caller = await rosbridgeAgent(await site.endpoint());
    const [far, careless] = [
      site.agent.goal(...SPIN, { target_yaw: 3 }),
      caller.goal(...SPIN, { target_yaw: 1, disable_collision_checks: true }),
    ];
    await expect
      .poll(() => [far.status, careless.values])
      .toEqual([ABORTED, expect.stringContaining("/disable_collision_checks is not in")]);
    const short = site.agent.goal(...SPIN, { target_yaw: 0.5 });
    await expect.poll(() => short.status).toBe(SUCCEEDED);
    site.agent.goal(...SPIN, { target_yaw: 1 });
    await expect.poll(() => site.got("/spin").map(({ target_yaw }) => target_yaw)).toEqual([0.5, 1]);
    await site.as("op1").tokens.revoke(site.token.id);
    await expect.poll(async () => (await site.notices()).at(-1)).toContain("GOAL_CANCELLED");
  });

  test("a goal whose server rejects its cancel keeps the stop unconfirmed until it has ended", async () => {
    const SPIN = ["/spin", "nav2_msgs/action/Spin"];
    const goals = [];
    const equip = ({ graph }) => graph.act(...SPIN, (goal) => goals.push(goal), { refusesCancels: true });
    const actions = { "/spin": { type: SPIN[1], fields: { "": { quantity: "ignore" } } } };
    const site = await rover({ entry: { actions }, equip, leased: false });
    const goal = site.agent.goal(...SPIN, {});
    await site.approve();
    await expect.poll(() => goals.length).toBe(1);
    await site.sint.json("estop");
    // The zeros are resent 20 times in 2 s, and then once a second.
    await expect.poll(() => site.speeds.length).toBeGreaterThan(22);
    expect([(await site.view()).stop.status, goal.status]).toEqual(["unconfirmed", undefined]);
    goals[0].end(ABORTED);
    await expect.poll(() => site.stopped()).toBe("ESTOP");
  });

  test("a goal that moves nothing outlasts a stop of the base, and not an e-stop", async () => {
    const WAIT = ["/wait", "nav2_msgs/action/Wait"];
    const equip = ({ graph }, site) =>
      graph.act(...WAIT, (goal) => {
        site.received.push({ name: "/wait" });
        goal.onCancel = () => goal.end(5);
      });
    const actions = { "/wait": { type: WAIT[1], tier: "T1_PREPARE", fields: { "/time": { quantity: "ignore" } } } };
    const site = await rover({ entry: { actions }, equip });
    const goal = site.agent.goal(...WAIT, {});
    await expect.poll(() => site.got("/wait").length).toBe(1);
    site.agent.publish("/cmd_vel", TWIST, { linear: { x: 0.2 } });
    await expect.poll(() => site.stopped()).toBe("WATCHDOG");
    expect([goal.status, await site.notices()]).toEqual([undefined, []]);
    await site.sint.json("estop");
    await expect.poll(() => site.notices()).toEqual([expect.stringContaining("GOAL_CANCELLED")]);
  });

  test("parameters, lifecycle, the clock, tf, odometry, goal_pose and the speed limit are out of reach", async () => {
    const topics = {
      "/clock": ["rosgraph_msgs/msg/Clock", {}],
      "/goal_pose": ["geometry_msgs/msg/PoseStamped", {}],
      "/tf": ["tf2_msgs/msg/TFMessage", { transforms: [] }],
      "/odom": [ODOMETRY[1], {}],
      "/speed_limit": ["nav2_msgs/msg/SpeedLimit", { speed_limit: 0 }],
    };
    const services = {
      "/controller/set_parameters": "rcl_interfaces/srv/SetParameters",
      "/controller/change_state": "lifecycle_msgs/srv/ChangeState",
    };
    const equip = (robot, site) => {
      for (const name of ["/clock", "/goal_pose"]) robot.listen(name, topics[name][0]);
      for (const each of Object.entries(services)) serving(...each, () => ({}))(robot, site);
    };
    const site = await rover({ equip });
    const { agent } = site;
    for (const [topic, [type, msg]] of Object.entries(topics)) {
      agent.wire.send({ op: "advertise", topic, type });
      agent.wire.send({ op: "publish", topic, msg });
    }
    if (agent.isNative)
      expect((await agent.graph()).services.filter((name) => !/^\/(agent|navigate_to_pose)\//.test(name))).toEqual([]);
    else {
      for (const each of Object.entries(services)) expect((await agent.call(...each)).values).toContain("NO_RULE");
      expect(await site.records({ decision: "deny" })).toHaveLength(7);
    }
    agent.stream("/cmd_vel", TWIST, { linear: { x: 0.1 } });
    await expect.poll(() => site.speeds.length).toBeGreaterThan(10);
    expect(site.received.filter(({ name }) => name !== "/cmd_vel")).toEqual([]);
  });

  test("a listed service that sets parameters needs a quorum", async () => {
    const SET = ["/controller/set_parameters", "rcl_interfaces/srv/SetParameters"];
    const services = { [SET[0]]: { type: SET[1], fields: { "/parameters": { quantity: "ignore" } } } };
    const site = await rover({
      entry: { services },
      equip: serving(...SET, () => ({ results: [{ successful: true }] })),
    });
    const args = { parameters: [{ name: "retries", value: { type: 2, integer_value: 3 } }] };
    void site.agent.call(...SET, args);
    expect([(await site.approve()).quorum, site.got(SET[0])]).toEqual([2, []]);
    expect((await site.agent.call(...SET, args)).values).toMatchObject({ results: [{ successful: true }] });
    expect(site.got(SET[0])).toMatchObject([args]);
  });

  test("an agent sees and reads only what its token grants, best-effort or latched, and only while that lives", async () => {
    const NOTE = ["/note", "std_msgs/msg/String"];
    const grants = [
      { resource: "ros2://rover/odom", actions: ["subscribe"] },
      { resource: "ros2://rover/note", actions: ["subscribe"] },
      { resource: "ros2://rover/cmd_vel", actions: ["publish"] },
    ];
    const equip = ({ graph }) => graph.advertise(...NOTE, "latched")({ data: "für später" });
    const site = await rover({ token: { grants }, equip, leased: false });
    const { agent } = site;
    const [odometry, notes] = [agent.subscribe(...ODOMETRY), agent.subscribe(...NOTE, "latched")];
    await expect.poll(() => [odometry.at(-1)?.pose.pose.position.x, notes[0]]).toEqual([2, { data: "für später" }]);
    const { topics } = agent.isNative ? await agent.graph() : (await agent.call("/rosapi/topics")).values;
    const own = /^\/(rosout|parameter_events|sint\/|navigate_to_pose\/)/;
    expect(topics.filter((name) => !own.test(name)).sort()).toEqual(["/cmd_vel", "/note", "/odom"]);

    const tf = agent.subscribe("/tf", "tf2_msgs/msg/TFMessage");
    await site.as("op1").tokens.revoke(site.token.id);
    await hears(agent, "TOKEN_REVOKED");
    const witness = await rosbridgeAgent(await site.endpoint(await site.issue({ grants })));
    const seen = witness.subscribe(...ODOMETRY);
    await expect.poll(() => seen.length).toBeGreaterThan(5);
    const last = odometry.length;
    await expect.poll(() => seen.length).toBeGreaterThan(25);
    expect([odometry.length, tf]).toEqual([last, []]);
  });

  test("rosapi answers for the token's names and types, and for no parameter", async () => {
    const grants = [
      { resource: "ros2://rover/odom", actions: ["subscribe"] },
      { resource: "ros2://rover/lamp", actions: ["call"] },
    ];
    const services = { "/lamp": lamp, "/halt": "std_srvs/srv/Trigger" };
    const site = await rover({ entry: { services }, token: { grants }, leased: false });
    const agent = await rosbridgeAgent(await site.endpoint());
    const ask = async (name, args) => (await agent.call(`/rosapi/${name}`, undefined, args)).values;
    expect([
      await ask("topic_type", { topic: "/odom" }),
      await ask("topic_type", { topic: "/tf" }),
      await ask("topics_for_type", { type: "nav_msgs/Odometry" }),
      await ask("services"),
      await ask("service_type", { service: "/halt" }),
      await ask("action_servers"),
    ]).toEqual([
      { type: ODOMETRY[1] },
      { type: "" },
      { topics: ["/odom"] },
      { services: ["/lamp"] },
      { type: "" },
      { action_servers: [] },
    ]);
    for (const name of ["set_param", "get_param", "message_details"])
      expect(await ask(name, { type: TWIST })).toContain("NOT_GRANTED");
    await hears(agent, "NOT_GRANTED");
    expect(await ask("topic_type", { topic: { toString: 0 } })).toEqual({ type: "" });
  });
});
