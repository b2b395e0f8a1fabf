import { validate } from "@sint/core";
import { must } from "@sint/core/testing";
import { describe, expect, it } from "vitest";
import { compileRobot } from "./robot.js";
import { checkDomains, ros2EntrySchema } from "./settings.js";

const TRAJECTORY = "trajectory_msgs/msg/JointTrajectory";
const NAVIGATE = { type: "nav2_msgs/action/NavigateToPose", speedMps: 1 };
const SPEED = { type: "std_msgs/msg/Float64", fields: { "/data": { quantity: "speed", unit: "m/s" } } };
const device = "ws://127.0.0.1:9090";

function compile(entry) {
  const parsed = validate(ros2EntrySchema, { device, ...entry });
  return parsed.failure ? parsed : compileRobot("r", { ...parsed.success, brakingMps2: 2, safeCommands: [] });
}

it.each([
  [{ topics: { "/clock": "rosgraph_msgs/Clock" } }, "when or where the robot is"],
  [{ topics: { "/r1/initialpose": "geometry_msgs/PoseWithCovarianceStamped" } }, "when or where the robot is"],
  [{ topics: { "/odom": "nav_msgs/Odometry" } }, "SINT relies on"],
  [{ topics: { "/goal_pose": "geometry_msgs/PoseStamped" } }, "nobody can cancel"],
  [{ topics: { "/other_limit": "nav2_msgs/SpeedLimit" } }, "SINT relies on"],
  [{ services: { "/go/_action/send_goal": "std_srvs/Empty" } }, "list that under actions"],
  [{ topics: { "/arm": TRAJECTORY } }, "topics./arm.joints: is missing"],
  [{ topics: { "/drive": "ackermann_msgs/AckermannDrive" } }, "wheelbaseM: is missing"],
  [{ actions: { "/go": NAVIGATE.type } }, "speedMps: is missing"],
  [{ topics: { "/go": NAVIGATE } }, "is not a type of topics"],
  [{ topics: { "/cmd_vel": { type: "geometry_msgs/Twist", fields: SPEED.fields } } }, "fields: has no effect"],
  [{ topics: { "/belt": SPEED } }, "safe: is missing"],
  [{ topics: { "/belt": { ...SPEED, safe: { data: 1 } } } }, "is itself a motion"],
  [{ topics: { "/lamp": { type: "std_msgs/Bool", tier: "T0_OBSERVE" } } }, "is for reads"],
  [{ topics: { "/lamp": { typ: "std_msgs/Bool" } } }, "typ: unknown field"],
  [
    { reports: { "/a": { type: "std_msgs/Bool", estop: "/data" }, "/b": { type: "std_msgs/Bool", estop: "/data" } } },
    "would hide the other",
  ],
  [{ agents: { domain: 0, credential: "sint-0123456789abcdef" } }, "must not be 0"],
])("refuses %j", (entry, reason) => {
  expect(compile(entry).failure.message).toContain(reason);
});

it("has /cmd_vel only where nothing is listed", () => {
  const names = (entry) => must(compile(entry)).interfaces.map(({ name }) => name);
  expect([names({}), names({ actions: { "/go": NAVIGATE } }), names({ topics: {} })]).toEqual([
    ["/cmd_vel"],
    ["/go"],
    [],
  ]);
});

it("gives each door a domain of its own", () => {
  const check = (...entries) => checkDomains(entries.map((entry, index) => [[`a${index}`], entry])).failure?.message;
  const door = (domain) => ({ device: { domain: 1 }, agents: { domain } });
  expect([check(door(2), door(3)), check(door(2), door(2)), check(door(1))]).toEqual([
    undefined,
    expect.stringContaining("a1.agents.domain"),
    expect.stringContaining("a0.agents.domain"),
  ]);
});

