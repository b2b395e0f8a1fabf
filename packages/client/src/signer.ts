/** Holds an Ed25519 key, wherever that is: a file, a browser's key store, a hardware token. */
export interface Signer {
  /** The public key, in lower-case hex. */
  readonly id: string;
  /** The signature, in lower-case hex. */
  sign(message: Uint8Array): string | Promise<string>;
}

/** A private key that Web Crypto will not give out again. A browser can keep it in IndexedDB. */
export interface SealedKey {
  readonly id: string;
  readonly privateKey: Parameters<typeof crypto.subtle.sign>[1];
}

export async function generateSealedKey(): Promise<SealedKey> {
  const pair = await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]);
  const { publicKey, privateKey } = pair as Extract<typeof pair, { publicKey: unknown }>;
  return { id: toHex(new Uint8Array(await crypto.subtle.exportKey("raw", publicKey))), privateKey };
}

/** From the text of a `.key` file. */
export async function sealKey(pem: string): Promise<SealedKey> {
  // RFC 7468 section 2 allows text before and after the key.
  const der = fromBase64(pem.replace(/^.*-----BEGIN[^-]*-----|-----END.*$|\s/gs, ""));
  const load = (extractable: boolean) => crypto.subtle.importKey("pkcs8", der, "Ed25519", extractable, ["sign"]);
  const { x = "" } = await crypto.subtle.exportKey("jwk", await load(true));
  return { id: toHex(fromBase64(x.replaceAll("-", "+").replaceAll("_", "/"))), privateKey: await load(false) };
}

export function signerOf({ id, privateKey }: SealedKey): Signer {
  const sign = (message: Uint8Array) => crypto.subtle.sign("Ed25519", privateKey, Uint8Array.from(message));
  return { id, sign: async (message) => toHex(new Uint8Array(await sign(message))) };
}

export async function signerFromPem(pem: string): Promise<Signer> {
  return signerOf(await sealKey(pem));
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
}

function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
