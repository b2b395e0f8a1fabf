import { bridgeOf, loadConfig } from "@sint/gateway-server";
import { configPath } from "./config-path.js";
import { Halt, must, type Options } from "./report.js";

/** The bridge that the configuration gives an asset, in whichever scope has it. */
export async function configuredBridge(asset: string, options: Options): Promise<ReturnType<typeof bridgeOf>> {
  const { scopes } = must(await loadConfig(configPath(options)));
  const [scope, other] = scopes
    .map(({ input }) => input.scope)
    .filter((name) => (options.scope ?? name) === name && bridgeOf(scopes, name, asset));
  if (other) throw new Halt("INVALID", `Both ${scope} and ${other} have an asset ${asset}; choose one with --scope`);
  return scope === undefined ? undefined : bridgeOf(scopes, scope, asset);
}
