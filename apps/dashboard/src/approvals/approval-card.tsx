import type { Approval } from "@sint/client";
import type { ApprovalBrief, TokenDetail } from "@sint/core";
import { inert, voteStatement } from "@sint/core/portable";
import { type ReactNode, useMemo, useState } from "react";
import { hrefOf } from "../frame/route.js";
import { useNames, useTokenDetails } from "../live/hooks.js";
import { Notice } from "../parts/status.js";
import { Fact, Facts, Json, TierBadge, TimeLeft } from "../parts/values.js";
import { counted, shortId, someOf } from "../words/amounts.js";
import { failsafeWords, fenceWords } from "../words/limits.js";
import { Ballot } from "./ballot.js";
import { applyDraft, boundsOf, type Draft, onlyOnce, UNTOUCHED } from "./draft.js";
import { MotionMap } from "./motion-map.js";
import { LeaseTermsForm, UseTermsFacts } from "./terms.js";
import { useApproval } from "./use-approval.js";
import { gistOf, headline, tierWords } from "./wording.js";

interface Props {
  readonly approval: Approval;
  onAnswered(approval: Approval): void;
}

const textOf = (approval: Approval) => new TextDecoder().decode(voteStatement(approval, true));

export function ApprovalCard({ brief, onAnswered }: { brief: ApprovalBrief } & Pick<Props, "onAnswered">): ReactNode {
  const approval = useApproval(brief);
  return approval && <Card approval={approval} onAnswered={onAnswered} />;
}

function Card({ approval, onAnswered }: Props): ReactNode {
  const [token] = useTokenDetails([approval.tokenId]);
  const nameOf = useNames();
  // biome-ignore lint/correctness/useExhaustiveDependencies: nothing else of it changes, and it may be large
  const statement = useMemo(() => textOf(approval), [approval.terms]);
  const [firstRequest] = useState(approval.request);
  const isReplaced = useMemo(
    () => JSON.stringify(approval.request) !== JSON.stringify(firstRequest),
    [approval.request, firstRequest],
  );
  // The terms that the operator has had before them: the first, and those that they wrote themselves.
  const [known, setKnown] = useState([statement]);
  const [edit, setEdit] = useState({ of: statement, draft: UNTOUCHED });
  const draft: Draft = edit.of === statement ? edit.draft : UNTOUCHED;
  const bounds = approval.terms.kind === "lease" && token ? boundsOf(approval.terms, token) : [];
  const proposed = applyDraft(approval, bounds, draft);
  const shown = proposed.approval;
  const { terms } = approval;
  return (
    <article className="panel stack card" aria-labelledby="asking">
      <div className="line">
        <TierBadge tier={shown.tier} />
        <span>
          <strong>
            <TimeLeft until={shown.expiresAt} />
          </strong>{" "}
          left to answer
        </span>
      </div>
      <div className="stack tight">
        <h2 id="asking">{headline(gistOf(shown), nameOf)}</h2>
        <p>{tierWords(shown)}</p>
      </div>
      <Warnings approval={shown} token={token} isChanged={!known.includes(statement)} />
      <div className="columns">
        <div className="stack">
          {terms.kind === "use" ? (
            <UseTermsFacts terms={terms} approval={approval} token={token} />
          ) : (
            <LeaseTermsForm
              {...{ terms, token, bounds, draft }}
              needs={approval.reading?.needs}
              faults={proposed.faults}
              onChange={(next) => setEdit({ of: statement, draft: next })}
            />
          )}
          <Particulars approval={shown} token={token} />
        </div>
        {token && <MotionMap approval={shown} token={token} />}
      </div>
      {terms.kind === "lease" && approval.reading && (
        <details>
          <summary>
            The command that asked: {inert(`${approval.request?.action} ${approval.request?.resource}`)}
          </summary>
          <Json value={approval.request?.params} label="The command's parameters" />
        </details>
      )}
      {terms.kind === "lease" && isReplaced && (
        <Notice tone="warn">
          The agent has sent another command since this opened. The newest is shown, and a lease allows any.
        </Notice>
      )}
      {token && (
        <Ballot
          {...{ approval, proposed, statement, onAnswered }}
          signed={proposed.wanted ? textOf(shown) : statement}
          isChanged={!known.includes(statement)}
          once={proposed.wanted ? undefined : onlyOnce(approval, token)}
          onTightening={(next) => setKnown([...known, textOf(next)])}
        />
      )}
    </article>
  );
}

function Warnings(props: { approval: Approval; token: TokenDetail | undefined; isChanged: boolean }): ReactNode {
  const { terms, failsafes, reading } = props.approval;
  const moves = terms.kind === "lease" || reading?.kind === "motion";
  const unguarded = Object.keys(failsafes).filter((asset) => failsafes[asset] === "none");
  const warnings = [
    props.isChanged && "Another operator has changed these terms. Read them again.",
    terms.nearHumans && "A human is nearby. This allows it all the same.",
    moves && props.token?.effective.geofence === "unlimited" && "The token has no fence. It may go anywhere.",
    unguarded.length > 0 && `No failsafe: ${someOf(unguarded)} will run on if SINT loses the link.`,
  ].filter((words) => typeof words === "string");
  return (
    warnings.length > 0 && (
      <div className="stack tight">
        {warnings.map((words) => (
          <Notice key={words} tone="warn">
            {words}
          </Notice>
        ))}
      </div>
    )
  );
}

function Particulars({ approval, token }: { approval: Approval; token: TokenDetail | undefined }): ReactNode {
  const { assets, tokenId, votes, quorum, failsafes, terms, reading } = approval;
  const nameOf = useNames();
  const fence = (terms.kind === "lease" || reading?.kind === "motion") && token?.effective.geofence;
  const guarded = new Set(Object.values(failsafes).flatMap((each) => (each === "none" ? [] : failsafeWords(each))));
  return (
    <Facts>
      <Fact name="Fence">{typeof fence === "object" && fenceWords(fence)}</Fact>
      <Fact name="Failsafe">{[...guarded].join(". ")}</Fact>
      <Fact name="Assets">
        {assets.length > 3 && (
          <details>
            <summary>{counted(assets.length, "asset")}</summary>
            <Json value={assets} label="Assets" />
          </details>
        )}
      </Fact>
      <Fact name="Token">
        <a href={hrefOf("tokens", tokenId)}>{shortId(tokenId)}</a>
        {token &&
          (token.parent ? `, delegated by ${nameOf(token.issuer, "agent")}` : `, issued by ${nameOf(token.issuer)}`)}
      </Fact>
      <Fact name="Votes">
        {votes.length} of {quorum}
        {votes.length > 0 && `: ${votes.map((key) => nameOf(key)).join(", ")}`}
      </Fact>
    </Facts>
  );
}
