import { serveStatic } from "@hono/node-server/serve-static";
import type { MiddlewareHandler } from "hono";
import { every } from "hono/combine";
import { secureHeaders } from "hono/secure-headers";

const [NONE, SELF] = [["'none'"], ["'self'"]];

/** The page holds operators' keys and shows agents' words, so nothing runs in it, frames it or leaves it but its own. */
const POLICY = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    workerSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    requireTrustedTypesFor: ["'script'"],
    trustedTypes: ["verifier"],
  },
  xFrameOptions: "DENY",
  // It would bind every other port of this host name too.
  strictTransportSecurity: false,
});

/** The dashboard's files. They hold nothing of any scope, and an upgrade must never leave a browser with old ones. */
export function serveDashboard(root: string): MiddlewareHandler {
  return every(
    POLICY,
    (context, next) => {
      context.header("cache-control", "no-cache");
      return next();
    },
    serveStatic({ root }),
  );
}
