import { type Fields, type Frame, type Packet, packetOf } from "@sint/mavlink-wire";
import type { Autopilot, Numbers } from "./autopilot.js";

const [INT32, REAL32] = [6, 9];

/** The vehicle's side of the parameter and mission protocols. */
export class Stores {
  /** Its fence and its rally points, by mission type. */
  readonly lists = new Map<number, Numbers[]>();
  #upload: { readonly count: number; readonly type: number; readonly items: Numbers[] } | undefined;

  constructor(
    private readonly autopilot: Autopilot,
    private readonly send: (packet: Packet) => void,
  ) {}

  take(name: string, fields: Numbers, frame: Frame): void {
    const { autopilot } = this;
    const { mission_type = 0, seq = 0, count = 0, param_index = -1 } = fields;
    const names = Object.keys(autopilot.parameters);
    const id = autopilot.isPx4 ? String(fields.param_id) : String(fields.param_id).toUpperCase();
    const reply = (message: string, more: Fields) =>
      this.send(
        packetOf(message, { ...more, mission_type, target_system: frame.system, target_component: frame.component }),
      );
    const stored = mission_type === 0 ? autopilot.items : (this.lists.get(mission_type) ?? []);
    if (name === "PARAM_REQUEST_LIST") for (const each of names) this.#tell(each);
    else if (name === "PARAM_REQUEST_READ") this.#tell(names[param_index] ?? id);
    else if (name === "PARAM_SET" && names.includes(id)) {
      autopilot.parameters[id] = this.#isBytewise(id) ? frame.payload.readInt32LE() : (fields.param_value as number);
      this.#tell(id);
    } else if (name === "MISSION_REQUEST_LIST") reply("MISSION_COUNT", { count: stored.length });
    else if (name.startsWith("MISSION_REQUEST") && stored[seq]) reply("MISSION_ITEM_INT", { ...stored[seq] });
    else if (name === "MISSION_COUNT" || name === "MISSION_CLEAR_ALL")
      this.#upload = { count, type: mission_type, items: [] };
    else if (name === "MISSION_ITEM_INT" && this.#upload?.items.length === seq) this.#upload.items.push(fields);

    const upload = this.#upload;
    if (!upload || !/^MISSION_(COUNT|CLEAR_ALL|ITEM_INT)$/.test(name)) return;
    if (upload.items.length < upload.count) {
      reply("MISSION_REQUEST_INT", { seq: upload.items.length });
      return;
    }
    this.#upload = undefined;
    if (upload.type === 0) {
      autopilot.items = upload.items;
      autopilot.setCurrent(0);
    } else this.lists.set(upload.type, upload.items);
    reply("MISSION_ACK", { type: 0 });
  }

  #isBytewise(id: string): boolean {
    return this.autopilot.isPx4 && this.autopilot.firmware.integers.includes(id);
  }

  #tell(id: string): void {
    const { parameters, firmware } = this.autopilot;
    const [names, value] = [Object.keys(parameters), parameters[id]];
    if (value === undefined) return;
    const param_type = firmware.integers.includes(id) ? INT32 : REAL32;
    const packet = packetOf("PARAM_VALUE", {
      param_id: id,
      param_value: value,
      param_type,
      param_count: names.length,
      param_index: names.indexOf(id),
    });
    if (this.#isBytewise(id)) packet.payload.writeInt32LE(value);
    this.send(packet);
  }
}
