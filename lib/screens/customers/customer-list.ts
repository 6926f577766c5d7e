import { between, gte, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { dailyConversations as counted } from "@/db/schema/daily-counts";
import { inOneSnapshot } from "@/db/snapshot";
import { type Comparison, comparisonFor, spanOf, widenedFor } from "@/lib/counts/comparison";
import { CONVERSATION_COUNTS } from "@/lib/counts/conversation-counts";
import { judgeChangesWithin, loadGraderChanges } from "@/lib/counts/grader-changes";
import type { Change, Scrutiny } from "@/lib/counts/rates";
import { SMALL_SAMPLE, satisfactionChange } from "@/lib/counts/rates";
import { countsFor, readCounts } from "@/lib/counts/read-counts";
import type { Tally } from "@/lib/counts/tally";
import { total } from "@/lib/counts/tally-sql";
import { loadDataSpan } from "@/lib/filters/data-span";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { byTallyKey } from "@/lib/model/tally-keys";
import type { Period } from "@/lib/util/days";
import { type CustomerListOptions, type PeriodName, placeIn, sizeOf } from "./customer-order";

export interface CustomerRow {
  customer: string | null;
  tally: Tally;
  /** In the two periods of the comparison. */
  current: Tally;
  previous: Tally;
  /** Null while either period has too few conversations. */
  change: Change | null;
}

export interface CustomerList {
  rows: CustomerRow[];
  /** On all pages; 0 when `offset` is past the end. */
  total: number;
  comparison: Comparison | null;
  scrutiny: Scrutiny | null;
}

const arrayOf = (items: SQL[]) => sql<number[]>`array[${sql.join(items, sql`, `)}]::int[]`;

function tallyFrom(period: PeriodName): SQL.Aliased<Tally> {
  const read = (row: Tally) => byTallyKey((key) => row[key] ?? 0);
  return sql`coalesce(to_json(${sql.identifier(period)}), '{}')`
    .mapWith(read)
    .as(`${period}_tally`);
}

async function placeCustomers(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  comparison: Comparison | null,
  ways: readonly CustomerListOptions[],
) {
  const query = {
    project,
    filters: widenedFor(comparison, filters),
    by: ["customer", "day"] as const,
  };
  const isIn = (period?: Period) =>
    period ? between(counted.day, period.from, period.to) : sql`false`;
  const parts = db.$with("parts").as(
    db
      .with(await countsFor(db, CONVERSATION_COUNTS, query))
      .select({
        customer: counted.customer,
        chosen: sql`${counted.day} >= ${filters.from ?? "-infinity"}::text::date`.as("chosen"),
        current: isIn(comparison?.current).as("current"),
        previous: isIn(comparison?.previous).as("previous"),
        ...byTallyKey((key) => total(counted[key]).as(key)),
      })
      .from(counted)
      .groupBy(counted.customer, sql`chosen, current, previous`),
  );
  const talliesOf = (name: PeriodName) =>
    db
      .select({
        customer: parts.customer,
        // A null would join nothing.
        key: sql`quote_nullable(${parts.customer})`.as("key"),
        ...byTallyKey((key) => total(parts[key]).as(key)),
      })
      .from(parts)
      .where(sql`${parts[name]}`)
      .groupBy(parts.customer)
      .as(name);
  const [chosen, current, previous] = [
    talliesOf("chosen"),
    talliesOf("current"),
    talliesOf("previous"),
  ];
  return db
    .with(parts)
    .select({
      customer: chosen.customer,
      tally: tallyFrom("chosen"),
      current: tallyFrom("current"),
      previous: tallyFrom("previous"),
      comparable:
        sql<number>`(count(*) filter (where current.measurable >= ${SMALL_SAMPLE}) over ())::int`.as(
          "comparable",
        ),
      places: arrayOf(ways.map(placeIn)).as("places"),
      sizes: arrayOf(ways.map(sizeOf)).as("sizes"),
    })
    .from(chosen)
    .leftJoin(current, sql`current.key = chosen.key`)
    .leftJoin(previous, sql`previous.key = chosen.key`)
    .as("placed");
}

/** For one customer's page, which a reader picks from the list of all. */
async function countComparable(
  db: Database,
  project: ProjectScope,
  { customer: _one, ...filters }: Filters,
  { current }: Comparison,
): Promise<number> {
  const query = { project, filters: { ...filters, ...current }, by: ["customer"] as const };
  const comparable = await readCounts(db, CONVERSATION_COUNTS, query, (counts) =>
    counts
      .select({ customer: counted.customer })
      .from(counted)
      .groupBy(counted.customer)
      .having(gte(total(counted.measurable), SMALL_SAMPLE)),
  );
  return comparable.length;
}

function windowOf({ offset = 0, limit = Number.MAX_SAFE_INTEGER - offset }: CustomerListOptions) {
  return { first: offset + 1, last: offset + limit };
}

/** A list for each of `ways`, all from one count. */
export async function listCustomersSeveralWays<const Ways extends readonly CustomerListOptions[]>(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  ways: Ways,
): Promise<{ [Way in keyof Ways]: CustomerList }> {
  const span = await loadDataSpan(db, project);
  const comparison = span && comparisonFor(filters, span);
  const windows = ways.map(windowOf);
  const placing = inOneSnapshot(db, async (tx) => {
    const placed = await placeCustomers(tx, project, filters, comparison, ways);
    const isShown = windows.map(
      ({ first, last }, way) =>
        sql`${placed.places}[${way + 1}] between ${first}::bigint and ${last}::bigint`,
    );
    return tx
      .select()
      .from(placed)
      .where(or(...isShown));
  });
  const [found, changes, amongAll] = await Promise.all([
    placing,
    comparison && loadGraderChanges(db, project, spanOf(comparison)),
    comparison && filters.customer !== undefined
      ? countComparable(db, project, filters, comparison)
      : null,
  ]);
  const scrutiny = comparison && {
    compared: amongAll ?? found[0]?.comparable ?? 0,
    judgeChanged: judgeChangesWithin(changes ?? [], spanOf(comparison)),
  };

  const lists = windows.map(({ first, last }, way): CustomerList => {
    const placeOf = ({ places }: (typeof found)[number]) => places[way] ?? 0;
    const shown = found
      .filter((row) => placeOf(row) >= first && placeOf(row) <= last)
      .sort((a, b) => placeOf(a) - placeOf(b));
    const rows = shown.map(
      ({ places: _places, sizes: _sizes, comparable: _comparable, ...row }) => ({
        ...row,
        change: scrutiny && satisfactionChange(row.current, row.previous, scrutiny),
      }),
    );
    return { rows, total: shown[0]?.sizes[way] ?? 0, comparison, scrutiny };
  });
  return lists as { [Way in keyof Ways]: CustomerList };
}

/** Customers with conversations that match, by default the one with the most failures first. */
export async function listCustomers(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  options: CustomerListOptions = {},
): Promise<CustomerList> {
  const [list] = await listCustomersSeveralWays(db, project, filters, [options]);
  return list;
}
