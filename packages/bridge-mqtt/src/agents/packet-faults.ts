import { isUtf8 } from "node:buffer";
import { isErr, validate } from "@sint/core";
import type { IConnectPacket, Packet } from "mqtt-packet";
import { z } from "zod";
import { isFilter, isTopic, TEXT } from "../topics.js";
import type { Published } from "./message.js";

// What MQTT calls a protocol error, and mqtt-packet lets through. A property that is given twice comes as a list.

const SHARE = /^\$share\/([^/+#]+)\/(.+)$/;

const text = z.string().regex(TEXT, "holds a control character, or is not UTF-8");
const topic = z.string().refine(isTopic, "is not a topic");
const [twoBytes, fourBytes] = [z.int().min(0), z.int().min(0)];
// A record's schema would pass over the name `__proto__`.
const userProperties = z
  .custom<object>()
  .refine(
    (pairs) =>
      Object.entries(pairs)
        .flat(2)
        .every((each) => typeof each === "string" && TEXT.test(each)),
    "holds a control character, is not UTF-8, or is cut short",
  )
  .optional();

const ofMessage = {
  payloadFormatIndicator: z.boolean().optional(),
  messageExpiryInterval: fourBytes.optional(),
  contentType: text.optional(),
  responseTopic: topic.optional(),
  correlationData: z.instanceof(Buffer).optional(),
  userProperties,
};

const PROPERTIES: Readonly<Record<string, z.ZodType>> = {
  connect: z.strictObject({
    sessionExpiryInterval: fourBytes.optional(),
    receiveMaximum: twoBytes.min(1).optional(),
    maximumPacketSize: fourBytes.min(1).optional(),
    topicAliasMaximum: twoBytes.optional(),
    requestResponseInformation: z.boolean().optional(),
    requestProblemInformation: z.boolean().optional(),
    authenticationMethod: text.optional(),
    authenticationData: z.instanceof(Buffer).optional(),
    userProperties,
  }),
  will: z.strictObject({ ...ofMessage, willDelayInterval: fourBytes.optional() }),
  publish: z.compile(z.strictObject({ ...ofMessage, topicAlias: twoBytes.optional() })),
  subscribe: z.strictObject({ subscriptionIdentifier: z.int().min(1).optional(), userProperties }),
  disconnect: z.strictObject({
    sessionExpiryInterval: fourBytes.optional(),
    reasonString: z.string().optional(),
    userProperties,
  }),
};

/** 4.8.2: a shared subscription is `$share/GROUP/FILTER`. */
export function splitShare(subscribed: string): { group: string | undefined; filter: string } {
  const [, group, filter = subscribed] = SHARE.exec(subscribed) ?? [];
  return { group, filter };
}

function propertyFault(kind: string, properties: unknown): string | undefined {
  const parsed = properties !== undefined && PROPERTIES[kind] && validate(PROPERTIES[kind], properties);
  return parsed && isErr(parsed) ? `The property ${parsed.failure.message}` : undefined;
}

function messageFault(kind: "publish" | "will", { topic, payload, properties }: Published): string | undefined {
  if (!isTopic(topic) && !(topic === "" && properties?.topicAlias !== undefined)) {
    return "A topic must be UTF-8 with no wildcard or control character, and not empty";
  }
  if (properties?.payloadFormatIndicator && !isUtf8(payload as Buffer))
    return "The payload is not the UTF-8 that it is said to be";
  return propertyFault(kind, properties);
}

function connectFault({ clientId, will }: IConnectPacket): string | undefined {
  if (!TEXT.test(clientId)) return "The client id must be UTF-8 with no control character";
  if ((will?.qos ?? 0) > 2) return "A Will's QoS is 0, 1 or 2";
  return will && messageFault("will", will as Published);
}

function filtersFault(filters: readonly string[]): string | undefined {
  const isSound = (each: string) => isFilter(each) && (!each.startsWith("$share/") || SHARE.test(each));
  return filters.length > 0 && filters.every(isSound) ? undefined : "A topic filter is missing or malformed";
}

export function faultOf(packet: Packet): string | undefined {
  if (packet.messageId !== undefined && packet.messageId < 1) return "A packet id cannot be 0";
  switch (packet.cmd) {
    case "publish":
      return packet.dup && packet.qos === 0 ? "DUP must be 0 at QoS 0" : messageFault("publish", packet);
    case "connect":
      return connectFault(packet) ?? propertyFault("connect", packet.properties);
    case "subscribe":
      return (
        filtersFault(packet.subscriptions.map(({ topic }) => topic)) ?? propertyFault("subscribe", packet.properties)
      );
    case "unsubscribe":
      return filtersFault(packet.unsubscriptions);
    case "disconnect":
      return propertyFault("disconnect", packet.properties);
    case "pingreq":
      return packet.length === 0 ? undefined : "A PINGREQ has no content";
    default:
      return undefined;
  }
}
