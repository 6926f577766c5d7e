import { count, eq, max, min, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { dailyPatterns as counted } from "@/db/schema/daily-counts";
import { countPatternsBy } from "@/lib/counts/pattern-counts";
import { total } from "@/lib/counts/tally-sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";

/** What a pattern has done, within the filters. `failed` and `recovered` count conversations. */
export interface Impact {
  conversations: number;
  /** Others that it has probably struck, unseen because the judge read only a sample. */
  unsampled: number;
  customers: number;
  failed: number;
  /** Conversations without a verdict that never got past it, and that likely failed. */
  likelyFailed: number;
  /** Those, each counted by its chance of having failed. */
  likelyWeight: number;
  recovered: number;
  wastedCalls: number;
  wastedBytes: number;
  firstSeen: Date | null;
  lastSeen: Date | null;
}

export const NO_IMPACT: Impact = {
  conversations: 0,
  unsampled: 0,
  customers: 0,
  failed: 0,
  likelyFailed: 0,
  likelyWeight: 0,
  recovered: 0,
  wastedCalls: 0,
  wastedBytes: 0,
  firstSeen: null,
  lastSeen: null,
};

/** Apart from the impact, since few screens show these and they take longest to count. */
export interface Variety {
  users: number;
  /** Distinct first asks. */
  asks: number;
}

export const NO_VARIETY: Variety = { users: 0, asks: 0 };

/** By pattern, how many different ones its days have between them. */
function distinctAmong(db: Database, name: "customers" | "users" | "asks") {
  const each = db
    .selectDistinct({ id: counted.patternId, hash: sql`unnest(${counted[name]})`.as("hash") })
    .from(counted)
    .as("each");
  const sizes = db
    .select({ id: each.id, size: count().as(`${name}_count`) })
    .from(each)
    .groupBy(each.id)
    .as(name);
  const size: SQL<number> = sql`coalesce(max(${sizes.size}), 0)`.mapWith(Number);
  return { sizes, size, joinedOn: eq(sizes.id, counted.patternId) };
}

/** By pattern: of those named, or of all that occur within the filters. */
export async function loadImpacts(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  patternIds?: readonly string[],
): Promise<Map<string, Impact>> {
  const customers = distinctAmong(db, "customers");
  const rows = await countPatternsBy(db, { project, filters, patternIds }, "patternId", (counts) =>
    counts
      .select({
        id: counted.patternId,
        conversations: total(counted.conversations),
        unsampled: sql`round(${total(counted.unsampled)})`.mapWith(Number),
        customers: customers.size,
        failed: total(counted.failed),
        likelyFailed: total(counted.likelyFailed),
        // A conversation that shows two of its wordings is in the sum twice.
        likelyWeight:
          sql`least(${total(counted.failurePoints)} / 100, ${total(counted.likelyFailed)})`.mapWith(
            Number,
          ),
        recovered: total(counted.recovered),
        wastedCalls: total(counted.wastedCalls),
        wastedBytes: total(counted.wastedBytes),
        firstSeen: min(counted.firstSeen),
        lastSeen: max(counted.lastSeen),
      })
      .from(counted)
      .leftJoin(customers.sizes, customers.joinedOn)
      .groupBy(counted.patternId),
  );
  return new Map(rows.map(({ id, ...impact }) => [id, impact]));
}

export async function loadVarieties(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  patternIds?: readonly string[],
): Promise<Map<string, Variety>> {
  const users = distinctAmong(db, "users");
  const asks = distinctAmong(db, "asks");
  const rows = await countPatternsBy(db, { project, filters, patternIds }, "patternId", (counts) =>
    counts
      .select({ id: counted.patternId, users: users.size, asks: asks.size })
      .from(counted)
      .leftJoin(users.sizes, users.joinedOn)
      .leftJoin(asks.sizes, asks.joinedOn)
      .groupBy(counted.patternId),
  );
  return new Map(rows.map(({ id, ...variety }) => [id, variety]));
}

/** The ids of the patterns that occur at all within the filters. */
export async function findOccurring(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<Set<string>> {
  const rows = await countPatternsBy(db, { project, filters }, "patternId", (counts) =>
    counts.selectDistinct({ id: counted.patternId }).from(counted),
  );
  return new Set(rows.map(({ id }) => id));
}
