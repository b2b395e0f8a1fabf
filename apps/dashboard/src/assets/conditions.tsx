import type { ReactNode } from "react";
import { Tag } from "../parts/status.js";
import type { Condition } from "./condition.js";

export function Conditions({ of }: { of: readonly Condition[] }): ReactNode {
  return (
    <span className="tags">
      {of.map(([tone, words]) => (
        <Tag key={words} tone={tone}>
          {words}
        </Tag>
      ))}
    </span>
  );
}
