import { type ReactNode, useState } from "react";
import { useTask } from "../live/hooks.js";
import { Failure } from "./status.js";

interface Props {
  readonly label: string;
  /** What it is done to. */
  readonly of: string;
  readonly question: string;
  readonly disabled?: boolean;
  act(): Promise<unknown>;
}

/** Asks in place. A dialog would cover the e-stop. The way back takes the first button's place, so a double press does nothing. */
export function Confirm({ label, of, question, disabled = false, act }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const task = useTask();
  return (
    <>
      <button
        type="button"
        disabled={disabled && !isAsking}
        aria-expanded={isAsking}
        aria-label={isAsking ? undefined : `${label} ${of}…`}
        onClick={() => setAsking(!isAsking)}
      >
        {isAsking ? "Cancel" : `${label}…`}
      </button>
      {isAsking && (
        <div className="whole row asking">
          <span className="grow">{question}</span>
          <button
            type="button"
            className="danger"
            disabled={disabled || task.isBusy}
            onClick={() => task.run(() => act().then(() => setAsking(false)))}
          >
            {label} {of}
          </button>
        </div>
      )}
      {isAsking && <Failure of={task.failure} />}
    </>
  );
}
