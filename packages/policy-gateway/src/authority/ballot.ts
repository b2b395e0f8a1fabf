import {
  type ActionState,
  type Approval,
  type ApprovalBrief,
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
const BRIEF = 3;

export interface Question {
  /** Questions with the same key are the same question, and share one approval. */
  readonly key: string;
  readonly held: HeldToken;
  readonly assets: readonly Asset[];
  readonly rank: Rank;
  readonly reason: string;
  readonly terms: Approval["terms"];
  /** Undefined for a lease that is granted ahead of time. */
  readonly asked: Asked | undefined;
}

/** A command that waits. A renewal has only a resource and an action. */
export interface Asked {
  readonly request: Command;
  readonly reading?: Reading;
  /** What an approval of one use of it would be filed under. A stream has none. */
  readonly onceKey?: string | undefined;
}

/** An approval, with the votes cast so far. */
export class Ballot {
  status: Approval["status"] = "waiting";
  state: ActionState = advance("IDLE", "receive", "identify", "escalate");
  terms: Approval["terms"];
  readonly votes = new Set<string>();
  key: string;
  /** Of those that have joined it, the newest that is no stream. A bridge holds that one, and sends it first. */
  asked: Asked | undefined;
  /** Counts the changes of its terms and of that command. */
  revision = 0;

  constructor(
    readonly id: string,
    readonly question: Question,
    readonly quorum: number,
    /** While it waits, the end of the vote. Once it has granted one use, the last moment for that. */
    public endsAtMs: number,
  ) {
    this.terms = question.terms;
    this.key = question.key;
    this.asked = question.asked;
  }

  get rank(): Rank {
    return this.question.rank;
  }

  view(expiresAt: number): Approval {
    const { held, assets, rank, reason } = this.question;
    const { request, reading } = this.asked ?? {};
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
      revision: this.revision,
    };
  }

  /** Without what an agent can make large. It is not what a vote signs. */
  brief(expiresAt: number): ApprovalBrief {
    const { held, assets, rank } = this.question;
    const { terms, asked, id, quorum, revision } = this;
    const setpoints = [...(asked?.reading?.setpoints ?? [])];
    const { resource, action } = asked?.request ?? {};
    return {
      ...{ id, agentId: held.agent.id, tier: TIERS[rank], quorum, votes: [...this.votes], expiresAt, revision },
      assets: { first: assets.slice(0, BRIEF).map(({ name }) => name), count: assets.length },
      nearHumans: terms.nearHumans,
      lease: terms.kind === "lease" ? { covers: terms.covers, durationMs: terms.durationMs } : undefined,
      command: resource && action ? { resource, action, kind: asked?.reading?.kind } : undefined,
      setpoints: { first: setpoints.slice(0, BRIEF), count: setpoints.length },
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
