/** Holds an Ed25519 key, wherever that is: a file, a browser's key store, a hardware token. */
export interface Signer {
  /** The public key, in lower-case hex. */
  readonly id: string;
  /** The signature, in lower-case hex. */
  sign(message: Uint8Array): string | Promise<string>;
}

/** From the text of a `.key` file. */
export async function signerFromPem(pem: string): Promise<Signer> {
  const der = fromBase64(pem.replace(/-----[^-]+-----|\s/g, ""));
  const key = await crypto.subtle.importKey("pkcs8", der, "Ed25519", true, ["sign"]);
  const { x = "" } = await crypto.subtle.exportKey("jwk", key);
  return {
    id: toHex(fromBase64(x.replaceAll("-", "+").replaceAll("_", "/"))),
    sign: async (message) => toHex(new Uint8Array(await crypto.subtle.sign("Ed25519", key, Uint8Array.from(message)))),
  };
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
}

function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
