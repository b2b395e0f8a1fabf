import { packetOf, writeFrame } from "@sint/mavlink-wire";
import { describe, expect, it } from "vitest";
import {
  ACCEPTED,
  at,
  DENIED,
  FENCE,
  grant,
  HOME,
  item,
  lonLat,
  px4,
  serveDrone,
  waypoint,
} from "./mavlink-site.fixture.js";

const FLYING = { heightM: 10 };
const LOCAL = "SET_POSITION_TARGET_LOCAL_NED";
const INT32_MAX = 2 ** 31 - 1;
const HOME_ITEM = waypoint(0, 0, 0);
const velocity = (more) => ({ coordinate_frame: 1, type_mask: 0xdc7, vx: 1, ...more });
const position = (coordinate_frame, x, y, z, more) => ({ coordinate_frame, type_mask: 0xdf8, x, y, z, ...more });
const ftp = (opcode, path = "") => ({ payload: [0, 0, 0, opcode, ...Array(8).fill(0), ...Buffer.from(path)] });

/** Each row is a name, its fields, and the tier at which it passes or a part of its refusal. */
async function expectJudged(site, rows, token) {
  const judged = [];
  for (const [name, fields, wanted] of rows) {
    const answer = await site.judge(name, fields, token);
    judged.push([
      name,
      fields,
      answer.includes(wanted) && (wanted.length > 2 || answer.length === 2) ? wanted : answer,
    ]);
  }
  expect(judged).toEqual(rows);
}

