import { type ReactNode, useState } from "react";

interface Props<T> {
  readonly items: readonly T[];
  readonly label: string;
  readonly empty: string;
  readonly size?: number;
  children(item: T): ReactNode;
}

/** A list of any length, at the cost of one page. */
export function Paged<T>({ items, label, empty, size = 25, children }: Props<T>): ReactNode {
  const [wanted, setPage] = useState(0);
  if (items.length === 0) return <p className="quiet padded">{empty}</p>;
  const last = Math.ceil(items.length / size) - 1;
  const page = Math.min(wanted, last);
  const shown = items.slice(page * size, (page + 1) * size);
  return (
    <>
      <ul className="rows" aria-label={label}>
        {shown.map(children)}
      </ul>
      {last > 0 && (
        <div className="row pager">
          <button type="button" disabled={page === 0} onClick={() => setPage(page - 1)}>
            Previous
          </button>
          <span className="quiet">
            {page * size + 1}–{page * size + shown.length} of {items.length}
          </span>
          <button type="button" disabled={page === last} onClick={() => setPage(page + 1)}>
            Next
          </button>
        </div>
      )}
    </>
  );
}
