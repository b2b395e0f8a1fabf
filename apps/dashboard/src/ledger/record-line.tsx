import { memo, type ReactNode } from "react";
import { useNames } from "../live/hooks.js";
import { Mark } from "../parts/status.js";
import { clockTime } from "../words/amounts.js";
import { describe, type Run } from "./describe.js";

export const RecordLine = memo(function RecordLine({ record, count }: Run): ReactNode {
  const { tone, title, detail } = describe(record, useNames());
  return (
    <span className="record">
      <time className="quiet figure">{clockTime(record.at)}</time>
      <Mark tone={tone} />
      <span>
        <strong>{title}</strong> {count > 1 && <span className="times">× {count}</span>}{" "}
        {typeof record.asset === "string" && <span className="asset">{record.asset}</span>}{" "}
        <span className="quiet">{detail}</span>
      </span>
    </span>
  );
});
