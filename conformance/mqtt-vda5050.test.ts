import { randomUUID } from "node:crypto";
import vda from "vda-5050-lib";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { blocksOf, serveBroker } from "./mqtt-site.fixture.js";
import { lacks } from "./shell.fixture.js";

const [{ agvs: AGVS }, { grants: GRANTS }] = blocksOf("mqtt-standards.md", "yaml")
  .slice(2)
  .map((text) => parse(text));
const TOPIC = "uagv/v2/acme/a1";

const action = (actionType) => ({ actionType, actionId: randomUUID(), blockingType: "HARD" });

/** An order along points, inside the tests' L-shaped fence unless they leave it. */
function orderOf(points, { from = 0, edge = { maxSpeed: 0.5 }, node = () => ({}), ...more } = {}) {
  const nodes = points.map(([x, y], i) => ({
    nodeId: `n${from + i}`,
    sequenceId: 2 * (from + i),
    released: true,
    nodePosition: { x, y, mapId: "map" },
    actions: [],
    ...node(i),
  }));
  const edges = nodes.slice(1).map(({ nodeId, sequenceId }, i) => ({
    edgeId: `e${from + i}`,
    sequenceId: sequenceId - 1,
    released: true,
    startNodeId: nodes[i].nodeId,
    endNodeId: nodeId,
    actions: [],
    ...edge,
  }));
  return { orderId: randomUUID(), orderUpdateId: 0, nodes, edges, ...more };
}

/** A vehicle that only says what the test tells it to. */
async function serveScripted({ version = "2.1.0", settings, ...options } = {}) {
  const agvs = { ...AGVS, devices: ["a1"], vda5050: { ...AGVS.vda5050, version, ...settings } };
  const site = await serveBroker({
    assets: { agvs },
    token: { grants: GRANTS },
    absent: (name) => name !== "agvs",
    ...options,
  });
  const position = { x: 2, y: 2, theta: 0, mapId: "map" };
  const ofVersion = version.startsWith("2")
    ? { agvPosition: { ...position, positionInitialized: true }, safetyState: { eStop: "NONE" } }
    : { mobileRobotPosition: { ...position, localized: true }, safetyState: { activeEmergencyStop: "NONE" } };
  site.state = {
    orderId: "",
    orderUpdateId: 0,
    lastNodeSequenceId: 0,
    nodeStates: [],
    actionStates: [],
    driving: false,
    paused: false,
    operatingMode: "AUTOMATIC",
    ...ofVersion,
  };
  const tell = () => site.device.publishAsync(`${TOPIC}/state`, JSON.stringify(site.state), { qos: 1 });
  const timer = setInterval(() => tell().catch(() => undefined), 50);
  onTestFinished(() => clearInterval(timer));
  await site.device.publishAsync(`${TOPIC}/connection`, '{"connectionState":"ONLINE"}', { retain: true });
  await expect.poll(() => site.view("agvs.a1")).toMatchObject({ link: "up", silent: [] });
  const agent = await site.agent();
  const header = {
    headerId: 41,
    timestamp: "2030-01-01T00:00:00.00Z",
    version,
    manufacturer: "acme",
    serialNumber: "a1",
  };
  site.order = (order) => agent.send(`${TOPIC}/order`, JSON.stringify({ ...header, ...order }));
  site.instant = (...types) =>
    agent.send(`${TOPIC}/instantActions`, JSON.stringify({ ...header, actions: types.map(action) }));
  site.orders = async () => (await site.arrived(`${TOPIC}/order`)).map((text) => JSON.parse(text));
  site.instants = async () =>
    (await site.arrived(`${TOPIC}/instantActions`))
      .map((text) =>
        JSON.parse(text)
          .actions.map(({ actionType }) => actionType)
          .join(),
      )
      .slice(1);
  /** Says that it is paused, and waits until that has confirmed the stop. */
  site.pause = async () => {
    Object.assign(site.state, { paused: true, driving: false, velocity: undefined });
    await expect.poll(async () => (await site.view("agvs.a1")).stop?.status ?? "confirmed").toBe("confirmed");
  };
  /** Says that it is on an order, and waits until SINT has heard. */
  site.follow = async ({ orderId, orderUpdateId, nodes }, more) => {
    const theta = Math.random();
    Object.assign(site.state, { orderId, orderUpdateId, nodeStates: nodes.slice(1), ...more });
    Object.assign(site.state.agvPosition, { theta });
    await expect.poll(async () => (await site.view("agvs.a1")).state.position.headingRad).toBe(theta);
  };
  return [site, agent];
}

