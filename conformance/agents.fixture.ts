import { once } from "node:events";
import { Ros, Topic } from "roslib";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { twist } from "./site.fixture.js";

/** An unmodified roslib client, which knows nothing of SINT but its address. */
export async function roslibAgent(url) {
  const ros = new Ros({ url });
  await new Promise((resolve, reject) => ros.on("connection", resolve).on("error", reject));
  const cmdVel = new Topic({ ros, name: "/cmd_vel", messageType: "geometry_msgs/Twist" });
  let timer;
  const agent = {
    ros,
    sent: 0,
    errors: [],
    /** Streams at 50 Hz until told otherwise. */
    stream(x, z = 0) {
      clearInterval(timer);
      timer = setInterval(() => {
        agent.sent++;
        cmdVel.publish(twist(x, z));
      }, 20);
    },
    fallSilent: () => clearInterval(timer),
  };
  ros.on("status", ({ msg }) => agent.errors.push(msg));
  onTestFinished(() => {
    agent.fallSilent();
    ros.close();
  });
  return agent;
}

/** A bare WebSocket, for what no library would send. */
export async function rawAgent(url, options) {
  const socket = new WebSocket(url, options);
  const heard = [];
  socket.on("message", (data) => heard.push(JSON.parse(data)));
  await once(socket, "open");
  socket.on("error", () => undefined);
  onTestFinished(() => socket.terminate());
  const send = (message) => socket.send(typeof message === "string" ? message : JSON.stringify(message));
  const publish = (msg, more) => send({ op: "publish", topic: "/cmd_vel", msg, ...more });
  const errors = () => heard.filter(({ op, level }) => op === "status" && level === "error").map(({ msg }) => msg);
  return { socket, heard, send, publish, errors };
}
