"use client";

import {
  createColumnHelper,
  functionalUpdate,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import { type MouseEvent, type ReactNode, useMemo, useTransition } from "react";
import type { Order, TableState } from "@/lib/filters/table-state";
import type { TermName } from "@/lib/model/glossary";
import { cn } from "./cn";
import { TableFooter } from "./table-footer";
import { TableHeading } from "./table-heading";

export interface ColumnHead {
  /** Also the value of `sort` in the URL. */
  id: string;
  header: string;
  /** Explains the header on hover and focus. */
  term?: TermName;
  /** Makes the column sortable, in this order at the first click. */
  sortFirst?: Order;
  /** Right-aligned, in tabular figures. */
  numeric?: boolean;
  /** For the header and every cell, such as a width. */
  className?: string;
}

interface RenderedRow {
  key: string;
  href: string | undefined;
  className: string | undefined;
  cells: Record<string, ReactNode>;
}

export interface TableViewProps {
  /** Names the table for a screen reader. */
  label: string;
  columns: ColumnHead[];
  rows: RenderedRow[];
  state?: TableState;
  /** Leave out when the rows are all there are. */
  paging?: { pageSize: number; total: number; hasMore?: boolean };
  csvHref?: string;
  /** Shown when there are no rows. */
  empty?: ReactNode;
}

const features = tableFeatures({ rowSortingFeature });
const helper = createColumnHelper<typeof features, RenderedRow>();
const URL_STATE = { sort: parseAsString, order: parseAsString, page: parseAsInteger };

function defineColumn({ id, sortFirst }: ColumnHead) {
  return helper.accessor((row): unknown => row.cells[id], {
    id,
    enableSorting: sortFirst !== undefined,
    sortDescFirst: sortFirst === "desc",
  });
}

/** False for a click on a control within the row, or one that ends a selection of text. */
function isClickOnRow({ target, currentTarget }: MouseEvent): boolean {
  if (!(target instanceof Element) || !currentTarget.contains(target)) return false;
  return !target.closest("a, button, input, select, summary") && !getSelection()?.toString();
}

export function TableView({ label, columns, rows, state, paging, csvHref, empty }: TableViewProps) {
  const router = useRouter();
  const [busy, startTransition] = useTransition();
  const [, setUrl] = useQueryStates(URL_STATE, {
    shallow: false,
    history: "push",
    startTransition,
  });

  const sorting = state ? [{ id: state.sort, desc: state.order === "desc" }] : [];
  const table = useTable({
    features,
    columns: useMemo(() => columns.map(defineColumn), [columns]),
    data: rows,
    getRowId: (row) => row.key,
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    state: { sorting },
    onSortingChange(update) {
      const [next] = functionalUpdate(update, sorting);
      if (next) setUrl({ sort: next.id, order: next.desc ? "desc" : "asc", page: null });
    },
  });

  function follow(event: MouseEvent, href: string | undefined) {
    if (!href || !isClickOnRow(event)) return;
    if (event.metaKey || event.ctrlKey) window.open(href);
    else startTransition(() => router.push(href));
  }

  const total = paging?.total ?? rows.length;
  if (total === 0 && empty) return <div className="rounded-lg border bg-surface">{empty}</div>;

  return (
    <div aria-busy={busy} className="min-w-0 overflow-hidden rounded-lg border bg-surface">
      <section
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        aria-label={`${label} table`}
        className="scroll-shades relative overflow-x-auto -outline-offset-2"
      >
        <table aria-label={label} className={cn("w-full transition-opacity", busy && "opacity-60")}>
          <thead>
            <tr>
              {columns.map((head) => {
                const column = table.getColumn(head.id);
                return (
                  <TableHeading
                    key={head.id}
                    head={head}
                    order={column?.getIsSorted() || null}
                    onSort={column?.getCanSort() ? () => column.toggleSorting() : null}
                  />
                );
              })}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map(({ id, original: { href, className, cells } }) => (
              <tr
                key={id}
                onClick={(event) => follow(event, href)}
                className={cn("border-t", href && "cursor-pointer hover:bg-subtle/60", className)}
              >
                {columns.map((head, index) => (
                  <td
                    key={head.id}
                    className={cn(
                      "px-3 py-2",
                      head.numeric && "text-right tabular-nums",
                      head.className,
                    )}
                  >
                    {index === 0 && href ? (
                      <Link href={href} prefetch={false} className="block rounded-xs font-medium">
                        {cells[head.id]}
                      </Link>
                    ) : (
                      cells[head.id]
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {(paging || csvHref) && (
        <TableFooter
          page={state?.page ?? 1}
          pageSize={paging?.pageSize ?? Math.max(total, 1)}
          total={total}
          hasMore={paging?.hasMore}
          csvHref={csvHref}
          onPage={(page) => setUrl({ page: page > 1 ? page : null }, { scroll: true })}
        />
      )}
    </div>
  );
}
