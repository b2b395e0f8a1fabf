import type { Surroundings } from "@sint/bridging";
import { ASSET_NAME, err, fail, isErr, ok, type Result } from "@sint/core";
import { MAX_DEVICES } from "@sint/gate-policy-gateway";
import type { MqttEntry } from "./settings.js";

/** `v001..v500`: the same text around a number, which keeps its width if the first has leading zeros. */
const RANGE = /^(.*?)(\d{1,15})(\D*)\.\.\1(\d{1,15})\3$/;
const TOO_MANY = fail("TOO_LARGE", `a fleet may have ${MAX_DEVICES} devices at most`);

export function isDeviceName(name: string): boolean {
  return ASSET_NAME.test(`fleet.${name}`);
}

export function readDevices(given: NonNullable<MqttEntry["devices"]>, surroundings: Surroundings): Result<string[]> {
  const text = Array.isArray(given) ? ok("") : surroundings.file(given.file);
  if (isErr(text)) return err(text.failure);
  const lines = Array.isArray(given) ? given : text.success.split(/\r\n?|\n/);
  const devices = new Set<string>();
  for (const [index, line] of lines.entries()) {
    const item = line.trim();
    if (item === "" || item.startsWith("#")) continue;
    const place = Array.isArray(given) ? "" : `${given.file}:${index + 1}: `;
    const shown = JSON.stringify(item.slice(0, 80)).replace(
      /[^ -~]/gu,
      (char) => `<U+${char.codePointAt(0)?.toString(16)}>`,
    );
    const [, before = item, first = "", after = "", last = ""] = (item.length <= 260 && RANGE.exec(item)) || [];
    if (!isDeviceName(before + last + after) || before.includes("..") || Number(first) > Number(last)) {
      return fail(
        "INVALID",
        `${place}${shown} is neither one name of letters, digits, _, ., : and -, nor a rising range such as v1..v500`,
      );
    }
    for (let number = Number(first); number <= Number(last); number++) {
      devices.add(before + (first && String(number).padStart(first.length, "0")) + after);
      if (devices.size > MAX_DEVICES) return TOO_MANY;
    }
  }
  return devices.size > 0 ? ok([...devices]) : fail("INVALID", "the list names no device");
}
