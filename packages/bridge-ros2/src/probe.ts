import type { Finding as Subjected } from "@sint/bridging";
import { ODOMETRY, readOdometry } from "./odometry.js";
import { RosbridgeSocket } from "./rosbridge-socket.js";
import { fullType, type Ros2Settings } from "./settings.js";

const PROBE_MS = 2000;
const DAY_MS = 86_400_000;

type Finding = Omit<Subjected, "subject">;

/** Looks at a robot without publishing anything: its rosbridge, its odometry, and its topics' types where rosapi runs. */
export async function probeRobot(settings: Ros2Settings, lockTopic: string | undefined): Promise<Finding[]> {
  const expected = Object.entries({ ...settings.topics, ...(lockTopic && { [lockTopic]: "std_msgs/msg/Bool" }) });
  const types = new Map<unknown, unknown>();
  let reached = false;
  let odometry: ReturnType<typeof readOdometry>;
  await new Promise<void>((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      void socket.close().then(resolve);
    };
    const timer = setTimeout(finish, PROBE_MS);
    const socket = new RosbridgeSocket(settings.device, {
      opened() {
        reached = true;
        if (settings.odometry !== "none") socket.send({ op: "subscribe", topic: settings.odometry, type: ODOMETRY });
        for (const [topic] of expected)
          socket.send({ op: "call_service", id: topic, service: "/rosapi/topic_type", args: { topic } });
      },
      closed: () => undefined,
      received({ op, id, msg, values }) {
        if (op === "service_response") types.set(id, Object(values).type);
        if (op === "publish") odometry ??= readOdometry(msg);
        if (types.size === expected.length && (odometry || settings.odometry === "none")) finish();
      },
    });
  });

  const { host } = new URL(settings.device);
  if (!reached) return [{ status: "failed", message: `no rosbridge answers at ${host}; start it, or correct device` }];
  return [
    { status: "ok", message: `rosbridge answers at ${host}` },
    judgeOdometry(settings.odometry, odometry?.report.position?.frame),
    ...judgeClock(settings, odometry?.stampMs),
    ...expected.map(([topic, type]) => judgeType(topic, fullType(type), types.get(topic))),
  ];
}

function judgeOdometry(topic: string, frame: string | undefined): Finding {
  if (topic === "none")
    return { status: "warning", message: "without odometry, fences and confirmed stops need a sensor" };
  if (frame === undefined) return { status: "failed", message: `no odometry came on ${topic} in ${PROBE_MS} ms` };
  return { status: "ok", message: `${topic} is in the frame "${frame}", which a token's fence must name` };
}

function judgeClock({ simulatedTime }: Ros2Settings, stampMs: number | undefined): Finding[] {
  if (simulatedTime || stampMs === undefined || Math.abs(stampMs - Date.now()) < DAY_MS) return [];
  return [
    { status: "warning", message: "its clock is days from this one; if it is a simulation, set simulatedTime: true" },
  ];
}

function judgeType(topic: string, type: string, found: unknown): Finding {
  if (typeof found !== "string")
    return { status: "warning", message: `the type of ${topic} cannot be checked without rosapi` };
  if (found === "") return { status: "failed", message: `nothing on the robot uses ${topic}` };
  if (fullType(found) === type) return { status: "ok", message: `${topic} takes ${type}` };
  return { status: "failed", message: `the robot has ${topic} as ${found}, not ${type}; correct topics` };
}
