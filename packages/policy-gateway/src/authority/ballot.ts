import { type ActionState, type Approval, advance, type Command, type Rank, TIERS } from "@sint/core";
import type { Asset } from "../machine/asset.js";
import type { HeldToken } from "./held-token.js";

export interface Question {
  /** Questions with the same key are the same question, and share one approval. */
  readonly key: string;
  readonly held: HeldToken;
  readonly assets: readonly Asset[];
  readonly rank: Rank;
  readonly reason: string;
  readonly terms: Approval["terms"];
  /** The first command that asked. A lease granted ahead of time has none. */
  readonly request: Command | undefined;
}

/** An approval, with the votes cast so far. */
export class Ballot {
  status: Approval["status"] = "waiting";
  state: ActionState = advance("IDLE", "receive", "identify", "escalate");
  terms: Approval["terms"];
  readonly votes = new Set<string>();

  constructor(
    readonly id: string,
    readonly question: Question,
    readonly quorum: number,
    /** While it waits, the end of the vote. Once it has granted one use, the last moment for that. */
    public endsAtMs: number,
  ) {
    this.terms = question.terms;
  }

  get rank(): Rank {
    return this.question.rank;
  }

  view(expiresAt: number): Approval {
    const { held, assets, rank, reason, request } = this.question;
    return {
      id: this.id,
      scope: held.verified.token.scope,
      status: this.status,
      state: this.state,
      agentId: held.agent.id,
      tokenId: held.id,
      assets: assets.map(({ name }) => name),
      tier: TIERS[rank],
      reason,
      terms: this.terms,
      failsafes: Object.fromEntries(
        assets.flatMap(({ name, policy }) => (policy.failsafe ? [[name, policy.failsafe]] : [])),
      ),
      request,
      quorum: this.quorum,
      votes: [...this.votes],
      expiresAt,
    };
  }
}
