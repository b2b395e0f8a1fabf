import type {
  ActionView,
  AgentView,
  Approval,
  AssetView,
  ConsistencyProof,
  CredentialView,
  EstopReceipt,
  Execution,
  Explanation,
  Identity,
  InclusionProof,
  Latch,
  LeaseView,
  LedgerPage,
  LedgerQuery,
  OperatorView,
  Outcome,
  PolicyDecision,
  Proposal,
  Queue,
  RetreatKind,
  SintEvent,
  SintRequest,
  StateReport,
  Tightening,
  Token,
  TokenDetail,
  TokenSummary,
} from "@sint/core";
import {
  enrolmentStatement,
  generateUUIDv7,
  resetStatement,
  retreatStatement,
  voteStatement,
} from "@sint/core/portable";
import { type ClientOptions, Connection } from "./connection.js";
import { type EventOptions, followEvents } from "./event-stream.js";

/** A `SintRequest`, whose id and agent the client fills in when they are left out. */
export type RequestDraft = Omit<SintRequest, "requestId" | "agentId"> & Partial<SintRequest>;

const part = encodeURIComponent;

/** The gateway's HTTP interface, as one key. Methods throw `SintError`. */
export class SintClient {
  readonly #http: Connection;

  constructor(options: ClientOptions) {
    this.#http = new Connection(options);
  }

