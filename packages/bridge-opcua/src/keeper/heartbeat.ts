import { Pulse } from "@sint/bridging";
import type { NodeName } from "../node-names.js";
import type { Upstream } from "../stack/upstream.js";
import { isAmong, NUMBER_TYPES } from "../values.js";
import { run } from "./jobs.js";

/** The smallest integer holds it. */
const LAST_COUNT = 127;

/** A node that changes for as long as the gateway is healthy: a Boolean flips, and a number counts from 1 to 127. */
export class Heartbeat {
  #type: string | undefined;
  #beats = 0;
  #isBusy = false;

  constructor(
    private readonly plc: Upstream,
    private readonly node: NodeName,
  ) {}

  async beat(): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const { plc, node } = this;
    if (!this.#type) {
      const read = await run(plc, { reads: [node] }, Pulse.SILENCE_MS);
      const { type = "" } = ("answers" in read && read.answers[0]?.values?.[0]) || {};
      if (type === "Boolean" || isAmong(NUMBER_TYPES, type)) this.#type = type;
    }
    const type = this.#type;
    const value = type === "Boolean" ? this.#beats++ % 2 === 0 : (this.#beats++ % LAST_COUNT) + 1;
    if (type) await run(plc, { writes: [{ node, value: { type, value } }] }, Pulse.SILENCE_MS);
    this.#isBusy = false;
  }
}
