import type { TokenSummary } from "@sint/core";
import { inert } from "@sint/core/portable";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { hrefOf, type Route } from "../frame/route.js";
import { useNames, useSession, useTokenDetails } from "../live/hooks.js";
import { useSignal } from "../live/signal.js";
import { Paged } from "../parts/paged.js";
import { Staleness } from "../parts/staleness.js";
import { Empty } from "../parts/status.js";
import { shortId, someOf } from "../words/amounts.js";
import { limitWords, rangeWords } from "../words/limits.js";
import { TokenPanel, TokenStatus } from "./token-panel.js";
import { type Branch, flatten } from "./tree.js";

export function TokensScreen({ item }: Route): ReactNode {
  const { tokens, allTokens } = useSession();
  const nameOf = useNames();
  const [withEnded, setWithEnded] = useState(false);
  const [text, setText] = useState("");
  const answer = useSignal(withEnded ? allTokens : tokens);
  const { data } = answer;
  const sought = useDeferredValue(text.trim().toLowerCase().replace("…", ""));
  const branches = useMemo(() => {
    const words = ({ id, subject, grants }: TokenSummary) => [
      id,
      subject,
      nameOf(subject),
      ...grants.map(({ resource }) => resource),
    ];
    return flatten(data ?? [], (token) => !sought || words(token).some((each) => each.toLowerCase().includes(sought)));
  }, [data, sought, nameOf]);
  const descendants = useMemo(
    () => flatten(data ?? [], ({ id }) => id === item).at(-1)?.descendants ?? 0,
    [data, item],
  );
  return (
    <div className={item ? "split even opened" : "split even"}>
      <section className="panel flush" aria-label="Delegation tree">
        <div className="padded row">
          <input
            type="search"
            className="grow"
            aria-label="Find a token"
            placeholder="Find by agent, token or resource"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <label className="inline">
            <input type="checkbox" checked={withEnded} onChange={({ target }) => setWithEnded(target.checked)} />
            Ended ones too
          </label>
        </div>
        <Staleness of={answer} />
        {data && (
          <Paged
            items={branches}
            label="Tokens"
            empty={sought ? "No token matches." : "No token is live. An issuer makes one with sint token issue."}
            size={12}
          >
            {(branch) => <TokenRow key={branch.token.id} {...branch} isOpen={branch.token.id === item} />}
          </Paged>
        )}
      </section>
      {item ? (
        <TokenPanel key={item} id={item} descendants={descendants} />
      ) : (
        <Empty title="Open a token">See what it grants and the limits in force, offer it a lease, or revoke it.</Empty>
      )}
    </div>
  );
}

function TokenRow({ token, depth, isOpen }: Branch & { isOpen: boolean }): ReactNode {
  const nameOf = useNames();
  const [detail] = useTokenDetails([token.id]);
  const assets = [...new Set(token.grants.map(({ resource }) => resource.split("/")[2] ?? ""))];
  const limits = detail
    ? [...limitWords(detail.effective), ...(typeof detail.effective.geofence === "object" ? ["fenced"] : [])]
    : [];
  const ranges = token.grants
    .flatMap((grant) => Object.entries(grant.ranges ?? {}))
    .map(([name, range]) => `${inert(name)} ${rangeWords(range)}`);
  return (
    <li className="item">
      <a
        href={hrefOf("tokens", token.id)}
        aria-current={isOpen || undefined}
        className={depth > 0 ? "child" : undefined}
        style={{ paddingLeft: `${1 + 1.25 * depth}rem` }}
      >
        <span className="line">
          <span>
            {depth > 0 && <span className="unseen">Delegated, {depth} deep: </span>}
            <strong>{someOf(assets.map((name) => (name === "*" ? "every asset" : name)))}</strong> for{" "}
            {nameOf(token.subject, "agent")}
          </span>
          <TokenStatus token={token} />
        </span>
        <span className="quiet">{[`Token ${shortId(token.id)}`, ...limits, ...ranges.slice(0, 3)].join(" · ")}</span>
      </a>
    </li>
  );
}
