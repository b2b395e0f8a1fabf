import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { configuredBridge } from "../asset-bridge.js";
import { Halt, must, type Options, type Report } from "../report.js";

/** Drafts are for people to edit, so none is ever replaced. */
export async function draft(asset: string, options: Options & { from?: string; out?: string }): Promise<Report> {
  const bridge = await configuredBridge(asset, options);
  if (!bridge?.draft) throw new Halt("NOT_FOUND", `The configuration has no asset ${asset} with bridge: opcua`);
  const { out = "." } = options;
  const files = { entry: join(out, `${asset}.entry.yaml`), token: join(out, `${asset}.token.yaml`) };
  const taken = Object.values(files).find((path) => existsSync(path));
  if (taken) throw new Halt("INVALID", `${taken} exists, and was left as it is; move it, or choose another --out`);
  const { entry, token, summary } = must(await bridge.draft(asset, options.from));
  mkdirSync(out, { recursive: true });
  writeFileSync(files.entry, entry, { flag: "wx" });
  writeFileSync(files.token, token, { flag: "wx" });
  return { json: { ...files, summary }, text: `Drafted ${summary}, in ${files.entry} and ${files.token}` };
}
