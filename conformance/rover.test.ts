import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Topic } from "roslib";
import { expect, it } from "vitest";
import { roslibAgent } from "./agents.fixture.js";
import { launch, SINT, scratchFolder, shellIn } from "./shell.fixture.js";

async function idleDemo(dir) {
  const demo = await launch([...SINT, "demo", "--idle", "--dir", dir, "--port", "0"]);
  const read = (name) => readFileSync(join(dir, name), "utf8");
  const speeds = () =>
    read("devices/rover.jsonl")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line).value.linear.x);
  return { ...demo, read, speeds, manifest: JSON.parse(read("demo.json")), sint: shellIn(dir) };
}

it("lets an unmodified roslib client drive the rover once approved, and stops it whenever authority ends", {
  timeout: 120_000,
}, async () => {
  const dir = scratchFolder();
  const { manifest, sint, speeds, read } = await idleDemo(dir);
  const { endpoint } = manifest.assets.rover;
  const agent = await roslibAgent(endpoint);
  const trail = [];
  const odometry = new Topic({ ros: agent.ros, name: "/odom", messageType: "nav_msgs/Odometry" });
  odometry.subscribe(({ pose, twist }) =>
    trail.push({ ...pose.pose.position, speed: Math.abs(twist.twist.linear.x), turn: pose.pose.orientation }),
  );
  const speed = () => trail.at(-1)?.speed;
  const heading = () => 2 * Math.atan2(trail.at(-1).turn.z, trail.at(-1).turn.w);
  const operator = "--key keys/operator-1.key";
  const stops = async () =>
    (await sint(`ledger query --type stop --json ${operator}`)).stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).cause);
  async function drivingAt(x) {
    agent.stream(x);
    await expect.poll(speed).toBe(Math.abs(x));
  }
  async function expectStopped(cause) {
    await expect
      .poll(async () => (await sint.json(`assets ${operator}`))[0])
      .toMatchObject({ stop: { cause, status: "confirmed" }, state: { speed: { linearMps: 0 } } });
    expect(speeds().at(-1)).toBe(0);
  }

  // One approval appears, and nothing moves.
  agent.stream(0.4);
  await expect.poll(() => agent.sent).toBeGreaterThan(75);
  const approvals = await sint.json(`approvals list ${operator}`);
  expect([approvals.length, speeds(), trail.at(-1)]).toMatchObject([1, [], { x: 2, y: 2 }]);
  expect(agent.errors[0]).toContain(approvals[0].id);
  expect((await sint(`approvals approve ${approvals[0].id} ${operator}`)).code).toBe(0);
  await expect.poll(speed).toBe(0.4);

  // It turns toward the fence's inner corner at (4, 4), and holds full speed.
  agent.stream(0, 0.5);
  await expect.poll(heading).toBeGreaterThan(0.8);
  await drivingAt(0.5);
  await expect.poll(speed).toBe(0);
  const notchM = Math.min(...trail.map(({ x, y }) => Math.hypot(Math.max(0, 4 - x), Math.max(0, 4 - y))));
  expect(notchM).toBeGreaterThan(0.3);
  expect(notchM).toBeLessThan(0.4);
  expect(speeds().filter((x) => x > 0 && x < 0.39).length).toBeGreaterThan(10);

  await drivingAt(-0.3);
  agent.stream(-2);
  await expectStopped("VELOCITY_LIMIT");
  expect(Math.min(...speeds())).toBe(-0.3);

  await drivingAt(-0.2);
  agent.fallSilent();
  await expectStopped("WATCHDOG");

  await drivingAt(-0.1);
  expect((await sint("estop")).code).toBe(0);
  await expectStopped("ESTOP");
  await sint.json(`estop reset ${operator}`);
  await sint.json(`lease grant --token tokens/rover.json --for 60s ${operator}`);

  await drivingAt(-0.1);
  await sint.json("token revoke tokens/rover.json --key keys/root.key");
  await expectStopped("TOKEN_REVOKED");
  await expect.poll(() => agent.errors.at(-1)).toContain("TOKEN_REVOKED");
  agent.fallSilent();
  expect(await stops()).toEqual(expect.arrayContaining(["VELOCITY_LIMIT", "WATCHDOG", "ESTOP", "TOKEN_REVOKED"]));

  // The run's export verifies offline, and does not with one byte changed or its tail cut.
  await sint.json(`ledger checkpoint ${operator} --out checkpoint.txt`);
  await sint.json(`ledger export ${operator} --out ledger.jsonl`);
  const offline = shellIn(scratchFolder());
  const verify = async (text) => {
    writeFileSync(join(dir, "copy.jsonl"), text);
    return (
      await offline(
        `ledger verify ${dir}/copy.jsonl --checkpoint ${dir}/checkpoint.txt --public-key ${dir}/keys/gateway.pub`,
      )
    ).code;
  };
  const text = read("ledger.jsonl");
  const cut = text.slice(0, text.lastIndexOf("\n", text.length - 2) + 1);
  expect([await verify(text), await verify(text.replace('"x":-2,', '"x":-1,')), await verify(cut)]).toEqual([0, 1, 1]);
});

it("carries on in the same folder with the same keys, token, credential and ledger", async () => {
  const dir = scratchFolder();
  const first = await idleDemo(dir);
  expect((await first.sint(`demo --idle --dir ${dir} --port 0`)).code).toBe(2);
  await first.sint.json("estop rover");
  expect([await first.stop(), existsSync(join(dir, "demo.json"))]).toEqual([0, false]);
  const second = await idleDemo(dir);
  const lasting = ({ agentId, assets: { rover } }) => [agentId, rover.tokenId, rover.username, rover.password];
  expect(lasting(second.manifest)).toEqual(lasting(first.manifest));
  expect(await second.sint.json("assets --key keys/operator-2.key")).toMatchObject([
    { name: "rover", latched: true, link: "up" },
    { name: "arm", latched: false, link: "up" },
    { name: "valve", latched: false, link: "up" },
    { name: "drone", latched: false, link: "up" },
    { name: "mixer", latched: false, link: "up" },
  ]);
  expect(second.read("sint.yaml")).toContain(`port: ${new URL(second.manifest.url).port}`);

  await second.stop();
  rmSync(join(dir, "data"), { recursive: true });
  const third = await idleDemo(dir);
  const agent = await roslibAgent(third.manifest.assets.rover.endpoint);
  agent.stream(0.1);
  await expect.poll(() => agent.errors[0]).toContain("APPROVAL_NEEDED");
});

it("shows its whole tour by itself where there is no terminal, and cleans up", async () => {
  const { code, stdout } = await shellIn(scratchFolder())("demo");
  expect(stdout).toMatch(
    /Waiting: 1 approval.*VELOCITY_LIMIT.*It rests at \(0\.3\d.*allow at T3_COMMIT.*stop confirmed.*joint speed.*80 N.*FORCE_LIMIT, confirmed.*the valve goes to 40%.*reads back 0 rpm.*hovers in BRAKE at \d.*still armed.*Verified \d+ records/s,
  );
  expect([code, existsSync(/Its files are in (.*)/.exec(stdout)[1])]).toEqual([0, false]);
});
