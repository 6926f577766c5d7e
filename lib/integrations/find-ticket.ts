import { and, desc, eq, ne, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type Ticket, tickets } from "@/db/schema/integrations";
import { patterns } from "@/db/schema/patterns";

/** The pattern's own, or else one that it took over in a merge. */
export async function findTicket(
  db: Database,
  projectId: string,
  patternId: string,
): Promise<Ticket | null> {
  const [found] = await db
    .select({ ticket: tickets })
    .from(tickets)
    .innerJoin(patterns, and(eq(patterns.projectId, projectId), eq(patterns.id, tickets.patternId)))
    .where(
      and(
        eq(tickets.projectId, projectId),
        ne(tickets.state, "gone"),
        sql`coalesce(${patterns.mergedInto}, ${patterns.id}) = ${patternId}`,
      ),
    )
    .orderBy(desc(eq(tickets.patternId, patternId)), desc(tickets.createdAt));
  return found?.ticket ?? null;
}