describe("the tiers", () => {
  it("of a copter on the ground", async () => {
    await expectJudged(await serveDrone(), [
      ...["TIMESYNC", "PARAM_REQUEST_LIST", "MISSION_REQUEST_LIST", "LOG_REQUEST_LIST", "REQUEST_MESSAGE"].map(
        (name) => [name, {}, "T0"],
      ),
      ["PARAM_REQUEST_READ", { target_system: 0 }, "T0"],
      ["FILE_TRANSFER_PROTOCOL", ftp(4, "@PARAM/param.pck"), "T0"],
      ["FILE_TRANSFER_PROTOCOL", ftp(4, "@SYS/storage.bin"), "signing key"],
      ...[6, 7, 8, 9, 10, 11, 12, 13].map((opcode) => [
        "FILE_TRANSFER_PROTOCOL",
        ftp(opcode),
        "only be listed and read",
      ]),
      ...["IMAGE_START_CAPTURE", "DO_GIMBAL_MANAGER_PITCHYAW", "GIMBAL_MANAGER_SET_PITCHYAW"].map((name) => [
        name,
        { target_component: 100 },
        "T1",
      ]),
      ["IMAGE_START_CAPTURE", { target_system: 0 }, "only a read may be broadcast"],
      ["MISSION", { items: [HOME_ITEM, waypoint(10, 0)] }, "T1"],
      ["SET_MESSAGE_INTERVAL", { param1: 30, param2: -1 }, "T1"],
      ["SET_MESSAGE_INTERVAL", { param1: 33, param2: 20_000 }, "T1"],
      ...[-1, 0, 1e6].map((param2) => [
        "SET_MESSAGE_INTERVAL",
        { param1: 33, param2 },
        "SINT needs GLOBAL_POSITION_INT",
      ]),
      ["SET_MESSAGE_INTERVAL", { param1: 30, param2: 1000 }, "50 Hz at most"],
      ["COMPONENT_ARM_DISARM", { param1: 1 }, "T2"],
      ["COMPONENT_ARM_DISARM", { param1: 0, param2: null }, "T2"],
      ["COMPONENT_ARM_DISARM", { param1: 1, target_component: 0 }, "T2"],
      ["COMPONENT_ARM_DISARM", { param1: 1, target_system: 0 }, "only a read may be broadcast"],
      ...[21_196, 2989, 21_196.4, -1].flatMap((param2) =>
        [0, 1].map((param1) => ["COMPONENT_ARM_DISARM", { param1, param2 }, "T3"]),
      ),
      ...[0.6, 2, null].map((param1) => ["COMPONENT_ARM_DISARM", { param1 }, "exactly one of 0, 1"]),
      ["NAV_TAKEOFF", { param7: 10 }, "T2"],
      ["NAV_LAND", {}, "T2"],
      ["NAV_RETURN_TO_LAUNCH", {}, "T2"],
      ...[4, 6, 9].map((custom_mode) => ["SET_MODE", { base_mode: 1, custom_mode }, "T2"]),
      ...[0, 1, 2, 5, 16, 20].map((custom_mode) => ["SET_MODE", { base_mode: 1, custom_mode }, "flown by sticks"]),
      ["DO_SET_MODE", { param1: 1, param2: 4.4 }, "flown by sticks"],
      ["DO_SET_MODE", { param1: 216, param2: 4 }, "CUSTOM_MODE_ENABLED"],
      ["NAV_LOITER_UNLIM", {}, "only be an item of a mission"],
      ...[
        "DO_FLIGHTTERMINATION",
        "DO_PARACHUTE",
        "DO_GRIPPER",
        "DO_FENCE_ENABLE",
        "DO_SET_HOME",
        "SET_GPS_GLOBAL_ORIGIN",
        "PREFLIGHT_REBOOT_SHUTDOWN",
        "PREFLIGHT_CALIBRATION",
      ].map((name) => [name, {}, "T3"]),
      ["PARAM_SET", { param_id: "WPNAV_SPEED", param_value: 1 }, "T3"],
      ...[1, 2, 255].map((mission_type) => ["MISSION", { mission_type, items: [] }, "T3"]),
      ["MISSION", { mission_type: 1, items: [item("NAV_FENCE_CIRCLE_INCLUSION", at(0, 0))] }, "T3"],
      ["MISSION", { mission_type: 1, items: [waypoint(0, 0)] }, "does not belong"],
    ]);
  });

  it("of one in the air, or that has stopped saying that it is on the ground", async () => {
    const site = await serveDrone({ drone: { heightM: 0 } });
    const disarm = (tier) => expect.poll(() => site.judge("COMPONENT_ARM_DISARM", { param1: 0 })).toBe(tier);
    await disarm("T2");
    site.drone.muted.add("EXTENDED_SYS_STATE");
    await disarm("T3");
    site.drone.muted.clear();
    await disarm("T2");
    await site.send("NAV_TAKEOFF", { param7: 5 });
    await expectJudged(site, [
      ["COMPONENT_ARM_DISARM", { param1: 0 }, "T3"],
      ["COMPONENT_ARM_DISARM", { frame: 2, param1: 0 }, "T3"],
      ["MISSION", { items: [HOME_ITEM, waypoint(10, 0)] }, "T2"],
    ]);
  });

  it("leave out sticks, actuators, shells, keys, sensors and all that is not listed", async () => {
    const site = await serveDrone({
      drone: FLYING,
      scope: { rules: [{ resource: "mavlink://drone/SERIAL_CONTROL", actions: ["send"], tier: "T0_OBSERVE" }] },
    });
    const agent = await site.agent();
    const messages =
      "RC_CHANNELS_OVERRIDE MANUAL_CONTROL SET_ATTITUDE_TARGET SET_ACTUATOR_CONTROL_TARGET SERIAL_CONTROL TUNNEL SETUP_SIGNING GPS_INPUT GPS_RTCM_DATA VISION_POSITION_ESTIMATE HIL_GPS DISTANCE_SENSOR LANDING_TARGET SYSTEM_TIME LOG_ERASE MISSION_WRITE_PARTIAL_LIST".split(
        " ",
      );
    for (const name of messages) agent.send(name, {});
    for (const command of [183, 187, 209, 310, 218, 5300, 42_001, 42_002, 42_003, 31_010, 65_000])
      for (const form of [{}, { frame: 0 }]) expect(await agent.command(command, form)).toBe(DENIED);
    expect([
      await agent.command("IMAGE_START_CAPTURE"),
      site.commands.length,
      (await site.records({ decision: "deny" })).length,
    ]).toEqual([ACCEPTED, 1, messages.length + 22]);
  });

  it("are T0 alone for an autopilot that is not known", async () => {
    const site = await serveDrone({
      entry({ drone }) {
        drone.autopilot.firmware = { ...drone.autopilot.firmware, autopilot: 9 };
      },
    });
    const agent = await site.agent();
    await agent.ask(() => agent.send("PARAM_REQUEST_LIST"), "PARAM_VALUE");
    expect([
      await agent.command("COMPONENT_ARM_DISARM", { param1: 1 }),
      await agent.command("IMAGE_START_CAPTURE"),
      agent.texts(),
    ]).toEqual([DENIED, DENIED, expect.stringContaining("read-only")]);
  });

  it("hold for a mode as for the command that does the same, and a grant may name one command", async () => {
    const site = await serveDrone({
      drone: FLYING,
      scope: { rules: [{ resource: "mavlink://drone/MAV_CMD_NAV_LAND", actions: ["send"], tier: "T3_COMMIT" }] },
    });
    await expectJudged(site, [["DO_SET_MODE", { param1: 1, param2: 9 }, "T3"]]);
    const token = await site.issue({
      ...site.draft,
      grants: [grant("drone/MAV_CMD_DO_SET_MODE", ["send"]), grant("drone/ATTITUDE", ["subscribe"])],
    });
    await expectJudged(
      site,
      [
        ["DO_SET_MODE", { param1: 1, param2: 4 }, "T2"],
        ["DO_SET_MODE", { param1: 1, param2: 6 }, "NOT_GRANTED"],
        ["NAV_TAKEOFF", {}, "NOT_GRANTED"],
      ],
      token,
    );
    const agent = await site.agent({ token, hears: "ATTITUDE" });
    await expect.poll(() => agent.named("ATTITUDE").length).toBeGreaterThan(4);
    expect(new Set(agent.heard.map(({ name }) => name))).toEqual(new Set(["ATTITUDE", "STATUSTEXT"]));
  });

  it("let no request for a stream starve the position", async () => {
    const site = await serveDrone();
    const agent = await site.agent();
    agent.send("REQUEST_DATA_STREAM", { start_stop: 0 });
    await expect.poll(() => site.got("REQUEST_DATA_STREAM")).toHaveLength(1);
    await agent.command("IMAGE_START_CAPTURE");
    expect(site.drone.periodsMs.get("GLOBAL_POSITION_INT")).toBe(100);
  });
});

