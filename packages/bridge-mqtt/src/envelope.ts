import { err, isErr, makeReading, ok, type Reader } from "@sint/core";
import type { IPublishPacket, QoS } from "mqtt-packet";
import type { Channel } from "./profile.js";

type Properties = NonNullable<IPublishPacket["properties"]>;

/** All of a PUBLISH but its topic and payload, as the ledger has it. */
export interface Envelope {
  readonly qos?: QoS;
  readonly retain?: true;
  readonly will?: true;
  readonly properties?: Omit<Properties, "correlationData" | "topicAlias"> & { readonly correlationData?: string };
  /** The resource of its Response Topic. Null where that topic is not a note. */
  readonly response?: string | null;
  readonly header?: object;
  /** Why the payload could not be decoded. The params are then its text. */
  readonly fault?: string;
}

export function recordable({ correlationData, topicAlias: _alias, ...rest }: Properties): Envelope["properties"] {
  if (correlationData) return { ...rest, correlationData: correlationData.toString("base64") };
  return Object.keys(rest).length > 0 ? rest : undefined;
}

export function sendable({ correlationData, ...rest }: Envelope["properties"] = {}): Properties {
  return correlationData === undefined ? rest : { ...rest, correlationData: Buffer.from(correlationData, "base64") };
}

/** A channel's reader, which also reads what the broker or the device would do because of the envelope. */
export function withEnvelope({ reader, isNote }: Channel): Reader {
  return {
    ...reader,
    read(params, resource, envelope?: Envelope) {
      if (!envelope) return reader.read(params, resource);
      const { fault, retain, will, response } = envelope;
      if (will && !isNote) return err("A command cannot be a Will, since nobody knows when that is sent");
      if (retain && !isNote)
        return err("A command cannot be retained, since the device would get it again at each connection");
      if (retain && params === "") return err("An empty retained payload would erase the topic's message");
      if (fault) return err(fault);
      const read = reader.read(params, resource);
      // A stop leaves without its envelope.
      if (response === undefined || isErr(read) || read.success.kind === "stop") return read;
      // The device would publish there on the agent's behalf.
      if (response === null) return err("A Response Topic must be one of an asset's notes");
      const reading = read.success;
      const parts = [...(reading.parts ?? []), { resource: response, action: "subscribe" }];
      return ok(makeReading(reading.kind, reading.params, { ...reading, parts }));
    },
  };
}
