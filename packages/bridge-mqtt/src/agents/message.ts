import { type Command, isErr } from "@sint/core";
import type { IPublishPacket } from "mqtt-packet";
import type { Broker, Place } from "../broker.js";
import { type Envelope, recordable } from "../envelope.js";
import { bytesOf } from "../plain/payloads.js";

const QOS_0: Envelope = { qos: 0 };
/** Of a payload that cannot be decoded, the ledger keeps this much. */
const SHOWN_BYTES = 1024;

export type Published = Pick<IPublishPacket, "topic" | "payload" | "qos" | "retain" | "properties">;

/** A PUBLISH or a Will, as the gateway is asked about it. */
export interface Message {
  readonly topic: string;
  readonly place: Place;
  readonly command: Command & { readonly envelope: Envelope };
  readonly size: number;
}

export function translate(broker: Broker, published: Published, size: number, will?: true): Message {
  const { topic, qos, retain, properties } = published;
  const [place, payload] = [broker.placeOf(topic), published.payload as Buffer];
  const decoded = place.channel?.decode(payload, place.asset);
  const fault = decoded && isErr(decoded) ? decoded.failure : undefined;
  const { params, header } =
    decoded && !isErr(decoded) ? decoded.success : { params: bytesOf(payload.subarray(0, SHOWN_BYTES)) };
  const response = properties?.responseTopic === undefined ? undefined : broker.placeOf(properties.responseTopic);
  const envelope: Envelope =
    qos === 0 && !(retain || will || properties || header || fault)
      ? QOS_0
      : {
          qos,
          retain: retain || undefined,
          will,
          properties: properties && recordable(properties),
          response: response && (response.channel?.isNote ? response.resource : null),
          header,
          fault,
        };
  return { topic, place, size, command: { resource: place.resource, action: "publish", params, envelope } };
}
