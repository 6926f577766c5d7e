import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { guidedError } from "../../../kits/typescript/src";
import { sampleRows } from "../../warehouse/rows";
import { answer, type Backend, notFound, READ_ONLY } from "../backend";

const SELECT =
  /^select (?<list>.+?) from (?<name>\w+)(?: where (?<column>\w+) = '(?<value>[^']*)')?(?: limit (?<limit>\d+))?;?$/i;
const MAX_ROWS = 1000;
const TIMEOUT_SECONDS = 30;

/** Reading a larger table whole takes longer than the warehouse allows. */
export const MAX_SCANNED_ROWS = 50_000_000;

export function registerRunSql(server: McpServer, backend: Backend): void {
  server.registerTool(
    "run_sql",
    {
      description:
        "Runs a read-only query: SELECT columns or count(*) FROM table [WHERE column = 'value'] [LIMIT n].",
      inputSchema: z.object({ sql: z.string() }),
      annotations: READ_ONLY,
    },
    ({ sql }) => runQuery(sql.trim().replace(/\s+/g, " "), backend),
  );
}

function runQuery(sql: string, backend: Backend) {
  backend.spend(350);
  const { list, name, column, value, limit } = SELECT.exec(sql)?.groups ?? {};
  if (!list || !name) return guidedError({ problem: "Syntax error: expected a simple SELECT." });
  const table = backend.warehouse.get(name);
  if (table?.type !== "table") return notFound(name, backend);

  const isCount = list.toLowerCase() === "count(*)";
  const known = table.columns.map((each) => each.name);
  const selected = isCount || list === "*" ? known : list.split(/ ?, ?/);
  const unknown = [...selected, ...(column ? [column] : [])].find((each) => !known.includes(each));
  if (unknown) {
    return guidedError({ problem: `Invalid column name "${unknown}".`, given: unknown, known });
  }
  if (!column && !limit && table.rowCount > MAX_SCANNED_ROWS) {
    backend.spend(TIMEOUT_SECONDS * 1000);
    return guidedError({ problem: `The query timed out after ${TIMEOUT_SECONDS} seconds.` });
  }

  // A filter stands for a tenth of the rows: there are no real ones to count.
  const matching = column ? Math.ceil(table.rowCount / 10) : table.rowCount;
  backend.spend(Math.sqrt(matching) / 2);
  if (isCount) return answer({ table: name, rows: [{ count: matching }] });

  const rows = sampleRows(table, selected, Math.min(Number(limit ?? MAX_ROWS), MAX_ROWS, matching));
  const filtered = column && selected.includes(column) ? { [column]: value } : {};
  return answer({ table: name, rows: rows.map((row) => ({ ...row, ...filtered })) });
}
