import { type ConsistencyProof, fail, type InclusionProof, isErr, type Result } from "@sint/core";
import { type Checkpoint, openCheckpoint } from "./checkpoint.js";
import { leafHash, verifyConsistency, verifyInclusion } from "./merkle.js";

/** That a record is in the ledger which the proof's checkpoint signs. */
export function verifyInclusionProof(proof: InclusionProof, keyId: string): Result<Checkpoint> {
  const head = openCheckpoint(proof.checkpoint, keyId);
  if (isErr(head) || verifyInclusion(leafHash(proof.record), proof.seq, proof.proof, head.success)) return head;
  return fail("REFUSED", `The record ${proof.seq} is not in the ledger that the checkpoint signs`);
}

/** That the ledger which the proof's checkpoint signs has only grown since an earlier checkpoint. */
export function verifyConsistencyProof(proof: ConsistencyProof, earlier: string, keyId: string): Result<Checkpoint> {
  const [older, newer] = [openCheckpoint(earlier, keyId), openCheckpoint(proof.checkpoint, keyId)];
  if (isErr(older)) return older;
  if (isErr(newer) || verifyConsistency(older.success, newer.success, proof.proof)) return newer;
  return fail("REFUSED", "The ledger does not begin with the records of the earlier checkpoint");
}
