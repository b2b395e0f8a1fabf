import { encodeSegment } from "@sint/core";
import { definitionOf, type Fields } from "@sint/mavlink-wire";
import { isBytewise } from "../parameters.js";
import { FEEDS } from "../vehicle/feeds.js";
import { numberOf } from "./fields.js";
import { plain, type Read } from "./order.js";

/** More would crowd SINT's own feed off a radio. */
const MAX_RATE_HZ = 50;
/** None, terminate, reset, list, open to read, read, checksum, burst read, and list with times. */
const FTP_READS = [0, 1, 2, 3, 4, 5, 14, 15, 16];
const [FTP_OPCODE, FTP_DATA] = [3, 12];
/** ArduPilot serves its storage, its flash and dumps of its memory as files, and its signing key lies in them. */
const SECRET_FILES = /@SYS|storage\.bin|crash_dump|STRG|\.stg|\.bak|secret|signing/i;

export function ftpFault(fields: Fields): string | undefined {
  const payload = fields.payload as number[];
  if (!FTP_READS.includes(payload[FTP_OPCODE] ?? 0)) return "Files can only be listed and read";
  return SECRET_FILES.test(String.fromCharCode(...payload.slice(FTP_DATA)))
    ? "That file may hold the vehicle's signing key"
    : undefined;
}

export const readMessageInterval: Read = (_craft, fields) => {
  const [id, intervalUs] = [numberOf(fields, "param1"), numberOf(fields, "param2")];
  if (!Number.isInteger(id) || !Number.isInteger(intervalUs))
    return "The message's id and its interval must be whole numbers";
  if (intervalUs > 0 && intervalUs < 1e6 / MAX_RATE_HZ)
    return `A message can be asked for at ${MAX_RATE_HZ} Hz at most`;
  const name = definitionOf(id)?.name ?? "";
  const neededMs = FEEDS.get(name);
  return neededMs && !(intervalUs > 0 && intervalUs <= 1000 * neededMs)
    ? `SINT needs ${name} every ${neededMs} ms or more often`
    : plain(fields);
};

export const readDataStream: Read = (_craft, fields) =>
  numberOf(fields, "req_message_rate") > MAX_RATE_HZ
    ? `A stream can be asked for at ${MAX_RATE_HZ} Hz at most`
    : plain(fields);

/** ArduPilot ignores the case of a name, so a rule or a grant on it must too. */
export const readParamSet: Read = ({ autopilot, part }, fields) => {
  const [name, value] = [(fields.param_id as string).toUpperCase(), numberOf(fields, "param_value")];
  if (!/^\w+$/.test(name)) return "A parameter's name has only letters, digits and _";
  const isInteger = isBytewise(fields, autopilot.isPx4);
  if (isInteger ? value !== (value | 0) : Number.isNaN(value))
    return `The value must be ${isInteger ? "an integer of 32 bits" : "a number"}`;
  return plain({ ...fields, param_id: name, param_value: isInteger ? value : Math.fround(value) }, [
    part(`PARAM_SET/${encodeSegment(name)}`),
  ]);
};
