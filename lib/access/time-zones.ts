import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { intlName } from "@/lib/util/time-zone";

async function readTimeZones(db: Database): Promise<string[]> {
  // Places only: PostgreSQL reads "CET" as a fixed offset, where Intl gives it summer time.
  const rows = await db.execute<{ name: string }>(sql`
    select name
    from pg_timezone_names
    where name ~ '^(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/'
  `);
  const places = rows.map((row) => row.name).filter((name) => intlName(name) !== null);
  return ["UTC", ...places.sort()];
}

// PostgreSQL opens every zone's file to list them, and the list changes only with an upgrade.
const listed = new WeakMap<Database, string[]>();

/** The zones that both know: PostgreSQL cuts the days, and Intl prints them. */
export async function listTimeZones(db: Database): Promise<string[]> {
  const zones = listed.get(db) ?? (await readTimeZones(db));
  listed.set(db, zones);
  return zones;
}
