import type { ReactNode } from "react";
import type { Answer } from "../live/feed.js";
import { clockTime } from "../words/amounts.js";
import { Failure } from "./status.js";

/** For a feed that one screen has to itself, and that can fail while the rest of the page is live. */
export function Staleness({ of: { data, isLive, failure, askedAtMs } }: { of: Answer<unknown> }): ReactNode {
  if (data === undefined) return <Failure of={failure} />;
  return !isLive && <Failure of={`Not live: this is from ${clockTime(askedAtMs)}. ${failure ?? ""}`} />;
}
