import type { AssetView } from "@sint/client";
import type { Position, RetreatKind } from "@sint/core";
import { inert } from "@sint/core/portable";
import type { ReactNode } from "react";
import { StopOne } from "../estop/stop-buttons.js";
import { hrefOf } from "../frame/route.js";
import { useIsLive, useNames, useSession, useTask } from "../live/hooks.js";
import { Confirm } from "../parts/confirm.js";
import { Failure } from "../parts/status.js";
import { Fact, Facts, TimeLeft } from "../parts/values.js";
import { capitalised, figure } from "../words/amounts.js";
import { causeWords } from "../words/causes.js";
import { failsafeWords, limitWords } from "../words/limits.js";
import { conditionsOf, STOP_STATUS } from "./condition.js";
import { Conditions } from "./conditions.js";
import { Plots } from "./plots.js";

const LINKS = { up: "Up", down: "Down", none: "None: its caller carries out the decisions" };
const RETREATS: Readonly<Record<RetreatKind, readonly [label: string, question: string]>> = {
  land: ["Land", "It comes down where it is, also under the e-stop."],
  return: ["Return", "It goes home by its own way, also under the e-stop."],
};

export function AssetPanel({ asset }: { asset: AssetView }): ReactNode {
  const { name, bridge, link, stop, state = {}, failsafe, leases } = asset;
  const setpoints = Object.entries(state.setpoints ?? {}).map(([key, value]) => `${key} = ${value}`);
  return (
    <section className="panel stack" aria-labelledby="asset" data-open-asset={name}>
      <div className="row">
        <h2 id="asset">{name}</h2>
        <span className="grow">
          <Conditions of={conditionsOf(asset)} />
        </span>
        <StopOne asset={name} isNamed />
        <a className="button" href={hrefOf("assets")}>
          Close
        </a>
      </div>
      <div className="columns">
        <Facts>
          <Fact name="Link">{`${LINKS[link]}${bridge ? ` (${bridge})` : ""}`}</Fact>
          <Fact name="Lease">
            {leases.length > 0 ? leases.slice(0, 10).map((lease) => <Lease key={lease.id} lease={lease} />) : "None"}
          </Fact>
          <Fact name="Last stop">
            {stop && `${capitalised(causeWords(stop.cause))}. ${STOP_STATUS[stop.status].meaning}.`}
          </Fact>
          <Fact name="Position">{state.position && placeWords(state.position)}</Fact>
          <Fact name="Free space">{state.obstacle !== undefined && `${figure(state.obstacle)} m`}</Fact>
          <Fact name="Setpoints">{inert(setpoints.join(", "))}</Fact>
          <Fact name="Failsafe">{failsafe && failsafeWords(failsafe)}</Fact>
          <Fact name="Ledger">
            <a href={hrefOf("ledger", undefined, { asset: name })}>Its records</a>
          </Fact>
        </Facts>
        <Plots asset={asset} />
      </div>
      <Retreats asset={asset} />
    </section>
  );
}

function placeWords({ frame, x, y, z, altitudeReference }: Position): string {
  if (frame !== "wgs84") return `x ${x.toFixed(2)} m, y ${y.toFixed(2)} m in ${inert(frame)}`;
  const height =
    z === undefined ? "" : `, ${z.toFixed(1)} m ${altitudeReference === "amsl" ? "above sea level" : "high"}`;
  return `Latitude ${y.toFixed(6)}, longitude ${x.toFixed(6)}${height}`;
}

function Lease({ lease }: { lease: AssetView["leases"][number] }): ReactNode {
  const [{ client, isOperator }, task, nameOf] = [useSession(), useTask(), useNames()];
  return (
    <div className="stack tight">
      <p>
        <TimeLeft until={lease.expiresAt} /> left for{" "}
        <a href={hrefOf("tokens", lease.tokenId)}>{nameOf(lease.agentId, "agent")}</a>
        {["", ...limitWords(lease.limits)].join("; ")}
      </p>
      {isOperator && (
        <p>
          <button type="button" onClick={() => task.run(() => client.leases.end(lease.id))}>
            End the lease
          </button>
        </p>
      )}
      <Failure of={task.failure} />
    </div>
  );
}

function Retreats({ asset: { name, retreats = [] } }: { asset: AssetView }): ReactNode {
  const [{ client, isOperator }, isLive] = [useSession(), useIsLive()];
  async function order(kind: RetreatKind): Promise<void> {
    const { status, detail } = await client.assets.retreat(name, kind);
    if (status !== "done") throw new Error(`The order's outcome is ${status}: ${detail}`);
  }
  if (!isOperator || retreats.length === 0) return null;
  return (
    <div className="row">
      {retreats.map((kind) => (
        <Confirm
          key={kind}
          label={RETREATS[kind][0]}
          of={name}
          question={RETREATS[kind][1]}
          disabled={!isLive}
          act={() => order(kind)}
        />
      ))}
    </div>
  );
}
