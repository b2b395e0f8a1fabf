import type { AssetLink, Delivery } from "../bridge.js";

const failed = (): Delivery => ({ status: "unknown", detail: "the link failed" });

/** A link that throws has failed. It must not take the rest of an e-stop with it. */
export function guardLink(link: AssetLink): AssetLink {
  function attempt<T>(call: () => T, otherwise: T): T {
    try {
      return call();
    } catch {
      return otherwise;
    }
  }
  return {
    open: (port) => link.open(port),
    deliver(command, permit) {
      try {
        return link.deliver(command, permit).catch(failed);
      } catch {
        return Promise.resolve(failed());
      }
    },
    makeSafe: (commands) => attempt(() => link.makeSafe(commands), false),
    flush: () => attempt(() => link.flush?.(), undefined),
    feed: (healthy) => attempt(() => link.feed(healthy), undefined),
    close: () => attempt(() => link.close().catch(() => undefined), Promise.resolve()),
  };
}