describe.skipIf(lacks("mosquitto"))("VDA 5050 (needs mosquitto)", () => {
  it("lets vda-5050-lib's master drive its virtual vehicle, which an e-stop pauses and only a new lease resumes", async () => {
    const site = await serveBroker({ assets: { agvs: AGVS }, token: { grants: GRANTS }, leased: false });
    const agvId = { manufacturer: "acme", serialNumber: "a1" };
    const optionsFor = ({ url, username, password }) => ({
      interfaceName: "uagv",
      vdaVersion: "2.0.0",
      transport: { brokerUrl: url, username, password },
    });
    const vehicle = new vda.AgvController(
      agvId,
      optionsFor({ url: site.broker.url, username: "device", password: "not-a-secret" }),
      { agvAdapterType: vda.VirtualAgvAdapter, publishVisualizationInterval: 100 },
      { initialPosition: { mapId: "map", x: 2, y: 2, theta: 0, lastNodeId: "n0" }, vehicleSpeed: 2, tickRate: 20 },
    );
    const master = new vda.MasterController(optionsFor(await site.login()), {});
    await vehicle.start();
    await master.start();
    onTestFinished(async () => {
      await master.stop();
      await site.server.stop();
      await vehicle.stop();
    });
    await expect.poll(() => site.view("agvs.a1")).toMatchObject({ link: "up", silent: [] });
    await site.lease();
    const where = () => vehicle.currentState.agvPosition;
    const ignored = {
      onOrderProcessed: () => undefined,
      onActionStateChanged: () => undefined,
      onActionError: () => undefined,
    };
    const moving = async () => (await site.view("agvs.a1")).moving;

    await master.assignOrder(
      agvId,
      orderOf([
        [2, 2],
        [8, 2],
        [2, 8],
      ]),
      ignored,
    );
    await expect
      .poll(() => site.records({ decision: "deny" }))
      .toMatchObject([{ denial: { policyViolated: "GEOFENCE" } }]);
    const done = [];
    await master.assignOrder(
      agvId,
      orderOf([
        [2, 2],
        [2.6, 2],
        [3.2, 2],
      ]),
      { onOrderProcessed: (error) => done.push(error) },
    );
    await expect.poll(() => where().x).toBeGreaterThan(2.1);
    await site.as("op1").estop.raise("agvs");
    await expect.poll(async () => (await site.view("agvs.a1")).stop.status).toBe("confirmed");
    expect([vehicle.currentState.paused, vehicle.currentState.driving, where().x < 3]).toEqual([true, false, true]);

    await site.reset();
    const resume = () => master.initiateInstantActions(agvId, { instantActions: [action("stopPause")] }, ignored);
    await resume();
    await site.approve();
    expect(vehicle.currentState.paused).toBe(true);
    await resume();
    await expect.poll(() => done).toEqual([undefined]);
    await expect.poll(moving).toBe(false);
    expect([where().x > 3.1, where().y, vehicle.currentState.paused]).toEqual([true, 2, false]);
  });

  it("judges every node, edge and curve against the fence, with the room that the order leaves to stray", async () => {
    const [site] = await serveScripted();
    const corner = [
      [2, 2],
      [8, 2],
      [2, 2],
      [2, 8],
    ];
    const curve = (x, y, weight) => ({
      edge: {
        maxSpeed: 0.5,
        trajectory: {
          degree: 2,
          knotVector: [0, 0, 0, 1, 1, 1],
          controlPoints: [
            { x: 2, y: 2 },
            { x, y, weight },
            { x: 8, y: 2 },
          ],
        },
      },
    });
    const at = (i, more) => ({ node: (each) => (each === i ? more : {}) });
    const position = (more) => at(1, { nodePosition: { x: 8, y: 2, mapId: "map", ...more } });
    for (const [order, code] of [
      [
        orderOf([
          [2, 2],
          [11, 2],
          [2, 2],
        ]),
        "GEOFENCE",
      ],
      [
        orderOf([
          [2, 2],
          [8, 2],
          [2, 8],
        ]),
        "GEOFENCE",
      ],
      [
        orderOf(
          [
            [2, 2],
            [8, 2],
            [12, 2],
          ],
          at(2, { released: false }),
        ),
        "GEOFENCE",
      ],
      [orderOf([[8, 2]]), "UNREADABLE_COMMAND"],
      [orderOf(corner.slice(0, 2), curve(6, 6)), "GEOFENCE"],
      [orderOf(corner.slice(0, 2), curve(6, 4.5, 50)), "GEOFENCE"],
      [orderOf(corner, { edge: { maxSpeed: 0.5, corridor: { leftWidth: 0, rightWidth: 1.7 } } }), "GEOFENCE"],
      [orderOf(corner, position({ allowedDeviationXY: 1.7 })), "GEOFENCE"],
      [orderOf(corner, position({ mapId: "upstairs" })), "FRAME_MISMATCH"],
      [orderOf(corner, at(1, { nodePosition: undefined })), "FRAME_MISMATCH"],
      [orderOf(corner, at(1, { sequenceId: 8 })), "UNREADABLE_COMMAND"],
      [{ ...orderOf(corner), edges: [] }, "UNREADABLE_COMMAND"],
      [orderOf(corner, { edge: { maxSpeed: 0.5, turbo: true } }), "UNREADABLE_COMMAND"],
    ]) {
      expect([order, await site.order(order)]).toEqual([order, expect.stringContaining(`135 ${code}`)]);
    }
    // This curve's control point is outside the fence, and the curve is not.
    const lawful = [
      orderOf(corner.slice(0, 2), curve(6, 4.5)),
      orderOf(corner, at(0, { nodePosition: { x: 2, y: 2, mapId: "map", allowedDeviationXY: 50 } })),
    ];
    for (const order of lawful) expect(await site.order(order)).toBe("ok");
    expect(await site.orders()).toMatchObject(
      JSON.parse(JSON.stringify(lawful.map((order) => ({ ...order, headerId: 41, serialNumber: "a1" })))),
    );
  });

  it.each([
    ["2.1.0", "maxSpeed", "maximumSpeed"],
    ["3.0.0", "maximumSpeed", "maxSpeed"],
  ])("in %s reads %s, and denies an edge with none", async (version, own, foreign) => {
    const [site] = await serveScripted({ version });
    const send = (edge, more) =>
      site.order(
        orderOf(
          [
            [2, 2],
            [3, 2],
          ],
          { edge, ...more },
        ),
      );
    for (const [edge, reason] of [
      [{}, `has no ${own}`],
      [{ [foreign]: 0.1 }, "another version"],
      [{ [own]: 0 }, "UNREADABLE"],
      [{ [own]: 0.6 }, "VELOCITY_LIMIT"],
      [{ [own]: 0.5, maxRotationSpeed: 2 }, "ANGULAR_VELOCITY_LIMIT"],
    ]) {
      expect(await send(edge)).toContain(reason);
    }
    await site.lease({ limits: { maxVelocityMps: 0.25 } });
    expect(await send({ [own]: 0.5 }, { version: "1.1.0" })).toBe("ok");
    expect(await site.orders()).toMatchObject([{ version, edges: [{ [own]: 0.25, maxRotationSpeed: 0.5 }] }]);
  });

  it("gives an edge with no speed the one that is configured", async () => {
    const [site] = await serveScripted({ settings: { speedMps: 0.4 } });
    expect([
      await site.order(
        orderOf(
          [
            [2, 2],
            [3, 2],
          ],
          { edge: {} },
        ),
      ),
      await site.orders(),
    ]).toMatchObject(["ok", [{ edges: [{ maxSpeed: 0.4 }] }]]);
  });

  it("gives nested actions their own tiers, and an approval holds whatever the header of the retry", async () => {
    const [site] = await serveScripted();
    const on = (type) =>
      orderOf(
        [
          [2, 2],
          [3, 2],
        ],
        { node: () => ({ actions: [action(type)] }) },
      );
    const alongEdge = orderOf(
      [
        [2, 2],
        [3, 2],
      ],
      { edge: { maxSpeed: 0.5, actions: [action("drop")] } },
    );
    for (const [order, answer] of [
      [on("pick"), "ok"],
      [on("honk"), "ok"],
      [on("selfDestruct"), "No rule allows"],
      [on("stopPause"), "instant action only"],
      [on("initPosition"), "T3_COMMIT"],
    ]) {
      await site.pause();
      expect(await site.order(order)).toContain(answer);
    }
    await site.as("op1").approvals.deny((await site.as("op1").approvals.list())[0]);
    await site.pause();
    const other = await site.agent({ token: await site.issue({ grants: GRANTS }) });
    const send = (headerId) =>
      other.send(`${TOPIC}/order`, JSON.stringify({ headerId, timestamp: new Date().toISOString(), ...alongEdge }));
    expect(await send(1)).toContain("T3_COMMIT");
    await site.approve();
    expect([await send(2), await site.orders()]).toMatchObject([
      "ok",
      [{}, {}, { headerId: 2, orderId: alongEdge.orderId }],
    ]);
  });

  it("always passes startPause and cancelOrder, pauses for both, and takes a mixed list for no stop", async () => {
    const [site, agent] = await serveScripted({ leased: false });
    expect([
      await site.instant("startPause", "pick"),
      await site.instant("cancelOrder", "stopPause"),
      await site.instant("stopPause"),
    ]).toEqual(Array(3).fill(expect.stringContaining("APPROVAL_NEEDED")));
    expect([await site.instant("stateRequest"), await site.instants()]).toEqual(["ok", ["stateRequest"]]);
    await site.as("root").tokens.revoke(site.token.id);
    expect([await site.instant("startPause", "stateRequest"), await site.instant("cancelOrder")]).toEqual([
      expect.stringContaining("TOKEN_REVOKED"),
      "ok",
    ]);
    expect((await site.instants()).slice(1, 3)).toEqual(["startPause", "cancelOrder"]);
    expect(
      await agent.send(`${TOPIC}/instantActions`, '{"instantActions":[{"actionName":"startPause","vendor":1}]}'),
    ).toBe("ok");
    // At rest is not enough: a vehicle that waits at a node would drive on.
    await expect.poll(async () => (await site.instants()).length).toBeGreaterThan(12);
    expect((await site.view("agvs.a1")).stop.status).toBe("unconfirmed");
    site.state.paused = true;
    await expect.poll(async () => (await site.view("agvs.a1")).stop.status).toBe("confirmed");
  });

  it("judges stopPause on the order that it would resume", async () => {
    const [site] = await serveScripted();
    const order = orderOf([
      [2, 2],
      [8, 2],
    ]);
    await site.order(order);
    await site.follow(order);
    const resumeUnder = async (constraints) => {
      const token = await site.issue({ grants: GRANTS, constraints });
      await site.lease({}, token);
      await site.pause();
      return (await site.agent({ token })).send(
        `${TOPIC}/instantActions`,
        JSON.stringify({ actions: [action("stopPause")] }),
      );
    };
    expect(await resumeUnder({ maxVelocityMps: 0.2 })).toContain("VELOCITY_LIMIT");
    expect(
      await resumeUnder({ geofence: { frame: "map", include: [{ circle: { center: [2, 2], radiusM: 3 } }] } }),
    ).toContain("GEOFENCE");
    expect(await site.instants()).not.toContain("stopPause");
    expect(await resumeUnder({})).toBe("ok");
    await site.follow({ ...order, orderId: "from before SINT" });
    expect(await resumeUnder({})).toContain("SINT has not judged the order");
    expect(
      await site.order({
        ...orderOf([
          [2, 2],
          [3, 2],
        ]),
        orderId: "from before SINT",
      }),
    ).toContain("sent before, with other content");
  });

  it("counts an order that the state does not show yet, and the actions that were paused, toward stopPause", async () => {
    const [site, agent] = await serveScripted();
    await site.order(
      orderOf([
        [2, 2],
        [8, 2],
      ]),
    );
    const slow = await site.issue({ grants: GRANTS, constraints: { maxVelocityMps: 0.05 } });
    await site.lease({}, slow);
    await site.pause();
    const resume = (client) =>
      client.send(`${TOPIC}/instantActions`, JSON.stringify({ actions: [action("stopPause")] }));
    expect(await resume(await site.agent({ token: slow }))).toContain("VELOCITY_LIMIT");

    await site.lease();
    const drop = action("drop");
    const send = () => agent.send(`${TOPIC}/instantActions`, JSON.stringify({ actions: [drop] }));
    await send();
    await site.approve();
    expect(await send()).toBe("ok");
    const idle = { orderId: "", orderUpdateId: 0, nodes: [] };
    await site.follow(idle, { actionStates: [{ actionId: drop.actionId, actionStatus: "PAUSED" }] });
    expect(await resume(agent)).toContain("T3_COMMIT");
    await site.follow(idle, { actionStates: [{ actionId: "from before SINT", actionStatus: "PAUSED" }] });
    expect(await resume(agent)).toContain("SINT has not judged");
    expect(await site.instants()).not.toContain("stopPause");
  });

  it("does not take a vehicle for arrived because an order that it has finished is sent again", async () => {
    const [site] = await serveScripted();
    const moving = async () => (await site.view("agvs.a1")).moving;
    const finished = orderOf([[2, 2]], { zoneSetId: null });
    await site.order(finished);
    expect(await moving()).toBe(true);
    await site.follow(finished);
    expect(await moving()).toBe(false);
    expect([
      await site.order(
        orderOf([
          [2, 2],
          [8, 2],
        ]),
      ),
      await site.order(finished),
    ]).toEqual(["ok", "ok"]);
    await site.follow(finished);
    await site.as("root").tokens.revoke(site.token.id);
    await expect.poll(() => site.instants()).toContain("startPause");
  });

  it("watches an instant action that moves until the vehicle has finished it", async () => {
    const [site, agent] = await serveScripted();
    const send = (each) => agent.send(`${TOPIC}/instantActions`, JSON.stringify({ actions: [each] }));
    const [first, idle] = [action("finePositioning"), { orderId: "", orderUpdateId: 0, nodes: [] }];
    await send(first);
    for (const [actionStates, moving] of [
      [[], true],
      [[{ ...first, actionStatus: "RUNNING" }], true],
      [[{ ...first, actionStatus: "FINISHED" }], false],
    ]) {
      await site.follow(idle, { actionStates });
      expect((await site.view("agvs.a1")).moving).toBe(moving);
    }
    expect([await send(first), await send(action("finePositioning"))]).toEqual([
      expect.stringContaining("already has an action"),
      "ok",
    ]);
    site.state.velocity = { vx: 2, vy: null };
    await expect.poll(() => site.view("agvs.a1")).toMatchObject({ stop: { cause: "VELOCITY_LIMIT" } });
  });

  it("lets no order take the place of a pause that is not confirmed, and no header spoil one", async () => {
    const [site, agent] = await serveScripted({ version: "3.0.0" });
    const raw = async () => (await site.arrived(`${TOPIC}/instantActions`)).map((text) => JSON.parse(text));
    for (const headerId of [-5, 2 ** 32, 2 ** 32 - 1]) {
      await agent.send(
        `${TOPIC}/instantActions`,
        JSON.stringify({ headerId, timestamp: "x", actions: [action("stateRequest")] }),
      );
    }
    const actionParameters = [{ key: "orderId", value: "old" }];
    const cancel = { ...action("cancelOrder"), actionDescriptor: "x".repeat(3000), actionParameters };
    expect(await agent.send(`${TOPIC}/instantActions`, JSON.stringify({ actions: [cancel] }))).toBe("ok");
    expect(await site.order(orderOf([[2, 2]]))).toContain("STOP_UNCONFIRMED");
    expect(
      (await raw())
        .slice(1, 6)
        .map(({ headerId, timestamp, actions }) => [headerId, Date.parse(timestamp) > 0, actions[0].actionParameters]),
    ).toEqual([
      [1, true, undefined],
      [2, true, undefined],
      [2 ** 32 - 1, true, undefined],
      [0, true, undefined],
      [1, true, actionParameters],
    ]);
    site.state.instantActionStates = [{ ...cancel, actionStatus: "FINISHED" }];
    await expect.poll(async () => (await site.instants()).slice(-3)).toEqual(Array(3).fill("startPause"));
    await site.pause();
    expect(await site.order(orderOf([[2, 2]]))).toBe("ok");
  });

  it("judges orders that are sent back to back in turn", async () => {
    const [site] = await serveScripted();
    const base = orderOf([
      [2, 2],
      [8, 2],
    ]);
    const update = (to) => orderOf([[8, 2], to], { from: 1, orderId: base.orderId, orderUpdateId: 1 });
    const answers = await Promise.all([base, update([8, 3]), update([9, 2])].map(site.order));
    expect([answers, await site.orders()]).toMatchObject([
      ["ok", "ok", expect.stringContaining("with other content")],
      { length: 2 },
    ]);
  });

  it("judges an update along the base that it continues, and not along a short cut", async () => {
    const [site] = await serveScripted();
    site.state.agvPosition.x = 8;
    const base = orderOf([
      [8, 2],
      [2, 2],
      [2, 8],
    ]);
    await site.follow({ ...base, orderId: "" }, { nodeStates: [] });
    expect(await site.order(base)).toBe("ok");
    await site.follow(base);
    const update = (points, orderUpdateId = 1) =>
      site.order(orderOf(points, { from: 2, orderId: base.orderId, orderUpdateId }));
    expect(
      await update([
        [2, 8],
        [2, 9],
      ]),
    ).toBe("ok");
    expect(
      await update([
        [2, 8],
        [2, 9],
      ]),
    ).toBe("ok");
    expect(
      await update([
        [2, 8],
        [3, 9],
      ]),
    ).toContain("with other content");
    expect(
      await update(
        [
          [8, 3],
          [9, 2],
        ],
        2,
      ),
    ).toContain("the very node");
    await site.pause();
    expect(
      await update(
        [
          [2, 8],
          [8, 2],
        ],
        2,
      ),
    ).toContain("GEOFENCE");
  });

  it("pauses a vehicle whose lease ends, that speeds or leaves automatic mode, and not one whose master leaves", async () => {
    const [site, agent] = await serveScripted();
    const endpoint = (cause) =>
      expect.poll(() => site.view("agvs.a1")).toMatchObject({ moving: false, stop: { cause } });
    const start = async () => {
      await site.lease();
      await site.pause();
      site.state.paused = false;
      const leaver = await site.agent();
      expect(
        await leaver.send(
          `${TOPIC}/order`,
          JSON.stringify(
            orderOf([
              [2, 2],
              [8, 2],
            ]),
          ),
        ),
      ).toBe("ok");
      await leaver.endAsync();
      await agent.subscribeAsync(`${TOPIC}/factsheet`);
      expect((await site.view("agvs.a1")).moving).toBe(true);
    };
    await start();
    await site.lease({ durationMs: 50 });
    await endpoint("LEASE_EXPIRED");
    await start();
    site.state.operatingMode = "MANUAL";
    await endpoint("INTERLOCK");
    await site.follow({ orderId: "", orderUpdateId: 0, nodes: [] }, { operatingMode: "AUTOMATIC" });
    await start();
    Object.assign(site.state, { driving: true, velocity: { vx: 0.7 } });
    await endpoint("VELOCITY_LIMIT");
    expect(new Set(await site.instants())).toEqual(new Set(["startPause"]));
  });
});
