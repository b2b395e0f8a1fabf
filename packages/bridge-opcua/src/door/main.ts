// The process that agents' OPC UA clients connect to, for one PLC. It sends that PLC no command.
import { joinKernel } from "@sint/bridging";
import { messageOf } from "@sint/core";
import type { DoorPlan, FromDoor, ToDoor } from "../messages.js";
import { Door } from "./door.js";
import type { Ask } from "./visitor.js";

const waiting = new Map<number, (reply: never) => void>();
let lastId = 0;
let door: Door | undefined;

const ask: Ask = (name, question) =>
  new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    tell({ type: "ask", id: lastId, name, question: question as never });
  });

async function open(plan: DoorPlan): Promise<void> {
  try {
    door = new Door(plan, ask);
    tell({ type: "listening", port: await door.open() });
  } catch (thrown) {
    const isBusy = /EADDRINUSE/.test(messageOf(thrown));
    tell({
      type: "failed",
      message: isBusy ? `${plan.port} is in use; free it, or choose another` : messageOf(thrown),
    });
    process.disconnect?.();
  }
}

const tell: (message: FromDoor) => void = joinKernel<ToDoor, FromDoor>({
  heard(message) {
    if (message.type === "plan") void open(message.plan);
    else if (message.type === "link") door?.linkChanged(message.isUp);
    else {
      waiting.get(message.id)?.(message.reply as never);
      waiting.delete(message.id);
    }
  },
  gone: async () => door?.close(),
});
