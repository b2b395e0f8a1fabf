import type { BrokerLink } from "./broker-link.js";
import type { Letter } from "./outbox.js";

/** Keeps one asset's commands in order across the link's two connections: one waits until the other's have ended. */
export class OrderKeeper {
  #underWay = 0;
  #bySide = false;
  readonly #waiting: (readonly [letter: Letter, bySide: boolean])[] = [];

  post(link: BrokerLink, letter: Letter, bySide: boolean): void {
    if (this.#waiting.length === 0 && this.#mayLeave(bySide)) this.#send(link, letter, bySide);
    else this.#waiting.push([letter, bySide]);
  }

  #mayLeave(bySide: boolean): boolean {
    return this.#underWay === 0 || bySide === this.#bySide;
  }

  #send(link: BrokerLink, { packet, admits, settle }: Letter, bySide: boolean): void {
    this.#underWay++;
    this.#bySide = bySide;
    const ended: Letter["settle"] = (delivery) => {
      settle(delivery);
      // Not from inside the outbox that has just settled it.
      if (--this.#underWay === 0 && this.#waiting.length > 0) queueMicrotask(() => this.#sendWaiting(link));
    };
    link.post({ packet, admits, settle: ended }, bySide);
  }

  #sendWaiting(link: BrokerLink): void {
    for (let next = this.#waiting[0]; next && this.#mayLeave(next[1]); next = this.#waiting[0]) {
      this.#waiting.shift();
      this.#send(link, ...next);
    }
  }
}
