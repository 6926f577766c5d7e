import { and, type Column, eq, type SQL, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { storableText } from "@/lib/util/text";

/** A customer, a user of any customer, or one customer's user. */
export interface Subject {
  customer?: string;
  user?: string;
}

type Attributed = Record<"customer" | "user", Column>;

/** The subject's rows, or everyone else's. */
export type Whose = (table: Attributed) => SQL;

export function sidesOf({ customer, user }: Subject): Record<"theirs" | "others", Whose> {
  const theirs: Whose = (table) =>
    and(
      customer ? eq(table.customer, storableText(customer)) : undefined,
      user ? eq(table.user, storableText(user)) : undefined,
    ) ?? sql`false`;
  return { theirs, others: (table) => sql`(${theirs(table)}) is not true` };
}

export const inConversations = (projectId: string, conversationId: Column, whose: Whose) =>
  sql`${conversationId} in (
    select ${conversations.id} from ${conversations}
    where ${conversations.projectId} = ${projectId} and ${whose(conversations)}
  )`;

/** What `find` gives for the subject and for nobody else. The others are asked only if need be. */
export async function theirsAlone(
  subject: Subject,
  find: (whose: Whose, among?: string[]) => Promise<Iterable<string>>,
): Promise<string[]> {
  const { theirs, others } = sidesOf(subject);
  const found = [...new Set(await find(theirs))];
  const shared = new Set(found.length > 0 ? await find(others, found) : []);
  return found.filter((each) => !shared.has(each));
}
