import type { Command } from "@sint/core";
import { commandName, type Definition, decode, type Fields, type Frame } from "@sint/mavlink-wire";
import { readParameter } from "../parameters.js";
import { NOT_OF_A_COMMAND } from "../readers/fields.js";
import { resourceOf } from "../readers/rules.js";
import type { Source } from "../vehicle/sender.js";
import type { Vehicle } from "../vehicle/vehicle.js";

const INT32_MAX = 2 ** 31 - 1;
/** These say something by being 0. */
const KEPT = ["target_system", "target_component", "frame"];

/** A client's message, read whole. Nothing of its bytes is sent on. */
export interface Message {
  /** The message's name, or that of the command which it carries. */
  readonly name: string;
  readonly fields: Fields;
  readonly from: Source;
}

export function messageOf(frame: Frame, definition: Definition, from: Source, isPx4: boolean): Message {
  const { name } = definition;
  const fields = name === "PARAM_SET" ? readParameter(frame, isPx4) : decode(definition, frame.payload);
  if (name === "COMMAND_LONG" || name === "COMMAND_INT")
    return { name: commandName(fields.command as number), fields, from };
  if (name !== "MISSION_ITEM") return { name, fields, from };
  // The older form has degrees as floats.
  const scaled = (degrees: unknown) =>
    degrees === null ? INT32_MAX : Math.round((degrees as number) * (fields.frame === 2 ? 1 : 1e7));
  return { name: "MISSION_ITEM_INT", fields: { ...fields, x: scaled(fields.x), y: scaled(fields.y) }, from };
}

/** Without the fields that are 0, which the ledger need not hold. */
export function shorn(fields: Fields, without: readonly string[]): Fields {
  const kept: Fields = {};
  for (const name in fields) {
    const value = fields[name] as Fields[string];
    if ((value !== 0 || KEPT.includes(name)) && !without.includes(name)) kept[name] = value;
  }
  return kept;
}

/** A retry comes out the same, whatever it says of being one. */
export function commandOf({ name: asset, settings }: Vehicle, { name, fields, from }: Message): Command {
  const params = shorn(fields, name.startsWith("MAV_CMD_") ? NOT_OF_A_COMMAND : []);
  const { target_system, ...unaddressed } = params;
  return {
    resource: resourceOf(asset, name),
    action: "send",
    params: target_system === settings.systemId ? unaddressed : params,
    envelope: from,
  };
}
