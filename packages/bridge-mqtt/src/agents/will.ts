import { refusalOf } from "@sint/bridging";
import type { IConnectPacket } from "mqtt-packet";
import type { Client } from "./client.js";
import { type Message, translate } from "./message.js";

/** These refusals do not pass with time, as that of an e-stop does. */
const LASTING = ["NO_RULE", "NOT_GRANTED", "UNREADABLE_COMMAND", "MALFORMED_REQUEST"];

/** SINT keeps a Will itself, and puts it to the gateway when it is due. The broker would send it unjudged and unrecorded. */
export class Will {
  readonly #message: Message;
  readonly #delayMs: number;

  constructor(
    private readonly client: Client,
    { topic, payload, qos = 0, retain = false, properties: given }: NonNullable<IConnectPacket["will"]>,
    sessionExpiryS: number,
  ) {
    const { willDelayInterval = 0, ...properties } = given ?? {};
    this.#message = translate(client.door.broker, { topic, payload, qos, retain, properties }, payload.length, true);
    this.#delayMs = 1000 * Math.min(willDelayInterval, sessionExpiryS);
  }

  /** Resolves to why the connection cannot have it. */
  async refusal(): Promise<string | undefined> {
    const { door } = this.client;
    const caller = this.client.caller();
    const foreseen = caller && door.gateway.foresee(caller, this.#message.command);
    if (!caller || !(foreseen instanceof Promise)) return undefined;
    const decision = await foreseen;
    const { code = "", reason } = refusalOf(decision) ?? {};
    if (this.#message.place.channel?.isNote && !LASTING.includes(code)) return undefined;
    door.notices.tell(this.client, caller.tokenId, this.#message.topic, decision);
    return `${code}: ${reason}`;
  }

  /** The connection has ended without a DISCONNECT. */
  fallDue(): void {
    // It may wait for long, so it holds nothing of the connection.
    const [{ door, memory, username }, { command }] = [this.client, this.#message];
    const send = () => {
      const caller = door.gateway.credentials.callerOf(username);
      if (caller) void door.gateway.forward(caller, command);
    };
    if (this.#delayMs > 0) memory.delayWill(this.#delayMs, send);
    else send();
  }
}
