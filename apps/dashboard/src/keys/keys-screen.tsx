import type { OperatorView } from "@sint/client";
import { inert } from "@sint/core/portable";
import type { ReactNode } from "react";
import { type Theme, theme } from "../frame/preferences.js";
import { useNames, useSession, useTask } from "../live/hooks.js";
import { useSignal } from "../live/signal.js";
import { Confirm } from "../parts/confirm.js";
import { Paged } from "../parts/paged.js";
import { Staleness } from "../parts/staleness.js";
import { Failure } from "../parts/status.js";
import { clockTime, shortId } from "../words/amounts.js";
import { OwnKeys } from "./own-keys.js";

export function KeysScreen(): ReactNode {
  const { operators, me } = useSession();
  const answer = useSignal(operators);
  const isIssuer = me.roles.includes("issuer");
  return (
    <div className="narrow stack">
      <section className="panel stack">
        <h2>Keys in this browser</h2>
        <OwnKeys />
      </section>
      <section className="panel stack">
        <h2>Operators of {me.scope}</h2>
        <Staleness of={answer} />
        <Paged items={answer.data ?? []} label="Operators" empty="This key sees no operator.">
          {(operator) => <Operator key={operator.key} operator={operator} mayRemove={isIssuer} />}
        </Paged>
        {isIssuer ? <Enrol /> : <p className="quiet">An issuer enrols and removes keys, here or with sint operator.</p>}
      </section>
      <section className="panel stack">
        <h2>This page</h2>
        <label className="inline">
          Colours
          <select value={useSignal(theme)} onChange={({ target }) => theme.set(target.value as Theme)}>
            <option value="system">As the system</option>
            <option value="light">Light</option>
            <option value="dark">Dark</option>
          </select>
        </label>
        <p>
          <kbd>F9</kbd> or <kbd>Ctrl</kbd> <kbd>.</kbd> stops everything, on every screen and while you type.{" "}
          <kbd>Shift</kbd> <kbd>F9</kbd> stops only the asset that is open, or everything if none is.
        </p>
        <p className="quiet">
          The gateway's key is <code>{me.gatewayKey}</code>
        </p>
      </section>
    </div>
  );
}

function Operator({ operator, mayRemove }: { operator: OperatorView; mayRemove: boolean }): ReactNode {
  const [{ client }, nameOf] = [useSession(), useNames()];
  const { key, name = "", enrolled } = operator;
  return (
    <li className="row">
      <span className="grow">
        <strong>{inert(name)}</strong> <code title={key}>{shortId(key)}</code>
      </span>
      <span className="quiet">
        {enrolled ? `Enrolled by ${nameOf(enrolled.by)}, ${clockTime(enrolled.at)}` : "From the configuration"}
      </span>
      {mayRemove && enrolled && (
        <Confirm
          label="Remove"
          of={inert(name)}
          question="It is locked out at once."
          act={() => client.operators.remove(key)}
        />
      )}
    </li>
  );
}

function Enrol(): ReactNode {
  const [{ client }, task] = [useSession(), useTask()];
  async function enrol(form: HTMLFormElement): Promise<void> {
    const [key = "", name = "", isNew] = [...new FormData(form).values()].map((text) => String(text).trim());
    await client.operators.enrol(key.toLowerCase(), name, { isNewPerson: isNew !== undefined });
    form.reset();
  }
  return (
    <form
      className="fields"
      onSubmit={(event) => {
        event.preventDefault();
        task.run(() => enrol(event.currentTarget));
      }}
    >
      <label className="grow">
        The new key's id
        <input name="key" required autoComplete="off" />
      </label>
      <label>
        Whose it is
        <input name="name" required maxLength={64} autoComplete="off" />
      </label>
      <label className="inline">
        <input type="checkbox" name="new" />A new person, with no other key
      </label>
      <button type="submit" className="primary">
        Sign the enrolment
      </button>
      <Failure of={task.failure} />
    </form>
  );
}
