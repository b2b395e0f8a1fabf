import { inert } from "@sint/core/portable";
import type { ReactNode } from "react";

export type Tone = "good" | "warn" | "bad" | "active" | "plain";

/** Each tone has a shape too, so that nothing is told by colour alone. They are drawn, since fonts differ. */
const SHAPES: Readonly<Record<Tone, string>> = {
  good: "M1 6.5 2.6 5l2.2 2.2L9.6 2 11.2 3.5 4.8 10.4z",
  warn: "M6 .5 12 11H0zM5.3 4v3.5h1.4V4zm0 4.4v1.4h1.4V8.4z",
  bad: "M3.5 0h5L12 3.5v5L8.5 12h-5L0 8.5v-5zM2.5 5v2h7V5z",
  active: "M2 1l9 5-9 5z",
  plain: "M6 2a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0 1.5a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5z",
};

export function Mark({ tone }: { tone: Tone }): ReactNode {
  return (
    <svg className={`mark ${tone}`} viewBox="0 0 12 12" aria-hidden="true">
      <path d={SHAPES[tone]} fillRule="evenodd" />
    </svg>
  );
}

export function Tag({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={`tag ${tone}`}>
      <Mark tone={tone} />
      <span>{children}</span>
    </span>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <div className={`notice ${tone}`}>
      <Mark tone={tone} />
      <div className="grow">{children}</div>
    </div>
  );
}

export function Failure({ of }: { of: string | undefined }): ReactNode {
  return (
    of && (
      <div role="alert" className="whole">
        <Notice tone="bad">{inert(of)}</Notice>
      </div>
    )
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="panel empty">
      <h2>{title}</h2>
      <p className="quiet">{children}</p>
    </div>
  );
}
