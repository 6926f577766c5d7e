import type { ReactNode } from "react";
import { type ColumnHead, TableView, type TableViewProps } from "./table-view";

export interface Column<Row> extends ColumnHead {
  cell: (row: Row) => ReactNode;
}

interface DataTableProps<Row> extends Omit<TableViewProps, "columns" | "rows"> {
  columns: readonly Column<Row>[];
  /** One page, already sorted. */
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** Makes the first cell a link, and a click anywhere else on the row follow it. */
  rowHref?: (row: Row) => string;
  rowClassName?: (row: Row) => string | undefined;
}

/**
 * A table that the server sorts and pages, through the URL (see `parseTableState`).
 * Cells are rendered here, so that a server component can define the columns.
 */
export function DataTable<Row>(props: DataTableProps<Row>) {
  const { columns, rows, rowKey, rowHref, rowClassName, ...view } = props;
  return (
    <TableView
      {...view}
      columns={columns.map(({ cell: _cell, ...head }) => head)}
      rows={rows.map((row) => ({
        key: rowKey(row),
        href: rowHref?.(row),
        className: rowClassName?.(row),
        cells: Object.fromEntries(columns.map((column) => [column.id, column.cell(row)])),
      }))}
    />
  );
}