describe("a setpoint", () => {
  it("is read by its mask", async () => {
    await expectJudged(await serveDrone({ drone: FLYING }), [
      [LOCAL, velocity({ type_mask: 0x0fc7, target_component: 0 }), "T2"],
      [LOCAL, velocity({ type_mask: 0x0c07, x: null }), "T2"],
      ...[0xdc3, 0xdcf, 0xdf9, 0xd87].map((type_mask) => [LOCAL, velocity({ type_mask }), "some axes of a group"]),
      [LOCAL, { coordinate_frame: 1, type_mask: 0xc3f, afx: 1 }, "needs a position or a velocity"],
      [LOCAL, velocity({ type_mask: 0xc07, afx: 1 }), "An acceleration or a force"],
      [LOCAL, velocity({ type_mask: 0xe07 }), "An acceleration or a force"],
      [LOCAL, position(7, 1, 0, 0, { type_mask: 0xc38 }), "with its acceleration ignored"],
      ["DO_MOUNT_CONTROL", { param1: -90 }, "T1"],
      ["DO_MOUNT_CONTROL", { param3: 90 }, "T2"],
      [LOCAL, velocity({ vy: null }), "is NaN"],
      [LOCAL, velocity({ vx: 3, vy: 3, vz: 3 }), "VELOCITY_LIMIT"],
      [LOCAL, velocity({ type_mask: 0x5c7, yaw_rate: -1.1 }), "ANGULAR_VELOCITY_LIMIT"],
      [LOCAL, velocity({ coordinate_frame: 12 }), "only in the frames"],
      [LOCAL, velocity({ speed: 1 }), "unknown field"],
      ["CONDITION_YAW", { param2: 90 }, "ANGULAR_VELOCITY_LIMIT"],
    ]);
  });

  it("is judged for a rover in the direction that it will drive, and the rover is armed in no unknown mode", async () => {
    const site = await serveDrone({ drone: { firmware: "rover", heightM: 0 } });
    Object.assign(site.body, { position: [0, 27, 0], yawRad: Math.PI / 2 });
    await expect.poll(async () => (await site.view()).state.position.headingRad).toBe(0);
    const actionOf = async (more) =>
      (
        await site.as("agent").explain({
          tokenId: site.token.id,
          resource: `mavlink://drone/${LOCAL}`,
          action: "send",
          params: velocity({ vx: 0, vy: -2, ...more }),
        })
      ).action;
    const forms = [
      {},
      { type_mask: 0x5c7 },
      { type_mask: 0x9c7, yaw: 1.57 },
      { type_mask: 0x9c7, yaw: -1.57 },
      { type_mask: 0xc07 },
    ];
    expect(await Promise.all(forms.map(actionOf))).toEqual(["allow", "transform", "transform", "allow", "deny"]);
    site.autopilot.isArmed = false;
    site.autopilot.setMode(12);
    await expect.poll(() => site.judge("COMPONENT_ARM_DISARM", { param1: 1 })).toContain("mode 12");
  });

  it("is resolved in its frame: the local one from an origin that is not home, and offsets from fresh state", async () => {
    const site = await serveDrone({ drone: FLYING });
    site.body.position = [70, 0, 10];
    site.body.yawRad = Math.PI / 2;
    await expect.poll(async () => (await site.view()).state.position.headingRad).toBe(0);
    const global = (coordinate_frame, north, alt) => [
      "SET_POSITION_TARGET_GLOBAL_INT",
      { coordinate_frame, type_mask: 0xdf8, lat_int: at(north, 0).x, lon_int: at(north, 0).y, alt },
    ];
    await expect.poll(() => site.judge(LOCAL, position(1, 103, -4, -29.5))).toBe("T2");
    await expectJudged(site, [
      [LOCAL, position(1, 106, -4, -10), "GEOFENCE"],
      [LOCAL, position(1, 0, 0, -30.5), "altitude band"],
      [LOCAL, position(7, 25, 0, 0), "T2"],
      [LOCAL, position(7, 30, 0, 0), "GEOFENCE"],
      [LOCAL, position(7, 0, 0, -20), "altitude band"],
      ...[8, 9].flatMap((frame) => [
        [LOCAL, position(frame, 35, 0, 0), "T2"],
        [LOCAL, position(frame, 0, 35, 0), "T2"],
        [LOCAL, position(frame, 0, -35, 0), "GEOFENCE"],
      ]),
      [...global(6, 98, 28), "T2"],
      [...global(5, 98, HOME.altM + 28), "T2"],
      [...global(6, 100, 10), "GEOFENCE"],
      [...global(6, 0, 30), "altitude band"],
      [...global(11, 0, 10), "terrain"],
    ]);
    site.drone.muted.add("LOCAL_POSITION_NED");
    await expect.poll(() => site.judge(LOCAL, position(1, 0, 0, -10))).toContain("STATE_STALE");
  });

  it("of a position is flown no faster than the token, which is set, or else verified", async () => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    agent.every(50, () => agent.position(-50, -4, -11));
    await expect.poll(() => site.body.position[0]).toBeLessThan(-5);
    expect([site.body.speedMps, new Set(site.got("DO_CHANGE_SPEED").map(({ param2 }) => param2))]).toEqual([
      expect.closeTo(5, 9),
      new Set([5]),
    ]);

    const other = await serveDrone({ drone: { firmware: "px4", ...FLYING } });
    await expectJudged(other, [
      [LOCAL, position(1, 20, 0, -11), "VELOCITY_LIMIT"],
      [LOCAL, position(7, 1, 0, 0), "only in the frames 1"],
    ]);
    other.autopilot.parameters.MPC_XY_VEL_MAX = 4;
    await other.send("PARAM_REQUEST_LIST");
    await expect.poll(() => other.judge(LOCAL, position(1, 20, 0, -11))).toBe("T2");
  });
});

