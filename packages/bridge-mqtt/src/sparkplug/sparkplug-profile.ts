import { reportReader } from "@sint/bridging";
import { err, isErr, ok, type Result, rankOf, type Tier, within } from "@sint/core";
import type { Heard } from "../heard.js";
import type { Machine, Profile, Tap, Watch } from "../profile.js";
import type { SparkplugSettings } from "../settings.js";
import { isTopic } from "../topics.js";
import { Birth } from "./birth.js";
import { CommandChannel } from "./command-channel.js";
import { DATA_TYPES } from "./data-types.js";
import { NodeSessions } from "./node-sessions.js";
import { readMetrics, writeCommand } from "./payload.js";

const REBIRTH = "Node Control/Rebirth";
const REBIRTH_EVERY_MS = 5000;
/** The configuration can raise these, and not lower them. */
const CONTROLS: Readonly<Record<string, Tier>> = {
  Rebirth: "T1_PREPARE",
  Reboot: "T3_COMMIT",
  "Next Server": "T3_COMMIT",
};

function withControls({ metrics, device }: SparkplugSettings): SparkplugSettings["metrics"] {
  const controls = Object.entries(CONTROLS).map(([control, tier]) => {
    const name = `${device ? "Device" : "Node"} Control/${control}`;
    const given = metrics[name];
    return [
      name,
      {
        quantity: "setpoint",
        type: "Boolean",
        ...given,
        tier: given && rankOf(given.tier) > rankOf(tier) ? given.tier : tier,
      },
    ];
  });
  return { ...metrics, ...Object.fromEntries(controls) };
}

/** An edge node, or a device behind one. Only its command topic can be published, so no agent can speak as it. */
export function sparkplugProfile(settings: SparkplugSettings): Result<Profile> {
  const { group, node, device } = settings;
  const ofNode = (type: string) => `spBv1.0/${group}/${type}/${node}`;
  const own = (type: string) => (device ? `${ofNode(`D${type}`)}/${device}` : ofNode(`N${type}`));
  const nodeCommands = ofNode("NCMD");
  const births = new Map<string, Birth>();
  const sessions = new NodeSessions();
  const askedAtMs = new Map<string, number>();
  const channel = CommandChannel.compile(own("CMD"), withControls(settings), births);
  if (isErr(channel)) return err(channel.failure);
  const compiled = settings.report && reportReader(settings.report);
  if (compiled && isErr(compiled)) return within(["sparkplug", "report"], compiled.failure);
  const reader = compiled?.success;
  const { estop, interlock, human, setpoints = {} } = settings.report ?? {};
  const flags = [estop, interlock, human].map((flag) => (typeof flag === "object" ? flag.at : flag));

  function askRebirth(machine: Machine): void {
    const [topic, nowMs] = [machine.topic(nodeCommands), performance.now()];
    if (!isTopic(topic) || nowMs - (askedAtMs.get(topic) ?? -Infinity) < REBIRTH_EVERY_MS) return;
    askedAtMs.set(topic, nowMs);
    machine.ask(topic, writeCommand([{ name: REBIRTH, type: DATA_TYPES.Boolean, value: true }]));
  }

  function forget(_message: unknown, machine: Machine): void {
    births.delete(machine.name);
    machine.present(false);
  }

  /** A device sends only what has changed, so each of its messages renews every value. */
  function take(isBirth: boolean, { payload, retained, atMs }: Heard, machine: Machine): void {
    const metrics = readMetrics(payload, false);
    // Its values can no longer be told from what was missed.
    if (isErr(metrics) && !retained) forget(undefined, machine);
    if (isErr(metrics) || retained) return;
    const birth = isBirth ? new Birth(metrics.success) : births.get(machine.name);
    if (!birth) {
      askRebirth(machine);
      return;
    }
    const report = () => reader?.read((name) => birth.byName.get(name)?.value, machine, atMs, false);
    if (isBirth) births.set(machine.name, birth);
    else birth.update(metrics.success, (name) => flags.includes(name) && report());
    machine.present(true);
    report();
  }

  const watch = (topic: string, hear: Watch["hear"], more?: Partial<Watch>): Watch => ({
    topic,
    path: ["sparkplug"],
    state: [],
    hear,
    ...more,
  });
  const follow: Tap["hear"] = ({ payload, retained }, topic, machines) => {
    const [, groupId, type = "", nodeId] = topic.split("/");
    const commandTopic = `spBv1.0/${groupId}/NCMD/${nodeId}`;
    const voided = !retained && sessions.voids(commandTopic, type, payload);
    if (!voided) return;
    for (const machine of machines.filter((each) => each.topic(nodeCommands) === commandTopic)) {
      // A node's own birth replaces the last without a moment of death between them.
      if (device || type !== "NBIRTH") forget(undefined, machine);
      if (voided === "gap") askRebirth(machine);
    }
  };
  const numbered = [
    ...["NBIRTH", "NDATA", "NDEATH"].map(ofNode),
    ...["DBIRTH", "DDATA", "DDEATH"].map((type) => `${ofNode(type)}/+`),
  ];
  return ok({
    topics: [device ? `${ofNode("+")}/${device}` : ofNode("+")],
    channels: [channel.success],
    watches: [
      watch(own("BIRTH"), take.bind(undefined, true), {
        state: reader?.state ?? [],
        tellsPresence: true,
        setpoints: Object.keys(setpoints),
      }),
      watch(own("DATA"), take.bind(undefined, false)),
      ...(device ? [watch(own("DEATH"), forget, { isHearsay: true })] : []),
    ],
    taps: numbered.map((topic) => ({ topic, hear: follow })),
    safe: channel.success.safe,
    atMostOnce: true,
    linked(machines) {
      births.clear();
      sessions.clear();
      askedAtMs.clear();
      for (const machine of machines) askRebirth(machine);
    },
  });
}
