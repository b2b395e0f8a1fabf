import { once } from "node:events";
import { Topic } from "roslib";
import { describe, expect, it } from "vitest";
import { rawAgent, roslibAgent } from "./agents.fixture.js";
import { serveSite, twist } from "./site.fixture.js";

const STAMPED = { rover: { topics: { "/cmd_vel": "geometry_msgs/msg/TwistStamped" } } };
const odometry = (agent) => agent.heard.filter(({ op }) => op === "publish");

describe("publishing", () => {
  it("works for a client that advertises, publishes a part of a Twist once, and leaves", async () => {
    const site = await serveSite();
    const agent = await rawAgent(await site.endpoint());
    agent.send({ op: "advertise", topic: "cmd_vel", type: "geometry_msgs/Twist", latch: true });
    agent.publish({ linear: { x: 0.2 } }, { topic: "cmd_vel", latch: true });
    agent.socket.close();
    await expect.poll(() => site.received.slice(0, 2).map(({ value }) => value)).toEqual([twist(0.2), twist(0)]);
  });

  it.each([
    ["NaN, which roslib sends as null", '{"linear":{"x":null}}', "UNREADABLE_COMMAND"],
    ["NaN, as Python sends it", '{"linear":{"x":NaN}}', "Not valid JSON"],
    ["an infinite speed", '{"linear":{"x":1e999}}', "UNREADABLE_COMMAND"],
    ["a number as a string", '{"linear":{"x":"0.3"}}', "UNREADABLE_COMMAND"],
    ["a repeated key", '{"linear":{"x":9,"x":0.1}}', "is repeated"],
    ["a field that Twist lacks", '{"twist":{"linear":{"x":9}}}', "has no field"],
    ["a list", "[9]", "must be an object"],
  ])("refuses %s with a status error, and stops the rover", async (_name, json, cause) => {
    const site = await serveSite({ config: { rover: { watchdogMs: 10_000 } } });
    const agent = await rawAgent(await site.endpoint());
    agent.publish(twist(0.01));
    await expect.poll(() => site.speeds).toEqual([0.01]);
    agent.send(`{"op":"publish","topic":"/cmd_vel","msg":${json}}`);
    await expect
      .poll(() => [site.speeds.slice(0, 2), agent.errors()[0]])
      .toEqual([[0.01, 0], expect.stringContaining(cause)]);
    expect((await site.view()).stop.cause).not.toBe("WATCHDOG");
  });

  it("is denied by default on every other topic, and services are refused", async () => {
    const site = await serveSite();
    const agent = await rawAgent(await site.endpoint());
    const topics = ["/odom", "/tf", "/clock", "/robot1/cmd_vel", "/cmd_vel/../cmd_vel", "/cmd_vel/"];
    for (const topic of topics) agent.publish(twist(0.1), { topic });
    agent.send({ op: "call_service", id: "1", service: "/controller/set_parameters", args: {} });
    agent.send({ op: "fragment", id: "2", data: "{}", num: 0, total: 1 });
    agent.send({ op: "advertise", topic: "/cmd_vel", type: "geometry_msgs/msg/TwistStamped" });
    await expect.poll(() => agent.errors().length).toBeGreaterThanOrEqual(topics.length + 3);
    expect([agent.heard.find(({ op }) => op === "service_response"), site.received]).toMatchObject([
      { id: "1", result: false },
      [],
    ]);
  });

  it("reaches another listed topic at its tier, and through its field map", async () => {
    const horn = {
      type: "std_msgs/msg/Float64",
      tier: "T1_PREPARE",
      fields: { "/data": { quantity: "setpoint", name: "volume" } },
    };
    const site = await serveSite({ config: { rover: { topics: { "/horn": horn } } }, leased: false });
    site.rover.listen("/horn", horn.type);
    const token = await site.issue({
      grants: [{ resource: "ros2://rover/horn", actions: ["publish"], ranges: { volume: { max: 5 } } }],
    });
    const agent = await rawAgent(await site.endpoint(token));
    agent.publish({ data: 6 }, { topic: "/horn" });
    await expect.poll(() => agent.errors()).toEqual([expect.stringContaining("SETPOINT_RANGE")]);
    await expect
      .poll(() => {
        agent.publish({ data: 5 }, { topic: "/horn" });
        return site.received[0];
      })
      .toMatchObject({ name: "/horn", value: { data: 5 } });
  });

  it("of a TwistStamped is judged on the robot's clock, and sent with a new stamp", async () => {
    const startMs = performance.now();
    const nowMs = () => 100_000 + performance.now() - startMs;
    const site = await serveSite({ config: STAMPED, simulator: { stamped: true, nowMs } });
    const agent = await rawAgent(await site.endpoint());
    const send = (x, stampMs, frame_id = "base_link") => {
      const stamp = { sec: Math.floor(stampMs / 1000), nanosec: Math.floor(stampMs % 1000) * 1e6 };
      agent.publish({ header: { stamp, frame_id }, twist: twist(x) });
    };
    for (const stampMs of [nowMs() + 60_000, nowMs() - 60_000, Date.now()]) send(0.4, stampMs);
    send(0.4, nowMs(), "map");
    await expect
      .poll(() => agent.errors().map((text) => text.split(":")[0]))
      .toEqual([...Array(3).fill("COMMAND_STALE"), "UNREADABLE_COMMAND"]);
    for (const [x, stampMs] of [
      [0.1, nowMs()],
      [0.2, 0],
    ]) {
      send(x, stampMs);
      await expect.poll(() => site.speeds).toContain(x);
    }
    await expect.poll(() => site.speeds.at(-1)).toBe(0);
    expect(site.speeds).not.toContain(0.4);
    for (const { header } of site.received.map(({ value }) => value)) {
      expect([header.frame_id, header.stamp.sec >= 99 && header.stamp.sec < 160]).toEqual(["base_link", true]);
    }
  });

  it("stops when the robot's clock does, since its odometry then says nothing new", async () => {
    let frozenMs;
    const site = await serveSite({ simulator: { nowMs: () => frozenMs ?? Date.now() } });
    (await roslibAgent(await site.endpoint())).stream(0.1);
    await expect.poll(() => site.rover.body.speedMps).toBe(0.1);
    frozenMs = Date.now();
    await expect
      .poll(() => site.view())
      .toMatchObject({ stop: { cause: "STATE_STALE" }, silent: ["position", "speed"] });
    await expect.poll(() => site.rover.body.speedMps).toBe(0);
  });
});