describe("a reader", () => {
  function readerOf(kind, settings) {
    const { interfaces, state } = must(compile({ [kind]: { "/x": settings } }));
    const [{ reader, encode }] = interfaces;
    state.joints.hear({ name: ["a", "b"], position: [0, 1], velocity: [0, 0] }, performance.now());
    return Object.assign((params) => reader.read(params, ""), { reader, encode });
  }
  const point = (sec, positions, more) => ({ time_from_start: { sec }, positions, ...more });
  const arm = { type: TRAJECTORY, joints: ["a", "b", "c"] };

  it.each([
    [{ joint_names: ["a", "a"], points: [point(1, [0, 0])] }, "each once"],
    [{ joint_names: ["a"], points: [point(1, [])] }, "needs a position for each joint"],
    [{ joint_names: ["a"], points: [point(2, [0]), point(2, [0])] }, "must come later"],
    [{ joint_names: ["a"], points: [point(-1, [0])] }, "time_from_start"],
    [{ joint_names: ["a"], points: [point(1, [null])] }, "expected number"],
    [{ joint_names: ["a"], points: [point(1, [0.1], { velocities: [0.1] })] }, "run on"],
    [{ joint_names: ["a"], points: [point(1, [0], { effort: [5] })] }, "effort: must be empty"],
    [{ joint_names: ["a"], points: [point(0, [0.02])] }, "A point at time 0"],
    [{ joint_names: ["a"], points: [point(1, [0], { accelerations: [0] })] }, "needs velocities too"],
    [{ joint_names: ["c"], points: [point(1, [0])] }, "no fresh report of the joint c"],
    [{ joint_names: ["a"], points: [{ positions: [0], time_from_start: { sec: null } }] }, "time_from_start"],
  ])("of trajectories refuses %j", (params, reason) => {
    expect(readerOf("topics", arm)(params).failure).toContain(reason);
  });

  it("of trajectories refuses a goal that loosens the controller's tolerances", () => {
    const read = readerOf("actions", { ...arm, type: "control_msgs/action/FollowJointTrajectory" });
    const trajectory = { joint_names: ["b"], points: [point(2, [0])] };
    expect([
      read({ trajectory }).success.jointRadps,
      read({ trajectory, path_tolerance: [{ name: "b", position: -1 }] }).failure,
    ]).toEqual([0.5, expect.stringContaining("path_tolerance: must be empty")]);
  });

  it("of trajectories gives time to one that is only where the arm is", () => {
    const { params, jointRadps } = must(readerOf("topics", arm)({ joint_names: ["a"], points: [point(0, [0.01])] }));
    expect([params.points[0].time_from_start, jointRadps]).toEqual([500, 0.02]);
  });

  it("of trajectories scales a curve's speed by exactly the ratio", () => {
    const read = readerOf("topics", arm);
    const points = [
      point(1, [0.5], { velocities: [0.9], accelerations: [-1] }),
      point(2, [1], { velocities: [0], accelerations: [0] }),
    ];
    const { params, jointRadps } = must(read({ joint_names: ["a"], points }));
    expect(must(read(read.encode(read.reader.scale(params, 0.25)))).jointRadps).toBeCloseTo(jointRadps / 4, 6);
  });

  it("of Ackermann drives refuses gentle braking, and makes any stop a plain one", () => {
    const read = readerOf("topics", { type: "ackermann_msgs/AckermannDrive", wheelbaseM: 2 });
    expect([
      read({ speed: 1, acceleration: 0.1 }).failure,
      read({ speed: Math.fround(0.1), steering_angle: Math.PI / 4, acceleration: 2 }).success,
      read({ acceleration: 0.001, steering_angle: 1 }).success,
    ]).toMatchObject([
      expect.stringContaining("would brake late"),
      { speedMps: 0.1, angularRadps: expect.closeTo(0.05) },
      { kind: "stop", params: { acceleration: 0, steering_angle: 0 } },
    ]);
  });

  it("of an unmapped type takes only an empty message", () => {
    const read = readerOf("topics", "std_msgs/Float64MultiArray");
    expect([read({}).success.kind, read({ data: [9] }).failure]).toEqual([
      "opaque",
      expect.stringContaining("maps no fields"),
    ]);
  });
});
