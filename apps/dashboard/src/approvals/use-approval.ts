import type { Approval } from "@sint/client";
import type { ApprovalBrief } from "@sint/core";
import { useEffect, useState } from "react";
import { useSession } from "../live/hooks.js";

/** All of an approval. It may be large, so it is read again only when the queue shows that it has changed. */
export function useApproval(brief: ApprovalBrief): Approval | undefined {
  const { client } = useSession();
  const [whole, setWhole] = useState<Approval>();
  // Each answer of the queue brings a new brief, and with it another try.
  const wanted = brief.revision > (whole?.revision ?? -1) ? brief : undefined;
  useEffect(() => {
    if (!wanted) return;
    const keep = (read: Approval) => setWhole((held) => (held && held.revision >= read.revision ? held : read));
    client.approvals.get(wanted.id).then(keep, () => undefined);
  }, [client, wanted]);
  return whole && { ...whole, votes: brief.votes };
}
