import { generateUUIDv7 } from "@sint/core";
import { signedEnrolment, signedReset, signedVote } from "./two-scopes.fixture.js";

// Each entry says how a caller of the scope `own` uses a surface on the things of `of`: its own, the other scope's, or none's.

const asking = (own, of) => ({
  requestId: generateUUIDv7(),
  agentId: own.keys.agent.id,
  tokenId: of.ids.tokenId,
  resource: "ros2://rover/odom",
  action: "subscribe",
});
const QUERIES = [
  "",
  "?from=2&limit=1000",
  "?last=10",
  "?type=decision",
  "?asset=cart",
  "?decision=allow",
  "?order=newest&streams=omit",
  "?at=0",
  "?text=marker",
];

/** Reads that take no id: `[key, path, body]`, for each option that changes the code's path. */
export const HTTP_LISTS = {
  "GET /v1/me": () => ["op1", "agent", "other"].map((key) => [key, "/v1/me"]),
  "GET /v1/tokens": () => [
    ...["verifier", "agent", "other"].map((key) => [key, "/v1/tokens"]),
    ["op1", "/v1/tokens?ended=omit"],
  ],
  "GET /v1/names": () => [["op1", "/v1/names"]],
  "GET /v1/operators": () => [["op1", "/v1/operators"]],
  "GET /v1/approvals": () => ["op1", "agent"].map((key) => [key, "/v1/approvals"]),
  "GET /v1/queue": () => ["op1", "agent"].map((key) => [key, "/v1/queue"]),
  "GET /v1/leases": () => ["op1", "agent"].map((key) => [key, "/v1/leases"]),
  "GET /v1/estop": () => ["op1", "agent", "sensor"].map((key) => [key, "/v1/estop"]),
  "GET /v1/assets": () => [...["op1", "other"].map((key) => [key, "/v1/assets"]), ["op1", "/v1/assets?from=1&limit=1"]],
  "GET /v1/assets/:name": () => ["rover", "cart"].map((name) => ["op1", `/v1/assets/${name}`]),
  "GET /v1/ledger": () => [
    ...QUERIES.map((query) => ["op1", `/v1/ledger${query}`]),
    ["agent", "/v1/ledger"],
    ["other", "/v1/ledger"],
  ],
  "GET /v1/ledger/export": () => [["verifier", "/v1/ledger/export"]],
  "POST /v1/ledger/checkpoint": () => [["op1", "/v1/ledger/checkpoint"]],
  "GET /v1/ledger/inclusion": (own) => ["op1", "agent"].map((key) => [key, `/v1/ledger/inclusion?seq=${own.seq}`]),
  "GET /v1/ledger/consistency": () => [["op1", "/v1/ledger/consistency?from=3"]],
};

/** Reads by id. */
export const HTTP_LOOKUPS = {
  "GET /v1/tokens/:id": (_own, { ids }) => ["op1", `/v1/tokens/${ids.tokenId}`],
  "GET /v1/agents/:id": (_own, { ids }) => ["op1", `/v1/agents/${ids.agentId}`],
  "GET /v1/approvals/:id": (_own, { ids }) => ["op1", `/v1/approvals/${ids.approvalId}`],
  "GET /v1/actions/:requestId": (_own, { ids }) => ["op1", `/v1/actions/${ids.requestId}`],
  "GET /v1/events": (_own, { ids }) => ["op1", `/v1/events?cursor=${ids.cursor}`],
  "GET /v1/ledger": (_own, { ids }) => ["op1", `/v1/ledger?agentId=${ids.agentId}`],
  "GET /v1/tokens": (_own, { ids }) => ["op1", `/v1/tokens?after=${ids.tokenId}`],
};

