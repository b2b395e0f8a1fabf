import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { decisions, growth } from "./decisions.js";
import { disk, durable } from "./durable.js";
import { fleet } from "./fleet.js";
import { http } from "./http.js";
import { tenMillion, verify } from "./long-ledger.js";
import { mavlink, mavlinkFleet } from "./mavlink.js";
import type { Row } from "./measure.js";
import { mqtt, mqttFleet } from "./mqtt.js";
import { native, rosbridgeCamera } from "./ros2.js";
import { bridge, stops } from "./wire.js";

const GROUPS: Readonly<Record<string, () => Promise<Row[]>>> = {
  decisions,
  durable,
  http,
  bridge,
  "ros2-camera": rosbridgeCamera,
  "ros2-native": native,
  mqtt,
  "mqtt-fleet": mqttFleet,
  mavlink,
  "mavlink-fleet": mavlinkFleet,
  opcua: async () => (await import("./opcua.js")).opcua(),
  "opcua-items": async () => (await import("./opcua.js")).opcuaItems(),
  dashboard: async () => (await import("./dashboard.js")).dashboard(),
  stops,
  fleet,
  growth,
  disk,
  verify,
  "ten-million": tenMillion,
};

const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" } },
  allowPositionals: true,
  args: process.argv.slice(2).filter((arg) => arg !== "--"),
});
const names = positionals.length > 0 ? positionals : Object.keys(GROUPS);
const unknown = names.find((name) => !GROUPS[name]);
if (unknown) {
  console.error(`There is no benchmark "${unknown}"; choose among ${Object.keys(GROUPS).join(", ")}`);
  process.exit(2);
}

/** In a process of its own, so that no group inherits another's heap or compiled code. */
function runApart(name: string): Row[] {
  console.error(`Measuring ${name}…`);
  const args = [fileURLToPath(import.meta.url), name, "--json"];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }));
}

const figure = (value: number) => Number(value.toPrecision(3)).toLocaleString("en");

function toLine({ name, value, unit, baseline, ratio, target, met, note }: Row): string {
  const beside = [baseline && `${baseline.name} ${figure(baseline.value)}`, note].filter(Boolean).join("; ");
  const cells = [
    name,
    `${figure(value)} ${unit}`,
    beside,
    ratio ? `${figure(ratio)}×` : "",
    target,
    met ? "met" : "MISSED",
  ];
  return `| ${cells.join(" | ")} |`;
}

const rows =
  names.length === 1 ? await (GROUPS[names[0] as string] as () => Promise<Row[]>)() : names.flatMap(runApart);
const head = ["| Work | SINT | Beside it | Ratio | Target | |", "|---|---|---|---|---|---|"];
// A ROS node would keep the process alive.
process.stdout.write(`${values.json ? JSON.stringify(rows) : [...head, ...rows.map(toLine)].join("\n")}\n`, () =>
  process.exit(),
);
