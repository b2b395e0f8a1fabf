export type {
  ActionView,
  AgentView,
  Approval,
  AssetView,
  CredentialView,
  EstopReceipt,
  Execution,
  Explanation,
  Latch,
  LeaseView,
  LedgerRecord,
  OperatorView,
  Outcome,
  PolicyDecision,
  SintEvent,
  SintRequest,
  StateReport,
  Token,
} from "@sint/core";
export { generateUUIDv7 } from "@sint/core/portable";
export { type RequestDraft, SintClient } from "./client.js";
export { type ClientOptions, SintError } from "./connection.js";
export { generateSealedKey, type SealedKey, type Signer, sealKey, signerFromPem, signerOf } from "./signer.js";
