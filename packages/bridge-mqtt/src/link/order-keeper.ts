import type { BrokerLink } from "./broker-link.js";
import type { Letter } from "./outbox.js";

/**
 * Keeps one asset's commands in order across the link's two connections: one waits until the other's have ended. A safe
 * command waits for nothing.
 */
export class OrderKeeper {
  #underWay = 0;
  #bySide = false;
  #safeUnderWay = 0;
  /** The safe commands that have yet to leave. */
  readonly #queuedSafe = new Set<string>();
  readonly #waiting: (readonly [letter: Letter, bySide: boolean])[] = [];

  post(link: BrokerLink, letter: Letter, bySide: boolean): void {
    if (this.#waiting.length === 0 && this.#mayLeave(bySide)) this.#send(link, letter, bySide);
    else this.#waiting.push([letter, bySide]);
  }

  /** At QoS 1. Where that would have to wait, it goes at QoS 0 first. */
  sendSafe(link: BrokerLink, topic: string, payload: Buffer | string): void {
    const key = `${topic} ${payload}`;
    if (!link.isClear) link.sendAtOnce(topic, payload);
    if (this.#queuedSafe.has(key)) return;
    this.#queuedSafe.add(key);
    this.#safeUnderWay++;
    let hasLeft = false;
    const left = () => {
      if (!hasLeft) this.#queuedSafe.delete(key);
      hasLeft = true;
    };
    const settle = () => {
      left();
      this.#safeUnderWay--;
      this.#ended(link);
    };
    const packet: Letter["packet"] = { cmd: "publish", topic, payload, qos: 1, retain: false, dup: false };
    link.post({ packet, admits: () => true, left, settle }, false);
  }

  #mayLeave(bySide: boolean): boolean {
    return (this.#underWay === 0 || bySide === this.#bySide) && !(bySide && this.#safeUnderWay > 0);
  }

  #send(link: BrokerLink, { packet, admits, settle }: Letter, bySide: boolean): void {
    this.#underWay++;
    this.#bySide = bySide;
    const ended: Letter["settle"] = (delivery) => {
      settle(delivery);
      this.#underWay--;
      this.#ended(link);
    };
    link.post({ packet, admits, settle: ended }, bySide);
  }

  /** Not from inside the outbox that has just settled a letter. */
  #ended(link: BrokerLink): void {
    if (this.#waiting.length > 0) queueMicrotask(() => this.#sendWaiting(link));
  }

  #sendWaiting(link: BrokerLink): void {
    for (let next = this.#waiting[0]; next && this.#mayLeave(next[1]); next = this.#waiting[0]) {
      this.#waiting.shift();
      this.#send(link, ...next);
    }
  }
}
