export { type Checkpoint, openCheckpoint } from "./checkpoint.js";
export { type Durable, EvidenceLedger, type LedgerOptions, type Sealed } from "./evidence-ledger.js";
export { type Verification, verifyExport } from "./verify-export.js";
export { verifyConsistencyProof, verifyInclusionProof } from "./verify-proofs.js";
