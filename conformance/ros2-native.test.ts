import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { describeBridge } from "./bridge-contract.fixture.js";
import { freshDomain, HAS_ROS, rclpyAgent, rclpyPeer } from "./ros2-peers.fixture.js";
import { ABORTED, NAVIGATE, poseAt, SUCCEEDED, serveRobot, TWIST } from "./ros2-site.fixture.js";
import { run, SINT, scratchFolder } from "./shell.fixture.js";
import { Scope, twist, writeSite } from "./site.fixture.js";

// What only the native transport has: DDS, its security, and processes of its own.

const NATIVE = { agent: "native", robot: "native" };
const rover = (options) => serveRobot(NATIVE, "rover", options);

/** The gateway's children, in the order that it starts them: toward the robot, of its state, the door, the mirror. */
function childrenOf({ server: { pid } }) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
    .split(" ")
    .filter(Boolean)
    .map(Number)
    .sort((a, b) => a - b);
}

it("gives a native asset one clear error where ROS is not sourced, and still checks its configuration", async () => {
  const [dir, site] = [scratchFolder(), new Scope()];
  const rover = { bridge: "ros2", device: { domain: 7 }, radiusM: 0.3, brakingMps2: 1, failsafe: "none" };
  writeSite(dir, [[site, { ...site.roles, assets: { rover } }]]);
  const sint = (...args) => run([...SINT, ...args], { cwd: dir, env: { PATH: process.env.PATH } });
  const advice = "rover needs native ROS 2, and ROS is not sourced; run source /opt/ros/DISTRO/setup.bash first";
  const [served, checked, exported] = [await sint("serve"), await sint("doctor"), await sint("sros2", "rover")];
  expect([served.code, served.stderr.trim().split("\n"), checked.stdout, exported.stdout]).toEqual([
    2,
    [expect.stringContaining(advice)],
    expect.stringContaining(advice),
    expect.stringContaining("<topic>/cmd_vel</topic>"),
  ]);
});

describeBridge({
  name: "the contract of every bridge, natively (needs ROS)",
  skip: !HAS_ROS,
  async start() {
    const site = await rover({ leased: false, entry: { actions: { [NAVIGATE[0]]: undefined } } });
    const { agent } = site;
    site.isAwaited = false;
    return {
      site,
      asset: "rover",
      speeds: () => site.speeds,
      speedOf: (params) => params.linear.x,
      strays: () => site.received.filter(({ name }) => name !== "/cmd_vel"),
      /** A domain is a login, and one that the configuration does not name leads nowhere. */
      async intrude() {
        let topics;
        const peer = await rclpyPeer({ name: "intruder", domain: freshDomain() }, ({ values }) => {
          topics = values?.topics;
        });
        peer.send({ op: "list_graph", id: 1 });
        await expect.poll(() => topics).toBeDefined();
        if (!topics.includes("/cmd_vel")) throw new Error("There is no robot here");
      },
      connect: async () => ({
        stream: (speed) => agent.stream("/cmd_vel", TWIST, twist(speed)),
        fallSilent: agent.fallSilent,
        leave: agent.leave,
        refusals: () => agent.errors,
      }),
      cut: () => site.robot.close(),
      mend: () => site.startRobot(),
    };
  },
});

