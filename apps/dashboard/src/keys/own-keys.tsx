import { inert } from "@sint/core/portable";
import { type ReactNode, useState } from "react";
import { useTask } from "../live/hooks.js";
import { GATEWAY_URL } from "../live/session.js";
import { useSignal } from "../live/signal.js";
import { Confirm } from "../parts/confirm.js";
import { Failure, Notice, Tag } from "../parts/status.js";
import { shortId } from "../words/amounts.js";
import { entry, type Standing } from "./entry.js";

/** The keys in this browser, and the two ways to add one. */
export function OwnKeys(): ReactNode {
  const { keys = [], trying, session, failure } = useSignal(entry);
  return (
    <>
      <Failure of={failure} />
      {trying?.failure && <Waiting on={trying} />}
      {keys.length > 0 && (
        <ul className="rows" aria-label="Keys in this browser">
          {keys.map((key) => (
            <li key={key.id} className="row">
              <span className="grow">
                <strong>{inert(key.label)}</strong> <code title={key.id}>{shortId(key.id)}</code>
              </span>
              {session?.me.id === key.id ? (
                <Tag tone="good">In use, as {session.me.roles.join(" and ")}</Tag>
              ) : (
                <button type="button" onClick={() => entry.use(key)} aria-label={`Use ${inert(key.label)}`}>
                  Use
                </button>
              )}
              <Confirm
                label="Forget"
                of={inert(key.label)}
                question="A key that was made here exists nowhere else."
                act={() => entry.forget(key.id)}
              />
            </li>
          ))}
        </ul>
      )}
      <NewKey />
    </>
  );
}

function Waiting({ on: { key, isUnknown, failure } }: { on: NonNullable<Standing["trying"]> }): ReactNode {
  if (!isUnknown) return <Notice tone="bad">{failure}</Notice>;
  const name = `'${inert(key.label).replaceAll("'", "'\\''")}'`;
  const command = `sint operator enrol ${key.id} --name ${name} --key keys/root.key --url ${GATEWAY_URL}`;
  return (
    <Notice tone="warn">
      <p>
        <strong>Waiting for an issuer to enrol this key.</strong> Give them this command, with their own key in it. You
        are let in as soon as it has run.
      </p>
      <pre>{command}</pre>
      <button type="button" onClick={() => navigator.clipboard.writeText(command)}>
        Copy the command
      </button>
    </Notice>
  );
}

function NewKey(): ReactNode {
  const [name, setName] = useState("");
  const task = useTask();
  return (
    <div className="columns">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          task.run(() => entry.create(name.trim().replace(/\s+/g, " ")).then(() => setName("")));
        }}
      >
        <h3>Make a key</h3>
        <p className="quiet">It is made in this browser and can never leave it. An issuer then enrols it.</p>
        <div className="fields">
          <label className="grow">
            Your name
            <input
              required
              maxLength={64}
              pattern=".*\S.*"
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
          </label>
          <button type="submit" className="primary">
            Make a key
          </button>
        </div>
      </form>
      <div className="stack">
        <h3>Import a key</h3>
        <p className="quiet">The file is read here and sent nowhere. The key cannot be exported again.</p>
        <label>
          An operator's .key file
          <input
            type="file"
            onChange={({ target }) => {
              const [file] = target.files ?? [];
              if (file) task.run(() => entry.import(file));
              target.value = "";
            }}
          />
        </label>
      </div>
      <Failure of={task.failure} />
    </div>
  );
}
