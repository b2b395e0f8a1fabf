import type { Approval } from "@sint/client";
import type { Grant, LeaseTerms, TokenDetail, UseTerms } from "@sint/core";
import { inert, QUANTITIES } from "@sint/core/portable";
import { type ReactNode, useId } from "react";
import { useSession } from "../live/hooks.js";
import { usePart } from "../live/signal.js";
import { Paged } from "../parts/paged.js";
import { Tag } from "../parts/status.js";
import { Fact, Facts, Json } from "../parts/values.js";
import { capitalised, figure } from "../words/amounts.js";
import { rangeWords } from "../words/limits.js";
import type { Bound, Draft } from "./draft.js";

interface LeaseProps {
  readonly terms: LeaseTerms;
  readonly token: TokenDetail | undefined;
  readonly bounds: readonly Bound[];
  readonly needs: LeaseTerms["limits"] | undefined;
  readonly draft: Draft;
  readonly faults: ReadonlyMap<string, string>;
  onChange(draft: Draft): void;
}

/** The terms are shown in the fields that tighten them, so that there is one place to read. */
export function LeaseTermsForm({ terms, token, bounds, needs, draft, faults, onChange }: LeaseProps): ReactNode {
  const id = useId();
  const { typed, dropped } = draft;
  const toggle = (resource: string) =>
    onChange({
      typed,
      dropped: dropped.includes(resource) ? dropped.filter((each) => each !== resource) : [...dropped, resource],
    });
  return (
    <>
      <fieldset className="bounds">
        <legend>
          Terms <span className="quiet">Lower any of them before you approve</span>
        </legend>
        {bounds.map(({ name, label, unit, now, limit }, index) => {
          const [fault, asked] = [faults.get(name), limit && needs?.[limit]];
          return (
            <div key={name} className="bound">
              <label htmlFor={`${id}${index}`}>{inert(limit ? capitalised(label) : label)}</label>
              <input
                id={`${id}${index}`}
                inputMode="decimal"
                autoComplete="off"
                placeholder={limit ? "no limit" : "as granted"}
                aria-invalid={fault !== undefined}
                aria-describedby={`${id}${index}-note`}
                value={typed[name] ?? now ?? ""}
                onChange={({ target }) => onChange({ dropped, typed: { ...typed, [name]: target.value } })}
              />
              <span id={`${id}${index}-note`}>
                {unit}{" "}
                {fault ? (
                  <Tag tone="bad">{fault}</Tag>
                ) : (
                  asked && <span className="quiet">· asks for {figure(asked)}</span>
                )}
              </span>
            </div>
          );
        })}
      </fieldset>
      <fieldset className="resources">
        <legend>{terms.covers === "all" ? "Every T2 command on" : "Any motion by"}</legend>
        <Paged items={terms.resources} label="Resources" empty="No resource" size={6}>
          {(resource) => (
            <li key={resource}>
              <label className="inline">
                <input type="checkbox" checked={!dropped.includes(resource)} onChange={() => toggle(resource)} />
                <span>
                  <code>{inert(resource)}</code>{" "}
                  <span className="quiet">{terms.covers === "all" && grantedWords(token, resource)}</span>
                </span>
              </label>
            </li>
          )}
        </Paged>
        {faults.has("resources") && <Tag tone="bad">{faults.get("resources")}</Tag>}
      </fieldset>
      {Object.keys(terms.ranges).length > 0 && (
        <Facts>
          {Object.entries(terms.ranges).map(([name, range]) => (
            <Fact key={name} name={inert(name)}>
              {rangeWords(range)}
            </Fact>
          ))}
        </Facts>
      )}
    </>
  );
}

/** The ranges of a resource's grant. Where the token has several for it, any one allows a command, so none is named. */
function grantedWords(token: TokenDetail | undefined, resource: string): string {
  const ranges = Object.entries(soleGrant(token, resource)?.ranges ?? {});
  return ranges
    .slice(0, 8)
    .map(([name, range]) => `${inert(name)} ${rangeWords(range)}`)
    .join(", ");
}

function soleGrant(token: TokenDetail | undefined, resource: string): Grant | undefined {
  const wanted = resource.split("/");
  const mayMeet = (pattern: string[]) =>
    pattern.every(
      (part, index) =>
        index >= wanted.length ||
        part === wanted[index] ||
        /^\*+$/.test(part) ||
        /^\*+$/.test(wanted[index] ?? "") ||
        (index === 2 && wanted[2]?.split(".")[0] === part.split(".")[0]),
    );
  const [grant, ...others] = token?.grants.filter((each) => mayMeet(each.resource.split("/"))) ?? [];
  return others.length === 0 ? grant : undefined;
}

export function UseTermsFacts(props: {
  terms: UseTerms;
  approval: Approval;
  token: TokenDetail | undefined;
}): ReactNode {
  const { terms, approval, token } = props;
  const { needs = {}, setpoints = {} } = approval.reading ?? {};
  const reported = usePart(useSession().assets, ({ data }) => {
    const { state } = data?.find(({ name }) => name === approval.assets[0]) ?? {};
    return Object.entries(state?.setpoints ?? {})
      .slice(0, 8)
      .map((entry) => entry.join(" = "))
      .join(", ");
  });
  const ranges = soleGrant(token, terms.resource)?.ranges ?? {};
  return (
    <>
      <Facts>
        {Object.entries(setpoints)
          .slice(0, 20)
          .map(([name, value]) => (
            <Fact key={name} name={inert(name)}>
              <strong>{inert(JSON.stringify(value))}</strong>
              {Object.hasOwn(ranges, name) && (
                <span className="quiet"> · the token allows {rangeWords(ranges[name] ?? {})}</span>
              )}
            </Fact>
          ))}
        <Fact name="It now reports">{Object.keys(setpoints).length > 0 && inert(reported)}</Fact>
        {QUANTITIES.map(({ limit, noun, unit }) => (
          <Fact key={limit} name={capitalised(noun)}>
            {needs[limit] && (
              <>
                <strong>{`${figure(needs[limit])} ${unit}`}</strong>{" "}
                <span className="quiet">· the token's limit is {token?.effective[limit]}</span>
              </>
            )}
          </Fact>
        ))}
        <Fact name="Command">
          <code>{inert(`${terms.action} ${terms.resource}`)}</code>
        </Fact>
      </Facts>
      <Json value={terms.params} label="The command's parameters" />
    </>
  );
}
