import { once } from "node:events";
import { Agent, request } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { WebSocket } from "ws";
import { addedLatency, startRelay } from "./added-latency.js";
import { generate, loadOn } from "./http.js";
import { atMost, inScratchFolder, percentile, type Row } from "./measure.js";
import { ServedSite } from "./served-site.js";

const STOP_TRIALS = 500;

setFlagsFromString("--expose-gc");
/** This process holds the clock and the rover. Its own collections take longer than a stop, so they come between trials. */
const collectGarbage: (options: { type: "minor" }) => void = runInNewContext("gc");

async function open(url: string): Promise<WebSocket> {
  const socket = new WebSocket(url);
  await once(socket, "open");
  return socket;
}

async function connectAgent(site: ServedSite): Promise<{ socket: WebSocket; tokenId: string }> {
  const { agent, tokenId } = await site.enrol("watched");
  const { endpoints } = await site.as(agent).credentials.create(tokenId);
  return { socket: await open(endpoints?.watched ?? ""), tokenId };
}

/** Resolves when the rover receives a Twist that passes the test. */
function received(site: ServedSite, test: (speedMps: number) => boolean): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, 5000, new Error("The rover did not get its command"));
    site.onCommand = ({ value }) => {
      if (!test(Object(value).linear.x)) return;
      clearTimeout(timer);
      resolve();
    };
  });
}

/** To and fro, so that the rover stays where it is. */
function drive(site: ServedSite, socket: WebSocket, index: number): Promise<void> {
  const speedMps = (index % 2 ? 1 : -1) * (0.1 + (index % 97) / 1000);
  const arrival = received(site, (each) => each === speedMps);
  socket.send(JSON.stringify({ op: "publish", topic: "/cmd_vel", msg: { linear: { x: speedMps, y: 0, z: 0 } } }));
  return arrival;
}

/** `take` may add a load to the site before it measures. */
export async function rosbridgeLatency(
  dir: string,
  others: object,
  take: (site: ServedSite, measure: (name: string) => Promise<Row>) => Promise<Row>,
): Promise<Row[]> {
  const site = await ServedSite.start(dir, others);
  const { port = 0, url = "" } = site.rovers.watched ?? {};
  const relay = await startRelay(dir, port);
  const sockets = [
    await open(url),
    await open(`ws://127.0.0.1:${relay.port}`),
    (await connectAgent(site)).socket,
  ] as const;
  const over = (socket: WebSocket) => (index: number) => drive(site, socket, index);
  const row = await take(site, (name) =>
    addedLatency(name, dir, [over(sockets[0]), over(sockets[1]), over(sockets[2])]),
  );
  for (const socket of sockets) socket.terminate();
  await relay.stop();
  await site.close();
  return [row];
}

export function bridge(): Promise<Row[]> {
  return inScratchFolder((dir) => rosbridgeLatency(dir, {}, (_site, measure) => measure("rosbridge")));
}

/** From the operator's request leaving to the zero Twist reaching the rover, while 64 connections keep the gateway busy. */
export function stops(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const site = await ServedSite.start(dir);
    const operator = site.as(site.operator);
    const [agent, headers] = [new Agent({ keepAlive: true }), { authorization: `Bearer ${await operator.bearer()}` }];
    const post = async (path: string, body: object) => {
      const [response] = await once(
        request(site.server.hello.url + path, { method: "POST", agent, headers }).end(JSON.stringify(body)),
        "response",
      );
      if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}`);
      await once(response.resume(), "end");
    };
    const load = generate(await loadOn(site, 600_000));
    await delay(2000);

    const latencies = { "e-stop": [] as number[], revocation: [] as number[] };
    for (let trial = 0; trial < 2 * STOP_TRIALS; trial++) {
      const { socket, tokenId } = await connectAgent(site);
      collectGarbage({ type: "minor" });
      await drive(site, socket, trial);
      await delay(5 + (trial % 7));
      const kind = trial % 2 ? "revocation" : "e-stop";
      const stopped = received(site, (speedMps) => speedMps === 0);
      const startMs = performance.now();
      const answered =
        kind === "e-stop" ? post("/v1/estop", { asset: "watched" }) : post(`/v1/tokens/${tokenId}/revoke`, {});
      await stopped;
      latencies[kind].push(performance.now() - startMs);
      await answered;
      socket.terminate();
      for (const latch of await operator.estop.list()) await operator.estop.reset(latch);
    }
    load.stop();
    const rate = Math.round((await load.rate) / 1000);
    agent.destroy();
    await site.close();
    return Object.entries(latencies).map(([kind, each]) => ({
      ...atMost(`${kind} to the wire, saturated, p99`, percentile(each, 0.99), "ms", 5),
      note: `p50 ${percentile(each, 0.5).toFixed(2)} ms, under ${rate},000 requests/s`,
    }));
  });
}
