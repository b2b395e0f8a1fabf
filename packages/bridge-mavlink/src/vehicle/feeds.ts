import { definitionOf } from "@sint/mavlink-wire";
import type { Sender } from "./sender.js";
import type { Telemetry } from "./telemetry.js";

/** The messages that SINT judges by, and how often it wants each, in ms. */
export const FEEDS: ReadonlyMap<string, number> = new Map([
  ["GLOBAL_POSITION_INT", 100],
  // A takeover has to be seen before the next hold is sent over it.
  ["HEARTBEAT", 200],
  ["LOCAL_POSITION_NED", 200],
  ["EXTENDED_SYS_STATE", 500],
  ["MISSION_CURRENT", 500],
  ["HOME_POSITION", 1000],
]);
const ASK_AGAIN_MS = 1000;
/** Another ground station may change a parameter unseen. */
const READ_AGAIN_MS = 30_000;

/** Keeps a vehicle sending what SINT needs. */
export class Feeds {
  #askedAtMs = -Infinity;
  #readAtMs = -Infinity;

  constructor(
    private readonly telemetry: Telemetry,
    private readonly sender: Sender,
  ) {}

  /** `all` is for when the rates may have been changed. Otherwise it asks only for what is late. */
  ask(all: boolean): void {
    const { telemetry, sender } = this;
    const nowMs = performance.now();
    if (!telemetry.autopilot || (!all && nowMs - this.#askedAtMs < ASK_AGAIN_MS)) return;
    this.#askedAtMs = nowMs;
    for (const [name, periodMs] of FEEDS) {
      if (all || telemetry.ageMs(name) > 2 * periodMs)
        void sender.command("MAV_CMD_SET_MESSAGE_INTERVAL", {
          param1: definitionOf(name)?.id ?? 0,
          param2: 1000 * periodMs,
        });
    }
    const isDue = nowMs - this.#readAtMs >= READ_AGAIN_MS;
    if (isDue) this.#readAtMs = nowMs;
    for (const units of Object.values(telemetry.autopilot.parameters)) {
      const names = Object.keys(units);
      const known = names.filter((name) => telemetry.parameters.has(name));
      for (const name of known.length === 0 ? names : isDue ? known : []) sender.readParameter(name);
    }
  }
}
