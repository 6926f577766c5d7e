import { pipeline, Readable } from "node:stream";
import { stringify } from "csv-stringify";
import { logFault } from "@/lib/runtime/log";
import { storableText, truncate } from "@/lib/util/text";

export type CsvCell = string | number | boolean | Date | null;

/** From each column's heading to its cell, in the order of the columns. */
export type CsvColumns<Row> = Record<string, (row: Row) => CsvCell>;

type Rows<Row> = Iterable<Row> | AsyncIterable<Row>;

/** Excel spills a cell of over 32,767 characters into the next row. One is left for the escape. */
const LONGEST_CELL = 32_766;

async function* cellsOf<Row>(columns: CsvColumns<Row>, rows: Rows<Row>): AsyncIterable<CsvCell[]> {
  yield Object.keys(columns);
  for await (const row of rows) yield Object.values(columns).map((cellOf) => cellOf(row));
}

/** A download that reads `rows` only as fast as it is received, and stops when it is cancelled. */
export function csvResponse<Row>(
  fileName: string,
  columns: CsvColumns<Row>,
  rows: Rows<Row>,
): Response {
  const csv = stringify({
    // Without the byte order mark, Excel reads UTF-8 as the system's code page.
    bom: true,
    record_delimiter: "windows",
    escape_formulas: true,
    quoted_match: /[\r\n;\t]/,
    cast: {
      string: (text) => storableText(truncate(text, LONGEST_CELL)),
      boolean: String,
      date: (date) => date.toISOString(),
    },
  });
  // A fault breaks the download off, so that half a file never passes for the whole.
  pipeline(cellsOf(columns, rows), csv, (error) => {
    if (error && error.code !== "ABORT_ERR") logFault(error, "A CSV export broke off");
  });
  return new Response(Readable.toWeb(csv) as ReadableStream<Uint8Array>, {
    headers: {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": `attachment; filename="${fileName.replace(/[^\w.-]+/g, "-")}"`,
      "Cache-Control": "no-store",
    },
  });
}
