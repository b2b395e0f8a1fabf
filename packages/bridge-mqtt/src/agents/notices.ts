import type { Execution } from "@sint/core";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { DECISIONS, within } from "../topics.js";
import type { Client } from "./client.js";

/** A client that has fallen this far behind misses notices. */
const MAX_BACKLOG_BYTES = 1 << 20;

export function isForDecisions(filter: string): boolean {
  return filter === "sint/#" || filter === DECISIONS || filter.startsWith(`${DECISIONS}/`);
}

export function reachesDecisions(filter: string, tokenId: string): boolean {
  return within(`${DECISIONS}/${tokenId}`, filter);
}

/** `sint/decisions/TOKEN_ID`, for any connection of that token. It never passes the broker, where others could read it. */
export class Notices {
  /** By agent. */
  readonly #audiences = new Map<string, { readonly clients: Set<Client>; readonly stop: () => void }>();

  constructor(private readonly gateway: PolicyGateway) {}

  join(client: Client): void {
    const { agentId } = client;
    const audience = this.#audiences.get(agentId) ?? {
      clients: new Set(),
      stop: this.gateway.events.listen({ id: agentId }, undefined, ({ type, tokenId, approvalId, status, cause }) => {
        if (type === "approval.end") this.#send(agentId, tokenId as string, { approvalId, status, cause });
      }),
    };
    this.#audiences.set(agentId, audience);
    audience.clients.add(client);
  }

  leave(client: Client): void {
    const audience = this.#audiences.get(client.agentId);
    if (!audience?.clients.delete(client) || audience.clients.size > 0) return;
    audience.stop();
    this.#audiences.delete(client.agentId);
  }

  /** Of all but a command that went out as it was. */
  tell({ agentId }: Client, tokenId: string, topic: string, execution: Partial<Execution>): void {
    const { result: _result, ...decision } = execution;
    if (decision.action !== "allow" || (decision.outcome && decision.outcome.status !== "done"))
      this.#send(agentId, tokenId, { topic, ...decision });
  }

  #send(agentId: string, tokenId: string, notice: object): void {
    for (const client of this.#audiences.get(agentId)?.clients ?? []) {
      const matched = [...client.memory.decisionFilters].find(([filter]) => reachesDecisions(filter, tokenId));
      if (!matched || client.caller()?.tokenId !== tokenId || client.stream.backlog > MAX_BACKLOG_BYTES) continue;
      const properties = matched[1] ? { subscriptionIdentifier: matched[1] } : undefined;
      const payload = JSON.stringify(notice);
      const frame = client.encode({
        cmd: "publish",
        topic: `${DECISIONS}/${tokenId}`,
        payload,
        qos: 0,
        dup: false,
        retain: false,
        properties,
      });
      if (frame.length <= client.maxBytes) client.stream.write(frame);
    }
  }
}
