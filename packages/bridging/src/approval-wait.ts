import { isErr, type SintEvent } from "@sint/core";
import type { BoundCaller, PolicyGateway } from "@sint/gate-policy-gateway";

/** For a protocol that can hold a command. Resolves to whether it is worth asking again, which it is not once aborted. */
export function untilApproved(
  gateway: PolicyGateway,
  caller: BoundCaller,
  { asset, approvalId }: { asset: string; approvalId: string },
  signal: AbortSignal,
): Promise<boolean> {
  return new Promise((resolve) => {
    const conclude = (status: unknown) => {
      if (status === "waiting") return;
      stopListening();
      signal.removeEventListener("abort", conclude);
      // One that is withdrawn may have given way to another approval of the same lease.
      const isLeased = () => gateway.leases.list(caller).some((lease) => lease.asset === asset);
      resolve(status === "approved" || (status === "withdrawn" && isLeased()));
    };
    const stopListening = gateway.events.listen(caller, undefined, (event: SintEvent) => {
      if (event.type === "approval.end" && event.approvalId === approvalId) conclude(event.status);
      // No command from before a stop may follow it.
      if (event.type === "stop" && event.cause === "AGENT_STOP" && event.asset === asset) conclude("refused");
    });
    signal.addEventListener("abort", conclude);
    // It may have ended while the request was being recorded.
    const found = gateway.approvals.get(caller, approvalId);
    conclude(isErr(found) || signal.aborted ? "expired" : found.success.status);
  });
}
