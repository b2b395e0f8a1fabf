import { z } from "zod";
import { ASSET_NAME, MAX_RESOURCE_LENGTH } from "../resource.js";
import { TIERS } from "../tiers.js";

export const uuidV7 = z
  .string()
  .regex(/^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/, "expected a lower-case UUID v7");
export const keyId = z.string().regex(/^[0-9a-f]{64}$/, "expected an Ed25519 public key in lower-case hex");
export const signature = z.string().regex(/^[0-9a-f]{128}$/, "expected an Ed25519 signature in lower-case hex");
export const scopeName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, "expected a name of lower-case letters, digits, _ and -")
  .brand<"Scope">();
export const assetName = z.string().regex(ASSET_NAME, "expected a name of letters, digits, _ and -");
/** Of an asset or a fleet, in the configuration. */
export const entryName = assetName.regex(/^[^.]*$/, "expected a name with no dot; FLEET.DEVICE is a device of a fleet");
export const resourceUri = z.string().max(MAX_RESOURCE_LENGTH);
export const actionName = z.string().regex(/^[A-Za-z][\w.-]{0,63}$/, "expected an action's name, such as publish");
export const actionNames = z.array(actionName).min(1).max(16);
export const label = z.string().min(1).max(128);
export const reasonText = z.string().max(200);
export const instant = z.iso.datetime({ offset: true, error: "expected a time such as 2030-01-31T08:00:00Z" });
export const tier = z.enum(TIERS);
export const setpointValue = z.union([z.number(), z.string().max(1024), z.boolean()], {
  error: "expected a number, a string, true or false",
});

export type Scope = z.infer<typeof scopeName>;
