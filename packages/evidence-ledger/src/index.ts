export { type Durable, EvidenceLedger, type LedgerOptions, type Sealed } from "./evidence-ledger.js";
export * from "./verify.js";
