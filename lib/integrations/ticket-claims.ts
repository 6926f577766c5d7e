import { and, eq, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import type { Database } from "@/db/client";
import { type Ticket, tickets } from "@/db/schema/integrations";

/** Longer than any request to a tracker, so that one which was cut off has landed or never will. */
const CLAIM_ENDS = sql`now() + interval '5 minutes'`;

export const isUnclaimed = sql`coalesce(${tickets.claimedUntil} < now(), true)`;

function isThat({ projectId, id }: Pick<Ticket, "projectId" | "id">) {
  return and(eq(tickets.projectId, projectId), eq(tickets.id, id));
}

/** Null while someone else is dealing with it. */
export async function claimTicket(
  db: Database,
  key: Pick<Ticket, "projectId" | "id">,
): Promise<Ticket | null> {
  const [claimed] = await db
    .update(tickets)
    .set({ claim: sql`${tickets.claim} + 1`, claimedUntil: CLAIM_ENDS })
    .where(and(isThat(key), isUnclaimed))
    .returning();
  return claimed ?? null;
}

/** Does nothing if the claim has passed to another. */
export async function updateClaimed(
  db: Database,
  ticket: Ticket,
  changes: PgUpdateSetSource<typeof tickets>,
): Promise<void> {
  await db
    .update(tickets)
    .set(changes)
    .where(and(isThat(ticket), eq(tickets.claim, ticket.claim)));
}

export async function discardClaimed(db: Database, ticket: Ticket): Promise<void> {
  await db.delete(tickets).where(and(isThat(ticket), eq(tickets.claim, ticket.claim)));
}
