import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { guidedError } from "../../../kits/typescript/src";
import { countMatching, rowOf, valuesOf } from "../../warehouse/rows";
import {
  answer,
  type Backend,
  isOutOfReach,
  lastLoadOf,
  notFound,
  READ_ONLY,
  say,
} from "../backend";

const SELECT =
  /^select (?<list>.+?) from (?<name>\w+)(?: where (?<column>\w+) = '?(?<value>[^']*?)'?)?(?: group by (?<group>\w+))?(?: order by (?<order>\w+_at) desc)?(?: limit (?<limit>\d+))?;?$/i;
const AGGREGATE = /^(?:count\(\*\)|sum\((?<summed>\w+)\))$/i;
const MAX_ROWS = 1000;
const TIMEOUT_SECONDS = 30;
const MEAN_AMOUNT = 41.37;

/** Reading a larger table whole takes longer than the warehouse allows. */
export const MAX_SCANNED_ROWS = 50_000_000;

export function registerRunSql(server: McpServer, backend: Backend): void {
  server.registerTool(
    "run_sql",
    {
      description:
        "Runs a read-only query: SELECT columns, count(*) or sum(column) FROM table [WHERE column = 'value'] [GROUP BY column] [ORDER BY timestamp DESC] [LIMIT n].",
      inputSchema: z.object({ sql: z.string() }),
      annotations: READ_ONLY,
    },
    ({ sql }) => runQuery(sql.trim().replace(/\s+/g, " "), backend),
  );
}

function runQuery(sql: string, backend: Backend) {
  backend.spend(350);
  const { list, name, column, value = "", group, order, limit } = SELECT.exec(sql)?.groups ?? {};
  if (!list || !name) return guidedError({ problem: "Syntax error: expected a simple SELECT." });
  const table = backend.warehouse.get(name);
  if (table?.type !== "table") return notFound(name, backend);

  const known = table.columns.map((each) => each.name);
  const items = list === "*" ? known : list.split(/ ?, ?/);
  const aggregate = items.map((item) => AGGREGATE.exec(item)).find(Boolean);
  const summed = aggregate?.groups?.summed;
  const selected = items.filter((item) => item !== aggregate?.[0]);
  const named = [...selected, summed, column, group, order];
  const unknown = named.find((each) => each && !known.includes(each));
  if (unknown) {
    return guidedError({ problem: `Invalid column name "${unknown}".`, given: unknown, known });
  }
  if (isOutOfReach(table, backend)) {
    return say("Sorry, the query could not be completed: the storage credential has expired.");
  }
  if (!column && (aggregate || !limit) && table.rowCount > MAX_SCANNED_ROWS) {
    backend.spend(TIMEOUT_SECONDS * 1000);
    return guidedError({ problem: `The query timed out after ${TIMEOUT_SECONDS} seconds.` });
  }

  const matching = column ? countMatching(table, column, value) : table.rowCount;
  backend.spend(Math.sqrt(matching) / 2);
  if (aggregate) return answer({ table: name, rows: totalsOf(matching, Boolean(summed), group) });

  const firstId = column === "id" ? Number(value) : 1;
  const filtered = column && column !== "id" && selected.includes(column) && { [column]: value };
  const length = Math.min(Number(limit ?? MAX_ROWS), MAX_ROWS, matching);
  const rows = Array.from({ length }, (_, place) => ({
    ...rowOf(table, selected, firstId + place, lastLoadOf(table, backend)),
    ...filtered,
  }));
  return answer({ table: name, rows });
}

function totalsOf(matching: number, isSum: boolean, group?: string): object[] {
  const total = (rows: number) =>
    isSum ? { sum: rows ? Math.round(rows * MEAN_AMOUNT) : null } : { count: Math.ceil(rows) };
  if (!group) return [total(matching)];
  const values = matching > 0 ? valuesOf(group) : [];
  // The shares fall in even steps, and add up to one.
  const steps = (values.length * (values.length + 1)) / 2;
  return values.map((value, place) => ({
    [group]: value,
    ...total((matching * (values.length - place)) / steps),
  }));
}
