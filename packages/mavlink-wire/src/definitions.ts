import ardupilotmega from "mavlink-mappings/dist/lib/ardupilotmega.js";
import common from "mavlink-mappings/dist/lib/common.js";
import minimal from "mavlink-mappings/dist/lib/minimal.js";
import standard from "mavlink-mappings/dist/lib/standard.js";

export type Scalar = `${"u" | ""}int${8 | 16 | 32 | 64}_t` | "float" | "double" | "char";

export interface Field {
  readonly name: string;
  readonly type: Scalar;
  readonly offset: number;
  readonly size: number;
  /** 0 for what is no array. */
  readonly count: number;
}

export interface Definition {
  readonly id: number;
  readonly name: string;
  readonly crcExtra: number;
  /** In the order of the wire. */
  readonly fields: readonly Field[];
  readonly length: number;
  /** Without the extensions, which MAVLink 1 lacks. */
  readonly baseLength: number;
}

const DEFINITIONS = new Map<number | string, Definition>();
for (const { REGISTRY } of [minimal, standard, common, ardupilotmega]) {
  for (const { MSG_ID: id, MSG_NAME: name, MAGIC_NUMBER: crcExtra, FIELDS } of Object.values(REGISTRY)) {
    const fields = FIELDS.map(({ source, type, offset, size, length }) => ({
      name: source,
      type: type.replace(/\[\]$|_mavlink_version$/, "") as Scalar,
      offset,
      size,
      count: length,
    }));
    const length = fields.reduce((sum, { size, count }) => sum + size * (count || 1), 0);
    const baseLength = FIELDS.find(({ extension }) => extension)?.offset ?? length;
    const definition = { id, name, crcExtra, fields, length, baseLength };
    DEFINITIONS.set(id, definition).set(name, definition);
  }
}

const COMMANDS = Object.entries({ ...common.MavCmd, ...ardupilotmega.MavCmd }).flatMap(([name, id]) =>
  typeof id === "number" ? [[`MAV_CMD_${name}`, id] as const] : [],
);
const COMMAND_IDS = new Map<string, number>(COMMANDS);
const COMMAND_NAMES = new Map<number, string>(COMMANDS.map(([name, id]) => [id, name]));

export function definitionOf(idOrName: number | string): Definition | undefined {
  return DEFINITIONS.get(idOrName);
}

export function commandName(id: number): string {
  return COMMAND_NAMES.get(id) ?? `MAV_CMD_${id}`;
}

export function commandId(name: string): number | undefined {
  return COMMAND_IDS.get(name);
}
