import { pathToFileURL } from "node:url";
import { fail, messageOf, ok, type Result } from "@sint/core";
import type { PolicyPlugin } from "@sint/gate-policy-gateway";

export async function loadPlugins(paths: readonly string[]): Promise<Result<PolicyPlugin[]>> {
  const plugins: PolicyPlugin[] = [];
  for (const path of paths) {
    try {
      const { default: plugin } = await import(pathToFileURL(path).href);
      if (typeof plugin?.name !== "string" || typeof plugin.check !== "function") {
        return fail("INVALID", `${path}: a plugin's default export must be { name, check(request, context) }`);
      }
      plugins.push(plugin);
    } catch (thrown) {
      return fail("INVALID", `${path}: the plugin cannot be loaded: ${messageOf(thrown)}`);
    }
  }
  return ok(plugins);
}
