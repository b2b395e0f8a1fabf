import { type ChildProcess, execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { networkInterfaces } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { SintClient } from "@sint/client";
import { SigningKey } from "@sint/gate-capability-tokens";
import { RosbridgeServer } from "@sint/simulators";
import { inPrivateNetwork } from "../../scripts/private-network.js";
import { addedLatency } from "./added-latency.js";
import { inScratchFolder, type Row } from "./measure.js";
import { BenchNode, DOMAINS, TWIST } from "./ros2-node.js";
import { SINT, startChild, writeConfig } from "./served-site.js";
import { chainOfThree, draftFor } from "./standard-request.js";
import { rosbridgeLatency } from "./wire.js";

const LOST_MS = 1000;

async function startPeer(cwd: string, ...args: string[]): Promise<ChildProcess> {
  // A camera and its viewer would be on other machines, so here they run only when nothing else would.
  const idle = args[0]?.endsWith("camera") && { execPath: "chrt", execArgv: ["--idle", "0", process.execPath] };
  const peer = fork(new URL("ros2-peer.js", import.meta.url), args, { cwd, ...idle });
  await once(peer, "message");
  return peer;
}

async function framesOf(camera: ChildProcess, order = {}): Promise<{ sent: number; seen: number }> {
  camera.send(order);
  return (await once(camera, "message"))[0];
}

/** The same row, taken while the camera's frames pass through, and with the share of them that arrived. */
async function whileFilming(camera: ChildProcess, measure: () => Promise<Row>): Promise<Row> {
  while ((await framesOf(camera)).seen === 0) await delay(100);
  const [before, row, after] = [await framesOf(camera), await measure(), await framesOf(camera)];
  const share = (after.seen - before.seen) / (after.sent - before.sent);
  camera.disconnect();
  return { ...row, met: row.met && share > 0.99, note: `${row.note}; ${(100 * share).toFixed(1)}% of frames arrived` };
}

export function rosbridgeCamera(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const placeholder = await RosbridgeServer.start();
    await placeholder.close();
    const camera = await startPeer(dir, "rosbridge camera", String(placeholder.port));
    const entry = { bridge: "ros2", device: placeholder.url, topics: {}, odometry: "none" };
    return rosbridgeLatency(dir, { camera: entry }, async (site, measure) => {
      const viewer = SigningKey.generate();
      const chain = chainOfThree(site.root, viewer, {
        ...draftFor(""),
        grants: [{ resource: "ros2://camera/image", actions: ["subscribe"] }],
      });
      for (const token of chain) await site.as(site.operator).tokens.register(token);
      const { endpoints } = await site.as(viewer).credentials.create(chain[2].id);
      await framesOf(camera, { endpoint: endpoints?.camera });
      return whileFilming(camera, () => measure("rosbridge beside a camera"));
    });
  });
}

/** A gateway with a door for one agent, who has a lease. */
async function serveNatively(dir: string): Promise<() => Promise<void>> {
  const [key, root, operator, agent] = [
    SigningKey.generate(),
    SigningKey.generate(),
    SigningKey.generate(),
    SigningKey.generate(),
  ];
  const serve = async (agents?: object) => {
    const rover = {
      bridge: "ros2",
      device: { domain: DOMAINS.robot },
      agents,
      radiusM: 0.3,
      brakingMps2: 1,
      failsafe: "none",
    };
    writeConfig(dir, key, { issuers: [root.id], operators: [operator.id], assets: { rover } });
    const server = await startChild([SINT, "serve", "--json"], dir);
    return { ...server, client: new SintClient({ url: server.hello.url, key: operator }) };
  };
  const first = await serve();
  const draft = draftFor("ros2://rover/cmd_vel");
  const chain = chainOfThree(root, agent, {
    ...draft,
    grants: [{ resource: "ros2://rover/*", actions: ["publish", "subscribe"] }],
  });
  for (const token of chain) await first.client.tokens.register(token);
  const { username } = await new SintClient({ url: first.hello.url, key: agent }).credentials.create(chain[2].id);
  await first.stop();
  const { client, stop } = await serve({ domain: DOMAINS.agents, credential: username });
  while ((await client.assets.list()).some(({ link, silent }) => link !== "up" || silent.length > 0)) await delay(50);
  await client.leases.grant({ tokenId: chain[2].id, durationMs: 3_600_000 });
  return stop;
}

export async function native(): Promise<Row[]> {
  if (!process.env.AMENT_PREFIX_PATH) {
    console.error("Native ROS 2 is not measured, as ROS is not sourced");
    return [];
  }
  if (Object.keys(networkInterfaces()).join() !== "lo") {
    const main = fileURLToPath(new URL("main.js", import.meta.url));
    const [command = "", ...args] = inPrivateNetwork([process.execPath, main, "ros2-native", "--json"]);
    return JSON.parse(execFileSync(command, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }));
  }
  return inScratchFolder(async (dir) => {
    const robot = await BenchNode.join(DOMAINS.robot);
    const odometry = robot.advertise("/odom", "nav_msgs/msg/Odometry");
    setInterval(
      () => odometry.publish({ header: { frame_id: "map" }, pose: { pose: { position: { x: 2, y: 2 } } } }),
      20,
    );
    let arrived = (_speedMps: number): void => undefined;
    robot.subscribe("/cmd_vel", TWIST, (message) => arrived(Object(message).linear.x));
    const [stop, agent, relay] = [
      await serveNatively(dir),
      await startPeer(dir, "agent"),
      await startPeer(dir, "relay"),
    ];
    // What is lost, as it is before DDS has matched, counts as having taken a second.
    const over = (domain: number) => (index: number) =>
      new Promise<void>((resolve) => {
        const [speedMps, timer] = [0.1 + (index % 97) / 1000, setTimeout(resolve, LOST_MS)];
        arrived = (each) => void (each === speedMps && resolve(clearTimeout(timer)));
        agent.send([domain, speedMps]);
      });
    const measure = (name: string) =>
      addedLatency(name, dir, [over(DOMAINS.robot), over(DOMAINS.relayed), over(DOMAINS.agents)]);
    const rows = [await measure("Native ROS 2")];
    rows.push(await whileFilming(await startPeer(dir, "native camera"), () => measure("Native ROS 2 beside a camera")));
    for (const peer of [agent, relay]) peer.disconnect();
    await stop();
    return rows;
  });
}
