import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { freePort, ROOT } from "./shell.fixture.js";

const PREFIXES = process.env.AMENT_PREFIX_PATH?.split(":") ?? [];
const programOf = (name, file) => PREFIXES.map((prefix) => join(prefix, "lib", name, file)).find(existsSync);

/** DDS multicasts, so it runs only where there is nothing but loopback. `npm test` makes such a place where ROS is sourced. */
export const HAS_ROS = PREFIXES.length > 0 && Object.keys(networkInterfaces()).join() === "lo";
export const HAS_ROSBRIDGE = HAS_ROS && !!programOf("rosbridge_server", "rosbridge_websocket");

let domains = 0;
/** Each is new, since a node that was killed lingers in the last one's graph. */
export const freshDomain = () => 1 + (domains++ % 100);

/** ROS is built for the system's own Python. */
function python(args, env, stdio) {
  const child = spawn("/usr/bin/python3", args, { env: { ...process.env, ...env }, stdio });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
  });
  return Object.assign(child, { closed });
}

/** An rclpy node. `hear` gets what it says. */
export async function rclpyPeer({ name, domain, env, args = [], isQuiet }, hear) {
  const settings = { PEER_NAME: name, ROS_DOMAIN_ID: domain, ...env };
  const child = python([join(ROOT, "conformance/rclpy/peer.py"), ...args], settings, [
    "pipe",
    "pipe",
    isQuiet ? "ignore" : "inherit",
  ]);
  child.stdin.on("error", () => undefined);
  const lines = createInterface(child.stdout).on("line", (line) => hear(JSON.parse(line)));
  await Promise.race([once(lines, "line"), child.closed.then(() => Promise.reject(new Error(`${name} ended`)))]);
  return {
    send: (operation) => void child.stdin.write(`${JSON.stringify(operation)}\n`),
    isBehind: () => child.stdin.writableLength > 0,
    leave() {
      child.stdin.end();
      return child.closed;
    },
  };
}

/** What a simulated robot needs of ROS, from the real thing. */
export async function rclpyGraph(options) {
  const [handlers, goals] = [new Map(), new Map()];
  const peer = await rclpyPeer({ name: "robot", ...options }, async ({ op, id, topic, service, action, msg, args }) => {
    if (op === "publish") handlers.get(topic)(msg);
    else if (op === "call_service")
      peer.send({ op: "service_response", id, values: await handlers.get(service)(args) });
    else if (op === "cancel_action_goal") goals.get(id)?.onCancel();
    else if (op === "send_action_goal") {
      const feedback = (values) => peer.send({ op: "action_feedback", id, values });
      const end = (status, values = {}) => goals.delete(id) && peer.send({ op: "action_result", id, status, values });
      goals.set(id, { args, feedback, end, onCancel: () => undefined });
      handlers.get(action)(goals.get(id));
    }
  });
  const offer = (op, key) => (name, type, handler, more) => {
    handlers.set(name, handler);
    peer.send({ op, [key]: name, type, ...more });
  };
  return {
    url: "",
    subscribe: offer("subscribe", "topic"),
    serve: offer("advertise_service", "service"),
    act: offer("advertise_action", "action"),
    advertise(topic, type, qos) {
      peer.send({ op: "advertise", topic, type, qos });
      return (msg) => peer.isBehind() || peer.send({ op: "publish", topic, msg });
    },
    close: peer.leave,
  };
}

/** rosbridge_suite with its defaults, and rosapi. Resolves to its address. */
export async function realRosbridge(domain) {
  const port = await freePort();
  const args = ["--ros-args", "-p", `port:=${port}`, "-p", "address:=127.0.0.1"];
  python([programOf("rosapi", "rosapi_node")], { ROS_DOMAIN_ID: domain }, "ignore");
  python([programOf("rosbridge_server", "rosbridge_websocket"), ...args], { ROS_DOMAIN_ID: domain }, "ignore");
  const url = `ws://127.0.0.1:${port}`;
  await vi.waitFor(
    async () => {
      const socket = new WebSocket(url);
      await once(socket, "open");
      socket.send(JSON.stringify({ op: "call_service", service: "/rosapi/subscribers", args: { topic: "/x" } }));
      const [answer] = await once(socket, "message");
      socket.terminate();
      if (!JSON.parse(answer).result) throw new Error("rosapi is not there yet");
    },
    { timeout: 20_000, interval: 100 },
  );
  return url;
}

