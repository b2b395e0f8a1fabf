const CAUSES: Readonly<Record<string, string>> = {
  AGENT_STOP: "the agent stopped it",
  ANGULAR_VELOCITY_LIMIT: "turning too fast",
  APPROVAL_NEEDED: "its next command needs approval",
  CANNOT_SLOW: "it could not be slowed",
  CIRCUIT_OPEN: "the agent's circuit breaker opened",
  DISCONNECTED: "the agent disconnected",
  ESTOP: "e-stop",
  FORCE_LIMIT: "too much force",
  GEOFENCE: "the fence",
  HUMAN: "a human is nearby",
  JOINT_VELOCITY_LIMIT: "a joint too fast",
  LEASE_ENDED: "the lease was ended",
  LEASE_EXPIRED: "the lease ran out",
  LEDGER_UNAVAILABLE: "the ledger cannot be written",
  LINK_DOWN: "its link was lost",
  RESTART: "the gateway restarted",
  SHUTDOWN: "the gateway shut down",
  STATE_STALE: "its state went stale",
  TAKEN_OVER: "a pilot or a failsafe took over",
  TOKEN_EXPIRED: "the token expired",
  TOKEN_REVOKED: "the token was revoked",
  VELOCITY_LIMIT: "too fast",
  WATCHDOG: "the agent fell silent",
};

/** Why a machine was stopped, or a lease or an approval ended. */
export function causeWords(cause: unknown): string {
  const code = String(cause);
  return CAUSES[code] ?? code.toLowerCase().replaceAll("_", " ");
}
