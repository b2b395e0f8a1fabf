import { hash } from "node:crypto";
import { err, fail, isErr, ok, type Result } from "@sint/core";
import { type SigningKey, verifySignature } from "@sint/gate-capability-tokens";
import type { TreeHead } from "./merkle.js";

/** A C2SP tlog-checkpoint. The origin names one chain: one scope of one gateway. */
export interface Checkpoint extends TreeHead {
  readonly origin: string;
}

export function originOf(gatewayKeyId: string, scope: string): string {
  return `sint/${gatewayKeyId}/${scope}`;
}

export function signCheckpoint({ origin, size, root }: Checkpoint, key: SigningKey): string {
  const text = `${origin}\n${size}\n${root}\n`;
  const signature = Buffer.from(noteKeyId(origin, key.id) + key.sign(Buffer.from(text)), "hex");
  return `${text}\n— ${origin} ${signature.toString("base64")}\n`;
}

export function openCheckpoint(note: string, keyId: string): Result<Checkpoint> {
  const [, origin, size, root] = /^(\S+)\n(0|[1-9]\d{0,14})\n(\S{44})\n/.exec(note) ?? [];
  if (!origin || !root) return fail("REFUSED", "The checkpoint is not an origin, a size and a root hash, a line each");
  const signed = openNote(note, origin, keyId);
  return isErr(signed) ? err(signed.failure) : ok({ origin, size: Number(size), root });
}

/** C2SP signed-note: the text, a blank line, then signature lines, of which those by other keys are ignored. */
export function openNote(note: string, keyName: string, keyId: string): Result<string> {
  const textEnd = note.lastIndexOf("\n\n") + 1;
  const text = note.slice(0, textEnd);
  const signed = note
    .slice(textEnd + 1)
    .split("\n", 100)
    .some((line) => {
      const [dash, name, encoded = ""] = line.split(" ");
      const bytes = Buffer.from(encoded, "base64");
      if (dash !== "—" || name !== keyName || bytes.toString("base64") !== encoded) return false;
      if (bytes.toString("hex", 0, 4) !== noteKeyId(keyName, keyId)) return false;
      return verifySignature(keyId, Buffer.from(text), bytes.toString("hex", 4));
    });
  return signed ? ok(text) : fail("REFUSED", "The checkpoint bears no valid signature by this public key");
}

/** The first four bytes of SHA-256(name, newline, 0x01 for Ed25519, public key). */
function noteKeyId(keyName: string, keyId: string): string {
  return hash("sha256", Buffer.concat([Buffer.from(`${keyName}\n\x01`), Buffer.from(keyId, "hex")])).slice(0, 8);
}