describe("a command's place", () => {
  it("has the altitude that ArduCopter will use", async () => {
    const site = await serveDrone({ drone: FLYING });
    await expectJudged(site, [
      ["NAV_TAKEOFF", { param7: 28, param5: 1, param6: 1 }, "T2"],
      ["NAV_TAKEOFF", { param7: 30 }, "altitude band"],
      ["NAV_TAKEOFF", { param7: HOME.altM + 10 }, "altitude band"],
      ["NAV_TAKEOFF", { param7: null }, "more than 0"],
      ["NAV_TAKEOFF", { frame: 0, z: 10 }, "above home"],
      ["DO_REPOSITION", { frame: 0, ...at(9, 0), z: HOME.altM + 28 }, "T2"],
      ["DO_REPOSITION", { frame: 3, ...at(9, 0), z: 30 }, "altitude band"],
      ["DO_REPOSITION", { frame: 10, ...at(9, 0), z: 10 }, "terrain"],
      ["DO_REPOSITION", { frame: 3, ...at(0, 80), z: 10 }, "GEOFENCE"],
      ["DO_REPOSITION", { frame: 3, ...at(9, 0), z: 10, param1: 6 }, "VELOCITY_LIMIT"],
      ["DO_REPOSITION", { frame: 3, x: INT32_MAX, y: at(0, 0).y, z: 10 }, "or neither"],
      ["DO_REPOSITION", { param5: HOME.lat, param6: HOME.lon, param7: 10 }, "only as a COMMAND_INT"],
    ]);
    expect(await site.send("DO_REPOSITION", { frame: 3, x: INT32_MAX, y: INT32_MAX, z: 12, param1: -1 })).toBe("done");
    expect(site.commands[0]).toMatchObject({ frame: 0, ...at(0, 0), z: HOME.altM + 12 });
  });

  it("has the altitude that PX4 will use, which is above sea level whatever the frame", async () => {
    const [lon, lat] = lonLat(9, 0);
    const site = await serveDrone({ drone: { firmware: "px4", ...FLYING } });
    await expectJudged(site, [
      ["DO_REPOSITION", { frame: 6, ...at(9, 0), z: 10 }, "10 m above sea level"],
      ["DO_REPOSITION", { frame: 6, ...at(9, 0), z: HOME.altM + 20 }, "T2"],
      ["DO_REPOSITION", { frame: 6, ...at(9, 0), z: HOME.altM + 30 }, "altitude band"],
      ["DO_REPOSITION", { param5: lat, param6: lon, param7: null }, "T2"],
      ["NAV_TAKEOFF", { param5: null, param6: null, param7: HOME.altM + 30 }, "altitude band"],
      ["NAV_TAKEOFF", { param7: HOME.altM + 5 }, "GEOFENCE"],
      ["NAV_RETURN_TO_LAUNCH", {}, "altitude band"],
      ["DO_SET_MODE", { param1: 1, param2: 3 }, "flown by sticks"],
    ]);
    const floor = await site.issue({
      ...site.draft,
      constraints: {
        ...site.draft.constraints,
        geofence: { ...FENCE, altitude: { ...FENCE.altitude, minM: HOME.altM - 5 } },
      },
    });
    await expectJudged(site, [["DO_REPOSITION", { param5: lat, param6: lon, param7: 10 }, "altitude band"]], floor);
  });

  it("is home for a return, by way of the height for that", async () => {
    const site = await serveDrone({ drone: FLYING });
    expect(await site.judge("NAV_RETURN_TO_LAUNCH")).toBe("T2");
    site.body.position = [0, 80, 10];
    await expect.poll(() => site.judge("NAV_RETURN_TO_LAUNCH")).toContain("GEOFENCE");
    expect(await site.judge("NAV_LAND")).toBe("T2");
  });

  it.each([2, 3])("is judged for a lone item whose current is %i", async (current) => {
    const site = await serveDrone({ drone: FLYING });
    const agent = await site.agent();
    const [y, x] = lonLat(5, 0);
    const lone = async (more) =>
      (
        await agent.ask(
          () => agent.send("MISSION_ITEM", { command: 16, frame: 3, current, x, y, z: 12, ...more }),
          "MISSION_ACK",
        )
      ).type;
    expect([await lone({ z: 40 }), await lone({ current: 0 }), await lone({ command: 183 }), site.commands]).toEqual([
      14,
      14,
      14,
      [],
    ]);
    expect([await lone(), site.commands[0].current]).toEqual([0, current]);
  });
});

