import type { Database } from "@/db/client";
import type { GradeRow } from "@/db/schema/grades";
import { isUuid } from "@/lib/access/input";
import { resolveConversationId } from "@/lib/conversations/redirects";
import {
  type ListedConversation,
  loadListedConversations,
} from "@/lib/screens/conversations/conversation-rows";
import { loadGrade } from "./conversation-grades";

export interface ConversationDetail {
  conversation: ListedConversation;
  /** The grade behind the verdict; for an undecided conversation, the abstention. */
  grade: GradeRow | null;
}

/** `id` is text from a URL. One that a merge retired gives the conversation that took its place. */
export async function findConversation(
  db: Database,
  projectId: string,
  id: string,
): Promise<ConversationDetail | null> {
  const liveId = isUuid(id) ? await resolveConversationId(db, projectId, id.toLowerCase()) : null;
  const [conversation] = liveId ? await loadListedConversations(db, projectId, [liveId]) : [];
  if (!conversation) return null;
  return {
    conversation,
    grade: await loadGrade(db, projectId, conversation.gradeId),
  };
}
