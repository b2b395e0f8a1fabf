import { crc32 } from "node:zlib";

/**
 * A request's digest is the exclusive or of three checksums: of its token's id, of its action and resource, and of its
 * payload. The first two are worked out once. It only has to tell an honest repeat from other content.
 */
export function checksumOf(text: string): number {
  return crc32(text) | 0;
}
