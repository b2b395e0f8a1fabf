import { crc32 } from "node:zlib";

export function checksumOf(text: string): number {
  return crc32(text) | 0;
}

export function targetChecksum(action: string, resource: string): number {
  return checksumOf(`${action} ${resource}`);
}

/** Tells an honest repeat of a request from other content. The checksums of its token's id and target are kept at hand. */
export function digestOf(token: number, target: number, payload: string): number {
  return token ^ target ^ checksumOf(payload);
}
