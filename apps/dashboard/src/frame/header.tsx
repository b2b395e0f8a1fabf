import { inert } from "@sint/core/portable";
import { type ReactNode, useEffect } from "react";
import { StopAll } from "../estop/stop-buttons.js";
import { entry } from "../keys/entry.js";
import { useSession } from "../live/hooks.js";
import { usePart, useSignal } from "../live/signal.js";
import { capitalised, counted } from "../words/amounts.js";
import { Liveness } from "./connection.js";
import { hrefOf, route, SCREENS } from "./route.js";

/** The e-stop comes first, so that it is one press of Tab away. */
export function Header(): ReactNode {
  const { me, approvals, isOperator } = useSession();
  const here = usePart(route, ({ screen }) => screen);
  const waiting = usePart(approvals, ({ data }) => data?.waiting ?? 0);
  return (
    <div className="bar">
      <StopAll />
      <p className="brand">
        <strong>SINT</strong> {me.scope}
        {!isOperator && ", as no operator"}
      </p>
      <nav aria-label="Screens">
        {SCREENS.map((screen) => (
          <a key={screen} href={hrefOf(screen)} aria-current={screen === here ? "page" : undefined}>
            {capitalised(screen)}
            {screen === "approvals" && waiting > 0 && <span className="count"> {waiting}</span>}
          </a>
        ))}
      </nav>
      <p className="unseen" role="status">
        {waiting > 0 && `${counted(waiting, "approval")} waiting`}
      </p>
      <div className="standing">
        <Liveness />
        <Signer />
      </div>
    </div>
  );
}

function Signer(): ReactNode {
  const [{ me }, { keys = [], trying }] = [useSession(), useSignal(entry)];
  const isUnknown = trying?.isUnknown === true;
  useEffect(() => {
    if (isUnknown) location.assign(hrefOf("keys"));
  }, [isUnknown]);
  return (
    <select
      aria-label="Signing as"
      value={me.id}
      onChange={({ target }) => {
        for (const key of keys) if (key.id === target.value) void entry.use(key);
      }}
    >
      {keys.map(({ id, label }) => (
        <option key={id} value={id}>
          {inert(label)}
        </option>
      ))}
    </select>
  );
}
