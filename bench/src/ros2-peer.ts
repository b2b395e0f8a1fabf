// The processes around a robot: an agent, the floor of a durable bridge, and a camera with its viewer on either transport.
import { randomBytes } from "node:crypto";
import { fdatasyncSync, openSync, writeSync } from "node:fs";
import { RosbridgeServer } from "@sint/simulators";
import { WebSocket } from "ws";
import { BenchNode, DOMAINS, TWIST } from "./ros2-node.js";

const IMAGE = ["/image", "sensor_msgs/msg/Image"] as const;
const FRAME = { height: 480, width: 640, encoding: "rgb8", step: 1920 };
const FRAME_MS = 1000 / 30;
const pixels = randomBytes(FRAME.height * FRAME.step);
const frames = { sent: 0, seen: 0 };

function film(publish: () => void): void {
  setInterval(() => {
    frames.sent++;
    publish();
  }, FRAME_MS);
}

const ROLES: Record<string, () => Promise<(order: never) => void>> = {
  async agent() {
    const publishers = new Map<number, { publish(message: unknown): void }>();
    for (const domain of Object.values(DOMAINS))
      publishers.set(domain, (await BenchNode.join(domain)).advertise("/cmd_vel", TWIST));
    return ([domain, x]: [number, number]) => publishers.get(domain)?.publish({ linear: { x } });
  },
  async relay() {
    const [file, robot] = [
      openSync("relay.log", "w"),
      (await BenchNode.join(DOMAINS.robot)).advertise("/cmd_vel", TWIST),
    ];
    (await BenchNode.join(DOMAINS.relayed)).subscribe("/cmd_vel", TWIST, (message) => {
      writeSync(file, JSON.stringify(message), 0);
      fdatasyncSync(file);
      robot.publish(message);
    });
    return () => undefined;
  },
  async "native camera"() {
    const camera = (await BenchNode.join(DOMAINS.robot)).advertise(...IMAGE);
    (await BenchNode.join(DOMAINS.agents)).subscribe(...IMAGE, () => frames.seen++, true);
    film(() => camera.publish({ ...FRAME, data: pixels }));
    return () => process.send?.(frames);
  },
  async "rosbridge camera"() {
    const server = await RosbridgeServer.start(Number(process.argv[3]));
    const [camera, data] = [server.advertise(...IMAGE), pixels.toString("base64")];
    film(() => camera({ ...FRAME, data }));
    return ({ endpoint }: { endpoint?: string }) => {
      const viewer = endpoint ? new WebSocket(endpoint, { skipUTF8Validation: true }) : undefined;
      viewer?.on("open", () => viewer.send(JSON.stringify({ op: "subscribe", topic: IMAGE[0] })));
      viewer
        ?.on("message", (frame: Buffer) => frame.length > data.length && frames.seen++)
        .on("error", () => undefined);
      process.send?.(frames);
    };
  },
};

const take = await ROLES[process.argv[2] as string]?.();
process.on("message", (order) => take?.(order as never)).on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.send?.("ready");