  #get<T>(path: string, query: Record<string, string | number | undefined> = {}): Promise<T> {
    return this.#http.json("GET", `/v1${path}`, { query });
  }

  #post<T>(path: string, body: unknown = {}): Promise<T> {
    return this.#http.json("POST", `/v1${path}`, { body });
  }

  async #ask<T>(path: string, draft: RequestDraft): Promise<T> {
    const requestId = draft.requestId ?? generateUUIDv7(await this.#http.nowMs());
    return this.#post(path, { ...draft, requestId, agentId: draft.agentId ?? this.#http.options.key.id });
  }

  async bearer(): Promise<string> {
    return (await this.#http.login()).bearer;
  }

  /** By the gateway's clock, which dates all that it reports. */
  nowMs(): Promise<number> {
    return this.#http.nowMs();
  }

  me(): Promise<Identity> {
    return this.#get("/me");
  }

  /** What keys are called, by their ids. An agent is told of none. */
  names(): Promise<Record<string, string>> {
    return this.#get("/names");
  }

  /** Decides. The caller then acts on `allow`, or on `transform` with the params that it carries, unless `replayed`. */
  intercept(request: RequestDraft): Promise<PolicyDecision> {
    return this.#ask("/intercept", request);
  }

  /** Decides, and delivers through the asset's bridge. */
  execute(request: RequestDraft): Promise<Execution> {
    return this.#ask("/execute", request);
  }

  explain(request: RequestDraft): Promise<Explanation> {
    return this.#ask("/explain", request);
  }

  /** A caller that acts on decisions must stop its machine on `stop`, `gap` and `disconnected`. */
  events(options: EventOptions = {}): AsyncGenerator<SintEvent> {
    return followEvents(this.#http, options);
  }

  readonly actions = {
    get: (requestId: string): Promise<ActionView> => this.#get(`/actions/${part(requestId)}`),
    report: (requestId: string, outcome: Outcome): Promise<ActionView> =>
      this.#post(`/actions/${part(requestId)}/outcome`, outcome),
  };

  readonly tokens = {
    register: (token: Token): Promise<TokenSummary> => this.#post("/tokens", token),
    get: (id: string): Promise<TokenDetail> => this.#get(`/tokens/${part(id)}`),
    revoke: (id: string, reason?: string): Promise<TokenSummary> =>
      this.#post(`/tokens/${part(id)}/revoke`, { reason }),
    list: async (filter: { ended?: "omit" } = {}): Promise<TokenSummary[]> => {
      const all: TokenSummary[] = [];
      for (;;) {
        const page = await this.#get<TokenSummary[]>("/tokens", { ...filter, after: all.at(-1)?.id });
        if (page.length === 0) return all;
        all.push(...page);
      }
    },
  };

  readonly credentials = {
    create: (tokenId: string): Promise<CredentialView> => this.#post("/credentials", { tokenId }),
    renew: (username: string, tokenId: string): Promise<CredentialView> =>
      this.#post(`/credentials/${part(username)}/renew`, { tokenId }),
    remove: (username: string): Promise<CredentialView> =>
      this.#http.json("DELETE", `/v1/credentials/${part(username)}`),
  };

  readonly operators = {
    list: (): Promise<OperatorView[]> => this.#get("/operators"),
    /** For an issuer's key, like `remove`. */
    enrol: async (key: string, name: string, { isNewPerson = false } = {}): Promise<OperatorView> => {
      const enrolment = { id: generateUUIDv7(await this.#http.nowMs()), key, name };
      const signature = await this.#http.options.key.sign(
        enrolmentStatement((await this.#http.login()).scope, enrolment),
      );
      return this.#post("/operators", { ...enrolment, isNewPerson, signature });
    },
    remove: (key: string): Promise<OperatorView> => this.#http.json("DELETE", `/v1/operators/${part(key)}`),
  };

  readonly approvals = {
    list: (): Promise<Approval[]> => this.#get("/approvals"),
    queue: (): Promise<Queue> => this.#get("/queue"),
    get: (id: string): Promise<Approval> => this.#get(`/approvals/${part(id)}`),
    /** Puts a lease ahead of time to the vote. */
    propose: (proposal: Proposal): Promise<Approval> => this.#post("/approvals", proposal),
    tighten: (id: string, terms: Tightening): Promise<Approval> => this.#post(`/approvals/${part(id)}/terms`, terms),
    /** Signs the approval as it was read, so the vote fails if its terms have changed since. */
    approve: (approval: Approval): Promise<Approval> => this.#vote(approval, true),
    deny: (approval: Approval, reason?: string): Promise<Approval> => this.#vote(approval, false, reason),
  };

  async #vote(approval: Approval, approve: boolean, reason?: string): Promise<Approval> {
    const signature = await this.#http.options.key.sign(voteStatement(approval, approve));
    return this.#post(`/approvals/${part(approval.id)}/votes`, { approve, signature, reason });
  }

  readonly leases = {
    list: (): Promise<LeaseView[]> => this.#get("/leases"),
    end: (id: string): Promise<LeaseView> => this.#http.json("DELETE", `/v1/leases/${part(id)}`),
    /** Ahead of time: one lease for each asset. */
    grant: async (proposal: Proposal): Promise<LeaseView[]> => {
      const { id } = await this.approvals.approve(await this.approvals.propose(proposal));
      return (await this.leases.list()).filter(({ approvalId }) => approvalId === id);
    },
  };

  readonly estop = {
    /** With no asset, the whole scope. */
    raise: (asset?: string, reason?: string): Promise<EstopReceipt> => this.#post("/estop", { asset, reason }),
    list: (): Promise<Latch[]> => this.#get("/estop"),
    reset: async (latch: Latch): Promise<Latch> => {
      const signature = await this.#http.options.key.sign(resetStatement(latch));
      return this.#post("/estop/reset", { latchId: latch.id, signature });
    },
  };

  readonly assets = {
    list: (range: { from?: number; limit?: number } = {}): Promise<AssetView[]> => this.#get("/assets", range),
    get: (name: string): Promise<AssetView> => this.#get(`/assets/${part(name)}`),
    /** For an operator's key. It needs no lease, and passes under the e-stop. */
    retreat: async (name: string, kind: RetreatKind): Promise<Outcome> => {
      const order = { id: generateUUIDv7(await this.#http.nowMs()), kind };
      const signature = await this.#http.options.key.sign(
        retreatStatement((await this.#http.login()).scope, name, order),
      );
      return this.#post(`/assets/${part(name)}/retreat`, { ...order, signature });
    },
    /** For a sensor's key. */
    report: async (name: string, state: StateReport): Promise<void> => {
      await this.#post(`/assets/${part(name)}/state`, state);
    },
  };

  readonly agents = {
    get: (id: string): Promise<AgentView> => this.#get(`/agents/${part(id)}`),
    order: (id: string, order: "trip" | "reset" | "bar" | "unbar"): Promise<AgentView> =>
      this.#post(`/agents/${part(id)}/orders`, { order }),
  };

  readonly ledger = {
    query: (query: LedgerQuery = {}): Promise<LedgerPage> => this.#get("/ledger", query),
    checkpoint: (): Promise<{ size: number; checkpoint: string }> => this.#post("/ledger/checkpoint"),
    proveInclusion: (seq: number): Promise<InclusionProof> => this.#get("/ledger/inclusion", { seq }),
    proveConsistency: (from: number): Promise<ConsistencyProof> => this.#get("/ledger/consistency", { from }),
    /** JSON Lines, byte for byte as stored. */
    export: async (signal: AbortSignal = new AbortController().signal): Promise<AsyncIterable<Uint8Array>> =>
      (await this.#http.send("GET", "/v1/ledger/export", { signal })).body as AsyncIterable<Uint8Array>,
  };
}
