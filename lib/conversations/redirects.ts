import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { conversationRedirects, conversations } from "@/db/schema/conversations";

/** The live conversation that an id stands for, through any merge, or null. */
export async function resolveConversationId(
  db: Database,
  projectId: string,
  id: string,
): Promise<string | null> {
  if (!z.guid().safeParse(id).success) return null;
  const live = db
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), eq(conversations.id, id)));
  const redirected = db
    .select({ id: conversationRedirects.toId })
    .from(conversationRedirects)
    .where(
      and(eq(conversationRedirects.projectId, projectId), eq(conversationRedirects.fromId, id)),
    );
  const [found] = await live.unionAll(redirected);
  return found?.id ?? null;
}
