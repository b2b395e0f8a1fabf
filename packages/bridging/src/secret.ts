import { z } from "zod";

export const secretSchema = z.union(
  [z.strictObject({ env: z.string().min(1) }), z.strictObject({ file: z.string().min(1) })],
  {
    error: "expected { env: NAME } or { file: PATH }, since a secret does not belong in this file",
  },
);
export type Secret = z.infer<typeof secretSchema>;

/** For a client that has no way to log in, and is given a credential by the configuration. */
export const credentialSchema = z
  .string()
  .regex(/^sint-[0-9a-f]{16}$/, "expected the username that sint credential create prints");
