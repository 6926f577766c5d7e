import { and, desc, gt, ilike, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { storableText } from "@/lib/model/text";
import { type Comparison, comparisonFor } from "./comparison";
import { loadDataSpan } from "./data-span";
import { earlierOf, type Period } from "./days";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import { SMALL_SAMPLE } from "./rates";
import type { Tally } from "./tally";
import { ALIKE, type TallyColumns, TRAITS, tallyColumns, weightedColumn } from "./tally-sql";

export const CUSTOMER_SORTS = [
  "failed",
  "conversations",
  "satisfaction",
  "change",
  "customer",
] as const;
export type CustomerSort = (typeof CUSTOMER_SORTS)[number];

export interface CustomerListOptions {
  /** Part of the name, in any case. */
  search?: string;
  sort?: CustomerSort;
  descending?: boolean;
  /** Without it, every customer. */
  limit?: number;
  offset?: number;
}

export interface CustomerRow {
  customer: string | null;
  tally: Tally;
  /** In the two periods of the comparison. */
  current: Tally;
  previous: Tally;
}

export interface CustomerList {
  rows: CustomerRow[];
  /** On all pages; 0 when `offset` is past the end. */
  total: number;
  comparison: Comparison | null;
}

/** Null for a small sample, which then sorts last: one failure in one is not the worst customer. */
function trustedSatisfaction(tally: TallyColumns): SQL {
  const satisfied = sql`(${weightedColumn(tally, "pass")} + ${weightedColumn(tally, "partial")})`;
  return sql`(
    case when ${tally.pass} + ${tally.partial} + ${tally.fail} >= ${SMALL_SAMPLE}
    then ${satisfied} / (${satisfied} + ${weightedColumn(tally, "fail")}) end
  )`;
}

function nameContains(search: string): SQL | undefined {
  const literal = storableText(search.trim()).replace(/[\\%_]/g, "\\$&");
  return literal ? ilike(conversations.customer, `%${literal}%`) : undefined;
}

/** Customers with conversations that match, by default the one with the most failures first. */
export async function listCustomers(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  { search = "", sort = "failed", descending = true, limit, offset = 0 }: CustomerListOptions = {},
): Promise<CustomerList> {
  const span = await loadDataSpan(db, project);
  const comparison = span && comparisonFor(filters, span);
  const during = (period?: Period) => (period ? matching(project, period) : sql`false`);

  // One scan serves all three tallies, so it reaches back to the start of the previous period.
  const from = filters.from && earlierOf(filters.from, comparison?.previous.from ?? filters.from);
  const alike = db
    .select({
      ...ALIKE,
      customer: conversations.customer,
      isWanted: matching(project, { from: filters.from }).as("is_wanted"),
      isCurrent: during(comparison?.current).as("is_current"),
      isPrevious: during(comparison?.previous).as("is_previous"),
    })
    .from(conversations)
    .where(and(matching(project, { ...filters, from }), nameContains(search)))
    .groupBy(...TRAITS, conversations.customer, sql`is_wanted, is_current, is_previous`)
    .as("alike");
  const tally = tallyColumns(alike, sql`${alike.isWanted}`);
  const current = tallyColumns(alike, sql`${alike.isCurrent}`);
  const previous = tallyColumns(alike, sql`${alike.isPrevious}`);
  const sortKeys: Record<CustomerSort, SQLWrapper> = {
    failed: weightedColumn(tally, "fail"),
    conversations: tally.conversations,
    satisfaction: trustedSatisfaction(tally),
    change: sql`${trustedSatisfaction(current)} - ${trustedSatisfaction(previous)}`,
    customer: sql`lower(${alike.customer})`,
  };

  const query = db
    .select({
      customer: alike.customer,
      tally,
      current,
      previous,
      total: sql`count(*) over ()`.mapWith(Number),
    })
    .from(alike)
    .groupBy(alike.customer)
    .having(gt(tally.conversations, 0))
    .orderBy(
      sql`${sortKeys[sort]} ${descending ? sql`desc` : sql`asc`} nulls last`,
      desc(tally.conversations),
      alike.customer,
    )
    .offset(offset);
  const rows = await (limit === undefined ? query : query.limit(limit));
  return { rows: rows.map(({ total: _, ...row }) => row), total: rows[0]?.total ?? 0, comparison };
}
