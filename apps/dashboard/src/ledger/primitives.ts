// The ledger's verifier is written for Node. In the browser's build, these stand in for what it imports from there.

import { hashes, verify } from "@noble/ed25519";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { Buffer } from "buffer";

Object.assign(globalThis, { Buffer });
hashes.sha512 = sha512;

export const inspect = String;

export function hash(_algorithm: "sha256", data: string | Uint8Array, encoding: "hex" | "base64" = "hex"): string {
  return Buffer.from(sha256(typeof data === "string" ? Buffer.from(data) : data).buffer).toString(encoding);
}

export function verifySignature(keyId: string, message: Uint8Array, signatureHex: string): boolean {
  const signature = Buffer.from(signatureHex, "hex");
  return signature.length === 64 && verify(signature, message, Buffer.from(keyId, "hex"), { zip215: false });
}