describe("subscribing", () => {
  it("is one decision, and delivers only while its token lives or a renewed one takes over", async () => {
    const site = await serveSite();
    const endpoint = await site.endpoint();
    const agent = await rawAgent(endpoint);
    agent.send({ op: "subscribe", topic: "/odom" });
    await expect.poll(() => odometry(agent).length).toBeGreaterThan(10);
    expect(await site.records({ type: "decision" })).toHaveLength(1);

    const renewed = await site.issue();
    await site.as("agent").credentials.renew(new URL(endpoint).searchParams.get("username"), renewed.id);
    await site.as("root").tokens.revoke(site.token.id);
    const sofar = odometry(agent).length;
    await expect.poll(() => odometry(agent).length).toBeGreaterThan(sofar + 10);
    await site.as("root").tokens.revoke(renewed.id);
    await expect.poll(() => agent.errors()).toEqual([expect.stringContaining("TOKEN_REVOKED")]);

    const [last, witness] = [odometry(agent).length, await rawAgent(await site.endpoint(await site.issue()))];
    witness.send({ op: "subscribe", topic: "/odom" });
    await expect.poll(() => odometry(witness).length).toBeGreaterThan(10);
    expect(odometry(agent)).toHaveLength(last);
  });

  it("needs a grant, honours throttle_rate, and ends with the last unsubscribe", async () => {
    const site = await serveSite();
    const token = await site.issue({ grants: [{ resource: "ros2://rover/cmd_vel", actions: ["publish"] }] });
    const [blind, slow, { ros }] = [
      await rawAgent(await site.endpoint(token)),
      await rawAgent(await site.endpoint()),
      await roslibAgent(await site.endpoint()),
    ];
    blind.send({ op: "subscribe", topic: "/odom" });
    slow.send({ op: "subscribe", topic: "odom", throttle_rate: 60_000 });
    const [first, second] = [1, 2].map(() => new Topic({ ros, name: "/odom", messageType: "nav_msgs/msg/Odometry" }));
    const stamps = [];
    first.subscribe(() => undefined);
    second.subscribe(({ header }) => stamps.push(JSON.stringify(header.stamp)));
    first.unsubscribe();
    await expect.poll(() => stamps.length).toBeGreaterThan(15);
    expect([new Set(stamps).size, odometry(slow).map(({ topic }) => topic), odometry(blind), blind.errors()]).toEqual([
      stamps.length,
      ["odom"],
      [],
      [expect.stringContaining("NOT_GRANTED")],
    ]);
  });

  it("over HTTP reads one message", async () => {
    const site = await serveSite();
    const { result } = await site
      .as("agent")
      .execute({ tokenId: site.token.id, resource: "ros2:///odom", action: "subscribe" });
    expect(result.pose.pose.position).toEqual({ x: 2, y: 2, z: 0 });
  });
});

describe("connecting", () => {
  it("takes a credential in the address or as Basic, and nothing else", async () => {
    const site = await serveSite({ listen: { allowedOrigins: ["https://console.example"] } });
    const url = new URL(await site.endpoint());
    const bare = url.origin + url.pathname;
    const auth = `${url.searchParams.get("username")}:${url.searchParams.get("password")}`;
    const attempt = (...args) =>
      rawAgent(...args).then(
        () => "open",
        ({ message }) => message.slice(-3),
      );
    const bearer = { authorization: `Bearer ${await site.as("agent").bearer()}` };
    expect([
      await attempt(url),
      await attempt(bare, { auth }),
      await attempt(url, { origin: "https://console.example" }),
    ]).toEqual(Array(3).fill("open"));
    expect([await attempt(bare), await attempt(`${url}0`), await attempt(bare, { headers: bearer })]).toEqual(
      Array(3).fill("401"),
    );
    expect([
      await attempt(url, { origin: "https://elsewhere.example" }),
      await attempt(url.href.replace("rover", "cart")),
      await attempt(url.href.replace("rover", "constructor")),
    ]).toEqual(["403", "404", "404"]);
  });

  it("ends at a message over the limit, or once the credential is removed, and harms no other connection", async () => {
    const site = await serveSite();
    const endpoint = await site.endpoint();
    const [large, removed, other] = [
      await rawAgent(endpoint),
      await rawAgent(endpoint),
      await rawAgent(await site.endpoint()),
    ];
    large.send("x".repeat(300_000));
    expect((await once(large.socket, "close"))[0]).toBe(1009);
    const closed = once(removed.socket, "close");
    await site.as("op1").credentials.remove(new URL(endpoint).searchParams.get("username"));
    removed.publish(twist(0.3));
    expect((await closed)[0]).toBe(1008);
    other.publish(twist(0.1));
    await expect.poll(() => site.speeds[0]).toBe(0.1);
  });
});
