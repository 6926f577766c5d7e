import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversationRedirects, conversations } from "@/db/schema/conversations";
import { type Label, labels } from "@/db/schema/labels";
import { itsConversation, itsRedirect, liveConversationId } from "@/lib/calibration/load-labels";
import type { LabelRecord } from "./label-record";

const PAGE = 1_000;

function loadPage(db: Database, projectId: string, after: Label | undefined) {
  const isLater =
    after &&
    sql`(${labels.createdAt}, ${labels.id}) > (${after.createdAt.toISOString()}, ${after.id})`;
  return db
    .select({
      label: labels,
      conversationId: liveConversationId,
      outcomeId: conversations.outcomeId,
      customer: conversations.customer,
    })
    .from(labels)
    .leftJoin(conversationRedirects, itsRedirect)
    .leftJoin(conversations, itsConversation)
    .where(and(eq(labels.projectId, projectId), isLater))
    .orderBy(labels.createdAt, labels.id)
    .limit(PAGE);
}

/** Oldest first, a page at a time. `importLabel` reads each record back. */
export async function* exportLabels(db: Database, projectId: string): AsyncGenerator<LabelRecord> {
  let page = await loadPage(db, projectId, undefined);
  while (page.length > 0) {
    for (const { label, conversationId, outcomeId, customer } of page) {
      yield {
        conversation_id: conversationId,
        outcome_id: outcomeId,
        customer,
        revision_id: label.revisionId,
        round_id: label.roundId,
        verdict: label.verdict,
        result: label.result,
        note: label.note,
        flags: label.flags,
        source: label.source,
        labelled_by: label.author,
        revised: label.revised,
        labelled_at: label.createdAt.toISOString(),
        first_verdict: label.firstVerdict,
      };
    }
    page = await loadPage(db, projectId, page.at(-1)?.label);
  }
}
