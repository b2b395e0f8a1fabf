import { Signal } from "../live/signal.js";

export const SCREENS = ["approvals", "assets", "tokens", "ledger", "keys"] as const;
export type Screen = (typeof SCREENS)[number];

export interface Route {
  readonly screen: Screen;
  /** What is open on it. */
  readonly item: string | undefined;
  readonly query: string;
}

function read(): Route {
  const [, name, item, query = ""] = /^#\/(\w+)(?:\/([\w.:-]+))?(?:\?(.*))?$/.exec(location.hash) ?? [];
  return { screen: SCREENS.find((screen) => screen === name) ?? "approvals", item, query };
}

export const route = new Signal(read());
addEventListener("hashchange", () => route.set(read()));

/** Items are ids, numbers and assets' names, which an address takes as they are. */
export function hrefOf(screen: Screen, item?: string | number, query: string | Record<string, string> = ""): string {
  const search = String(new URLSearchParams(query));
  return `#/${screen}${item === undefined ? "" : `/${item}`}${search && `?${search}`}`;
}
