import type { Login } from "@sint/bridging";
import { isErr, parseStrictJson } from "@sint/core";
import type { WebSocket } from "ws";
import { parse } from "../link/rosbridge.js";
import { Client } from "./client.js";
import { type Premises, Session } from "./session.js";
import { Subscriptions } from "./subscriptions.js";

/** A client that reads slower than this loses topics' messages, as a best-effort subscriber would. */
const MAX_SAMPLE_BACKLOG_BYTES = 4 << 20;
/** One that does not even read its answers is dropped. */
const MAX_BACKLOG_BYTES = 96 << 20;

const PING_MS = 1000;
const MAX_UNANSWERED_PINGS = 5;

/** Takes over a rosbridge client's connection, whose credential has been checked. */
export function serveWebSocket(socket: WebSocket, login: Login, premises: Premises): void {
  const client = new Client(premises.robot.asset, login, {
    send(operation) {
      const isEssential = /^(service_response|action_result)$/.test(Object(operation).op);
      if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
      else if (isEssential || socket.bufferedAmount < MAX_SAMPLE_BACKLOG_BYTES) socket.send(JSON.stringify(operation));
    },
    hold: (isHeld) => (isHeld ? socket.pause() : socket.resume()),
    expel: () => socket.close(1008, "The credential is no longer valid"),
  });
  const subscriptions = new Subscriptions(client, premises.link.feedOfTopics, ({ topic, json }, spelling) => {
    if (socket.bufferedAmount >= MAX_SAMPLE_BACKLOG_BYTES) return;
    socket.send(spelling === topic ? json : JSON.stringify({ ...parse(json), topic: spelling }), { binary: false });
  });
  const session = new Session(client, premises, subscriptions);
  let unanswered = 0;
  const hear = () => {
    unanswered = 0;
  };
  // A stream has its watchdog. A goal would outlive an agent that has lost its power or its network.
  const pinging = setInterval(() => {
    if (!session.goals.isRunning) hear();
    else if (++unanswered > MAX_UNANSWERED_PINGS) session.goals.abandonAll();
    else socket.ping();
  }, PING_MS);
  socket.on("pong", hear);
  socket.on("message", (data) => {
    hear();
    const json = parseStrictJson(data.toString());
    if (isErr(json)) session.garbled(json.failure.message);
    else session.take(json.success);
  });
  socket.on("error", () => undefined);
  socket.on("close", () => {
    clearInterval(pinging);
    session.end();
  });
}
