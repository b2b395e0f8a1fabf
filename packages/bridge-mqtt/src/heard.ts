import { plainValue } from "./plain/plain-value.js";

/** A device's message. One that a whole fleet hears is still read once. */
export class Heard {
  readonly atMs = performance.now();
  #value: unknown;

  constructor(
    readonly payload: Buffer,
    /** The broker had stored it, so it may be of any age. */
    readonly retained: boolean,
  ) {}

  /** Its JSON, or else its plain value. */
  get value(): unknown {
    if (this.#value !== undefined) return this.#value;
    const text = this.payload.toString();
    try {
      this.#value = JSON.parse(text);
    } catch {
      this.#value = plainValue(text);
    }
    return this.#value;
  }
}
