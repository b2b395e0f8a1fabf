import type { AssetLink, Delivery } from "../bridge.js";

const failed = (): Delivery => ({ status: "unknown", detail: "the link failed" });

function attempt<T>(call: () => T, otherwise: T): T {
  try {
    return call();
  } catch {
    return otherwise;
  }
}

function delivering(call: () => Promise<Delivery> | undefined): Promise<Delivery> {
  return attempt(call, undefined)?.catch(failed) ?? Promise.resolve(failed());
}

/** A link that throws has failed. It must not take the rest of an e-stop with it. */
export function guardLink(link: AssetLink): AssetLink {
  return {
    open: (port) => link.open(port),
    deliver: (command, permit) => delivering(() => link.deliver(command, permit)),
    makeSafe: (commands, isWholesale) => attempt(() => link.makeSafe(commands, isWholesale), false),
    stopStatus: link.stopStatus && (() => attempt(() => link.stopStatus?.(), undefined) ?? "unconfirmed"),
    isStopAccepted: link.isStopAccepted && (() => attempt(() => link.isStopAccepted?.(), undefined) ?? false),
    retreat: (kind) => delivering(() => link.retreat?.(kind)),
    flush: () => attempt(() => link.flush?.(), undefined),
    feed: (healthy) => attempt(() => link.feed(healthy), undefined),
    close: () => attempt(() => link.close().catch(() => undefined), Promise.resolve()),
  };
}
