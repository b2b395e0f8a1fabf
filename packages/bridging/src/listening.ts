import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { fail, messageOf, ok, type Result } from "@sint/core";

const MAX_CONNECTIONS = 16_384;

/** Resolves to the port, which the system picks for 0. */
export async function listenOn(server: Server, address: string, port: number): Promise<Result<number>> {
  server.maxConnections = MAX_CONNECTIONS;
  try {
    await once(server.listen({ port, host: address, backlog: 4096 }), "listening");
  } catch (thrown) {
    const busy = Object(thrown).code === "EADDRINUSE";
    const advice = `The port ${port} of ${address} is in use; free it, or choose another`;
    return fail("UNAVAILABLE", busy ? advice : `The gateway cannot listen: ${messageOf(thrown)}`);
  }
  // A connection that cannot be accepted, as when no descriptor is left, must not end the gateway.
  server.on("error", () => undefined);
  return ok((server.address() as AddressInfo).port);
}

/** A URL's host as a socket takes it, which is without the brackets of IPv6. */
export function urlHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}
