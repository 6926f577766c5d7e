import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

/** A table with more rows scrolls within its card. */
const MOST_ROWS_IN_FULL = 12;

export interface PlainColumn<Row> {
  header: ReactNode;
  cell: (row: Row) => ReactNode;
  /** A figure that a phone has no room for. */
  wideOnly?: boolean;
}

interface PlainTableProps<Row> {
  label: string;
  /** The first names the row. The others are figures. */
  columns: [PlainColumn<Row>, ...PlainColumn<Row>[]];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
}

/** A few rows inside a card, which need no sorting or paging. */
export function PlainTable<Row>({ label, columns, rows, rowKey }: PlainTableProps<Row>) {
  const [name, ...rest] = columns;
  const figures = [...rest.entries()];
  const isLong = rows.length > MOST_ROWS_IN_FULL;
  return (
    <div className={cn("scroll-shades relative -mx-1 overflow-auto px-1", isLong && "max-h-96")}>
      <table aria-label={label} className="w-full">
        <thead className={cn("text-muted text-xs", isLong && "sticky top-0 z-1 bg-surface")}>
          <tr>
            <th scope="col" className="py-1.5 text-left font-medium">
              {name.header}
            </th>
            {figures.map(([place, { header, wideOnly }]) => (
              <th
                key={place}
                scope="col"
                className={cn("py-1.5 pl-3 text-right font-medium", wideOnly && "max-sm:hidden")}
              >
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)} className="border-t">
              <th scope="row" className="wrap-anywhere min-w-20 py-2 text-left font-medium">
                {name.cell(row)}
              </th>
              {figures.map(([place, { cell, wideOnly }]) => (
                <td
                  key={place}
                  className={cn("py-2 pl-3 text-right tabular-nums", wideOnly && "max-sm:hidden")}
                >
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
