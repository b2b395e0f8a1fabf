import type { IPublishPacket, Packet, QoS } from "mqtt-packet";
import type { Version } from "./packet-stream.js";

// Nearly all traffic is a PUBLISH with no property but its expiry, or a PUBACK of success. mqtt-packet takes several times
// as long over these. Each function gives what it would, or undefined for a packet that has to go to it.

const [PUBLISH, PUBACK] = [0x30, 0x40];
const MESSAGE_EXPIRY = 0x02;

/** `frame` is one whole packet. */
export function readShort(frame: Buffer, version: Version): Packet | undefined {
  const first = frame[0] as number;
  if (first === PUBACK && frame.length === 4 && frame[1] === 2)
    return { cmd: "puback", messageId: frame.readUInt16BE(2) };
  const qos = (first >> 1) & 3;
  if ((first & 0xf0) !== PUBLISH || qos === 3) return undefined;
  let at = 2;
  while ((frame[at - 1] as number) >= 0x80) at++;
  const topicEnd = at + 2 + (((frame[at] as number) << 8) | (frame[at + 1] as number));
  const payloadAt = topicEnd + (qos > 0 ? 2 : 0) + (version === 5 ? 1 : 0);
  if (payloadAt > frame.length || (version === 5 && frame[payloadAt - 1] !== 0)) return undefined;
  return {
    cmd: "publish",
    topic: frame.toString("utf8", at + 2, topicEnd),
    payload: frame.subarray(payloadAt),
    qos: qos as QoS,
    retain: (first & 1) !== 0,
    dup: (first & 8) !== 0,
    messageId: qos > 0 ? frame.readUInt16BE(topicEnd) : undefined,
  };
}

export function writeShort(packet: Packet, version: Version): Buffer | undefined {
  if (packet.cmd === "publish") return writePublish(packet, version);
  if (packet.cmd !== "puback" || (version === 5 && (packet.reasonCode || packet.properties))) return undefined;
  const frame = Buffer.allocUnsafe(4);
  frame.writeUInt32BE((PUBACK << 24) | (2 << 16) | (packet.messageId as number));
  return frame;
}

function writePublish(
  { topic, payload, qos, retain, dup, messageId, properties }: IPublishPacket,
  version: Version,
): Buffer | undefined {
  if (version === 5) for (const name in properties) if (name !== "messageExpiryInterval") return undefined;
  const expiryS = version === 5 ? properties?.messageExpiryInterval : undefined;
  const topicSize = Buffer.byteLength(topic);
  const length =
    2 +
    topicSize +
    (qos > 0 ? 2 : 0) +
    (version === 5 ? 1 : 0) +
    (expiryS === undefined ? 0 : 5) +
    Buffer.byteLength(payload);
  if (length >= 1 << 14) return undefined;
  const frame = Buffer.allocUnsafe(length + (length < 0x80 ? 2 : 3));
  let at = frame.writeUInt8(PUBLISH | (dup ? 8 : 0) | (qos << 1) | (retain ? 1 : 0));
  if (length >= 0x80) at = frame.writeUInt8((length & 0x7f) | 0x80, at);
  at = frame.writeUInt8(length < 0x80 ? length : length >> 7, at);
  at = frame.writeUInt16BE(topicSize, at);
  at += frame.write(topic, at);
  if (qos > 0) at = frame.writeUInt16BE(messageId as number, at);
  if (version === 5) at = frame.writeUInt8(expiryS === undefined ? 0 : 5, at);
  if (expiryS !== undefined) at = frame.writeUInt32BE(expiryS, frame.writeUInt8(MESSAGE_EXPIRY, at));
  if (typeof payload === "string") frame.write(payload, at);
  else frame.set(payload, at);
  return frame;
}
