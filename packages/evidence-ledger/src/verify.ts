// What checks a ledger, without what keeps one. The dashboard runs it in a browser.
export { type Checkpoint, openCheckpoint } from "./checkpoint.js";
export { type Verification, verifyExport } from "./verify-export.js";
export { verifyConsistencyProof, verifyInclusionProof } from "./verify-proofs.js";
