import { type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";

const CUSTOMERS = 200;
const DAYS = 90;

/** Each after those that it refers to. */
const TABLES = [
  "calls",
  "call_payloads",
  "conversations",
  "conversation_digests",
  "revisions",
  "grades",
  "classifications",
  "occurrences",
  "tool_uses",
  "signals",
  "recoveries",
];
const IDS = [
  "id",
  "call_id",
  "ask_call_id",
  "conversation_id",
  "revision_id",
  "grade_id",
  "examined_grade_id",
  "thread_key",
];
const TIMES = ["timestamp", "started_at", "ended_at", "sitting_started_at", "first_called_at"];

function copied(name: string, type: string): SQL {
  const column = sql.identifier(name);
  if (name === "project_id") return sql`target`;
  if (name === "customer")
    return sql`'customer-' || floor(${CUSTOMERS} * power(copy * 37 % 1000 / 1000.0, 2))`;
  if (name === "call_ids")
    return sql`array(select copy || '~' || each from unnest(${column}) as each)`;
  if (TIMES.includes(name))
    return sql`${column} - make_interval(days => copy * 7 % ${DAYS}, secs => copy)`;
  if (!IDS.includes(name)) return sql`${column}`;
  return type === "uuid" ? sql`md5(copy || ${column}::text)::uuid` : sql`copy || '~' || ${column}`;
}

/**
 * Copies graded traffic from one project into another, over many customers and days. Sending two
 * million calls through the pipeline would take the larger part of an hour.
 */
export async function multiply(
  db: Database,
  from: string,
  to: string,
  copies: { first: number; last: number },
): Promise<void> {
  for (const table of TABLES) {
    const columns = await db.execute<{ name: string; type: string }>(sql`
      select column_name as name, data_type as type from information_schema.columns
      where table_schema = current_schema() and table_name = ${table}
      order by ordinal_position
    `);
    await db.execute(sql`
      insert into ${sql.identifier(table)}
      select ${sql.join(
        columns.map(({ name, type }) => copied(name, type)),
        sql`, `,
      )}
      from generate_series(${copies.first}::int, ${copies.last}::int) as copy,
        (select ${to}::uuid as target) as destination, ${sql.identifier(table)}
      where project_id = ${from}
    `);
  }
}

/** Hands over the patterns and the taxonomy, to which the copies refer. */
export async function moveFindings(db: Database, from: string, to: string): Promise<void> {
  for (const table of [
    "patterns",
    "pattern_variants",
    "taxonomies",
    "intents",
    "grader_versions",
    "promotions",
    "output_shapes",
  ]) {
    await db.execute(
      sql`update ${sql.identifier(table)} set project_id = ${to} where project_id = ${from}`,
    );
  }
}
