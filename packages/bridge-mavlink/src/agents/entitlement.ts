import { refusalOf } from "@sint/bridging";
import type { BoundCaller, PolicyGateway } from "@sint/gate-policy-gateway";
import type { Frame } from "@sint/mavlink-wire";
import { resourceOf } from "../readers/rules.js";

const EVERYTHING = "**";
/** A refusal that may pass, such as one for overload, is asked about again after this. */
const RETRY_MS = 5000;
const MAX_WAITING = 64;

/** Lets through those of one vehicle's messages that one token may read. Each name is one decision. */
export class Entitlement {
  /** By name: true where it is allowed, the frames that wait for its decision, or else until when it is refused. */
  readonly #verdicts = new Map<string, true | number | Frame[]>();

  constructor(
    private readonly gateway: PolicyGateway,
    private readonly caller: BoundCaller,
    private readonly asset: string,
    private readonly send: (frame: Frame) => void,
  ) {
    this.#ask(EVERYTHING, []);
  }

  /** A message with no name is only for a token that may read them all. */
  pass(frame: Frame): void {
    const name = this.#verdicts.get(EVERYTHING) === Infinity ? frame.definition?.name : EVERYTHING;
    if (!name || !this.gateway.tokens.isLive(this.caller.tokenId)) return;
    const verdict = this.#verdicts.get(name) ?? 0;
    if (verdict === true) this.send(frame);
    else if (typeof verdict !== "number") verdict.length < MAX_WAITING && verdict.push(frame);
    else if (performance.now() >= verdict) this.#ask(name, [frame]);
  }

  #ask(name: string, waiting: Frame[]): void {
    this.#verdicts.set(name, waiting);
    const command = { resource: resourceOf(this.asset, name), action: "subscribe", params: undefined };
    void this.gateway.forward(this.caller, command, { deliver: false }).then((decision) => {
      const code = refusalOf(decision)?.code;
      const isFinal = code === "NOT_GRANTED" || (code === "APPROVAL_NEEDED" && name === EVERYTHING);
      this.#verdicts.set(name, code ? (isFinal ? Infinity : performance.now() + RETRY_MS) : true);
      for (const frame of waiting) this.pass(frame);
    });
  }
}