/** Writes by id, in an order in which each works on the caller's own things. */
export const HTTP_WRITES = {
  "POST /v1/explain": (own, of) => ["agent", "/v1/explain", asking(own, of)],
  "POST /v1/intercept": (own, of) => ["agent", "/v1/intercept", asking(own, of)],
  "POST /v1/execute": (own, of) => ["agent", "/v1/execute", asking(own, of)],
  "POST /v1/tokens": (own, of) => ["root", "/v1/tokens", of.token ?? { ...own.token, scope: "nowhere" }],
  "POST /v1/credentials": (_own, { ids }) => ["root", "/v1/credentials", { tokenId: ids.tokenId }],
  "POST /v1/credentials/:username/renew": (own, { ids }) => [
    "root",
    `/v1/credentials/${ids.username}/renew`,
    { tokenId: own.ids.tokenId },
  ],
  "DELETE /v1/credentials/:username": (_own, { ids }) => ["root", `/v1/credentials/${ids.username}`],
  "POST /v1/approvals/:id/votes": (own, of) => ["op1", `/v1/approvals/${of.ids.approvalId}/votes`, signedVote(own, of)],
  "POST /v1/approvals/:id/terms": (_own, { ids }) => [
    "op1",
    `/v1/approvals/${ids.approvalId}/terms`,
    { durationMs: 1000 },
  ],
  "POST /v1/approvals": (_own, { ids }) => ["op1", "/v1/approvals", { tokenId: ids.tokenId, assets: ["rover"] }],
  "POST /v1/operators": (own, of) => ["root", "/v1/operators", signedEnrolment(own, of)],
  "DELETE /v1/operators/:key": (_own, { ids }) => ["root", `/v1/operators/${ids.operatorKey}`],
  "DELETE /v1/leases/:id": (_own, { ids }) => ["op1", `/v1/leases/${ids.leaseId}`],
  "POST /v1/estop/reset": (own, of) => ["op1", "/v1/estop/reset", signedReset(own, of)],
  "POST /v1/actions/:requestId/outcome": (_own, { ids }) => [
    "agent",
    `/v1/actions/${ids.openId ?? ids.requestId}/outcome`,
    { status: "done" },
  ],
  "POST /v1/agents/:id/orders": (_own, { ids }) => ["op1", `/v1/agents/${ids.agentId}/orders`, { order: "trip" }],
  "POST /v1/tokens/:id/revoke": (_own, { ids }) => ["root", `/v1/tokens/${ids.tokenId}/revoke`, {}],
};

/** Writes by a name that both scopes use. */
export const HTTP_BY_NAME = {
  "POST /v1/assets/:name/state": ["sensor", "/v1/assets/cart/state", { speed: { linearMps: 7 } }],
  "POST /v1/estop": ["other", "/v1/estop", {}],
};

/** Covered by a test of its own, since it needs a vehicle in each scope. */
export const HTTP_OWN_TESTS = ["POST /v1/assets/:name/retreat"];

export const HTTP_OPEN = [
  "GET /v1/health",
  "GET /v1/ready",
  "GET /metrics",
  "GET /v1/openapi.json",
  "POST /v1/login/challenge",
];
export const HTTP_LOGIN = ["POST /v1/login"];

/** Commands that read: the words after the command's name. Each runs with and without `--json`. */
export const CLI_READS = {
  "token list": () => "",
  "token inspect": ({ ids }) => ids.tokenId,
  "approvals list": () => "",
  "lease list": () => "",
  "operator list": () => "",
  "agent show": ({ ids }) => ids.agentId,
  assets: () => "",
  "ledger tail": () => "-n 100",
  "ledger query": () => "--type decision",
  "ledger prove": (own) => String(own.seq),
};

/** Commands that write a file, which is then read. */
export const CLI_FILES = ["ledger export", "ledger checkpoint"];

/** Commands that act on an id, as `[key, words]`. On the other scope's they must say no. */
export const CLI_WRITES = {
  "token revoke": ({ ids }) => ["root", ids.tokenId],
  "token delegate": ({ ids }) => ["other", `${ids.tokenId} empty.json --subject ${ids.agentId} --out never.json`],
  "credential create": ({ ids }) => ["root", `--token ${ids.tokenId}`],
  "credential renew": ({ ids }) => ["root", `${ids.username} --token ${ids.tokenId}`],
  "credential remove": ({ ids }) => ["root", ids.username],
  "operator remove": ({ ids }) => ["root", ids.operatorKey],
  "approvals approve": ({ ids }) => ["op1", ids.approvalId],
  "approvals deny": ({ ids }) => ["op1", ids.approvalId],
  "lease grant": ({ ids }) => ["op1", `--token ${ids.tokenId}`],
  "lease end": ({ ids }) => ["op1", ids.leaseId],
  ...Object.fromEntries(
    ["trip", "reset", "bar", "unbar"].map((order) => [`agent ${order}`, ({ ids }) => ["op1", ids.agentId]]),
  ),
  explain: ({ ids }) => ["op1", `ros2://rover/odom subscribe --token ${ids.tokenId}`],
  execute: ({ ids }) => ["other", `ros2://rover/odom subscribe --token ${ids.tokenId}`],
};

/** Covered by tests of their own, in the isolation suite. */
export const CLI_OWN_TESTS = [
  "estop",
  "estop reset",
  "land",
  "return",
  "report",
  "events",
  "login",
  "token issue",
  "token register",
  "operator enrol",
];

export const CLI_EXEMPT = {
  init: "writes local files, and reaches no gateway",
  "key create": "writes local files, and reaches no gateway",
  "ledger verify": "reads local files, and reaches no gateway",
  serve: "is the gateway; whoever runs it holds every scope's store",
  demo: "runs a gateway of its own",
  draft: "reads the configuration and a PLC, both of which whoever runs the gateway holds whole",
  sros2: "reads the configuration, which whoever runs the gateway holds whole",
  doctor: "reads the configuration, which whoever runs the gateway holds whole",
};