describe("a speed", () => {
  it("of -1 or -2 is judged as the real one", async () => {
    const site = await serveDrone({ drone: FLYING });
    const rows = (kept) => [
      ["DO_CHANGE_SPEED", { param1: 1, param2: -1 }, kept],
      ["DO_CHANGE_SPEED", { param1: 1, param2: -2 }, "VELOCITY_LIMIT"],
      ["DO_CHANGE_SPEED", { param1: 2, param2: 6 }, "VELOCITY_LIMIT"],
      ["DO_CHANGE_SPEED", { param1: 1, param2: 2, param3: 100 }, "throttle"],
    ];
    await expectJudged(site, rows("VELOCITY_LIMIT"));
    await site.send("DO_CHANGE_SPEED", { param1: 1, param2: 2 });
    await expectJudged(site, rows("T2"));
    await site.send("DO_REPOSITION", { frame: 3, ...at(50, 0), z: 10 });
    await expect.poll(() => site.body.position[0]).toBeGreaterThan(1.5);
    expect(site.body.speedMps).toBeCloseTo(2);
  });

  it("is no way around the fence where it is 0, or the step is slight", async () => {
    const site = await serveDrone({ drone: { heightM: 28.8 } });
    await expect.poll(() => site.judge(LOCAL, position(7, 0, 0, -0.4))).toContain("altitude band");
    const rover = await serveDrone({ drone: { firmware: "rover", heightM: 0, parameters: { WP_SPEED: 0 } } });
    await expect.poll(() => rover.judge(LOCAL, position(7, 500, 0, 0))).toContain("WP_SPEED must be more than 0");
  });

  it("that cannot be lowered is refused, under a token or under a lease", async () => {
    const site = await serveDrone({ drone: FLYING });
    await site.lease({ limits: { maxVelocityMps: 2 } });
    await expectJudged(site, [
      ["NAV_TAKEOFF", { param7: 20 }, "CANNOT_SLOW"],
      ["DO_REPOSITION", { frame: 3, ...at(50, 0), z: 10 }, "T2"],
    ]);
    const slow = await site.issue({ ...site.draft, constraints: { ...site.draft.constraints, maxVelocityMps: 1 } });
    await expectJudged(
      site,
      [
        ["NAV_TAKEOFF", { param7: 20 }, "VELOCITY_LIMIT"],
        ["NAV_LAND", {}, "VELOCITY_LIMIT"],
      ],
      slow,
    );
  });
});

