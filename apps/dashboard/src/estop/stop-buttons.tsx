import { inert } from "@sint/core/portable";
import { type ReactNode, useEffect } from "react";
import { useSession } from "../live/hooks.js";
import { useSignal } from "../live/signal.js";
import type { Trouble } from "../live/stops.js";
import { Mark } from "../parts/status.js";

/** It acts as it goes down, as a real one does, and is never disabled. */
export function StopAll(): ReactNode {
  const { stops } = useSession();
  useEffect(() => {
    const pressed = (event: KeyboardEvent) => {
      if (event.key !== "F9" && !(event.key === "." && (event.ctrlKey || event.metaKey))) return;
      event.preventDefault();
      // The panel says which asset is open. An address could name one that does not exist.
      const open = document.querySelector<HTMLElement>("[data-open-asset]")?.dataset.openAsset;
      if (!event.repeat) void stops.raise(event.key === "F9" && event.shiftKey ? open : undefined);
    };
    addEventListener("keydown", pressed, true);
    return () => removeEventListener("keydown", pressed, true);
  }, [stops]);
  return (
    <button
      type="button"
      className="stop all"
      aria-keyshortcuts="F9 Control+."
      onPointerDown={() => stops.raise()}
      onClick={({ nativeEvent }) => !(nativeEvent as PointerEvent).pointerType && stops.raise()}
    >
      <Mark tone="bad" />
      STOP ALL <kbd>F9</kbd>
    </button>
  );
}

export function StopOne({ asset, isNamed = false }: { asset: string; isNamed?: boolean }): ReactNode {
  const { stops } = useSession();
  return (
    <button type="button" className="stop" aria-label={`STOP ${asset}`} onClick={() => stops.raise(asset)}>
      STOP{isNamed && ` ${asset}`}
    </button>
  );
}

function troubleWords({ asset = "everything", kind, detail = "" }: Trouble): [headline: string, advice: string] {
  if (kind === "not stored")
    return [`The e-stop of ${asset} is latched, but not on disk.`, "It may not outlast a restart of the gateway."];
  const advice = "Use the machine's own e-stop.";
  return kind === "refused"
    ? [`The e-stop of ${asset} was REFUSED. ${advice}`, inert(detail)]
    : [`The e-stop of ${asset} is NOT ANSWERED. ${advice}`, "This page sends it until the gateway answers."];
}

export function StopTroubles(): ReactNode {
  const { stops } = useSession();
  return useSignal(stops).map((trouble) => {
    const [headline, advice] = troubleWords(trouble);
    return (
      <div key={trouble.asset ?? ""} className="banner failed" role="alert">
        <Mark tone="bad" />
        <p className="grow">
          <strong>{headline}</strong> {advice}
        </p>
        {trouble.kind !== "unanswered" && (
          <button type="button" onClick={() => stops.dismiss(trouble.asset)}>
            Dismiss
          </button>
        )}
      </div>
    );
  });
}