describe.skipIf(!HAS_ROS)("the native transport (needs ROS)", () => {
  it("is not ready while the robot's only subscriber asks for a latched command", async () => {
    const entry = { topics: { "/base/cmd_vel": TWIST } };
    const equip = ({ graph }) => graph.subscribe("/base/cmd_vel", TWIST, () => undefined, { qos: "latched" });
    const site = await rover({ entry, equip, isAwaited: false });
    await expect.poll(async () => (await site.view()).silent).toEqual([]);
    await expect
      .poll(async () => (await site.notices()).join())
      .toContain("nothing on the robot subscribes to /base/cmd_vel");
    expect((await site.view()).link).toBe("down");
    site.robot.listen("/base/cmd_vel", TWIST);
    await expect.poll(async () => (await site.view()).link).toBe("up");
  });

  it.for(["SIGSTOP", "SIGKILL"])("stops the robot by itself when the kernel gets %s", async (signal) => {
    const site = await rover();
    site.agent.goal(...NAVIGATE, { pose: poseAt(9, 2) });
    await expect.poll(() => site.robot.body.speedMps).toBeCloseTo(0.5);
    site.agent.stream("/cmd_vel", TWIST, twist(0.1));
    await expect.poll(() => site.speeds.at(-1)).toBe(0.1);
    process.kill(site.server.pid, signal);
    await expect.poll(() => [site.robot.body.speedMps, site.speeds.at(-1)]).toEqual([0, 0]);
    expect(site.robot.body.x).toBeLessThan(3.5);
  });

  it.for([
    ["toward the robot", "SIGKILL", 0, "LINK_DOWN"],
    ["toward the robot", "SIGSTOP", 0, "LINK_DOWN"],
    ["of the state", "SIGKILL", 1, "STATE_STALE"],
    ["of the door", "SIGKILL", 2, "DISCONNECTED"],
  ])("replaces the process %s after %s, and cancels the goal that ran", async ([, signal, index, cause]) => {
    const site = await rover();
    site.agent.goal(...NAVIGATE, { pose: poseAt(9, 2) });
    await expect.poll(() => site.robot.body.speedMps).toBeCloseTo(0.5);
    process.kill(childrenOf(site)[index], signal);
    await expect.poll(() => site.stopped()).toBeDefined();
    expect([(await site.records({ type: "stop" }))[0].cause, site.robot.body.x < 6]).toEqual([cause, true]);
    site.agent.stream("/cmd_vel", TWIST, twist(0.1));
    await expect.poll(() => site.robot.body.speedMps).toBeCloseTo(0.1);
  });

  it("sends what it has judged of a message whose bytes were cut short, and offers no parameter", async () => {
    const site = await rover();
    site.agent.advertise("/cmd_vel", TWIST);
    const bytes = Buffer.alloc(12);
    bytes.writeUInt8(1, 1);
    bytes.writeDoubleLE(9, 4);
    site.agent.wire.send({ op: "publish_bytes", topic: "/cmd_vel", data: [...bytes] });
    site.agent.stream("/cmd_vel", TWIST, twist(0.1));
    await expect.poll(() => site.speeds.length).toBeGreaterThan(10);
    expect([
      Math.max(...site.speeds),
      (await site.agent.graph()).services.filter((name) => name.startsWith("/sint")),
    ]).toEqual([0.1, []]);
  });

  it("tells an agent of a goal that the robot rejects", async () => {
    const SPIN = ["/spin", "nav2_msgs/action/Spin"];
    const entry = { actions: { "/spin": { type: SPIN[1], fields: { "": { quantity: "ignore" } } } } };
    const site = await rover({
      entry,
      leased: false,
      equip: ({ graph }) => graph.act(...SPIN, undefined, { rejects: true }),
    });
    const goal = site.agent.goal(...SPIN, {});
    await site.approve();
    await expect.poll(() => goal.status).toBe(ABORTED);
    expect(await site.notices()).toEqual(["GOAL_FAILED ros2://rover/spin The robot rejected the goal"]);
    await expect.poll(() => site.view()).toMatchObject({ moving: false });
  });

  it("under the exported SROS2 policy lets SINT command the robot, and no other node", async () => {
    const plain = await serveRobot({ agent: "rosbridge", robot: "simulated" }, "rover");
    const [policy, keystore] = [join(plain.dir, "policy.xml"), join(plain.dir, "keystore")];
    writeFileSync(policy, (await plain.sint("sros2 rover")).stdout);
    const domain = freshDomain();
    const made = await run(["ros2", "security", "generate_artifacts", "-k", keystore, "-p", policy], {
      env: { ...process.env, ROS_DOMAIN_ID: domain },
    });
    expect(made.code, made.stderr).toBe(0);
    const env = { ROS_SECURITY_ENABLE: "true", ROS_SECURITY_STRATEGY: "Enforce", ROS_SECURITY_KEYSTORE: keystore };
    const node = { env, args: ["--ros-args", "--enclave", "/robot"] };
    const site = await rover({ domain, node, entry: { device: { keystore } } });

    // A node of the robot's own enclave may publish on another topic, and fails as it tries this one.
    const insider = await rclpyPeer({ name: "insider", domain, ...node, isQuiet: true }, () => undefined);
    site.robot.listen("/cmd_vel_wish", TWIST);
    insider.send({ op: "advertise", topic: "/cmd_vel_wish", type: TWIST });
    await expect
      .poll(() => insider.send({ op: "publish", topic: "/cmd_vel_wish", msg: twist(9) }) ?? site.got("/cmd_vel_wish"))
      .not.toEqual([]);
    insider.send({ op: "advertise", topic: "/cmd_vel", type: TWIST });
    expect((await insider.leave())[0]).not.toBe(0);

    const outsider = await rclpyPeer({ name: "outsider", domain }, () => undefined);
    outsider.send({ op: "advertise", topic: "/cmd_vel", type: TWIST });
    const goal = site.agent.goal(...NAVIGATE, { pose: poseAt(2.5, 2) });
    await expect
      .poll(() => outsider.send({ op: "publish", topic: "/cmd_vel", msg: twist(9) }) ?? goal.status)
      .toBe(SUCCEEDED);
    site.agent.stream("/cmd_vel", TWIST, twist(0.1));
    await expect.poll(() => site.speeds.at(-1)).toBe(0.1);
    expect(site.speeds).not.toContain(9);
  });

  it("lets a second agent into a door's domain only as that door's credential", async () => {
    const site = await rover({ leased: false });
    const second = await rclpyAgent(site.agentDomain);
    second.stream("/cmd_vel", TWIST, twist(0.1));
    expect((await site.approve()).tokenId).toBe(site.token.id);
    await expect.poll(() => site.speeds.at(-1)).toBe(0.1);
  });
});
