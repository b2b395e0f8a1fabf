import type { TokenSummary } from "@sint/core";

export interface Branch {
  readonly token: TokenSummary;
  readonly depth: number;
  readonly descendants: number;
}

/** Each token after its parent, the newest roots first. One that matches brings its ancestors along. */
export function flatten(tokens: readonly TokenSummary[], matches: (token: TokenSummary) => boolean): Branch[] {
  const ids = new Set<string | null>(tokens.map(({ id }) => id));
  const children = new Map<string | null, TokenSummary[]>();
  for (const token of tokens) {
    const parent = ids.has(token.parent) ? token.parent : null;
    const siblings = children.get(parent) ?? [];
    siblings.push(token);
    children.set(parent, siblings);
  }
  const rows: Branch[] = [];
  function visit(token: TokenSummary, depth: number): number {
    const row = { token, depth, descendants: 0 };
    const length = rows.push(row);
    for (const child of children.get(token.id) ?? []) row.descendants += 1 + visit(child, depth + 1);
    if (rows.length === length && !matches(token)) rows.pop();
    return row.descendants;
  }
  for (const root of children.get(null)?.toReversed() ?? []) visit(root, 0);
  return rows;
}
