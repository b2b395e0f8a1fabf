import {
  type ActionState,
  type Approval,
  advance,
  type Command,
  mapQuantities,
  type Quantity,
  type Rank,
  type Reading,
  type ReadingView,
  TIERS,
} from "@sint/core";
import type { Asset } from "../machine/asset.js";
import type { HeldToken } from "./held-token.js";
import { asLimits } from "./terms.js";

const TRACE = 1e-6;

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
  readonly reading?: Reading;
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
    const { held, assets, rank, reason, request, reading } = this.question;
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
      reading: reading && viewOf(reading),
      quorum: this.quorum,
      votes: [...this.votes],
      expiresAt,
    };
  }
}

function viewOf(reading: Reading): ReadingView {
  const { kind, streamed, velocity, path, setpoints, slowestMps } = reading;
  // A reader marks with a trace a quantity that the token must limit, and a machine's own speed is slowed to suit.
  const isAsked = (name: Quantity["name"]) =>
    reading[name] > TRACE && (name !== "speedMps" || slowestMps === undefined);
  return {
    kind,
    streamed,
    needs: asLimits(mapQuantities(({ name }) => (isAsked(name) ? reading[name] : 0))),
    velocity,
    path: path && {
      frame: path.frame,
      points: path.points.map(([x, y, z]) => (z === undefined ? [x, y] : [x, y, z])),
      isPlanned: path.isPlanned === true,
    },
    setpoints: setpoints && Object.fromEntries(setpoints),
  };
}
