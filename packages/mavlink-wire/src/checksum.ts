/** CRC-16/MCRF4XX, a byte at a time. */
const TABLE = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0x8408 : crc >>> 1;
  return crc;
});
/** No two entries have the same high byte. */
const BY_HIGH_BYTE = new Uint8Array(256);
for (const [index, entry] of TABLE.entries()) BY_HIGH_BYTE[entry >>> 8] = index;

export function extend(crc: number, byte: number): number {
  return (crc >>> 8) ^ (TABLE[(crc ^ byte) & 0xff] as number);
}

export function checksumOf(bytes: Buffer, from: number, to: number): number {
  let crc = 0xffff;
  for (let at = from; at < to; at++) crc = extend(crc, bytes[at] as number);
  return crc;
}

/** The only last byte that could take `crc` to `wanted`. For a damaged frame it does so one time in 256. */
export function lastByte(crc: number, wanted: number): number {
  return (BY_HIGH_BYTE[wanted >>> 8] as number) ^ (crc & 0xff);
}
