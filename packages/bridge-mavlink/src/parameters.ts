import { type Definition, decode, type Fields, type Packet, packetOf } from "@sint/mavlink-wire";

const REAL32 = 9;

// ArduPilot casts every parameter to a float. PX4 puts an integer's own four bytes where the float is, and as a float
// those may be a NaN that does not survive being read.

/** The fields of a PARAM_SET or a PARAM_VALUE, with the number that this autopilot means. */
export function readParameter({ definition, payload }: Packet, isPx4: boolean): Fields {
  const fields = decode(definition as Definition, payload);
  if (isBytewise(fields, isPx4)) fields.param_value = Buffer.concat([payload], 4).readInt32LE();
  return fields;
}

export function isBytewise(fields: Fields, isPx4: boolean): boolean {
  return isPx4 && fields.param_type !== REAL32;
}

export function writeParameter(fields: Fields, isPx4: boolean): Packet {
  const packet = packetOf("PARAM_SET", fields);
  if (isBytewise(fields, isPx4)) packet.payload.writeInt32LE(fields.param_value as number);
  return packet;
}