/** The same agent on either transport. `connect` takes what to call with each operation that it hears. */
async function agentOver(connect, isNative) {
  const [errors, heard, answers] = [[], new Map(), new Map()];
  const wire = await connect((operation) => {
    const { op, id, topic, msg } = operation;
    if (topic === "/sint/status") errors.push(msg.data);
    else if (op === "status" && id === undefined) errors.push(msg);
    else if (op === "publish") heard.get(topic)?.push(msg);
    else if (op !== "status") answers.get(id)?.(operation);
  });
  const advertised = new Set();
  let [count, timer] = [0];
  const ask = (operation, hear) => {
    const id = `ask-${++count}`;
    answers.set(id, hear);
    wire.send({ id, ...operation });
    return id;
  };
  const agent = {
    wire,
    isNative,
    errors,
    said: () => errors.join("\n"),
    advertise(topic, type, qos) {
      advertised.add(topic);
      wire.send(
        isNative
          ? { op: "advertise", topic, type, qos, waits: true }
          : { op: "advertise", topic, type, latch: qos === "latched" },
      );
    },
    publish(topic, type, msg) {
      if (!advertised.has(topic)) agent.advertise(topic, type);
      wire.send({ op: "publish", topic, msg });
    },
    /** At 50 Hz, until told otherwise. */
    stream(topic, type, msg) {
      clearInterval(timer);
      timer = setInterval(() => agent.publish(topic, type, typeof msg === "function" ? msg() : msg), 20);
    },
    fallSilent: () => clearInterval(timer),
    /** Returns the list that its messages go into. */
    subscribe(topic, type, qos) {
      heard.set(topic, []);
      wire.send({ op: "subscribe", topic, type, qos });
      return heard.get(topic);
    },
    call: (service, type, args = {}) =>
      new Promise((resolve) => ask({ op: "call_service", service, type, args }, resolve)),
    graph: () => new Promise((resolve) => ask({ op: "list_graph" }, ({ values }) => resolve(values))),
    /** `status` and `values` are set once it has ended. */
    goal(action, action_type, args) {
      const goal = { feedback: [], cancel: () => wire.send({ op: "cancel_action_goal", id, action }) };
      const id = ask({ op: "send_action_goal", action, action_type, args, feedback: true }, ({ op, status, values }) =>
        op === "action_feedback" ? goal.feedback.push(values) : Object.assign(goal, { status, values }),
      );
      return goal;
    },
    leave() {
      agent.fallSilent();
      return wire.leave();
    },
  };
  onTestFinished(agent.fallSilent);
  return agent;
}

export async function rosbridgeAgent(url) {
  const agent = await agentOver(async (hear) => {
    const socket = new WebSocket(url).on("message", (data) => hear(JSON.parse(data)));
    await once(socket, "open");
    socket.on("error", () => undefined);
    onTestFinished(() => socket.terminate());
    return { send: (operation) => socket.send(JSON.stringify(operation)), leave: () => socket.close() };
  }, false);
  agent.wire.send({ op: "set_level", level: "warning" });
  return agent;
}

export async function rclpyAgent(domain) {
  const agent = await agentOver(
    (hear) => rclpyPeer({ name: "agent", domain, env: { ROS_LOCALHOST_ONLY: "1" } }, hear),
    true,
  );
  await vi.waitUntil(async () => (await agent.graph()).topics.includes("/sint/status"), { timeout: 15_000 });
  agent.subscribe("/sint/status", "std_msgs/msg/String");
  return agent;
}
