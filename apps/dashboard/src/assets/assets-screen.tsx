import type { AssetView } from "@sint/client";
import { inert } from "@sint/core/portable";
import { memo, type ReactNode, useEffect, useState } from "react";
import { StopOne } from "../estop/stop-buttons.js";
import { hrefOf, type Route } from "../frame/route.js";
import { useSession } from "../live/hooks.js";
import { usePart } from "../live/signal.js";
import { Paged } from "../parts/paged.js";
import { Empty } from "../parts/status.js";
import { AssetMap } from "./asset-map.js";
import { AssetPanel } from "./asset-panel.js";
import { conditionsOf, isMoving, needsAttention } from "./condition.js";
import { Conditions } from "./conditions.js";

const FILTERS = { All: () => true, Moving: isMoving, Attention: needsAttention };
const NAMES = new Intl.Collator(undefined, { numeric: true });

export function AssetsScreen({ item, query }: Route): ReactNode {
  const assets = usePart(useSession().assets, ({ data }) => data);
  if (!assets) return null;
  if (assets.length === 0)
    return <Empty title="There is no asset yet">Add a machine to sint.yaml, and start the gateway again.</Empty>;
  const open = assets.find(({ name }) => name === item);
  return (
    <div className={open ? "split opened" : "split"}>
      <AssetList assets={assets} open={item} find={new URLSearchParams(query).get("find")} />
      <div className="stack">
        {open && <AssetPanel key={open.name} asset={open} />}
        <AssetMap assets={assets} open={open} />
      </div>
    </div>
  );
}

function AssetList(props: { assets: readonly AssetView[]; open: string | undefined; find: string | null }): ReactNode {
  const [text, setText] = useState("");
  const [filter, setFilter] = useState<keyof typeof FILTERS>("All");
  useEffect(() => setText((typed) => props.find ?? typed), [props.find]);
  const sought = text.trim().toLowerCase();
  const matches = (asset: AssetView) =>
    !sought ||
    [asset.name, ...conditionsOf(asset).map(([, words]) => words)].some((each) => each.toLowerCase().includes(sought));
  // No row may move from under a pointer that is about to stop it. So they go by name, and meanwhile only come, at the end.
  const [held, setHeld] = useState<ReadonlySet<string>>();
  const found = props.assets.filter(matches);
  const fitting = found.filter(FILTERS[filter]);
  const groups = [props.assets.filter(({ name }) => held?.has(name)), fitting.filter(({ name }) => !held?.has(name))];
  const listed = groups.flatMap((group) => group.sort((a, b) => NAMES.compare(a.name, b.name)));
  return (
    <section className="panel flush" aria-label="Assets">
      <div className="padded stack">
        <input
          type="search"
          aria-label="Find an asset"
          placeholder="Find by name or state"
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setHeld(undefined);
          }}
        />
        <div className="choices steady">
          {(Object.keys(FILTERS) as (keyof typeof FILTERS)[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === filter}
              onClick={() => {
                setFilter(name);
                setHeld(undefined);
              }}
            >
              {name} <span className="figure">{found.filter(FILTERS[name]).length}</span>
            </button>
          ))}
        </div>
      </div>
      <div
        onPointerEnter={() => setHeld(new Set(listed.map(({ name }) => name)))}
        onPointerLeave={() => setHeld(undefined)}
      >
        <Paged items={listed} label="Assets" empty="No asset matches." size={12}>
          {(asset) => (
            <AssetRow
              key={asset.name}
              name={asset.name}
              reading={readingOf(asset)}
              conditions={JSON.stringify(conditionsOf(asset))}
              isOpen={asset.name === props.open}
            />
          )}
        </Paged>
      </div>
    </section>
  );
}

function readingOf({ state }: AssetView): string {
  const { speed, setpoints = {} } = state ?? {};
  const [setpoint] = Object.entries(setpoints);
  if (speed)
    return speed.jointRadps === undefined
      ? `${speed.linearMps.toFixed(2)} m/s`
      : `${speed.jointRadps.toFixed(2)} rad/s`;
  return setpoint ? inert(setpoint.join(" ")) : "";
}

/** Its properties are primitives, so a row that says the same is not drawn again. */
const AssetRow = memo(function AssetRow(props: { name: string; reading: string; conditions: string; isOpen: boolean }) {
  const { name, reading, conditions, isOpen } = props;
  return (
    <li className="item steady">
      <a href={hrefOf("assets", name)} aria-current={isOpen || undefined}>
        <span className="line">
          <strong>{name}</strong> <span className="quiet figure">{reading}</span>
        </span>
        <Conditions of={JSON.parse(conditions)} />
      </a>
      <StopOne asset={name} />
    </li>
  );
});
