import { and, count, eq, type SQL, sql, sum } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { type recoveries, type signals, toolUses } from "@/db/schema/signals";
import { matching, type ProjectScope } from "@/lib/analytics/filter-sql";
import type { Filters, SearchParams } from "@/lib/analytics/filters";
import { satisfaction } from "@/lib/analytics/rates";
import type { TableState } from "@/lib/analytics/table-state";
import { parseTableState } from "@/lib/analytics/table-state";
import { ALIKE, TRAITS, tallyColumns, total } from "@/lib/analytics/tally-sql";
import { shareOf } from "@/lib/model/statistics";

type SeenTable = typeof toolUses | typeof signals | typeof recoveries;

export function itsConversation(table: SeenTable): SQL | undefined {
  return and(
    eq(conversations.projectId, table.projectId),
    eq(conversations.id, table.conversationId),
  );
}

/** A `where` clause for rows joined to their conversation. `tool` and `server` narrow the rows too. */
export function seenWithin(table: SeenTable, project: ProjectScope, { tool, ...filters }: Filters) {
  return and(
    eq(table.projectId, project.id),
    matching(project, filters),
    tool ? eq(table.tool, tool) : undefined,
    filters.server ? eq(table.server, filters.server) : undefined,
  );
}

/** A row for each tool that was called within the filters. */
export function loadToolRows(db: Database, project: ProjectScope, filters: Filters, where?: SQL) {
  const alike = db
    .select({
      ...ALIKE,
      server: toolUses.server,
      tool: toolUses.tool,
      calls: sum(toolUses.calls).as("calls"),
      errors: sum(toolUses.errors).as("errors"),
      empties: sum(toolUses.empties).as("empties"),
      durationMs: sum(toolUses.durationMs).as("duration_ms"),
      timedCalls: sum(toolUses.timedCalls).as("timed_calls"),
      bytes: sum(toolUses.bytes).as("bytes"),
      sizedCalls: sum(toolUses.sizedCalls).as("sized_calls"),
      withFriction: sql`${count()} filter (where ${toolUses.hasFriction})`.as("with_friction"),
      wastedCalls: sum(toolUses.wastedCalls).as("wasted_calls"),
      wastedBytes: sum(toolUses.wastedBytes).as("wasted_bytes"),
    })
    .from(toolUses)
    .innerJoin(conversations, itsConversation(toolUses))
    .where(and(seenWithin(toolUses, project, filters), where))
    .groupBy(...TRAITS, toolUses.server, toolUses.tool)
    .as("alike");
  const mean = (amount: SQL.Aliased, calls: SQL.Aliased) =>
    sql<number | null>`sum(${amount})::float8 / nullif(sum(${calls}), 0)`;
  return db
    .select({
      server: alike.server,
      tool: alike.tool,
      calls: total(alike.calls),
      errors: total(alike.errors),
      empties: total(alike.empties),
      meanMs: mean(alike.durationMs, alike.timedCalls),
      meanBytes: mean(alike.bytes, alike.sizedCalls),
      withFriction: total(alike.withFriction),
      wastedCalls: total(alike.wastedCalls),
      wastedBytes: total(alike.wastedBytes),
      tally: tallyColumns(alike),
    })
    .from(alike)
    .groupBy(alike.server, alike.tool)
    .orderBy(alike.tool, alike.server);
}
export type ToolRow = Awaited<ReturnType<typeof loadToolRows>>[number];

const FIGURES = {
  calls: (row) => row.calls,
  errors: (row) => shareOf(row.errors, row.calls),
  empties: (row) => shareOf(row.empties, row.calls),
  latency: (row) => row.meanMs,
  size: (row) => row.meanBytes,
  satisfaction: (row) => satisfaction(row.tally),
  friction: (row) => row.withFriction,
  wasted: (row) => row.wastedCalls,
} satisfies Record<string, (row: ToolRow) => number | null>;

export type ToolSort = keyof typeof FIGURES;
export const TOOL_SORTS = Object.keys(FIGURES) as ToolSort[];

/** A tool without the figure comes last either way. */
export function sortTools(
  rows: readonly ToolRow[],
  { sort, order }: Omit<TableState<ToolSort>, "page">,
): ToolRow[] {
  const sign = order === "asc" ? 1 : -1;
  const keyOf = (row: ToolRow) => sign * (FIGURES[sort](row) ?? sign * Number.MAX_VALUE);
  return rows.toSorted((a, b) => keyOf(a) - keyOf(b) || b.calls - a.calls);
}

export function parseToolTableState(params: SearchParams): TableState<ToolSort> {
  return parseTableState(params, TOOL_SORTS, { sort: "calls", order: "desc" });
}
