import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { SMALL_SAMPLE } from "@/lib/counts/rates";
import { FEWEST_SAMPLED } from "@/lib/counts/tally";
import { correctionColumn, type TallyColumns } from "@/lib/counts/tally-sql";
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
  /** `evidence` is the change, weighed by how many conversations show it. */
  sort?: CustomerSort | "evidence";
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

/** `satisfaction`. Null for a small sample, which then sorts last: one failure in one is not the worst. */
function trustedSatisfaction(tally: TallyColumns): SQL {
  const satisfied = sql`${tally.pass} + ${tally.partial} + ${tally.chance_points} / 100 + ${correctionColumn(tally)}`;
  return sql`(case when ${tally.measurable} >= ${SMALL_SAMPLE} then (${satisfied}) / ${tally.measurable} end)`;
}

const [CHOSEN, CURRENT, PREVIOUS] = [tallyOf("chosen"), tallyOf("current"), tallyOf("previous")];
const CHANGE = sql`(${trustedSatisfaction(CURRENT)} - ${trustedSatisfaction(PREVIOUS)})`;

const SORT_KEYS: Record<CustomerSort | "evidence", SQLWrapper> = {
  failed: sql`case when ${CHOSEN.unsampled} > 0 and ${CHOSEN.sampled} >= ${FEWEST_SAMPLED}
    then ${CHOSEN.measurable} * (1 - ${trustedSatisfaction(CHOSEN)})
    else ${CHOSEN.fail} + ${CHOSEN.likely_failed} end`,
  conversations: CHOSEN.conversations,
  satisfaction: trustedSatisfaction(CHOSEN),
  change: CHANGE,
  evidence: sql`${CHANGE} / sqrt(1 / nullif(${CURRENT.measurable}, 0) + 1 / nullif(${PREVIOUS.measurable}, 0))`,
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
