import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import type { GradeRow } from "@/db/schema/grades";
import { readCalls } from "@/lib/calls/read-calls";
import type { ListedConversation } from "@/lib/screens/conversations/conversation-rows";
import type { ConversationDetail } from "./conversation-detail";
import {
  type GradeInputs,
  loadGradeInputs,
  loadRevisions,
  type PastRevision,
} from "./conversation-grades";
import { type JudgeProgress, loadJudgeProgress } from "./judge-progress";
import { type Citation, cite } from "./story/citations";
import { type Story, tellStory } from "./story/story";

export interface ExplainedGrade extends GradeRow, GradeInputs {
  citations: Citation[];
}

export interface ConversationPage {
  conversation: ListedConversation;
  story: Story;
  grade: ExplainedGrade | null;
  judge: JudgeProgress | null;
  revisions: PastRevision[];
}

/** All that a conversation's page shows, with no payload whole. */
export async function explainConversation(
  db: Database,
  projectId: string,
  { conversation, grade }: ConversationDetail,
): Promise<ConversationPage> {
  const read = await readCalls(db, projectId, eq(calls.conversationId, conversation.id));
  return {
    conversation,
    story: tellStory(read, grade?.evidence),
    grade: grade && {
      ...grade,
      ...(await loadGradeInputs(db, projectId, grade)),
      citations: cite(read, grade.evidence),
    },
    judge: await loadJudgeProgress(db, projectId, conversation.id),
    revisions: await loadRevisions(db, projectId, conversation),
  };
}
