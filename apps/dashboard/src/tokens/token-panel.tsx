import type { AgentView } from "@sint/client";
import type { Constraints, TokenDetail, TokenSummary } from "@sint/core";
import { inert } from "@sint/core/portable";
import { type ReactNode, useState } from "react";
import { hrefOf } from "../frame/route.js";
import { Feed } from "../live/feed.js";
import { useIsLive, useNames, useSession, useTask } from "../live/hooks.js";
import { usePart, useSignal } from "../live/signal.js";
import { distinctFences } from "../map/scene.js";
import { SiteMap } from "../map/site-map.js";
import { Confirm } from "../parts/confirm.js";
import { Paged } from "../parts/paged.js";
import { Staleness } from "../parts/staleness.js";
import { Failure, Tag } from "../parts/status.js";
import { Fact, Facts } from "../parts/values.js";
import { capitalised, clockTime, counted, duration, shortId } from "../words/amounts.js";
import { fenceWords, limitWords, rangeWords } from "../words/limits.js";

const PERIOD_MS = 2000;

export function TokenStatus({ token: { status, expiresAt } }: { token: TokenSummary }): ReactNode {
  const hasExpired = usePart(useSession().clock, (nowMs) => nowMs >= Date.parse(expiresAt));
  const shown = hasExpired && status !== "revoked" ? "expired" : status;
  return <Tag tone={shown === "live" ? "good" : shown === "revoked" ? "bad" : "plain"}>{capitalised(shown)}</Tag>;
}

export function TokenPanel({ id, descendants }: { id: string; descendants: number }): ReactNode {
  const { client } = useSession();
  const [feed] = useState(() => {
    const read = async () => {
      const token = await client.tokens.get(id);
      return { token, agent: await client.agents.get(token.subject).catch(() => undefined) };
    };
    return new Feed(read, PERIOD_MS);
  });
  const answer = useSignal(feed);
  if (!answer.data) return <Staleness of={answer} />;
  const { token, agent } = answer.data;
  const fences = distinctFences([token.effective.geofence]);
  return (
    <section className="panel stack" aria-labelledby="token">
      <div className="row">
        <h2 id="token">Token {shortId(id)}</h2>
        <span className="grow">
          <TokenStatus token={token} />
        </span>
        <a className="button" href={hrefOf("tokens")}>
          Close
        </a>
      </div>
      <Staleness of={answer} />
      <Orders {...{ token, agent, descendants }} onDone={() => feed.refresh()} />
      <TokenFacts token={token} agent={agent} />
      <h3>Grants</h3>
      <Paged items={[...token.grants.entries()]} label="Grants" empty="" size={8}>
        {([index, { resource, actions, ranges = {} }]) => (
          <li key={index}>
            {actions.join(", ")} <code>{inert(resource)}</code>
            {Object.entries(ranges).map(([name, range]) => `; ${inert(name)} ${rangeWords(range)}`)}
          </li>
        )}
      </Paged>
      {fences[0] && (
        <SiteMap scene={{ frame: fences[0].frame, fences, markers: [] }} label="Map of the token's fence" />
      )}
    </section>
  );
}

function otherWords({ geofence, rateLimit, timeWindow, maxUses, quorum }: Constraints): string[] {
  const hours =
    timeWindow &&
    ("from" in timeWindow
      ? `${timeWindow.from} to ${timeWindow.to}, ${inert(timeWindow.timeZone)}`
      : `${timeWindow.start} to ${timeWindow.end}`);
  return [
    geofence && (geofence === "unlimited" ? "no fence" : `fence of ${fenceWords(geofence)}`),
    rateLimit && `${counted(rateLimit.maxCalls, "call")} in ${duration(rateLimit.windowMs)}`,
    hours && `only from ${hours}`,
    maxUses && `${counted(maxUses, "use")} in all`,
    quorum && `${counted(quorum, "operator")} at least for T3`,
  ].filter((words) => typeof words === "string");
}

function TokenFacts({ token, agent }: { token: TokenDetail; agent: AgentView | undefined }): ReactNode {
  const nameOf = useNames();
  const wordsOf = (constraints: Constraints) => [...limitWords(constraints), ...otherWords(constraints)];
  const own = wordsOf(token.token.constraints);
  return (
    <Facts>
      <Fact name="Limits in force">
        {wordsOf(token.effective).map((words) => (
          <p key={words}>
            {capitalised(words)} {!own.includes(words) && <span className="quiet">(inherited)</span>}
          </p>
        ))}
        {Object.keys(token.effective).length === 0 && "None is named, so it allows no motion"}
      </Fact>
      <Fact name="Uses left">{token.usesLeft?.toString()}</Fact>
      <Fact name="Expires">{clockTime(Date.parse(token.expiresAt))}</Fact>
      <Fact name="Agent">
        {nameOf(token.subject) !== shortId(token.subject) && <p>{nameOf(token.subject)}</p>}
        <code>{token.subject}</code> {agent?.barred && <Tag tone="bad">Barred</Tag>}{" "}
        {agent && agent.breaker !== "closed" && <Tag tone="warn">Circuit breaker {agent.breaker}</Tag>}
      </Fact>
      <Fact name={token.parent ? "Delegated from" : "Issued by"}>
        {token.parent ? (
          <a href={hrefOf("tokens", token.parent)}>Token {shortId(token.parent)}</a>
        ) : (
          nameOf(token.issuer)
        )}
      </Fact>
      <Fact name="Ledger">
        <a href={hrefOf("ledger", undefined, { text: token.id })}>Its records</a>
      </Fact>
    </Facts>
  );
}

function Orders(props: {
  token: TokenDetail;
  agent: AgentView | undefined;
  descendants: number;
  onDone(): void;
}): ReactNode {
  const { token, agent, descendants, onDone } = props;
  const [{ client, approvals, isOperator }, isLive, task] = [useSession(), useIsLive(), useTask()];
  const hasEnded = token.status === "revoked" || token.status === "expired";
  const order = agent?.breaker === "closed" ? "trip" : "reset";
  const family = descendants > 0 ? `It and ${counted(descendants, "token")} delegated from it end` : "It ends";

  async function offer(): Promise<void> {
    const { id } = await client.approvals.propose({ tokenId: token.id });
    approvals.refresh();
    location.assign(hrefOf("approvals", id));
  }

  return (
    <div className="row">
      {isOperator && !hasEnded && (
        <button type="button" disabled={!isLive || task.isBusy} onClick={() => task.run(offer)}>
          Offer a lease…
        </button>
      )}
      {isOperator && agent && (
        <button
          type="button"
          disabled={order === "reset" && !isLive}
          onClick={() => task.run(() => client.agents.order(agent.id, order).then(onDone))}
        >
          {order === "trip" ? "Trip" : "Reset"} the agent's breaker
        </button>
      )}
      {!hasEnded && (
        <Confirm
          label="Revoke"
          of={`token ${shortId(token.id)}`}
          question={`${family} for good, and what ${descendants > 0 ? "they move" : "it moves"} is stopped.`}
          act={() => client.tokens.revoke(token.id, "revoked in the dashboard").then(onDone)}
        />
      )}
      <Failure of={task.failure} />
    </div>
  );
}
