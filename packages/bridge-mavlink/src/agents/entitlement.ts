import { refusalOf } from "@sint/bridging";
import type { BoundCaller, PolicyGateway } from "@sint/gate-policy-gateway";
import { resourceOf } from "../readers/rules.js";

const EVERYTHING = "**";
/** A refusal that may pass, such as one for overload, is asked about again after this. */
const RETRY_MS = 5000;

/** The gateway's decisions on which of one vehicle's messages one token may read. */
export class Entitlement {
  /** By name: true where it is allowed, and otherwise until when it is not. */
  readonly #verdicts = new Map<string, true | number>();

  constructor(
    private readonly gateway: PolicyGateway,
    private readonly caller: BoundCaller,
    private readonly asset: string,
  ) {
    this.#allows(EVERYTHING);
  }

  /** A message with no name is only for a token that may read them all. What comes before its decision is dropped. */
  allows(name: string | undefined): boolean {
    if (!this.gateway.tokens.isLive(this.caller.tokenId)) return false;
    if (this.#allows(EVERYTHING)) return true;
    return name !== undefined && this.#verdicts.get(EVERYTHING) === Infinity && this.#allows(name);
  }

  #allows(name: string): boolean {
    const verdict = this.#verdicts.get(name) ?? 0;
    if (verdict === true || performance.now() < verdict) return verdict === true;
    this.#verdicts.set(name, performance.now() + RETRY_MS);
    const command = { resource: resourceOf(this.asset, name), action: "subscribe", params: undefined };
    void this.gateway.forward(this.caller, command, { deliver: false }).then((decision) => {
      const code = refusalOf(decision)?.code;
      if (!code) this.#verdicts.set(name, true);
      else if (code === "NOT_GRANTED" || (code === "APPROVAL_NEEDED" && name === EVERYTHING))
        this.#verdicts.set(name, Infinity);
    });
    return false;
  }
}
