import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { addedLatency, startRelay } from "./added-latency.js";
import { atMost, inScratchFolder, percentile, type Row } from "./measure.js";
import { type Address, connectClient, encode, MqttSite, onSetpoint } from "./mqtt-site.js";

const DEVICES = 1000;
const RATE_PER_MS = (DEVICES * 20) / 1000;
const DURATION_MS = 10_000;
const COUNT = DURATION_MS * RATE_PER_MS;
/** A command's number is in its value, which stays inside the token's range. */
const STEPS = 10_000;

function publish(topic: string, openPercent: number, qos: 0 | 1 = 0): Buffer {
  return encode({
    cmd: "publish",
    topic,
    payload: JSON.stringify({ openPercent }),
    qos,
    messageId: 1,
    dup: false,
    retain: false,
  });
}

export function mqtt(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const site = await MqttSite.start(dir, DEVICES);
    const relay = await startRelay(dir, site.broker.port);
    const sockets = [
      await connectClient(site.broker, "v7", "plant/v7/set"),
      await connectClient(site.broker, "direct"),
      await connectClient(relay, "relayed"),
      await connectClient(site.gateway, "agent"),
    ] as const;
    let arrived: (openPercent: number) => void = () => undefined;
    onSetpoint(sockets[0], (openPercent) => arrived(openPercent));
    const rows: Row[] = [];
    for (const qos of [0, 1] as const) {
      const over = (socket: Socket) => (index: number) =>
        new Promise((resolve, reject) => {
          arrived = (value) => (value === index / 7 ? resolve(value) : reject(new Error(`The valve got ${value}`)));
          socket.resume().write(publish("plant/v7/set", index / 7, qos));
        });
      rows.push(await addedLatency(`MQTT at QoS ${qos}`, dir, [over(sockets[1]), over(sockets[2]), over(sockets[3])]));
    }
    for (const socket of sockets) socket.destroy();
    await relay.stop();
    await site.close();
    return rows;
  });
}

/** Each device has a connection of its own, and one agent commands them all. */
export function mqttFleet(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const site = await MqttSite.start(dir, DEVICES);
    const commands = Array.from({ length: COUNT }, (_, index) =>
      publish(`plant/v${index % DEVICES}/set`, (index + 1) / STEPS),
    );
    const arrivedMs = new Float64Array(COUNT);
    const safeAtMs = new Map<number, number>();
    let received = 0;
    const reports = Array.from({ length: DEVICES }, (_, device) => publish(`plant/v${device}/state`, 12.5));
    const devices: Socket[] = [];
    for (let device = 0; device < DEVICES; device++) {
      const socket = await connectClient(site.broker, `v${device}`, `plant/v${device}/set`);
      onSetpoint(socket, (openPercent) => {
        if (openPercent === 0) return void (safeAtMs.has(device) || safeAtMs.set(device, performance.now()));
        arrivedMs[Math.round(openPercent * STEPS) - 1] = performance.now();
        received++;
      });
      devices.push(socket);
    }

    /** With each device's rates in Hz. A command that never arrives counts as infinitely late. */
    async function latenciesThrough(address: Address, commandHz: number, reportHz: number): Promise<number[]> {
      const agent = await connectClient(address, "agent");
      const [commandsPerMs, reportsPerMs] = [(commandHz * DEVICES) / 1000, (reportHz * DEVICES) / 1000];
      const count = DURATION_MS * commandsPerMs;
      arrivedMs.fill(Infinity);
      const startMs = performance.now();
      for (let [sent, reported] = [0, 0]; sent < count; await delay(1)) {
        const elapsedMs = performance.now() - startMs;
        const due = Math.min(count, Math.floor(elapsedMs * commandsPerMs));
        agent.write(Buffer.concat(commands.slice(sent, due)));
        sent = due;
        for (; reported < elapsedMs * reportsPerMs; reported++)
          devices[reported % DEVICES]?.write(reports[reported % DEVICES] as Buffer);
      }
      for (let before = -1; before < received; await delay(500)) before = received;
      agent.destroy();
      return Array.from(arrivedMs.subarray(0, count), (atMs, index) => atMs - startMs - (index + 1) / commandsPerMs);
    }

    const rows: Row[] = [];
    // The first run only warms up.
    await latenciesThrough(site.gateway, 10, 5);
    for (const [commandHz, reportHz] of [
      [1, 20],
      [20, 1],
      [20, 20],
    ] as const) {
      const direct = await latenciesThrough(site.broker, commandHz, reportHz);
      const through = await latenciesThrough(site.gateway, commandHz, reportHz);
      rows.push({
        ...atMost(
          `1,000 MQTT devices, commands at ${commandHz} Hz and reports at ${reportHz} Hz, p99`,
          percentile(through, 0.99),
          "ms",
          10,
        ),
        baseline: { name: "broker alone", value: percentile(direct, 0.99) },
        note: `p50 ${percentile(through, 0.5).toFixed(1)} ms; ${through.filter(Number.isFinite).length} of ${through.length} arrived`,
      });
    }
    const peakKb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${site.server.process.pid}/status`, "utf8"))?.[1]);
    rows.push(atMost("1,000 MQTT devices at 20 Hz, memory", peakKb / 1000, "MB", 500));

    const stopsMs: number[] = [];
    for (let trial = 0; trial < 10; trial++) {
      safeAtMs.clear();
      const raisedMs = performance.now();
      const { latch } = await site.operator.estop.raise("valves");
      while (safeAtMs.size < DEVICES) await delay(1);
      stopsMs.push(Math.max(...safeAtMs.values()) - raisedMs);
      // The devices read their safe value back, which ends the resending.
      await delay(100);
      while ((await site.operator.assets.list()).some(({ stop }) => stop?.status === "unconfirmed")) {
        for (const [device, socket] of devices.entries()) socket.write(publish(`plant/v${device}/state`, 0));
      }
      await site.operator.estop.reset(latch);
      await site.lease();
      await delay(200);
    }
    rows.push({
      ...atMost("e-stop to the last of 1,000 MQTT devices, worst of 10", Math.max(...stopsMs), "ms", 50),
      note: `median ${percentile(stopsMs, 0.5).toFixed(0)} ms`,
    });
    for (const socket of devices) socket.destroy();
    await site.close();
    return rows;
  });
}