describe("a mission", () => {
  const mission = (...items) => ["MISSION", { items: [HOME_ITEM, ...items] }];
  const jump = (param1) => item("DO_JUMP", { param1, param2: 1 });
  // Around the exclusion, which lies between the first and the last.
  const DETOUR = [waypoint(0, 15), waypoint(30, 40), waypoint(0, 65)];

  it("is judged along every leg, also by way of a jump, with every command in it", async () => {
    await expectJudged(await serveDrone(), [
      [...mission(...DETOUR), "T1"],
      [...mission(...DETOUR, jump(2)), "T1"],
      [...mission(...DETOUR, jump(1)), "GEOFENCE"],
      [...mission(DETOUR[0], jump(4), DETOUR[1], DETOUR[2]), "GEOFENCE"],
      [...mission(...DETOUR, item("NAV_RETURN_TO_LAUNCH")), "GEOFENCE"],
      [...mission(...DETOUR, jump(9)), "jumps to 9"],
      [...mission(item("NAV_TAKEOFF", { z: 30 })), "altitude band"],
      [...mission(waypoint(5, 0, 5, { frame: 10 })), "Item 1: The frame 10"],
      [...mission(waypoint(90, 0)), "T1"],
      [...mission(waypoint(90, 0, 5, { param3: 15 })), "GEOFENCE"],
      [...mission(item("NAV_LOITER_TURNS", { ...at(90, 0), z: 5, param3: 15 })), "GEOFENCE"],
      [...mission(item("DO_CHANGE_SPEED", { param1: 1, param2: 5 }), waypoint(9, 0)), "T1"],
      [...mission(item("DO_CHANGE_SPEED", { param1: 1, param2: 6 }), waypoint(9, 0)), "VELOCITY_LIMIT"],
      [...mission(item("DO_CHANGE_SPEED", { param1: 1, param2: -2 }), waypoint(9, 0)), "VELOCITY_LIMIT"],
      [...mission(item("IMAGE_START_CAPTURE"), waypoint(9, 0)), "T1"],
      [...mission(item("DO_GRIPPER"), waypoint(9, 0)), "T3"],
      ...["DO_SET_SERVO", "DO_SET_HOME", "NAV_SPLINE_WAYPOINT", "DO_AUX_FUNCTION", "COMPONENT_ARM_DISARM"].map(
        (name) => [...mission(waypoint(9, 0), item(name)), `Item 2: MAV_CMD_${name} cannot`],
      ),
      [...mission(item("NAV_RETURN_TO_LAUNCH"), item("DO_SET_SERVO")), "Item 2"],
    ]);
  });

  it("reaches the vehicle whole or not at all, across lost frames, and reads back the same", async () => {
    const site = await serveDrone({ leased: false });
    const agent = await site.agent();
    expect([
      await agent.upload([HOME_ITEM, ...DETOUR, jump(1)]),
      await agent.upload(Array(1001).fill(HOME_ITEM)),
      site.commands,
    ]).toEqual([14, 4, []]);
    const items = Array.from({ length: 1000 }, (_, i) => waypoint(50 * Math.sin(i), -20 - (i % 30)));
    let sent = 0;
    site.loses = ({ id }) => id === 73 && ++sent === 500;
    expect(await agent.upload(items)).toBe(0);
    expect(site.autopilot.items).toMatchObject(items);
    expect(await agent.ask(() => agent.send("MISSION_REQUEST_INT", { seq: 7 }), "MISSION_ITEM_INT")).toMatchObject(
      items[7],
    );
    expect((await agent.ask(() => agent.send("MISSION_CLEAR_ALL"), "MISSION_ACK")).type).toBe(0);
    expect(site.autopilot.items).toEqual([]);
    agent.write(agent.frame("MISSION_CLEAR_ALL"), agent.frame("MISSION_COUNT", { count: 3 }));
    await expect.poll(() => site.autopilot.items).toMatchObject(items.slice(0, 3));
  });

  it("is flown only once SINT has verified it, from where the vehicle then is, and until another changes it", async () => {
    const site = await serveDrone({ drone: FLYING });
    site.autopilot.items = [HOME_ITEM, ...DETOUR];
    const starts = (wanted) => [
      ["MISSION_START", {}, wanted],
      ["SET_MODE", { base_mode: 1, custom_mode: 3 }, wanted],
    ];
    await expectJudged(site, starts("has not verified"));
    expect(await site.send(...mission(...DETOUR))).toBe("done");
    await expectJudged(site, [
      ...starts("T2"),
      ["MISSION_SET_CURRENT", { seq: 2 }, "T2"],
      ["MISSION_SET_CURRENT", { seq: 3 }, "GEOFENCE"],
      ["DO_SET_MISSION_CURRENT", { param1: 4 }, "no item 4"],
    ]);
    site.body.position = [0, 70, 10];
    await expect.poll(() => site.judge("MISSION_START")).toContain("GEOFENCE");
    site.body.position = [0, 0, 10];
    await expect.poll(() => site.send("MISSION_START")).toBe("done");
    expect(await site.judge(...mission(waypoint(5, 0)))).toContain("is being flown");
    await site.passes([0, 15, 5]);
    site.autopilot.items.push(waypoint(500, 0));
    await expect.poll(() => site.judge("MISSION_START")).toContain("has not verified");
  });

  it("is armed for by PX4's start, and started by arming in its mode", async () => {
    const site = await serveDrone({ drone: { firmware: "px4" } });
    await site.send("MISSION", { items: [item("NAV_TAKEOFF", { ...at(0, 0), z: 5 }), waypoint(60, 0)] });
    const names = ["MISSION_START", "NAV_TAKEOFF", "NAV_WAYPOINT"];
    const unarmed = await site.issue({ ...site.draft, grants: names.map((name) => grant(`drone/MAV_CMD_${name}`)) });
    await expectJudged(
      site,
      [["MISSION_START", {}, "does not grant send on mavlink://drone/MAV_CMD_COMPONENT_ARM_DISARM"]],
      unarmed,
    );

    await expect.poll(() => site.send("SET_MODE", { base_mode: 129, custom_mode: px4(4, 4) })).toBe("done");
    expect(site.got("SET_MODE")).toMatchObject([{ base_mode: 1 }]);
    const geofence = { ...FENCE, include: [{ circle: { center: lonLat(0, 0), radiusM: 20 } }], exclude: [] };
    const narrow = await site.issue({ ...site.draft, constraints: { ...site.draft.constraints, geofence } });
    await expectJudged(site, [["COMPONENT_ARM_DISARM", { param1: 1 }, "GEOFENCE"]], narrow);
    expect([await site.send("MISSION_START"), site.autopilot.isArmed]).toEqual(["done", true]);
  });
});

