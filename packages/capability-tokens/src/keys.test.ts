import { createPrivateKey } from "node:crypto";
import { verifyAsync } from "@noble/ed25519";
import { must, noVectors, readVector, why } from "@sint/core/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { keyIdFromPem, SigningKey, verifySignature } from "./keys.js";

const bytes = (hex) => Buffer.from(hex, "hex");
const noble = (id, message, signature) =>
  verifyAsync(bytes(signature), message, bytes(id), { zip215: false }).catch(() => false);
const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

it("keeps a key through PEM, with Windows line ends too", () => {
  const key = SigningKey.generate();
  expect(must(SigningKey.fromPem(key.privatePem().replaceAll("\n", "\r\n"))).id).toBe(key.id);
  expect(must(keyIdFromPem(key.publicPem()))).toBe(key.id);
  expect(why(SigningKey.fromPem(key.publicPem()))).toContain("not an unencrypted Ed25519 private key");
});

it("agrees with noble in strict mode on good and damaged signatures", async () => {
  const key = SigningKey.generate();
  await fc.assert(
    fc.asyncProperty(fc.uint8Array(), fc.nat(511), async (message, bit) => {
      const good = key.sign(message);
      const damaged = bytes(good);
      damaged[bit >> 3] ^= 1 << (bit & 7);
      const s = BigInt(`0x${bytes(good).subarray(32).reverse().toString("hex")}`) + ORDER;
      const stretched = good.slice(0, 64) + bytes(s.toString(16).padStart(64, "0")).reverse().toString("hex");
      for (const [signature, valid] of [
        [good, true],
        [damaged.toString("hex"), false],
        [stretched, false],
      ]) {
        expect([verifySignature(key.id, message, signature), await noble(key.id, message, signature)]).toEqual([
          valid,
          valid,
        ]);
      }
    }),
    { seed: 5, numRuns: 40 },
  );
});

it.each([
  ["of small order", `01${"00".repeat(31)}`],
  ["that is not canonical", `ee${"ff".repeat(30)}7f`],
])("refuses, as noble does, a key %s, for which anyone can sign", async (_name, id) => {
  const forged = `01${"00".repeat(63)}`;
  expect([verifySignature(id, bytes("00"), forged), await noble(id, bytes("00"), forged)]).toEqual([false, false]);
});

describe.skipIf(noVectors)("Ed25519 vectors", () => {
  it("signs and verifies RFC 8032's and the reference implementation's", async () => {
    const reference = readVector("ed25519/sign-input-first-64.txt")
      .trim()
      .split("\n")
      .map((line) => {
        const [secret, pub, msg, signed] = line.split(":");
        return { priv: secret.slice(0, 64), pub, msg, sig: signed.slice(0, 128) };
      });
    const vectors = [...JSON.parse(readVector("ed25519/rfc8032-7.1.json")), ...reference];
    expect(vectors.length).toBeGreaterThan(64);
    for (const { priv, pub, msg, sig } of vectors) {
      const der = createPrivateKey({
        key: bytes(`302e020100300506032b657004220420${priv}`),
        format: "der",
        type: "pkcs8",
      });
      const key = must(SigningKey.fromPem(der.export({ type: "pkcs8", format: "pem" })));
      expect([key.id, key.sign(bytes(msg))]).toEqual([pub, sig]);
      expect([verifySignature(pub, bytes(msg), sig), await noble(pub, bytes(msg), sig)]).toEqual([true, true]);
    }
  });
});
