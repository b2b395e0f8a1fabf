import { once } from "node:events";
import { connect } from "node:net";
import { generate, parser } from "mqtt-packet";
import { expect, onTestFinished } from "vitest";

/** A bare socket, for what no library would send, or not at that moment. It answers nothing by itself. */
export async function rawMqtt({ port, username, password }, hello = {}) {
  const { protocolVersion = 5 } = hello ?? {};
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  const heard = [];
  const reader = parser({ protocolVersion }).on("packet", (packet) => heard.push(packet));
  socket.on("data", (chunk) => reader.parse(chunk)).on("error", () => undefined);
  onTestFinished(() => socket.destroy());
  await once(socket, "connect");
  const encode = (packet) => (Buffer.isBuffer(packet) ? packet : generate(packet, { protocolVersion }));
  let taken = 0;
  const client = {
    socket,
    heard,
    encode,
    send: (...packets) => socket.write(Buffer.concat(packets.map(encode))),
    /** The next packet that has not been looked at. */
    async next() {
      await expect.poll(() => heard.length, { interval: 1 }).toBeGreaterThan(taken);
      return heard[taken++];
    },
    ask(packet) {
      client.send(packet);
      return client.next();
    },
    closed: () => expect.poll(() => socket.closed).toBe(true),
  };
  if (hello)
    client.connack = await client.ask({
      cmd: "connect",
      protocolVersion,
      clientId: "raw",
      username,
      password,
      ...hello,
    });
  return client;
}

export const publish = (topic, payload, more) => ({ cmd: "publish", topic, payload, qos: 1, messageId: 1, ...more });
export const subscribe = (...topics) => ({
  cmd: "subscribe",
  messageId: 9,
  subscriptions: topics.map((topic) => ({ topic, qos: 1 })),
});
