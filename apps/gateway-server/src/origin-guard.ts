import type { IncomingHttpHeaders } from "node:http";
import { isLoopback } from "@sint/bridging";
import type { Problem } from "@sint/core";
import type { Listen } from "./config/schema.js";

/** Keeps web pages out: a foreign Origin is another site's script, and a foreign Host is DNS rebinding. */
export function originGuard({
  tls,
  allowedHosts,
  allowedOrigins,
}: Listen): (headers: IncomingHttpHeaders) => Problem | undefined {
  const origins = allowedOrigins.map((url) => new URL(url).origin);
  const hosts = allowedHosts.map((host) => host.toLowerCase());
  let lastGoodHost: string | undefined;
  return ({ host = "", origin }) => {
    if (host !== lastGoodHost) {
      const name = host.replace(/:\d+$/, "").toLowerCase();
      // Under TLS a rebound name fails the certificate check.
      if (!tls && !isLoopback(name) && !hosts.includes(name)) {
        return { code: "FORBIDDEN", message: "The Host header is not this gateway's; see listen.allowedHosts" };
      }
      lastGoodHost = host;
    }
    if (origin === undefined || origin === `http://${host}` || origin === `https://${host}` || origins.includes(origin))
      return undefined;
    return { code: "FORBIDDEN", message: "Requests from this Origin are refused; see listen.allowedOrigins" };
  };
}