describe("a parameter", () => {
  it("is named without regard to case, and answers a refusal with its value unchanged", async () => {
    const token = {
      grants: [
        ...["GLOBAL_POSITION_INT", "PARAM_VALUE"].map((name) => grant(`drone/${name}`, ["subscribe"])),
        ...["HEARTBEAT", "PARAM_SET", "PARAM_REQUEST_READ", "PARAM_SET/FENCE_ENABLE"].map((name) =>
          grant(`drone/${name}`, ["send"]),
        ),
      ],
    };
    const site = await serveDrone({ token, leased: false });
    const agent = await site.agent();
    const set = async (param_id) =>
      (
        await agent.ask(
          () => agent.send("PARAM_SET", { param_id, param_value: 1, param_type: 9 }),
          "PARAM_VALUE",
          (each) => each.param_id === param_id.toUpperCase(),
        )
      ).param_value;
    expect([await set("fs_gcs_enable"), await set("fence_enable"), site.commands]).toEqual([0, 0, []]);
    expect(await site.approve()).toMatchObject({
      quorum: 2,
      terms: { params: { param_id: "FENCE_ENABLE", param_value: 1 } },
    });
    expect(await set("Fence_Enable")).toBe(1);
  });

  it.each([-1, 1, 0x7f800001, 2 ** 24 + 1])("that is the integer %i on PX4 keeps its four bytes", async (value) => {
    const site = await serveDrone({ drone: { firmware: "px4", parameters: { COM_FLTMODE1: 5 } } });
    const agent = await site.agent();
    const packet = packetOf("PARAM_SET", {
      target_system: 1,
      target_component: 1,
      param_id: "COM_FLTMODE1",
      param_type: 6,
    });
    packet.payload.writeInt32LE(value);
    const set = async () =>
      (
        await agent.ask(
          () => agent.write(writeFrame(packet, { version: 2, system: 255, component: 190 }, 0, agent.signer)),
          "PARAM_VALUE",
          ({ param_id }) => param_id === "COM_FLTMODE1",
        )
      ).wire.payload.readInt32LE();
    expect([
      await set(),
      (await site.approve()).terms.params.param_value,
      await set(),
      site.autopilot.parameters.COM_FLTMODE1,
    ]).toEqual([5, value, value, value]);
  });
});
