import type { AssetLink } from "../bridge.js";

/** A link that throws has failed. It must not take the rest of an e-stop with it. */
export function guardLink(link: AssetLink): AssetLink {
  function attempt<T>(call: () => T, failed: T): T {
    try {
      return call();
    } catch {
      return failed;
    }
  }
  return {
    open: (port) => link.open(port),
    deliver: async (command, permit) => {
      try {
        return await link.deliver(command, permit);
      } catch {
        return { status: "unknown", detail: "the link failed" };
      }
    },
    makeSafe: (commands) => attempt(() => link.makeSafe(commands), false),
    feed: (healthy) => attempt(() => link.feed(healthy), undefined),
    close: () => attempt(() => link.close().catch(() => undefined), Promise.resolve()),
  };
}
