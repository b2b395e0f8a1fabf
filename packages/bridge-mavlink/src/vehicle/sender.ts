import { commandId, definitionOf, type Fields, type Heading, type Packet, packetOf } from "@sint/mavlink-wire";
import { type DeviceLink, OWN } from "../link/device-link.js";
import type { Numbers, Telemetry } from "./telemetry.js";

export const ANSWER_MS = 1000;
const CUSTOM_MODE_FLAG = 1;
const ARMED_FLAG = 128;
const MAX_AWAITED = 256;

/** A client has one object for each of its ids, which tells it from another client with the same. */
export type Source = Omit<Heading, "version">;

/** A COMMAND_ACK, and which of the vehicle's components gave it. */
export type Ack = Numbers & { readonly component: number; readonly result: number };

interface Awaited {
  readonly command: number;
  readonly from: Source;
  settle(ack: Ack | undefined): void;
}

/** Addresses messages to one vehicle, and pairs each command with its answer. */
export class Sender {
  /** Oldest first. */
  readonly #awaited = new Set<Awaited>();
  #lent = 0;

  constructor(
    private readonly link: DeviceLink,
    private readonly systemId: number,
    private readonly telemetry: Telemetry,
  ) {}

  /** At 1 it is congested. */
  get load(): number {
    return Math.max(this.link.load, this.#awaited.size / MAX_AWAITED);
  }

  packet(packet: Packet, from?: Source): void {
    this.link.send(this.systemId, packet, from);
  }

  message(name: string, fields: Fields, from?: Source): void {
    this.packet(
      packetOf(name, { target_component: this.telemetry.component, ...fields, target_system: this.systemId }),
      from,
    );
  }

  /** With a `frame` it is a COMMAND_INT. Resolves to undefined if no answer comes. */
  command(name: string, fields: Fields, asker: Source = OWN): Promise<Ack | undefined> {
    const command = commandId(name) as number;
    const from = this.#sourceFor(command, asker);
    this.message("frame" in fields ? "COMMAND_INT" : "COMMAND_LONG", { ...fields, command }, from);
    return new Promise((resolve) => {
      const settle = (ack: Ack | undefined) => {
        clearTimeout(timer);
        this.#awaited.delete(awaited);
        resolve(ack);
      };
      const [awaited, timer] = [{ command, from, settle }, setTimeout(() => settle(undefined), ANSWER_MS).unref()];
      this.#awaited.add(awaited);
    });
  }

  /** An ACK names the command and the ids that sent it. Where two clients have both alike, SINT lends one an id. */
  #sourceFor(command: number, asker: Source): Source {
    for (const { command: other, from } of this.#awaited) {
      if (other !== command || from === asker || from.system !== asker.system || from.component !== asker.component)
        continue;
      this.#lent = (this.#lent % (OWN.component - 1)) + 1;
      return { system: OWN.system, component: this.#lent };
    }
    return asker;
  }

  /** False for an answer that nothing waits for. Older firmware does not say whom it answers. */
  answered(ack: Ack): boolean {
    for (const { command, from, settle } of this.#awaited) {
      const isTheirs =
        !ack.target_system || (ack.target_system === from.system && ack.target_component === from.component);
      if (command !== ack.command || !isTheirs) continue;
      settle(ack);
      return true;
    }
    return false;
  }

  /** Older PX4 arms or disarms by the flag in a change of mode, so that says what is so already. */
  get baseMode(): number {
    return CUSTOM_MODE_FLAG | (this.telemetry.isArmed && this.telemetry.autopilot?.isPx4 ? ARMED_FLAG : 0);
  }

  setMode(mode: number): void {
    const [param2, param3] = this.telemetry.autopilot?.isPx4 ? [(mode >>> 16) & 0xff, mode >>> 24] : [mode, 0];
    void this.command("MAV_CMD_DO_SET_MODE", { param1: this.baseMode, param2, param3 });
  }

  /** It would otherwise take up to a second to come. */
  askHeartbeat(): void {
    void this.command("MAV_CMD_REQUEST_MESSAGE", { param1: definitionOf("HEARTBEAT")?.id ?? 0 });
  }

  readParameter(name: string): void {
    this.message("PARAM_REQUEST_READ", { param_id: name, param_index: -1 });
  }
}
