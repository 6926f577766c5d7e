import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import {
  conversationDigests,
  conversationRedirects,
  conversations,
} from "@/db/schema/conversations";
import { isAnyOf } from "@/db/sql";

export interface Redirect {
  fromId: string;
  toId: string;
}

/** Deletes locked conversations whose calls have all moved, and keeps their ids leading somewhere. */
export async function retireConversations(
  tx: Database,
  projectId: string,
  redirects: readonly Redirect[],
): Promise<void> {
  if (redirects.length === 0) return;
  const ids = redirects.map((redirect) => redirect.fromId);
  await tx
    .delete(conversations)
    .where(and(eq(conversations.projectId, projectId), isAnyOf(conversations.id, ids)));
  await tx
    .delete(conversationDigests)
    .where(
      and(
        eq(conversationDigests.projectId, projectId),
        isAnyOf(conversationDigests.conversationId, ids),
      ),
    );
  for (const { fromId, toId } of redirects) {
    await tx
      .update(conversationRedirects)
      .set({ toId })
      .where(
        and(eq(conversationRedirects.projectId, projectId), eq(conversationRedirects.toId, fromId)),
      );
  }
  await tx
    .insert(conversationRedirects)
    .values(redirects.map((redirect) => ({ ...redirect, projectId })));
}
