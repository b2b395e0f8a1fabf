import { messageOf, type SintRequest, type Tier } from "@sint/core";

export interface PluginContext {
  readonly asset: string;
  /** The request's resource, normalised. */
  readonly resource: string;
  /** The tier that the rules give. */
  readonly tier: Tier;
}

/** `raise` lifts T1 and T2 by one tier. There is no verdict that loosens. */
export interface PluginVerdict {
  readonly action: "deny" | "raise";
  readonly reason: string;
}

/** Sees every request but a stop. It must answer at once: one that throws or returns a promise denies. */
export interface PolicyPlugin {
  readonly name: string;
  check(request: SintRequest, context: PluginContext): PluginVerdict | undefined;
}

/** The strictest verdict. Each plugin gets its own copy of the request, so none can change what is judged. */
export function consult(
  plugins: readonly PolicyPlugin[],
  request: SintRequest,
  context: PluginContext,
): PluginVerdict | undefined {
  let raised: PluginVerdict | undefined;
  for (const plugin of plugins) {
    const say = (action: PluginVerdict["action"], reason: unknown) => ({
      action,
      reason: `${plugin.name}: ${String(reason).slice(0, 200)}`,
    });
    try {
      const verdict = plugin.check(structuredClone(request), { ...context });
      if (verdict instanceof Promise) {
        verdict.catch(() => undefined);
        return say("deny", "a plugin must answer at once, not with a promise");
      }
      if (verdict?.action === "deny") return say("deny", verdict.reason);
      if (verdict?.action === "raise") raised ??= say("raise", verdict.reason);
    } catch (thrown) {
      return say("deny", `it failed with "${messageOf(thrown)}"`);
    }
  }
  return raised;
}
