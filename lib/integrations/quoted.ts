import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { Ticket } from "@/db/schema/integrations";
import { occurrences } from "@/db/schema/patterns";
import { isAnyOf } from "@/db/sql";
import { ITS_CONVERSATION } from "@/lib/counts/occurrence-sql";
import { distinct } from "@/lib/util/collections";
import { hashOf } from "@/lib/util/hash";
import type { Dossier } from "./dossier";

interface Party {
  customer?: string | null;
  user?: string | null;
}

/** Lets an erasure find the ticket, also after retention has taken the conversations. */
export const fingerprintOf = (ticketId: string, { customer, user }: Party) =>
  hashOf([ticketId, customer || null, user || null]);

/** A wording that only one customer, or one user, has met is theirs. */
async function ownerOfWording(db: Database, projectId: string, variantId: string, wording: string) {
  const parties = await db
    .selectDistinct({ customer: conversations.customer, user: conversations.user })
    .from(occurrences)
    .innerJoin(conversations, ITS_CONVERSATION)
    .where(
      and(
        eq(occurrences.projectId, projectId),
        eq(occurrences.variantId, variantId),
        eq(occurrences.wording, wording),
      ),
    );
  if (parties.length === 1) return parties;
  const customers = distinct(parties.map(({ customer }) => customer));
  return customers.length === 1 ? [{ customer: customers[0] }] : [];
}

/** The fingerprints of the customers and users whom a ticket with this dossier names or quotes. */
export async function findQuoted(
  db: Database,
  { projectId, id }: Ticket,
  { customers, variants, examples, cases }: Dossier,
): Promise<string[]> {
  const shownIds = [...examples, ...cases].flatMap(({ conversationId }) => conversationId ?? []);
  const shown = await db
    .select({ customer: conversations.customer, user: conversations.user })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), isAnyOf(conversations.id, shownIds)));
  const parties: Party[] = [...customers, ...shown];
  for (const { id: variantId, wording } of variants) {
    if (wording) parties.push(...(await ownerOfWording(db, projectId, variantId, wording)));
  }
  const names = parties.flatMap(({ customer, user }) => [
    { customer },
    { user },
    { customer, user },
  ]);
  return distinct(names.map((name) => fingerprintOf(id, name)));
}
