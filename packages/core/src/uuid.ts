let [lastMs, lastPrefix] = [Number.NaN, ""];

/** RFC 9562 section 5.7: 48 bits of Unix time, then the random bits of a v4 UUID under the version digit 7. */
export function generateUUIDv7(timeMs: number = Date.now()): string {
  if (timeMs !== lastMs) {
    const time = Math.floor(timeMs).toString(16).padStart(12, "0");
    [lastMs, lastPrefix] = [timeMs, `${time.slice(0, 8)}-${time.slice(8)}-7`];
  }
  return lastPrefix + crypto.randomUUID().slice(15);
}

/** Up to seven lower-case hex digits, from `start` up to `end`, as a number. */
export function hexValue(text: string, start: number, end: number): number {
  let value = 0;
  for (let i = start; i < end; i++) {
    const char = text.charCodeAt(i);
    value = (value << 4) | ((char & 15) + (char >> 6) * 9);
  }
  return value;
}

export function uuidTimeMs(id: string): number {
  return hexValue(id, 0, 7) * 0x100000 + ((hexValue(id, 7, 8) << 16) | hexValue(id, 9, 13));
}
