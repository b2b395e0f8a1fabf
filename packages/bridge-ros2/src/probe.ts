import { setTimeout as delay } from "node:timers/promises";
import type { Finding as Subjected } from "@sint/bridging";
import type { StateReport } from "@sint/core";
import { askRosapi, type TopicView, viewTopic } from "./link/graph.js";
import { type Transport, textOf } from "./link/transport.js";
import type { Robot } from "./robot.js";

const PROBE_MS = 2000;
const DAY_MS = 86_400_000;

type Finding = Omit<Subjected, "subject">;

/** Looks at a robot without publishing anything: its state, and its side of each command where rosapi can tell. */
export async function probeRobot(robot: Robot, transport: Transport, place: string): Promise<Finding[]> {
  const { state } = robot;
  const watches = [...state.watches, ...state.tfWatches];
  const [heard, seen] = [new Set<unknown>(), {} as StateReport];
  const port = { report: (report: StateReport) => Object.assign(seen, report), planned: () => undefined };
  let isOpen = false;
  const line = transport.control({
    opened() {
      isOpen = true;
      for (const { topic, type } of watches) line.send({ op: "subscribe", topic, type });
    },
    closed: () => undefined,
    heard({ op, topic, msg }) {
      if (op === "publish") heard.add(topic);
      for (const watch of watches) if (op === "publish" && watch.topic === topic) watch.hear(msg, port);
    },
  });
  const sources = state.watches.filter(({ reports }) => reports.length > 0);
  const isSeen = ({ topic, reports }: (typeof sources)[number]) =>
    heard.has(topic) && reports.every((input) => input in seen);
  const isPlaced = () => (seen.position?.frame ?? state.settings.frame) === state.settings.frame;
  try {
    if (!(await until(() => isOpen, transport.startMs ?? PROBE_MS)))
      return [{ status: "failed", message: `${place} does not answer; start it, or correct device` }];
    await until(() => sources.length > 0 && sources.every(isSeen) && isPlaced(), PROBE_MS);
    return [
      { status: "ok", message: `${place} answers` },
      ...sources.map((source): Finding => {
        const what = source.reports.join(" and ");
        return isSeen(source)
          ? { status: "ok", message: `${source.topic} tells the ${what}` }
          : { status: "failed", message: `nothing readable of the ${what} came on ${source.topic} in ${PROBE_MS} ms` };
      }),
      ...judgeState(robot, seen, sources.length),
      ...(await judgeCommands(robot, transport)),
    ];
  } finally {
    await line.close();
  }
}

async function until(holds: () => boolean, timeoutMs: number): Promise<boolean> {
  const deadlineMs = performance.now() + timeoutMs;
  while (!holds() && performance.now() < deadlineMs) await delay(10);
  return holds();
}

function judgeState({ state }: Robot, { position }: StateReport, sources: number): Finding[] {
  const { frame, simulatedTime } = state.settings;
  const findings: Finding[] = [];
  if (sources === 0)
    findings.push({ status: "warning", message: "with no state, fences and confirmed stops need a sensor" });
  if (position?.frame === frame)
    findings.push({
      status: "ok",
      message: `its position is in the frame "${frame}", which a token's fence must name`,
    });
  else if (position) {
    const message = `its position is in the frame "${position.frame}", and no tf leads from there to "${frame}"; localise it, or set frame`;
    findings.push({ status: "warning", message });
  }
  if (!simulatedTime && Math.abs(state.timeMs() - Date.now()) >= DAY_MS)
    findings.push({
      status: "warning",
      message: "its clock is days from this one; if it is a simulation, set simulatedTime: true",
    });
  return findings;
}

async function judgeCommands({ published, interfaces }: Robot, transport: Transport): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [topic, type] of published)
    findings.push(...judgeTopic(topic, type, await viewTopic(transport, topic, type)));
  for (const { kind, name, type } of interfaces) {
    if (kind === "topics") continue;
    const [service, expected] = kind === "services" ? [name, type] : [`${name}/_action/send_goal`, `${type}_SendGoal`];
    const { type: found } = (await askRosapi(transport, "service_type", { service })) ?? {};
    // rosapi hides an action's own services.
    if (found === expected) findings.push({ status: "ok", message: `${name} takes ${type}` });
    else if (found)
      findings.push({ status: "failed", message: `the robot has ${name} as ${textOf(found)}, not ${type}` });
    else findings.push({ status: "warning", message: `rosapi shows no server for ${name}` });
  }
  return findings;
}

function judgeTopic(topic: string, type: string, view: TopicView | undefined): Finding[] {
  if (!view) return [{ status: "warning", message: `${topic} cannot be checked without rosapi` }];
  if (view.fault) return [{ status: "failed", message: `${view.fault}; start the robot's node, or correct topics` }];
  const others = view.publishers.filter((node) => !/^\/(sint|rosbridge_websocket)$/.test(node));
  const warning = {
    status: "warning",
    message: `${others.join(", ")} can also publish on ${topic}, past SINT`,
  } as const;
  return [{ status: "ok", message: `${topic} takes ${type}` }, ...(others.length > 0 ? [warning] : [])];
}
