export {
  type Clock,
  type Command,
  err,
  isErr,
  isOk,
  makeReading,
  ok,
  type PolicyDecision,
  type PolicyInput,
  type Problem,
  type Reader,
  type Reading,
  type Result,
  type SintRequest,
  type Tier,
  type Token,
} from "@sint/core";
export {
  delegateToken,
  generateUUIDv7,
  issueToken,
  keyIdFromPem,
  readFenceFile,
  SigningKey,
  type TokenDraft,
  verifyToken,
} from "@sint/gate-capability-tokens";
export { EvidenceLedger, verifyConsistencyProof, verifyExport, verifyInclusionProof } from "@sint/gate-evidence-ledger";
export {
  type AssetLink,
  type AssetPort,
  type BridgedAsset,
  type Caller,
  CircuitBreaker,
  type GatewayOptions,
  type Permit,
  type PluginContext,
  type PluginVerdict,
  PolicyGateway,
  type PolicyPlugin,
} from "@sint/gate-policy-gateway";
export { MemoryStore, SqliteStore, type Store } from "@sint/persistence";
