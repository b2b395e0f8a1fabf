// A ROS node in a process of its own, since rclnodejs can block or abort. It translates, and judges nothing.
import { constants, setPriority } from "node:os";
import { joinKernel } from "@sint/bridging";
import { messageOf } from "@sint/core";
import type { Opening } from "../native/child-line.js";
import type { Domain } from "../settings.js";
import { toJson } from "./codec.js";
import { DoorEnd } from "./door-end.js";
import { Listeners } from "./listeners.js";
import { MirrorEnd } from "./mirror-end.js";
import type { End, Order } from "./orders.js";
import { RobotEnd } from "./robot-end.js";
import { guarded, joinDomain, type Say } from "./ros.js";

let end: End | undefined;

const say: Say = joinKernel<Order, object>({
  heard: (order) => (order.op === "open" ? void open(order as unknown as Opening) : take(order)),
  silent: () => void end?.stop?.(),
  gone: async () => end?.stop?.(),
});
const take = guarded(say, (order: Order) => end?.take(order));

async function open(opening: Opening): Promise<void> {
  // Before DDS starts its threads, which inherit it: on a busy machine, a camera gives way to commands.
  if (opening.role === "mirror" || opening.role === "topics") setPriority(constants.priority.PRIORITY_LOW);
  try {
    end = await endFor(opening);
    say({ op: "opened" });
  } catch (thrown) {
    const msg = `SINT cannot join the ROS domain: ${messageOf(thrown)}`;
    process.stderr.write(`${msg}\n`);
    say({ op: "status", level: "error", msg }, () => process.exit(1));
  }
}

async function endFor(opening: Opening): Promise<End> {
  switch (opening.role) {
    case "robot":
      return new RobotEnd(await joinDomain("sint", opening.robot, "robot"), opening.interfaces, say);
    case "door":
      return new DoorEnd(await joinDomain("sint_door", opening.agents, "agents"), opening.interfaces, say);
    case "mirror": {
      const robot = opening.robot && (await joinDomain("sint_mirror", opening.robot, "robot"));
      return new MirrorEnd(await joinDomain("sint_mirror", opening.agents, "agents"), robot, say);
    }
    case "state":
      return listen("sint_state", opening.robot, (_topic, message) => ({ msg: toJson(message) }));
    case "topics":
      return listen("sint_topics", opening.robot, (topic, message) => ({
        json: JSON.stringify({ op: "publish", topic, msg: toJson(message) }),
      }));
  }
}

async function listen(name: string, robot: Domain, pack: (topic: string, message: unknown) => object): Promise<End> {
  const listeners = new Listeners(await joinDomain(name, robot, "robot"), say, pack);
  return { take: ({ op, topic, id }) => (op === "subscribe" ? listeners.add(topic, id) : listeners.remove(topic, id)) };
}
