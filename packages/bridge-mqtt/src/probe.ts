import type { Finding } from "@sint/bridging";
import type { Broker } from "./broker.js";
import type { Entry } from "./entry.js";
import { Heard } from "./heard.js";
import { listenBriefly } from "./link/one-read.js";
import type { Machine, Watch } from "./profile.js";
import { fill, isTopic } from "./topics.js";
import { REASON } from "./wire/reasons.js";

const PROBE_MS = 2000;

/** What the messages of one topic have shown. */
interface Seen {
  readonly devices: Set<string | undefined>;
  readonly inputs: Set<string>;
}

/** Looks at a broker without publishing anything: SINT's logins, whether it lets anyone in, and what its devices report. */
export async function probeBroker(broker: Broker): Promise<Finding[]> {
  const { name, access, agentAccess, entries } = broker;
  const finding = (status: Finding["status"], message: string): Finding => ({ subject: name, status, message });
  const seen = new Map<Watch, Seen>();
  const { fault, refused } = await listenBriefly(access, broker.filters, PROBE_MS, ({ topic, payload, retain }) => {
    for (const { watch, device } of isTopic(topic) ? broker.map.watchesOf(topic) : []) {
      const shown = seen.get(watch) ?? { devices: new Set(), inputs: new Set() };
      seen.set(watch, shown);
      shown.devices.add(device);
      watch.hear(new Heard(payload as Buffer, retain), onlooker(shown.inputs));
    }
    return false;
  });
  if (fault) {
    const advice = access.version === 5 && fault.reasonCode === REASON.unsupportedVersion ? "; set version: 3.1.1" : "";
    return [finding("failed", `the broker at ${access.url.host} cannot be used: ${fault.why}${advice}`)];
  }

  const tryAs = async (login: object) => (await listenBriefly({ ...access, ...login }, [], 0, () => true)).fault;
  const strangers = { username: undefined, password: undefined, tls: { ca: access.tls.ca } };
  const [agentsFault, strangersFault] = await Promise.all([tryAs(agentAccess), tryAs(strangers)]);
  return [
    finding("ok", `the broker answers at ${access.url.host}`),
    agentsFault && finding("failed", `the login for agents cannot be used: ${agentsFault.why}`),
    !strangersFault &&
      finding("warning", "it lets clients in with no login, so an agent that can reach it can go around SINT"),
    refused && finding("failed", "it refuses SINT a subscription to its devices' reports"),
    access.version === 4 &&
      finding(
        "warning",
        "3.1.1 has no message expiry, so a command that is queued for a device outlasts its authority",
      ),
    ...entries.flatMap((entry) => judgeReports(entry, seen)),
  ].filter((each) => typeof each === "object");
}

function onlooker(inputs: Set<string>): Machine {
  const ignore = () => undefined;
  return {
    name: "",
    topic: fill,
    report(state) {
      for (const [input, value] of Object.entries(state)) if (value !== undefined) inputs.add(input);
    },
    readBack(values) {
      if ([...values].length > 0) inputs.add("setpoints");
    },
    present: ignore,
    arrived: ignore,
    ask: ignore,
  };
}

function judgeReports(
  { name: subject, watches, isFleet, devices, safe }: Entry,
  seen: ReadonlyMap<Watch, Seen>,
): Finding[] {
  const findings = watches
    .filter(({ state, tellsPresence }) => state.length > 0 || tellsPresence)
    .map((watch): Finding => {
      const shown = seen.get(watch);
      if (!shown) return { subject, status: "warning", message: `nothing came on ${watch.topic} in ${PROBE_MS} ms` };
      const lacking = watch.state.flatMap(({ reports }) => reports).filter((input) => !shown.inputs.has(input));
      if (lacking.length > 0)
        return {
          subject,
          status: "warning",
          message: `what came on ${watch.topic} gave no fresh ${lacking.join(" or ")}`,
        };
      if (!isFleet || shown.devices.has(undefined))
        return { subject, status: "ok", message: `reports come on ${watch.topic}` };
      const silent = devices?.filter((device) => !shown.devices.has(device)) ?? [];
      const message = `reports come on ${watch.topic} from ${shown.devices.size} of ${devices?.length ?? "its"} devices`;
      if (silent.length === 0) return { subject, status: "ok", message };
      return {
        subject,
        status: "warning",
        message: `${message}; none came from ${silent.slice(0, 5).join(", ")}${silent.length > 5 ? " and others" : ""}`,
      };
    });
  return safe.length > 0
    ? findings
    : [...findings, { subject, status: "warning", message: "it has no safe payload, so an e-stop sends it nothing" }];
}
