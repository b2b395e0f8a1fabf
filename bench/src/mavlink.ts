import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { SimulatedDrone } from "@sint/simulators";
import { addedLatency, startRelay } from "./added-latency.js";
import { MavlinkSite, Pilot } from "./mavlink-site.js";
import { atMost, inScratchFolder, percentile, type Row } from "./measure.js";

const VEHICLES = 100;
const TELEMETRY_HZ = 50;
const SETPOINT_HZ = 10;
const DURATION_MS = 10_000;
const GLOBAL_POSITION_INT = 33;

export function mavlink(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const site = await MavlinkSite.start(dir, 1);
    const { port } = site.drones[0] as SimulatedDrone;
    const relay = await startRelay(dir, port, "udp");
    const others = [
      await Pilot.connect(port, site.vehicleKey, 10),
      await Pilot.connect(relay.port, site.vehicleKey, 11),
    ] as const;
    const over = (pilot: Pilot) => (index: number) =>
      new Promise((resolve, reject) => {
        site.onSetpoint = (mark) => (mark === index ? resolve(mark) : reject(new Error(`The drone got ${mark}`)));
        pilot.fly(1, index);
      });
    const row = await addedLatency("MAVLink", dir, [over(others[0]), over(others[1]), over(site.pilot)]);
    for (const { socket } of others) socket.close();
    await relay.stop();
    await site.close();
    return [row];
  });
}

/** Each vehicle has a link of its own. One agent hears them all, and flies them all. */
export function mavlinkFleet(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const site = await MavlinkSite.start(dir, VEHICLES);
    /** By system id and time of boot. */
    const reportedAtMs = new Map<number, number>();
    let reportsMs: number[] = [];
    for (const [index, drone] of site.drones.entries()) {
      const send = drone.send.bind(drone);
      drone.send = (packet) => {
        if (packet.id === GLOBAL_POSITION_INT)
          reportedAtMs.set(packet.payload.readUInt32LE() * 256 + index + 1, performance.now());
        send(packet);
      };
      drone.periodsMs.set("GLOBAL_POSITION_INT", 1000 / TELEMETRY_HZ);
    }
    site.pilot.socket.on("message", (frame) => {
      const key = frame[7] === GLOBAL_POSITION_INT ? frame.readUInt32LE(10) * 256 + (frame[5] as number) : -1;
      const atMs = reportedAtMs.get(key);
      if (atMs !== undefined && reportedAtMs.delete(key)) reportsMs.push(performance.now() - atMs);
    });

    /** What never arrives counts as infinitely late. */
    async function run(): Promise<{ setpoints: number[]; reports: number[] }> {
      const perMs = (SETPOINT_HZ * VEHICLES) / 1000;
      const setpoints = Array<number>(DURATION_MS * perMs).fill(Infinity);
      const startMs = performance.now();
      site.onSetpoint = (mark) => {
        if (mark < setpoints.length) setpoints[mark] = performance.now() - startMs - (mark + 1) / perMs;
      };
      reportedAtMs.clear();
      reportsMs = [];
      // The stream runs on a little, so that the last of it has time to arrive.
      for (let sent = 0; sent < setpoints.length + 500 * perMs; await delay(1)) {
        for (; sent + 1 <= (performance.now() - startMs) * perMs; sent++) site.pilot.fly((sent % VEHICLES) + 1, sent);
      }
      const lost = [...reportedAtMs.values()].filter((atMs) => atMs < startMs + DURATION_MS);
      return { setpoints, reports: [...reportsMs, ...lost.map(() => Infinity)] };
    }

    // The first run only warms up.
    await run();
    const { setpoints, reports } = await run();
    const rowOf = (what: string, latencies: number[]) => ({
      ...atMost(
        `${VEHICLES} vehicles with telemetry at ${TELEMETRY_HZ} Hz, ${what}, p99`,
        percentile(latencies, 0.99),
        "ms",
        10,
      ),
      note: `p50 ${percentile(latencies, 0.5).toFixed(1)} ms; ${latencies.filter(Number.isFinite).length} of ${latencies.length} arrived`,
    });
    const isHeld = ({ autopilot }: SimulatedDrone) => autopilot.doing === "hold";
    const heldBefore = site.drones.filter(isHeld).length;
    const raisedMs = performance.now();
    void site.operator.estop.raise();
    while (!site.drones.every(isHeld)) await delay(1);
    const stopMs = performance.now() - raisedMs;
    const peakKb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${site.server.process.pid}/status`, "utf8"))?.[1]);
    await site.close();
    return [
      rowOf("to the agent", reports),
      rowOf(`setpoints at ${SETPOINT_HZ} Hz each`, setpoints),
      atMost(`${VEHICLES} vehicles, held with no cause`, heldBefore, "vehicles", 0),
      atMost(`e-stop to the last of ${VEHICLES} vehicles`, stopMs, "ms", 50),
      atMost(`${VEHICLES} vehicles, memory`, peakKb / 1000, "MB", 500),
    ];
  });
}
