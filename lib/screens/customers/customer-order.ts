import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { SMALL_SAMPLE } from "@/lib/counts/rates";
import { type TallyColumns, weightedColumn } from "@/lib/counts/tally-sql";
import { byTallyKey } from "@/lib/model/tally-keys";
import { storableText } from "@/lib/util/text";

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

/** The subqueries that a list of customers joins, each with a tally to a customer. */
export type PeriodName = "chosen" | "current" | "previous";

const CUSTOMER = sql`chosen.customer`;

function tallyOf(period: PeriodName): TallyColumns {
  return byTallyKey((key) => sql<number>`${sql.identifier(period)}.${sql.identifier(key)}`);
}

/** Null for a small sample, which then sorts last: one failure in one is not the worst customer. */
function trustedSatisfaction(tally: TallyColumns): SQL {
  const satisfied = sql`(${weightedColumn(tally, "pass")} + ${weightedColumn(tally, "partial")})`;
  return sql`(
    case when ${tally.pass} + ${tally.partial} + ${tally.fail} >= ${SMALL_SAMPLE}
    then ${satisfied} / (${satisfied} + ${weightedColumn(tally, "fail")}) end
  )`;
}

const SORT_KEYS: Record<CustomerSort, SQLWrapper> = {
  failed: weightedColumn(tallyOf("chosen"), "fail"),
  conversations: tallyOf("chosen").conversations,
  satisfaction: trustedSatisfaction(tallyOf("chosen")),
  change: sql`${trustedSatisfaction(tallyOf("current"))} - ${trustedSatisfaction(tallyOf("previous"))}`,
  customer: sql`lower(${CUSTOMER})`,
};

function nameContains(search = ""): SQL {
  const literal = storableText(search.trim()).replace(/[\\%_]/g, "\\$&");
  return literal ? sql`${CUSTOMER} ilike ${`%${literal}%`}` : sql`true`;
}

/** From 1. Null for a customer whom the search leaves out. */
export function placeIn({ search, sort = "failed", descending = true }: CustomerListOptions): SQL {
  const isFound = nameContains(search);
  return sql`case when ${isFound} then row_number() over (
    partition by ${isFound}
    order by
      ${SORT_KEYS[sort]} ${descending ? sql`desc` : sql`asc`} nulls last,
      chosen.conversations desc,
      ${CUSTOMER}
  ) end`;
}

export function sizeOf({ search }: CustomerListOptions): SQL {
  return sql`count(*) filter (where ${nameContains(search)}) over ()`;
}
