import { join } from "node:path";
import { fail, isErr, type Result } from "@sint/core";
import type { Access } from "../messages.js";
import { rejectedFiles, type Side } from "../stack/pki.js";
import { Upstream } from "../stack/upstream.js";

export function howToTrust(pki: string, side: Side, file: string): string {
  return `compare ${JSON.stringify(file)} with the owner's, and move it into ${join(pki, side, "trusted/certs")}`;
}

/** A session for a person's command. The failure says what to do. */
export async function connect(access: Access): Promise<Result<Upstream>> {
  const opened = await Upstream.open(access, "SINT survey");
  return isErr(opened) ? fail("UNAVAILABLE", advice(access, opened.failure.message)) : opened;
}

function advice({ url, pki, security, login }: Access, cause: string): string {
  const [rejected] = rejectedFiles(pki, "plc");
  if (/server ?certificate verification/i.test(cause) && rejected)
    return `the PLC's certificate is not trusted; ${howToTrust(pki, "plc", rejected)}`;
  if (/Bad(SecurityChecksFailed|Certificate)/.test(cause) && security !== "none")
    return `the PLC may not trust SINT (${cause}); add ${join(pki, "plc/own/certs/client_certificate.pem")} to its trusted certificates`;
  if (/cannot find (an )?endpoint/i.test(cause))
    return `the PLC does not offer the security ${security}; turn that on in the PLC, or name another as security`;
  if (/Bad(UserAccessDenied|IdentityToken)|token ?policy/i.test(cause))
    return login ? "the PLC refuses the username and password" : "the PLC needs a username and password";
  return `${url} cannot be reached: ${cause}`;
}
