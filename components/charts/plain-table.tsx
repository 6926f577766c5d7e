import type { ReactNode } from "react";

export interface PlainColumn<Row> {
  id: string;
  header: ReactNode;
  cell: (row: Row) => ReactNode;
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
  const [name, ...figures] = columns;
  return (
    <div className="relative -mx-1 max-h-96 overflow-auto px-1">
      <table aria-label={label} className="w-full">
        <thead className="sticky top-0 z-1 bg-surface text-muted text-xs">
          <tr>
            <th scope="col" className="py-1.5 text-left font-medium">
              {name.header}
            </th>
            {figures.map(({ id, header }) => (
              <th key={id} scope="col" className="py-1.5 pl-3 text-right font-medium">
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
              {figures.map(({ id, cell }) => (
                <td key={id} className="py-2 pl-3 text-right tabular-nums">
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
