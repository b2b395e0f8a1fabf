export { generateUUIDv7 } from "@sint/core";
export { readFenceFile } from "./fence-file.js";
export { delegateToken, issueToken, type SigningOptions, type TokenDraft } from "./issue.js";
export { keyIdFromPem, SigningKey, verifySignature } from "./keys.js";
export { describeRange, inRange, valueOutside } from "./ranges.js";
export { compileToken, type NamedRange, rangesFor, type VerifiedToken } from "./verified-token.js";
export { isSigned, restoreToken, type Trust, verifyToken } from "./verify.js";
