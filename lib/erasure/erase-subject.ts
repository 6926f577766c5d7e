import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { spans } from "@/db/schema/sources";
import { audit } from "@/lib/access/audit";
import { forgetTraces } from "@/lib/ingest/span-store";
import { UserError } from "@/lib/model/errors";
import { deleteEdits } from "./edits";
import { eraseCalls, finishErasures, markUnfinished } from "./erase-calls";
import { forgetIntents } from "./intents";
import { describeErasure, findMentions, findTickets, listCopies, type Receipt } from "./receipt";
import { type Subject, sidesOf } from "./subject";

/** If it is interrupted, doing it again finishes it. `actor` is for the audit log. */
export async function eraseSubject(
  db: Database,
  projectId: string,
  subject: Subject,
  actor: string | null = null,
): Promise<Receipt> {
  if (!subject.customer && !subject.user) {
    throw new UserError("invalid_input", "Name a customer, a user, or both.");
  }
  const { theirs } = sidesOf(subject);
  const tickets = await findTickets(db, projectId, subject);
  const copies = await listCopies(db, projectId);

  await forgetTraces(db, projectId, theirs(spans));
  await deleteEdits(db, projectId, subject);
  await forgetIntents(db, projectId, subject);
  const count = await eraseCalls(db, projectId, theirs(calls));
  const summary = describeErasure(subject, count);
  await audit(db, { projectId, actor }, "erasure", summary);

  // Spans and eval cases may have gone where no call did.
  await markUnfinished(db, projectId);
  await finishErasures(db, projectId);
  return {
    calls: count,
    summary,
    tickets,
    mentions: await findMentions(db, projectId, subject),
    copies,
  };
}
