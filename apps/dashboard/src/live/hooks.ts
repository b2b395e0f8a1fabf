import type { TokenDetail } from "@sint/core";
import { createContext, useContext, useEffect, useMemo, useState } from "react";
import { type Names, namesFrom } from "../words/names.js";
import type { Session } from "./session.js";
import { usePart, useSignal } from "./signal.js";

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}

/** Whether all that the page acts on is fresh. Nothing but a stop is offered while it is not. */
export function useIsLive(): boolean {
  const { assets, latches, approvals } = useSession();
  const isLive = ({ isLive }: { isLive: boolean }) => isLive;
  return [usePart(assets, isLive), usePart(latches, isLive), usePart(approvals, isLive)].every(Boolean);
}

/** Those of them that have been read so far. */
export function useTokenDetails(ids: readonly string[]): TokenDetail[] {
  const { tokenDetails } = useSession();
  const [changes, joined] = [useSignal(tokenDetails), ids.join(" ")];
  const wanted = useMemo(() => joined.match(/\S+/g) ?? [], [joined]);
  useEffect(() => tokenDetails.want(wanted), [tokenDetails, wanted]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `changes` stands for the contents of `tokenDetails`
  return useMemo(() => wanted.flatMap((id) => tokenDetails.find(id) ?? []), [tokenDetails, wanted, changes]);
}

export function useNames(): Names {
  const names = usePart(useSession().names, ({ data }) => data);
  return useMemo(() => namesFrom(names), [names]);
}

export interface Task {
  readonly isBusy: boolean;
  readonly failure: string | undefined;
  run(work: () => Promise<unknown>): void;
}

/** Something that a press sets going, and that may fail. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, "run">>({ isBusy: false, failure: undefined });
  const run = (work: () => Promise<unknown>) => {
    setState({ isBusy: true, failure: undefined });
    work().then(
      () => setState({ isBusy: false, failure: undefined }),
      (thrown: Error) => setState({ isBusy: false, failure: thrown.message }),
    );
  };
  return { ...state, run };
}
