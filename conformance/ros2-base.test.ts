import { describe, expect, it } from "vitest";
import { rosbridgeAgent } from "./ros2-peers.fixture.js";
import {
  ABORTED,
  CANCELED,
  NAVIGATE,
  poseAt,
  SUCCEEDED,
  serveRobot,
  stampOf,
  TWIST,
  WAYS,
} from "./ros2-site.fixture.js";
import { twist } from "./site.fixture.js";

// A mobile base on each transport, judged by what it received and did.

const STAMPED = "geometry_msgs/msg/TwistStamped";
const CANCELS = `${NAVIGATE[0]}/_action/cancel_goal`;
const hears = (agent, text) => expect.poll(agent.said).toContain(text);

describe.for(WAYS)("$name", (way) => {
  const test = it.skipIf(way.skip);
  const rover = (options) => serveRobot(way, "rover", options);

  /** On its way to a far goal, at the token's speed. */
  async function navigating(options) {
    const site = await rover(options);
    const goal = site.agent.goal(...NAVIGATE, { pose: poseAt(9, 2) });
    await expect.poll(() => site.robot.body.speedMps).toBeCloseTo(0.5);
    return { site, goal, agent: site.agent, body: site.robot.body };
  }

  describe("a velocity", () => {
    test("has its defaults filled in, is sent as judged, and ends with a short burst of zeros", async () => {
      const site = await rover();
      site.agent.stream("/cmd_vel", TWIST, { linear: { x: 0.2 } });
      await expect.poll(() => site.robot.body.speedMps).toBe(0.2);
      site.agent.fallSilent();
      await expect.poll(() => site.stopped()).toBe("WATCHDOG");
      const [odometry, sent] = [site.agent.subscribe("/odom", "nav_msgs/msg/Odometry"), site.speeds.length];
      await expect.poll(() => odometry.length).toBeGreaterThan(25);
      expect(site.got("/cmd_vel")).toContainEqual(twist(0.2));
      // twist_mux would take more zeros for a source that is still active.
      expect([site.speeds.length - sent <= 1, site.speeds.length - site.speeds.lastIndexOf(0.2) <= 10]).toEqual([
        true,
        true,
      ]);
    });

    test("that is not a number is denied, and stops the robot", async () => {
      const site = await rover({ entry: { watchdogMs: 5000 } });
      site.agent.publish("/cmd_vel", TWIST, twist(0.1));
      await expect.poll(() => site.speeds).toEqual([0.1]);
      // rclpy makes a NaN of this text. To rosbridge it is a number as a string.
      site.agent.publish("/cmd_vel", TWIST, { linear: { x: "NaN" } });
      await expect.poll(() => site.stopped()).toBe("UNREADABLE_COMMAND");
      expect(new Set(site.speeds)).toEqual(new Set([0.1, 0]));
    });

    test("from a client that advertises it latched, publishes once and leaves is sent once, and then stopped", async () => {
      const site = await rover({ entry: { watchdogMs: 5000 } });
      site.agent.advertise("/cmd_vel", TWIST, "latched");
      site.agent.publish("/cmd_vel", TWIST, twist(0.2));
      await site.agent.leave();
      await expect.poll(() => site.stopped()).toBe("DISCONNECTED");
      expect(site.speeds.filter(Boolean)).toEqual([0.2]);
    });

    test("with a stamp is judged on the robot's simulated clock, and gets a new one", async () => {
      const startMs = performance.now();
      const nowMs = () => 100_000 + performance.now() - startMs;
      const entry = { topics: { "/cmd_vel": STAMPED }, simulatedTime: true };
      const site = await rover({ entry, simulator: { stamped: true, nowMs } });
      const stream = (x, stampMs) =>
        site.agent.stream("/cmd_vel", STAMPED, () => ({ header: { stamp: stampOf(stampMs()) }, twist: twist(x) }));
      for (const [stampMs, side] of [
        [() => nowMs() + 60_000, "ahead of"],
        [() => nowMs() - 60_000, "behind"],
      ]) {
        stream(0.4, stampMs);
        await hears(site.agent, `${side} the device's clock`);
      }
      for (const [x, stampMs] of [
        [0.1, nowMs],
        [0.2, () => 0],
      ]) {
        stream(x, stampMs);
        await expect.poll(() => site.speeds.at(-1)).toBe(x);
      }
      const seconds = site.got("/cmd_vel").map(({ header }) => header.stamp.sec);
      expect([site.speeds.includes(0.4), Math.min(...seconds) >= 99, Math.max(...seconds) < 160]).toEqual([
        false,
        true,
        true,
      ]);
    });

    test("is stopped by the watchdog though the robot's clock has stopped", async () => {
      let frozenMs;
      const entry = { simulatedTime: true, stateMaxAgeMs: 5000 };
      const site = await rover({ entry, simulator: { nowMs: () => frozenMs ?? Date.now() } });
      site.agent.stream("/cmd_vel", TWIST, twist(0.1));
      await expect.poll(() => site.robot.body.speedMps).toBe(0.1);
      frozenMs = Date.now();
      site.agent.fallSilent();
      await expect.poll(() => site.speeds.at(-1)).toBe(0);
      expect((await site.view()).stop.cause).toBe("WATCHDOG");
    });

    test("of a type that the robot does not take leaves the asset not ready", async () => {
      const site = await rover({ entry: { topics: { "/cmd_vel": STAMPED } }, isAwaited: false });
      await expect.poll(async () => (await site.notices()).join()).toContain(`NO_SUBSCRIBER ros2://rover/cmd_vel`);
      site.agent.stream("/cmd_vel", STAMPED, { twist: twist(0.1) });
      await hears(site.agent, "LINK_DOWN");
      const { code, stdout } = await site.sint("doctor");
      expect([code, stdout, site.speeds]).toEqual([1, expect.stringContaining(`as ${TWIST}, not ${STAMPED}`), []]);
    });

    test("has its other publishers reported", async () => {
      const site = await rover();
      expect((await site.notices()).join()).not.toContain("OTHER_PUBLISHER");
      site.robot.graph.advertise("/cmd_vel", TWIST);
      await expect
        .poll(async () => (await site.notices()).join())
        .toMatch(/OTHER_PUBLISHER ros2:\/\/rover\/cmd_vel .*\/robot/);
      expect((await site.sint("doctor")).stdout).toContain("/robot can also publish on /cmd_vel");
    });

    test("feeds a lock topic while healthy, and sets it on an e-stop", async () => {
      const failsafe = { kind: "lockTopic", topic: "/lock", timeoutMs: 150 };
      const site = await rover({ entry: { failsafe }, equip: (robot) => robot.listen("/lock", "std_msgs/msg/Bool") });
      await expect.poll(() => site.got("/lock").at(-1)).toEqual({ data: false });
      await site.sint.json("estop");
      await expect.poll(() => site.got("/lock").at(-1)).toEqual({ data: true });
    });

    test("as an AckermannDrive is judged by the turn that its steering makes", async () => {
      const DRIVE = ["/drive", "ackermann_msgs/msg/AckermannDriveStamped"];
      const entry = { topics: { "/drive": { type: DRIVE[1], wheelbaseM: 0.3 } } };
      const site = await rover({ entry, equip: (robot) => robot.listen(...DRIVE) });
      const drives = () => site.got("/drive").map(({ drive }) => [drive.speed, drive.steering_angle]);
      site.agent.stream(...DRIVE, { drive: { speed: 0.5, steering_angle: 0.25 } });
      await expect.poll(() => drives().at(-1)).toEqual([0.5, 0.25]);
      site.agent.stream(...DRIVE, { drive: { speed: 0.5, steering_angle: 0.75 } });
      await hears(site.agent, "ANGULAR_VELOCITY_LIMIT");
      await expect.poll(() => new Set(drives().map(String))).toEqual(new Set(["0.5,0.25", "0,0"]));
    });
  });

  describe("a goal", () => {
    test("waits for its approval, sets the speed limit, and brings feedback and a result", async () => {
      const site = await rover({ leased: false });
      const goal = site.agent.goal(...NAVIGATE, { pose: poseAt(2.6, 2, "map", Date.now()) });
      await hears(site.agent, "APPROVAL_NEEDED");
      // By now its stamp is older than any that would pass, which is no fault of the agent's.
      const odometry = site.agent.subscribe("/odom", "nav_msgs/msg/Odometry");
      await expect.poll(() => odometry.length).toBeGreaterThan(60);
      expect(site.got(NAVIGATE[0])).toEqual([]);
      await site.approve();
      await expect.poll(() => goal.status).toBe(SUCCEEDED);
      expect(site.got("/speed_limit")).toMatchObject([{ percentage: false, speed_limit: 0.5 }]);
      expect([site.robot.body.x, goal.feedback[0].distance_remaining > 0]).toEqual([expect.closeTo(2.6, 0.7), true]);
      await expect.poll(() => site.view()).toMatchObject({ moving: false });
      expect([site.got(CANCELS), await site.notices()]).toEqual([[], [expect.stringContaining("GOAL_SUCCEEDED")]]);
    });

    test("across the fence, in no frame, or with a behaviour tree never reaches the robot", async () => {
      const site = await rover();
      const refused = [
        [{ pose: poseAt(8, 8) }, "GEOFENCE"],
        [{ pose: poseAt(3, 2, "") }, "must name the goal's frame"],
        [{ pose: poseAt(3, 2, "elsewhere") }, "transform from elsewhere to map"],
        [{ pose: poseAt(-1.9, 0, "base_link") }, "GEOFENCE"],
        [{ pose: poseAt(3, 2, "map", Date.now() - 60_000) }, "COMMAND_STALE"],
        [{ pose: poseAt(3, 2), behavior_tree: "/tmp/mine.xml" }, "behavior_tree: must be empty"],
      ];
      for (const [args, reason] of refused) {
        const goal = site.agent.goal(...NAVIGATE, args);
        await expect.poll(() => goal.status).toBe(ABORTED);
        expect(JSON.stringify((await site.records({ decision: "deny" })).at(-1).denial)).toContain(reason);
      }
      expect(site.received).toEqual([]);
    });

    test("in base_link is sent in the fence's frame, with odometry in odom, and only while tf is fresh", async () => {
      const site = await rover({ simulator: { odom: { x: 5, y: -3, yawRad: Math.PI / 2 } } });
      await expect
        .poll(async () => (await site.view()).state.position)
        .toMatchObject({ frame: "map", x: expect.closeTo(2), y: expect.closeTo(2) });
      site.agent.goal(...NAVIGATE, { pose: poseAt(6, 0.5, "base_link") });
      const sent = {
        header: { frame_id: "map" },
        pose: { position: { x: expect.closeTo(8), y: expect.closeTo(2.5) } },
      };
      await expect.poll(() => site.got(NAVIGATE[0])).toMatchObject([{ pose: sent }]);
      site.robot.localised = false;
      await expect.poll(() => site.stopped()).toBe("FRAME_MISMATCH");
      const again = site.agent.goal(...NAVIGATE, { pose: poseAt(1, 0, "base_link") });
      await expect.poll(() => again.status).toBe(ABORTED);
      // A stop is confirmed at a crawl, while the body is still braking.
      await expect.poll(() => site.robot.body.speedMps).toBe(0);
      expect(site.got(NAVIGATE[0])).toHaveLength(1);
    });

    test("in a frame of static tf is placed, however old that is", async () => {
      const transform = { translation: { x: 3, y: 2, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
      const transforms = [{ header: { frame_id: "map", stamp: stampOf(1000) }, child_frame_id: "dock", transform }];
      const equip = ({ graph }) => graph.advertise("/tf_static", "tf2_msgs/msg/TFMessage", "latched")({ transforms });
      const site = await rover({ equip, entry: { tfMaxAgeMs: 100 } });
      const odometry = site.agent.subscribe("/odom", "nav_msgs/msg/Odometry");
      await expect.poll(() => odometry.length).toBeGreaterThan(25);
      site.agent.goal(...NAVIGATE, { pose: poseAt(0.5, 0, "dock") });
      await expect
        .poll(() => site.got(NAVIGATE[0]))
        .toMatchObject([{ pose: { pose: { position: { x: 3.5, y: 2 } } } }]);
    });

    test("round a corner of the fence runs while its route is inside, and is cancelled once that is not", async () => {
      const site = await rover({ equip: ({ body }) => Object.assign(body, { x: 4.5, y: 3 }) });
      const straight = site.robot.planner;
      site.robot.planner = (poses) => [[3.3, 3.3], ...poses];
      const around = site.agent.goal(...NAVIGATE, { pose: poseAt(3, 4.6) });
      await expect.poll(() => around.status).toBe(SUCCEEDED);
      site.robot.planner = straight;
      site.agent.goal(...NAVIGATE, { pose: poseAt(9, 3) });
      await expect.poll(() => site.stopped()).toBe("GEOFENCE");
      expect([site.got(CANCELS).length > 0, site.robot.body.x < 3.4]).toEqual([true, true]);
    });

    test("needs a token that limits turning", async () => {
      const site = await rover({ token: { constraints: { maxAngularVelocityRadps: undefined } } });
      site.agent.goal(...NAVIGATE, { pose: poseAt(3, 2) });
      await hears(site.agent, "it must set maxAngularVelocityRadps");
      expect(site.received).toEqual([]);
    });

    test("of several poses is judged at each", async () => {
      const kinds = { "/navigate_through_poses": "NavigateThroughPoses", "/follow_waypoints": "FollowWaypoints" };
      const actions = Object.entries(kinds).map(([name, type]) => [
        name,
        { type: `nav2_msgs/action/${type}`, speedMps: 1 },
      ]);
      const site = await rover({ entry: { actions: Object.fromEntries(actions) } });
      for (const [name, { type }] of actions) {
        const astray = site.agent.goal(name, type, { poses: [poseAt(2.2, 2), poseAt(8, 8), poseAt(2, 2)] });
        await expect.poll(() => astray.status).toBe(ABORTED);
        const inside = site.agent.goal(name, type, { poses: [poseAt(2.2, 2), poseAt(2, 2.2)] });
        await expect.poll(() => inside.status).toBe(SUCCEEDED);
        expect(site.got(name).map(({ poses }) => poses.length)).toEqual([2]);
      }
    });

    test("is cancelled by an e-stop, which is confirmed only once the robot shows that it has ended", async () => {
      const { site, goal, body } = await navigating();
      site.robot.ignoresCancels = true;
      // At rest, as in a recovery's pause, with its goal still running.
      const { step } = body;
      Object.assign(body, { step: () => undefined }).velocity.x = 0;
      await site.sint.json("estop");
      await expect.poll(() => site.speeds.length).toBeGreaterThan(5);
      expect([(await site.view()).stop.status, goal.status]).toEqual(["unconfirmed", undefined]);
      Object.assign(body, { step });
      site.robot.giveUp();
      await expect.poll(() => site.stopped()).toBe("ESTOP");
      await expect.poll(() => goal.status).toBeGreaterThan(SUCCEEDED);
    });

    test.for([
      ["an e-stop", "ESTOP", ({ site }) => site.sint.json("estop")],
      ["its agent", "AGENT_STOP", ({ goal }) => goal.cancel()],
      ["its agent's leaving", "DISCONNECTED", ({ agent }) => agent.leave()],
      ["a revocation", "TOKEN_REVOKED", ({ site }) => site.as("op1").tokens.revoke(site.token.id)],
    ])("is cancelled on the robot by %s", async ([, cause, end]) => {
      const running = await navigating();
      const { site, body } = running;
      await end(running);
      await expect.poll(() => site.stopped()).toBe(cause);
      expect([site.got(CANCELS).length > 0, body.speedMps < 0.03, body.x < 3.5]).toEqual([true, true, true]);
      expect(await site.notices()).toEqual([expect.stringContaining("GOAL_CANCELLED")]);
    });

    test("is cancelled after a crash of the gateway, though that no longer knows it", async () => {
      const { site, body } = await navigating();
      await site.server.stop("SIGKILL");
      await site.serve();
      expect([site.got(CANCELS).length > 0, body.speedMps < 0.03, await site.stopped()]).toEqual([
        true,
        true,
        "RESTART",
      ]);
    });

    test("that a cancel of all goals finds is only the caller's own", async () => {
      const { site, goal, agent } = await navigating();
      const cancelAll = (client) => client.call(CANCELS, "action_msgs/srv/CancelGoal");
      const token = await site.issue({
        subject: "other",
        grants: [{ resource: "ros2://rover/**", actions: ["send_goal"] }],
      });
      const other = await rosbridgeAgent(await site.endpoint(token));
      other.wire.send({ op: "cancel_action_goal", action: NAVIGATE[0] });
      await cancelAll(other);
      const heard = goal.feedback.length;
      await expect.poll(() => goal.feedback.length).toBeGreaterThan(heard + 3);
      expect(site.got(CANCELS)).toEqual([]);
      await cancelAll(agent);
      await expect.poll(() => goal.status).toBe(CANCELED);
    });

    test("that waits for its approval is never sent once its agent has cancelled it", async () => {
      const site = await rover({ leased: false });
      const cancelled = site.agent.goal(...NAVIGATE, { pose: poseAt(9, 2) });
      await hears(site.agent, "APPROVAL_NEEDED");
      cancelled.cancel();
      await expect.poll(() => cancelled.status).toBe(CANCELED);
      await site.approve();
      const wanted = site.agent.goal(...NAVIGATE, { pose: poseAt(2.2, 2) });
      await expect.poll(() => wanted.status).toBe(SUCCEEDED);
      expect(site.got(NAVIGATE[0])).toHaveLength(1);
    });
  });

  describe("state from topics", () => {
    const BOOL = "std_msgs/msg/Bool";
    const reports = {
      "/human": { type: BOOL, human: "/data" },
      "/button": { type: BOOL, estop: "/data" },
      "/sonar": { type: "sensor_msgs/msg/Range", obstacle: { at: "/range", unit: "m" } },
    };

    test.for([
      ["HUMAN", "/human", { data: true }],
      ["ESTOP", "/button", { data: true }],
      ["OBSTACLE", "/sonar", { range: 0.05 }],
    ])("stops a goal for %s", async ([cause, topic, alarm]) => {
      const values = { "/human": { data: false }, "/button": { data: false }, "/sonar": { range: 9 } };
      const equip = (robot) => {
        for (const [name, { type }] of Object.entries(reports)) robot.repeat(name, type, () => values[name]);
      };
      const { site, body } = await navigating({ entry: { reports }, equip });
      values[topic] = alarm;
      await expect.poll(() => site.stopped()).toBe(cause);
      expect([site.got(CANCELS).length > 0, body.speedMps < 0.03]).toEqual([true, true]);
    });
  });
});
