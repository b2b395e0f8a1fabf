import type { Fields } from "@sint/mavlink-wire";
import { MAX_ITEMS, MISSION, NOT_OF_AN_ITEM } from "../readers/mission.js";
import type { Item } from "../readers/mission-items.js";
import type { Vehicle } from "../vehicle/vehicle.js";
import type { Client } from "./client.js";
import { type Message, shorn } from "./translate.js";

// MAV_MISSION_RESULT
export const MISSION_RESULT = { accepted: 0, error: 1, noSpace: 4, denied: 14 } as const;
const ASK_AGAIN_MS = 500;
const MAX_ASKS = 10;

interface Upload {
  readonly start: Message;
  readonly count: number;
  readonly items: Item[];
  readonly timer: NodeJS.Timeout;
  asks: number;
  next?: Message;
  /** Set once the gateway has answered, for a client that missed that and sends its last item again. */
  result?: number;
}

export function answerMission(client: Client, vehicle: Vehicle, { from, fields }: Message, type: number): void {
  client.answer(vehicle, "MISSION_ACK", {
    target_system: from.system,
    target_component: from.component,
    type,
    mission_type: fields.mission_type ?? 0,
  });
}

/** Plays the vehicle's part in a client's uploads, so that a mission is judged whole before any of it leaves. */
export class Uploads {
  readonly #uploads = new Map<Vehicle, Upload>();

  constructor(private readonly client: Client) {}

  /** A MISSION_COUNT, or a MISSION_CLEAR_ALL, which is an upload of nothing. */
  start(vehicle: Vehicle, start: Message): void {
    const count = (start.fields.count as number | undefined) ?? 0;
    const earlier = this.#uploads.get(vehicle);
    // The gateway has that one, and will answer for it. What is not its retry comes next.
    if (earlier && earlier.items.length === earlier.count && earlier.result === undefined) {
      if (count > 0 || JSON.stringify(start) !== JSON.stringify(earlier.start)) earlier.next = start;
      return;
    }
    this.#end(vehicle);
    if (count > MAX_ITEMS) {
      answerMission(this.client, vehicle, start, MISSION_RESULT.noSpace);
      return;
    }
    const upload: Upload = {
      start,
      count,
      items: [],
      asks: 0,
      timer: setInterval(() => this.#remind(vehicle, upload), ASK_AGAIN_MS),
    };
    this.#uploads.set(vehicle, upload);
    void this.#advance(vehicle, upload);
  }

  /** False for an item that belongs to no upload. */
  takes(vehicle: Vehicle, { fields }: Message): boolean {
    const upload = this.#uploads.get(vehicle);
    const isFlownAtOnce = fields.current === 2 || fields.current === 3;
    if (!upload || isFlownAtOnce || fields.mission_type !== upload.start.fields.mission_type) return false;
    if (upload.result !== undefined) answerMission(this.client, vehicle, upload.start, upload.result);
    else if (fields.seq === upload.items.length && upload.items.length < upload.count) {
      upload.items.push(shorn(fields, NOT_OF_AN_ITEM));
      upload.asks = 0;
      upload.timer.refresh();
      void this.#advance(vehicle, upload);
    }
    return true;
  }

  /** For the client's own MISSION_ACK. False if it ends no upload, and so may end a download. */
  cancels(vehicle: Vehicle): boolean {
    const upload = this.#uploads.get(vehicle);
    const isGathering = upload !== undefined && upload.items.length < upload.count;
    if (isGathering) this.#end(vehicle);
    return isGathering;
  }

  async #advance(vehicle: Vehicle, upload: Upload): Promise<void> {
    const { start, items, count } = upload;
    const { target_system = 0, mission_type = 0 } = start.fields;
    if (items.length < count) {
      const { system, component } = start.from;
      this.client.answer(vehicle, "MISSION_REQUEST_INT", {
        target_system: system,
        target_component: component,
        seq: items.length,
        mission_type,
      });
      return;
    }
    const fields = { target_system, mission_type, items } as unknown as Fields;
    const execution = await this.client.forward(vehicle, { ...start, name: MISSION, fields });
    const own = execution?.outcome ? MISSION_RESULT.error : MISSION_RESULT.denied;
    upload.result = (execution?.result as number | undefined) ?? own;
    upload.asks = 0;
    answerMission(this.client, vehicle, start, upload.result);
    if (upload.next && execution && this.client.caller()) this.start(vehicle, upload.next);
  }

  #remind(vehicle: Vehicle, upload: Upload): void {
    const isGathering = upload.items.length < upload.count;
    if ((isGathering || upload.result !== undefined) && ++upload.asks > MAX_ASKS) this.#end(vehicle);
    else if (isGathering) void this.#advance(vehicle, upload);
  }

  #end(vehicle: Vehicle): void {
    clearInterval(this.#uploads.get(vehicle)?.timer);
    this.#uploads.delete(vehicle);
  }

  close(): void {
    for (const vehicle of this.#uploads.keys()) this.#end(vehicle);
  }
}
