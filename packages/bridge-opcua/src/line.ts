import type { Delivery } from "@sint/gate-policy-gateway";
import type { Released } from "./batch.js";

const MAX_WAITING = 256;
const SUPERSEDED: Delivery = { status: "failed", detail: "a newer command replaced it", isSuperseded: true };

/** The commands of one request to the PLC. */
export interface Errand {
  readonly all: readonly Released[];
  /** As `performance.now()`. */
  readonly deadlineMs: number;
}

export function fail({ all }: Errand, detail: string): void {
  for (const { settle } of all) settle({ status: "failed", detail });
}

/** Requests that wait for the PLC's answer to the one before. They wait here, where a stop can still void them. */
export class Line {
  /** Oldest first, each with the timer of its deadline. */
  readonly #waiting = new Map<Errand, NodeJS.Timeout>();

  /** Of a stream's backlog only the newest is kept. */
  join(errand: Errand): void {
    const stream = streamOf(errand);
    const older = stream && [...this.#waiting.keys()].find((each) => streamOf(each) === stream);
    if (older) this.#leave(older).all[0]?.settle(SUPERSEDED);
    const expire = () => fail(this.#leave(errand), "the PLC was still busy with an earlier command");
    if (this.#waiting.size >= MAX_WAITING) expire();
    else this.#waiting.set(errand, setTimeout(expire, errand.deadlineMs - performance.now()));
  }

  next(): Errand | undefined {
    const [first] = this.#waiting.keys();
    return first && this.#leave(first);
  }

  #leave(errand: Errand): Errand {
    clearTimeout(this.#waiting.get(errand));
    this.#waiting.delete(errand);
    return errand;
  }
}

function streamOf({ all: [only, other] }: Errand): object | undefined {
  return !other && only?.isStreamed ? only.operation : undefined;
}
