import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { UserError } from "@/lib/util/errors";

// PostgreSQL has no year 0, and would ignore a zone.
const localTime = z.iso.datetime({ local: true }).regex(/^(?!0000).*\d$/);

/** A time such as 2026-11-03T09:30, in the project's zone. An empty one is no time. */
export async function readLocalTime(
  db: Database,
  project: ProjectScope,
  text: string,
): Promise<Date | undefined> {
  if (text === "") return undefined;
  if (!localTime.safeParse(text).success) {
    throw new UserError("invalid_input", "Give a date and a time, or leave both empty for now.");
  }
  const [row] = await db.execute<{ seconds: string }>(
    sql`select extract(epoch from ${text}::text::timestamp at time zone ${project.timeZone}) as seconds`,
  );
  return new Date(Number(row?.seconds) * 1000);
}
