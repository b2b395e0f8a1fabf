import type { PolicyGateway } from "@sint/gate-policy-gateway";
import type { Logger } from "pino";

const LEVELS: Readonly<Record<string, "info" | "warn" | "error">> = {
  link: "info",
  approval: "info",
  "estop.reset": "info",
  "ledger.recovered": "info",
  estop: "warn",
  breaker: "warn",
  "ledger.fault": "error",
};

/** JSON lines on standard error. A log that cannot be written, as on a full disk, must not end the gateway. */
export async function createLog(): Promise<Logger> {
  const { pino } = await import("pino");
  process.stderr.on("error", () => undefined);
  return pino({ base: null }, process.stderr);
}

/** Logs what whoever runs the gateway has to know of. The ledger has the rest. */
export function logEvents(gateway: PolicyGateway, issuer: string, log: Logger): void {
  gateway.events.listen({ id: issuer }, undefined, ({ type, asset, up, approvalId, reason, fault, state }) => {
    const level = LEVELS[type];
    // Not from inside the event, where a slow terminal would hold up a stop.
    if (level)
      setImmediate(() => log[level]({ scope: gateway.scope, asset, up, approvalId, reason, fault, state }, type));
  });
}
