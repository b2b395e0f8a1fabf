import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign, verify } from "node:crypto";
import { Point } from "@noble/ed25519";
import { BoundedMap, fail, ok, type Result } from "@sint/core";

/** An Ed25519 private key. Its `id` is the public key in lower-case hex. */
export class SigningKey {
  readonly id: string;
  readonly #key: KeyObject;

  private constructor(key: KeyObject) {
    this.#key = key;
    this.id = idOf(createPublicKey(key));
  }

  static generate(): SigningKey {
    return new SigningKey(generateKeyPairSync("ed25519").privateKey);
  }

  static fromPem(pem: string): Result<SigningKey> {
    const key = importKey(() => createPrivateKey(pem));
    return key ? ok(new SigningKey(key)) : fail("INVALID", "This is not an unencrypted Ed25519 private key in PEM");
  }

  /** The signature in lower-case hex. */
  sign(message: Uint8Array): string {
    return sign(null, message, this.#key).toString("hex");
  }

  privatePem(): string {
    return this.#key.export({ type: "pkcs8", format: "pem" }).toString();
  }

  publicPem(): string {
    return createPublicKey(this.#key).export({ type: "spki", format: "pem" }).toString();
  }
}

export function keyIdFromPem(pem: string): Result<string> {
  const key = importKey(() => createPublicKey(pem));
  return key ? ok(idOf(key)) : fail("INVALID", "This is not an Ed25519 public key in PEM");
}

const publicKeys = new BoundedMap<string, KeyObject>(4096);

export function verifySignature(keyId: string, message: Uint8Array, signatureHex: string): boolean {
  let key = publicKeys.get(keyId);
  if (!key) {
    if (!isSoundKey(keyId)) return false;
    const x = Buffer.from(keyId, "hex").toString("base64url");
    key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    publicKeys.set(keyId, key);
  }
  return verify(null, message, key, Buffer.from(signatureHex, "hex"));
}

/** OpenSSL accepts keys of small order, for which anyone can sign, and encodings that RFC 8032 section 5.1.3 forbids. */
function isSoundKey(keyId: string): boolean {
  try {
    return !Point.fromHex(keyId, false).isSmallOrder();
  } catch {
    return false;
  }
}

function importKey(create: () => KeyObject): KeyObject | undefined {
  try {
    const key = create();
    return key.asymmetricKeyType === "ed25519" ? key : undefined;
  } catch {
    return undefined;
  }
}

function idOf(publicKey: KeyObject): string {
  return publicKey.export({ type: "spki", format: "der" }).subarray(-32).toString("hex");
}
