import { refusalOf, type Turns } from "@sint/bridging";
import { BoundedMap, type Command } from "@sint/core";
import type { BoundCaller, PolicyGateway } from "@sint/gate-policy-gateway";
import type { Refusal, Standing } from "../messages.js";
import { formatNodeName, type NodeName, resourceOf } from "../node-names.js";

const MAX_KNOWN = 100_000;
/** A node that was refused is asked about again after this, so that a client which polls it does not fill the ledger. */
const RETRY_MS = 5000;

/** Has each read decided. The nodes of one request that the token grants share a decision, and so a record. */
export class Reads {
  /** By token and node: true where it passed when last tried. It only sorts the nodes, and allows nothing. */
  readonly #known = new BoundedMap<string, true | { readonly refusal: Refusal; readonly untilMs: number }>(MAX_KNOWN);

  constructor(
    private readonly gateway: PolicyGateway,
    private readonly asset: string,
    private readonly turns: Turns,
  ) {}

  async decide(caller: BoundCaller, nodes: readonly NodeName[]): Promise<Standing["refusals"]> {
    const keys = nodes.map((node) => `${caller.tokenId} ${node[0].length} ${node[0]}${node[1]}`);
    const refusals: (Refusal | undefined | Promise<Refusal | undefined>)[] = [];
    const together: number[] = [];
    for (const [index, node] of nodes.entries()) {
      const key = keys[index] as string;
      const known = this.#known.get(key);
      if (typeof known === "object" && performance.now() < known.untilMs) refusals[index] = known.refusal;
      else if (known === true || nodes.length === 1) together.push(index);
      else {
        await this.turns.next();
        const foreseen = this.gateway.foresee(caller, this.#command([node]));
        if (foreseen instanceof Promise)
          refusals[index] = foreseen.then((decision) => this.#note(key, refusalOf(decision)));
        else together.push(index);
      }
    }
    if (together.length > 0) {
      await this.turns.next();
      const command = this.#command(together.map((index) => nodes[index] as NodeName));
      const refusal = refusalOf(await this.gateway.forward(caller, command, { deliver: false }));
      for (const index of together) refusals[index] = this.#note(keys[index] as string, refusal, together.length === 1);
    }
    return (await Promise.all(refusals)).flatMap((refusal, index) => (refusal ? [[index, refusal] as const] : []));
  }

  #note(key: string, refusal: Refusal | undefined, isOwn = true): Refusal | undefined {
    if (!refusal) this.#known.set(key, true);
    else if (isOwn && refusal.code === "NOT_GRANTED")
      this.#known.set(key, { refusal, untilMs: performance.now() + RETRY_MS });
    else this.#known.delete(key);
    return refusal;
  }

  #command([first, ...others]: readonly NodeName[]): Command {
    const also = others.map((node) => formatNodeName(node, first?.[0]));
    const params = also.length > 0 ? { also } : undefined;
    return { resource: resourceOf(this.asset, first as NodeName), action: "read", params };
  }
}
