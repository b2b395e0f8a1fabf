import { once } from "node:events";
import { createServer } from "node:net";
import { generate, parser } from "mqtt-packet";
import { expect, it, onTestFinished } from "vitest";
import { BrokerLink } from "./broker-link.js";
import { OrderKeeper } from "./order-keeper.js";

/** A broker with room for two messages, which acknowledges none until it is told to. */
async function slowBroker() {
  const [got, owed] = [[], []];
  const server = createServer((socket) => {
    const send = (packet) => socket.write(generate(packet, { protocolVersion: 5 }));
    const reader = parser({ protocolVersion: 5 }).on("packet", ({ cmd, payload, qos, messageId }) => {
      if (cmd === "connect") send({ cmd: "connack", reasonCode: 0, properties: { receiveMaximum: 2 } });
      if (cmd === "pingreq") send({ cmd: "pingresp" });
      if (cmd === "publish") got.push(`${payload}@${qos}`);
      if (qos === 1 && cmd === "publish") owed.push(() => send({ cmd: "puback", messageId, reasonCode: 0 }));
    });
    socket.on("data", (chunk) => reader.parse(chunk)).on("error", () => undefined);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = new URL(`mqtt://127.0.0.1:${server.address().port}`);
  const link = new BrokerLink({ url, version: 5, tls: {} }, [], { changed: () => undefined, heard: () => undefined });
  onTestFinished(() => link.close().then(() => server.close()));
  await expect.poll(() => link.isUp).toBe(true);
  const keeper = new OrderKeeper();
  return {
    sees: (...texts) => expect.poll(() => got, { interval: 1 }).toEqual(texts),
    acknowledge: (text) => owed[got.filter((each) => each.endsWith("@1")).indexOf(text)](),
    stop: () => keeper.sendSafe(link, "t", "stop"),
    note: (payload) =>
      link.post(
        { packet: { cmd: "publish", topic: "n", payload, qos: 0 }, admits: () => true, settle: () => undefined },
        true,
      ),
    command: (payload, qos = 1) =>
      new Promise((settle) =>
        keeper.post(
          link,
          { packet: { cmd: "publish", topic: "t", payload, qos }, admits: () => true, settle },
          qos === 2,
        ),
      ),
  };
}

it("sends a stop ahead of a full window, and again behind a command while its first copy is unanswered", async () => {
  const broker = await slowBroker();
  const sent = [broker.command("a"), broker.command("b")];
  broker.stop();
  await broker.sees("a@1", "b@1", "stop@0");
  for (const text of ["a@1", "b@1"]) broker.acknowledge(text);
  await Promise.all(sent);
  void broker.command("go", 0);
  broker.stop();
  await broker.sees("a@1", "b@1", "stop@0", "stop@1", "go@0", "stop@1");
});

it("lets no command at QoS 2 pass a stop that the broker has yet to take", async () => {
  const broker = await slowBroker();
  broker.stop();
  await broker.sees("stop@1");
  void broker.command("go", 2);
  broker.note("later");
  await broker.sees("stop@1", "later@0");
  broker.acknowledge("stop@1");
  await broker.sees("stop@1", "later@0", "go@2");
});
